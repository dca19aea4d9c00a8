"""`behave-studio check` of one bot, from the start of its process to the end."""

from collections.abc import Iterator
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from command import behave_studio
from verdict import Verdict

from behave_bomberman import host
from behave_studio.registry import bundled_behaviours

RUNS = 7
MOST_SECONDS = 0.7


def seconds_to_check(bytecode: str) -> float:
    bot, began = bundled_behaviours(host)["champion"], perf_counter()
    behave_studio("check", str(bot), PYTHONPYCACHEPREFIX=bytecode, PYTHONDONTWRITEBYTECODE="")
    return perf_counter() - began


def measure() -> Iterator[Verdict]:
    with TemporaryDirectory() as bytecode:
        seconds_to_check(bytecode)  # compiles the modules, as installing does
        runs = [seconds_to_check(bytecode) for _ in range(RUNS)]
    yield Verdict(
        "checking champion and its four libraries",
        f"{median(runs):.2f} s, the median of {RUNS} runs from {min(runs):.2f} to {max(runs):.2f} s",
        f"{MOST_SECONDS} s or less",
        median(runs) <= MOST_SECONDS,
    )
