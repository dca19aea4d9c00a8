"""Random charts with regions reach the same states as in sismic, leaving and entering the same ones.

The charts keep to what both agree on. sismic does not re-enter all regions for a transition between two,
does not start the other regions for a target inside one, and raises an error where we settle a conflict.
"""

import json
from collections import Counter
from random import Random

from sismic.exceptions import ConflictingTransitionsError
from sismic.interpreter import Interpreter
from sismic.model import (
    BasicState,
    CompoundState,
    DeepHistoryState,
    OrthogonalState,
    ShallowHistoryState,
    Statechart,
    Transition,
)

from behave_studio import Agent, load
from language_support import Body, host, write

EVENTS = ("e0", "e1", "e2")


class RandomChart:
    def __init__(self, random):
        self.random, self.lineages, self.kinds, self.bodies = random, {}, {}, {}
        self.theirs = Statechart("random")
        self.add((), "states")
        for source in list(self.lineages)[1:]:
            for event in EVENTS:
                if random.random() < 0.45:
                    self.connect(source, event)

    def add(self, above, kind):
        name, random = f"s_{len(self.lineages)}", self.random
        self.lineages[name], self.kinds[name] = (*above, name), kind
        body = self.bodies[name] = {"enter": {"say": f"+{name}"}, "exit": {"say": f"-{name}"}}
        state = {"leaf": BasicState, "states": CompoundState, "regions": OrthogonalState}[kind](name)
        self.theirs.add_state(state, above[-1] if above else None)
        if kind != "leaf":
            kinds = (
                ("states", "states", "states", "leaf")
                if kind == "regions"
                else ("leaf", "leaf", "states", "regions")
            )
            kinds = kinds if len(above) < 4 else ("leaf",)
            kinds = kinds if above else ("regions", "regions", "states", "leaf")
            children = [self.add((*above, name), random.choice(kinds)) for _ in range(random.randint(2, 3))]
            body[kind] = {child: self.bodies[child] for child in children}
        if kind == "states":
            body["initial"] = state.initial = random.choice(children)
            if above and random.random() < 0.4:
                body["history"] = random.choice(("shallow", "deep"))
                history = DeepHistoryState if body["history"] == "deep" else ShallowHistoryState
                self.theirs.add_state(history(f"history of {name}", memory=state.initial), name)
                state.initial = f"history of {name}"
        return name

    def connect(self, source, event):
        targets = [target for target in list(self.lineages)[1:] if self.is_agreed(source, target)]
        siblings = [target for target in targets if self.lineages[target][:-1] == self.lineages[source][:-1]]
        if targets := (siblings if self.random.random() < 0.8 else targets):
            target, guard = self.random.choice(targets), self.random.choice(("a", "not a", "a or not a"))
            self.bodies[source].setdefault("transitions", []).append(
                {"on": event, "when": guard, "to": target}
            )
            self.theirs.add_transition(Transition(source, target, event=event, guard=guard))

    def is_agreed(self, source, target):
        above_target = self.lineages[target][:-1]
        shared = [state for state in above_target if state in self.lineages[source][:-1]]
        return all(self.kinds[state] == "states" for state in above_target[len(shared) - 1 :])

    def text(self):
        top = {key: self.bodies["s_0"][key] for key in ("states", "initial")}
        return json.dumps({"events": EVENTS, "machine": top})


def ours_only(names):
    return [name for name in names if name != "s_0" and not name.startswith("history")]


def test_random_charts_with_regions_do_as_they_do_in_sismic(folder):
    seen = Counter()
    for seed in range(120):
        chart = RandomChart(random := Random(seed))
        agent = Agent(load(write(folder, chart.text()), host), body := Body(), strict=True)
        interpreter = Interpreter(chart.theirs)
        for tick in range(40):
            interpreter.context["a"] = body.a = random.random() < 0.5
            if tick:
                agent.send(event := random.choice(EVENTS))
                interpreter.queue(event)
            try:
                step = interpreter.execute_once()
            except ConflictingTransitionsError:
                break
            agent.tick(tick)
            theirs = [f"-{name}" for name in ours_only(step.exited_states)]
            theirs += [f"+{name}" for name in ours_only(step.entered_states)]
            assert sorted(body.take_log()) == sorted(theirs), (seed, tick)
            assert set(agent.active_states) == set(ours_only(interpreter.configuration)), (seed, tick)
            seen["changes"] += bool(step.transitions)
            seen["in several regions at once"] += len(step.transitions) > 1
            seen["by history"] += any(name.startswith("history") for name in step.entered_states)
    assert min(seen.values()) >= 100, seen
