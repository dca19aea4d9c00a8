"""The timeline's row for a search: what was asked, and a mark wherever it matches."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from behave_studio.debugger.views.answers import SearchView
from behave_studio.overlay.actions import prompts, rewinding
from behave_studio.overlay.drawing import theme
from behave_studio.overlay.drawing.canvas import Canvas
from behave_studio.overlay.panels.base import BasePanel
from behave_studio.overlay.view_state import ViewState

SEARCH_HEIGHT, SEARCH_BUTTONS_HEIGHT = 42, 30
_LANE, _MARGIN, _THINNEST = 12, 12, 2
_VERBS = {"state": "is in", "node": "runs", "expression": "has"}


def draw_search(
    canvas: Canvas, panel: BasePanel, state: ViewState, track: FRect, x_of: Callable[[float], float]
) -> None:
    """At the foot of the timeline, whose lanes lie in `track`."""
    search: SearchView | None = state.debugger.view({"view": "search"})
    if search is None:
        return
    lane = FRect(track.left, canvas.height - SEARCH_HEIGHT - 2, track.width, _LANE)
    canvas.text("matches", (_MARGIN + 11, lane.centery), theme.CAPTION, theme.INFO)
    canvas.box(lane, theme.BACKGROUND)
    for index, match in enumerate(search["matches"]):
        left, right = x_of(match["start"]), x_of(match["end"])
        if (mark := FRect(left, lane.top, max(_THINNEST, right - left), _LANE).clip(lane)).width:
            canvas.box(mark, theme.TEXT if index == search["current"] else theme.INFO)
    x, y = 8.0, lane.bottom + 16
    for key, words, act in (
        ("H", "Previous", partial(rewinding.to_match, state, False)),
        ("J", "Next", partial(rewinding.to_match, state, True)),
        ("F", "Change", partial(prompts.ask_for_search, state)),
    ):
        x += panel.key_button(canvas, (x, y), key, words, theme.INFO, act)
    right = canvas.width - _MARGIN
    right -= canvas.text(_count(search), (right, y), theme.CAPTION, theme.INFO, align="right") + _MARGIN
    name = state.agents.by_key[search["agent"]].name
    x += canvas.text(f"{name} {_VERBS[search['kind']]}", (x + 4, y), theme.SMALL, theme.DIM, right - x) + 10
    x += canvas.text(search["text"], (x, y), theme.CODE, room=right - x) + 10
    canvas.text(search["fault"], (x, y), theme.SMALL, theme.BAD, right - x)


def _count(search: SearchView) -> str:
    count = len(search["matches"])
    if search["progress"] is not None:
        return f"Searching: {search['progress']:.0%}"
    if search["current"] is not None:
        return f"{search['current'] + 1} of {count}"
    return f"{count or 'No'} match{'es' * (count != 1)}"
