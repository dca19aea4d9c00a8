"""One connected page: the texts that it has not saved, and its language server."""

from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import AbstractContextManager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from behave_studio.language.storage.reading import reading_unsaved
from behave_studio.lsp.project import Project
from behave_studio.studio.server.document.identity import PartIds
from behave_studio.studio.server.document.records import PaletteEntry
from behave_studio.studio.server.drafts import Drafts
from behave_studio.studio.server.encoding import encode
from behave_studio.studio.server.run.runs import Runs
from behave_studio.studio.server.run.viewer import Viewer
from behave_studio.studio.server.workspace import Workspace

if TYPE_CHECKING:
    from behave_studio.studio.server.evidence.jobs import BackgroundJob
    from behave_studio.studio.server.language_bridge import LanguageBridge


class PageSession:
    """`send` and `push` may be called from any thread."""

    def __init__(
        self,
        workspace: Workspace,
        first: Path | None,
        runs: Runs,
        send: Callable[[str | bytes], None],
        handler_thread: Executor,
    ) -> None:
        self.workspace, self.first, self.runs, self.send = workspace, first, runs, send
        self.handler_thread = handler_thread
        self.viewer = Viewer(send)
        self.drafts = Drafts()
        self.unsaved: dict[Path, str] = {}
        self.ids: dict[Path, PartIds] = {}
        self.sent_palette: list[PaletteEntry] = []
        self.jobs: dict[str, BackgroundJob] = {}
        """By kind."""
        self.comparisons: dict[int, dict[str, Any]] = {}
        """By job, the `pairings` and `examples` that play a finding's round again. Pages share it."""
        tools = workspace.toolchain
        self.project = Project(tools.chosen, tools.default, tools.check, tools.schemas, self.read)

    def push(self, event: str, data: Any) -> None:
        self.send(encode({"event": event, "data": data}))

    @cached_property
    def language_server(self) -> "LanguageBridge":
        # Importing it takes as long as the rest of the start, so it waits until the first picture is sent.
        from behave_studio.studio.server.language_bridge import LanguageBridge

        return LanguageBridge(self.project, self.workspace, lambda message: self.push("lsp", message))

    def close(self) -> None:
        for job in self.jobs.values():
            job.stop()

    def reading(self, path: Path, text: str) -> AbstractContextManager[None]:
        """Inside, `path` reads as `text`, others as the page has them, and nothing outside the folder."""
        return reading_unsaved(lambda other: text.encode() if other == path else self.read(other))

    def read(self, path: Path) -> bytes | None:
        """For `reading_unsaved`. All that a file names, with `use` say, is read through here."""
        return self.workspace.read_unsaved(path, self.unsaved)
