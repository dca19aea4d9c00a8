"""Plays an arena's rounds on a Dask cluster. It needs the `cluster` extra."""

import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from itertools import islice
from typing import Any, TypeVar

from distributed import Client, Future, KilledWorker

from behave_studio.interpreter import STOP_SIGNALS
from behave_studio.lab.arena.workers import hush_faults
from behave_studio.match.game import WrongCallError
from behave_studio.registry import UnknownHostError

Item = TypeVar("Item")

_CONNECT_SECONDS = 3
_QUEUED_FOR_A_THREAD = 8
_LEAST_QUEUED = 64
_POLL_SECONDS = 0.005

# A worker's threads share its loaded behaviours, whose machines are not thread-safe.
_one_round_at_a_time = threading.Lock()


def run_on_cluster(
    task: Callable[..., Item], calls: Iterable[tuple[Any, ...]], address: str, notify: Callable[[str], None]
) -> Iterator[Item]:
    """Yields in order, like `run_in_workers`. Raises WrongCallError if the cluster cannot run them."""
    with _connect(address) as client:
        try:
            threads = sum(client.nthreads().values())
            if not threads:
                notify(f"The scheduler at {address} has no workers yet. Waiting for one.")
            futures = (client.submit(_run_in_thread, task, *each, pure=False) for each in calls)
            queued: deque[Future] = deque(islice(futures, max(_LEAST_QUEUED, threads * _QUEUED_FOR_A_THREAD)))
            while queued:
                yield _result_of(queued.popleft())
                queued.extend(islice(futures, 1))
        except (UnknownHostError, ImportError) as error:
            raise WrongCallError(f"the cluster at {address} lacks something: {error}") from error
        except (OSError, RuntimeError, CancelledError, KilledWorker) as error:
            raise WrongCallError(f"the cluster at {address} failed: {error}") from error


def _result_of(future: Future) -> Any:
    """Ctrl-C inside one of Dask's blocking calls can make it log a traceback, so it is held back there."""
    while not future.done():
        time.sleep(_POLL_SECONDS)
    if threading.current_thread() is not threading.main_thread():  # only that one gets signals
        return future.result()
    held: list[int] = []
    handlers = {each: signal.signal(each, lambda number, _: held.append(number)) for each in STOP_SIGNALS}
    try:
        finished = future.result()
    finally:
        for each, handler in handlers.items():
            signal.signal(each, handler)
    for number in held:
        signal.raise_signal(number)
    return finished


def _connect(address: str) -> Client:
    if not address.rpartition(":")[2].isdecimal() and "://" not in address:
        raise WrongCallError(f"`{address}` is not a scheduler's address, such as tcp://HOST:8786")
    try:
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise WrongCallError(f"cannot reach a Dask scheduler at {address}: {error}") from error


def _run_in_thread(task: Callable[..., Item], *arguments: Any) -> Item:
    """The worker is not ours and outlives the arena, so its signals are left alone."""
    with _one_round_at_a_time:
        hush_faults()
        return task(*arguments)
