"""The level file, and the position that a scenario test describes."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from behave_ants.hidden import HIGHEST_ID
from behave_ants.settings import Rules
from behave_studio.plugin import DataModel, Mistake, Seconds
from behave_studio.steering import distance

MOST_ANTS, MOST_SPIDERS, MOST_LEAVES, MOST_ROCKS = 5000, 200, 2000, 200
PASSAGE = 3
"""The least gap round a rock. It keeps creatures from getting stuck, and two rocks off one tile."""

Side = Annotated[float, Field(ge=20, le=500)]
Pace = Annotated[float, Field(ge=-100, le=100)]
SCENT_MARKS = ".123456789"
Point = tuple[float, float]


class Circle(DataModel):
    at: Point
    """Its centre, as [x, y] from the top left."""
    radius: float = Field(default=3, ge=1, le=50)
    """In ant lengths."""


class Ground(DataModel):
    size: tuple[Side, Side] = (60, 40)
    """[width, height], in ant lengths."""
    nest: Circle = Circle(at=(10, 10))
    """Where the ants bring food."""
    rocks: tuple[Circle, ...] = Field(default=(), max_length=MOST_ROCKS)
    """Each must be 3 or more from the edge, the nest and the other rocks."""
    goal: int = Field(default=100, ge=1, le=1_000_000)
    """The food with which the ants win."""

    def mistakes(self) -> Iterator[Mistake]:
        if self._to_edge(self.nest.at) < self.nest.radius:
            yield Mistake(
                ("nest",), "wrong-place", "the nest is not wholly inside the meadow", self._bounds()
            )
        for index, rock in enumerate(self.rocks):
            gaps = {"the edge": self._to_edge(rock.at)}
            others = {f"rock {number}": other for number, other in enumerate(self.rocks[:index], 1)}
            for name, other in {"the nest": self.nest, **others}.items():
                gaps[name] = distance(rock.at, other.at) - other.radius
            if crowded := [name for name, gap in gaps.items() if gap - rock.radius < PASSAGE]:
                message = f"this rock is too near {crowded[0]}"
                yield Mistake(("rocks", index), "wrong-place", message, f"leave a gap of {PASSAGE}")

    def _to_edge(self, point: Point) -> float:
        return min(*point, self.size[0] - point[0], self.size[1] - point[1])

    def _bounds(self) -> str:
        return f"it runs from [0, 0] to [{self.size[0]:g}, {self.size[1]:g}]"


class Level(Ground):
    """A level of the ant colony."""

    format: int = Field(default=1, ge=1, le=1)
    """The version of this file's format."""
    host: Literal["ants"] = "ants"
    """Tells editors whose file this is."""
    name: str = Field(default="", max_length=60)
    """What the level is called."""
    description: str = ""
    """A line on how the level plays."""
    ants: int = Field(default=40, ge=1, le=MOST_ANTS)
    """They start in the nest."""
    spiders: int = Field(default=2, ge=0, le=MOST_SPIDERS)
    """They come in from the edge, and so does another for each that dies."""
    leaves: int = Field(default=8, ge=0, le=MOST_LEAVES)
    """They lie at random, and another falls for each that is used up."""


class Placed(DataModel):
    at: Point
    """[x, y] from the top left."""


class PlacedThing(Placed):
    id: int | None = Field(default=None, ge=1, le=HIGHEST_ID)
    """Its number, as in `ant 7`. By default, the next."""


class PlacedCreature(PlacedThing):
    health: int | None = Field(default=None, ge=1, le=1000)
    """The bites that it can still take. By default, those of the rules."""
    velocity: tuple[Pace, Pace] = (0, 0)
    """In ant lengths a second. It keeps this up until its bot decides."""
    facing: tuple[Pace, Pace] = (1, 0)
    """Its heading, if it stands still."""
    bites_in: Seconds = Field(default=0, ge=0, le=3600)
    """The time until it can bite again."""


class PlacedAnt(PlacedCreature):
    carrying: Literal["nothing", "leaf", "body"] = "nothing"
    """What it holds."""
    defending: bool = False
    """The colony has called it to defend."""


class PlacedFood(PlacedThing):
    pieces: int | None = Field(default=None, ge=1, le=1000)
    """By default, those of the rules."""


class Position(Ground):
    """A round under way. Without `hidden`, no new leaves or spiders come."""

    ants: tuple[PlacedAnt, ...] = Field(min_length=1, max_length=MOST_ANTS)
    """Seat 1."""
    spiders: tuple[PlacedCreature, ...] = Field(default=(), max_length=MOST_SPIDERS)
    """Seat 2. The colony is seat 3."""
    leaves: tuple[PlacedFood, ...] = Field(default=(), max_length=MOST_LEAVES)
    """On the ground."""
    bodies: tuple[PlacedFood, ...] = Field(default=(), max_length=MOST_LEAVES)
    """Dead spiders, on the ground."""
    scent_map: str = Field(default="", pattern=r"^[.1-9\n]*$")
    """A row of tiles a line, from `.` for no scent to `9` for the strongest."""
    time: Seconds = Field(default=0, ge=0, le=1_000_000)
    """How long the round has been going."""
    food: int = Field(default=0, ge=0, le=1_000_000)
    """What the ants have brought home."""
    scent: tuple[Placed, ...] = Field(default=(), max_length=MOST_LEAVES)
    """Points whose tiles have the strongest scent."""
    rules: Rules = Rules()
    """Any settings of a rules file."""
    hidden: str = ""
    """Written when a moment becomes a test: exact numbers, chance, and whose turn it is to think, packed."""

    def mistakes(self) -> Iterator[Mistake]:
        yield from super().mistakes()
        last = 0
        for key in ("ants", "spiders"):
            for index, creature in enumerate(getattr(self, key)):
                if creature.id and creature.id <= last:
                    yield Mistake((key, index, "id"), "wrong-value", f"this id must be above {last}")
                last = creature.id or last + 1
        for key in ("ants", "spiders", "leaves", "bodies", "scent"):
            for index, placed in enumerate(getattr(self, key)):
                path = (key, index, "at")
                if self._to_edge(placed.at) < 0:
                    yield Mistake(path, "wrong-place", "this is outside the meadow", self._bounds())
                elif any(distance(placed.at, rock.at) < rock.radius for rock in self.rocks):
                    yield Mistake(path, "wrong-place", "this is inside a rock")
