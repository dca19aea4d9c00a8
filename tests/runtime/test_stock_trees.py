"""Random trees do what the same trees do when built from py_trees' own classes."""

import json
from random import Random

import py_trees
from hypothesis import given
from hypothesis import strategies as st
from py_trees import composites, decorators
from py_trees.common import ParallelPolicy, Status

from language_support import Body
from runtime_support import FAILURE, RUNNING, SUCCESS, Bot

RESULTS = {
    "invert": decorators.Inverter,
    "success": decorators.FailureIsSuccess,
    "failure": decorators.SuccessIsFailure,
}
MODIFIERS = {"while": "ab", "result": tuple(RESULTS), "repeat": (1, 2, 3), "attempts": (1, 2, 3)}


class Work(py_trees.behaviour.Behaviour):
    def __init__(self, body, job, ticks, ok):
        super().__init__(job)
        self.body, self.ticks, self.ok = body, ticks, ok

    def initialise(self):
        self.left = self.ticks
        self.body.log.append(f"start {self.name}")

    def update(self):
        self.left -= 1
        if self.left >= 0:
            return RUNNING
        self.body.log.append(f"end {self.name}")
        return SUCCESS if self.ok else FAILURE

    def terminate(self, new_status):
        if new_status is Status.INVALID and self.status is RUNNING:
            self.body.log.append(f"halt {self.name}")


class Check(py_trees.behaviour.Behaviour):
    def __init__(self, body, sense):
        super().__init__(sense)
        self.body = body

    def update(self):
        return SUCCESS if getattr(self.body, self.name) else FAILURE


def random_tree(random, depth, path="n"):
    if depth and (path == "n" or random.random() < 0.6):
        kind = random.choice(("sequence", "selector", "parallel"))
        node = {kind: [random_tree(random, depth - 1, f"{path}{i}") for i in range(random.randint(1, 3))]}
        is_parallel = kind == "parallel"
        node |= (
            {"until": random.choice(("all", "any"))} if is_parallel else {"reactive": random.random() < 0.5}
        )
    elif random.random() < 0.3:
        node = {"check": random.choice("ab")}
    else:
        node = {"work": {"job": path, "ticks": random.randint(0, 3), "ok": random.random() < 0.6}}
    return node | {key: random.choice(values) for key, values in MODIFIERS.items() if random.random() < 0.1}


def stock(node, body):
    kind, value = next(iter(node.items()))
    if kind == "work":
        built = Work(body, **value)
    elif kind == "check":
        built = Check(body, value)
    elif kind == "parallel":
        policy = ParallelPolicy.SuccessOnOne() if node["until"] == "any" else ParallelPolicy.SuccessOnAll()
        built = composites.Parallel(kind, policy, [stock(child, body) for child in value])
    else:
        composite = composites.Sequence if kind == "sequence" else composites.Selector
        built = composite(kind, not node["reactive"], [stock(child, body) for child in value])
    if "attempts" in node:
        built = decorators.Retry("attempts", built, node["attempts"])
    if "repeat" in node:
        built = decorators.Repeat("repeat", built, node["repeat"])
    if "result" in node:
        built = RESULTS[node["result"]]("result", built)
    if "while" in node:
        built = decorators.EternalGuard("while", built, lambda: getattr(body, node["while"]))
    return built


@given(st.integers(0, 2**32))
def test_a_random_tree_starts_ends_and_halts_its_actions_as_stock_py_trees_does(folder, seed):
    random, body = Random(seed), Body()
    tree = random_tree(random, 3)
    ours, theirs = Bot(folder, json.dumps({"tree": tree})), stock(tree, body)
    for _ in range(25):
        body.a, body.b = body.a ^ (random.random() < 0.3), body.b ^ (random.random() < 0.3)
        theirs.tick_once()
        assert (ours.tick(a=body.a, b=body.b), ours.status) == (body.take_log(), theirs.status)
    theirs.stop(Status.INVALID)
    assert ours.stop() == body.take_log()


def test_every_node_has_what_its_stock_class_would_give_it(make):
    bot = make("tree: {selector: [{parallel: [{sequence: [idle]}], when: a}]}")
    bot.tick(a=True)
    leaf = py_trees.behaviours.Running("leaf")
    sequence = composites.Sequence("sequence", True, [leaf])
    guard = decorators.PassThrough(
        "guard", composites.Parallel("all", ParallelPolicy.SuccessOnAll(), [sequence])
    )
    root, stock_root = bot.agent._tree.root, composites.Selector("root", False, [guard])
    for ours, stock in zip(root.iterate(), stock_root.iterate(), strict=True):
        assert [name for name in vars(stock) if not hasattr(ours, name)] == []
        assert all(child.parent is ours for child in ours.children)
    assert len({node.id for node in root.iterate()}) == 5
    assert "idle" in py_trees.display.unicode_tree(root, show_status=True)
