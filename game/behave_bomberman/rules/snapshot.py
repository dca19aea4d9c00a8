"""An immutable picture of one tick: all that a view needs, and nothing that a player could not see.

Places are in tiles, with (0.0, 0.0) the centre of the top left tile. Times are in seconds.
"""

from collections.abc import Hashable
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple, TypeVar, cast

from behave_bomberman.rules.board import Tile, cells_of
from behave_bomberman.rules.commands import Direction
from behave_bomberman.rules.pieces import Blast, Bomb, Outcome, Player
from behave_bomberman.rules.round import Round
from behave_bomberman.rules.settings import Item
from behave_bomberman.rules.units import TICKS_PER_SECOND, TILE, tiles_a_second

Part = TypeVar("Part", bound=Hashable)

_WALL_WARNING_TICKS = 2 * TICKS_PER_SECOND
_shared_number = lru_cache(maxsize=2048)(float)
"""The same few places and times fill a whole history."""


class PlayerSnapshot(NamedTuple):
    seat: int
    name: str
    x: float
    y: float
    facing: Direction
    moving: bool
    dead_for: float | None
    """None while alive. The dead stay where they fell."""
    wins: int
    """This round's too, once it is won."""
    speed: float
    """Tiles a second."""
    reach: int
    bombs: int
    bombs_left: int
    can_kick: bool
    can_throw: bool
    gifts: int
    kills: int
    team: int | None
    """None for a player who has no ally."""
    lives: int
    starting_lives: int
    safe_for: float
    """How much longer flames cannot hurt, after a lost life."""
    points: int | None
    """None in a round without coins."""


class BombSnapshot(NamedTuple):
    id: int
    """The same from one snapshot to the next."""
    x: float
    y: float
    owner: int | None
    reach: int
    burnt: float
    """How much of the fuse has gone, 0 to 1."""
    flight: float | None
    """How far through the air a thrown bomb is, 0 to 1. None on the ground."""


class BlastSnapshot(NamedTuple):
    centre: Tile
    tiles: tuple[Tile, ...]
    """Every tile in flames, the centre too."""
    owner: int | None
    progress: float
    """0 as it explodes, 1 as it goes out."""


class Snapshot(NamedTuple):
    tick: int
    level_name: str
    round_number: int
    rows: tuple[str, ...]
    """`rows[y][x]` is a `Terrain` character. The same object until a wall comes or goes."""
    players: tuple[PlayerSnapshot, ...]
    """By seat, the dead too."""
    bombs: tuple[BombSnapshot, ...]
    blasts: tuple[BlastSnapshot, ...]
    items: tuple[tuple[Tile, Item], ...]
    crumbling: tuple[tuple[Tile, float], ...]
    """Bricks that have been hit, and are still in `rows`, with their progress from 0 to 1."""
    closing: tuple[tuple[Tile, float], ...]
    """The walls that drop in the next two seconds, soonest first, with the time until each does."""
    time_left: float
    sudden_death: bool
    outcome: Outcome | None
    speech: tuple[tuple[int, str], ...]
    """The seat and words of each speech bubble."""


def take_snapshot(round: Round) -> Snapshot:
    tile, now = round.board.tile, round.tick
    soon = takewhile(lambda wall: wall[0] - now <= _WALL_WARNING_TICKS, round.closing)
    return Snapshot(
        tick=now,
        level_name=round.level_name,
        round_number=round.number,
        rows=round.board.rows,
        players=_shared(tuple([_shared(_player(round, player)) for player in round.players])),
        bombs=(
            *[_bomb(round, bomb, flying=False) for bomb in round.bombs.values()],
            *[_bomb(round, bomb, flying=True) for bomb in round.flying],
        ),
        blasts=tuple([_blast(round, blast) for blast in round.blasts]),
        items=_shared(tuple([(tile(cell), item) for cell, item in round.items.items()])),
        crumbling=tuple(
            [(tile(cell), 1 - (end - now) / round.timing.flame) for cell, end in round.crumbling.items()]
        ),
        closing=tuple([(tile(cell), _shared_number((at - now) / TICKS_PER_SECOND)) for at, cell in soon]),
        time_left=round.ticks_left / TICKS_PER_SECOND,
        sudden_death=round.in_sudden_death,
        outcome=round.outcome,
        speech=tuple([(seat, text) for seat, (text, end) in round.speech.items() if text and now < end]),
    )


def _shared(part: Part) -> Part:
    """A history holds a snapshot of every tick, and items and standing players are the same in each."""
    return cast(Part, _first_equal(part))


@lru_cache(maxsize=32)
def _first_equal(part: Hashable) -> Hashable:
    return part


def _player(round: Round, player: Player) -> PlayerSnapshot:
    x, y = round.board.tile(player.cell)
    return PlayerSnapshot(
        player.seat,
        player.name,
        _shared_number(x + player.dx / TILE),
        _shared_number(y + player.dy / TILE),
        player.facing,
        player.moving,
        None if player.died_at is None else (round.tick - player.died_at) / TICKS_PER_SECOND,
        player.wins + (round.outcome is not None and round.outcome.is_won_by(player.seat)),
        _shared_number(tiles_a_second(player.speed)),
        player.reach,
        player.bombs,
        player.bombs_left,
        player.can_kick,
        player.can_throw,
        player.gifts,
        player.kills,
        player.team if round.has_teams and any(map(player.is_ally_of, round.players)) else None,
        player.lives,
        player.starting_lives,
        _shared_number(max(0, player.safe_until - round.tick) / TICKS_PER_SECOND),
        player.points if round.has_points else None,
    )


def _bomb(round: Round, bomb: Bomb, flying: bool) -> BombSnapshot:
    x, y = round.board.tile(bomb.cell)
    from_x, from_y = round.board.tile(bomb.origin)
    to_go = max(0, bomb.arrives_at - round.tick) / (round.timing.flight if flying else round.timing.slide)
    left = max(0, bomb.explodes_at - round.tick)
    return BombSnapshot(
        bomb.id,
        _shared_number(x + (from_x - x) * to_go),
        _shared_number(y + (from_y - y) * to_go),
        bomb.owner,
        bomb.reach,
        _shared_number(max(0.0, 1 - left / round.timing.fuse)),
        1 - to_go if flying else None,
    )


def _blast(round: Round, blast: Blast) -> BlastSnapshot:
    tile = round.board.tile
    progress = (round.tick - blast.began_at) / (blast.ends_at - blast.began_at)
    return BlastSnapshot(tile(blast.cell), tuple(map(tile, cells_of(blast.mask))), blast.owner, progress)
