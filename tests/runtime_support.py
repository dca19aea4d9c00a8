"""A bot to drive tick by tick, and an author of random behaviours that can be edited at random."""

import json
from random import Random

from behave_studio import Agent, Status, load
from language_support import Body, host, write

SUCCESS, FAILURE, RUNNING = Status.SUCCESS, Status.FAILURE, Status.RUNNING


class Bot:
    """An agent on a clock that starts at 0. Each call returns what the body logged during it."""

    def __init__(self, folder, text, host=host, **options):
        self.folder, self.host, self.body, self.now = folder, host, Body(), None
        self.agent = Agent(self.load(text), self.body, **options)

    def load(self, text):
        return load(write(self.folder, text), self.host)

    def tick(self, *events, dt=1, **senses):
        vars(self.body).update(senses)
        for event in events:
            self.agent.send(event)
        self.now = 0 if self.now is None else self.now + dt
        self.status = self.agent.tick(self.now)
        return self.body.take_log()

    def logs(self, count, **options):
        return [self.tick(**options) for _ in range(count)]

    def statuses(self, count, **options):
        """One letter a tick: S, F or R."""
        letters = ""
        for _ in range(count):
            self.tick(**options)
            letters += self.status.name[0]
        return letters

    def states_after(self, *events, **options):
        self.tick(*events, **options)
        return " ".join(self.agent.active_states)

    def reload(self, text):
        self.agent.reload(self.load(text))
        return self.body.take_log()

    def stop(self):
        self.agent.stop()
        return self.body.take_log()


def noisy(name):
    """The keys of a state that logs +name on entering and -name on leaving."""
    return f"enter: {{say: +{name}}}, exit: {{say: -{name}}}"


CONDITIONS = ("a", "b", "not a", "a or b", "x > p", "near", "n % 2 == 0", "random() < 0.6", "1 / x > 0")
CONDITIONS += ("state_time > 0.5", "event('ping')", "true")
DURATIONS = ("0.5", "1", "p", "random() * 2", "1 / x")
MODIFIERS = {
    "name": ("one", "two"),
    "cooldown": DURATIONS,
    "when": CONDITIONS,
    "while": CONDITIONS,
    "chance": ("0.8",),
    "result": ("invert", "success", "failure"),
    "timeout": DURATIONS,
    "repeat": ("2", "forever", "p"),
    "attempts": ("2", "x"),
}
LEAVES = ("job",) * 10 + ("check", "set", "emit", "log", "wait", "wait_until", "succeed", "fail", "idle")
PARENTS = ("sequence", "selector", "parallel", "random", "utility", "if", "machine", "machine")


class Author:
    """Every decision has dice of its own, so that an edit changes a few and leaves the rest as they were.

    It writes for a host with the senses a, b and x, the actions job and say, and the event ping.
    """

    def __init__(self, seed):
        self.seed, self.edits, self.decisions = seed, {}, []

    def dice(self, decision):
        self.decisions.append(decision)
        return Random(f"{self.seed} {decision} {self.edits.get(decision)}")

    def edit(self, random):
        # A machine has one layout among many other decisions, and it is the hardest to reload.
        weights = [12 if decision.endswith("layout") else 1 for decision in self.decisions]
        for decision in random.choices(self.decisions, weights, k=1 + len(self.decisions) // 12):
            self.edits[decision] = random.random()

    def files(self):
        """The text of bot.yaml, and of the inner.yaml that it may run."""
        self.decisions = []
        trees = {"helper": {"args": {"k": 1}, "memory": {"m": 0}, "do": self.helper()}}
        bot = self.names("bot") | {"trees": trees, "tree": self.node("bot", 3, ("helper", "behaviour"), True)}
        return json.dumps(bot), json.dumps(self.names("inner") | {"tree": self.node("inner", 1, ())})

    def names(self, path):
        dice = self.dice(f"{path} names")
        return {
            "params": {"p": dice.choice((1, 2))},
            "memory": {"n": dice.choice((0, 1))},
            "terms": {"near": dice.choice(("x < 2", "x < p"))},
            "events": ["own"],
        }

    def helper(self):
        return [{"set": {"m": "m + k"}}, {"say": "m is {m}"}, self.node("helper", 1, ())]

    def node(self, path, depth, calls, is_parent=False):
        dice = self.dice(f"{path} kind")
        is_parent = is_parent or (depth > 0 and dice.random() < 0.55)
        kind = dice.choice(PARENTS if is_parent else LEAVES + calls * 3)
        node = self.parent(kind, path, depth - 1, calls) if is_parent else self.leaf(kind, path)
        dice = self.dice(f"{path} modifiers")
        node |= {key: dice.choice(values) for key, values in MODIFIERS.items() if dice.random() < 0.08}
        return node | ({"every": "1"} if "chance" in node and dice.random() < 0.5 else {})

    def leaf(self, kind, path):
        dice = self.dice(f"{path} arguments")
        if kind == "behaviour":
            return {kind: "inner.yaml", "with": {"p": dice.choice(("p", "x", "3"))}}
        values = {
            "job": {"label": path, "ticks": dice.choice((0, 1, 3, 9, "p")), "ok": dice.random() < 0.7},
            "check": dice.choice(CONDITIONS),
            "wait_until": dice.choice(CONDITIONS),
            "wait": dice.choice(DURATIONS),
            "set": {"n": "n + 1"},
            "emit": "own",
            "log": "x is {x}",
            "helper": dice.choice(("p", "x")),
        }
        return {kind: values.get(kind)}

    def parent(self, kind, path, depth, calls):
        dice = self.dice(f"{path} options")
        if kind == "machine":
            return {kind: self.machine(path, depth, calls)}
        if kind == "if":
            sides = ("then", "else")[: dice.randint(1, 2)]
            return {"if": dice.choice(CONDITIONS)} | {
                s: self.node(f"{path}.{s}", depth, calls) for s in sides
            }
        order = self.dice(f"{path} children")
        children = [
            self.node(f"{path}.{i}", depth, calls) for i in order.sample(range(4), order.randint(1, 3))
        ]
        if key := {"random": "weight", "utility": "score"}.get(kind):
            children = [child | {key: dice.choice(("1", "x", "p", "2 - x"))} for child in children]
        options = {
            "parallel": {"until": dice.choice(("all", "any"))},
            "utility": {"inertia": "0.5"},
            "random": {},
        }
        return {kind: children} | options.get(kind, {"reactive": dice.random() < 0.5})

    def machine(self, path, depth, calls):
        layout = self.dice(f"{path} layout")
        names = layout.sample("ABCDE", layout.randint(2, 4))
        parents = {name: layout.choice(["", "", *names[:index]]) for index, name in enumerate(names)}

        def below(owner):
            children = [name for name in names if parents[name] == owner]
            return children + [name for child in children for name in below(child)]

        def inside(owner):
            dice = self.dice(f"{path}.{owner} interrupts")
            states = {name: state(name) for name in names if parents[name] == owner}
            key = "regions" if self.dice(f"{path}.{owner} regions layout").random() < 0.3 else "states"
            if dice.random() < 0.6:
                return {key: states}
            return {key: states, "interrupts": [self.transition(dice, below(owner), ())]}

        def state(name):
            dice = self.dice(f"{path}.{name} state")
            written = {"enter": {"say": f"+{name}"}, "exit": {"say": f"-{name}"}}
            if below(name):
                written |= inside(name) | dice.choice(({}, {"history": "deep"}, {"history": "shallow"}))
            elif dice.random() < 0.15:
                return written | {"final": dice.choice(("success", "failure"))}
            targets, results = [*names, "previous", "back", None], ("success", "failure")
            transitions = [self.transition(dice, targets, results) for _ in range(dice.randint(0, 2))]
            written |= {"transitions": transitions} if transitions else {}
            return written | {"do": self.node(f"{path}.{name}", depth - 1, calls)}

        return inside("")

    def transition(self, dice, targets, results):
        when = {"when": dice.choice(CONDITIONS)}
        on = {"on": dice.choice(("ping", "own", ["ping", "own", *results], *results))}
        causes = (when, on, on, on | when, when | {"for": "0.5"}, {"after": dice.choice(DURATIONS)})
        target = dice.choice(targets)
        return dice.choice(causes) | ({"to": target} if target else {"do": {"say": "stayed"}})
