"""`behave-studio arena`."""

import json
import time
from functools import partial
from typing import Annotated

import typer

from behave_studio.cli.options import (
    BOT_HELP,
    HostOption,
    JobsOption,
    JsonOption,
    LevelOption,
    RulesOption,
    SeedOption,
)
from behave_studio.cli.signals import exit_status, termination_as_interrupt
from behave_studio.cli.terminal import print_diagnostics
from behave_studio.match.game import WrongCallError


def arena(
    bots: Annotated[list[str], typer.Argument(metavar="BOT", help=BOT_HELP)],
    rounds: Annotated[int, typer.Option(min=1, metavar="N", help="How many rounds to play.")] = 100,
    seed: SeedOption = 0,
    jobs: JobsOption = None,
    duels: Annotated[
        bool, typer.Option("--duels", help="A round robin: each pair of bots plays that many rounds.")
    ] = False,
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on the workers of this Dask scheduler.")
    ] = None,
    level: LevelOption = None,
    rules: RulesOption = None,
    as_json: JsonOption = False,
    host: HostOption = None,
) -> None:
    """Play many rounds between bots, unseen, and compare them."""
    from behave_studio.cli.arena_setup import enter, require_extra
    from behave_studio.cli.lineup import Lineup
    from behave_studio.cli.reports.standings import print_duels, print_standings, with_progress
    from behave_studio.lab.arena.duels import RoundRobin
    from behave_studio.lab.arena.rounds import plan_rounds, play_planned
    from behave_studio.lab.arena.standings import Standings

    if duels and len(bots) < 2:
        raise WrongCallError("duels need at least two bots")
    contest, seats, lineup = enter(Lineup(bots, host, level, rules), seed, duels)
    names = [seat.title for seat in seats]
    robin = RoundRobin(contest, names) if duels else None
    contests, standings = (robin.contests, robin.overall) if robin else ([contest], Standings(names))
    tally, total = robin or standings, rounds * len(contests)

    planned = plan_rounds(contests, rounds)
    if cluster is None:
        results = play_planned(planned, total, jobs)
    else:
        require_extra("cluster", "distributed", "--cluster")
        from behave_studio.lab.arena.cluster import play_on_cluster

        results = play_on_cluster(planned, cluster, notify=partial(typer.echo, err=True))

    ending: Exception | None = None
    started = time.perf_counter()
    try:
        with termination_as_interrupt():
            for played in with_progress(results, total):
                tally.add(played)
    except KeyboardInterrupt as stop:
        ending = typer.Exit(exit_status(stop))
    except WrongCallError as error:
        if not standings.rounds:
            raise
        ending = error
    wall_seconds = time.perf_counter() - started

    if ending:
        typer.echo(f"Stopped after {standings.rounds:,} of {total:,} rounds.", err=True)
    print_diagnostics(standings.faults.values())
    if as_json:
        print(json.dumps(tally.as_json(wall_seconds), indent=2))
    elif standings.rounds and robin:
        print_duels(robin, wall_seconds, contest, lineup)
    elif standings.rounds:
        print_standings(standings, wall_seconds, contest, lineup)
    if ending:
        raise ending
