"""How commands answer Ctrl-C and other requests to stop."""

import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from behave_studio.interpreter import STOP_SIGNALS

_SIGNALLED = 128


class StopSignal(KeyboardInterrupt):
    def __init__(self, number: int) -> None:
        self.number = number


def exit_status(stop: KeyboardInterrupt) -> int:
    """As a shell reports it: 130 for Ctrl-C."""
    return _SIGNALLED + (stop.number if isinstance(stop, StopSignal) else signal.SIGINT)


def ignore_second_interrupt() -> None:
    """A second Ctrl-C would interrupt the clean-up after the first, and leave workers running."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _stop)


@contextmanager
def termination_as_interrupt() -> Iterator[None]:
    """In the block, SIGTERM and SIGHUP act as Ctrl-C does, unless they are ignored, as under `nohup`."""
    with ExitStack() as restore:
        for number in STOP_SIGNALS:
            if signal.getsignal(number) is signal.SIG_DFL:
                restore.callback(signal.signal, number, signal.signal(number, _stop))
        yield


def _stop(number: int, frame: object) -> None:
    for each in STOP_SIGNALS:
        if signal.getsignal(each) is _stop:
            signal.signal(each, signal.SIG_IGN)
    raise StopSignal(number)
