"""Runs long work in another process, where it holds up neither server nor match, and can be stopped."""

import _thread
import multiprocessing
import os
import signal
import threading
import time
import traceback
from collections.abc import Callable, Generator
from concurrent.futures import Executor
from contextlib import closing, suppress
from multiprocessing.connection import Connection
from typing import Any

from behave_studio.interpreter import collect_seldom
from behave_studio.lab.arena.workers import hush_faults
from behave_studio.language.diagnostics import BehaviourError, short_path
from behave_studio.match.game import WrongCallError
from behave_studio.studio.server.refusal import RequestError

Updates = Generator[dict[str, Any], None, None]

_SECONDS_TO_STOP = 2
_CRASHED = "the process that did the work crashed or was killed"


class BackgroundJob:
    """`work` must survive pickling. `deliver` gets its updates on `thread`, then `{"ended": error or ""}`."""

    def __init__(
        self, work: Callable[[], Updates], deliver: Callable[[dict[str, Any]], None], thread: Executor
    ) -> None:
        # Forking would copy the server's threads and sockets.
        context = multiprocessing.get_context("spawn")
        self._updates, sender = context.Pipe(duplex=False)
        # The job ends when this pipe closes, which also happens if the server is killed.
        stop_signal, self._keep_going = context.Pipe(duplex=False)
        self._process = context.Process(target=_work, args=(work, sender, stop_signal))
        self._deliver, self._thread = deliver, thread
        threading.Thread(target=self._follow, args=(sender, stop_signal), daemon=True).start()

    def stop(self) -> None:
        """Nothing more is delivered."""
        self._keep_going.close()

    def _follow(self, *given_away: Connection) -> None:
        ending = _CRASHED
        try:
            self._process.start()  # it waits for the new process to read `work`
        except OSError as error:
            ending = f"no process could be started for the work: {error}"
        for each in given_away:
            each.close()
        with self._updates, suppress(EOFError, OSError):
            while not isinstance(message := self._updates.recv(), str):
                self._hand_over(message)
            ending = message
        self._hand_over({"ended": ending})
        if self._process.pid:
            self._process.join()

    def _hand_over(self, update: dict[str, Any]) -> None:
        def deliver() -> None:
            if not self._keep_going.closed:
                self._deliver(update)
            if "ended" in update:
                self.stop()

        with suppress(RuntimeError):  # the server has stopped
            self._thread.submit(deliver)


def _work(work: Callable[[], Updates], sender: Connection, stop_signal: Connection) -> None:
    with suppress(KeyboardInterrupt, BrokenPipeError):
        signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell may have set it to be ignored
        is_working = threading.Event()
        is_working.set()
        threading.Thread(target=_stop_when_told, args=(stop_signal, is_working), daemon=True).start()
        hush_faults()
        collect_seldom()
        try:
            ending = _send_updates(work, sender)
        finally:
            is_working.clear()
        sender.send(ending)


def _send_updates(work: Callable[[], Updates], sender: Connection) -> str:
    """Gives what went wrong, or an empty string."""
    try:
        with closing(work()) as updates:
            for update in updates:
                sender.send(update)
    except BehaviourError as error:
        first = next(each for each in error.diagnostics if each.severity == "error")
        notes = getattr(error, "__notes__", ())
        return "; ".join([f"{short_path(first.file)}:{first.line}: {first.message}", *notes])
    except (WrongCallError, RequestError) as error:
        return str(error)
    except BrokenPipeError:
        raise
    except Exception as error:  # a game's own code runs here
        traceback.print_exc()
        return f"the work failed: {error!r}"
    return ""


def _stop_when_told(stop_signal: Connection, is_working: threading.Event) -> None:
    """As Ctrl-C does, so that a pool of workers shuts down in order. Code that goes on is cut short."""
    with suppress(EOFError, OSError):
        stop_signal.recv()
    if is_working.is_set():
        _thread.interrupt_main()
    time.sleep(_SECONDS_TO_STOP)
    os._exit(1)
