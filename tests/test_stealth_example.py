"""The stealth game, played with no window."""

import ast
import importlib
import json
import sys
from math import dist
from pathlib import Path

import pygame
import pytest

import behave_studio
from behave_studio import load
from cli_support import studio

FOLDER = Path(__file__).parents[1] / "examples" / "stealth"


@pytest.fixture(scope="module")
def game():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(FOLDER)
        yield importlib.import_module("stealth")
    for file in FOLDER.glob("*.py"):
        del sys.modules[file.stem]


@pytest.fixture
def heist(game, tmp_path, monkeypatch):
    monkeypatch.setattr(pygame.system, "get_pref_path", lambda *names: str(tmp_path))
    heist = game.Heist(load(FOLDER / "guard.yaml", game.host))
    yield heist
    assert [fault for agent in heist.agents for fault in agent.faults] == []


def play(heist, seconds, *keys):
    for _ in range(round(seconds * 20)):
        heist.step(0.05, set(keys))
        yield [agent.active_states[-1] for agent in heist.agents]


def raise_the_alarm(heist):
    """The thief stands in the light until it is seen, and is then whisked away."""
    heist.gallery.thief.at, heist.gallery.lives = (610, 230), 99
    assert any("fight" in states for states in play(heist, 30))
    heist.gallery.thief.at = (60, 660)


def test_the_scenario_tests_pass(game):
    result = studio("test", FOLDER, "--host", "words:host")
    assert result.exit_code == 0, result.output


def test_it_imports_only_what_is_public():
    nodes = (node for file in FOLDER.glob("*.py") for node in ast.walk(ast.parse(file.read_text())))
    imports = [node for node in nodes if isinstance(node, ast.ImportFrom) and "behave" in node.module]
    assert {node.module for node in imports} == {"behave_studio", "behave_studio.navigation"}
    names = {each.name for node in imports for each in node.names}
    assert names <= {*behave_studio.__all__, *behave_studio.navigation.__all__}


def test_undisturbed_guards_reach_every_waypoint_and_leave_the_door_safe(heist):
    left = [list(agent.body.beat) for agent in heist.agents]
    for states in play(heist, 35):
        assert set(states) == {"patrol"}
        for posts, guard in zip(left, heist.gallery.guards, strict=True):
            posts[:] = [post for post in posts if dist(post.at, guard.at) > 5]
    assert left == [[]] * 5


def test_a_wall_stops_the_thief_and_a_coin_draws_one_guard(heist):
    list(play(heist, 2, pygame.KSCAN_S, pygame.KSCAN_LSHIFT))
    assert heist.gallery.thief.at == pytest.approx((70, 687), abs=0.1)
    heist.gallery.thief.at, heist.gallery.thief.facing = (400, 270), 0
    heist.gallery.throw_coin()
    assert list(play(heist, 0.2))[-1].count("investigate") == 1


def test_guards_come_to_help_but_only_two_attack_at_once(heist):
    gallery = heist.gallery
    gallery.thief.at, gallery.lives = (610, 230), 99
    seen = [
        (states.count("fight"), sum(guard.aimed_at == gallery.now for guard in gallery.guards))
        for states in play(heist, 25)
    ]
    fighting, aiming = map(max, zip(*seen, strict=True))
    assert (fighting >= 3, aiming, gallery.lives < 97) == (True, 2, True)


def test_a_guard_saved_while_searching_wakes_searching_and_gives_up_when_it_would_have(game, heist):
    raise_the_alarm(heist)
    assert any("search" in states for states in play(heist, 5))
    assert game.save_or_load(heist, True) == (heist, "Saved")
    loaded, news = game.save_or_load(heist, False)
    assert (news, loaded.save()) == ("Loaded", heist.save())
    story = list(play(loaded, 11))
    assert story == list(play(heist, 11))
    assert "search" in story[0] and "search" not in story[-1]


def test_stealing_takes_a_moment_and_a_game_that_is_won_does_not_replace_the_save(game, heist, tmp_path):
    gallery = heist.gallery
    gallery.thief.at, gallery.gems, gallery.lives = gallery.gems[0], gallery.gems[:1], 99
    assert [len(gallery.gems) for _ in play(heist, 1.6)][20::11] == [1, 0]
    assert not gallery.is_over
    gallery.thief.at = (70, 640)
    game.save_or_load(heist, True)
    assert gallery.is_won and not (tmp_path / "quicksave.json").exists()


def test_a_missing_or_damaged_save_leaves_the_game_as_it_is(game, heist, tmp_path):
    assert game.save_or_load(heist, False) == (heist, "Nothing is saved yet")
    good = heist.save()
    for text in (
        "{",
        "[]",
        "null",
        json.dumps(good | {"agents": []}),
        json.dumps(good | {"team": {"format": 9}}),
    ):
        (tmp_path / "quicksave.json").write_text(text)
        same, news = game.save_or_load(heist, False)
        assert same is heist and news.startswith("Not loaded: ")


def test_the_loop_moves_by_key_position_and_keeps_f5_and_f9_from_the_open_overlay(game, heist, monkeypatch):
    def press(key, scancode=0, kind=pygame.KEYDOWN):
        pygame.event.post(pygame.Event(kind, key=key, scancode=scancode, mod=0))

    def person():
        press(pygame.K_F2), press(pygame.K_F5)
        press(pygame.K_z, pygame.KSCAN_W)  # as on a French keyboard
        yield
        yield
        assert loop()["overlay"].is_open and loop()["heist"].gallery.thief.at[1] < 640
        press(pygame.K_z, pygame.KSCAN_W, pygame.KEYUP), press(pygame.K_F9)
        yield
        assert (loop()["news"], loop()["heist"].gallery.thief.at) == ("Loaded", (70, 640))
        pygame.event.post(pygame.Event(pygame.QUIT))
        yield

    def loop():
        return frames[-1].f_locals

    frames, steps = [], person()
    monkeypatch.setattr(pygame.display, "flip", lambda: (frames.append(sys._getframe(1)), next(steps)))
    game.main()
    assert len(frames) == 4
