import gc
import re
import shutil
import sys
import time

import pygame
import pytest

from behave_studio.match.game import Result
from behave_studio.overlay.actions.keymap import RESERVED_SHORTCUTS, SHORTCUTS
from behave_studio.overlay.drawing.theme import ACCENT
from behave_studio.overlay.panels.bars.notices import NoticesPanel
from behave_studio.overlay.panels.keys import KeysPanel
from behave_studio.overlay.panels.tree import TreePanel
from behave_studio.overlay.window.window import Window, has_display
from behave_studio.runtime.watcher import Watcher
from debugger_support import FRAME, Driver
from window_support import Hashes, bomberman_match, open_on, play

GC_THRESHOLDS = (900, 11, 12)
SENTRY = """\
host: bomberman
memory: {entries: 0, beats: 0}
machine:
  states:
    waking:
      transitions:
        - {after: 200ms, to: on_watch}
    on_watch:
      enter:
        set: {entries: entries + 1}
      do:
        sequence:
          - set: {beats: beats + 1}
          - wait: 100ms
"""


def play_until(window, condition):
    """Slowly, since the watcher works in real time and the round must outlast the wait."""
    give_up = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < give_up
        window.frame(FRAME)
        time.sleep(FRAME)


def place_of(window, actor):
    return window.view.actor_rects()[actor].center


def test_a_saved_file_changes_a_bot_mid_round_and_a_typo_leaves_the_last_good_version_playing(tmp_path):
    file = tmp_path / "sentry.yaml"
    file.write_text(SENTRY)
    match = bomberman_match("human", str(file), "dummy", "dummy")
    agent = match.agents[1]
    with Watcher(agent.behaviour) as watcher:
        window, user = open_on(match, watcher=watcher)
        person_was, bot_was = place_of(window, 0), place_of(window, 1)
        play(window, 2.1)
        user.post(pygame.KEYDOWN, key=pygame.K_RIGHT, scancode=pygame.KSCAN_RIGHT, mod=0)
        play(window, 1)
        user.post(pygame.KEYUP, key=pygame.K_RIGHT, scancode=pygame.KSCAN_RIGHT, mod=0)
        assert place_of(window, 0)[0] > person_was[0]
        assert place_of(window, 1) == bot_was
        assert "wait 100ms" in user.words(TreePanel)
        beats = agent.memory["beats"]
        assert beats > 1

        roaming = SENTRY.replace("wait: 100ms", "{wander: , timeout: 300ms}")
        file.write_text(roaming)
        play_until(window, lambda: place_of(window, 1) != bot_was)
        assert "Reloaded sentry" in user.words(NoticesPanel)
        assert "wander" in user.words(TreePanel)
        assert match.agents[1] is agent
        assert agent.active_states == ("on_watch",)
        assert agent.memory["entries"] == 1
        assert agent.memory["beats"] >= beats

        good = agent.behaviour
        file.write_text(roaming.replace("wander", "wandr"))
        play_until(window, lambda: "did you mean `wander`?" in user.words(NoticesPanel))
        assert {"sentry.yaml:14:14", "wandr"} <= set(user.words(NoticesPanel))
        beats = agent.memory["beats"]
        play(window, 4)
        assert agent.behaviour is good
        assert agent.memory["beats"] > beats
        user.press(pygame.K_F2)
        assert "did you mean `wander`?" in user.words()

        user.press(pygame.K_F2)
        file.write_text(roaming)
        play_until(window, lambda: "Reloaded sentry" in user.words(NoticesPanel))
        play(window, 3.1)
        assert not user.words(NoticesPanel)
        assert match.result is None


def test_one_mistake_in_a_file_that_two_bots_extend_is_shown_once(tmp_path):
    (tmp_path / "base.yaml").write_text(SENTRY)
    (tmp_path / "one.yaml").write_text("extends: base.yaml\n")
    shutil.copy(tmp_path / "one.yaml", tmp_path / "two.yaml")
    match = bomberman_match(str(tmp_path / "one.yaml"), str(tmp_path / "two.yaml"))
    with Watcher(*(seat.behaviour for seat in match.seats)) as watcher:
        window, user = open_on(match, watcher=watcher)
        (tmp_path / "base.yaml").write_text(SENTRY.replace("beats + 1", "beets + 1"))
        play_until(window, lambda: match.diagnostics(0) and match.diagnostics(1))
        assert user.words(NoticesPanel).count("beets") == 1


def test_hashes_are_the_same_with_the_overlay_open_closed_or_absent():
    def in_window(keys):
        hashes = Hashes(match := bomberman_match(seed=5))
        window, user = open_on(match)
        for key in keys:
            if key:
                user.post(pygame.KEYDOWN, key=key)
            window.frame(0.1)
        return hashes.by_tick

    expected = Hashes(plain := bomberman_match(seed=5)).by_tick
    for _ in range(180):
        plain.step()
    assert len(set(expected.values())) == 180
    assert in_window([pygame.K_m, pygame.K_TAB, pygame.K_m, pygame.K_t] * 15) == expected
    assert in_window([pygame.K_F2] + [None] * 59) == expected


def test_pause_steps_and_speed_set_how_many_ticks_are_played():
    window, user = open_on(bomberman_match())
    world = window.match.world

    def ticks_in(seconds):
        before = world.tick
        play(window, seconds)
        return world.tick - before

    assert ticks_in(1) == 30
    user.press(pygame.K_EQUALS)
    assert ticks_in(0.5) == 30
    user.press(pygame.K_0, pygame.K_MINUS)
    assert ticks_in(0.4) == 6
    user.press(pygame.K_p)
    assert ticks_in(0.3) == 0
    user.press(pygame.K_PERIOD, pygame.K_PERIOD)
    assert world.tick == 68


def test_stepping_a_decision_stops_just_after_the_selected_bot_decides():
    window, user = open_on(bomberman_match())
    for _ in range(5):
        before = user.state.shown
        user.press(pygame.K_n)
        assert user.state.shown is not before
        assert user.state.shown.frame.time == pytest.approx(window.match.time - 1 / 30)
    assert window.match.world.tick > 5


def test_the_buttons_pause_and_change_tab():
    window, user = open_on(bomberman_match())
    layout = window.overlay.layout
    user.click((layout.transport.area.left + 20, layout.transport.area.centery))
    user.click((layout.tab_strip.area.right - 30, layout.tab_strip.area.centery))
    assert window.playback.paused
    assert user.state.tab == "Keys"


def test_a_bot_is_chosen_by_tab_number_chip_or_a_click_on_the_board():
    window, user = open_on(bomberman_match("dummy", "classic", "raider"))
    assert user.state.selected.name == "dummy"
    user.press(pygame.K_TAB)
    assert user.state.selected.name == "classic"
    user.click(place_of(window, 2))
    assert user.state.selected.name == "raider"
    user.press(pygame.K_1)
    assert user.state.selected.name == "dummy"
    user.click(user.find("classic"))
    assert user.state.selected.name == "classic"


def test_the_list_of_keys_has_every_command_and_the_games_own():
    window, user = open_on(bomberman_match("human", "dummy"))
    user.press(pygame.K_F1)
    wanted = {command.description for command in SHORTCUTS} | {does for _, does in window.view.keys(0)}
    assert wanted <= set(user.words(KeysPanel))


def test_closing_the_overlay_gives_the_board_the_window_and_escape_then_leaves():
    window, user = open_on(bomberman_match())
    beside = window.view.tile_rect((0, 0)).width
    user.press(pygame.K_ESCAPE)
    assert window.view.tile_rect((0, 0)).width > beside
    assert window.running
    user.post(pygame.KEYDOWN, key=pygame.K_ESCAPE)
    window.run()
    assert not window.running
    assert pygame.display.get_surface() is window.surface


def test_the_layout_follows_a_resized_window():
    window, _ = open_on(bomberman_match())
    pygame.display.set_mode((1920, 1080))
    window.frame(0)
    assert max(panel.area.right for panel in window.overlay.layout.visible) == 1920


def test_a_banner_is_centred_on_the_board_and_not_on_the_panel_beside_it():
    window, user = open_on(bomberman_match("human", "dummy"))
    user.press(pygame.K_F2)
    board = window.view.board_rect()
    row = [
        x for x in range(board.left, board.right) if window.surface.get_at((x, board.centery))[:3] == ACCENT
    ]
    assert abs(board.centerx - window.surface.width / 2) > 100
    assert (row[0] + row[-1]) / 2 == pytest.approx(board.centerx, abs=2)


def test_people_get_ready_before_a_round_and_results_follow_each_one():
    window, user = open_on(bomberman_match("human", "dummy", rounds=2))
    match = window.match
    for winner in ("dummy wins the round", "dummy wins the match"):
        assert "Get ready" in user.words()
        assert match.world.tick == 0
        window.advance(1)
        user.press(pygame.K_SPACE)
        window.advance(200)
        assert winner in user.words()
        play(window, 3.1)
    assert match.finished
    assert re.search(r"human: 0 +dummy: 2", user.text())
    user.press(pygame.K_RETURN)
    assert not window.running


def test_allies_who_share_the_best_score_win_the_match_and_do_not_draw_it():
    match = bomberman_match("dummy", "dummy", "dummy", rounds=2)
    window, user = open_on(match)
    for _ in range(2):
        match.world.result = lambda: Result(1, frozenset(), ({},) * 3, allies=frozenset({2}))
        window.advance(1)
        if not match.finished:
            match.next_round()
    assert match.scores == [0, 2, 2]
    assert "dummy 2 wins the match" in user.words()


def test_closing_the_window_gives_back_the_keyboard_and_the_interpreters_settings():
    gc.set_threshold(*GC_THRESHOLDS)
    sys.setswitchinterval(0.005)
    window, user = open_on(bomberman_match("dummy", "dummy"))
    window.advance(3)
    user.press(pygame.K_INSERT)
    assert pygame.key.get_repeat() != (0, 0)
    window.close()
    assert pygame.key.get_repeat() == (0, 0)
    assert (gc.isenabled(), gc.get_freeze_count(), gc.get_threshold()) == (True, 0, GC_THRESHOLDS)
    assert sys.getswitchinterval() == pytest.approx(0.005)


def test_a_bomb_key_pressed_while_getting_ready_drops_no_bomb():
    window, user = open_on(bomberman_match("human", "dummy"))
    user.press(pygame.K_SPACE)
    window.advance(200)
    assert window.match.result is None


def test_a_match_of_people_alone_has_an_empty_debugger():
    _, user = open_on(bomberman_match("human", "human"))
    user.press(*(key for command in RESERVED_SHORTCUTS for key in command.keys), pygame.K_TAB, pygame.K_F2)
    user.state.is_open = True
    assert "No bots are playing." in user.words()


def test_a_picture_needs_no_display(tmp_path):
    assert not has_display()
    pygame.display.quit()
    assert not has_display()
    window = Window(bomberman_match(), size=(1000, 600), offscreen=True)
    window.advance(45)
    (tmp_path / "picture.png").write_bytes(window.picture())
    assert window.match.world.tick == 45
    assert window.overlay.state.shown.frame.visits
    assert pygame.image.load(tmp_path / "picture.png").size == (1000, 600)


def test_a_sense_with_an_argument_shows_its_own_reason_and_not_the_argument(tmp_path):
    bot = tmp_path / "bot.yaml"
    bot.write_text("params: {care: 3}\ntree: [drop_bomb, {idle: , when: bomb_is_safe(care)}]")
    _, user = open_on(bomberman_match(str(bot), "dummy"), 1)
    assert "there is a bomb here already" in user.words(TreePanel)
    assert "care 3" not in user.words(TreePanel)


@pytest.mark.parametrize(("waits", "hint"), [(False, "Esc leaves"), (True, "Esc pauses")])
def test_the_corner_says_what_escape_does(waits, hint):
    window = Window(bomberman_match(), waits=waits)
    game = Driver(window.overlay, window.frame)
    game.press(pygame.K_F2)
    assert hint in game.words()
