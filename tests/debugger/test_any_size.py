"""Every tab draws at every size, under any number of notices."""

from random import Random

import pygame
import pytest

import behave_ants
from behave_studio import Agent, Overlay, load
from behave_studio.debugger.notices import Notice
from behave_studio.language.diagnostics import Diagnostic
from behave_studio.match.hosts import game_of
from behave_studio.match.match import Match
from behave_studio.match.seats import take_seats
from behave_studio.overlay.actions.prompts import ask_for_expression
from behave_studio.overlay.window.window import Window
from debugger_support import Guard, guards
from window_support import bomberman_match

SIZES = [(640, 360), (1024, 600), (1, 1), (1280, 2), (2, 720)]
RANDOM_SIZES = 5
MISTAKE = Diagnostic("error", "unknown-action", "there is no action called `x`", "a.yaml", help="try `y`")
GUARD = """
params: {earshot: 4, keen: true}
memory: {laps: 0}
maps: {wealth: {layers: [{from: coins}]}}
machine: {states: {calm: {do: {climb: wealth}, transitions: [{when: noise > earshot, to: calm}]}}}
"""


def in_a_window(match):
    window = Window(match)
    window.advance(20)

    def draw(size, events):
        if pygame.display.get_surface().size != size:
            pygame.display.set_mode(size)
        window.frame(0, events)

    return window.overlay, draw


def bomberman(folder):
    return in_a_window(bomberman_match())


def ants(folder):
    game = game_of(behave_ants.host)
    return in_a_window(Match(game, take_seats(game.roles, behave_ants.host)))


def embedded(folder):
    (folder / "guard.yaml").write_text(GUARD)
    agent = Agent(load(folder / "guard.yaml", guards), Guard())
    overlay = Overlay(body_rect=lambda _: (9, 9, 9, 9), tile_rect=lambda at: (at[0] * 30, at[1] * 30, 30, 30))

    def draw(size, events):
        for event in events:
            overlay.handle(event)
        agent.tick(0)
        overlay.draw(pygame.Surface(size), [agent])

    draw((800, 600), [])
    return overlay._view, draw


def post_notices(debugger, count):
    for topic in range(9):
        debugger.notices.withdraw(topic)
    for topic in range(count):
        debugger.notices.post(topic, Notice("error", f"Not loaded {topic}", "", (MISTAKE,) * 3))


@pytest.mark.parametrize("game", [bomberman, ants, embedded])
def test_every_tab_draws_at_any_size_under_any_number_of_notices(game, tmp_path):
    (view, draw), random = game(tmp_path), Random(1)
    sizes = [(round(2000 ** random.uniform(0.4, 1)), random.randint(1, 700)) for _ in range(RANDOM_SIZES)]
    for size in SIZES + sizes:
        for tab in view.state.tabs:
            view.state.show_tab(tab)
            post_notices(view.state.debugger, random.choice([0, 0, 1, 2, 9]))
            pointer = (random.randrange(size[0]), random.randrange(size[1]))
            wheel = pygame.Event(pygame.MOUSEWHEEL, x=0, y=random.randint(-3, 3))
            draw(size, [pygame.Event(pygame.MOUSEMOTION, pos=pointer, rel=(0, 0), buttons=(0, 0, 0)), wheel])
            assert all(pygame.Rect((0, 0), size).contains(panel.area) for panel in view.layout.visible)
        ask_for_expression(view.state)
        draw(size, [])
        view.stop_typing()
        view.state.is_open = False
        draw(size, [])


@pytest.mark.parametrize("game", [bomberman, ants, embedded])
def test_notices_leave_room_for_the_tab_in_a_small_window(game, tmp_path):
    view, draw = game(tmp_path)
    view.state.show_tab("Why")
    post_notices(view.state.debugger, 9)
    draw((640, 360), [])
    heights = {type(panel).__name__: panel.area.height for panel in view.layout.visible}
    assert heights["WhyPanel"] >= 60
    assert heights["NoticesPanel"] >= 36
