"""A measured figure, held against its target."""

from collections.abc import Iterable
from typing import NamedTuple


class Verdict(NamedTuple):
    what: str
    measured: str
    target: str
    met: bool


def report(verdicts: Iterable[Verdict]) -> int:
    """Prints each as it comes, and returns how many were missed."""
    missed = 0
    for what, measured, target, met in verdicts:
        print(f"{'met' if met else 'MISSED':8}{what}: {measured}; target: {target}", flush=True)
        missed += not met
    return missed
