"""Carries the language server's messages over the page's own connection."""

import json
from collections.abc import Callable

from behave_studio.lsp.messages import path_of
from behave_studio.lsp.project import Project
from behave_studio.lsp.protocol import language_server
from behave_studio.studio.server.refusal import RequestError
from behave_studio.studio.server.workspace import Workspace

_WITHOUT_A_FILE = ("initialize", "initialized", "$/cancelRequest")
"""`exit` is not among them: it would end the whole process."""


class LanguageBridge:
    """It is also the writer that pygls answers through."""

    def __init__(self, project: Project, workspace: Workspace, send: Callable[[str], None]) -> None:
        self._workspace, self._send = workspace, send
        # The page gets its mistakes with each view, so a second check would only hold up the next key.
        self._protocol = language_server(project, sends_diagnostics=False).protocol
        self._protocol.set_writer(self, include_headers=False)

    def receive(self, message: str) -> None:
        match json.loads(message):
            case {"method": str(method), "params": {"textDocument": {"uri": str(uri)}}} if method.startswith(
                "textDocument/"
            ):
                self._workspace.readable(path_of(uri) or "")
            case {"method": method} if method not in _WITHOUT_A_FILE:
                raise RequestError("not-allowed", "the Studio does not pass this to its language server")
        self._protocol.handle_message(json.loads(message, object_hook=self._protocol.structure_message))

    def write(self, data: bytes) -> None:
        self._send(data.decode())

    def close(self) -> None:
        """The connection is the page's to close."""
