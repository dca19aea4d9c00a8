"""Says who decides when, and carries events to the bots and commands from them."""

import math
from collections.abc import Collection, Iterator
from typing import Any

from behave_ants.commands import Order
from behave_ants.hidden import HiddenTurns, UnheardEvent
from behave_ants.meadow.state import Meadow
from behave_ants.mind.me import Me
from behave_ants.settings import TICKS_PER_SECOND
from behave_ants.snapshot import ANT_SEAT, COLONY_SEAT, PERSON_SEAT, SPIDER_SEAT
from behave_ants.things import Creature, Place
from behave_studio import Scheduler
from behave_studio.plugin import Actor, Turn

_SEATS = {"ant": ANT_SEAT, "spider": SPIDER_SEAT, "colony": COLONY_SEAT, "person": PERSON_SEAT}
_SPIDER_RATE, _COLONY_RATE = 10, 2
_NEAR, _FAR = 15, 45
"""Between these distances from the nest an ant's thinking slows, to half."""
_HEADROOM, _SPARE_DECISIONS = 1.25, 8
"""How far the budget exceeds the usual need. It is capped so that an alarm does not drop a frame."""


class BotTurns:
    def __init__(self, meadow: Meadow, hidden: HiddenTurns | None = None) -> None:
        """Raises ValueError if `hidden` is damaged."""
        self._meadow = meadow
        usual = (
            len(meadow.ant_ids) * meadow.rules.think_rate + meadow.usual_spiders * _SPIDER_RATE
        ) * _HEADROOM
        budget = self._budget = (
            hidden.budget if hidden else math.ceil(usual / TICKS_PER_SECOND) + _SPARE_DECISIONS
        )
        self._scheduler = Scheduler[int](budget, distance=self._remoteness, near=_NEAR, far=_FAR, slowest=0.5)
        self._actors: dict[int, Actor] = {}
        self._unheard: dict[int, list[tuple[str, dict[str, Any]]]] = {}
        """Has a key for each actor that is scheduled."""
        self._deciding: list[int] = []
        self._has_begun = False
        self._update_actors()
        if hidden:
            self._restore(hidden)

    def turns(self, bots: Collection[int]) -> Iterator[Turn]:
        if len(bots) != len(self._unheard) or not self._has_begun:
            self._has_begun = True
            self._schedule(bots)
        self._deciding = self._scheduler.due(self._meadow.tick / TICKS_PER_SECOND)
        for id in self._deciding:
            me: Me = self._actors[id].body
            me.order = [0, 0]
            me.progress.clear()
            events, self._unheard[id] = self._unheard[id], []
            yield Turn(id, events)
            me.resumed.clear()

    def commands(self) -> dict[int, Order]:
        decided, self._deciding = self._deciding, []
        return {id: list(self._actors[id].body.order) for id in decided}

    def observe(self) -> None:
        """Call it after each step."""
        if self._creature_changes != self._meadow.creature_changes:
            self._update_actors()
        for id, name, fields in self._meadow.events:
            if id in self._unheard:
                self._unheard[id].append((name, fields))
                self._scheduler.wake(id)

    def describe(self) -> HiddenTurns:
        bodies = {id: actor.body for id, actor in self._actors.items()}
        return HiddenTurns(
            budget=self._budget,
            scheduler=self._scheduler.save(),
            unheard={
                id: tuple(_describe(*event) for event in events) for id, events in self._unheard.items()
            },
            progress={id: noted for id, me in bodies.items() if (noted := me.progress or me.resumed)},
        )

    def _restore(self, hidden: HiddenTurns) -> None:
        """An actor that the position no longer has is unscheduled at the first turn."""
        self._scheduler.restore(hidden.scheduler)
        scheduled = [key for key, *_ in hidden.scheduler["members"]]
        self._unheard = {id: list(map(self._event, hidden.unheard.get(id, ()))) for id in scheduled}
        for id in hidden.progress.keys() & self._actors.keys():
            self._actors[id].body.resumed = dict(hidden.progress[id])

    def _event(self, unheard: UnheardEvent) -> tuple[str, dict[str, Any]]:
        """A creature that has died since is left out."""
        fields = unheard.model_dump(exclude={"name"}) | {
            "where": unheard.where and Place(unheard.where),
            "spider": unheard.spider and self._meadow.creatures.get(unheard.spider),
            "by": unheard.by and self._meadow.creatures.get(unheard.by),
        }
        return unheard.name, {field: value for field, value in fields.items() if value is not None}

    def _update_actors(self) -> None:
        meadow = self._meadow
        self._creature_changes = meadow.creature_changes
        for id in sorted(self._actors.keys() - meadow.creatures.keys()):
            del self._actors[id]
            self._unschedule(id)
        newcomers = (meadow.creatures[id] for id in meadow.creatures.keys() - self._actors.keys())
        # Ants first, since the debugger opens on the first actor.
        for seat, id in sorted((_SEATS[creature.kind], creature.id) for creature in newcomers):
            self._actors[id] = Actor(id, seat, Me(meadow.creatures[id], meadow))
        self.actors = tuple(self._actors.values())

    def _schedule(self, bots: Collection[int]) -> None:
        for id in [id for id in self._unheard if id not in bots]:
            self._unschedule(id)
        rates = {ANT_SEAT: self._meadow.rules.think_rate, SPIDER_SEAT: _SPIDER_RATE}
        for id in sorted(id for id in bots if id not in self._unheard):
            seat, self._unheard[id] = self._actors[id].seat, []
            self._scheduler.add(id, rate=rates.get(seat, _COLONY_RATE), priority=1 if seat == ANT_SEAT else 2)

    def _unschedule(self, id: int) -> None:
        if self._unheard.pop(id, None) is not None:
            self._scheduler.remove(id)

    def _remoteness(self, id: int) -> float:
        """The scheduler's distance: from the nest, or 0 with a spider in sight."""
        position = self._meadow.walkers.position_of(id)
        return 0.0 if self._meadow.spiders.nearest(position) else self._meadow.terrain.from_nest(position)


def _describe(name: str, fields: dict[str, Any]) -> UnheardEvent:
    def plain(value: Any) -> Any:
        return (
            value.id if isinstance(value, Creature) else value.position if isinstance(value, Place) else value
        )

    return UnheardEvent.model_validate({"name": name, **{key: plain(value) for key, value in fields.items()}})
