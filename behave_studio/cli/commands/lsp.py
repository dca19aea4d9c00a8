"""`behave-studio lsp`."""

import os
import sys
from typing import Annotated, BinaryIO

import typer

from behave_studio.cli.options import HostOption


def lsp(
    host: HostOption = None,
    stdio: Annotated[bool, typer.Option("--stdio", help="Changes nothing: many editors pass it.")] = False,
) -> None:
    """Serve mistakes, completion and help to an editor, over standard input and output."""
    from behave_studio.cli.file_check import check_file
    from behave_studio.cli.lineup import default_or_empty_host, optional_host
    from behave_studio.cli.schemas import schemas_by_kind
    from behave_studio.lsp.project import Project
    from behave_studio.lsp.protocol import language_server

    protocol_output = _take_stdout()
    project = Project(optional_host(host), default_or_empty_host, check_file, schemas_by_kind)
    language_server(project).start_io(stdout=protocol_output)


def _take_stdout() -> BinaryIO:
    """From here on, whatever a host prints, even from C, goes to standard error."""
    taken = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    sys.stdout = sys.stderr
    return taken
