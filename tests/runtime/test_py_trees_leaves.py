"""`host.leaf`: hand-written py_trees behaviours inside a YAML behaviour."""

from random import Random

import py_trees
import pytest
from py_trees import behaviours, composites, decorators

import language_support as toy
from behave_studio import Host, Status


class Dock(py_trees.behaviour.Behaviour):
    """Logs its life cycle. `breaks` names the method that raises, once."""

    def __init__(self, me, results="RS", name="", breaks=""):
        super().__init__(name or "dock")
        self.me, self.results, self.prefix, self.breaks = me, results, name, breaks

    def note(self, what):
        self.me.log.append(self.prefix + what)
        if self.breaks and what.startswith(self.breaks):
            self.breaks = ""
            raise OSError("jammed")

    def setup(self, **arguments):
        self.note(" ".join(["setup", *arguments]))

    def initialise(self):
        self.left = list(self.results)
        self.note("initialise")

    def update(self):
        self.note("update")
        self.feedback_message = f"{len(self.left)} m to go"
        return {"R": Status.RUNNING, "S": Status.SUCCESS, "F": Status.FAILURE}.get(self.left.pop(0))

    def terminate(self, new_status):
        self.note(f"terminate {new_status.name}")

    def shutdown(self):
        self.note("shutdown")


def host_with(make):
    host = Host("harbour")
    host.sense(toy.a)
    host.leaf("dock", make)
    host.leaf("moor", lambda me: Dock(me, name="moor "))
    return host


def test_it_is_set_up_once_lives_as_in_py_trees_and_is_shut_down_with_the_agent(make):
    bot = make("tree: {dock: , while: not a}", host_with(Dock), strict=True)
    assert bot.logs(3) == [
        ["setup", "initialise", "update"],
        ["update", "terminate SUCCESS"],
        ["initialise", "update"],
    ]
    assert [bot.tick(a=True), bot.tick()] == [["terminate INVALID"], []]
    assert [bot.stop(), bot.stop()] == [["shutdown"], []]
    assert bot.tick(a=False) == ["setup", "initialise", "update"]
    assert bot.stop() == ["terminate INVALID", "shutdown"]


def test_each_place_of_each_agent_has_its_own(make):
    made = []
    host = host_with(lambda me: made.append(me) or Dock(me))
    bots = [make("tree: [dock, dock]", host) for _ in range(2)]
    assert [bot.statuses(6) for bot in bots] == ["RRSRRS"] * 2
    assert list(map(id, made)) == [id(bot.body) for bot in bots for _ in range(2)]


def test_a_reload_keeps_it_while_it_has_a_place_and_then_shuts_it_down(make):
    bot = make("tree: [{dock: , name: go}]", host_with(lambda me: Dock(me, "RRRS")), strict=True)
    bot.tick()
    assert bot.reload("tree: [{dock: , name: go}, idle]") + bot.tick() == ["update"]
    log = bot.reload("tree: [{dock: , name: go, timeout: 9s}]") + bot.tick()
    assert log == ["terminate INVALID", "initialise", "update"]
    assert bot.reload("tree: [{moor: , name: go}]") == ["terminate INVALID", "shutdown"]
    assert bot.tick()[0] == "moor setup"


def test_the_feedback_of_a_subtrees_tip_is_its_reason(make):
    host = host_with(lambda me: composites.Sequence("both", True, [behaviours.Success("ok"), Dock(me, "RF")]))
    bot = make("tree: {selector: [dock, idle]}", host, trace=True)
    bot.tick()
    assert "2 m to go" in bot.agent.explain()
    bot.tick()
    assert "1 m to go" in next(line for line in bot.agent.explain().splitlines() if "not dock" in line)


@pytest.mark.parametrize("breaks", ["setup", "initialise", "update", "terminate", "shutdown"])
def test_what_it_raises_is_a_fault_and_it_can_run_again(make, breaks):
    bot = make("tree: dock", host_with(lambda me: Dock(me, breaks=breaks)))
    assert "RS" in bot.statuses(4)
    bot.stop()
    assert [fault.message for fault in bot.agent.faults] == ["`dock` failed: OSError: jammed"]


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda me: None, "must give a py_trees behaviour"),
        (lambda me: Dock(me, "?"), "`update` must return"),
        (lambda me: decorators.Inverter("not", Dock(me)).decorated, "in a tree already"),
    ],
)
def test_a_leaf_that_cannot_work_is_a_clear_fault(make, function, words):
    bot = make("tree: dock", host_with(function))
    assert bot.statuses(1) == "F"
    assert words in bot.agent.faults[0].message


def test_a_behaviour_in_place_of_its_function_is_refused():
    with pytest.raises(TypeError, match="needs a function"):
        host_with(behaviours.Success("ok"))


def test_a_tree_around_the_agent_sets_it_up_visits_it_and_shuts_it_down_once(make):
    bot = make("tree: dock", host_with(Dock), strict=True)
    tree = py_trees.trees.BehaviourTree(bot.agent.as_behaviour(lambda: 0))
    tree.add_visitor(snapshot := py_trees.visitors.SnapshotVisitor())
    tree.setup(ros="node")
    tree.tick()
    assert isinstance(tree.tip(), Dock) and snapshot.visited[tree.tip().id] is Status.RUNNING
    tree.root.stop(Status.INVALID)
    assert bot.body.take_log() == ["setup ros", "initialise", "update", "terminate INVALID"]
    bot.reload("tree: dock  # saved")
    assert bot.reload("tree: moor") == ["shutdown"]
    tree.tick()
    tree.shutdown()
    assert bot.body.take_log() == ["moor setup ros", "moor initialise", "moor update", "moor shutdown"]


def stock_subtree(me, random, depth=3):
    if not depth or random.random() < 0.2:
        return Dock(me, "R" * random.randrange(3) + random.choice("SF"), f"{random.random():.4f} ")
    one, *more = (stock_subtree(me, random, depth - 1) for _ in range(3))
    memory = random.random() < 0.5
    return random.choice(
        [
            lambda: composites.Sequence("all", memory, [one, *more]),
            lambda: composites.Selector("any", memory, [one, *more]),
            lambda: composites.Parallel("both", py_trees.common.ParallelPolicy.SuccessOnAll(), [one, *more]),
            lambda: decorators.Inverter("not", one),
            lambda: decorators.Retry("retry", one, 2),
            lambda: decorators.Repeat("repeat", one, 2),
            lambda: decorators.RunningIsFailure("hasty", one),
        ]
    )()


@pytest.mark.parametrize("seed", range(30))
def test_a_random_subtree_gets_the_very_calls_that_a_stock_tree_would_make(make, seed):
    text = "tree: {dock: , while: not a}"
    bot, body = make(text, host_with(lambda me: stock_subtree(me, Random(seed))), strict=True), toy.Body()
    tree, random = py_trees.trees.BehaviourTree(stock_subtree(body, Random(seed))), Random(seed)
    tree.setup()
    for tick in range(20):
        if tick and (is_halted := random.random() < 0.2):
            if tree.root.status is Status.RUNNING:
                tree.root.stop(Status.INVALID)
            assert bot.tick(a=is_halted) == body.take_log()
        tree.tick()
        assert (bot.tick(a=False), bot.status) == (body.take_log(), tree.root.status)
        if tick == 10:
            assert bot.reload(text) == []


def test_a_restored_leaf_that_is_halted_before_it_has_begun_is_not_terminated(make):
    bot = make("tree: {dock: , while: not a}", host_with(Dock), strict=True)
    bot.agent.as_behaviour(lambda: 0)
    bot.tick()
    bot.agent.restore(bot.agent.save())
    assert bot.tick(a=True) == ["terminate INVALID", "shutdown"]
