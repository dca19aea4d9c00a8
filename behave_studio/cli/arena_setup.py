"""What `arena`, `compare` and `tune` need in order to play."""

import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar

import typer

from behave_studio.cli.hints import adding_hints
from behave_studio.cli.lineup import Lineup
from behave_studio.cli.reports.standings import with_progress
from behave_studio.cli.signals import exit_status, termination_as_interrupt
from behave_studio.cli.terminal import command_line
from behave_studio.installation import can_draw
from behave_studio.lab.arena.rounds import ArenaContest, Entrant, run_in_workers
from behave_studio.language.diagnostics import short_path
from behave_studio.match.game import WrongCallError
from behave_studio.match.hosts import game_of
from behave_studio.match.seats import HUMAN, Seat, take_seats

Item = TypeVar("Item")


def require_extra(extra: str, module: str, wanted_by: str) -> None:
    if find_spec(module) is not None:
        return
    pip = [short_path(sys.executable), "-m", "pip", "install"]
    project = Path(__file__).parents[2]
    if not can_draw():  # `.[extra]` would bring the full package
        advice = command_line([*pip, module])
    elif (project / "run.py").is_file() and (project / "pyproject.toml").is_file():
        advice = command_line([*pip, "--editable", f"{project}[{extra}]"])
    else:
        advice = f"in the folder that you installed from, run {command_line([*pip, f'.[{extra}]'])}"
    raise WrongCallError(f"{wanted_by} needs the `{extra}` extra: {advice}")


def enter(lineup: Lineup, seed: int, duels: bool = False) -> tuple[ArenaContest, list[Seat], Lineup]:
    """The returned lineup also has the bundled bots that fill the game's empty roles."""
    if HUMAN in lineup.bots:
        raise WrongCallError("the arena is for bots only; a person can take a seat in `play`")
    if duels and lineup.teams:
        raise WrongCallError("duels are one against one, so they take no --teams")
    with adding_hints(lineup):
        host = lineup.find_host()
        if duels and game_of(host).roles:
            raise WrongCallError(f"the seats of `{host.name}` are not alike, so there can be no duels")
        lineup, seating = lineup.fill_roles()
        stage = game_of(host).stage(2 if duels else len(lineup.bots), lineup.level, lineup.rules)
        seats = take_seats(lineup.bots, host)
    entrants = tuple(Entrant.of(behaviour, preset) for behaviour, preset, _ in seats if behaviour)
    contest = ArenaContest(lineup.host or host.name, entrants, stage, seed, seating, teams=lineup.teams)
    return contest, seats, lineup


def run_rounds(
    task: Callable[..., Item],
    calls: Iterable[tuple[Any, ...]],
    total: int,
    jobs: int | None,
    cluster: str | None,
) -> Iterator[Item]:
    if cluster is None:
        return run_in_workers(task, calls, total, jobs)
    require_extra("cluster", "distributed", "--cluster")
    from behave_studio.lab.arena.cluster import run_on_cluster

    return run_on_cluster(task, calls, cluster, notify=partial(typer.echo, err=True))


def tally_until_stopped(
    results: Iterable[Item], total: int, add: Callable[[Item], None], finished: Callable[[], int]
) -> Exception | None:
    """If it is stopped early, it gives what to raise once the finished rounds have been printed."""
    ending: Exception
    try:
        with termination_as_interrupt():
            for result in with_progress(results, total):
                add(result)
    except KeyboardInterrupt as stop:
        ending = typer.Exit(exit_status(stop))
    except WrongCallError as error:
        if not finished():
            raise
        ending = error
    else:
        return None
    typer.echo(f"Stopped after {finished():,} of {total:,} rounds.", err=True)
    return ending
