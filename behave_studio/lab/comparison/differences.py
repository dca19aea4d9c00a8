"""The paired test: how much a figure changed between two versions that played the same rounds."""

import math
from dataclasses import dataclass

from behave_studio.lab.arena.standings import Z_95

_Z_80 = 0.841621
"""For a test that finds a real difference four times in five."""


@dataclass
class PairedDifference:
    """Running totals of new minus old.

    If the versions are alike, each difference is as likely to be plus as minus. So their sum is tested
    against the root of their squares, as in McNemar's test. The interval is every change that passes.
    """

    extra_squares: float = 0.0
    """As if that many more rounds had differed by 1, so that a few which agree give no narrow interval."""
    rounds: int = 0
    total: float = 0.0
    squares: float = 0.0

    def add(self, difference: float) -> None:
        self.rounds += 1
        self.total += difference
        self.squares += difference**2

    @property
    def mean(self) -> float:
        return self.total / self.rounds if self.rounds else 0.0

    @property
    def interval(self) -> tuple[float, float] | None:
        """At 95% confidence. None under four rounds, which rule nothing out."""
        if self.rounds <= Z_95**2:
            return None
        scatter = max(0.0, self.squares - self.total * self.mean) + self.extra_squares
        spread = Z_95 * math.sqrt(scatter / (self.rounds * (self.rounds - Z_95**2)))
        return self.mean - spread, self.mean + spread

    @property
    def is_clear(self) -> bool:
        return (interval := self.interval) is not None and not interval[0] <= 0 <= interval[1]

    def rounds_to_show(self, change: float) -> int:
        """How many rounds in all would show a true change of that size, four times in five."""
        mean_square = (self.squares + self.extra_squares) / max(1, self.rounds + self.extra_squares)
        return math.ceil((Z_95 + _Z_80) ** 2 * mean_square / change**2)
