"""Lets people who are all out of a round go straight to its result."""

from collections.abc import Iterator
from time import perf_counter

import pygame

SKIP_KEYS = (pygame.K_RETURN, pygame.K_KP_ENTER)
_OFFER_DELAY = 1.0
"""Enter may be a game key, still being pressed as the last person dies."""
_PLAY_SECONDS_A_FRAME = 0.05


class RoundSkip:
    """Every tick is still played, so the result, the history and the recording are as if it was watched."""

    def __init__(self) -> None:
        self.is_running = False
        self._out_for = 0.0

    @property
    def is_offered(self) -> bool:
        return self._out_for >= _OFFER_DELAY and not self.is_running

    @property
    def hint(self) -> str:
        if self.is_running:
            return "Skipping to the result…"
        return "Enter skips to the result" if self.is_offered else ""

    def update(self, seconds: float, only_bots_play: bool) -> None:
        """Anything else, such as a pause, a rewind or the result, withdraws the offer and ends a skip."""
        self._out_for = self._out_for + seconds if only_bots_play else 0.0
        self.is_running &= only_bots_play

    def ticks(self) -> Iterator[None]:
        """As many as fit in a frame, so that the window still answers."""
        deadline = perf_counter() + _PLAY_SECONDS_A_FRAME
        yield
        while perf_counter() < deadline:
            yield
