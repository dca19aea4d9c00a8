"""The meadow at the start of a round."""

from random import Random

from behave_ants.level import Level, Position
from behave_ants.meadow.state import LOADS, Meadow
from behave_ants.settings import Rules
from behave_ants.snapshot import PERSON_SEAT
from behave_studio.steering import wander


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
    rules = position.rules
    meadow = Meadow(position, rules, seed, [(ant.at, (1.0, 0.0)) for ant in position.ants])
    meadow.loads[meadow.ant_ids] = [LOADS[ant.carrying] for ant in position.ants]
    meadow.defending[meadow.ant_ids] = [ant.defending for ant in position.ants]
    for spider in position.spiders:
        creature = meadow.add_creature("spider", spider.at)
        creature.health = spider.health or creature.health
        creature.full_health = max(creature.full_health, creature.health)
    for leaf in position.leaves:
        meadow.add_food("leaf", leaf.at, leaf.pieces or rules.leaf_pieces)
    for point in position.scent:
        meadow.scent.mark(meadow.terrain.nearest_free(point.at), 1)
    meadow.scent.settle()
    return meadow
