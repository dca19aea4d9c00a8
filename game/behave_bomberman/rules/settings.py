"""The rules file."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, TypeAdapter, ValidationError, WithJsonSchema

from behave_bomberman.rules.board_text import MOST_SEATS
from behave_bomberman.rules.units import TICKS_PER_SECOND, ticks, units_a_tick
from behave_studio.plugin import DataModel, Seconds

# Rounds to one tick.
_SHORTEST = 0.03
_HOUR = 3600
# Under half a tile a tick, so that a move never skips a tile.
_TOP_SPEED = 14


class Item(StrEnum):
    SPEED = "speed"
    REACH = "reach"
    BOMB = "bomb"
    KICK = "kick"
    THROW = "throw"
    GIFT = "gift"
    COIN = "coin"


@cache
def _seconds_reader() -> TypeAdapter[float]:
    return TypeAdapter(Seconds)


def _time_or_off(value: Any) -> Any:
    if value is False or value in ("off", "false"):
        return None
    try:
        return _seconds_reader().validate_python(value) if isinstance(value, str) else value
    except ValidationError:
        raise ValueError("should be a time, such as 90s, or `off`") from None


Duration = Annotated[
    Seconds, Field(ge=_SHORTEST, le=_HOUR, json_schema_extra={"minimum": _SHORTEST, "maximum": _HOUR})
]
Pause = Annotated[Seconds, Field(ge=0, le=_HOUR, json_schema_extra={"minimum": 0, "maximum": _HOUR})]
TimeOrOff = Annotated[
    Annotated[float, Field(ge=0, le=_HOUR)] | None,
    BeforeValidator(_time_or_off),
    WithJsonSchema(
        {
            "anyOf": [
                {"type": "number", "minimum": 0, "maximum": _HOUR},
                {"type": "string", "pattern": r"^([0-9.]+ ?(s|ms)?|off)$"},
                {"enum": [False, None]},
            ]
        }
    ),
]
Speed = Annotated[float, Field(ge=0.5, le=_TOP_SPEED)]
Count = Annotated[int, Field(ge=1, le=64)]
BombCount = Annotated[int, Field(ge=0, le=64)]
Points = Annotated[int, Field(ge=1, le=1000)]
MOST_LIVES = 9
Lives = Annotated[int, Field(ge=1, le=MOST_LIVES)]
PlayerNumber = Annotated[int, Field(ge=1, le=MOST_SEATS)]
_ITEM_WEIGHTS = {Item.SPEED: 4, Item.REACH: 6, Item.BOMB: 6, Item.KICK: 2, Item.THROW: 2, Item.GIFT: 1}


class Abilities(DataModel):
    """How one player starts. What is left out comes from the rules."""

    speed: Speed | None = None
    """Tiles a second."""
    reach: Count | None = None
    """Tiles that the player's flames cover each way."""
    bombs: BombCount | None = None
    """How many the player can have out at once."""
    can_kick: bool | None = None
    can_throw: bool | None = None
    lives: Lives | None = None


class Rules(DataModel):
    """The rules of a Bomberman round. Every key is optional."""

    format: int = Field(default=1, ge=1, le=1)
    """The version of this file's format."""

    speed: Speed = 4
    """Tiles a second at which a player starts."""
    reach: Count = 1
    """Tiles that a player's flames cover each way, at the start."""
    bombs: BombCount = 1
    """Bombs that a player can have out at once, at the start."""
    can_kick: bool = False
    """Players start able to kick."""
    can_throw: bool = False
    """Players start able to throw."""
    lives: Lives = 1
    """Flames take one life, and a closing wall takes them all."""
    safe_time: Duration = 2
    """How long flames cannot hurt a player who has just lost a life."""
    seats: dict[PlayerNumber, Abilities] = Field(default_factory=dict)
    """How particular seats start, by number from 1. This overrules a bot's `seat_` params."""
    seat_params: bool = True
    """A bot's params such as `seat_lives` set how it starts. Turn this off for an even contest."""
    friendly_fire: bool = True
    """An ally's flames hurt. A player's own always do."""
    players_block: bool = False
    """A player cannot walk onto another's tile."""

    fuse: Duration = 2.5
    """From laying a bomb to its blast."""
    flame_time: Duration = 0.5
    """How long flames burn, and a brick takes to crumble."""
    bomb_pause: Pause = 0
    """From a bomb's blast until its owner can lay it again."""
    chain_reactions: bool = True
    """Flames set off other bombs at once."""
    flames_through_bricks: bool = False
    """Flames break a brick and carry on."""
    bricks_vanish: bool = False
    """A brick that is hit is gone at once, and the flames cover its tile."""
    slide_speed: Annotated[float, Field(ge=1, le=TICKS_PER_SECOND)] = 10
    """Tiles a second of a kicked bomb, rounded to whole ticks a tile."""
    throw_distance: Count = 3
    """Tiles that a thrown bomb flies over open floor."""
    throw_time: Duration = 0.4
    """How long a thrown bomb is in the air."""

    items: dict[Item, Annotated[int, Field(ge=0, le=1000)]] = _ITEM_WEIGHTS
    """The items that exist, each with how common it is. One that is left out never appears."""
    item_chance: Annotated[float, Field(ge=0, le=1)] = 0.3
    """The share of plain and linked bricks that hold an item."""
    coin_points: Points = 1
    """What a coin is worth."""
    speed_step: Annotated[float, Field(ge=0.05, le=_TOP_SPEED)] = 0.5
    """Tiles a second that a speed item adds."""
    max_speed: Speed = 8
    """Items raise speed no further."""
    max_reach: Count = 8
    """Items raise reach no further."""
    max_bombs: Count = 8
    """Items raise the number of bombs no further."""
    scatter_items: bool = True
    """The items that a player took are scattered when that player dies."""

    round_time: Duration = 180
    """After this the round is a draw."""
    item_rain: TimeOrOff = 90
    """When items start to appear out of nowhere, or `off`."""
    item_rain_every: Duration = 5
    """The time between two such items."""
    sudden_death: TimeOrOff = 120
    """When walls start to close in, or `off`. They fill the board as the round ends."""


@dataclass(frozen=True, slots=True)
class Timing:
    """The rules' times in ticks, and their speeds in units a tick."""

    fuse: int
    flame: int
    bomb_pause: int
    safe: int
    slide: int
    """Ticks for a kicked bomb to cross a tile."""
    flight: int
    round: int
    item_rain: int | None
    item_rain_every: int
    sudden_death: int | None
    speed_step: int
    max_speed: int

    @classmethod
    def of(cls, rules: Rules) -> Self:
        return cls(
            fuse=ticks(rules.fuse),
            flame=ticks(rules.flame_time),
            bomb_pause=ticks(rules.bomb_pause),
            safe=ticks(rules.safe_time),
            slide=ticks(1 / rules.slide_speed),
            flight=ticks(rules.throw_time),
            round=ticks(rules.round_time),
            item_rain=None if rules.item_rain is None else max(1, ticks(rules.item_rain)),
            item_rain_every=ticks(rules.item_rain_every),
            sudden_death=None if rules.sudden_death is None else max(1, ticks(rules.sudden_death)),
            speed_step=units_a_tick(rules.speed_step),
            max_speed=units_a_tick(rules.max_speed),
        )
