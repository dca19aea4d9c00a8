"""A meadow as a position: the reverse of `from_position`, with its numbers rounded to be read."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from behave_ants.level import SCENT_MARKS
from behave_ants.meadow.scent import STRONGEST
from behave_ants.meadow.state import Meadow
from behave_ants.settings import TICKS_PER_SECOND
from behave_ants.things import Creature, Food
from behave_studio.steering import Vector


def describe_meadow(meadow: Meadow) -> dict[str, Any]:
    creatures = meadow.creatures.values()
    position = {
        **meadow.ground.model_dump(mode="json", include={"size", "nest", "rocks", "goal"}),
        "time": _seconds(meadow.tick),
        "food": meadow.tally["food"],
        "ants": [_creature(meadow, each) for each in creatures if each.kind == "ant"],
        "spiders": [_creature(meadow, each) for each in creatures if each.kind == "spider"],
        "leaves": list(map(_food, meadow.leaves.all.values())),
        "bodies": list(map(_food, meadow.bodies.all.values())),
        "scent_map": scent_map(meadow.scent.smelt),
        "rules": meadow.rules.model_dump(mode="json", exclude_defaults=True),
    }
    return {key: value for key, value in position.items() if value}


def scent_map(smelt: NDArray[np.uint8]) -> str:
    levels = -(-smelt.astype(int) * (len(SCENT_MARKS) - 1) // STRONGEST)
    return "".join("".join(SCENT_MARKS[n] for n in row) + "\n" for row in levels) if levels.any() else ""


def _creature(meadow: Meadow, creature: Creature) -> dict[str, Any]:
    id, walkers, cargo = creature.id, meadow.walkers, meadow.load_of(creature)
    velocity = rounded_pace(walkers.velocity_of(id))
    described = {
        "id": id,
        "at": rounded_place(creature.position),
        "velocity": any(velocity) and velocity,
        "facing": not any(velocity) and rounded_pace(walkers.heading_of(id)),
        "health": creature.health < creature.full_health and creature.health,
        "bites_in": _seconds(creature.next_bite - meadow.tick),
        "carrying": cargo != "nothing" and cargo,
        "defending": creature.kind == "ant" and meadow.defending.item(id),
    }
    return {key: value for key, value in described.items() if value}


def _food(food: Food) -> dict[str, Any]:
    return {"id": food.id, "at": rounded_place(food.position), "pieces": food.pieces}


def rounded_place(vector: Vector) -> Vector:
    return round(vector[0], 3), round(vector[1], 3)


def rounded_pace(vector: Vector) -> Vector:
    return round(vector[0], 2), round(vector[1], 2)


def _seconds(ticks: int) -> str:
    return f"{round(ticks / TICKS_PER_SECOND, 3):g}s" if ticks > 0 else ""
