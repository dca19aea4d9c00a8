"""A server's one run, and the pages that watch it."""

import gc
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from time import perf_counter, sleep

from behave_studio.debugger.breakpoints import Breakpoints
from behave_studio.debugger.debugger import Debugger
from behave_studio.debugger.notices import Notice
from behave_studio.studio.server.refusal import RequestError
from behave_studio.studio.server.run.run import Run
from behave_studio.studio.server.run.viewer import Viewer

_SHORTEST_FRAME, _LONGEST_FRAME, _PAUSED_FRAME = 1 / 40, 1 / 32, 0.1
_SECONDS_TO_END = 1


class Runs:
    """`changed` is told the number of each new run, or None. It is called on any thread."""

    def __init__(self, changed: Callable[[int | None], None]) -> None:
        self.viewers: tuple[Viewer, ...] = ()
        """Replaced whole, since the run's thread may be going through it."""
        self._changed = changed
        self._latest: tuple[Run | None, int] = None, 0
        self._lock = threading.RLock()
        self._thread: threading.Thread | None = None
        self._breakpoints = Breakpoints()
        """Handed from each run that `start` plays to the next."""

    @property
    def current(self) -> Run | None:
        return self._latest[0]

    @property
    def number(self) -> int | None:
        run, number = self._latest
        return number if run else None

    def running(self) -> Run:
        if (run := self.current) is None:
            raise RequestError("not-running", "nothing is running")
        return run

    def refuse_if_joined(self) -> None:
        if (run := self.current) and run.is_joined:
            message = "this page is joined to a running game: for any other run, start `behave-studio studio`"
            raise RequestError("cannot-run", message)

    def show(self, run: Run | None) -> None:
        """Pages see this in place of the last, which is closed. Its own loop must call `serve`."""
        with self._lock:
            before, number = self._latest
            self._latest = run, number + 1
            self._changed(self.number)
        if before:
            before.close()

    def serve(self, run: Run) -> None:
        """Call it on the run's thread, between ticks. It never waits, and with no page open does nothing."""
        run.do_calls()
        shown, number = self._latest
        for viewer in self.viewers if shown is run and perf_counter() >= run.quiet_until else ():
            viewer.push(run, number)

    def start(
        self,
        run: Run,
        frame: Callable[[float], None],
        around: AbstractContextManager[object] | None = None,
    ) -> None:
        """Shows a run that has no loop of its own. A new thread calls `frame`, inside `around`."""

        def loop(before: threading.Thread | None) -> None:
            if before:
                before.join()  # games' views and the collector's settings are not for two threads at once
                gc.collect()  # or the new match would freeze what is left of the last, and keep it for good
            self._breakpoints.forget_hits()
            run.debugger.breakpoints = self._breakpoints
            with around or nullcontext():
                self._loop(run, frame)

        with self._lock:  # a finding's round is started from another thread
            self.refuse_if_joined()
            self.show(run)
            self._thread = threading.Thread(None, loop, "behave-studio run", [self._thread], daemon=True)
            self._thread.start()

    @contextmanager
    def between_runs(self) -> Iterator[Breakpoints]:
        """The breakpoints that the next run will have. Refused while a run's thread has them."""
        with self._lock:
            if self._thread and not self.current:
                self._thread.join(_SECONDS_TO_END)
            if self.current or (self._thread and self._thread.is_alive()):
                raise RequestError("busy", "something is running")
            yield self._breakpoints

    def _loop(self, run: Run, frame: Callable[[float], None]) -> None:
        debugger, last = run.debugger, perf_counter()
        while not run.is_closed:
            run.wanted.clear()
            run.called.clear()
            began, was_paused = perf_counter(), debugger.playback.paused
            with run.in_frame:
                run.do_calls()
                with _pausing_on_failure(debugger):
                    frame(0.0 if was_paused and not debugger.playback.paused else began - last)
                with _pausing_on_failure(debugger):
                    self.serve(run)
            last = began
            if run.is_busy:
                sleep(0.001)
            elif debugger.playback.paused:
                run.wanted.wait(_PAUSED_FRAME)
            else:
                run.wanted.wait(began + _LONGEST_FRAME - perf_counter())
                run.called.wait(max(0.001, began + _SHORTEST_FRAME - perf_counter()))


@contextmanager
def _pausing_on_failure(debugger: Debugger) -> Iterator[None]:
    """If the game's own code fails, its past can still be looked at."""
    try:
        yield
    except Exception as error:
        traceback.print_exc()
        debugger.playback.paused = True
        debugger.notices.post("game", Notice("error", "The game failed", repr(error)))
