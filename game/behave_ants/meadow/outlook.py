"""Whether a creature can still get away, for the debugger's account of a death."""

import numpy as np

from behave_ants.meadow.state import Meadow
from behave_ants.settings import REACH, TICKS_PER_SECOND
from behave_ants.things import Creature
from behave_studio.plugin import Outlook
from behave_studio.steering import distance

_HORIZON = 3
"""Seconds. A spider is faster than an ant, so no ant escapes for good from one that never gives up."""
_TIMES = np.linspace(0, _HORIZON, 10 * _HORIZON + 1)
_ANGLES = np.linspace(0, 2 * np.pi, 16, endpoint=False)
_WAYS = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], axis=1)
_STILL = 0.5


def outlook_of(meadow: Meadow, creature: Creature) -> Outlook:
    enemies = _enemies_in_range(meadow, creature)
    return Outlook(not enemies or _can_outrun(meadow, creature, enemies), _doing(meadow, creature, enemies))


def _enemies_in_range(meadow: Meadow, creature: Creature) -> list[Creature]:
    """Those that see it, nearest first."""
    at, sight = creature.position, meadow.rules.sight
    if creature.kind == "spider":
        return [meadow.creatures[id] for id in meadow.crowd.near(at, sight).tolist()]
    spiders = meadow.spiders.all.values() if creature.kind == "ant" else ()
    near = [spider for spider in spiders if distance(at, spider.position) <= sight]
    return sorted(near, key=lambda spider: distance(at, spider.position))


def _can_outrun(meadow: Meadow, creature: Creature, enemies: list[Creature]) -> bool:
    """Some straight run keeps it alive, although each enemy heads it off and bites as soon as it can."""
    runs = np.add(creature.position, _TIMES[:, None, None] * meadow.top_speed(creature) * _WAYS)
    runs = runs.clip(0, meadow.ground.size)
    gaps = np.linalg.norm(runs[:, :, None] - np.array([enemy.position for enemy in enemies]), axis=3)
    in_reach = gaps <= REACH + _TIMES[:, None, None] * [meadow.top_speed(enemy) for enemy in enemies]
    # By way and enemy.
    ready_at = np.tile(
        [(enemy.next_bite - meadow.tick) / TICKS_PER_SECOND for enemy in enemies], (len(_WAYS), 1)
    )
    bites = np.zeros(len(_WAYS))
    for time, reaches in zip(_TIMES, in_reach, strict=True):
        biting = reaches & (ready_at <= time)
        ready_at[biting] = time + meadow.rules.bite_time
        bites += biting.sum(axis=1)
    return bool(bites.min() < creature.health)


def _doing(meadow: Meadow, creature: Creature, enemies: list[Creature]) -> str:
    velocity = meadow.walkers.velocity_of(creature.id)
    if distance(velocity, (0, 0)) < _STILL:
        return "stood still"
    if not enemies:
        return "walked"
    is_closing = np.dot(velocity, np.subtract(enemies[0].position, creature.position)) > 0
    return f"went {'towards' if is_closing else 'away from'} {enemies[0]}"
