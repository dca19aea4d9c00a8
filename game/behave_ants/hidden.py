"""What a position's readable keys leave out. With it, a round goes on exactly as it would have."""

import base64
import textwrap
import zlib
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from behave_studio.plugin import DataModel

MOST_CREATURES = 200
"""A larger crowd's would not fit in a test file."""
HIGHEST_ID = 100_000
_LINE = 100
_MOST_BYTES = 4 * 2**20

Id = Annotated[int, Field(ge=0, le=HIGHEST_ID)]
Tick = Annotated[int, Field(ge=0, lt=2**31)]
Coordinate = Annotated[float, Field(ge=-1000, le=1000)]
Pair = tuple[Coordinate, Coordinate]
Word = Annotated[int, Field(ge=0, lt=2**32)]
Progress = dict[str, tuple[Pair, ...]]
"""By the name of each action that is under way: the points that it has still to visit, if any."""


class Motion(DataModel):
    position: Pair
    velocity: Pair
    heading: Pair
    wanted: Pair


class UnheardEvent(DataModel):
    name: Literal["alarm", "bitten", "orders", "ant_lost", "delivery"]
    where: Pair | None = None
    spider: Id | None = None
    by: Id | None = None
    defend: bool | None = None
    worth: float | None = None


class HiddenMeadow(DataModel):
    motions: dict[Id, Motion]
    foods: dict[Id, Pair]
    scent: tuple[
        tuple[Tick, Tick, Annotated[float, Field(ge=0, le=1)], Annotated[int, Field(ge=0, le=255)]], ...
    ]
    """(row, column, amount, what is smelt) for each tile that has any."""
    next_alarm_at: dict[Id, Tick]
    creatures_made: Id
    foods_made: Id
    usual_leaves: Annotated[int, Field(ge=0, le=2000)]
    usual_spiders: Annotated[int, Field(ge=0, le=200)]
    spiders_due: Annotated[tuple[Tick, ...], Field(max_length=200)]
    random_words: Annotated[tuple[Word, ...], Field(min_length=624, max_length=624)]
    random_index: Annotated[int, Field(ge=0, le=624)]


class HiddenTurns(DataModel):
    budget: Annotated[int, Field(ge=1)]
    scheduler: dict[str, Any]
    unheard: dict[Id, tuple[UnheardEvent, ...]]
    """Has a key for each actor that is scheduled."""
    progress: dict[Id, Progress]


class Hidden(DataModel):
    meadow: HiddenMeadow
    turns: HiddenTurns

    def packed(self) -> str:
        text = base64.b64encode(zlib.compress(self.model_dump_json(exclude_none=True).encode(), 9)).decode()
        return "".join(line + "\n" for line in textwrap.wrap(text, _LINE))

    @classmethod
    def unpack(cls, text: str) -> Self:
        """Raises ValueError."""
        try:
            return cls.model_validate_json(
                zlib.decompressobj().decompress(base64.b64decode(text), _MOST_BYTES)
            )
        except zlib.error as error:
            raise ValueError(str(error)) from error
