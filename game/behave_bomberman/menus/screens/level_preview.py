"""A level as a round on it would begin, drawn by the match's own view."""

from functools import lru_cache

import pygame

from behave_bomberman.rules.match import find_rules, start_round
from behave_bomberman.rules.snapshot import Snapshot, take_snapshot
from behave_bomberman.view.ground import Ground
from behave_bomberman.view.motion import between
from behave_bomberman.view.pieces import pieces
from behave_studio.plugin import Setup, Source


@lru_cache(maxsize=32)
def opening(level: Source, seats: int, seed: int) -> Snapshot:
    return take_snapshot(start_round(Setup(("",) * seats, seed, level, find_rules(None))))


@lru_cache(maxsize=32)
def preview(level: Source, seats: int, seed: int, room: tuple[int, int]) -> pygame.Surface:
    """As large as fits in `room`."""
    snapshot = opening(level, seats, seed)
    columns, rows = len(snapshot.rows[0]), len(snapshot.rows)
    tile = max(1, min(room[0] // columns, room[1] // rows))
    picture = Ground().picture(snapshot, tile)
    for sprite, x, y in pieces(between(None, snapshot, 1), tile, ()):
        picture.blit(sprite, sprite.get_rect(center=((x + 0.5) * tile, (y + 0.5) * tile)))
    return picture
