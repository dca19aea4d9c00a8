"""All that lies behind the pieces, for one round at one size."""

import pygame

from behave_ants.snapshot import Scenery, Snapshot
from behave_ants.view.camera import Camera
from behave_ants.view.floor import Floor
from behave_ants.view.palette import BACKGROUND
from behave_ants.view.strip import Strip


class Background:
    def __init__(self, area: pygame.Rect, scenery: Scenery) -> None:
        self.area, self.scenery = area.copy(), scenery
        self.camera = camera = Camera.fit(area, scenery)
        self._picture = pygame.Surface(area.size)
        self._picture.fill(BACKGROUND)
        self._floor = Floor(self._part(camera.board), scenery, camera.scale)
        self._strip = Strip(self._part(camera.strip))

    def picture(self, snapshot: Snapshot) -> pygame.Surface:
        """The whole area, without the pieces."""
        self._strip.show(snapshot)
        self._floor.show(snapshot)
        return self._picture

    def _part(self, rect: pygame.Rect) -> pygame.Surface:
        return self._picture.subsurface(rect.move(-self.area.x, -self.area.y))
