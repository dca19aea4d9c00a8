import json
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

from behave_studio import Agent
from behave_studio.debugger.views.table import VIEWS
from behave_studio.overlay.debugger_view import DebuggerView
from behave_studio.overlay.panels.tree import TreePanel
from behave_studio.overlay.panels.why import WhyPanel
from debugger_support import Driver, Guard, OwnLoop
from editing_support import SENTRY, notices

GUARD = """\
params: {earshot: 4}
memory: {scares: 0}
maps: {wealth: {layers: [{from: coins, weight: 10}]}}
machine:
  states:
    calm:
      do:
        selector:
          - {wait: 1s, when: noise > 9}
          - {wait: 2s, when: noise > earshot}
          - sequence: [{check: noise < 9}, patrol]
"""


@pytest.fixture
def game(tmp_path):
    return OwnLoop(tmp_path, GUARD)


def test_a_session_breaks_rewinds_asks_why_tunes_and_plays_on_through_json_without_pygame(tmp_path):
    (bot := tmp_path / "sentry.yaml").write_text(SENTRY)
    script = Path(__file__).with_name("headless_session.py")
    seen = json.loads(subprocess.check_output([sys.executable, script, bot], timeout=60))
    assert not seen["has_pygame"]
    for when, seconds in (("stopped", 0.5), ("played_on", 1.5)):
        status = seen[when]["status"]
        assert status["is_paused"] and status["ticks"]["shown"] == status["ticks"]["last"]
        assert status["ticks"]["last"] / status["ticks"]["per_second"] == pytest.approx(seconds, abs=0.15)
        assert seen[when]["notices"][0]["title"] == "Break: on_watch is entered"
        assert f"nap {seconds}" in seen[when]["notices"][0]["text"]
    why = seen["rewound"]["why"]
    assert why["headline"].startswith("is in asleep")
    assert [(line["subject"], "nap 0.5" in line["because"]) for line in why["lines"]] == [
        ("not on_watch", True)
    ]
    assert seen["refusal"]["error"].startswith("This is the past")


def test_every_view_survives_json_and_a_decision_refers_to_its_behaviour_by_path(game):
    game.debugger.notices.tell("info", "Hello")
    game.debugger.do({"command": "break_on_state", "agent": 0, "name": "calm"})
    version = game.debugger.view({"view": "decision", "agent": 0})["version"]
    requests = {name: {"agent": 0} for name in VIEWS} | {
        **{
            name: {} for name in ("status", "notices", "breakpoints", "search", "kept_test", "census", "stop")
        },
        "behaviour": {"version": version},
        "successors": {"old": version, "new": version},
        "why_part": {"agent": 0, "path": "machine//calm"},
        "breakpoint_part": {"breakpoint": max(game.debugger.breakpoints.by_id)},
        "part_details": {"agent": 0, "path": "machine//calm"},
        "next_agent": {"group": game.agent.behaviour.name},
        "map_tile": {"agent": 0, "name": "wealth", "x": 3, "y": 1},
        "map_tiles": {"agent": 0, "name": "wealth"},
    }
    views = {name: game.debugger.view({"view": name, **request}) for name, request in requests.items()}
    assert json.loads(json.dumps(views)) == views
    assert [name for name, view in views.items() if not view and view != 0] == [
        "stop",
        "census",
        "sketches",
        "queries",
        "search",
        "death",
        "kept_test",
    ]
    assert {"machine//calm"} < {*views["decision"]["states"], *views["decision"]["visits"]}
    assert set(views["decision"]["visits"]) <= {part["path"] for part in views["behaviour"]}
    assert views["map_tiles"]["tiles"] == [[3, 1, 10]]


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        ({"command": "dance"}, "no command called `dance`"),
        ({"command": "seek"}, "tick"),
        ({"command": "seek", "tick": "3"}, "`tick` cannot be '3'"),
        ({"command": "seek", "tick": 3}, "only a match"),
        ({"command": "revert_param", "agent": 7, "name": "earshot"}, "`agent` cannot be 7"),
        ({"command": "set_param", "agent": 0, "name": "earshot", "value": True}, "should be a number"),
        ({"command": "break_on_state", "agent": 0, "name": "clam"}, "no state called `clam`"),
    ],
)
def test_a_wrong_command_is_answered_with_its_mistake(game, command, complaint):
    assert complaint in game.debugger.do(command)["error"]
    assert (game.agent.params["earshot"], game.state.is_paused) == (4, False)


def test_two_views_share_the_clock_and_each_keeps_its_own_agent_in_a_crowd(game):
    agents = {key: Agent(game.agent.behaviour, Guard(noise=key)) for key in range(1, 20)}
    for key, agent in agents.items():
        game.debugger.add(agent, key, f"guard {key}", "guard", 0)
    other = DebuggerView(game.debugger, lambda seat: (0, 0, 0))
    second = Driver(other, lambda seconds: (other.update(), other.draw(game.surface, seconds, game)))
    second.state.select(19)
    second.state.show_tab("Why")
    for key in range(1, 9):
        game.state.select(key)
    for agent in agents.values():
        agent.tick(0)
    game.press(pygame.K_p, pygame.K_y)
    assert "guard 8 is in calm, and runs wait 2s" in game.text(WhyPanel)
    assert "guard 19 is in calm, and runs wait 1s" in second.text(WhyPanel)
    assert second.state.is_paused


def test_drawing_does_not_write_a_tuned_param_to_a_new_agent_but_updating_does(game):
    game.debugger.do({"command": "set_param", "agent": 0, "name": "earshot", "value": 7})
    game.debugger.add(late := Agent(game.agent.behaviour, Guard()), 1, "late", "guard", 0)
    game.overlay.update()
    game.overlay.draw(game.surface, 0, game)
    assert late.params["earshot"] == 4
    game.debugger.update(0)
    assert late.params["earshot"] == 7


@pytest.mark.parametrize("wait", ["2s", "3s"])
def test_a_breakpoint_and_the_selection_stay_on_a_node_when_a_sibling_is_inserted_or_it_is_edited(game, wait):
    game.click(game.find("wait 2s", TreePanel))
    game.press(pygame.K_b)
    game.rewrite("- {wait: 2s,", "- {wait: 50ms, when: noise == 1}\n          - {wait: 2s,")
    game.rewrite("wait: 2s", f"wait: {wait}")
    assert game.state.selected_part.label == f"wait {wait}"
    game.body.noise = 1
    game.tick()
    assert (game.state.shown.busiest.label, game.state.is_paused) == ("wait 50ms", False)
    game.body.noise = 5
    game.tick()  # the new sibling finishes
    game.tick()
    assert f"Break: wait {wait} runs" in notices(game)


def test_a_fold_follows_a_node_whose_path_an_edit_changes(tmp_path):
    game = OwnLoop(tmp_path, GUARD.replace("- sequence:", "- name: rounds\n            sequence:"))
    game.click(game.find("rounds", TreePanel))
    game.press(pygame.K_F6)
    before = game.state.part
    game.rewrite("rounds", "beat")
    assert game.state.part != before
    assert "beat" in game.words(TreePanel) and "patrol" not in game.words(TreePanel)
