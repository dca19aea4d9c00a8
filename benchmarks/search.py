"""Checks the searches against the Moving AI maps and scenarios in the folder that MOVING_AI_FOLDER names.

The benchmarks are by Nathan Sturtevant and colleagues at the Moving AI Lab, under the Open Data Commons
Attribution licence. They are not part of this project.
"""

import functools
import math
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import NamedTuple, NoReturn, get_args

from verdict import Verdict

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


def judge(name: str, problems: list[Problem], method: Method) -> Verdict:
    optimal, explored = 0, []
    for problem in problems:
        route = find_route(problem.grid, problem.start, [problem.goal], method, diagonal=True)
        # Some scenario files give only six digits.
        optimal += math.isclose(route.cost, problem.optimal, rel_tol=1e-5)
        explored.append(len(route.explored))
    what = f"{name}, {method}"
    measured = f"{optimal} of {len(problems)} optimal, {fmean(explored):.1f} tiles explored"
    if method not in EXACT_METHODS:
        return Verdict(what, measured)
    return Verdict(what, measured, "all optimal", optimal == len(problems))


def refuse(message: str) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(2)


def measure() -> Iterator[Verdict]:
    folder = os.environ.get("MOVING_AI_FOLDER")
    if not folder or not (scenarios := sorted(Path(folder).glob("*.scen"))):
        refuse("MOVING_AI_FOLDER must name a folder of .scen files and their .map files")
    for path in scenarios:
        try:
            problems = list(read_problems(path))
        except (OSError, ValueError, IndexError) as error:
            refuse(f"cannot read {path} and its maps: {error}")
        if not problems:
            refuse(f"{path} has no problems")
        for method in get_args(Method):
            yield judge(path.stem, problems, method)
