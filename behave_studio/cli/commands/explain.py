"""`behave-studio explain`."""

from typing import Annotated

import typer

from behave_studio.cli.options import RecordingArgument, RecordingHostOption, check_moment


def explain(
    file: RecordingArgument,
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
        typer.Option(metavar="NAME", help="Ask about one state, named tree, named node, action or query."),
    ] = None,
    host: RecordingHostOption = None,
) -> None:
    """Say what the bots of a recording did at one moment, and why not something else."""
    from behave_studio.cli.lineup import optional_host
    from behave_studio.cli.reports.decisions import print_explanations
    from behave_studio.match.recording.reader import read_recording

    check_moment(at)
    recording = read_recording(file, optional_host(host))
    print_explanations(recording.replay(round - 1), at, bot, about)
