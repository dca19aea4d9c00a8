"""`behave-studio new`."""

from typing import Annotated

import typer

from behave_studio.cli.options import HostOption
from behave_studio.cli.terminal import command_line, program, say
from behave_studio.installation import can_draw


def new(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The bot's name, or a path to it.")],
    host: HostOption = None,
) -> None:
    """Write a small working bot to start from. Never overwrites."""
    from behave_studio.cli.lineup import named_host
    from behave_studio.cli.starter import write_starter

    chosen = named_host(host)
    written = write_starter(name, chosen)
    for file in written:
        say(f"Wrote {file}")
    words = [program(), "play" if chosen.game and can_draw() else "check", str(written[0])]
    say(f"Try it: {command_line([*words, *(['--host', host] if host and ':' in host else [])])}")
