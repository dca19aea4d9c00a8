"""`behave-studio replay`."""

from typing import Annotated

import typer

from behave_studio.cli.options import (
    RecordingArgument,
    RecordingHostOption,
    ScreenshotOption,
    check_moment,
    check_picture,
)
from behave_studio.installation import require_drawing


def replay(
    file: RecordingArgument,
    round: Annotated[int, typer.Option(min=1, metavar="N", help="The round to begin with.")] = 1,
    at: Annotated[
        float | None, typer.Option(min=0, metavar="SECONDS", help="Open paused, this far into the round.")
    ] = None,
    screenshot: ScreenshotOption = None,
    host: RecordingHostOption = None,
) -> None:
    """Play a recording again, with the debugger open."""
    from behave_studio.cli.lineup import optional_host
    from behave_studio.cli.recorded_match import save_screenshot, show
    from behave_studio.match.recording.reader import read_recording

    require_drawing("`replay`")
    check_moment(at)
    check_picture(screenshot, file)
    recording = read_recording(file, optional_host(host))
    if screenshot:
        save_screenshot(recording, round - 1, at, screenshot)
    else:
        show(recording, round - 1, at)
