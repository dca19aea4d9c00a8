"""`behave-studio explain`."""

import math
from pathlib import Path
from typing import Annotated

import typer

from behave_studio.cli.options import HostOption
from behave_studio.match.game import WrongCallError


def explain(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A recording, from `play --record`.")],
    at: Annotated[float, typer.Option(min=0, metavar="SECONDS", help="The time into the round.")],
    bot: Annotated[
        str | None,
        typer.Option(
            "--bot",
            metavar="BOT",
            help="A bot's name, its seat from 1, or one of a crowd: 'ant #7'. By default, all.",
        ),
    ] = None,
    round: Annotated[int, typer.Option(min=1, metavar="N", help="The round, from 1.")] = 1,
    about: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Ask about one state, named tree, named node or action."),
    ] = None,
    host: HostOption = None,
) -> None:
    """Say what the bots of a recording did at one moment, and why not something else."""
    from behave_studio.cli.explaining import print_explanations
    from behave_studio.cli.lineup import named_host
    from behave_studio.match.recording import read_recording

    if not math.isfinite(at):
        raise WrongCallError("--at takes a number of seconds")
    script = read_recording(file, named_host(host) if host else None)
    print_explanations(script.replay(round - 1), at, bot, about)
