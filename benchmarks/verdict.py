"""A measured figure, held against its target."""

import os
import platform
import re
from collections.abc import Iterable
from pathlib import Path
from statistics import median
from typing import NamedTuple

MOST_GROWTH = 0.05


class Verdict(NamedTuple):
    """A figure with no target is only reported."""

    what: str
    measured: str
    target: str = ""
    met: bool = True


def flatness(what: str, by_round: list[float], unit: str) -> Verdict:
    """The first quarter is left out: caches fill, and the longest round sets how much the process holds."""
    target = f"at most {MOST_GROWTH:.0%} more"
    if not (quarter := len(by_round) // 4):
        return Verdict(what, "too few rounds to tell", target, False)
    early, late = median(by_round[quarter : 2 * quarter]), median(by_round[-quarter:])
    measured = f"{early:.1f} {unit} in the second quarter, {late:.1f} in the last, {late / early - 1:+.1%}"
    return Verdict(what, measured, target, late <= early * (1 + MOST_GROWTH))


def report(verdicts: Iterable[Verdict]) -> int:
    """Prints each as it comes, and returns how many were missed."""
    missed = 0
    for what, measured, target, met in verdicts:
        mark, ending = ("met" if met else "MISSED", f"; target: {target}") if target else ("", "")
        print(f"{mark:8}{what}: {measured}{ending}", flush=True)
        missed += not met
    return missed


def machine() -> str:
    """What the figures were measured on."""
    # On Linux, `platform.processor` gives at most the architecture.
    details = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", details.read_text()) if details.exists() else None
    processor = model[1] if model else platform.processor() or platform.machine()
    python = f"{platform.python_implementation()} {platform.python_version()} ({platform.python_compiler()})"
    return f"{python} on {platform.system()}, {processor}, {os.cpu_count()} cores"
