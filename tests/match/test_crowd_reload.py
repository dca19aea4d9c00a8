import gc
import weakref

import pytest

from behave_studio import Agent, Host, Team, Watcher, load
from behave_studio.interpreter import interpreter_settings
from behave_studio.runtime.nodes.action import Action
from match_support import eventually

host = Host("crowd")


@host.action
def note(body: list, number: float) -> None:
    body.append(number)


BOT = """
params: {{step: 1}}
memory: {{total: 0}}
machine:
  initial: counting
  states:
    counting:
      do:
        sequence:
          - set: {{total: total + step * {factor}}}
          - {{note: total, cooldown: 5s}}
"""


def crowd(file):
    behaviour = load(file, host)
    return [Agent(behaviour, []) for _ in range(20)]


def test_a_crowd_changes_in_one_update_as_if_each_agent_were_reloaded_then(tmp_path):
    file = tmp_path / "bot.yaml"
    file.write_text(BOT.format(factor=1))
    watched, plain = crowd(file), crowd(file)
    old = watched[0].behaviour
    with Watcher(old) as watcher:
        file.write_text(BOT.format(factor=100))
        eventually(lambda: watcher._ready)
        watcher.update(watched)
        assert {agent.behaviour for agent in watched} == {old}

        # All this comes after the new trees were built.
        for agents in (watched, plain):
            agents[0].params["step"] = 2
            agents[1].params["step"] = 3
            agents[2].restore(agents[1].save())
            agents.append(Agent(agents[0].behaviour, []))
            for agent in agents:
                agent.tick(0)
        watcher.update(watched)

    (new,) = {agent.behaviour for agent in watched}
    assert new is not old
    for agent in plain:
        agent.reload(new)
    for agent in watched + plain:
        agent.tick(1)
        agent.tick(6)
    assert [agent.body for agent in watched[:4]] == [[2, 402], [3, 603], [3, 603], [1, 201]]
    assert [agent.save() for agent in watched] == [agent.save() for agent in plain]


def save(watcher, file, factor):
    file.write_text(BOT.format(factor=factor))
    eventually(lambda: watcher._ready)


def test_a_large_crowd_changes_a_share_in_each_update_and_its_old_trees_need_no_collection(tmp_path):
    (file := tmp_path / "bot.yaml").write_text(BOT.format(factor=1))
    old = load(file, host)
    agents, changed = [Agent(old, []) for _ in range(450)], []
    tree, settings = weakref.ref(agents[0]._tree.root), (gc.isenabled(), gc.get_threshold())
    with Watcher(old) as watcher:
        save(watcher, file, 100)
        for _ in range(20):
            watcher.update(agents)
            changed.append(sum(agent.behaviour is not old for agent in agents))
    assert list(dict.fromkeys(changed)) == [0, 200, 400, 450]
    assert tree() is None
    assert (gc.isenabled(), gc.get_threshold()) == settings


def test_what_a_game_has_frozen_stays_frozen(tmp_path):
    (file := tmp_path / "bot.yaml").write_text(BOT.format(factor=1))
    agents = crowd(file)
    with Watcher(agents[0].behaviour) as watcher:
        save(watcher, file, 100)
        gc.freeze()
        try:
            watcher.update(agents)
            assert not any(each is agents for each in gc.get_objects())
        finally:
            gc.unfreeze()


def test_a_stream_of_new_agents_holds_up_neither_a_reload_nor_the_next_save(tmp_path):
    (file := tmp_path / "bot.yaml").write_text(BOT.format(factor=1))
    lasting, told = crowd(file), []
    old = lasting[0].behaviour
    with Watcher(old) as watcher:
        for factor in (100, "nonsense"):
            save(watcher, file, factor)
            for _ in range(3):
                agents = [*(Agent(old, []) for _ in range(210)), *lasting]
                told += watcher.update(agents)
    assert not any(agent.behaviour is old for agent in agents)
    assert [each.code for each in told] == ["unknown-name"]


def test_an_agent_that_is_made_while_a_crowd_changes_starts_on_the_new_version(tmp_path):
    (file := tmp_path / "bot.yaml").write_text(BOT.format(factor=1))
    old = load(file, host)
    agents = [Agent(old, []) for _ in range(450)]
    with Watcher(old) as watcher:
        save(watcher, file, 100)
        eventually(lambda: watcher.update(agents) or agents[0].behaviour is not old)
        watcher.update([*agents, newcomer := Agent(old, [])])
    assert (newcomer.behaviour, agents[-1].behaviour) == (agents[0].behaviour, old)


@pytest.mark.parametrize(
    ("start", "complaint"),
    [("", "calm"), ("presets: {calm: {}}\nmemory: {x: {default: true, shared: true}}\n", "shared key")],
)
def test_the_trees_that_a_crowd_refuses_need_no_collection(tmp_path, start, complaint):
    text = "presets: {calm: {}}\nmemory: {x: {default: 0, shared: true}}\ntree: {note: x}\n"
    (file := tmp_path / "bot.yaml").write_text(text)
    (other := tmp_path / "other.yaml").write_text(text)
    old, team = load(file, host), Team()
    agents = [Agent(old, [], preset="calm", team=team) for _ in range(20)]
    agents.append(Agent(load(other, host), [], team=team))
    with Watcher(old) as watcher, interpreter_settings(gc_paused=True):
        file.write_text(start + "tree: {sequence: [{note: 1, name: refused}, {note: 2}]}\n")
        eventually(lambda: any(complaint in each.message for each in watcher.update(agents)))
        watcher.update(agents)
        assert not any(type(it) is Action and vars(it).get("name") == "refused" for it in gc.get_objects())
    assert all(agent.behaviour is old for agent in agents[:20])


def test_the_trees_of_a_crowd_inside_py_trees_are_left_to_the_collector(tmp_path, monkeypatch):
    """They are not taken apart, so if the collector did not count them, each save would leak them all."""
    (file := tmp_path / "bot.yaml").write_text(BOT.format(factor=1))
    agents = crowd(file)
    node, old = agents[0].as_behaviour(lambda: 0), agents[0].behaviour
    root = node.children[0]
    monkeypatch.setattr(gc, "freeze", lambda: pytest.fail("the new trees were hidden from the collector"))
    with Watcher(old) as watcher:
        save(watcher, file, 100)
        for _ in range(3):
            watcher.update(agents)
    assert agents[0].behaviour is not old
    assert len(list(root.iterate())) == len(list(node.children[0].iterate()))
