"""`behave-studio replay`."""

from pathlib import Path
from typing import Annotated

import typer

from behave_studio.cli.play import check_picture
from behave_studio.match.game import WrongCallError


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A recording made by `play --record`.")],
    round: Annotated[int, typer.Option(min=1, metavar="N", help="The round to begin with.")] = 1,
    at: Annotated[
        float | None, typer.Option(min=0, metavar="SECONDS", help="Open paused, this far into the round.")
    ] = None,
    screenshot: Annotated[
        Path | None, typer.Option(metavar="FILE.png", help="Open no window: save a picture of it instead.")
    ] = None,
    host: Annotated[
        str | None,
        typer.Option(
            "--host",
            metavar="HOST",
            help="module:attribute, if the recording's host is not an installed one.",
        ),
    ] = None,
) -> None:
    """Play a recording again, with the debugger open."""
    from behave_studio.cli import replaying
    from behave_studio.cli.lineup import named_host
    from behave_studio.match.recording import read_recording

    if at is not None and not at < float("inf"):
        raise WrongCallError("--at takes a number of seconds")
    check_picture(screenshot, file)
    recording = read_recording(file, named_host(host) if host else None)
    if screenshot:
        replaying.photograph(recording, round - 1, at, screenshot)
    else:
        replaying.show(recording, round - 1, at)
