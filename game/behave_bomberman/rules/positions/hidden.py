"""The part of a position that no player can see. With it, a round goes on exactly as it would have."""

from typing import Annotated, Literal

from pydantic import Field

from behave_bomberman.rules.board import Tile
from behave_bomberman.rules.board_text import LONGEST_SIDE, MOST_SEATS
from behave_bomberman.rules.pieces import Corner, EventKind
from behave_bomberman.rules.settings import Item, PlayerNumber
from behave_bomberman.rules.units import HALF_TILE
from behave_studio.plugin import DataModel

Way = Literal["up", "right", "down", "left"]
Activity = Literal["attack", "dig", "pickup"]
Tick = Annotated[int, Field(ge=0)]


class UnheardEvent(DataModel):
    kind: EventKind
    at: Tile
    player: PlayerNumber | None = None
    item: Item | None = None
    by: PlayerNumber | None = None


class UnheardNotice(DataModel):
    """An event that is for one bot alone, with its fields."""

    name: Literal["ally_called", "ally_died", "life_lost", "near_miss"]
    at: Tile
    distance: Annotated[int, Field(ge=0)] = 0
    who: PlayerNumber | None = None
    killer: PlayerNumber | None = None


class LeftPeak(DataModel):
    at: Tile
    tick: Tick
    bombs_left: int


class HiddenPlayer(DataModel):
    carry: Annotated[int, Field(ge=0, le=HALF_TILE)] = 0
    """Distance that is owed from the last step, in 600ths of a tile."""
    taken: tuple[Item, ...] = ()
    """The items that are scattered when it dies."""
    habits: dict[Activity, tuple[Tick, ...]] = Field(default_factory=dict)
    """When it was seen to do each."""
    decided: Tick | None = None
    """When its bot last decided. Without it, the bot hears `round_started`."""
    unheard: Annotated[int, Field(ge=0)] = 0
    """How many of the last `events` its bot has still to hear."""
    notices: tuple[UnheardNotice, ...] = ()
    """Those that its bot has still to hear."""
    going: Way | None = None
    """The step or throw that its bot last chose."""
    sets_off: Tick = 0
    throws: bool = False
    tried: tuple[Tile, Way] | None = None
    """From where, and which way, it has set off since then."""
    peaks: dict[str, LeftPeak] = Field(default_factory=dict)
    """By map, where `follow` last found nowhere higher to go."""


class Hidden(DataModel):
    """Written when a moment becomes a test. Times are ticks since the round began."""

    buried: dict[Item, tuple[Tile, ...]] = Field(default_factory=dict)
    """The bricks that hold each item."""
    walls_from: Corner = "top left"
    """Where sudden death begins."""
    walls_closed: Annotated[int, Field(ge=0, le=LONGEST_SIDE**2)] = 0
    """How many of the board's solid tiles it has dropped."""
    seed: int = 0
    draws: Annotated[int, Field(ge=0, le=1_000_000)] = 0
    """How far the round's random stream has come."""
    players: Annotated[tuple[HiddenPlayer, ...], Field(max_length=MOST_SEATS)] = ()
    events: tuple[UnheardEvent, ...] = ()
