"""Listens on the loopback address: the page's files over HTTP, and its requests over one WebSocket."""

import asyncio
import logging
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path
from typing import Any

import watchfiles
from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from behave_studio.file_names import is_own_file, is_yaml_name
from behave_studio.studio.server.gate import ADDRESS, Gate
from behave_studio.studio.server.page_files import PageFiles
from behave_studio.studio.server.refusal import RequestError
from behave_studio.studio.server.requests.table import answer, is_acknowledgement
from behave_studio.studio.server.run.runs import Runs
from behave_studio.studio.server.session import PageSession
from behave_studio.studio.server.workspace import Workspace

USUAL_PORT = 8642
"""Tried first, because a browser keeps the page's settings by port."""
MESSAGE_BYTES = 2**20

_SOCKET_ROUTE = "socket"
_MOST_WAITING = 64
_REFUSED = "Open the address that `behave-studio studio` printed. Unsaved edits are waiting there."
_log = logging.getLogger(__name__)


def listen(port: int | None) -> socket.socket:
    """With no port given, any free one will do. Raises OSError."""
    if port is None:
        with suppress(OSError):
            return socket.create_server((ADDRESS, USUAL_PORT))
    return socket.create_server((ADDRESS, port or 0))


class StudioServer:
    def __init__(self, page: Path, listener: socket.socket) -> None:
        self._listener = listener
        self._gate = Gate(listener.getsockname()[1])
        self._page = PageFiles(page, self._gate.host)
        self._sessions: set[PageSession] = set()
        self._handler_thread = ThreadPoolExecutor(1, "behave-studio requests")
        """Does every page's requests, one at a time. So the event loop is free to carry pictures."""
        self._comparisons: dict[int, dict[str, Any]] = {}
        self.url = self._gate.url
        self.runs = Runs(self._run_changed)

    async def run(self, workspace: Workspace, first: Path | None) -> None:
        """Serves until it is cancelled. A page opens on `first`."""
        self._workspace, self._first = workspace, first
        async with serve(
            self._converse,
            sock=self._listener,
            process_request=self._admit,
            max_size=MESSAGE_BYTES,
            compression=None,
            close_timeout=1,
            server_header=None,
            logger=_log,
        ):
            await self._watch()

    def _admit(self, connection: ServerConnection, request: Request) -> Response | None:
        route = self._gate.route(request)
        if route is None:
            return self._page.message(HTTPStatus.FORBIDDEN, _REFUSED)
        return None if route == _SOCKET_ROUTE else self._page.file(route)

    async def _converse(self, connection: ServerConnection) -> None:
        loop = asyncio.get_running_loop()

        def send(message: str | bytes) -> None:
            with suppress(RuntimeError):  # the server has stopped, and the game has not
                loop.call_soon_threadsafe(broadcast, [connection], message)

        session = PageSession(self._workspace, self._first, self.runs, send, self._handler_thread)
        session.comparisons = self._comparisons
        self._sessions.add(session)
        self.runs.viewers += (session.viewer,)
        try:
            await self._answer_all(connection, session)
        finally:
            self._sessions.remove(session)
            with suppress(RuntimeError):  # the process is ending, and its jobs end with it
                self._handler_thread.submit(session.close)
            self.runs.viewers = tuple(other.viewer for other in self._sessions)

    async def _answer_all(self, connection: ServerConnection, session: PageSession) -> None:
        """What a page asked just before it closed, such as to keep a draft, is still done."""
        loop = asyncio.get_running_loop()
        waiting: asyncio.Queue[str | bytes | None] = asyncio.Queue(_MOST_WAITING)

        async def reply(text: str | None) -> None:
            if text is not None:
                with suppress(ConnectionClosed):
                    await connection.send(text)

        async def answer_in_turn() -> None:
            while (message := await waiting.get()) is not None:
                await reply(await loop.run_in_executor(self._handler_thread, answer, session, message))

        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(answer_in_turn())
            with suppress(ConnectionClosed):
                async for message in connection:
                    if is_acknowledgement(message):
                        await reply(answer(session, message))
                    else:
                        await waiting.put(message)
            await waiting.put(None)

    def _run_changed(self, number: int | None) -> None:
        for session in self._sessions.copy():
            session.push("run_changed", number)

    async def _watch(self) -> None:
        try:
            await self._push_changes(force_polling=None)
        except OSError:  # the system has no more watches to give
            await self._push_changes(force_polling=True)

    async def _push_changes(self, force_polling: bool | None) -> None:
        """Names no file: the page reads again those that it has open, and lists the folder again."""
        folder = self._workspace.folder

        def matters(change: watchfiles.Change, path: str) -> bool:
            # A folder that is moved or deleted is reported without the files in it.
            may_be_ours = is_yaml_name(path) or (change != change.modified and not Path(path).suffix)
            return may_be_ours and is_own_file(Path(path), folder)

        async for _ in watchfiles.awatch(
            folder, watch_filter=matters, step=20, ignore_permission_denied=True, force_polling=force_polling
        ):
            await asyncio.get_running_loop().run_in_executor(self._handler_thread, self._disk_changed)

    def _disk_changed(self) -> None:
        if run := self.runs.current:
            with suppress(RequestError):  # a game that is not answering
                run.disk_changed()
        for session in self._sessions.copy():
            session.project.disk_changed()
            session.push("disk_changed", None)
