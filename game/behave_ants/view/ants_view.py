"""The colony's View: draws snapshots, and turns clicks into drops."""

from collections import deque
from collections.abc import Mapping, Sequence
from typing import Literal

import pygame

from behave_ants.commands import Drop
from behave_ants.snapshot import ANT_SEAT, COLONY_ID, COLONY_SEAT, SPIDER_SEAT, Snapshot
from behave_ants.view.background import Background
from behave_ants.view.camera import SMALLEST_AREA
from behave_ants.view.motion import Poses, Track, between
from behave_ants.view.palette import BACKGROUND, FOOD, Colour
from behave_ants.view.pieces import Pieces, draw_ripples, sprite_scale

_SEAT_COLOURS = {ANT_SEAT: (244, 164, 84), SPIDER_SEAT: (184, 142, 250), COLONY_SEAT: (104, 200, 224)}
_DROPS: dict[int, Literal["leaf", "spider"]] = {pygame.BUTTON_LEFT: "leaf", pygame.BUTTON_RIGHT: "spider"}
_ANT_SIDE, _SPIDER_SIDE = 1.4, 2.8


class AntsView:
    """There is one mouse, and the first of the `people` has it."""

    def __init__(self, people: int) -> None:
        self._has_people = people > 0
        self._drops: deque[Drop] = deque()
        self._background: Background | None = None
        self._pieces = Pieces(0)
        self._crowds: Sequence[tuple[Poses, float]] = ()
        self._rects: dict[int, pygame.Rect] = {}

    def draw(
        self,
        surface: pygame.Surface,
        area: pygame.Rect,
        snapshot: Snapshot,
        previous: Snapshot | None,
        blend: float,
    ) -> None:
        if min(area.size) < SMALLEST_AREA:
            self._background, self._rects = None, {}
            surface.fill(BACKGROUND, area)
            return
        stage = self._stage_for(area, snapshot)
        camera, pieces = stage.camera, self._pieces
        if previous is None or previous.time > snapshot.time:
            previous = snapshot
        lag = (snapshot.time - previous.time) * (1 - blend)
        ants, spiders = (
            between(track(previous), track(snapshot), blend, snapshot.time - lag)
            for track in (Track.of_ants, Track.of_spiders)
        )
        self._crowds, self._rects = ((ants, _ANT_SIDE), (spiders, _SPIDER_SIDE)), {}
        clip = surface.get_clip()
        surface.blit(stage.picture(snapshot), area)
        surface.set_clip(clip.clip(camera.board))
        pieces.draw_food(surface, camera, snapshot)
        draw_ripples(surface, camera, snapshot.alarms, lag)
        pieces.draw_ants(surface, camera, ants, snapshot.ants)
        pieces.draw_spiders(surface, camera, spiders, snapshot.spiders)
        surface.set_clip(clip)

    def _stage_for(self, area: pygame.Rect, snapshot: Snapshot) -> Background:
        stage = self._background
        if stage is None or stage.area != area or stage.scenery != snapshot.scenery:
            stage = self._background = Background(area, snapshot.scenery)
        if (scale := sprite_scale(stage.camera)) != self._pieces.scale:
            self._pieces = Pieces(scale)
        return stage

    def board_rect(self) -> pygame.Rect:
        return self._background.camera.board if self._background else pygame.Rect()

    def tile_rect(self, tile: tuple[int, int]) -> pygame.Rect:
        if self._background is None:
            return pygame.Rect()
        (x, y), camera, cell = tile, self._background.camera, self._background.scenery.cell
        left, top = camera.to_screen(x * cell, y * cell)
        right, bottom = camera.to_screen((x + 1) * cell, (y + 1) * cell)
        return pygame.Rect(left, top, right - left, bottom - top)

    def actor_rects(self) -> Mapping[int, pygame.Rect]:
        """The colony comes last, so that a click finds an ant on the mound first."""
        if self._background and not self._rects:
            camera, nest = self._background.camera, self._background.scenery.nest
            for poses, lengths in self._crowds:
                side = round(lengths * self._pieces.scale)
                corners = (poses.positions * camera.scale).round() + camera.board.topleft - side // 2
                for actor, corner in zip(poses.ids.tolist(), corners.tolist(), strict=True):
                    self._rects[actor] = pygame.Rect(corner, (side, side))
            across = round(2 * nest.radius * camera.scale)
            mound = pygame.Rect(0, 0, across, across)
            self._rects[COLONY_ID] = mound.move_to(center=camera.to_screen(nest.x, nest.y))
        return self._rects

    def colour(self, seat: int) -> Colour:
        return _SEAT_COLOURS.get(seat, FOOD)

    def handle(self, event: pygame.Event) -> bool:
        is_drop = self._has_people and event.type == pygame.MOUSEBUTTONDOWN and event.button in _DROPS
        if not (is_drop and self._background and self._background.camera.board.collidepoint(event.pos)):
            return False
        x, y = self._background.camera.to_world(event.pos)
        self._drops.append((_DROPS[event.button], round(x, 2), round(y, 2)))
        return True

    def command(self, person: int, actor: int) -> Drop | None:
        return self._drops.popleft() if person == 0 and self._drops else None

    def keys(self, person: int) -> Sequence[tuple[str, str]]:
        return (("Click", "drops a leaf"), ("Right click", "drops a spider")) if person == 0 else ()

    def announce(self, happenings: Sequence[object]) -> None:
        """The colony makes no sound."""
