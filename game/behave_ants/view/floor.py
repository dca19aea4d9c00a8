"""The ground with the scent trails on it."""

import numpy as np
import pygame
from numpy.typing import NDArray

from behave_ants.snapshot import Scenery, Snapshot
from behave_ants.view.ground import paint_ground

_BANDS = 8
_JUMP_SECONDS = 0.5
_GLOW = (np.linspace(0, 1, 256)[:, None] ** 0.7 * (46, 44, 32)).astype(np.uint8)
"""The light that each strength of scent adds."""


class Floor:
    """Scaling the scent up is slow, so during play each frame redraws only one band of it."""

    def __init__(self, picture: pygame.Surface, scenery: Scenery, scale: float) -> None:
        self._ground = paint_ground(scenery, picture.size, scale)
        self._picture = picture
        self._tile = scenery.cell * scale
        self._shown: list[NDArray[np.uint8] | None] = [None] * _BANDS
        self._band = 0
        self._time = -np.inf

    def show(self, snapshot: Snapshot) -> None:
        is_flowing = 0 <= snapshot.time - self._time <= _JUMP_SECONDS
        self._time = snapshot.time
        for _ in range(1 if is_flowing else _BANDS):
            self._band = (self._band + 1) % _BANDS
            if self._shown[self._band] is not snapshot.scent:
                self._shown[self._band] = snapshot.scent
                self._renew(self._band, snapshot.scent)

    def _renew(self, band: int, scent: NDArray[np.uint8]) -> None:
        # Smooth scaling runs from the first sample to the last, so a band runs between tiles' centres.
        samples = np.pad(scent, 1, mode="edge")
        first, last = ((len(samples) - 1) * edge // _BANDS for edge in (band, band + 1))
        left, right, top, bottom = (
            round((sample - 0.5) * self._tile) for sample in (0, samples.shape[1] - 1, first, last)
        )
        area = pygame.Rect(left, top, right - left, bottom - top)
        glow = pygame.Surface((samples.shape[1], last + 1 - first), 0, self._ground)
        pygame.surfarray.blit_array(glow, _GLOW[samples[first : last + 1].T])
        seen = area.clip(self._ground.get_rect())
        self._picture.blit(self._ground, seen, seen)
        self._picture.blit(pygame.transform.smoothscale(glow, area.size), area, None, pygame.BLEND_RGB_ADD)
