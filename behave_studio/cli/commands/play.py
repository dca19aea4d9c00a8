"""`behave-studio play`."""

from pathlib import Path
from typing import Annotated

import typer

from behave_studio.cli.options import (
    HostOption,
    LevelOption,
    RulesOption,
    ScreenshotOption,
    StudioOption,
    TeamsOption,
    check_moment,
    check_picture,
    check_studio,
    parse_teams,
)
from behave_studio.installation import require_drawing
from behave_studio.match.game import WrongCallError


def play(
    bots: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="BOT", help="A file or a bundled bot's name, with an optional @preset; or `human`."
        ),
    ] = None,
    level: LevelOption = None,
    rules: RulesOption = None,
    teams: TeamsOption = None,
    seed: Annotated[
        int | None,
        typer.Option(metavar="N", help="The same seed gives the same match. By default, a new one."),
    ] = None,
    rounds: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="By default 5, or 1 when there is no display.")
    ] = None,
    host: HostOption = None,
    screenshot: ScreenshotOption = None,
    at: Annotated[
        float | None,
        typer.Option(min=0, metavar="SECONDS", help="When to take the picture. By default, a lively moment."),
    ] = None,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the match there as it goes, for `replay`.")
    ] = None,
    studio: StudioOption = False,
) -> None:
    """Play a match with the debugger open. Saving a bot's file reloads it."""
    from behave_studio.cli.hints import adding_hints
    from behave_studio.cli.lineup import Lineup
    from behave_studio.cli.live_match import MatchLauncher
    from behave_studio.match.match import fresh_seed

    require_drawing("`play`")
    check_moment(at)
    if at is not None and screenshot is None:
        raise WrongCallError("--at takes the seconds at which to save --screenshot FILE.png")
    check_picture(screenshot, record)
    check_studio(studio, screenshot)
    seed = fresh_seed() if seed is None else seed
    lineup = Lineup(bots or (), host, level, rules, parse_teams(teams))
    with adding_hints(lineup):
        launcher = MatchLauncher(lineup.seated(), seed, record)
    if screenshot:
        launcher.save_screenshot(screenshot, at)
    else:
        launcher.play(rounds, studio)
