"""The layers that priority maps are made from."""

from collections import defaultdict
from functools import lru_cache
from math import ceil

from behave_bomberman.mind.body import Body
from behave_bomberman.mind.danger.escape import pace
from behave_bomberman.mind.geometry import terrain
from behave_bomberman.mind.geometry.masks import Layer, blasts_from, grid_of, layer_of, rings
from behave_bomberman.mind.words import host
from behave_bomberman.rules.board import Board, Tile, mask_of
from behave_bomberman.rules.board_text import SpotName
from behave_bomberman.rules.units import TICKS_PER_SECOND, ticks
from behave_studio import Grid

# Danger rises in stages, so that a map which reads it is not worked out afresh on every tick.
_DANGER_STAGES = (1.0, 0.9, 0.8, 0.7, 0.6, 0.5)
_STAGE_TICKS = ticks(0.5)


@host.grid
def grid(me: Body) -> tuple[Grid, Tile]:
    board = me.board
    return grid_of(board.width, board.height, board.walls), board.tile(me.player.cell)


@host.layer
def danger(me: Body) -> Layer:
    """Tiles that are going to burn or close: 1 within half a second, falling to 0.5 at 2.5 seconds."""
    now, last = me.round.tick, len(_DANGER_STAGES) - 1
    stages = [
        (mask, _DANGER_STAGES[min(last, max(0, start - now) // _STAGE_TICKS)])
        for start, _, mask in sorted(me.forecast().deadly, reverse=True)
    ]
    return layer_of(me.board.width, *stages)


@host.layer
def blast_times(me: Body) -> Layer:
    """Seconds until each threatened tile burns or closes, rounded up to a tenth. Flames count as 0.1."""
    now = me.round.tick
    waits = [
        (mask, max(1, ceil((start - now) * 10 / TICKS_PER_SECOND)) / 10)
        for start, _, mask in sorted(me.forecast().deadly, reverse=True)
    ]
    return layer_of(me.board.width, *waits)


@host.layer
def items(me: Body) -> Layer:
    """1 on each item in view."""
    return _ones(me, mask_of(me.round.items))


@host.layer
def coins(me: Body) -> Layer:
    """On each coin in view, the points that it is worth."""
    worths = [(1 << cell, float(me.round.points_at(cell))) for cell in me.round.items]
    return layer_of(me.board.width, *[(cell, points) for cell, points in worths if points])


@host.layer
def bricks(me: Body) -> Layer:
    """1 on each brick. It takes a `radius` to be felt on the floor."""
    return _ones(me, me.board.bricks)


@host.layer
def dig_spots(me: Body) -> Layer:
    """How many bricks (up to 4) the bot's bomb would break from each tile that has shelter near enough.

    Bricks that another bomb is going to break do not count.
    """
    board, player = me.board, me.player
    crosses, arrives = pace(player.speed)
    steps = (me.round.timing.fuse - crosses) // arrives + 1
    return _dig_spots(board, board.rows, me.standing_bricks, me.round.flame_stops, player.reach, steps)


@lru_cache(maxsize=16)
def _dig_spots(board: Board, rows: object, bricks: int, stops: int, reach: int, steps: int) -> Layer:
    """A board changes in place, so its `rows` are part of the cache's key."""
    sheltered = terrain.with_shelter(board, reach, steps)
    tally = terrain.bricks_hit(board, bricks, reach, stops)
    return layer_of(board.width, *[(cells & sheltered, count + 1.0) for count, cells in enumerate(tally)])


@host.layer
def enemies(me: Body) -> Layer:
    """1 on each opponent's tile."""
    return _ones(me, me.opponent_cells)


@host.layer
def allies(me: Body) -> Layer:
    """1 on each ally's tile."""
    return _ones(me, mask_of(ally.cell for ally in me.allies))


@host.layer
def attack_spots(me: Body) -> Layer:
    """1 on each tile from which the bot's bomb would reach an opponent where they stand now."""
    in_line = blasts_from(me.board, me.opponent_cells, me.player.reach, me.round.flame_stops)
    return _ones(me, in_line & me.board.floor)


@host.layer
def dead_ends(me: Body) -> Layer:
    """1 on each tile of a passage that leads nowhere, where one bomb can shut a player in."""
    return _ones(me, terrain.off_every_loop(me.board.width, me.board.floor))


@host.layer
def choke_points(me: Body) -> Layer:
    """1 on each tile of a passage with no short way round: the detour is over 10 steps.

    A passage to a pocket of fewer than 4 tiles does not count.
    """
    return _ones(me, terrain.choke_points(me.board.width, me.board.floor))


@host.layer
def cover(me: Body) -> Layer:
    """The share of each tile's four sides that a wall shields from flames: 0 to 1."""
    board = me.board
    tally = terrain.sides_on(board.width, board.floor, board.solid | me.round.flame_stops)
    return layer_of(board.width, *zip(tally, (0.25, 0.5, 0.75, 1.0), strict=True))


@host.layer
def territory(me: Body) -> Layer:
    """1 where the bot can be first, -1 where an opponent can, and 0 for a tie or where nobody can walk."""
    ground = me.board.floor & ~mask_of(me.round.bombs)
    arrivals: defaultdict[float, list[int]] = defaultdict(lambda: [0, 0])
    for player in me.round.living:
        for steps, ring in enumerate(rings(me.board, 1 << player.cell, ground)):
            arrivals[steps / player.speed][player is not me.player] |= ring
    mine = theirs = claimed = 0
    for _, (own, other) in sorted(arrivals.items()):
        mine |= own & ~other & ~claimed
        theirs |= other & ~own & ~claimed
        claimed |= own | other
    return layer_of(me.board.width, (mine, 1.0), (theirs, -1.0))


@host.layer
def last_ground(me: Body) -> Layer:
    """1 on the tile that the closing walls reach last. Until they start, on the innermost tiles."""
    return _ones(me, me.last_ground)


@host.layer
def ambush(me: Body) -> Layer:
    """1 on each tile that the level lists under `spots: ambush`."""
    return _marked(me, "ambush")


@host.layer
def refuge(me: Body) -> Layer:
    """1 on each tile that the level lists under `spots: refuge`."""
    return _marked(me, "refuge")


@host.layer
def objective(me: Body) -> Layer:
    """1 on each tile that the level lists under `spots: objective`."""
    return _marked(me, "objective")


def _marked(me: Body, name: SpotName) -> Layer:
    return _ones(me, mask_of(map(me.board.cell, me.round.spots.get(name, ()))))


def _ones(me: Body, cells: int) -> Layer:
    return layer_of(me.board.width, (cells, 1.0))
