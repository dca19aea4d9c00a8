"""What killed the selected bot, and its last chance, at the top of the Why tab."""

import re
from functools import partial

from pygame import FRect

from behave_studio.debugger.past.deaths import SECONDS_JUDGED
from behave_studio.debugger.views.answers import DeathView
from behave_studio.overlay.actions import rewinding
from behave_studio.overlay.drawing import theme
from behave_studio.overlay.drawing.canvas import Canvas
from behave_studio.overlay.panels.base import BasePanel
from behave_studio.overlay.view_state import ViewState

_LINE, _MARGIN, _PADDING, _BUTTON = 17, 6, 10, 22


def death_view(state: ViewState) -> DeathView | None:
    """None unless the tick on screen is in the bot's last seconds, or after them."""
    if state.history is None or state.selected is None:
        return None
    death: DeathView | None = state.debugger.view({"view": "death", "agent": state.selected_key})
    now = state.history.seconds(state.history.shown)
    return death if death and now >= death["time"] - SECONDS_JUDGED else None


def _wrapped(ruler: Canvas, words: str, style: theme.Style, room: float) -> list[str]:
    """A time stays on one line with its unit."""
    lines = ruler.wrap(re.sub(r"(?<=\d) s\b", "_s", words), style, room, 4)
    return [re.sub(r"(?<=\d)_s\b", " s", line) for line in lines]


class DeathCard:
    def __init__(self, state: ViewState, ruler: Canvas, width: float) -> None:
        self._state, self._width, self._death = state, width, death_view(state)
        self._lines: list[tuple[str, theme.Style, theme.Colour]] = []
        self.height = 0.0
        if (death := self._death) and state.selected:
            paragraphs = (
                (f"{state.selected.name} died at {death['time']:.1f} s", theme.BOLD, theme.BAD),
                (f"{death['words'][:1].upper()}{death['words'][1:]}.", theme.BODY, theme.TEXT),
                (death["choice"], theme.BODY, theme.DIM),
            )
            room = width - 2 * (_MARGIN + _PADDING)
            for words, style, ink in filter(lambda paragraph: paragraph[0], paragraphs):
                self._lines += [(line, style, ink) for line in _wrapped(ruler, words, style, room)]
            self.height = _MARGIN + 2 * _PADDING + len(self._lines) * _LINE + _BUTTON + 2

    def draw(self, view: Canvas, panel: BasePanel) -> None:
        if (death := self._death) is None:
            return
        state = self._state
        card = FRect(_MARGIN, _MARGIN, self._width - 2 * _MARGIN, self.height - _MARGIN)
        view.box(card, theme.mix(theme.PANEL, theme.BAD, 0.1), radius=6)
        x = card.left + _PADDING
        for index, (words, style, ink) in enumerate(self._lines):
            view.text(words, (x, card.top + _PADDING + 6 + index * _LINE), style, ink)
        y = card.bottom - _PADDING - _BUTTON / 2 + 2
        if death["progress"] is not None:
            view.text(f"Looking for its last chance: {death['progress']:.0%}", (x, y), theme.SMALL, theme.DIM)
            return
        if death["last_chance"] is not None or state.selected_key not in state.debugger.deaths:
            act = partial(rewinding.to_last_chance, state)
            x += panel.key_button(view, (x, y), "I", "Go to its last chance", theme.ACCENT, act)
        keep = partial(state.do_to_selected, "keep_as_test")
        panel.key_button(view, (x, y), "R", "Keep this moment as a test", theme.TEXT, keep)
