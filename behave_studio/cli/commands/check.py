"""`behave-studio check`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from behave_studio.cli.options import HostOption, JsonOption
from behave_studio.cli.terminal import FILES_HAVE_ERRORS, as_record, counted


def check(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH", help="YAML files, or folders of them.")],
    as_json: JsonOption = False,
    host: HostOption = None,
) -> None:
    """Find the mistakes in behaviours, levels and rules."""
    from behave_studio.cli.file_check import check_file
    from behave_studio.cli.input_files import yaml_files
    from behave_studio.cli.lineup import optional_host

    chosen = optional_host(host)
    files = yaml_files(paths)
    # A library's mistake is found again by each file that uses it.
    diagnostics = list(dict.fromkeys(found for file in files for found in check_file(file, chosen)))
    errors = sum(found.severity == "error" for found in diagnostics)
    if as_json:
        print(json.dumps(list(map(as_record, diagnostics)), indent=2))
    else:
        tally = f"{counted(errors, 'error')}, {counted(len(diagnostics) - errors, 'warning')}"
        summary = f"Checked {counted(len(files), 'file')}: {tally if diagnostics else 'no mistakes'}."
        print(*diagnostics, summary, sep="\n\n")
    if errors:
        raise typer.Exit(FILES_HAVE_ERRORS)
