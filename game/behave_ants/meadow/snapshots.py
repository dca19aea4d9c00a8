"""Takes snapshots of a meadow, sharing between them what has not changed."""

import numpy as np

from behave_ants.meadow.actions import ALARM_TICKS
from behave_ants.meadow.state import Meadow
from behave_ants.settings import TICKS_PER_SECOND
from behave_ants.snapshot import Alarm, Ants, Body, Counters, Leaf, Snapshot, Spider


class SnapshotTaker:
    def __init__(self, meadow: Meadow) -> None:
        self._meadow = meadow
        self._leaves: tuple[Leaf, ...] = ()
        self._leaf_changes = 0

    def snapshot(self) -> Snapshot:
        meadow, rules = self._meadow, self._meadow.rules
        if self._leaf_changes != meadow.leaf_changes:
            self._leaf_changes = meadow.leaf_changes
            self._leaves = tuple(
                Leaf(leaf.id, *leaf.position, min(1.0, leaf.pieces / rules.leaf_pieces))
                for leaf in meadow.leaves.all.values()
            )
        return Snapshot(
            meadow.terrain.scenery,
            meadow.tick / TICKS_PER_SECOND,
            rules.round_time,
            self._ants(),
            tuple(
                Spider(
                    id, *spider.position, meadow.walkers.heading_of(id), spider.health / spider.full_health
                )
                for id, spider in meadow.spiders.all.items()
            ),
            self._leaves,
            tuple(Body(body.id, *body.position) for body in meadow.bodies.all.values()),
            tuple(
                Alarm(*at, rules.earshot, (meadow.tick - tick) / ALARM_TICKS) for tick, at in meadow.alarms
            ),
            meadow.scent.smelt,
            Counters(goal=meadow.goal, **meadow.counters()),
        )

    def _ants(self) -> Ants:
        meadow, ids = self._meadow, self._meadow.ant_ids
        ants = Ants(
            ids,
            meadow.walkers.positions.take(ids, axis=0).astype(np.float32),
            meadow.walkers.headings.take(ids, axis=0).astype(np.float16),
            meadow.loads.take(ids),
            meadow.defending.take(ids),
        )
        for column in ants:
            column.flags.writeable = False
        return ants
