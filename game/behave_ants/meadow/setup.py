"""The meadow at the start of a round."""

import math
from collections.abc import Iterator
from random import Random

from behave_ants.level import SCENT_MARKS, Level, PlacedCreature, PlacedFood, Position
from behave_ants.meadow.state import LOADS, Meadow
from behave_ants.settings import TICKS_PER_SECOND, Rules
from behave_ants.snapshot import PERSON_SEAT
from behave_ants.things import Cargo, Creature
from behave_studio.steering import seek, wander


def from_level(level: Level, rules: Rules, seed: int, seats: int) -> Meadow:
    random, (x, y) = Random(seed), level.nest.at
    ants = []
    for _ in range(level.ants):
        dx, dy = heading = wander((0.0, 0.0), 1, random)
        out = random.uniform(0, level.nest.radius)
        ants.append(((x + dx * out, y + dy * out), heading))
    meadow = Meadow(level, rules, random.getrandbits(32), ants)
    meadow.usual_leaves, meadow.usual_spiders = level.leaves, level.spiders
    for _ in range(level.leaves):
        meadow.spawn_leaf()
    for _ in range(level.spiders):
        meadow.spawn_spider()
    if seats > PERSON_SEAT:
        meadow.add_creature("person", level.nest.at)
    return meadow


def from_position(position: Position, seed: int) -> Meadow:
    rules, ids = position.rules, list(_ids([*position.ants, *position.spiders]))
    ants = dict(zip(ids, position.ants, strict=False))
    # An id is a row, so each that is skipped needs a row that nobody uses.
    rows = [ants[id].at if id in ants else position.nest.at for id in range(1, max(ants) + 1)]
    meadow = Meadow(position, rules, seed, [(at, (1.0, 0.0)) for at in rows])
    meadow.tick, meadow.tally["food"] = round(position.time * TICKS_PER_SECOND), position.food
    meadow.keep_only_ants(ants)
    meadow.loads[meadow.ant_ids] = [LOADS[ant.carrying] for ant in position.ants]
    meadow.defending[meadow.ant_ids] = [ant.defending for ant in position.ants]
    for id, spider in zip(ids[len(ants) :], position.spiders, strict=True):
        meadow.skip_ids_below(id)
        meadow.add_creature("spider", spider.at)
    for id, placed in zip(ids, (*position.ants, *position.spiders), strict=True):
        _pose(meadow, meadow.creatures[id], placed)
    foods: list[tuple[Cargo, PlacedFood]] = [("leaf", each) for each in position.leaves]
    foods += [("body", each) for each in position.bodies]
    for kind, food in sorted(foods, key=lambda each: each[1].id or math.inf):
        meadow.foods_made = max(meadow.foods_made, (food.id or 0) - 1)
        meadow.add_food(kind, food.at, food.pieces or (rules.leaf_pieces if kind == "leaf" else 1))
    amounts = meadow.scent.amounts
    for y, row in enumerate(position.scent_map.split()[: len(amounts)]):
        for x, mark in enumerate(row[: len(amounts[y])]):
            amounts[y, x] = SCENT_MARKS.index(mark) / (len(SCENT_MARKS) - 1)
    for point in position.scent:
        meadow.scent.mark(meadow.terrain.nearest_free(point.at), 1)
    meadow.scent.settle()
    return meadow


def _ids(creatures: list[PlacedCreature]) -> Iterator[int]:
    id = 0
    for creature in creatures:
        yield (id := creature.id or id + 1)


def _pose(meadow: Meadow, creature: Creature, placed: PlacedCreature) -> None:
    creature.health = placed.health or creature.health
    creature.full_health = max(creature.full_health, creature.health)
    creature.next_bite = meadow.tick + round(placed.bites_in * TICKS_PER_SECOND)
    walkers, way = meadow.walkers, placed.velocity if any(placed.velocity) else placed.facing
    walkers.velocities[creature.id] = walkers.wanted[creature.id] = placed.velocity
    if any(way):
        walkers.headings[creature.id] = seek((0.0, 0.0), way, 1)
