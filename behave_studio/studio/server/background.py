"""A server on a thread of its own, beside a game's loop or a window."""

import asyncio
import atexit
import os
import threading
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from behave_studio.language.loader import NO_FILE
from behave_studio.language.program import Behaviour
from behave_studio.studio.page_build import built_page
from behave_studio.studio.server.server import StudioServer, listen
from behave_studio.studio.server.workspace import Workspace


class BackgroundServer:
    """It has its address at once, and answers after `start`. Raises PageBuildError or OSError."""

    def __init__(self) -> None:
        # Now, since importing it when a page opens would slow the game for a second.
        import_module("behave_studio.studio.server.language_bridge")
        page, self._listener = built_page(), listen(None)
        self._server = StudioServer(page, self._listener)
        self.url, self.runs = self._server.url, self._server.runs
        self._loop = asyncio.new_event_loop()
        self._closing = asyncio.Event()
        self._thread: threading.Thread | None = None
        atexit.register(self.close)

    def start(self, workspace: Workspace, behaviours: Iterable[Behaviour]) -> None:
        """A page opens on the first of these that it may read."""
        files = [behaviour.file for behaviour in behaviours]
        self._thread = threading.Thread(
            target=self._run, args=(workspace, files), name="behave-studio server", daemon=True
        )
        self._thread.start()

    def close(self) -> None:
        atexit.unregister(self.close)
        self.runs.show(None)
        if self._thread:
            with suppress(RuntimeError):  # it has stopped already
                self._loop.call_soon_threadsafe(self._closing.set)
            self._thread.join()
        self._loop.close()
        self._listener.close()

    def _run(self, workspace: Workspace, files: list[str]) -> None:
        first = next((workspace.readable(file) for file in files if workspace.may_read(file)), None)
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve(workspace, first))

    async def _serve(self, workspace: Workspace, first: Path | None) -> None:
        async with asyncio.TaskGroup() as tasks:
            serving = tasks.create_task(self._server.run(workspace, first))
            await self._closing.wait()
            serving.cancel()


def folder_of(behaviours: Iterable[Behaviour]) -> Path:
    """The nearest that holds all their files, bundled ones aside. With none, the current folder."""
    folders = [
        Path(file).parent
        for behaviour in behaviours
        for file in (behaviour.file, *behaviour.files)
        if file != NO_FILE and not _is_bundled(file, behaviour)
    ]
    on_one_drive = [folder for folder in folders if folder.anchor == folders[0].anchor]
    return Path(os.path.commonpath(on_one_drive)) if folders else Path.cwd()


def _is_bundled(file: str, behaviour: Behaviour) -> bool:
    bundled = behaviour.host.behaviours
    return bundled is not None and Path(file).is_relative_to(bundled.resolve())
