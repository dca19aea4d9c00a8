"""What a view that is in another process needs, beside what test_model.py covers."""

import pytest

from behave_bomberman import host
from behave_bomberman.game import BombermanGame
from behave_studio import Agent
from behave_studio.debugger.debugger import Debugger
from behave_studio.debugger.match_tracker import MatchTracker
from behave_studio.match.match import Match
from behave_studio.match.seats import Seat
from debugger_support import Guard, OwnLoop
from recording_support import bot

GUARD = """\
params: {greed: 10, earshot: 4}
maps: {wealth: {layers: [{from: coins, weight: greed}, {from: traps, weight: -4}]}}
machine:
  states:
    calm:
      do:
        utility:
          - {name: rest, wait: 9s, score: 1}
          - {name: work, sequence: [{log: hello}, patrol], score: 4, while: noise < earshot}
      transitions: [{when: noise > 8, to: awake}]
    awake: {do: patrol}
"""
PICKER = """\
params: {liking: 1}
queries: {pick: {from: opponents, score: "liking * steps_to(it, true)"}}
tree: {check: pick != none}
"""


@pytest.fixture
def game(tmp_path):
    return OwnLoop(tmp_path, GUARD)


def view(debugger, view, **arguments):
    return debugger.view({"view": view, "agent": 0, **arguments})


def test_statuses_give_guards_with_their_values_and_score_a_child_that_was_not_tried(game):
    game.debugger.do({"command": "break_on_state", "agent": 0, "name": "awake"})
    statuses = view(game.debugger, "statuses")
    parts = {path.rpartition("@")[2]: each for path, each in statuses["parts"].items()}
    assert parts["work"]["conditions"] == [
        {"key": "while", "text": "noise < earshot", "holds": True, "read": "noise 0, earshot 4"}
    ]
    assert parts["work"]["score"] == {"text": "4", "share": 1, "is_chosen": True}
    assert (parts["rest"]["sign"], parts["rest"]["score"]["share"]) == ("idle", 0.25)
    assert (list(statuses["states"]), list(statuses["breakpoints"])) == (
        ["machine//calm"],
        ["machine//awake"],
    )


def test_a_map_names_its_params_and_breaks_a_tile_down_with_their_live_values(game):
    wealth, coins, _ = view(game.debugger, "maps")
    assert (wealth["params"], coins["about"]) == (["greed"], "Where coins lie.")
    game.debugger.do({"command": "set_param", "agent": 0, "name": "greed", "value": 7})
    assert view(game.debugger, "map_tile", name="wealth", x=3, y=1) == {
        "value": "3",
        "parts": [{"name": "coins", "adds": "+7"}, {"name": "traps", "adds": "-4"}],
    }
    tiles = view(game.debugger, "map_tiles", name="wealth")
    assert (tiles["texts"], tiles["low"], tiles["high"]) == (["3", "-4"], -4, 3)


def test_the_log_and_the_profile_tell_what_has_run(game):
    game.tick()
    assert [line["text"] for line in view(game.debugger, "log")] == ["calm: started", "hello"]
    profile = view(game.debugger, "profile")
    assert (profile["decisions"], profile["senses"]["noise"]["runs"] > 0) == (2, True)
    assert "machine//awake" in profile["never_ran"]
    game.debugger.do({"command": "restart_profile", "agent": 0})
    assert view(game.debugger, "profile")["nodes"] == {}


def test_a_crowd_is_counted_by_state_and_one_in_a_state_can_be_found(game):
    debugger, name = game.debugger, game.agent.behaviour.name
    for key in range(1, 10):
        agent = Agent(game.agent.behaviour, Guard(noise=key + 1))
        debugger.add(agent, key, f"guard {key}", name, 0)
        agent.tick(0), agent.tick(1)
    debugger.update(0)
    assert debugger.view({"view": "census"}) == [
        {"group": name, "seat": 0, "agents": 10, "states": {"awake": 2, "calm": 8}}
    ]
    request = {"view": "next_agent", "group": name, "state": "awake"}
    assert [debugger.view({**request, "after": key}) for key in (0, 8, 9)] == [8, 9, 8]


@pytest.mark.parametrize("tick", [None, 10])
def test_a_slider_moved_while_paused_or_rewound_scores_a_query_again(tick):
    match, debugger = Match(BombermanGame(), [Seat(bot(PICKER, host)), Seat(), Seat()]), Debugger(60)
    MatchTracker(match, debugger, print)
    for _ in range(20):
        match.step()
    debugger.do({"command": "seek", "tick": tick} if tick else {"command": "pause"})
    seen = []
    for liking in (1, -1):
        debugger.do({"command": "set_param", "agent": 0, "name": "liking", "value": liking})
        view(debugger, "queries")
        while debugger.jobs.progress:
            debugger.update(0)
        (query,) = view(debugger, "queries")
        seen.append((query["rows"][0]["tile"], query["is_fresh"], query["params"]))
    assert seen == [([13, 11], False, ["liking"]), ([13, 1], True, ["liking"])]


def test_a_query_that_was_never_read_can_be_previewed_and_the_match_plays_the_same():
    seat, hashes = Seat(bot(PICKER.replace("{check: pick != none}", "chase"), host)), []
    for preview in (None, "pick"):
        match, debugger = Match(BombermanGame(), [seat, Seat(), Seat()], seed=5), Debugger(60)
        MatchTracker(match, debugger, print)
        for _ in range(20):
            match.step()
            (query,) = view(debugger, "queries", preview=preview)
        assert len(query["rows"]) == (2 if preview else 0)
        hashes.append(match.world.state_hash())
    assert hashes[0] == hashes[1]
