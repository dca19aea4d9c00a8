"""`behave-studio explain`."""

from pathlib import Path
from typing import Annotated

import typer

from behave_studio.cli.options import RecordingArgument, RecordingHostOption, check_moment
from behave_studio.match.game import WrongCallError


def explain(
    file: RecordingArgument,
    at: Annotated[
        float | None, typer.Option(min=0, metavar="SECONDS", help="The time into the round.")
    ] = None,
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
    death: Annotated[
        bool, typer.Option("--death", help="Explain each death: its cause, and the bot's last chance.")
    ] = False,
    as_test: Annotated[
        Path | None,
        typer.Option(
            metavar="OUT.test.yaml", help="Write the moment, or the last chance, as a test for --bot."
        ),
    ] = None,
    host: RecordingHostOption = None,
) -> None:
    """Say what the bots of a recording did at one moment, and why not something else."""
    from behave_studio.cli.lineup import optional_host
    from behave_studio.cli.recordings.deaths import print_deaths
    from behave_studio.cli.recordings.decisions import print_explanations
    from behave_studio.cli.recordings.keeping_tests import write_test
    from behave_studio.match.recording.reader import read_recording

    if death == (at is not None):
        raise WrongCallError("give either `--at SECONDS` or `--death`")
    if as_test and about is not None:
        raise WrongCallError("`--as-test` keeps the whole moment, so it takes no `--about`")
    check_moment(at)
    recording = read_recording(file, optional_host(host))
    if as_test:
        write_test(recording, round - 1, at, bot, as_test)
    elif at is None:
        print_deaths(recording, round - 1, bot, about)
    else:
        print_explanations(recording.replay(round - 1), at, bot, about)
