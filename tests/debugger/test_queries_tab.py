"""A query's table in the window, in the debugger's view and from `explain`."""

import json

import pygame
import pytest

from behave_bomberman import host
from behave_bomberman.game import BombermanGame
from behave_studio.match.match import Match
from behave_studio.match.seats import take_seats
from behave_studio.overlay.panels.memory import MemoryPanel
from behave_studio.overlay.panels.queries import QueriesPanel
from cli_support import studio
from language_support import write
from window_support import bomberman_match, open_on

BOT = """\
params: {sight: 18, laps: [1, 2]}
memory:
  rival: {type: player}
  ranking: {type: list, of: player}
queries:
  prey:
    description: Whom to go for.
    from: opponents
    as: foe
    where: steps_to(foe, true) < sight
    score:
      near: ramp(steps_to(foe, true), 20, 0) * 8
      weak: 3 - foe.reach
      grudge: 2 if foe == rival else 0
  threat:
    from: opponents
    score: it.bombs * it.reach
tree:
  selector:
    - take_cover
    - [set: {ranking: ranked(prey)}, {set: {rival: threat}, when: rival == none}, fail]
    - wander
"""


@pytest.fixture
def bots(tmp_path):
    return [str(write(tmp_path, BOT, "hunter.yaml")), "classic", "raider", "dummy"]


def test_the_table_and_the_board_show_the_moment_that_is_rewound_to(bots):
    window, driver = open_on(Match(BombermanGame(), take_seats(bots, host)), ticks=1)
    driver.press(pygame.K_p, pygame.K_c)
    first = driver.words(QueriesPanel)
    assert {"prey", "threat", "near", "weak", "grudge"} <= set(first)
    assert any("is not < sight 18" in words for words in first)
    [view, *_] = json.loads(json.dumps(driver.debugger.view({"view": "queries", "agent": 0})))
    assert [row["verdict"] for row in view["rows"]] == ["chosen", "outscored", "refused"]
    on_board = [words for words, (x, _) in driver.written() if x < driver.overlay.layout.board.right]
    assert all(row["score"]["text"] in on_board for row in view["rows"][:2])
    window.advance(240)
    assert driver.words(QueriesPanel) != first
    driver.debugger.do({"command": "seek", "tick": 1})
    assert driver.words(QueriesPanel) == first


def test_rows_and_queries_are_chosen_by_mouse_and_by_key(bots):
    _, driver = open_on(Match(BombermanGame(), take_seats(bots, host)), ticks=1)
    driver.press(pygame.K_p, pygame.K_c)
    assert "near: steps_to(foe, true)" in driver.text(QueriesPanel)
    driver.press(pygame.K_LEFTBRACKET)
    assert "near: steps_to(foe, true)" not in driver.text(QueriesPanel)
    driver.click(driver.find("threat", QueriesPanel))
    assert "threat chooses" in driver.text(QueriesPanel)
    driver.press(pygame.K_c)
    assert "prey chooses" in driver.text(QueriesPanel)
    ranking = ", ".join(row["label"] for row in driver.state.query["rows"][:2])
    driver.state.show_tab("Memory")
    assert f"[{ranking}]" in driver.words(MemoryPanel)
    driver.state.show_tab("Tune")
    assert "[1, 2]" in driver.words()
    driver.press(pygame.K_2, pygame.K_y)
    driver.state.show_tab("Queries")
    assert driver.words(QueriesPanel) == ["This bot has no queries."]


def test_there_is_no_tab_for_queries_until_a_bot_has_one():
    _, driver = open_on(bomberman_match())
    driver.press(pygame.K_c)
    assert "Queries" not in (driver.state.tab, *driver.state.tabs)


def test_explain_prints_the_tables(bots, tmp_path):
    file = tmp_path / "match.rec"
    played = studio("play", *bots, "--screenshot", tmp_path / "a.png", "--at", 1, "--record", file)
    assert played.exit_code == 0, played.output
    printed = studio("explain", file, "--at", 0.5, "--bot", 1).stdout
    assert all(
        words in printed
        for words in ("prey chooses", "refused: steps_to(foe, true)", "at 0.00 s, threat chooses")
    )
    about = studio("explain", file, "--at", 0.5, "--about", "prey").stdout
    assert "weak: foe.reach" in about
    assert "threat" not in about
