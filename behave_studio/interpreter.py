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
_FROZEN_BY_PYTHON = 1_000
"""Python 3.12 starts with a few hundred."""


def collect_seldom() -> None:
    """Lasts until the process ends, so call it only in a process that we started."""
    gc.set_threshold(_YOUNG_THRESHOLD)


class Promotion:
    """Puts new objects straight among the collector's oldest, where they bring no full collection nearer.

    It changes no setting. It does nothing once the program has frozen objects, which it would thaw.
    """

    def __init__(self, is_on: bool) -> None:
        self._is_on = is_on

    @contextmanager
    def of_new_objects(self) -> Iterator[None]:
        """Their cycles must be broken by hand, or they stay until something else brings a full collection."""
        # Counting walks every frozen object, so once is enough to find that there are many.
        self._is_on = self._is_on and gc.isenabled() and gc.get_freeze_count() < _FROZEN_BY_PYTHON
        if not self._is_on:
            yield
            return
        gc.collect(generation=1)  # so that no garbage of the program's goes with them
        with interpreter_settings(gc_paused=True):
            yield
            gc.freeze()
            gc.unfreeze()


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
