"""`behave-studio schema`."""

from pathlib import Path
from typing import Annotated

import typer

from behave_studio.cli.terminal import say
from behave_studio.registry import host_names
from behave_studio.writing import write_file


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

    for reference in [host] if host else host_names():
        for name, text in schema_files(named_host(reference)).items():
            write_file(folder / name, text)
            say(f"Wrote {folder / name}")
