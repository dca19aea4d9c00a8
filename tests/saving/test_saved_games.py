import asyncio
import json
import re
from pathlib import Path

import py_trees
import pytest

import language_support
import things_support
from behave_studio import Agent, Context, Host, Status, Team, load, loads
from behave_studio.runtime.nodes.base import Runner
from behave_studio.runtime.saving import stored
from language_support import Body, Place, write
from saving_support import host, through_json

ROOT = Path(__file__).parents[2]
FROZEN = ROOT / "tests" / "frozen"
SAMPLE = (FROZEN / "saved-1.json").read_text()
GUARD = """
memory: {seen: {type: place}, count: 0}
machine:
  states:
    patrol:
      do: {work: patrol}
      transitions: [{on: ping, to: search}]
    search:
      enter: [{say: +search}, {set: {count: count + 1}}]
      exit: {say: -search}
      do:
        - {say: look}
        - {wait: 2s, finally: {say: waited}}
        - {say: shrug}
        - idle
      transitions: [{after: 5s, to: back}]
"""
SHARING = "memory: {goal: {type: place, shared: true}, calls: {default: 0, shared: true}}\ntree: idle"


def made(text, host=host, body=None, **options):
    return Agent(loads(text, host), body or Body(), **options)


def woken(agent, text=None, body=None, **options):
    behaviour = loads(text, agent.behaviour.host) if text else agent.behaviour
    new = Agent(behaviour, body or Body(), **options)
    new.restore(through_json(agent.save()))
    return new


def logs(agent, *times):
    return [(agent.tick(time), agent.body.take_log())[1] for time in times]


def searching(text=GUARD):
    agent = made(text)
    agent.tick(0)
    agent.send("ping")
    logs(agent, 1, 2)
    return agent


def test_the_frozen_sample_plays_on_as_it_always_did():
    data, team = json.loads(SAMPLE), Team()
    behaviour = load(FROZEN / "saved-1-bot.yaml", host)
    agent = Agent(behaviour, Body(a=True), team=team, strict=True)
    team.restore(data["team"])
    agent.restore(data["agent"])
    assert (agent.active_states, agent.memory["goal"], agent.memory["alarms"]) == (
        ("search",),
        Place("at 0"),
        1,
    )
    assert (agent.preset, dict(agent.params)) == ("wary", {"pace": 1.5, "caution": 5})
    assert logs(agent, 12, 13, 14, 15) == [
        ["at tower", "start search"],
        ["lap", "tally 2", "halt search", "sits"],
        ["done"],
        ["inner 1 after 4.5"],
    ]
    assert (agent.active_states, agent.memory["goal"]) == (("calm", "sit"), Place("cellar"))


def subclasses(base):
    return [base, *(each for child in base.__subclasses__() for each in subclasses(child))]


def test_the_frozen_sample_holds_every_key_and_all_that_any_runner_carries():
    keys = {key for model in subclasses(stored.Stored) for key in model.model_fields}
    carried = {name for runner in subclasses(Runner) for name in (*runner.carried, *runner.remembered)}
    missing = {name for name in keys | carried if f'"{name}":' not in SAMPLE}
    assert missing == {"steps"}  # a running action's generator


def test_a_guard_saved_while_searching_wakes_searching_with_its_timers():
    agent = woken(searching())
    assert (agent.active_states, agent.memory["count"], agent.body.log) == (("search",), 1, [])
    assert logs(agent, 2.5, 3, 5.5, 6) == [[], ["waited", "shrug"], [], ["-search", "start patrol"]]


def test_the_clock_carries_on_and_never_goes_back():
    with pytest.raises(ValueError, match="never decrease"):
        woken(searching()).tick(0)


def test_data_whose_numbers_were_all_made_floats_or_whole_reads_the_same():
    data = searching().save()
    for parse in ({"parse_int": float}, {"parse_float": lambda text: int(float(text))}):
        (agent := made(GUARD)).restore(json.loads(json.dumps(data), **parse))
        assert agent.save() == data


def test_a_save_shares_nothing_with_the_agent():
    agent = searching()
    data, copy = agent.save(), through_json(agent.save())
    (other := made(GUARD)).restore(data)
    logs(agent, 9), logs(other, 9)
    assert data == copy


def test_restoring_over_a_running_agent_halts_its_actions_but_runs_no_exit_or_finally():
    agent = made(GUARD)
    agent.tick(0)
    on_patrol = agent.save()
    agent.restore(searching().save())
    assert agent.body.take_log() == ["start patrol", "halt patrol"]
    agent.restore(on_patrol)
    assert logs(agent, 1) == [["start patrol"]]


def test_the_random_stream_carries_on_even_between_two_gaussian_draws():
    dice = Host("dice")

    @dice.action
    def roll(me, context: Context):
        me.log.append(context.random.gauss(0, 1))

    agent = made("tree: roll", dice, seed=4)
    logs(agent, 0)
    assert logs(woken(agent), 1, 2) == logs(agent, 1, 2)


def test_infinite_durations_and_numbers_are_plain_json():
    agent = made("memory: {n: 0}\nmachine: {states: {a: {transitions: [{after: 1 / x, to: b}]}, b: {}}}")
    agent.tick(0)
    agent.memory["n"] = float("-inf")
    (agent := woken(agent, body=Body(x=1))).tick(1e9)
    assert (agent.active_states, agent.memory["n"]) == (("a",), float("-inf"))


def test_maps_in_memory_and_params_are_the_new_agents_own(tmp_path):
    write(tmp_path, "params: {m: gold}\nmaps: {gold: {layers: [{from: coins, weight: 5}]}}\n"
          "terms: {worth: here(m)}\ntree: [{wait: 1s}, {say: '{worth}'}]", "inner.yaml")  # fmt: skip
    text = """
    memory: {chosen: tin}
    maps: {tin: {layers: [{from: coins}]}, gold: {layers: [{from: coins, weight: 2}]}}
    tree: [{set: {chosen: gold}}, {behaviour: inner.yaml, with: {m: chosen}}]
    """
    agent = Agent(load(write(tmp_path, text), language_support.host), Body())
    agent.tick(0)
    assert logs(woken(agent, body=Body(coins={(0, 0): 3})), 1) == [["6"]]


@pytest.mark.parametrize(
    ("gone", "expected"),
    [(["gate"], [[], ["tower"]]), (["well"], [["tower"], []]), (["well", "tower"], [["end"], []])],
)
def test_things_that_are_gone_drop_out_of_a_loop(gone, expected):
    agent = made("tree: [{for_each: places, do: [{say: '{it}'}, {wait: 1s}]}, {say: end}, idle]")
    logs(agent, 0, 1)
    agent = woken(woken(agent, body=Body(coins={"gone": gone})))
    agent.reload(agent.behaviour)
    assert logs(agent, 1.5, 2) == expected


def test_a_type_with_no_save_is_an_error_that_names_the_key():
    with pytest.raises(ValueError, match=r"memory key `rival` cannot be saved.*`save`.*`foe`"):
        made(things_support.PREY + "tree: idle", things_support.host).save()
    (agent := made("tree: idle", things_support.host)).send("seen", who=things_support.Foe("ann"))
    with pytest.raises(ValueError, match="field `who` of the waiting event `seen`"):
        agent.save()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda data: {"format": 2, "shape": "new"}, "format 2, which needs a newer Behave Studio"),
        (json.dumps, "the dictionary that `save` gave, not a str"),
        (lambda data: Team().save(), "a saved team, not a saved agent"),
        (lambda data: data | {"host": "chess"}, "host is `chess`, not `toy`"),
        (lambda data: data | {"time": "soon"}, "damaged: `time`"),
        (lambda data: data | {"random": data["random"][:99]}, "damaged: `random`"),
        (lambda data: data | {"nodes": {}}, "damaged: the node `machine` is missing"),
        (lambda data: data | {"memory": {"count": {"type": "number", "value": "x"}}}, "key `count`"),
    ],
)
def test_wrong_data_is_refused_with_its_cause(change, message):
    (agent := made(GUARD)).tick(0)
    before = agent.save()
    with pytest.raises(ValueError, match=message):
        agent.restore(change(searching().save()))
    assert (agent.save(), agent.body.log) == (before, ["start patrol"])


def test_an_agent_cannot_be_saved_inside_its_own_tick():
    agent = made(GUARD, strict=True)
    agent.on_change(lambda left, entered: agent.save())
    with pytest.raises(RuntimeError, match="cannot be saved from inside its own tick"):
        agent.tick(0)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("- {say: look}", "- {say: peer}\n        - {say: listen}", [[], ["waited", "shrug"]]),
        ("wait: 2s", "wait: 3s", [[], []]),
        ("- {wait: 2s, finally: {say: waited}}", "", [["shrug"], []]),
        ("  states:\n", "  states:\n    nap: {}\n", [[], ["waited", "shrug"]]),
        ("after: 5s", "after: 2s", [[], ["waited", "-search", "start patrol"]]),
        ("search", "seek", [["start patrol"], []]),
    ],
)
def test_with_an_edited_file_what_still_matches_carries_on(old, new, expected):
    assert logs(woken(searching(), GUARD.replace(old, new)), 2.5, 3) == expected


def test_a_state_that_has_moved_carries_on_and_its_new_parent_is_entered_on_the_next_tick():
    before, search = GUARD.split("    search:\n")
    inside = "".join(f"    {line}\n" for line in f"    search:\n{search}".splitlines())
    alert = "    alert:\n      enter: {say: +alert}\n      exit: {say: -alert}\n      states:\n"
    text = before + alert + inside
    agent, stopped = woken(woken(searching(), text)), woken(searching(), text)
    assert (agent.active_states, agent.body.log) == (("alert", "search"), [])
    assert logs(agent, 2.5, 3) == [["+alert"], ["waited", "shrug"]]
    stopped.stop()
    assert stopped.body.log == ["waited", "-search"]


def test_memory_and_params_follow_their_names_types_and_bounds():
    agent = made("params: {p: 1, q: 1}\nmemory: {n: 9, m: 9, old: 9}\ntree: idle", params={"p": 4})
    agent = woken(agent, "params: {p: 2, q: 2}\nmemory: {n: {default: 0, max: 5}, m: hi, new: 1}\ntree: idle")
    assert (dict(agent.params), dict(agent.memory)) == ({"p": 4, "q": 2}, {"n": 5, "m": "hi", "new": 1})


def test_a_token_is_held_again_and_given_back_once():
    text = "tokens: {turn: 1}\ntree: {wait: 2s, token: turn}"
    (holder := made(text)).tick(0)
    holder = woken(holder, team=(team := Team()))
    holder.restore(holder.save())
    other = made(text, team=team)
    statuses = [other.tick(1), holder.tick(2), other.tick(2)]
    assert statuses == [Status.FAILURE, Status.SUCCESS, Status.RUNNING]


def test_an_agent_with_no_team_saves_its_shared_keys_itself():
    (agent := made(SHARING)).memory["calls"] = 3
    assert woken(agent).memory["calls"] == 3


@pytest.mark.parametrize("members_first", [True, False])
def test_a_team_is_restored_before_or_after_its_members_are_made(members_first):
    made(SHARING, team=(old := Team())).memory.update(goal=Place("gate"), calls=2)
    team = Team()
    early = made(SHARING, team=team) if members_first else None
    team.restore(through_json(old.save()))
    assert team.save() == old.save()
    assert dict((early or made(SHARING, team=team)).memory) == {"goal": Place("gate"), "calls": 2}


def test_a_team_forgets_what_the_save_lacks_and_refuses_damage_even_with_no_members():
    (agent := made(SHARING, team=Team())).memory["calls"] = 2
    data = agent.team.save()
    agent.team.restore(Team().save())
    assert agent.memory["calls"] == 0
    data["memory"]["calls"]["value"] = "two"
    with pytest.raises(ValueError, match="`calls`"):
        Team().restore(data)


def test_a_thing_that_cannot_be_loaded_for_a_late_member_is_a_fault():
    made(SHARING, team=(old := Team())).memory["goal"] = Place("gate")
    (team := Team()).restore(old.save())
    agent = made(SHARING, body=Body(coins=None), team=team)
    assert agent.memory["goal"] is None
    assert "`goal` cannot be restored" in agent.faults[0].message


def test_async_and_halt_first_actions_start_afresh_once():
    game = Host("game")

    @game.action(halt_first=True)
    async def play(me):
        me.log.append("play")
        try:
            await asyncio.Event().wait()
        finally:
            me.log.append("cut")

    async def run():
        agent = made("tree: play", game, strict=True)
        for now in range(6):
            if now == 2:
                agent.restore(agent.save())
            agent.tick(now)
            await asyncio.sleep(0)
        return list(agent.body.log)

    assert asyncio.run(run()) == ["play", "cut", "play"]


def test_a_py_trees_leaf_starts_afresh_inside_a_hand_written_tree():
    class Dock(py_trees.behaviour.Behaviour):
        def initialise(self):
            calls.append("initialise")

        def update(self):
            return Status.RUNNING

        def terminate(self, new_status):
            calls.append("terminate")

        def shutdown(self):
            calls.append("shutdown")

    game, calls = Host("game"), []
    game.leaf("dock", lambda me: Dock("dock"))
    agent = made("tree: [succeed, dock]", game, trace=True)
    tree = py_trees.trees.BehaviourTree(agent.as_behaviour(lambda: 0))
    tree.tick()
    agent.restore(agent.save())
    tree.tick(), tree.tick()
    assert calls == ["initialise", "terminate", "shutdown", "initialise"]
    assert isinstance(tree.tip(), Dock) and "dock" in agent.explain()


def test_the_manuals_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs" / "saving.md").read_text(encoding="utf-8")
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), names := {"__name__": __name__})
    assert names["guard"].active_states == ("patrol",)


def test_the_age_of_what_python_wrote_before_the_first_tick_counts_from_that_tick():
    agent = made("memory: {count: 0}\ntree: {check: age(count) < 1}")
    agent.memory["count"] = 1
    assert woken(agent).tick(60) is Status.SUCCESS


def test_explain_tells_nothing_of_the_game_that_a_restore_undid():
    agent = made("queries: {goal: {from: places}}\ntree: {idle: , when: goal != none}", trace=True)
    agent.tick(0)
    saved = agent.save()
    assert "goal chooses gate" in agent.explain()
    agent.restore(saved)
    assert agent.explain().endswith("has not decided yet")
    agent.tick(1)
    assert "goal chooses" not in agent.explain()


def test_an_agent_with_no_team_starts_afresh_a_shared_key_that_is_newer_than_the_save():
    saved, agent = made("tree: idle").save(), made(SHARING)
    agent.memory["calls"] = 3
    agent.restore(saved)
    assert agent.memory["calls"] == 0
