"""What must hold for any behaviour, whatever is edited while it runs."""

from collections import Counter
from contextlib import suppress
from random import Random

import py_trees
from hypothesis import given, settings
from hypothesis import strategies as st

import language_support as toy
from behave_studio import Agent, Host, Status, load
from behave_studio.runtime.probe import Probe
from runtime_support import Author

host = Host("ledger")
host.event("ping")
for sense in (toy.a, toy.b, toy.x):
    host.sense(sense)
host.action(toy.say)

seeds = st.integers(0, 2**32)


@host.action
def job(me, label: str, ticks: int, ok: bool):
    key = (label, len(me.log))
    me.log.append(("start", key))
    try:
        for _ in range(ticks):
            me.log.append(("step", key))
            yield
    except GeneratorExit:
        me.log.append(("halt", key))
        raise
    me.log.append(("end", key))
    return ok


def written(folder, author, comment=""):
    bot, inner = author.files()
    toy.write(folder, comment + inner, "inner.yaml")
    return load(toy.write(folder, comment + bot), host)


def stir(agent, random):
    body = agent.body
    body.a, body.b = body.a ^ (random.random() < 0.25), body.b ^ (random.random() < 0.25)
    body.x = random.choice((body.x, body.x, 0, 1, 3))
    for _ in range(random.choice((0, 0, 0, 1, 2))):
        agent.send("ping")


def story(agent, seed, versions, between=lambda tick: None):
    """All that can be seen of 30 ticks. `versions` says what to reload before which tick."""
    random, seen = Random(seed), []
    for tick in range(30):
        if tick in versions:
            with suppress(ZeroDivisionError):
                agent.reload(versions[tick])
        between(tick)
        stir(agent, random)
        with suppress(ZeroDivisionError):
            agent.tick(tick / 4)
        seen.append((len(agent.body.log), agent.active_states, dict(agent.memory)))
    agent.stop()
    return seen, agent.body.log


def edited_versions(folder, seed):
    author, random = Author(seed), Random(seed)
    first, later = written(folder, author), {}
    for tick in (10, 20):
        author.edit(random)
        later[tick] = written(folder, author)
    return first, later


class Ledger:
    def __init__(self, agent):
        self.agent, self.read, self.jobs, self.states = agent, 0, set(), Counter()

    def audit(self):
        """Checks the log since the last audit, and returns how often each job stepped in it."""
        log, steps = self.agent.body.log, Counter()
        for entry in log[self.read :]:
            match entry:
                case ("start", key):
                    self.jobs.add(key)
                case ("step", key):
                    steps[key] += 1
                case ("halt" | "end", key):
                    self.jobs.remove(key)
                case str() if entry[0] in "+-":
                    self.states[entry[1:]] += 1 if entry[0] == "+" else -1
                    assert self.states[entry[1:]] >= 0
        self.read = len(log)
        assert +self.states == Counter(self.agent.active_states)
        return steps


@settings(max_examples=20)
@given(seeds)
def test_every_action_ends_or_is_halted_once_and_states_balance_through_any_edit(folder, seed):
    author, random = Author(seed), Random(seed)
    versions = [written(folder, author)]
    for _ in range(3):
        author.edit(random)
        versions.append(written(folder, author))
    ledger = Ledger(agent := Agent(versions[0], toy.Body(), seed=seed))
    for tick in range(80):
        while random.random() < 0.25:
            agent.reload(random.choice(versions))
            assert not ledger.audit()
        stir(agent, random)
        agent.tick(tick / 4)
        steps = ledger.audit()
        assert ledger.jobs <= steps.keys(), "an action was neither resumed nor halted"
        assert set(steps.values()) <= {1}
    agent.stop()
    ledger.audit()
    assert (ledger.jobs, agent.active_states) == (set(), ())
    assert all("division by zero" in fault.message for fault in agent.faults)


@settings(max_examples=20)
@given(seeds)
def test_reloading_the_same_text_or_only_new_comments_is_invisible(folder, seed):
    author = Author(seed)
    first, same, commented = (written(folder, author, comment) for comment in ("", "", "# A note.\n\n"))
    reloads = {tick: commented if tick % 2 else same for tick in range(30)}
    plain, reloaded = Agent(first, toy.Body(), seed=seed), Agent(first, toy.Body(), seed=seed)
    assert story(reloaded, seed, reloads) == story(plain, seed, {})
    assert {fault.message for fault in reloaded.faults} == {fault.message for fault in plain.faults}


@settings(max_examples=20)
@given(seeds)
def test_tracing_and_strictness_change_nothing_that_an_agent_does(folder, seed):
    first, later = edited_versions(folder, seed)
    plain, traced = Agent(first, toy.Body(), seed=seed), Agent(first, toy.Body(), seed=seed)
    probe, frames = Probe(traced), []

    def meddle(tick):
        if tick in (0, 17):
            probe.attach(frames.append)
        if tick == 14:
            probe.detach()
            probe.evaluate("near and state_time > 0")

    expected = story(plain, seed, later)
    assert story(traced, seed, later, meddle) == expected
    assert (traced.faults, len(frames)) == (plain.faults, 27)
    assert story(Agent(first, toy.Body(), seed=seed, strict=True), seed, later) == expected


@settings(max_examples=20)
@given(seeds)
def test_inside_a_py_trees_tree_it_does_what_its_own_tick_does_and_visitors_see_it_all(folder, seed):
    first, later = edited_versions(folder, seed)
    plain, inside = (Agent(first, toy.Body(), seed=seed) for _ in range(2))
    node, frames = inside.as_behaviour(lambda: tree.count / 4), []
    tree = py_trees.trees.BehaviourTree(py_trees.decorators.PassThrough("above", node))
    tree.add_visitor(snapshot := py_trees.visitors.SnapshotVisitor())
    tree.setup()
    for tick in range(30):
        for agent in (plain, inside):
            if tick in later:
                agent.reload(later[tick])
            stir(agent, Random(seed + tick))
        if tick == 5:
            Probe(inside).attach(frames.append)
        if tick == 25:
            plain.stop()
            tree.root.stop(Status.INVALID)
        tree.tick()
        assert tree.root.status is plain.tick(tick / 4)
        assert (inside.body.log, inside.active_states) == (plain.body.log, plain.active_states)
        assert dict(inside.memory) == dict(plain.memory)
        assert tree.tip().id in snapshot.visited
        seen = [each for each in node.children[0].iterate() if each.id in snapshot.visited]
        assert all(each in seen for each in node.children[0].iterate() if each.status is Status.RUNNING)
        if frames and tick not in (*later, 25):  # a frame also has what ran since the last tick
            ended = {part for part, visit in frames[-1].visits.items() if visit.outcome == "success"}
            assert ended <= {each.node for each in seen} <= set(frames[-1].visits)
    assert py_trees.display.unicode_tree(tree.root).count("\n") == len(list(tree.root.iterate()))
