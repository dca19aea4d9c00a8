"""The body that senses and actions get: one creature, and the command that it is putting together."""

from typing import TYPE_CHECKING, Any

from behave_ants.commands import FULL_SPEED, Order
from behave_ants.hidden import Progress
from behave_ants.settings import FORESIGHT
from behave_ants.things import Creature, tile_at
from behave_studio.steering import Vector, avoid_obstacles

if TYPE_CHECKING:
    from behave_ants.meadow.state import Meadow


class Me:
    def __init__(self, creature: Creature, meadow: "Meadow") -> None:
        self.creature, self.meadow = creature, meadow
        self.order: Order = [0, 0]
        self.progress: Progress = {}
        """Noted at each decision by the actions that could not simply start afresh in a kept test."""
        self.resumed: Progress = {}
        """The `progress` that a kept test began with. It is for the first decision alone."""

    def __repr__(self) -> str:
        return repr(self.creature)

    @property
    def position(self) -> Vector:
        return self.meadow.walkers.position_of(self.creature.id)

    def speed(self, pace: float) -> float:
        return self.meadow.top_speed(self.creature) * min(1.0, max(0.0, pace))

    def steer(self, velocity: Vector, ahead: float = FORESIGHT) -> None:
        """Walk like that until the next decision, but round any rock within `ahead`."""
        if not (top_speed := self.meadow.top_speed(self.creature)):
            return
        position = self.position
        if rocks := self.meadow.terrain.rocks_near.get(tile_at(position)):
            velocity = avoid_obstacles(position, velocity, rocks, min(ahead, FORESIGHT))
        scale = FULL_SPEED / top_speed
        self.order[:2] = round(velocity[0] * scale), round(velocity[1] * scale)

    def do(self, *action: Any) -> None:
        self.order.append(list(action))
