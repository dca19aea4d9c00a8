"""One tick of the meadow."""

import hashlib
from collections.abc import Mapping
from typing import Any

from behave_ants.commands import FULL_SPEED, Drop, Order
from behave_ants.level import MOST_LEAVES, MOST_SPIDERS
from behave_ants.meadow.actions import ACTIONS, ALARM_TICKS
from behave_ants.meadow.scent import SETTLING_TIME
from behave_ants.meadow.state import Meadow
from behave_ants.settings import ticks
from behave_ants.snapshot import ANT_SEAT, SPIDER_SEAT
from behave_ants.things import Creature


def step(meadow: Meadow, commands: Mapping[int, Any]) -> None:
    meadow.happenings, meadow.events = [], []
    for id in sorted(commands):
        if (command := commands[id]) and (creature := meadow.creatures.get(id)):
            (_drop if isinstance(command[0], str) else _apply_order)(meadow, creature, command)
    meadow.move()
    meadow.tick += 1
    _run_timers(meadow)
    if meadow.winner is None:
        meadow.winner = _winner(meadow)
    else:
        meadow.walkers.wanted[:] = 0  # nobody decides any more, so their last commands would never end


def state_hash(meadow: Meadow) -> str:
    walkers, digest = meadow.walkers, hashlib.blake2s(digest_size=8)
    for array in (walkers.positions, walkers.velocities, walkers.wanted, meadow.scent.amounts):
        digest.update(array.astype("<f8").tobytes())
    digest.update(meadow.loads.tobytes() + meadow.defending.tobytes())
    creatures = [(each.id, each.health, each.next_bite) for each in meadow.creatures.values()]
    foods = [
        (f.id, f.position, f.pieces) for pile in (meadow.leaves, meadow.bodies) for f in pile.all.values()
    ]
    digest.update(repr((meadow.tick, sorted(meadow.tally.items()), creatures, foods)).encode())
    return digest.hexdigest()


def _apply_order(meadow: Meadow, creature: Creature, order: Order) -> None:
    x, y, *actions = order
    for name, *arguments in actions:
        ACTIONS[name](meadow, creature, *arguments)
    scale, wanted = meadow.top_speed(creature) / FULL_SPEED, meadow.walkers.wanted
    wanted[creature.id, 0], wanted[creature.id, 1] = x * scale, y * scale


def _drop(meadow: Meadow, person: Creature, drop: Drop) -> None:
    what, x, y = drop
    if what == "leaf" and len(meadow.leaves.all) < MOST_LEAVES:
        meadow.add_food("leaf", (x, y), meadow.rules.leaf_pieces)
    elif what == "spider" and len(meadow.spiders.all) < MOST_SPIDERS:
        meadow.add_creature("spider", (x, y))


def _run_timers(meadow: Meadow) -> None:
    tick = meadow.tick
    if tick % ticks(SETTLING_TIME) == 0:
        meadow.scent.settle()
    if tick % ticks(meadow.rules.healing_time) == 0:
        for spider in meadow.spiders.all.values():
            spider.health = min(spider.full_health, spider.health + 1)
    while meadow.alarms and meadow.alarms[0][0] + ALARM_TICKS <= tick:
        meadow.alarms.popleft()
    while meadow.spiders_due and meadow.spiders_due[0] <= tick:
        meadow.spiders_due.popleft()
        meadow.spawn_spider()
    while len(meadow.leaves.all) < meadow.usual_leaves:
        meadow.spawn_leaf()


def _winner(meadow: Meadow) -> int | None:
    if meadow.tally["food"] >= meadow.goal:
        return ANT_SEAT
    return SPIDER_SEAT if meadow.tick >= ticks(meadow.rules.round_time) or not meadow.ant_ids.size else None
