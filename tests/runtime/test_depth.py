"""The deepest behaviours that load also run traced, reload and restore, within Python's recursion limit."""

import pytest
from py_trees.trees import BehaviourTree

from behave_studio import BehaviourError
from behave_studio.runtime.probe import Probe

WRAPPERS = {
    "sequence": "[INNER]",
    "parallel": "{parallel: [INNER]}",
    "random": "{random: [INNER]}",
    "utility": "{utility: [{random: [INNER], score: 1}]}",
    "modifiers": "{sequence: [INNER], cooldown: 0, when: a, while: a, chance: 1, timeout: 9s, repeat: 2}",
    "machine": "{machine: {states: {s: {do: INNER}}}}",
}
# The longest chain of terms, on the longest chain of maps.
NAMES = "terms:\n  t0: best(m56)\n" + "".join(f"  t{n + 1}: t{n}\n" for n in range(56))
NAMES += "maps:\n  m0: {layers: [{from: coins}]}\n" + "".join(
    f"  m{n + 1}: {{layers: [{{from: coins, weight: best(m{n})}}]}}\n" for n in range(56)
)


def nested(wrapper, levels):
    """Named trees of ten levels each, since YAML alone cannot nest as deep as nodes may."""
    trees, node = "trees:\n  unused: idle\n", "{work: {ticks: 9 * t56}}"
    for level in range(1, levels + 1):
        node = WRAPPERS[wrapper].replace("INNER", node)
        if level % 10 == 0:
            trees, node = f"{trees}  n{level}: {node}\n", f"n{level}"
    return f"{NAMES}{trees}tree: [{{check: best(m56) > 0}}, {{check: t56 > 0}}, {node}]"


def deepest(bot, text_at):
    fits, too_deep = 1, 256
    while too_deep - fits > 1:
        middle = (fits + too_deep) // 2
        try:
            bot.load(text_at(middle))
            fits = middle
        except BehaviourError as error:
            assert {found.code for found in error.diagnostics if found.severity == "error"} == {"limit"}
            too_deep = middle
    assert fits > 10
    return text_at(fits)


def check_runs(make, text_at):
    text = deepest(make("tree: idle"), text_at)
    bot = make(text, strict=True)
    Probe(bot.agent).attach(lambda frame: None)
    assert bot.tick(a=True, coins={(0, 0): 1}) == ["start work"]
    assert [bot.reload(text), bot.tick()] == [[], []]
    bot.agent.restore(bot.agent.save())
    tree = BehaviourTree(bot.agent.as_behaviour(lambda: bot.now))
    tree.tick()
    assert tree.tip().name.startswith("work")
    assert bot.reload("tree: idle") == ["halt work", "start work", "halt work"]


@pytest.mark.parametrize("wrapper", WRAPPERS)
def test_the_deepest_tree_runs(make, wrapper):
    check_runs(make, lambda levels: nested(wrapper, levels))


def test_the_deepest_states_run(make):
    def text_at(levels):
        opening = "".join(f"{{states: {{s{level}: " for level in range(levels))
        return f"machine: {opening}{{do: work}}{'}}' * levels}"

    check_runs(make, text_at)
