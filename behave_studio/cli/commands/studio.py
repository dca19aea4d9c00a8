"""`behave-studio studio`."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from behave_studio.cli.options import HostOption
from behave_studio.cli.terminal import say
from behave_studio.match.game import WrongCallError


def studio(
    path: Annotated[
        Path | None, typer.Argument(metavar="[PATH]", help="A folder, or a file in it. By default, this one.")
    ] = None,
    host: HostOption = None,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, metavar="N", help="By default 8642, or any that is free.")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
) -> None:
    """Draw or type behaviours in the browser."""
    import asyncio

    from behave_studio.cli.lineup import optional_host
    from behave_studio.cli.studio_setup import open_in_browser, toolchain
    from behave_studio.studio.page_build import PageBuildError, built_page
    from behave_studio.studio.server.refusal import RequestError
    from behave_studio.studio.server.server import StudioServer, listen
    from behave_studio.studio.server.workspace import Workspace

    # A game's view may start SDL, which would turn SIGTERM into an event that nobody reads.
    os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"
    folder, file = _folder_and_file(path or Path())
    workspace = Workspace(folder, toolchain(optional_host(host), host))
    try:
        first = workspace.readable(file) if file else None
        page = built_page(on_build=lambda: print("Building the Studio's page.", file=sys.stderr))
    except RequestError as error:
        raise WrongCallError(f"cannot open `{path}`: {error}") from error
    except PageBuildError as error:
        raise WrongCallError(f"the Studio has no page to show: {error}") from error
    try:
        listener = listen(port)
    except OSError as error:
        raise WrongCallError(f"cannot listen on port {port}: it is in use, or not allowed") from error
    server = StudioServer(page, listener)
    say(server.url)
    print("The Studio is at that address. Ctrl-C stops it.", file=sys.stderr)
    if not no_browser:
        open_in_browser(server.url)
    asyncio.run(server.run(workspace, first))


def _folder_and_file(path: Path) -> tuple[Path, Path | None]:
    """A file below the current folder opens that folder, so that the libraries near it can be read."""
    real, here = Path(os.path.realpath(path)), Path(os.path.realpath(Path.cwd()))
    if os.path.isdir(real):  # noqa: PTH112 - Path.is_dir raises on a name that is too long
        return real, None
    if not os.path.isfile(real):  # noqa: PTH113
        raise WrongCallError(f"`{path}` is neither a folder nor a file")
    return (here if real.is_relative_to(here) else real.parent), real
