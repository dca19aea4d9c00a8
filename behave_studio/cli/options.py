"""The options that several commands share."""

import math
import os
import re
from pathlib import Path
from typing import Annotated

import typer

from behave_studio.match.game import WrongCallError

HostOption = Annotated[
    str | None,
    typer.Option(
        "--host",
        metavar="HOST",
        help="An installed host's name, or module:attribute. By default, the one that the files name.",
    ),
]
LevelOption = Annotated[
    str | None, typer.Option("--level", metavar="LEVEL", help="A level file, or a bundled level's name.")
]
RulesOption = Annotated[str | None, typer.Option("--rules", metavar="FILE", help="A rules file.")]
TeamsOption = Annotated[
    str | None,
    typer.Option(
        "--teams", metavar="1,1,2,2", help="A team for each seat, in the order given. Teams win together."
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print only JSON on standard output.")]

PAGE_SUFFIXES = (".html", ".htm")
BOT_HELP = "A file or a bundled bot's name, with an optional @preset."
SeedOption = Annotated[int, typer.Option(metavar="N", help="The same seed gives the same results.")]
JobsOption = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Processes to use. By default, one for each core.")
]
RecordingArgument = Annotated[Path, typer.Argument(metavar="FILE", help="A recording, from `play --record`.")]
RecordingHostOption = Annotated[
    str | None,
    typer.Option("--host", metavar="HOST", help="module:attribute, for a host that is not installed."),
]
StudioOption = Annotated[
    bool, typer.Option("--studio", help="Also open the Studio in the browser, in step with the window.")
]
ScreenshotOption = Annotated[
    Path | None, typer.Option(metavar="FILE.png", help="Open no window: save a picture of it instead.")
]


def parse_teams(written: str | None) -> tuple[int, ...] | None:
    if written is None:
        return None
    numbers = [number.strip() for number in written.split(",")]
    if not all(re.fullmatch("[1-9][0-9]?", number) for number in numbers):
        raise WrongCallError(
            f"--teams takes a number from 1 to 99 for each seat, as in 1,1,2,2, not `{written}`"
        )
    if len(numbers) > 1 and len(set(numbers)) == 1:
        raise WrongCallError("--teams puts everyone on one team, which leaves nobody to play against")
    return tuple(map(int, numbers))


def check_moment(at: float | None) -> None:
    if at is not None and not math.isfinite(at):
        raise WrongCallError("--at takes a number of seconds")


def check_studio(studio: bool, screenshot: Path | None) -> None:
    if studio:
        from behave_studio.overlay.window.display import has_display

        if screenshot or not has_display():
            cause = "--screenshot opens none" if screenshot else "there is no display"
            raise WrongCallError(f"--studio joins the page to a window, and {cause}: use `studio` instead")


def check_picture(screenshot: Path | None, recording: Path | None) -> None:
    if screenshot and screenshot.suffix.lower() != ".png":
        raise WrongCallError(f"--screenshot saves a PNG, so `{screenshot}` should end in .png")
    if screenshot and recording and os.path.realpath(screenshot) == os.path.realpath(recording):
        raise WrongCallError(f"`{screenshot}` cannot be both the picture and the recording")


def check_report(report: Path | None) -> None:
    if report and report.suffix.lower() not in PAGE_SUFFIXES:
        raise WrongCallError(f"--report writes a web page, so `{report}` should end in .html")
