"""Hot reload: loads saved files on a thread of its own, and hands them over when asked."""

import atexit
import logging
import os
import threading
from collections import deque
from collections.abc import Callable, Collection, Iterable
from itertools import product
from pathlib import Path
from typing import Self

import watchfiles

from behave_studio.host import Host
from behave_studio.language.diagnostics import BehaviourError, Diagnostic
from behave_studio.language.loader import NO_FILE, load_from
from behave_studio.language.program import Behaviour
from behave_studio.language.storage.stores import Disk
from behave_studio.runtime.agent import Agent
from behave_studio.runtime.prepared_reload import SWAPS_A_FRAME, PreparedReload, SaveQueue
from behave_studio.runtime.reload.result import Reload
from behave_studio.runtime.reload.unsaved import ALL_SAVED, UnsavedTexts
from behave_studio.runtime.teams.state import SharedTypeError

_QUIET_MS = 15
"""A save is over when its folder has been quiet for this long."""
_LONGEST_BURST_MS = 80
_POLL_MS = 120
"""Files are polled too, since a save in a folder that is not being watched raises no event."""
_ERROR_GRACE_SECONDS = 0.08
"""An editor may empty or remove a file just before writing it, so an error waits this long."""
_THREAD_NAME = "behave-studio watcher"

# watchfiles logs each change. If the game's log lies beside its bot, that line is itself a change.
# A `watch_filter` would not do: while it rejects a stream of changes, no timeout comes to poll on.
logging.getLogger("watchfiles.main").addFilter(lambda _: threading.current_thread().name != _THREAD_NAME)


class Watcher:
    """Reloads behaviours when their files, or any that they extend or use, are saved.

        watcher = Watcher()
        for diagnostic in watcher.update(agents):  # once a frame
            print(diagnostic)

    It watches these `behaviours`, and that of every agent given to `update`, until `close`, the end of a
    `with` block, or the end of the program.
    """

    def __init__(self, *behaviours: Behaviour) -> None:
        self._watched: dict[str, _Watched] = {}
        self._ready: deque[Reload] = deque()
        self._queue = SaveQueue(promotes=True)
        self._prepared: dict[str, PreparedReload] = {}
        """By file, while its agents change over."""
        self._outcomes: list[Reload] = []
        """Told once they all have."""
        self._newest: dict[str, Reload] = {}
        self._diagnostics: dict[str, tuple[Diagnostic, ...]] = {}
        self._clashes: dict[str, Diagnostic] = {}
        """By file, why a team refused its newest version. That ends when the other member leaves."""
        self._listeners: list[Callable[[Reload], None]] = []
        self._is_loading = False
        self._unsaved = ALL_SAVED
        self._one_loader = threading.Lock()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name=_THREAD_NAME, daemon=True)
        for behaviour in behaviours:
            self._add(behaviour)

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """The errors and warnings as of the last `update`."""
        return tuple(dict.fromkeys(found for group in self._diagnostics.values() for found in group))

    def update(self, agents: Iterable[Agent]) -> list[Diagnostic]:
        """Bring these agents to the last good version of their files. Returns what is new to report."""
        agents = list(agents)
        outcomes, prepared = self._outcomes, self._prepared
        swaps, is_unfinished = 0, False
        self._queue.add(take_saves(self))
        for reload, trees in () if prepared else self._queue.advance(agents):
            outcomes.append(reload)
            self._diagnostics[reload.file] = reload.diagnostics
            if trees is not None:
                self._newest[reload.file], prepared[reload.file] = reload, trees
        for agent in agents:
            playing = agent.behaviour
            if playing.file not in self._watched:
                self._add(playing)
            newest = self._newest.get(playing.file)
            if newest is None or newest.behaviour is playing:
                continue
            # Newer agents neither wait nor count, or a stream of them would hold the reload up for ever.
            is_prepared = playing.file in prepared and prepared[playing.file].has_tree_for(agent)
            if is_prepared and swaps >= SWAPS_A_FRAME:
                is_unfinished = True
                continue
            outcome = newest.for_preset(agent.preset)
            if outcome.behaviour is not None:
                try:
                    (prepared.get(outcome.file) or PreparedReload(outcome.behaviour)).apply(agent)
                except SharedTypeError as error:
                    self._clashes[outcome.file] = error.diagnostics[0]
                    outcome = outcome.refused(error.diagnostics[0])
                else:
                    outcomes += self._end_clash(outcome)
                    swaps += is_prepared
            if outcome.behaviour is None and outcome.diagnostics[0] not in self._diagnostics[outcome.file]:
                outcomes.append(outcome)
                self._diagnostics[outcome.file] += outcome.diagnostics
        if is_unfinished:
            return []
        self._outcomes, self._prepared = [], {}
        for outcome, listener in product(outcomes, self._listeners):
            listener(outcome)
        return list(dict.fromkeys(found for outcome in outcomes for found in outcome.diagnostics))

    def _end_clash(self, accepted: Reload) -> list[Reload]:
        """Takes back the error of a team that had refused this version. Returns it if that is news."""
        clash = self._clashes.pop(accepted.file, None)
        left = tuple(each for each in self._diagnostics[accepted.file] if each != clash)
        self._diagnostics[accepted.file] = left
        return [accepted] if clash and left == accepted.diagnostics else []

    def close(self) -> None:
        self._closing.set()
        if self._thread.is_alive():
            self._thread.join()
        atexit.unregister(self.close)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _add(self, behaviour: Behaviour) -> None:
        if behaviour.file == NO_FILE:
            return
        # A new dictionary, since the thread may be going through the old one.
        self._watched = self._watched | {behaviour.file: _Watched(behaviour)}
        self._diagnostics[behaviour.file] = behaviour.warnings
        if self._thread.ident is None and not self._closing.is_set():
            self._thread.start()
            atexit.register(self.close)

    def _run(self) -> None:
        while not self._closing.is_set():
            try:
                self._watch(self._folders())
            except (OSError, RuntimeError):
                # A folder went away as the watch began, or the system has no more watches to give.
                self._closing.wait(_POLL_MS / 1000)
                self._load_saved(())

    def _watch(self, folders: set[str]) -> None:
        """Returns when other folders are needed. Watching a file itself would not outlast a rename."""
        for changes in watchfiles.watch(
            *folders,
            watch_filter=None,
            recursive=False,
            step=_QUIET_MS,
            debounce=_LONGEST_BURST_MS,
            rust_timeout=_POLL_MS,
            yield_on_timeout=True,
            stop_event=self._closing,
        ):
            self._load_saved({path for _, path in changes})
            if self._folders() != folders:
                return

    def _folders(self) -> set[str]:
        """The nearest folder that exists, for each file."""
        files = {Path(os.path.realpath(file)) for watched in self._watched.values() for file in watched.files}
        return {str(next(filter(os.path.isdir, file.parents), file.parent)) for file in files}

    def _load_saved(self, touched: Collection[str]) -> None:
        with self._one_loader:
            self._load_stale(touched, self._unsaved)

    def _load_stale(self, touched: Collection[str], unsaved: UnsavedTexts) -> None:
        failed = []
        for watched in self._watched.values():
            if watched.is_stale(touched) or watched.edits != unsaved.among(watched.files):
                self._is_loading = True
                with unsaved.reading(watched.files):
                    reload = watched.load()
                watched.edits = unsaved.among(watched.files)
                self._is_loading = False
                if reload.behaviour is None:
                    if not watched.edits:  # text that is still being typed is passed over
                        failed.append((watched, reload))
                elif watched.accept(reload):
                    self._ready.append(reload)
        if failed:
            self._closing.wait(_ERROR_GRACE_SECONDS)
        for watched, reload in failed:
            if not watched.is_stale(()) and watched.accept(reload):
                self._ready.append(reload)


def take_saves(watcher: Watcher) -> list[Reload]:
    """In place of `update`, for `Match.reload`: what has been saved since the last call, oldest first."""
    return [watcher._ready.popleft() for _ in range(len(watcher._ready))]


def watch(watcher: Watcher, behaviour: Behaviour) -> None:
    """For use with `take_saves`, which sees no agents: watch this file too."""
    if behaviour.file not in watcher._watched:
        watcher._add(behaviour)


def watched_behaviours(watcher: Watcher) -> list[Behaviour]:
    """Each as it was first given."""
    return [watched.first for watched in watcher._watched.values()]


def play_unsaved(watcher: Watcher, unsaved: UnsavedTexts) -> None:
    """From its next look at the files, these texts stand in for them. It does not wait."""
    watcher._unsaved = unsaved


def load_changes(watcher: Watcher) -> None:
    """Looks at the files now, on the caller's thread, which should not be the game's."""
    watcher._load_saved(())


def is_loading(watcher: Watcher) -> bool:
    """While a load runs, it competes with the caller's thread for the GIL."""
    return watcher._is_loading


def listen(watcher: Watcher, listener: Callable[[Reload], None]) -> None:
    """Have `update` tell the listener what came of each save."""
    watcher._listeners.append(listener)


class _NotingDisk(Disk):
    """Notes where each `extends`, `use` and `behaviour` led, since a symlink on the way can be repointed."""

    def __init__(self) -> None:
        self._found: dict[tuple[str, str, Host | None], str | None] = {}

    def locate(self, referrer: str, reference: str, host: Host | None) -> str | None:
        path = self._found[referrer, reference, host] = super().locate(referrer, reference, host)
        return path

    def leads_elsewhere(self) -> bool:
        return any(Disk.locate(self, *question) != path for question, path in self._found.items())


class _Watched:
    """One behaviour's files, and how they looked just before they were last loaded."""

    def __init__(self, behaviour: Behaviour) -> None:
        self.first = behaviour
        self.files = {behaviour.file, *behaviour.files}
        self.edits: dict[str, str] = {}
        """By file, the unsaved texts with which it was last loaded."""
        self._disk = _NotingDisk()
        self._host = behaviour.host
        self._last = Reload(behaviour.file, behaviour, behaviour.warnings)
        # A file with no stamp is loaded once more, since it may have been saved after it was read.
        self._stamps: dict[str, object] = {}

    def is_stale(self, touched: Collection[str]) -> bool:
        is_saved = any(file in touched or self._stamps.get(file) != _stamp(file) for file in self.files)
        return is_saved or self._disk.leads_elsewhere()

    def load(self) -> Reload:
        file = self._last.file
        self._stamps = {path: _stamp(path) for path in self.files}
        self._disk = _NotingDisk()
        try:
            behaviour = load_from(self._disk, file, self._host)
        except BehaviourError as error:
            self.files = {file, *error.files}
            return Reload(file, None, error.diagnostics)
        except Exception as error:
            # Were this thread to die, saving would silently stop working.
            message = f"loading failed: {error!r}"
            return Reload(file, None, (Diagnostic("error", "internal", message, file),))
        self.files = {file, *behaviour.files}
        return Reload(file, behaviour, behaviour.warnings)

    def accept(self, reload: Reload) -> bool:
        """Note it as the latest. False if it is the same as the last."""
        last, self._last = self._last, reload
        if last.behaviour and reload.behaviour:
            return last.behaviour.bundle != reload.behaviour.bundle
        return last != reload


def _stamp(file: str) -> tuple[int, ...]:
    try:
        status = Path(file).stat()
    except (OSError, ValueError):
        return ()
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
