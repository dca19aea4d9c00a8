from types import SimpleNamespace

import pygame
import pytest
from pygame import K_DOWN, K_LEFT, K_RETURN, K_RIGHT, K_SPACE, K_UP, Event

from behave_bomberman.game import BombermanGame
from behave_bomberman.rules.commands import BOMB, CALL, DOWN, LEFT, RIGHT, STAY, THROW, UP
from behave_bomberman.rules.positions.position import round_from
from behave_bomberman.rules.simulation import step
from behave_bomberman.rules.snapshot import take_snapshot
from behave_bomberman.view import BoardView
from behave_bomberman.view.input.devices import ARROWS, KeyboardDevice, MouseDevice

BOARD = "#######\n#1...2#\n#.#.#.#\n#....3#\n#######"


def view_for(people):
    return BombermanGame().view(people)


def tick(view, people=1):
    return [view.command(person, person) for person in range(people)]


def press(view, *keys):
    return [view.handle(Event(pygame.KEYDOWN, key=key, mod=0)) for key in keys]


def release(view, *keys):
    for key in keys:
        view.handle(Event(pygame.KEYUP, key=key, mod=0))


def tap(view, *keys):
    for key in keys:
        press(view, key)
        release(view, key)


def draw(view, round):
    surface = pygame.Surface((400, 300))
    view.draw(surface, surface.get_rect(), take_snapshot(round), None, 1)


@pytest.fixture
def plug_in(monkeypatch):
    monkeypatch.setattr(
        pygame.joystick, "Joystick", lambda index: SimpleNamespace(get_instance_id=lambda: index)
    )

    def plug(view, index):
        view.handle(Event(pygame.JOYDEVICEADDED, device_index=index))
        return lambda kind, **fields: view.handle(Event(kind, instance_id=index, **fields))

    return plug


def test_the_last_direction_pressed_wins_until_it_is_let_go():
    view = view_for(1)
    press(view, K_LEFT, K_UP)
    assert tick(view) + tick(view) == [UP, UP]
    release(view, K_UP)
    assert tick(view) == [LEFT]
    release(view, K_LEFT)
    assert tick(view) == [STAY]


def test_taps_between_two_ticks_each_get_a_tick():
    view = view_for(1)
    tap(view, K_LEFT, K_SPACE, K_UP)
    assert [tick(view)[0] for _ in range(3)] == [LEFT | BOMB, UP, STAY]


def test_a_press_that_waited_behind_a_tap_is_not_lost():
    view = view_for(1)
    tap(view, K_LEFT)
    press(view, K_UP)
    assert tick(view) == [LEFT]
    release(view, K_UP)
    assert tick(view) + tick(view) == [UP, STAY]


def test_typing_while_paused_steers_only_briefly():
    view = view_for(1)
    tap(view, *[K_LEFT] * 500)
    assert [tick(view)[0] for _ in range(5)] == [LEFT] * 4 + [STAY]


def test_a_held_button_acts_once_even_with_key_repeat():
    view = view_for(1)
    press(view, K_SPACE, K_RETURN)
    assert tick(view) == [BOMB | THROW]
    press(view, K_SPACE)
    assert tick(view) == [STAY]


def test_losing_focus_lets_go_of_every_key():
    view = view_for(2)
    press(view, K_LEFT, pygame.K_d)
    assert not view.handle(Event(pygame.WINDOWFOCUSLOST))
    assert tick(view, 2) == [STAY, STAY]


def test_one_person_can_use_both_sets_of_keys():
    view = view_for(1)
    press(view, K_DOWN, pygame.K_d, pygame.K_f)
    assert tick(view) == [RIGHT | BOMB]


def test_two_people_keep_their_own_keys_from_the_first_tick_and_after_one_dies():
    view = view_for(2)
    press(view, K_DOWN, pygame.K_d, pygame.K_f)
    assert tick(view, 2) == [DOWN, RIGHT | BOMB]
    assert tick(view, 1) + tick(view, 1) == [DOWN, DOWN]


def test_the_debuggers_keys_and_shortcuts_are_left_alone():
    view = view_for(2)
    keys = [*map(ord, "\t\x1b0123456789pmnbt[],.-="), *range(pygame.K_F1, pygame.K_F12 + 1)]
    assert not any(press(view, *keys))
    assert not view.handle(Event(pygame.KEYDOWN, key=pygame.K_s, mod=pygame.KMOD_LCTRL))
    assert not view.handle(Event(pygame.MOUSEBUTTONDOWN, button=1, pos=(5, 5)))
    assert all(press(view, K_UP, pygame.K_s))


def test_a_bomb_pressed_while_dead_is_not_laid_in_the_next_round():
    view, round = view_for(1), round_from({"board": BOARD, "flames": [{"at": [1, 1]}]}, 0)
    step(round, {0: view.command(0, 0)})
    tap(view, K_SPACE)
    press(view, K_RIGHT)
    draw(view, round)
    assert tick(view) == [RIGHT]


def test_the_keys_are_listed_for_each_person():
    view = view_for(2)
    assert view.keys(0) == [("Arrows", "move"), ("Space", "bomb"), ("Enter", "throw"), ("Backspace", "call")]
    assert view.keys(1) == [("W A S D", "move"), ("F", "bomb"), ("G", "throw"), ("H", "call")]


def test_each_person_calls_once_for_each_press():
    view = view_for(2)
    press(view, pygame.K_BACKSPACE, pygame.K_h, K_UP)
    assert [tick(view, 2), tick(view, 2)] == [[UP | CALL, CALL], [UP, STAY]]


def test_turning_the_wheel_calls():
    view = BoardView([[MouseDevice()]])
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        view.handle(Event(kind, button=pygame.BUTTON_WHEELDOWN))
    assert [tick(view), tick(view)] == [[CALL], [STAY]]


def test_a_rebound_key_replaces_the_old_one_and_a_key_in_use_swaps():
    keyboard = KeyboardDevice(ARROWS)
    view = BoardView([[keyboard]])
    keyboard.rebind(BOMB, pygame.K_x)
    keyboard.rebind(UP, K_DOWN)
    assert press(view, K_SPACE, pygame.K_x, K_UP) == [False, True, True]
    assert tick(view) == [DOWN | BOMB]
    assert view.keys(0)[:2] == [("Down Left Up Right", "move"), ("X", "bomb")]


def test_the_mouse_walks_a_player_round_a_corner_to_the_pointer():
    view, round = BoardView([[MouseDevice()]]), round_from({"board": BOARD}, 0)
    draw(view, round)
    view.handle(Event(pygame.MOUSEBUTTONDOWN, button=1, pos=view.tile_rect((1, 3)).center))
    view.handle(Event(pygame.MOUSEMOTION, buttons=(1, 0, 0), pos=view.tile_rect((4, 3)).center))
    for _ in range(60):
        step(round, {0: view.command(0, 0)})
        draw(view, round)
    assert round.board.tile(round.players[0].cell) == (4, 3)
    view.handle(Event(pygame.MOUSEBUTTONDOWN, button=3, pos=(0, 0)))
    assert tick(view) == [BOMB]


def test_a_pad_plugged_in_mid_round_works_until_it_is_pulled_out(plug_in):
    view = view_for(1)
    pad = plug_in(view, 7)
    pad(pygame.JOYAXISMOTION, axis=0, value=0.2)
    assert tick(view) == [STAY]
    pad(pygame.JOYAXISMOTION, axis=1, value=0.9)
    pad(pygame.JOYBUTTONDOWN, button=0)
    assert tick(view) == [DOWN | BOMB]
    pad(pygame.JOYHATMOTION, hat=0, value=(0, 1))
    assert tick(view) == [UP]
    pad(pygame.JOYDEVICEREMOVED)
    assert tick(view) == [STAY]
    plug_in(view, 8)(pygame.JOYHATMOTION, hat=0, value=(-1, 0))
    assert tick(view) == [LEFT]


def test_the_first_pad_goes_to_the_person_with_no_keys(plug_in):
    view = view_for(3)
    plug_in(view, 0)(pygame.JOYBUTTONDOWN, button=0)
    plug_in(view, 1)(pygame.JOYBUTTONDOWN, button=1)
    assert tick(view, 3) == [THROW, STAY, BOMB]


def test_a_pad_that_has_already_gone_is_no_error():
    assert not view_for(1).handle(Event(pygame.JOYDEVICEADDED, device_index=99))
