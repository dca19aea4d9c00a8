"""`behave-studio arena`."""

import json
import time
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from behave_studio.cli.contest_options import ContestOptions, with_contest_options
from behave_studio.cli.options import BOT_HELP, check_report
from behave_studio.cli.terminal import print_diagnostics
from behave_studio.match.game import WrongCallError


@with_contest_options
def arena(
    bots: Annotated[list[str], typer.Argument(metavar="BOT", help=BOT_HELP)],
    duels: Annotated[
        bool, typer.Option("--duels", help="A round robin: each pair of bots plays that many rounds.")
    ] = False,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="Also write a page about the first bot.")
    ] = None,
    *,
    options: ContestOptions,
) -> None:
    """Play many rounds between bots, unseen, and compare them."""
    from behave_studio.cli.arena_setup import enter, run_rounds, tally_until_stopped
    from behave_studio.cli.reports.standings import print_duels, print_standings
    from behave_studio.lab.arena.duels import RoundRobin
    from behave_studio.lab.arena.rounds import plan_rounds, play_round
    from behave_studio.lab.arena.standings import Standings
    from behave_studio.lab.arena.watching import rounds_to_watch

    check_report(report)
    if duels and len(bots) < 2:
        raise WrongCallError("duels need at least two bots")
    contest, seats, lineup = enter(options.lineup(bots), options.seed, duels)
    contest = replace(contest, traces_first=report is not None)
    names = [seat.title for seat in seats]
    robin = RoundRobin(contest, names) if duels else None
    contests, standings = (
        (robin.contests, robin.overall) if robin else ([contest], Standings(names, contest.teams))
    )
    tally, total = robin or standings, options.rounds * len(contests)

    results = run_rounds(
        play_round, plan_rounds(contests, options.rounds), total, options.jobs, options.cluster
    )
    started = time.perf_counter()
    ending = tally_until_stopped(results, total, tally.add, lambda: standings.rounds)
    wall_seconds = time.perf_counter() - started

    print_diagnostics(standings.faults.values())
    watch = rounds_to_watch(tally, contest, lineup.round_command)
    try:
        if options.as_json:
            print(json.dumps(tally.as_json(wall_seconds), indent=2))
        elif standings.rounds:
            if robin:
                print_duels(robin)
            print_standings(standings, wall_seconds, watch)
    finally:  # the report is still wanted if nobody reads the output, as after `| head`
        if report and standings.rounds:
            from behave_studio.cli.reports.arena_page import write_report

            write_report(report, standings, contests[0], watch)
    if ending:
        raise ending
