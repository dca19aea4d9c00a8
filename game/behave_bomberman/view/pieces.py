"""Chooses the sprite and the place for everything that moves on the board."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import combinations, product
from typing import NamedTuple

import pygame

from behave_bomberman.rules.board import Terrain, Tile
from behave_bomberman.rules.commands import VECTORS
from behave_bomberman.rules.snapshot import BlastSnapshot, PlayerSnapshot, Snapshot
from behave_bomberman.view.art import badges, figures, fire, items, terrain
from behave_bomberman.view.motion import BlendedSnapshot, MovingBomb

_SIDES = VECTORS[1:]
_DEATH_SECONDS = 0.9
_POINTER_SECONDS = 4
_WALL_FALL_SECONDS = 0.25
_WALL_WARNING_SECONDS = 2
_SHIELD_WARNING_SECONDS = 0.6
_THROW_HEIGHT = 1.3
_BOMB_HEIGHT = 0.45
_RUBBLE_COLOURS: dict[str, tuple[int, int, int]] = {
    Terrain.ITEM_BRICK: terrain.GOLD,
    Terrain.LINKED_BRICK: terrain.CRYSTAL,
}


class Placed(NamedTuple):
    """A sprite, centred on a place in tiles."""

    sprite: pygame.Surface
    x: float
    y: float


def pieces(moment: BlendedSnapshot, size: int, people: Collection[int]) -> Iterator[Placed]:
    """From the back to the front. `people` are the seats to point out as the round starts."""
    snapshot, time = moment.snapshot, moment.time
    closing = snapshot.closing if snapshot.outcome is None else ()
    for (x, y), seconds in closing:
        nearness = max(0, 1 - seconds / _WALL_WARNING_SECONDS)
        opacity = 0.45 + 0.45 * nearness + 0.1 * math.sin(12 * time)
        yield Placed(terrain.closing_warning(size, round(opacity, 1)), x, y)
    for (x, y), kind in snapshot.items:
        yield Placed(fire.ground_shadow(size), x, y)
        yield Placed(items.item(size, kind), x, y - 0.04 + 0.035 * math.sin(4 * time + x + y))
    yield from _flames(snapshot, size)
    for (x, y), progress in snapshot.crumbling:
        colour = _RUBBLE_COLOURS.get(snapshot.rows[y][x], terrain.CLAY)
        yield Placed(terrain.rubble(size, colour, _frame(progress, terrain.RUBBLE_FRAMES)), x, y)
    living = [player for player in moment.players if player.dead_for is None]
    for player in living:
        if player.team is not None:
            yield Placed(badges.team_ring(size, player.team), player.x, player.y + 0.3)
    for bomb in moment.bombs:
        if bomb.bomb.flight is None:
            yield from _bomb(bomb, size, time)
    for player in sorted(moment.players, key=lambda player: player.y):
        yield from _player(player, moment, size)
    for player in living:
        yield from _marks(player, moment, size)
    for bomb in moment.bombs:
        if bomb.bomb.flight is not None:
            yield from _bomb(bomb, size, time)
    for (x, y), seconds in closing:
        if seconds < _WALL_FALL_SECONDS:
            yield Placed(terrain.pillar(size), x, y - 1.5 * seconds / _WALL_FALL_SECONDS)
    for player in moment.players:
        if time < _POINTER_SECONDS and player.seat in people and player.dead_for is None:
            yield Placed(
                figures.pointer(size, player.seat), player.x, player.y - 1.02 - 0.12 * abs(math.sin(5 * time))
            )


def likely_sprites(size: int, players: int) -> Iterator[pygame.Surface]:
    """Paints, one at a time, what `pieces` will ask for. Those that come many to a frame are first."""
    seats, stages = range(players), range(len(fire.FLAME_WIDTHS))
    for count, burst in ((1, False), (2, False), (2, True), (3, True), (4, True), (1, True), (3, False)):
        for arms, stage in product(combinations(sorted(_SIDES), count), stages):
            yield fire.flame(size, arms, stage, burst)
    for colour, frame in product((terrain.CLAY, *_RUBBLE_COLOURS.values()), range(terrain.RUBBLE_FRAMES)):
        yield terrain.rubble(size, colour, frame)
    for seat, fuse, pulse in product(seats, range(1, fire.FUSE_STEPS + 1), range(fire.PULSE_FRAMES)):
        yield fire.bomb(size, seat, fuse, pulse)
    for seat, facing, frame in product(seats, _SIDES, range(figures.WALK_FRAMES)):
        yield figures.figure(size, seat, facing, frame, "open")
    for seat, frame in product(seats, range(figures.DEATH_FRAMES)):
        yield figures.dying(size, seat, frame)


def _frame(progress: float, frames: int) -> int:
    return min(frames - 1, int(progress * frames))


def _flames(snapshot: Snapshot, size: int) -> Iterator[Placed]:
    """Where blasts overlap, a tile has the arms of them all and the age of the youngest."""
    arms: defaultdict[Tile, set[tuple[int, int]]] = defaultdict(set)
    stages: dict[Tile, int] = {}
    crumbling = [tile for tile, _ in snapshot.crumbling]
    for blast in snapshot.blasts:
        stage = _frame(blast.progress, len(fire.FLAME_WIDTHS))
        for tile, sides in _arms(blast, crumbling):
            arms[tile].update(sides)
            stages[tile] = min(stage, stages.get(tile, stage))
    centres = {blast.centre for blast in snapshot.blasts}
    for tile, stage in stages.items():
        yield Placed(fire.flame(size, tuple(sorted(arms[tile])), stage, tile in centres), *tile)


def _arms(blast: BlastSnapshot, crumbling: Collection[Tile]) -> Iterator[tuple[Tile, list[tuple[int, int]]]]:
    """Flames are drawn on into the bricks that they break, which the rules do not count as burning."""
    tiles = set(blast.tiles)
    for x, y in crumbling:
        dx, dy = blast.centre[0] - x, blast.centre[1] - y
        inward = x + (dx > 0) - (dx < 0), y + (dy > 0) - (dy < 0)
        if not (dx and dy) and inward in blast.tiles:
            tiles.add((x, y))
    for x, y in sorted(tiles):
        yield (x, y), [(dx, dy) for dx, dy in _SIDES if (x + dx, y + dy) in tiles]


def _bomb(moving: MovingBomb, size: int, time: float) -> Iterator[Placed]:
    bomb = moving.bomb
    fuse = fire.FUSE_STEPS - _frame(bomb.burnt, fire.FUSE_STEPS)
    pulse = int(time * (10 if fuse > 2 else 24)) % fire.PULSE_FRAMES
    height = 0 if bomb.flight is None else 4 * _THROW_HEIGHT * bomb.flight * (1 - bomb.flight)
    yield Placed(fire.ground_shadow(size), bomb.x, bomb.y)
    if bomb.flight is None and any(moving.heading):
        yield Placed(fire.speed_lines(size, moving.heading), bomb.x, bomb.y)
    yield Placed(fire.bomb(size, bomb.owner, fuse, pulse), bomb.x, bomb.y - height)


def _player(player: PlayerSnapshot, moment: BlendedSnapshot, size: int) -> Iterator[Placed]:
    seat, outcome = player.seat, moment.snapshot.outcome
    if player.dead_for is not None:
        if player.dead_for < _DEATH_SECONDS:
            frame = _frame(player.dead_for / _DEATH_SECONDS, figures.DEATH_FRAMES)
            yield Placed(figures.dying(size, seat, frame), player.x, player.y)
    elif outcome is not None and outcome.is_won_by(seat):
        hop = 0.2 * abs(math.sin(8 * moment.time))
        yield Placed(figures.figure(size, seat, figures.FRONT, 0, "happy"), player.x, player.y - hop)
    else:
        # The walk follows the ground covered, so feet keep pace at any speed.
        frame = int((player.x + player.y) * 0.75 * figures.WALK_FRAMES) % figures.WALK_FRAMES
        blinks = not player.moving and (moment.time + 0.7 * seat + 0.5) % 3.1 < 0.13
        sprite = figures.figure(
            size, seat, VECTORS[player.facing], frame if player.moving else 0, "shut" if blinks else "open"
        )
        yield Placed(sprite, player.x, player.y - lift(player, moment))


def _marks(player: PlayerSnapshot, moment: BlendedSnapshot, size: int) -> Iterator[Placed]:
    """The team's badge, and after a lost life, a shield that flickers as it runs out and the lives left."""
    y = player.y - lift(player, moment)
    if player.team is not None:
        yield Placed(badges.team_badge(round(size * 0.46), player.team), player.x + 0.38, y + 0.24)
    if player.safe_for > 0:
        flickers = player.safe_for < _SHIELD_WARNING_SECONDS and int(moment.time * 10) % 2
        yield Placed(badges.shield(size, 0.35 if flickers else 0.9), player.x, y - 0.12)
        for life in range(player.lives):
            x = player.x + 0.34 * (life - (player.lives - 1) / 2)
            yield Placed(badges.heart(round(size * 0.4), True), x, y - 1)


def lift(player: PlayerSnapshot, moment: BlendedSnapshot) -> float:
    """A player stands on top of a bomb, which would otherwise be hidden."""
    grounded = (moving.bomb for moving in moment.bombs if moving.bomb.flight is None)
    gap = min((abs(bomb.x - player.x) + abs(bomb.y - player.y) for bomb in grounded), default=1.0)
    return _BOMB_HEIGHT * max(0.0, 1 - gap * gap)
