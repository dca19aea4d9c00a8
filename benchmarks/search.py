"""Checks the searches against a folder of Moving AI maps and scenarios: python benchmarks/search.py FOLDER

The benchmarks are by Nathan Sturtevant and colleagues at the Moving AI Lab, under the Open Data Commons
Attribution licence. They are not part of this project.
"""

import argparse
import functools
import math
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import NamedTuple, get_args

from behave_studio.spatial.grid import Grid, Tile
from behave_studio.spatial.search import Method, find_route

EXACT_METHODS = ("a_star", "dijkstra")
OPEN_GROUND = ".GS"
HEADER_LINES = 4


class Problem(NamedTuple):
    grid: Grid
    start: Tile
    goal: Tile
    optimal: float


@functools.cache
def read_map(path: Path) -> Grid:
    rows = path.read_text(encoding="ascii").splitlines()[HEADER_LINES:]
    blocked = ((x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark not in OPEN_GROUND)
    return Grid(len(rows[0]), len(rows), frozenset(blocked))


def read_problems(path: Path) -> Iterator[Problem]:
    for line in filter(None, path.read_text(encoding="ascii").splitlines()[1:]):
        _, map_name, _, _, x, y, goal_x, goal_y, optimal = line.split()
        grid = read_map(path.with_name(Path(map_name).name))
        yield Problem(grid, (int(x), int(y)), (int(goal_x), int(goal_y)), float(optimal))


def report(name: str, problems: list[Problem], method: Method) -> bool:
    """Prints a row, and says whether every route was optimal."""
    optimal, explored = 0, []
    for problem in problems:
        route = find_route(problem.grid, problem.start, [problem.goal], method, diagonal=True)
        # Some scenario files give only six digits.
        optimal += math.isclose(route.cost, problem.optimal, rel_tol=1e-5)
        explored.append(len(route.explored))
    print(f"{name}  {method:<10}  {optimal}/{len(problems)} optimal  {fmean(explored):.1f} tiles explored")
    return optimal == len(problems)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds .scen files and the .map files that they name")
    scenarios = sorted(parser.parse_args().folder.glob("*.scen"))
    if not scenarios:
        parser.error("the folder has no .scen files")
    failed = False
    for path in scenarios:
        try:
            problems = list(read_problems(path))
        except (OSError, ValueError, IndexError) as error:
            parser.error(f"cannot read {path} and its maps: {error}")
        if not problems:
            parser.error(f"{path} has no problems")
        for method in get_args(Method):
            failed |= not report(path.stem, problems, method) and method in EXACT_METHODS
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
