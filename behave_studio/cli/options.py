"""The options that several commands share."""

from typing import Annotated

import typer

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
JsonOption = Annotated[bool, typer.Option("--json", help="Print only JSON on standard output.")]
