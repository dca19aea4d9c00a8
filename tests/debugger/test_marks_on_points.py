"""Routes, targets and queries' scores in a world that has no tiles."""

import json
from math import nan
from typing import NamedTuple

import pygame

from behave_studio import Agent, Context, Host, Overlay, loads
from behave_studio.overlay.view_state import QUERIES_TAB


class Rock(NamedTuple):
    x: float
    y: float


host = Host("beach")
host.type(Rock, fields=["x"], tile=lambda rock: rock)


@host.sense
def rocks(me) -> list[Rock]:
    return [Rock(1.25, 3.5), Rock(1.75, 3.5)]


@host.action
def stroll(me, context: Context, to: Rock):
    context.sketch("route", [me, (2.5, 0.5), (nan, 0)])
    context.sketch("target", [(4.5, 2.5)])


def drawn(**options):
    pygame.display.init()
    screen, overlay = pygame.display.set_mode((1280, 720)), Overlay(**options)
    text = "queries: {seat: {from: rocks, score: it.x}}\ntree: {stroll: seat}"
    agent = Agent(loads(text, host), pygame.Vector2(0.5, 0.5), strict=True)
    overlay.draw(screen, [agent])
    agent.tick(0)
    agent.body.update(9, 9)
    overlay.draw(screen, [agent])
    overlay._view.state.show_tab(QUERIES_TAB)
    screen.fill("black")
    overlay.draw(screen, [agent])
    return screen, overlay._view.state.debugger


def marked(screen, *pixels):
    areas = (screen.subsurface(x - 14, y - 14, 28, 28) for x, y in pixels)
    return [pygame.transform.average_color(area)[:3] != (0, 0, 0) for area in areas]


def test_marks_are_drawn_on_their_points_and_only_for_a_game_that_says_where_those_are():
    pixels = (150, 50), (450, 250), (125, 350), (175, 350)
    screen, _ = drawn(to_screen=lambda point: pygame.Vector2(point) * 100)
    assert marked(screen, *pixels, (100, 300), (400, 200)) == [True] * 4 + [False] * 2
    assert marked(drawn()[0], *pixels) == [False] * 4


def test_the_views_give_the_points_as_they_were_at_the_decision():
    debugger = drawn()[1]
    decision, queries = (debugger.view({"view": name, "agent": 0}) for name in ("decision", "queries"))
    assert json.loads(json.dumps(decision["sketches"], allow_nan=False)) == [
        {"kind": "route", "places": [[0.5, 0.5], [2.5, 0.5]]},
        {"kind": "target", "places": [[4.5, 2.5]]},
    ]
    assert [row["point"] for row in queries[0]["rows"]] == [[1.75, 3.5], [1.25, 3.5]]
