"""The simulation's only source of chance."""

import random
from collections.abc import Mapping, Sequence
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """Built on `random()` alone: the one method whose sequence Python keeps the same in every version."""

    def __init__(self, seed: int, purpose: str) -> None:
        self._random = random.Random(f"{purpose} {seed}")
        self.rolls = 0

    def chance(self, share: float) -> bool:
        return self._roll() < share

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self._roll() * len(options))]

    def weighted(self, weights: Mapping[T, int]) -> T | None:
        options = [option for option, weight in weights.items() for _ in range(weight)]
        return self.pick(options) if options else None

    def _roll(self) -> float:
        self.rolls += 1
        return self._random.random()
