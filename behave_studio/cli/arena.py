"""`behave-studio arena`."""

import json
import time
from typing import Annotated

import typer

from behave_studio.cli.options import HostOption, JsonOption, LevelOption, RulesOption
from behave_studio.cli.terminal import INTERRUPTED, complain
from behave_studio.match.game import WrongCallError


def arena(
    bots: Annotated[
        list[str],
        typer.Argument(metavar="BOT", help="A file or a bundled bot's name, with an optional @preset."),
    ],
    rounds: Annotated[int, typer.Option(min=1, metavar="N", help="How many rounds to play.")] = 100,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same results.")] = 0,
    jobs: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Processes to use. By default, one for each core.")
    ] = None,
    level: LevelOption = None,
    rules: RulesOption = None,
    as_json: JsonOption = False,
    host: HostOption = None,
) -> None:
    """Play many rounds between bots, unseen, and compare them."""
    from behave_studio.cli.arena_report import print_standings, with_progress
    from behave_studio.cli.lineup import Lineup
    from behave_studio.lab.arena import Contest, Entrant, play_rounds
    from behave_studio.lab.arena_standings import Standings
    from behave_studio.match.hosts import game_of
    from behave_studio.match.seats import HUMAN, take_seats

    if HUMAN in bots:
        raise WrongCallError("the arena is for bots only; a person can take a seat in `play`")
    lineup = Lineup(bots, host, level, rules)
    found = lineup.find_host()
    stage = game_of(found).stage(len(bots), level, rules)
    seats = take_seats(bots, found)
    entrants = tuple(Entrant.of(behaviour, preset) for behaviour, preset, _ in seats if behaviour)
    contest = Contest(host or found.name, entrants, stage, seed)

    standings = Standings([seat.title for seat in seats])
    started = time.perf_counter()
    try:
        for played in with_progress(play_rounds(contest, rounds, jobs), rounds):
            standings.add(played)
    except KeyboardInterrupt:
        typer.echo(f"Stopped after {standings.rounds:,} of {rounds:,} rounds.", err=True)
    wall_seconds = time.perf_counter() - started

    complain(standings.faults.values())
    if as_json:
        print(json.dumps(standings.as_json(wall_seconds), indent=2))
    elif standings.rounds:
        print_standings(standings, wall_seconds, contest, lineup)
    if standings.rounds < rounds:
        raise typer.Exit(INTERRUPTED)
