"""`behave-studio replay`."""

from typing import Annotated

import typer

from behave_studio.cli.options import (
    RecordingArgument,
    RecordingHostOption,
    ScreenshotOption,
    StudioOption,
    check_moment,
    check_picture,
    check_studio,
)
from behave_studio.installation import require_drawing


def replay(
    file: RecordingArgument,
    round: Annotated[int, typer.Option(min=1, metavar="N", help="The round to begin with.")] = 1,
    at: Annotated[
        float | None, typer.Option(min=0, metavar="SECONDS", help="Open paused, this far into the round.")
    ] = None,
    bot: Annotated[
        str | None,
        typer.Option(
            "--bot", metavar="BOT", help="Select it: a name, a seat from 1, or one of a crowd: 'ant #7'."
        ),
    ] = None,
    screenshot: ScreenshotOption = None,
    host: RecordingHostOption = None,
    studio: StudioOption = False,
) -> None:
    """Play a recording again, with the debugger open."""
    from behave_studio.cli.lineup import optional_host
    from behave_studio.cli.recordings.chosen_bots import chosen_bots
    from behave_studio.cli.recordings.showing import save_screenshot, show
    from behave_studio.match.recording.reader import read_recording

    require_drawing("`replay`")
    check_moment(at)
    check_picture(screenshot, file)
    check_studio(studio, screenshot)
    recording = read_recording(file, optional_host(host))
    actor = None
    if bot is not None:
        seats, actor = chosen_bots(start := recording.replay(round - 1), bot)
        if actor is None:
            actor = next((each.id for each in start.actors.values() if each.seat in seats), None)
    if screenshot:
        save_screenshot(recording, round - 1, at, screenshot, actor)
    else:
        show(recording, round - 1, at, actor, studio=studio, host=host)
