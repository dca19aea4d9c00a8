from behave_studio.runtime.probe import Probe
from language_support import agent_of, write

INNER = """
    params: {greed: 1}
    maps: {loot: {layers: [{from: coins, weight: greed}]}}
    tree: {watch: loot}
    """


def test_the_debugger_sees_the_map_of_whichever_inner_behaviour_runs(tmp_path):
    write(tmp_path, INNER, "inner.yaml")
    sides = "then: {behaviour: inner.yaml, with: {greed: 2}}, else: {behaviour: inner.yaml, with: {greed: 3}}"
    agent = agent_of(tmp_path, f"tree: {{if: a, {sides}}}")
    agent.body.coins = {(0, 0): 1}
    assert list(agent.behaviour.maps) == ["loot"]
    for now, (a, expected) in enumerate([(True, 2), (False, 3)]):
        agent.body.a = a
        agent.tick(now)
        assert Probe(agent).map("loot").best() == expected
