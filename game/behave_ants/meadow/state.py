"""Everything in the meadow at one tick, and how things come and go."""

from collections import Counter, deque
from collections.abc import Collection
from random import Random
from typing import Any, NamedTuple

import numpy as np

from behave_ants.level import Ground
from behave_ants.meadow.nearby import SightIndex, TileIndex
from behave_ants.meadow.scent import Scent
from behave_ants.meadow.terrain import Terrain
from behave_ants.meadow.walkers import Walkers
from behave_ants.settings import Rules, ticks
from behave_ants.snapshot import COLONY_ID, Load
from behave_ants.things import Cargo, Creature, Food, Kind, Place
from behave_studio.plugin import Happening
from behave_studio.steering import Vector, seek

LOADS: dict[Cargo, Load] = {"nothing": Load.NOTHING, "leaf": Load.LEAF, "body": Load.BODY}
CARGOES = {int(load): cargo for cargo, load in LOADS.items()}
_EAST = (1.0, 0.0)
_TALLIES = ("food", "leaves", "bodies", "ants_lost", "spiders_killed")


class ActorEvent(NamedTuple):
    """An event for one actor."""

    actor: int
    name: str
    fields: dict[str, Any]


class Meadow:
    def __init__(self, ground: Ground, rules: Rules, seed: int, ants: list[tuple[Vector, Vector]]) -> None:
        """`ants` has the position and heading of each."""
        self.rules, self.goal, self.random = rules, ground.goal, Random(seed)
        self.ground, self.tick = ground, 0
        self.winner: int | None = None
        self.tally: Counter[str] = Counter()
        self.terrain = Terrain(ground)
        self.walkers = Walkers(self.terrain)
        self.scent = Scent(self.terrain, rules.scent_time)
        self.leaves, self.bodies = SightIndex[Food](rules.sight), SightIndex[Food](rules.sight)
        self.spiders = SightIndex[Creature](rules.sight)
        self.creatures: dict[int, Creature] = {}
        """The living."""
        self.creature_changes = self.leaf_changes = self.foods_made = 0
        self.usual_leaves = self.usual_spiders = 0
        self.spiders_due: deque[int] = deque()
        """The ticks at which replacements come."""
        self.alarms: deque[tuple[int, Vector]] = deque()
        self.happenings: list[Happening] = []
        self.events: list[ActorEvent] = []
        """Those of the latest step."""
        self.colony = self.add_creature("colony", ground.nest.at)
        ids = self.walkers.add([position for position, _ in ants], [heading for _, heading in ants])
        self.creatures |= {id: Creature(id, "ant", self.walkers.position_of, rules.ant_health) for id in ids}
        self.ant_ids = np.array(ids, dtype=np.int32)
        """The living. Replaced, never changed."""
        # These three are by id, and only ants have rows.
        self.loads = np.zeros(ids.stop, dtype=np.uint8)
        self.defending = np.zeros(ids.stop, dtype=np.bool_)
        self.next_alarm_at = np.zeros(ids.stop, dtype=np.int32)
        self._crowd: TileIndex | None = None

    @property
    def crowd(self) -> TileIndex:
        """The living ants, by place."""
        if self._crowd is None:
            self._crowd = TileIndex(self.ant_ids, self.walkers, self.terrain)
        return self._crowd

    def keep_only_ants(self, ids: Collection[int]) -> None:
        """Before the first step. The others never were."""
        for id in set(self.ant_ids.tolist()).difference(ids):
            del self.creatures[id]
        self.ant_ids = np.array(sorted(ids), dtype=np.int32)

    def skip_ids_below(self, id: int) -> None:
        """An id is a row, so each that is skipped needs a row that nobody uses."""
        skipped = [self.ground.nest.at] * (id - len(self.walkers.positions))
        self.walkers.add(skipped, [_EAST] * len(skipped))

    def counters(self) -> dict[str, int]:
        return {name: self.tally[name] for name in _TALLIES} | {"defenders": int(self.defending.sum())}

    def move(self) -> None:
        self.walkers.separate(self.ant_ids, self.tick)
        self.walkers.move()
        self._crowd = None
        for spider in self.spiders.all.values():
            self.spiders.put(spider)

    def load_of(self, creature: Creature) -> Cargo:
        return CARGOES[self.loads.item(creature.id)] if creature.kind == "ant" else "nothing"

    def top_speed(self, creature: Creature) -> float:
        rules = self.rules
        if creature.kind == "ant":
            return rules.ant_speed * rules.laden_pace if self.loads.item(creature.id) else rules.ant_speed
        return rules.spider_speed if creature.kind == "spider" else 0.0

    def add_creature(self, kind: Kind, position: Vector, heading: Vector = _EAST) -> Creature:
        (id,) = self.walkers.add([position], [heading])
        creature = self.creatures[id] = Creature(id, kind, self.walkers.position_of, self.rules.spider_health)
        if kind == "spider":
            self.spiders.put(creature)
        self.creature_changes += 1
        return creature

    def spawn_spider(self) -> None:
        entrance = self.terrain.on_an_edge(self.random)
        self.add_creature("spider", entrance, seek(entrance, self.terrain.nest.position, 1))

    def add_food(self, kind: Cargo, position: Vector, pieces: int) -> None:
        self.foods_made += 1
        self.leaf_changes += kind == "leaf"
        food = Food(self.foods_made, kind, self.terrain.nearest_free(position), pieces)
        (self.leaves if kind == "leaf" else self.bodies).put(food)

    def spawn_leaf(self) -> None:
        """Picks two random places, and uses the one farther from the nest."""
        places = (self.terrain.anywhere(self.random) for _ in range(2))
        self.add_food("leaf", max(places, key=self.terrain.from_nest), self.rules.leaf_pieces)

    def kill(self, creature: Creature) -> None:
        id, creature.is_gone = creature.id, True
        del self.creatures[id]
        self.walkers.stop(id)
        self.creature_changes += 1
        if creature.kind == "spider":
            self.tally["spiders_killed"] += 1
            self.spiders.remove(creature)
            self.add_food("body", creature.position, pieces=1)
            if len(self.spiders.all) + len(self.spiders_due) < self.usual_spiders:
                self.spiders_due.append(self.tick + ticks(self.rules.spider_return))
        else:
            self.tally["ants_lost"] += 1
            self.ant_ids, self._crowd = self.ant_ids[self.ant_ids != id], None
            self.defending[id] = False
            self.events.append(ActorEvent(COLONY_ID, "ant_lost", {"where": Place(creature.position)}))
