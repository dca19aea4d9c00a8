"""What behaviours can remember and pass around. In YAML: a `place`, `thing`, `food` or `creature`."""

from collections.abc import Callable
from typing import Literal

from behave_ants.settings import CELL
from behave_studio.steering import Vector

Tile = tuple[int, int]
Cargo = Literal["nothing", "leaf", "body"]
Kind = Literal["ant", "spider", "colony", "person"]


def tile_at(position: Vector) -> Tile:
    return int(position[0] / CELL), int(position[1] / CELL)


class Place:
    """A point of the meadow. Any thing will do as one, and then it is wherever that thing now is."""

    def __init__(self, position: Vector) -> None:
        self._position = position

    @property
    def position(self) -> Vector:
        return self._position

    def __eq__(self, other: object) -> bool:
        return type(other) is Place and other.position == self.position

    def __hash__(self) -> int:
        return hash(self.position)

    def __repr__(self) -> str:
        return "({:.1f}, {:.1f})".format(*self.position)


class Thing(Place):
    """Something that can go. Afterwards it keeps its last position."""

    id: int
    kind: str
    is_gone = False

    def __eq__(self, other: object) -> bool:
        return self is other

    def __hash__(self) -> int:
        return self.id

    def __repr__(self) -> str:
        return f"{self.kind} {self.id}"


class Food(Thing):
    kind: Cargo

    def __init__(self, id: int, kind: Cargo, position: Vector, pieces: int) -> None:
        super().__init__(position)
        self.id, self.kind, self.pieces = id, kind, pieces


class Creature(Thing):
    """An actor. The meadow keeps its position, and `position_of` looks it up by id."""

    kind: Kind

    def __init__(self, id: int, kind: Kind, position_of: Callable[[int], Vector], health: int) -> None:
        self.id, self.kind, self._position_of = id, kind, position_of
        self.health = self.full_health = health
        self.next_bite = 0
        """The first tick at which it can bite again."""

    @property
    def position(self) -> Vector:
        return self._position_of(self.id)
