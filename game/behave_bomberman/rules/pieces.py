"""What stands on the board, and what happens there. Every time is a value of `Round.tick`."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, NamedTuple

from behave_bomberman.rules.commands import DOWN, STAY, Direction
from behave_bomberman.rules.settings import Item

Corner = Literal["top left", "top right", "bottom left", "bottom right"]


@dataclass(slots=True, eq=False)
class Player:
    seat: int
    """Also the player's actor id, and index in `Round.players`."""
    name: str
    cell: int
    """The tile that counts for flames, items and bombs. It changes once the offset is over half a tile."""
    speed: int
    """Units a tick."""
    reach: int
    bombs: int
    """How many can be out at once."""
    can_kick: bool
    can_throw: bool
    wins: int = 0
    """Earlier rounds of this match."""
    dx: int = 0
    dy: int = 0
    """Units from the centre of `cell`. At least one of the two is 0."""
    carry: int = 0
    """Units given up to `TO_CENTRE` in the last step: added to the next step's move, or lost."""
    facing: Direction = DOWN
    moving: bool = False
    """Moved in the last step."""
    bombs_out: int = 0
    """Those in `bombs_back_at` too."""
    bombs_back_at: tuple[int, ...] = ()
    """When each bomb that has gone off is given back, under the rules' `bomb_pause`."""
    points: int = 0
    taken: list[Item] = field(default_factory=list)
    """The items picked up in this round, except coins."""
    gifts: int = 0
    """Each improves an ability in the next round."""
    alive: bool = True
    died_at: int | None = None
    kills: int = 0
    killed_self: bool = False
    bombs_laid: int = 0
    team: int | None = None
    """None in a round without teams."""
    is_human: bool = False
    lives: int = 1
    """Those left, with the one in use. 0 once out."""
    starting_lives: int = 1
    safe_until: int = 0
    """Flames cannot hurt before this tick."""
    killed_by: int | None = None
    """The seat whose flames put the player out, which may be their own."""
    ally_kills: int = 0
    """Allies put out. They are not among `kills`."""

    def is_ally_of(self, other: "Player") -> bool:
        """Nobody is their own ally."""
        return self.team is not None and self.team == other.team and other is not self

    @property
    def centred(self) -> bool:
        return not (self.dx or self.dy)

    @property
    def bombs_left(self) -> int:
        return self.bombs - self.bombs_out


@dataclass(slots=True, eq=False)
class Bomb:
    """A moving bomb already belongs to the cell that it is moving to.

    On tick `arrives_at` a sliding bomb takes the next cell along `heading` if no wall, bomb or player is
    there, and else stops. That comes before the tick's blasts.
    """

    id: int
    cell: int
    owner: int | None
    """The seat that laid it. None only in a described position."""
    reach: int
    explodes_at: int
    heading: Direction = STAY
    """STAY unless it is sliding."""
    origin: int = 0
    """The cell that it is sliding or flying from."""
    arrives_at: int = 0


class Blast(NamedTuple):
    """One bomb's flames. They kill on each tick from `began_at` up to, but not on, `ends_at`."""

    cell: int
    owner: int | None
    mask: int
    began_at: int
    ends_at: int
    bomb: Bomb | None = None
    """None for the flames of a described position."""


class EventKind(StrEnum):
    BOMB_PLACED = "bomb_placed"
    BOMB_KICKED = "bomb_kicked"
    BOMB_THROWN = "bomb_thrown"
    BOMB_EXPLODED = "bomb_exploded"
    BRICK_DESTROYED = "brick_destroyed"
    """A brick is hit, and starts to crumble."""
    ITEM_APPEARED = "item_appeared"
    ITEM_TAKEN = "item_taken"
    ITEM_BURNED = "item_burned"
    HELP_CALLED = "help_called"
    LIFE_LOST = "life_lost"
    """A player is hit, and plays on."""
    PLAYER_DIED = "player_died"
    SUDDEN_DEATH = "sudden_death"
    WALL_CLOSED = "wall_closed"


class RoundEvent(NamedTuple):
    kind: EventKind
    cell: int
    seat: int | None = None
    """Who did it, whose bomb it was, or who died or lost a life."""
    item: Item | None = None
    by: int | None = None
    """For a death or a lost life, whose flames it was. None for a wall, or flames that have no owner."""


class Handling(NamedTuple):
    """The last thing that a player did to a bomb."""

    verb: Literal["laid", "kicked", "threw"]
    seat: int
    tick: int


class Speech(NamedTuple):
    text: str
    ends_at: int


class Outcome(NamedTuple):
    tick: int
    winner: int | None
    drawn: frozenset[int]
    allies: frozenset[int] = frozenset()
    """The winner's, alive or not."""

    def is_won_by(self, seat: int) -> bool:
        return seat == self.winner or seat in self.allies
