"""Sets up a process that plays rounds, and ends it when its parent ends."""

import functools
import logging
import multiprocessing
import os
import signal
import threading
import time

from behave_studio.interpreter import STOP_SIGNALS, collect_seldom

_POLL_SECONDS = 0.5


@functools.cache
def hush_faults() -> None:
    """A worker's faults go back with its rounds, and are reported once."""
    logging.getLogger("behave_studio").addHandler(logging.NullHandler())


def start_worker() -> None:
    """Only the parent answers Ctrl-C and the like, which may reach every process."""
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    hush_faults()
    collect_seldom()


def _exit_with_parent() -> None:
    """A parent that is killed cannot stop its workers."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    if os.name == "nt":
        parent.join()
    else:  # joblib gives nothing to wait on here, but an orphan gets a new parent
        while os.getppid() == parent.pid:
            time.sleep(_POLL_SECONDS)
    os._exit(1)
