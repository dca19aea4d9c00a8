"""A page's view of the folder, carried into a job's process."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from behave_studio.language.storage.reading import reading_unsaved
from behave_studio.registry import find_host
from behave_studio.studio.server.evidence.jobs import Updates
from behave_studio.studio.server.run.runs import Runs
from behave_studio.studio.server.session import PageSession
from behave_studio.studio.server.workspace import Toolchain, Workspace


@dataclass(frozen=True)
class SessionWork:
    """Calls `work` with a session like the page's: its unsaved texts, and nothing outside its folder."""

    work: Callable[[PageSession], Updates]
    folder: Path
    toolchain: Toolchain
    unsaved: dict[Path, str]

    @classmethod
    def of(cls, session: PageSession, work: Callable[[PageSession], Updates]) -> "SessionWork":
        workspace = session.workspace
        # A host cannot be pickled, so it is found again by its reference.
        return cls(work, workspace.folder, replace(workspace.toolchain, chosen=None), dict(session.unsaved))

    def __call__(self) -> Updates:
        reference = self.toolchain.host_reference
        tools = replace(self.toolchain, chosen=find_host(reference) if reference else None)
        workspace, runs = Workspace(self.folder, tools), Runs(lambda number: None)
        session = PageSession(workspace, None, runs, lambda message: None, ThreadPoolExecutor(1))
        session.unsaved = self.unsaved
        with reading_unsaved(session.read):
            yield from self.work(session)
