"""Writes the page of `arena --report`."""

from collections.abc import Sequence
from pathlib import Path

import typer

from behave_studio.cli.options import PAGE_SUFFIXES
from behave_studio.cli.output_files import write_output
from behave_studio.installation import can_draw
from behave_studio.lab.arena.report.heat_map import Backdrop
from behave_studio.lab.arena.report.page import report_page
from behave_studio.lab.arena.rounds import ArenaContest, ArenaRound
from behave_studio.lab.arena.standings import Standings
from behave_studio.lab.arena.watching import RoundToWatch
from behave_studio.language.diagnostics import printable
from behave_studio.match.match import Match
from behave_studio.spatial.grid import Tile


def write_report(
    file: Path, standings: Standings, contest: ArenaContest, watch: Sequence[RoundToWatch]
) -> None:
    """`contest` is one that the first bot played."""
    first_round = ArenaRound(contest, 0)
    bot = first_round.match.seats[first_round.first_seat].behaviour
    assert bot is not None
    tiles = list(standings.bots[0].deaths.tiles)
    backdrop = _backdrop(first_round.match, tiles) if tiles and can_draw() else None
    write_output(file, report_page(bot, standings, contest, watch, backdrop).encode(), PAGE_SUFFIXES)
    typer.echo(printable(f"Saved the report as {file}"), err=True)


def _backdrop(match: Match, tiles: Sequence[Tile]) -> Backdrop | None:
    from behave_studio.overlay.window.board_picture import board_picture

    view = match.game.view(0)
    # A game that is only ever played unseen may leave `view` out.
    return Backdrop(*board_picture(view, match.world.snapshot(), tiles)) if view else None
