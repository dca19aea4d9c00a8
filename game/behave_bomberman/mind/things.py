"""The things that a behaviour can name: players, tiles, bombs and items, as one bot sees them."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Annotated, Any

from behave_bomberman.mind.body import Body
from behave_bomberman.mind.danger.opponent_reach import next_bomb_at
from behave_bomberman.mind.words import FAR, host
from behave_bomberman.rules.board import Tile, mask_of
from behave_bomberman.rules.pieces import Bomb, Player
from behave_bomberman.rules.settings import Item
from behave_bomberman.rules.units import TICKS_PER_SECOND, tiles_a_second


@dataclass(slots=True, unsafe_hash=True)
class SeenThing(ABC):
    """A player, tile, bomb or item."""

    __type_name__ = "thing"
    viewer: Body = field(compare=False, repr=False)

    @property
    @abstractmethod
    def cell(self) -> int: ...

    @property
    def is_gone(self) -> bool:
        """It has left the round: a player is out, a bomb has gone off, an item was taken or burned."""
        return False

    @property
    def xy(self) -> Tile:
        return self.viewer.board.tile(self.cell)


@dataclass(slots=True, unsafe_hash=True)
class SeenTile(SeenThing):
    """A square of the board."""

    __type_name__ = "tile"
    at: int

    def __str__(self) -> str:
        return str(self.xy)

    @property
    def cell(self) -> int:
        return self.at

    @property
    def x(self) -> int:
        """From 0 at the left."""
        return self.xy[0]

    @property
    def y(self) -> int:
        """From 0 at the top."""
        return self.xy[1]

    @property
    def is_floor(self) -> bool:
        """It is neither a wall nor a brick."""
        return bool(self.viewer.board.floor >> self.at & 1)

    @property
    def is_brick(self) -> bool:
        """A blast can clear it."""
        return bool(self.viewer.board.bricks >> self.at & 1)

    @property
    def will_burn(self) -> bool:
        """It is burning or going to, or a wall will drop on it within 3 seconds."""
        return bool(self.viewer.forecast().threatened >> self.at & 1)


class _OnTile(SeenThing):
    __slots__ = ()

    @property
    def tile(self) -> SeenTile:
        """Where it is now, or last was. The tile stays put when the thing moves on."""
        return SeenTile(self.viewer, self.cell)


@dataclass(slots=True, unsafe_hash=True)
class SeenPlayer(_OnTile):
    """A person or a bot. It is the same player in every round of a match."""

    __type_name__ = "player"
    seat: int

    def __str__(self) -> str:
        return self.name

    @property
    def piece(self) -> Player:
        return self.viewer.round.players[self.seat]

    @property
    def cell(self) -> int:
        return self.piece.cell

    @property
    def is_gone(self) -> bool:
        """They are out of this round."""
        return self.seat >= len(self.viewer.round.players) or not self.piece.alive

    @property
    def name(self) -> str:
        """As on their card."""
        return self.piece.name

    @property
    def is_human(self) -> bool:
        """A person plays this seat."""
        return self.piece.is_human

    @property
    def is_ally(self) -> bool:
        """Another player on the bot's team."""
        return self.piece.is_ally_of(self.viewer.player)

    @property
    def reach(self) -> int:
        """How many tiles their flames cover each way."""
        return self.piece.reach

    @property
    def speed(self) -> float:
        """Tiles a second."""
        return tiles_a_second(self.piece.speed)

    @property
    def bombs(self) -> int:
        """How many they can have out at once."""
        return self.piece.bombs

    @property
    def bombs_left(self) -> int:
        """How many more they can lay now."""
        return self.piece.bombs_left

    @property
    def next_bomb_in(self) -> float:
        """Seconds until they have a bomb, chain reactions aside: 0 if they have one, 999 if never."""
        round = self.viewer.round
        at = round.tick if self.piece.bombs_left > 0 else next_bomb_at(round, self.piece)
        return FAR if at is None else (at - round.tick) / TICKS_PER_SECOND

    @property
    def can_kick(self) -> bool:
        """They are able to kick bombs."""
        return self.piece.can_kick

    @property
    def can_throw(self) -> bool:
        """They are able to throw bombs."""
        return self.piece.can_throw

    @property
    def lives(self) -> int:
        """How many they have left, with this one."""
        return self.piece.lives

    @property
    def is_shielded(self) -> bool:
        """They have just lost a life, so flames cannot hurt them yet."""
        return self.viewer.round.tick < self.piece.safe_until

    @property
    def wins(self) -> int:
        """Rounds won in this match."""
        return self.piece.wins

    @property
    def points(self) -> int:
        """From the coins that they have taken in this round."""
        return self.piece.points


@dataclass(slots=True, unsafe_hash=True)
class SeenBomb(_OnTile):
    """A bomb. One that was kicked or thrown is on the tile that it is moving to."""

    __type_name__ = "bomb"
    piece: Bomb

    def __str__(self) -> str:
        return f"bomb at {self.xy}"

    @property
    def cell(self) -> int:
        return self.piece.cell

    @property
    def is_gone(self) -> bool:
        """It has gone off."""
        round = self.viewer.round
        return round.bombs.get(self.cell) is not self.piece and self.piece not in round.flying

    @property
    def owner(self) -> SeenPlayer | None:
        """Who laid it."""
        return player_in(self.viewer, self.piece.owner)

    @property
    def reach(self) -> int:
        """How many tiles its flames will cover each way."""
        return self.piece.reach

    @property
    def fuse(self) -> float:
        """Seconds until it goes off, unless another blast sets it off first."""
        return 0 if self.is_gone else (self.piece.explodes_at - self.viewer.round.tick) / TICKS_PER_SECOND

    @property
    def is_moving(self) -> bool:
        """It is sliding or in the air."""
        return not self.is_gone and (bool(self.piece.heading) or self.piece in self.viewer.round.flying)


@dataclass(slots=True, unsafe_hash=True)
class SeenItem(_OnTile):
    """An item in view."""

    __type_name__ = "item"
    at: int
    piece: Item

    def __str__(self) -> str:
        return f"{self.piece} item at {self.xy}"

    @property
    def cell(self) -> int:
        return self.at

    @property
    def is_gone(self) -> bool:
        """It was taken or burned."""
        return self.viewer.round.items.get(self.at) != self.piece

    @property
    def kind(self) -> Item:
        """Which item it is."""
        return self.piece

    @property
    def points(self) -> int:
        """What taking it is worth: 0 unless it is a coin, and still there."""
        return 0 if self.is_gone else self.viewer.round.points_at(self.at)


Subject = Annotated[SeenThing | None, "A player, tile, bomb or item."]


def player_in(me: Body, seat: int | None) -> SeenPlayer | None:
    return None if seat is None else SeenPlayer(me, seat)


def tile_at(me: Body, x: int, y: int) -> SeenTile | None:
    board = me.board
    return SeenTile(me, board.cell((x, y))) if 0 <= x < board.width and 0 <= y < board.height else None


def cells_under(*things: SeenThing | None) -> int:
    """The mask of those that are still on the board."""
    return mask_of(thing.cell for thing in things if thing and not thing.is_gone)


def _load_player(me: Body, seat: Any) -> SeenPlayer | None:
    return SeenPlayer(me, seat) if seat in range(len(me.round.players)) else None


_ABILITIES = ("reach", "speed", "bombs", "bombs_left", "can_kick", "can_throw", "lives", "wins")

host.type(SeenThing, fields=["is_gone"], tile=lambda thing: None if thing.is_gone else thing.xy)
host.type(
    SeenTile,
    fields=["x", "y", "is_floor", "is_brick", "will_burn"],
    save=lambda tile: tile.xy,
    load=lambda me, xy: tile_at(me, *xy),
)
host.type(
    SeenPlayer,
    fields=[
        "name",
        "tile",
        "is_human",
        "is_ally",
        "is_shielded",
        "is_gone",
        *_ABILITIES,
        "next_bomb_in",
        "points",
    ],
    save=lambda player: player.seat,
    load=_load_player,
)
host.type(SeenBomb, fields=["tile", "owner", "reach", "fuse", "is_moving", "is_gone"])
host.type(SeenItem, fields=["tile", "kind", "points", "is_gone"])
