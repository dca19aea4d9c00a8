"""Keeps Python's garbage collector from walking the same agents and caches again and again."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_MOST_YOUNG = 20_000
"""More objects than a tick makes, so that a window can pick the moment to collect."""


def collect_seldom() -> None:
    """For the whole process, so only for one that is ours."""
    gc.set_threshold(_MOST_YOUNG)


@contextmanager
def uncollected() -> Iterator[None]:
    """For building a crowd's trees, none of which is garbage."""
    if was_enabled := gc.isenabled():
        gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
