"""One round's pictures at one size."""

import pygame

from behave_ants.snapshot import Scenery, Snapshot
from behave_ants.view.camera import Camera
from behave_ants.view.floor import Floor
from behave_ants.view.palette import BACKGROUND
from behave_ants.view.strip import Strip


class Stage:
    def __init__(self, area: pygame.Rect, scenery: Scenery) -> None:
        self.area, self.scenery = area.copy(), scenery
        self.camera = camera = Camera.fit(area, scenery)
        self._floor = Floor(scenery, camera.board.size, camera.scale)
        self._strip = Strip(camera.strip.size) if camera.strip.height else None

    def draw(self, surface: pygame.Surface, snapshot: Snapshot) -> None:
        """The margins, the counters and the floor."""
        area, board = self.area, self.camera.board
        for margin in (
            (area.x, area.y, area.width, board.top - area.top),
            (area.x, board.bottom, area.width, area.bottom - board.bottom),
            (area.x, board.top, board.left - area.left, board.height),
            (board.right, board.top, area.right - board.right, board.height),
        ):
            surface.fill(BACKGROUND, margin)
        if self._strip:
            surface.blit(self._strip.picture(snapshot), self.camera.strip)
        surface.blit(self._floor.picture(snapshot), board)
