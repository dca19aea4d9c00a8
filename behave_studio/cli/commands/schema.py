"""`behave-studio schema`."""

from pathlib import Path
from typing import Annotated

import typer

from behave_studio.cli.output_files import write_output
from behave_studio.cli.terminal import say
from behave_studio.registry import host_names


def schema(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="Where to write.")] = Path("schemas"),
    host: Annotated[
        str | None,
        typer.Option("--host", metavar="HOST", help="A name or module:attribute. By default, all installed."),
    ] = None,
) -> None:
    """Write JSON Schemas, for completion and help in editors."""
    from behave_studio.cli.lineup import named_host
    from behave_studio.cli.schemas import schema_files

    references: list[str | None] = [host] if host or not host_names() else [*host_names()]
    for reference in references:
        for name, text in schema_files(named_host(reference)).items():
            write_output(folder / name, text.encode(), (".json",))
            say(f"Wrote {folder / name}")
