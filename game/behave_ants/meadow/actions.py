"""What a command can do besides walking. An action that is no longer possible does nothing."""

from collections.abc import Callable

import numpy as np

from behave_ants.meadow.state import LOADS, ActorEvent, Meadow
from behave_ants.settings import REACH, ticks
from behave_ants.snapshot import COLONY_ID, Load
from behave_ants.things import Creature, Place, tile_at
from behave_studio.plugin import Death, Happening
from behave_studio.steering import distance

ALARM_TICKS = ticks(1)
"""An ant hears at most one alarm in this time, which bounds the cost when many ants raise one."""
_MARK = 0.12


def take(meadow: Meadow, ant: Creature, id: int) -> None:
    pile = meadow.leaves if id in meadow.leaves.all else meadow.bodies
    food = pile.all.get(id)
    if food is None or meadow.loads[ant.id] or distance(ant.position, food.position) > REACH:
        return
    meadow.loads[ant.id] = LOADS[food.kind]
    meadow.leaf_changes += pile is meadow.leaves
    meadow.happenings.append(Happening("pickup", ant.id))
    food.pieces -= 1
    if not food.pieces:
        food.is_gone = True
        pile.remove(food)


def unload(meadow: Meadow, ant: Creature) -> None:
    cargo = meadow.load_of(ant)
    if cargo == "nothing" or meadow.terrain.from_nest(ant.position):
        return
    worth = 1 if cargo == "leaf" else meadow.rules.body_worth
    meadow.loads[ant.id] = Load.NOTHING
    meadow.tally.update({"food": worth, "leaves" if cargo == "leaf" else "bodies": 1})
    meadow.happenings.append(Happening("delivery", ant.id))
    meadow.events.append(ActorEvent(COLONY_ID, "delivery", {"worth": worth}))


def mark(meadow: Meadow, ant: Creature) -> None:
    meadow.scent.mark(ant.position, _MARK)


def bite(meadow: Meadow, biter: Creature, id: int) -> None:
    victim = meadow.creatures.get(id)
    if victim is None or {biter.kind, victim.kind} != {"ant", "spider"}:
        return
    if meadow.tick < biter.next_bite or distance(biter.position, victim.position) > REACH:
        return
    biter.next_bite = meadow.tick + ticks(meadow.rules.bite_time)
    meadow.happenings.append(Happening("bite", biter.id))
    victim.health -= 1
    if victim.health:
        meadow.events.append(ActorEvent(id, "bitten", {"by": biter}))
    else:
        meadow.happenings.append(_death_by_bite(meadow, victim, biter))
        meadow.kill(victim)


def _death_by_bite(meadow: Meadow, victim: Creature, biter: Creature) -> Death:
    cargo = meadow.load_of(victim)
    if victim.kind == "spider":
        cause, doing = "ant bites", ""
    elif meadow.defending[victim.id]:
        cause, doing = "spider, while defending", " while it defended the nest"
    elif cargo == "nothing":
        cause, doing = "spider, while unladen", ""
    else:
        cause, doing = "spider, while carrying", f" while it carried a {cargo}"
    words = f"bitten to death by {biter.kind} {biter.id}{doing}"
    return Death(victim.id, cause, words=words, killer=biter.id, tile=tile_at(victim.position))


def alarm(meadow: Meadow, ant: Creature, id: int) -> None:
    if (spider := meadow.spiders.all.get(id)) is None:
        return
    near = meadow.crowd.near(ant.position, meadow.rules.earshot)
    hearers = near[(meadow.next_alarm_at[near] <= meadow.tick) & (near != ant.id)]
    meadow.next_alarm_at[hearers] = meadow.tick + ALARM_TICKS
    fields = {"where": Place(spider.position), "spider": spider}
    meadow.events += [ActorEvent(hearer, "alarm", fields) for hearer in hearers.tolist()]
    meadow.alarms.append((meadow.tick, ant.position))
    meadow.happenings.append(Happening("alarm", ant.id))


def defend(meadow: Meadow, colony: Creature, count: int) -> None:
    """Picks `count` defenders: the present ones first, then the unladen ants nearest the nest."""
    ants = meadow.walkers.by_distance(meadow.ant_ids, colony.position)
    rank = 2 * ~meadow.defending[ants] + (meadow.loads[ants] != Load.NOTHING)
    before = meadow.defending.copy()
    meadow.defending[:] = False
    meadow.defending[ants[rank.argsort(kind="stable")[:count]]] = True
    for id in np.flatnonzero(before != meadow.defending).tolist():
        meadow.events.append(ActorEvent(id, "orders", {"defend": meadow.defending.item(id)}))


ACTIONS: dict[str, Callable[..., None]] = {
    action.__name__: action for action in (take, unload, mark, bite, alarm, defend)
}
