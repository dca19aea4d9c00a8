"""The simulation's only source of randomness."""

import random
from collections.abc import Mapping, Sequence
from typing import TypeVar

T = TypeVar("T")


class SeededRandom:
    """Built on `random()` alone: the one method whose sequence Python keeps the same in every version."""

    def __init__(self, seed: int, purpose: str, draws: int = 0) -> None:
        self._random = random.Random(f"{purpose} {seed}")
        self.seed, self.draws = seed, 0
        for _ in range(draws):
            self._draw()

    def chance(self, share: float) -> bool:
        return self._draw() < share

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self._draw() * len(options))]

    def weighted(self, weights: Mapping[T, int]) -> T | None:
        options = [option for option, weight in weights.items() for _ in range(weight)]
        return self.pick(options) if options else None

    def _draw(self) -> float:
        self.draws += 1
        return self._random.random()
