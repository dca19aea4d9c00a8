"""What the Studio needs from the command line's tools, and how it joins a window."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from behave_studio.cli.file_check import check_file
from behave_studio.cli.lineup import default_or_empty_host, optional_host
from behave_studio.cli.schemas import schemas_by_kind
from behave_studio.cli.starter import starter_text
from behave_studio.cli.terminal import say
from behave_studio.host import Host
from behave_studio.language.program import Behaviour
from behave_studio.match.game import WrongCallError
from behave_studio.studio.page_build import PageBuildError
from behave_studio.studio.server.background import BackgroundServer, folder_of
from behave_studio.studio.server.run.joined import Presence, WindowRun
from behave_studio.studio.server.workspace import Toolchain, Workspace

if TYPE_CHECKING:
    from behave_studio.overlay.window.window import Window


def toolchain(host: Host | None, reference: str | None) -> Toolchain:
    return Toolchain(host, default_or_empty_host, check_file, schemas_by_kind, starter_text, reference)


def open_in_browser(url: str) -> None:
    import threading
    import webbrowser

    # Some browsers do not return until they are closed.
    threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


def run_with_studio(window: "Window", host: str | None, actor: int | None = None) -> None:
    """In place of `window.run()`. The page follows `actor` at first."""
    try:
        server = BackgroundServer()
    except PageBuildError as error:
        raise WrongCallError(f"the Studio has no page to show: {error}") from error
    bots = _bots_of(window, actor)
    # A recording may name any file, so it does not choose the folder.
    folder = Path.cwd() if window.debugger.is_replay else folder_of(bots)
    workspace = Workspace(folder, toolchain(optional_host(host), host))
    run, presence = WindowRun(window.player, workspace), Presence(server.runs)
    run.first_agent = actor

    def serve() -> None:
        run.use_watcher(window.watcher)
        if presence.update():
            run.drop_edits()
        server.runs.serve(run)

    with closing(server):
        server.runs.show(run)
        server.start(workspace, bots)
        say(server.url)
        open_in_browser(server.url)
        window.run(serve)


def _bots_of(window: "Window", actor: int | None) -> Sequence[Behaviour]:
    """That actor's comes first."""
    match = window.match
    own = [match.seats[each.seat] for each in match.actors.values() if each.id == actor]
    return [seat.behaviour for seat in (*own, *match.seats) if seat.behaviour]
