from pathlib import Path

import pygame
import pytest

from behave_bomberman import host
from behave_bomberman.game import BombermanGame
from behave_studio.debugger.debugger import Debugger
from behave_studio.debugger.match_tracker import MatchTracker
from behave_studio.match.interventions import intervene
from behave_studio.match.match import Match
from behave_studio.match.recording.reader import read_recording
from behave_studio.match.seats import Seat
from debugger_support import OwnLoop
from recording_support import Hashes, bot

GUARD = """\
memory: {tidied: 0}
tree:
  selector:
    - {name: doze, wait: 9s, when: noise > 5}
    - {name: walk, sequence: [patrol], finally: {set: {tidied: tidied + 1}}}
    - {name: spare, wait: 9s}
"""


@pytest.fixture
def game(tmp_path):
    return OwnLoop(tmp_path, GUARD)


def view(game, name, **arguments):
    return game.debugger.view({"view": name, "agent": 0, **arguments})


def force(game, path, result):
    reply = game.debugger.do({"command": "force_result", "agent": 0, "path": path, "result": result})
    game.tick()
    return reply["error"]


def name(path):
    return path.rpartition("/")[2].strip("@").partition("~")[0]


def step(match, ticks):
    for _ in range(ticks):
        match.step()


def signs(game):
    return {name(path): each["sign"] for path, each in view(game, "statuses")["parts"].items()}


def test_a_node_forced_to_fail_is_halted_once_and_runs_again_when_released(game):
    force(game, "selector/@walk", "failure")
    game.tick()
    assert signs(game) == {"selector": "running", "doze": "stopped", "walk": "failure", "spare": "running"}
    assert game.agent.memory["tidied"] == 1
    assert view(game, "why_part", path="selector/@walk") == {
        "verdict": "failed",
        "because": "it is forced to fail",
    }
    inside = game.agent.behaviour.root.children[1].children[0].path
    assert view(game, "why_part", path=inside)["because"] == "the result of walk is forced"
    force(game, "selector/@walk", None)
    assert (signs(game)["patrol"], view(game, "statuses")["forced"]) == ("running", {})


def test_a_forced_success_passes_over_the_guard_and_follows_its_node_through_a_reload(game):
    force(game, "selector/@doze", "success")
    game.rewrite("name: doze", "name: nap")
    assert signs(game)["nap"] == signs(game)["selector"] == "success"
    assert view(game, "statuses")["forced"] == {"selector/@nap": "success"}
    game.rewrite("    - {name: nap, wait: 9s, when: noise > 5}\n", "")
    assert (signs(game)["walk"], view(game, "statuses")["forced"]) == ("running", {})


def test_a_result_stays_forced_for_an_agent_that_is_no_longer_traced_or_is_restored(game):
    force(game, "selector/@doze", "success")
    game.debugger.agents.by_key[0].probe.detach()
    assert game.agent.tick(5).name == "SUCCESS"
    game.agent.restore(game.agent.save())
    assert game.agent.tick(6).name == "SUCCESS"


def test_what_cannot_be_forced_is_refused_and_changes_nothing(game):
    game.rewrite("name: spare,", "name: spare, disabled: true,")
    assert force(game, "selector/@spare", "success") == "No node that can run is at `selector/@spare`."
    assert force(game, "selector/@walk", "maybe") == "A result is `success` or `failure`, not `maybe`."
    assert force(game, "nowhere", "success") == "Only a node's result can be forced."
    assert (signs(game)["walk"], view(game, "statuses")["forced"]) == ("running", {})


def test_the_overlays_key_goes_through_success_failure_and_release(game):
    game.state.select_part("selector/@walk")
    seen = []
    for _ in range(3):
        game.press(pygame.K_v)
        game.tick()
        seen.append(signs(game)["walk"])
    assert seen == ["success", "failure", "running"]


def test_playing_on_repeats_a_forced_result_and_the_past_shows_it_only_from_then():
    seat = Seat(bot("tree: {selector: [{name: rest, wait: 9s}, drop_bomb]}", host))
    match, debugger, played_on = Match(BombermanGame(), [seat, Seat()]), Debugger(60), []
    tracker, hashes = MatchTracker(match, debugger, played_on.append), Hashes(match)
    step(match, 2)
    path = "selector/@rest"
    assert not debugger.do({"command": "force_result", "agent": 0, "path": path, "result": "failure"})[
        "error"
    ]
    step(match, 38)
    for tick, forced in ((1, {}), (30, {path: "failure"})):
        debugger.do({"command": "seek", "tick": tick})
        assert debugger.view({"view": "statuses", "agent": 0})["forced"] == forced
    debugger.do({"command": "play_on"})
    while not played_on:
        tracker.update(0, lambda seconds: None)
    step(played_on[0], 10)
    assert played_on[0].world.state_hash() == hashes.seen[0, 40]
    assert played_on[0].world.round.bombs


def test_the_frozen_recording_forces_and_releases_a_result_again():
    replay = read_recording(
        Path(__file__).parent.parent / "frozen/recording-1-forced-result.jsonl", None
    ).replay()
    while replay.result is None and not replay.has_stopped:
        replay.step()
    assert (replay.problem, replay.finished, replay.scores) == (None, True, [0, 1])


def test_a_checkpoint_holds_a_forced_result_which_can_then_be_released():
    seat = Seat(bot("tree: {selector: [{name: rest, drop_bomb: }, idle]}", host))
    match, debugger = Match(BombermanGame(), [seat, Seat()]), Debugger(60)
    tracker = MatchTracker(match, debugger, print)
    debugger.do({"command": "force_result", "agent": 0, "path": "selector/@rest", "result": "failure"})
    step(match, 120)
    assert tracker.checkpoints.start_for(120) > 0
    (replay := tracker.checkpoints.replay(120)).run_to(120)
    replay.go_live()
    assert (replay.problem, len(replay.world.round.bombs)) == (None, 0)
    intervene(replay.agents[0], "result", "selector/@rest")
    step(replay, 12)
    assert replay.world.round.bombs
