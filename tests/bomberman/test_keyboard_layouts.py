from pathlib import Path

import pygame
import pytest

from behave_bomberman.menus.settings import Options, SettingsFile
from behave_bomberman.rules.commands import BOMB, CALL, DOWN, LEFT, RIGHT, STAY, THROW, UP
from behave_bomberman.view import BoardView
from behave_bomberman.view.input.devices import KeyboardDevice
from keyboard_support import LAYOUTS, Keyboard
from menus_screen_support import Visitor

FROZEN = Path(__file__).parents[1] / "frozen"


def view_of(key_set):
    return BoardView([[KeyboardDevice(key_set.bindings())]])


def commands(view, keyboard, places):
    given = []
    for place in places:
        view.handle(keyboard.at(place))
        view.handle(keyboard.at(place, pygame.KEYUP))
        given.append(view.command(0, 0))
    return given


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_second_set_is_in_the_same_place_on_every_keyboard(monkeypatch, layout):
    keyboard = Keyboard(monkeypatch, layout)
    for options in (Options(), SettingsFile(FROZEN / "bomberman-settings-1.json").settings.options):
        played = commands(view_of(options.keys[1]), keyboard, "wasdfghqz")
        assert played == [UP, LEFT, DOWN, RIGHT, BOMB, THROW, CALL, STAY, STAY]


def test_a_french_player_is_told_their_own_keys(monkeypatch):
    Keyboard(monkeypatch, "fr")
    assert view_of(Options().keys[1]).keys(0)[0] == ("Z Q S D", "move")


def test_an_event_with_only_a_key_still_moves(monkeypatch):
    Keyboard(monkeypatch, "fr")
    view = view_of(Options().keys[1])
    view.handle(pygame.Event(pygame.KEYDOWN, key=pygame.K_w))
    assert view.command(0, 0) == UP


@pytest.mark.parametrize(("layout", "places"), [("us", "ikjl"), ("ru", "ikjl"), ("dvorak", "gvcp")])
def test_letters_that_a_release_stored_keep_their_keys(monkeypatch, layout, places):
    keyboard = Keyboard(monkeypatch, layout)
    key_set = SettingsFile(FROZEN / "bomberman-settings-1.json").settings.options.keys[0]
    assert commands(view_of(key_set), keyboard, places) == [UP, DOWN, LEFT, RIGHT]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_stored_positions_load_under_every_layout(monkeypatch, layout):
    keyboard = Keyboard(monkeypatch, layout)
    key_set = SettingsFile(FROZEN / "bomberman-settings-1-positions.json").settings.options.keys[0]
    assert commands(view_of(key_set), keyboard, "ikjl;") == [UP, DOWN, LEFT, RIGHT, BOMB]


def test_a_key_is_not_left_held_by_a_change_of_layout(monkeypatch):
    view = view_of(Options().keys[1])
    view.handle(Keyboard(monkeypatch, "us").at("w"))
    assert view.command(0, 0) == UP
    view.handle(Keyboard(monkeypatch, "ru").at("w", pygame.KEYUP))
    assert view.command(0, 0) == STAY


def test_options_refuse_the_debuggers_keys_of_this_keyboard_and_take_the_others(monkeypatch):
    keyboard, user = Keyboard(monkeypatch, "fi"), Visitor()
    user.click("Options", "keyboard 1 bomb")
    user.menus.handle(keyboard.marked("Ö"))
    assert user.screen.refusal.startswith("Ö is taken (Debugger: row above")
    user.menus.handle(keyboard.marked("Å"))
    assert "Å" in user.words()
    assert commands(view_of(user.menus.settings.options.keys[0]), keyboard, "[") == [BOMB]


def test_alt_tab_does_not_move_the_focus():
    user = Visitor()
    before = user.focus
    user.press(pygame.K_TAB, mod=pygame.KMOD_LALT)
    assert user.focus == before
