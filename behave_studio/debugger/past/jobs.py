"""Work that takes too long for one frame."""

from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from time import perf_counter
from typing import TypeVar

from behave_studio.debugger.notices import Notices
from behave_studio.match.recording.entries import RecordingError
from behave_studio.match.recording.replay import Replay
from behave_studio.writing import WriteError

Answer = TypeVar("Answer")
Job = Generator[float, None, Answer]
"""It yields how far it has come, from 0 to 1."""
_WAIT_SECONDS = 0.002


def run_to(replay: Replay, tick: int) -> Job[None]:
    """Stops sooner at the round's result. Raises RecordingError."""
    first = replay.world.tick
    while replay.world.tick < tick and replay.result is None:
        yield (replay.world.tick - first) / (tick - first)
        replay.run_to(replay.world.tick + 1)


def in_thread(call: Callable[[], Answer]) -> Job[Answer]:
    """For one long call that cannot yield, and that touches nothing in play."""
    pool = ThreadPoolExecutor(1)
    future = pool.submit(call)
    pool.shutdown(wait=False)
    while not wait([future], _WAIT_SECONDS).done:
        yield 0.0
    return future.result()


def finish(job: Job[Answer]) -> Answer:
    """For a caller that can wait."""
    try:
        while True:
            next(job)
    except StopIteration as done:
        answer: Answer = done.value
        return answer


class Jobs:
    """At most one of each name. A name completes "Cannot ...", for when its job fails."""

    def __init__(self, notices: Notices) -> None:
        self.progress: dict[str, float] = {}
        """Of those that are running."""
        self._running: dict[str, Iterator[float]] = {}
        self._notices = notices

    def start(self, name: str, job: Iterator[float]) -> None:
        self._running[name], self.progress[name] = job, 0.0

    def stop(self, name: str) -> None:
        with suppress(KeyError):
            del self._running[name], self.progress[name]

    def stop_all(self) -> None:
        self._running.clear()
        self.progress.clear()

    def work(self, seconds: float) -> bool:
        """On the oldest. Gives whether it has ended."""
        name, job = next(iter(self._running.items()))
        deadline = perf_counter() + seconds
        try:
            for self.progress[name] in job:
                if perf_counter() > deadline:
                    return False
        except (RecordingError, ValueError, WriteError) as error:
            why = error.message if isinstance(error, RecordingError) else str(error)
            self._notices.tell("error", f"Cannot {name}", why)
        self.stop(name)
        return True
