"""A debugger that pages look at, from another thread."""

import threading
from collections import deque
from collections.abc import Callable, Mapping
from concurrent.futures import Future, wait
from pathlib import Path
from typing import Any, TypeVar

from behave_studio.debugger.debugger import Debugger
from behave_studio.language.program import Behaviour
from behave_studio.studio.server.refusal import RequestError
from behave_studio.studio.server.run.board import Board

Answer = TypeVar("Answer")
_MOST_WAITING = 500
_GIVING_WAY_SECONDS = 0.03


class Run:
    """The server's thread only queues work with `call`. The run's own thread does it, in `Runs.serve`."""

    is_joined = False
    """Its loop is a game's or a window's, so a page can neither stop nor replace it."""

    def __init__(self, debugger: Debugger, kind: str, board: Board | None = None) -> None:
        self.debugger, self.kind, self.board = debugger, kind, board
        self.first_agent: int | None = None
        """The one that a page follows when it joins."""
        self.is_closed = False
        self.wanted = threading.Event()
        """Set when a page has asked for something. A loop with nothing else to do can wait on it."""
        self.called = threading.Event()
        """Set when there is a call, which should not wait for the next frame."""
        self.quiet_until = 0.0
        """By `perf_counter`. Nothing is pushed before then, unless a call has been done."""
        self.in_frame = threading.Lock()
        """Held by a loop of the Studio's own, from a frame's calls to its pushes."""
        self.calls_done = 0
        self._waiting: deque[tuple[Callable[[], Any], Future[Any]]] = deque()

    @property
    def is_busy(self) -> bool:
        """It has work that takes many frames, so they should follow each other without rest."""
        history = self.debugger.history
        return bool(self.debugger.jobs.progress or (history and history.wants_to_play_on))

    def call(self, work: Callable[[], Answer]) -> Future[Answer]:
        """From any thread. A request's handler returns the future, and the page is answered later."""
        if len(self._waiting) >= _MOST_WAITING:
            raise RequestError("busy", "the game is not answering")
        answer: Future[Answer] = Future()
        self._waiting.append((work, answer))
        self.called.set()
        self.wanted.set()
        if self.is_closed:
            self._refuse_waiting()
        return answer

    def give_way_to(self, call: Future[Any]) -> None:
        """Waits briefly for the frame that does it, which other work would slow by sharing the GIL."""
        if wait([call], _GIVING_WAY_SECONDS).done and self.in_frame.acquire(timeout=_GIVING_WAY_SECONDS):
            self.in_frame.release()

    def do_calls(self) -> None:
        for _ in range(len(self._waiting)):
            if (call := self._take_call()) is None:
                return
            work, answer = call
            self.calls_done, self.quiet_until = self.calls_done + 1, 0.0
            try:
                answer.set_result(work())
            except Exception as error:  # It is the page's to hear of, and must not stop the game.
                answer.set_exception(error)

    def close(self) -> None:
        """From any thread."""
        self.is_closed = True
        self.wanted.set()
        self._refuse_waiting()

    def view(self, request: Mapping[str, Any]) -> Any:
        """The debugger's views, and `run`. Raises ValueError."""
        return self.describe() if request.get("view") == "run" else self.debugger.view(request)

    def describe(self) -> dict[str, Any]:
        """The view `run`, which `RunView` in the page's `run/views.ts` types."""
        agents = self.debugger.agents
        seats = {group.oldest.seat for group in agents.groups.values()}
        return {
            "kind": self.kind,
            "is_joined": self.is_joined,
            "has_board": self.board is not None,
            "first_agent": self.first_agent,
            "is_crowd": agents.is_crowd,
            "is_replay": self.debugger.is_replay,
            "files": {agent.key: agent.behaviour.file for agent in agents.followed},
            "deaths": {agent.key: agent.left_at for agent in agents.dead()},
            "colours": {seat: self.board.colour(seat) for seat in seats} if self.board else {},
            "match": None,
        }

    def apply_edits(self, texts: Mapping[Path, str]) -> Future[None] | None:
        """On the server's thread, with all the unsaved texts that should play in place of their files."""
        return None

    def loaded_for_edit(self, file: Path) -> Behaviour | None:
        """On the server's thread: what `apply_edits` last loaded from that file, if it loads them itself."""
        return None

    def disk_changed(self) -> None:
        """On the server's thread. A run with a Watcher of its own needs nothing here."""

    def _take_call(self) -> tuple[Callable[[], Any], Future[Any]] | None:
        try:
            return self._waiting.popleft()
        except IndexError:  # another thread may have closed the run
            return None

    def _refuse_waiting(self) -> None:
        while call := self._take_call():
            call[1].set_exception(RequestError("not-running", "the run has ended"))
