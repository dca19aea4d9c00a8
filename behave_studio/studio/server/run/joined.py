"""Runs whose loop is not the Studio's: a game's own, or a window's. Their Watcher loads saves and edits."""

from collections.abc import Mapping
from pathlib import Path
from time import perf_counter

from behave_studio.debugger.debugger import Debugger
from behave_studio.debugger.match_player import MatchPlayer
from behave_studio.runtime.reload.unsaved import ALL_SAVED, UnsavedTexts
from behave_studio.runtime.watcher import Watcher, load_changes, play_unsaved
from behave_studio.studio.server.run.match_run import MatchRun
from behave_studio.studio.server.run.run import Run
from behave_studio.studio.server.run.runs import Runs
from behave_studio.studio.server.workspace import Workspace

GRACE_SECONDS = 3.0
"""A page that has been gone for less than this may only be reloading."""


class Presence:
    """Whether a page is open, or has only just gone."""

    def __init__(self, runs: Runs) -> None:
        self._runs = runs
        self._seen_at: float | None = None

    @property
    def is_watched(self) -> bool:
        return self._seen_at is not None

    def update(self) -> bool:
        """True once, when the last page has gone for good."""
        if self._runs.viewers:
            self._seen_at = perf_counter()
        elif self._seen_at is not None and perf_counter() - self._seen_at > GRACE_SECONDS:
            self._seen_at = None
            return True
        return False


class LoopRun(Run):
    is_joined = True

    def __init__(self, debugger: Debugger, watcher: Watcher, workspace: Workspace) -> None:
        super().__init__(debugger, "game")
        self._watcher, self._workspace = watcher, workspace
        debugger.folder = workspace.folder

    def apply_edits(self, texts: Mapping[Path, str]) -> None:
        play_unsaved(self._watcher, _unsaved(self._workspace, texts))
        load_changes(self._watcher)


class WindowRun(MatchRun):
    is_joined = True

    def __init__(self, player: MatchPlayer, workspace: Workspace) -> None:
        super().__init__(player, workspace, {})
        self._watcher: Watcher | None = None

    def use_watcher(self, watcher: Watcher | None) -> None:
        """A recording has none until it is played on."""
        if watcher and watcher is not self._watcher:
            self._watcher = watcher
            self._play_unsaved(self.player.tracker.unsaved)

    def apply_edits(self, texts: Mapping[Path, str]) -> None:
        self._play_unsaved(_unsaved(self._workspace, texts))
        if self._watcher:
            load_changes(self._watcher)

    def drop_edits(self) -> None:
        self._play_unsaved(ALL_SAVED)

    def disk_changed(self) -> None:
        """The window's Watcher sees it too."""

    def _play_unsaved(self, unsaved: UnsavedTexts) -> None:
        self.player.tracker.unsaved = unsaved
        if self._watcher:
            play_unsaved(self._watcher, unsaved)


def _unsaved(workspace: Workspace, texts: Mapping[Path, str]) -> UnsavedTexts:
    return UnsavedTexts(texts, lambda path: workspace.read_unsaved(path, texts))
