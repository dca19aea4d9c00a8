"""Changes the Python interpreter's settings for garbage collection and threads, and restores them."""

import gc
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

STOP_SIGNALS = [number for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGHUP")]
"""Windows has no SIGHUP."""

_YOUNG_THRESHOLD = 20_000
"""More objects than a tick makes, so that a window can choose when to collect."""


def collect_seldom() -> None:
    """Lasts until the process ends, so call it only in a process that we started."""
    gc.set_threshold(_YOUNG_THRESHOLD)


@contextmanager
def interpreter_settings(
    *,
    gc_seldom: bool = False,
    gc_paused: bool = False,
    gc_freezing: bool = False,
    switch_interval: float | None = None,
) -> Iterator[None]:
    """`gc_freezing` is for a block that calls `gc.freeze()`: all is unfrozen before it and after it."""
    with ExitStack() as restore:
        if gc_seldom:
            restore.callback(gc.set_threshold, *gc.get_threshold())
            collect_seldom()
        if gc_paused and gc.isenabled():
            restore.callback(gc.enable)
            gc.disable()
        if gc_freezing:
            restore.callback(gc.unfreeze)
            gc.unfreeze()
        if switch_interval is not None:
            restore.callback(sys.setswitchinterval, sys.getswitchinterval())
            sys.setswitchinterval(switch_interval)
        yield
