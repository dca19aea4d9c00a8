import random

import pygame
import pytest
from pygame import KMOD_CAPS, KMOD_LALT, KMOD_LCTRL, KMOD_LGUI, KMOD_LSHIFT, KMOD_MODE, KMOD_RALT

from behave_studio.overlay import sdl
from behave_studio.overlay.actions.keymap import SHORTCUTS
from behave_studio.overlay.keyboard.layout import US, with_latin_key
from behave_studio.overlay.keyboard.shortcut_keys import local_cap, shortcut_key
from behave_studio.overlay.panels.keys import KeysPanel
from behave_studio.overlay.window import display
from behave_studio.plugin import open_window
from debugger_support import OwnLoop
from keyboard_support import LAYOUTS, Keyboard

ON_CHARACTER_KEYS = [each for each in SHORTCUTS if len(each.cap.split()[0]) == 1]


@pytest.fixture
def game(tmp_path):
    return OwnLoop(tmp_path, "params: {earshot: 4}\ntree: {wait: earshot}\n")


def assert_that_each_listed_key_runs_its_command(keyboard):
    for shortcut in ON_CHARACTER_KEYS:
        pressed = [shortcut_key(keyboard.marked(cap)) for cap in local_cap(shortcut.cap).split()]
        assert pressed == list(shortcut.keys)
    assert [shortcut_key(keyboard.at(digit)) for digit in "123456789"] == list(b"123456789")


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_command_has_a_plain_key_and_it_is_the_one_listed(monkeypatch, layout):
    assert_that_each_listed_key_runs_its_command(Keyboard(monkeypatch, layout))


@pytest.mark.parametrize("seed", range(30))
def test_a_shuffled_layout_that_lacks_characters_still_has_every_command(monkeypatch, seed):
    chance = random.Random(seed)
    others = [sign for sign in US if not sign.isdigit() and sign != "a"]
    signs = [*chance.sample(others, len(others) - 8), *"aäöüñç@@@"]
    chance.shuffle(signs)
    monkeypatch.setitem(LAYOUTS, "shuffled", "".join([signs[0], "1234567890", *signs[1:]]))
    assert_that_each_listed_key_runs_its_command(Keyboard(monkeypatch, "shuffled"))


@pytest.mark.parametrize(
    ("layout", "caps"),
    [
        ("us", ", . - = [ ] Z X"),
        ("fi", ", . - + Ö Ä Z X"),
        ("fi on Windows", ", . - + Ö Ä Z X"),
        ("de", ", . - + Ö Ä Z X"),
        ("fr", ", ; ) = $ * W X"),
        ("ru", ", . - = [ ] Z X"),
    ],
)
def test_the_keys_that_move_are_where_the_manual_says(monkeypatch, layout, caps):
    Keyboard(monkeypatch, layout)
    assert " ".join(map(local_cap, ",.-=[]ZX")) == caps


@pytest.mark.parametrize(
    ("layout", "place", "mod", "typed", "means"),
    [
        ("de", "z", 0, "y", "y"),
        ("fr", ";", 0, "m", "m"),
        ("ru", "p", 0, "\N{CYRILLIC SMALL LETTER ZE}", "p"),
        ("us", "p", KMOD_CAPS, "P", "p"),
        ("fr", "6", 0, "-", "6"),
        ("fr", "6", KMOD_LSHIFT, "6", "6"),
        ("fr", ",", KMOD_LSHIFT, ".", "."),
        ("fi", "0", KMOD_LSHIFT, "=", "="),
        ("fi", "8", KMOD_RALT, "[", "["),
        ("fi", "8", KMOD_MODE, "[", "["),
        ("fi", "8", KMOD_LCTRL | KMOD_RALT, "[", "["),
        ("fi", "9", KMOD_LALT, "]", "]"),
        ("fi", "2", KMOD_RALT, "@", None),
        ("fi", "=", 0, "", None),
        ("fi on Windows", "]", 0, "", None),
        ("us", "z", KMOD_LCTRL, "\x1a", None),
        ("us", "z", KMOD_LGUI, "z", None),
        ("us", "[", KMOD_LALT, "[", None),
        ("us", "=", KMOD_LCTRL | KMOD_LSHIFT, "+", None),
    ],
)
def test_what_a_press_means(monkeypatch, layout, place, mod, typed, means):
    event = Keyboard(monkeypatch, layout).at(place, mod=mod, typed=typed)
    assert shortcut_key(event) == (means and ord(means))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_event_with_only_a_key_is_taken_at_its_word(monkeypatch, game, layout):
    Keyboard(monkeypatch, layout)
    assert game.overlay.handle(pygame.Event(pygame.KEYDOWN, key=pygame.K_p))
    assert game.state.is_paused


def test_a_key_held_with_ctrl_is_left_to_the_game(monkeypatch, game):
    keyboard = Keyboard(monkeypatch, "us")
    assert not game.overlay.handle(keyboard.at("z", mod=KMOD_LCTRL))
    assert not game.overlay.handle(pygame.Event(pygame.KEYDOWN, key=pygame.K_TAB, scancode=43, mod=KMOD_LALT))
    assert game.overlay.handle(keyboard.at("z"))


def test_the_list_of_keys_follows_a_change_of_layout(monkeypatch, game):
    game.press(pygame.K_F1)
    assert "[  ]" in game.words(KeysPanel)
    Keyboard(monkeypatch, "fi")
    assert "Ö  Ä" in game.words(KeysPanel)


def test_a_text_box_gets_ctrl_v_from_a_russian_keyboard(monkeypatch):
    assert with_latin_key(Keyboard(monkeypatch, "ru").at("v", mod=KMOD_LCTRL)).key == pygame.K_v


def test_sdl_itself_can_be_asked_about_keys_and_desktops():
    pygame.display.init()
    assert sdl.key_code(pygame.KSCAN_RETURN) == pygame.K_RETURN
    assert sdl.usable_desktops()[0].width > 0


@pytest.mark.parametrize(
    ("desktop", "size"),
    [((0, 0, 1920, 1032), (1280, 720)), ((0, 0, 1280, 672), (1264, 624)), ((0, 25, 1440, 700), (1280, 652))],
)
def test_a_window_and_its_title_bar_fit_the_desktop(monkeypatch, desktop, size):
    pygame.display.quit()
    monkeypatch.setattr(display, "has_display", lambda: True)
    monkeypatch.setattr(sdl, "usable_desktops", lambda: [pygame.Rect(desktop)])
    assert open_window((1280, 720)).size == size
    area = display.fit_window((1280, 720), pygame.Rect(desktop))
    assert pygame.Rect(desktop).contains(area.union(area.move(0, -32)))
