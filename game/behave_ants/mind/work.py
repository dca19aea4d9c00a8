"""The actions that are not walks. Each can be done while walking, under a `parallel`."""

from behave_ants.mind.me import Me
from behave_ants.mind.words import Steps, host, refuse
from behave_ants.settings import REACH
from behave_ants.things import Creature, Food
from behave_studio import Context
from behave_studio.steering import distance


@host.action
def pick_up(me: Me, food: Food | None, context: Context) -> Steps:
    """Take a piece of a leaf, or a dead spider, from within reach. It fails if another ant is quicker."""
    if me.creature.kind != "ant":
        return refuse(context, "only an ant carries things")
    if me.resumed.pop("pick_up", None) is None:
        if me.meadow.load_of(me.creature) != "nothing":
            return refuse(context, "it already carries something")
        if food is None or food.is_gone or distance(me.position, food.position) > REACH:
            return refuse(context, "that food is not within reach")
        me.do("take", food.id)
        me.progress["pick_up"] = ()
        yield
    return me.meadow.load_of(me.creature) != "nothing" or refuse(context, "another ant took the last of it")


@host.action
def unload(me: Me, context: Context) -> Steps:
    """Add what this ant carries to the colony's food. It fails outside the nest."""
    if me.resumed.pop("unload", None) is not None:
        return True
    if me.meadow.load_of(me.creature) == "nothing":
        return refuse(context, "it carries nothing")
    if me.meadow.terrain.from_nest(me.position):
        return refuse(context, "it is not in the nest")
    me.do("unload")
    me.progress["unload"] = ()
    yield
    return True


@host.action
def lay_scent(me: Me, context: Context) -> Steps:
    """Leave scent wherever this ant goes. It never ends."""
    while me.creature.kind == "ant":
        me.do("mark")
        yield
    return refuse(context, "only an ant has a scent")


@host.action
def bite(me: Me, enemy: Creature | None, context: Context) -> Steps:
    """Bite an enemy whenever it is within reach. It succeeds when that enemy dies."""
    if enemy is None or {me.creature.kind, enemy.kind} != {"ant", "spider"}:
        return refuse(context, "ants bite only spiders, and spiders only ants")
    while not enemy.is_gone:
        if me.meadow.tick >= me.creature.next_bite and distance(me.position, enemy.position) <= REACH:
            me.do("bite", enemy.id)
        yield
    return True


@host.action
def raise_alarm(me: Me, spider: Creature | None, context: Context) -> bool:
    """Send `alarm` to the ants within earshot."""
    if me.creature.kind != "ant":
        return refuse(context, "only an ant can raise the alarm")
    if spider is None or spider.kind != "spider" or spider.is_gone:
        return refuse(context, "there is no spider to warn of")
    me.do("alarm", spider.id)
    return True


@host.action
def call_defenders(me: Me, count: int, context: Context) -> bool:
    """For the colony: have this many ants `on_duty`. Unladen ants near the nest are called first."""
    if me.creature.kind != "colony":
        return refuse(context, "only the colony gives orders")
    count = min(max(0, count), len(me.meadow.ant_ids))
    if count != me.meadow.defending.sum():
        me.do("defend", count)
    return True
