"""What expressions can read. Distances are in ant lengths."""

from behave_ants.mind.me import Me
from behave_ants.mind.words import host
from behave_ants.things import Cargo, Creature, Food, Place, Thing, tile_at
from behave_studio import steering

FAR = 999
"""The distance to `none`. Finite, for arithmetic."""


@host.sense
def nest(me: Me) -> Place:
    """The middle of the nest."""
    return me.meadow.terrain.nest


@host.sense
def my_place(me: Me) -> Place:
    """Where this creature stands now. Put it in memory to come back later."""
    return Place(me.position)


@host.sense
def nearest_leaf(me: Me) -> Food | None:
    """The nearest leaf in sight, or none."""
    return me.meadow.leaves.nearest(me.position)


@host.sense
def nearest_body(me: Me) -> Food | None:
    """The nearest dead spider in sight, or none."""
    return me.meadow.bodies.nearest(me.position)


@host.sense
def nearest_enemy(me: Me) -> Creature | None:
    """The nearest spider in sight, or for a spider the nearest ant; or none."""
    meadow = me.meadow
    if me.creature.kind != "spider":
        return meadow.spiders.nearest(me.position)
    ants = meadow.crowd.near(me.position, meadow.rules.sight)
    return meadow.creatures[ants.item(0)] if ants.size else None


@host.sense
def distance(me: Me, to: Place | None) -> float:
    """How far away a place or thing is. 999 for none."""
    return FAR if to is None else steering.distance(me.position, to.position)


@host.sense
def from_nest(me: Me, place: Place | None) -> float:
    """How far a place or thing is from the rim of the nest: 0 inside it, and 999 for none."""
    return FAR if place is None else me.meadow.terrain.from_nest(place.position)


@host.sense
def gone(me: Me, thing: Thing | None) -> bool:
    """The food has been taken, or the creature is dead. True for none."""
    return thing is None or thing.is_gone


@host.sense
def load(me: Me) -> Cargo:
    """What this ant carries."""
    return me.meadow.load_of(me.creature)


@host.sense
def health(me: Me) -> float:
    """From 1, unhurt, down to 0. Spiders heal, and ants do not."""
    return me.creature.health / me.creature.full_health


@host.sense
def scent_here(me: Me) -> float:
    """The scent on this tile, from 0 to 1."""
    return me.meadow.scent.at(tile_at(me.position))


@host.sense
def on_duty(me: Me) -> bool:
    """The colony has called this ant to defend."""
    return me.creature.kind == "ant" and me.meadow.defending.item(me.creature.id)


@host.sense
def ants_alive(me: Me) -> int:
    """How many ants the colony has."""
    return len(me.meadow.ant_ids)


@host.sense
def food_needed(me: Me) -> int:
    """How much more food the ants need to win."""
    return max(0, me.meadow.goal - me.meadow.tally["food"])


@host.sense
def spiders_near_nest(me: Me, within: float) -> int:
    """How many spiders are that near the rim of the nest. It checks every spider: use it in the colony."""
    meadow = me.meadow
    return sum(meadow.terrain.from_nest(spider.position) <= within for spider in meadow.spiders.all.values())
