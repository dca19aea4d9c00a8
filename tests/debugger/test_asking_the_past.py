"""Searching the round so far, and explaining a death."""

import json

import pygame
import pytest

from behave_bomberman import host
from behave_bomberman.game import BombermanWorld
from behave_studio.match.hosts import game_of
from behave_studio.match.match import Match
from behave_studio.match.seats import take_seats
from behave_studio.overlay.window.window import Window
from debugger_support import Driver

SHIFTS = """
machine:
  states:
    rest:
      do: {idle: , name: doze}
      transitions: [{after: 1s, to: watch}]
    watch:
      do: idle
      transitions: [{after: 1s, to: rest}]
"""
CORRIDOR = "#########\n#1......#\n#######.#\n#2......#\n#########"


def session(tmp_path, ticks, source=SHIFTS, **position):
    (file := tmp_path / "shifts.yaml").write_text(source, encoding="utf-8")
    seats = take_seats([str(file), "dummy"], host)
    window = Window(Match(game_of(host), seats, position={"board": CORRIDOR, **position}))
    window.advance(ticks)
    window.playback.paused = True
    return Driver(window.overlay, window.frame), window


def settle(driver):
    while driver.debugger.jobs.progress or driver.debugger.history.wants_to_play_on:
        driver.frame(0)


def found(driver, text=None):
    if text is not None:
        assert driver.debugger.do({"command": "search", "agent": 0, "text": text}) == {"error": ""}
    settle(driver)
    view = json.loads(json.dumps(driver.debugger.view({"view": "search"})))
    return [(round(match["start"], 1), round(match["end"], 1)) for match in view["matches"]]


def test_a_state_a_node_and_an_expression_that_the_bot_never_read_are_found(tmp_path):
    driver, _ = session(tmp_path, 135, bombs=[{"at": [5, 1], "fuse": 2, "reach": 1}])
    assert found(driver, "watch") == [(1, 2), (3, 4)]
    assert found(driver, "doze") == [(0, 1), (2, 3), (4, 4.5)]
    assert found(driver, "time_left < 177.55 and enemy_distance > 1") == [(2.5, 4.5)]
    assert found(driver, "in_danger") == []


def test_a_condition_that_the_decision_itself_makes_false_is_found_in_the_past_and_live(tmp_path):
    bomber = "tree: [wait: 1s, drop_bomb, take_cover, wait: 9s]"
    for ticks in (45, 0):
        driver, window = session(tmp_path, ticks, bomber)
        found(driver, "time > 0.95 and bombs_left > 0")
        window.advance(45 - ticks)
        assert [start for start, _ in found(driver)] == [1]


def test_a_search_runs_nothing_until_the_next_frame_and_follows_the_match_from_then_on(tmp_path):
    driver, window = session(tmp_path, 45)
    driver.debugger.do({"command": "search", "agent": 0, "text": "watch"})
    assert driver.debugger.view({"view": "search"})["progress"] == 0
    window.advance(90)
    assert found(driver) == [(1, 2), (3, 4)]


def test_playing_on_drops_the_matches_that_came_later(tmp_path):
    driver, _ = session(tmp_path, 135)
    found(driver, "watch")
    driver.debugger.do({"command": "seek", "tick": 75})
    driver.press(pygame.K_l)
    assert found(driver) == [(1, 2)]


def test_the_keys_find_a_state_and_go_round_its_matches(tmp_path):
    driver, window = session(tmp_path, 135)
    driver.press(pygame.K_f)
    driver.post(pygame.TEXTINPUT, text="wotch")
    driver.press(pygame.K_RETURN)
    assert "did you mean `watch`?" in driver.text()
    driver.state.prompt.text = "watch"
    driver.press(pygame.K_RETURN)
    settle(driver)
    visited = []
    for key in (pygame.K_j, pygame.K_j, pygame.K_j, pygame.K_h):
        driver.press(key)
        visited.append(window.history.shown)
    assert visited == [30, 90, 30, 90]
    assert "2 of 2" in driver.words()


@pytest.fixture
def doomed(tmp_path):
    """It stands still. Safety is three steps away, which take 19 ticks until it counts as there."""
    bomb = {"at": [1, 1], "fuse": 2, "reach": 2, "owner": 2}
    return lambda: session(tmp_path, 90, bombs=[bomb])


def test_a_death_has_its_killer_and_the_last_decision_with_a_way_out(doomed):
    driver, window = doomed()
    driver.press(pygame.K_k)
    settle(driver)
    assert (
        "Killed by a bomb of player 2; its last way out closed at 1.4 s, while it waited in a dead end."
        in (driver.text())
    )
    assert "Its last chance was at 1.3 s: it is in watch, and runs idle." in driver.text()
    driver.press(pygame.K_i)
    settle(driver)
    assert window.history.shown == 39


def test_a_game_that_does_not_judge_ways_out_says_so(doomed, monkeypatch):
    monkeypatch.delattr(BombermanWorld, "outlook")
    driver, _ = doomed()
    driver.press(pygame.K_k)
    settle(driver)
    death = driver.debugger.view({"view": "death", "agent": 0})
    assert death["words"].endswith("this game does not say whether it had a way out")
    assert death["last_chance"] is None
