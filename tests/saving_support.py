"""A host whose things can be saved, and an author of random behaviours that use all of the language."""

import json

import language_support
from behave_studio import Host
from language_support import Place
from runtime_support import Author

host = Host("toy")
host.event("ping")
host.event("noise", where=Place, loudness=float)
host.type(
    Place,
    fields=["name"],
    save=lambda place: place.name,
    load=lambda me, name: None if name in me.coins.get("gone", ()) else Place(name.strip()),
)
for name in ("a", "b", "x"):
    host.sense(getattr(language_support, name))
for name in ("say", "work"):
    host.action(getattr(language_support, name))


@host.sense
def places(me) -> list[Place]:
    return [Place(name) for name in ("gate", "well", "tower")[: 3 - int(me.x)]]


@host.action
def find(me) -> Place | None:
    return Place(f"at {me.x:g}") if me.a else None


def through_json(data):
    return json.loads(json.dumps(data, allow_nan=False, sort_keys=True))


class TeamAuthor(Author):
    """Adds teams, things, loops and the later modifiers. `work_ticks` are how long its actions may run."""

    def __init__(self, seed, work_ticks=(0,)):
        super().__init__(seed)
        self.work_ticks = work_ticks

    def names(self, path):
        names = super().names(path)
        names["memory"] |= {
            "calls": {"default": 0, "shared": True},
            "goal": {"type": "place", "shared": True},
            "seen": {"type": "list", "of": "place"},
        }
        return names | {"events": {"own": None, "call": {"where": "place"}}, "tokens": {"turn": 1}}

    def node(self, path, depth, calls, is_parent=False):
        node, dice = super().node(path, depth, calls, is_parent), self.dice(f"{path} later")
        if "sequence" in node and not node["reactive"] and dice.random() < 0.6:
            node["resume"] = True
        if "parallel" in node and dice.random() < 0.4:
            node["until"] = min(2, len(node["parallel"]))
        if dice.random() < 0.15:
            item = f"item{path.count('.')}{path[0]}"
            do = [{"say": f"{{{item}}}"}, node, {"wait": "0.25"}]
            until = dice.choice(("all", "any"))
            node = {"for_each": dice.choice(("places", "seen + [goal]", "[1, x]")), "as": item, "do": do}
            node["until"] = until
        extras = {"token": "turn", "finally": {"say": f"after {path}"}}
        node |= {key: value for key, value in extras.items() if dice.random() < 0.15}
        return node | ({"disabled": True} if not is_parent and dice.random() < 0.03 else {})

    def leaf(self, kind, path):
        if kind != "job":
            return super().leaf(kind, path)
        dice = self.dice(f"{path} arguments")
        work = {"work": {"job": path, "ticks": dice.choice(self.work_ticks), "ok": dice.random() < 0.7}}
        others = (
            {"find": None, "into": "goal"},
            {"set": {"calls": "calls + 1", "seen": "without(seen, goal) + [goal]"}},
            {"emit": "call", "with": {"where": "goal"}, "to": dice.choice(("team", "self"))},
            {"wait_for": "call", "where": "event.where == goal"},
            {"wait_for": "noise", "where": "event.where != none and event.loudness > 4"},
            {"wait_until": "age(calls) > 0.6 and age(n) > 0.3"},
            {"wait": "1"},
        )
        return work if dice.random() < 0.45 else dice.choice(others)
