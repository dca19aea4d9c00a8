from unittest import mock

import pygame

from behave_bomberman.game import BombermanGame
from behave_studio.language.source import Source
from window_support import Hashes, bomberman_match, open_on, play


def short_match(first="human"):
    level, _ = BombermanGame().stage(3, None, None)
    rules = Source("rules.yaml", "{fuse: 0.2s, round_time: 20s}")
    return bomberman_match(first, "dummy", "dummy", stage=(level, rules))


def tap(window, key):
    window.frame(0, [pygame.Event(kind, key=key, mod=0) for kind in (pygame.KEYDOWN, pygame.KEYUP)])


def hint_on(window):
    with mock.patch("behave_studio.overlay.window.window.draw_hint") as draw_hint:
        window.frame(0)
    return draw_hint.call_args.args[-1] if draw_hint.called else ""


def just_died():
    window, _ = open_on(short_match(), ticks=1)
    tap(window, pygame.K_SPACE)
    play(window, 0.4)
    assert window.match.people() == []
    return window


def test_enter_plays_every_tick_to_the_result_once_the_screen_has_offered_it():
    window = just_died()
    tap(window, pygame.K_RETURN)  # still trying to throw
    assert hint_on(window) == ""
    play(window, 1.1)
    assert hint_on(window) == "Enter skips to the result"
    start, hashes = window.match.world.tick, Hashes(window.match)
    tap(window, pygame.K_RETURN)
    for _ in range(600):
        if window.match.result is None:
            window.frame(0)
    assert list(hashes.by_tick) == list(range(start + 1, 601))
    assert (window.match.result.drawn, window.running, hint_on(window)) == ({1, 2}, True, "")


def test_pausing_ends_a_skip():
    window = just_died()
    play(window, 1.1)
    window.frame(0, [pygame.Event(pygame.KEYDOWN, key=key, mod=0) for key in (pygame.K_RETURN, pygame.K_p)])
    tick = window.match.world.tick
    tap(window, pygame.K_p)
    window.frame(0)
    assert window.match.world.tick <= tick + 1 < 100


def test_nothing_is_offered_while_a_person_plays_or_when_there_never_was_one():
    for first in ("human", "dummy"):
        window, _ = open_on(short_match(first), ticks=1)
        play(window, 1.5)
        assert hint_on(window) == ""
