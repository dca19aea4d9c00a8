"""Notices as cards: a reload's errors show the file, the line, the marked source and the remedy."""

from functools import partial
from typing import NamedTuple

from pygame import FRect, Vector2

from behave_studio.debugger.notices import Notice
from behave_studio.debugger.wording import place
from behave_studio.language.diagnostics import Diagnostic
from behave_studio.overlay.drawing import theme
from behave_studio.overlay.drawing.canvas import Canvas
from behave_studio.overlay.drawing.looks import NOTICE_LOOKS
from behave_studio.overlay.drawing.theme import Colour, Style
from behave_studio.overlay.panels.base import BasePanel
from behave_studio.overlay.view_state import ViewState

_MARGIN, _PADDING, _TITLE, _LINE, _SOURCE = 6, 12, 30, 18, 28
_SHARE = 0.55
_MOST_DIAGNOSTICS = 2
_OFFERS = {"reset_stale_memory": "Reset (F5)", "save_param_in_own_file": "Make the file (F5)"}


class _Line(NamedTuple):
    text: str
    style: Style
    colour: Colour


class _Card(NamedTuple):
    notice: Notice
    lines: list[_Line | Diagnostic]
    """A diagnostic stands for its marked source line."""

    @property
    def height(self) -> float:
        body = sum(_LINE if isinstance(line, _Line) else _SOURCE for line in self.lines)
        return _TITLE + body + (6 if body else 0)


class NoticesPanel(BasePanel):
    least_height = _TITLE + 2 * _MARGIN

    def height(self, state: ViewState, ruler: Canvas, room: Vector2) -> float:
        total = 0.0
        for card in _cards(state, ruler, room.x):
            if total and total + card.height > room.y * _SHARE:
                break
            total += card.height + _MARGIN
        return total and total + _MARGIN

    def depends_on(self, state: ViewState) -> object:
        return list(state.debugger.notices)

    def draw(self, canvas: Canvas, state: ViewState) -> None:
        y = float(_MARGIN)
        for card in _cards(state, canvas, canvas.width):
            room = canvas.height - y - _MARGIN + 1
            if y > _MARGIN and card.height > room:
                break
            while card.lines and card.height > room:
                card.lines.pop()
            self._draw_card(canvas, FRect(_MARGIN, y, canvas.width - 2 * _MARGIN, card.height), card, state)
            y += card.height + _MARGIN

    def _draw_card(self, canvas: Canvas, area: FRect, card: _Card, state: ViewState) -> None:
        notice = card.notice
        symbol, colour = NOTICE_LOOKS[notice.level]
        canvas.box(area, theme.mix(theme.PANEL, colour, 0.12), theme.mix(theme.PANEL, colour, 0.7), 7)
        left, y = area.left + _PADDING, area.top + _TITLE / 2
        close = FRect(area.right - _TITLE, area.top, _TITLE, _TITLE)
        pointed = self.button(canvas, close, partial(state.do, "dismiss_notice", notice=notice.id))
        canvas.icon("failure", close.center, theme.TEXT if pointed else theme.DIM, 11)
        right = close.left
        if notice.offer:
            words = _OFFERS[notice.offer]
            action = partial(state.do, notice.offer, **dict(notice.offer_arguments))
            width = canvas.measure(words, theme.CAPTION) + 18
            button = FRect(right - width, y - 10, width, 20)
            canvas.box(button, theme.TEXT if self.button(canvas, button, action) else colour, radius=5)
            canvas.text(words, button.center, theme.CAPTION, theme.BACKGROUND, align="centre")
            right = button.left - 6
        canvas.icon(symbol, (left + 7, y), colour)
        canvas.text(notice.title, (left + 21, y), theme.BOLD, colour, right - left - 21)
        y = area.top + _TITLE - 2
        for line in card.lines:
            if isinstance(line, _Line):
                canvas.text(line.text, (left, y + _LINE / 2), line.style, line.colour)
                y += _LINE
            else:
                _draw_source(canvas, FRect(left, y + 3, area.width - 2 * _PADDING, _SOURCE - 6), line, colour)
                y += _SOURCE


def _cards(state: ViewState, ruler: Canvas, width: float) -> list[_Card]:
    def lines(text: str, style: Style, colour: Colour, most: int) -> list[_Line]:
        room = width - 2 * (_MARGIN + _PADDING)
        return [_Line(line, style, colour) for line in ruler.wrap(text, style, room, most)] if text else []

    cards = []
    for notice in state.debugger.notices:
        card = _Card(notice, [*lines(notice.text, theme.BODY, theme.TEXT, 3)])
        for found in notice.diagnostics[:_MOST_DIAGNOSTICS]:
            card.lines.extend(
                lines(f"{place(found.file, found.line)}:{found.column}", theme.CODE, theme.DIM, 1)
            )
            card.lines.extend(lines(found.message, theme.BODY, theme.TEXT, 3))
            card.lines.extend([found] if found.source_line.strip() else [])
            card.lines.extend(lines(found.help, theme.BOLD, theme.GOOD, 2))
        if (more := len(notice.diagnostics) - _MOST_DIAGNOSTICS) > 0:
            card.lines.extend(
                lines(f"and {more} more: `behave-studio check` lists all", theme.SMALL, theme.DIM, 1)
            )
        cards.append(card)
    return cards


def _draw_source(canvas: Canvas, area: FRect, found: Diagnostic, colour: Colour) -> None:
    canvas.box(area, theme.BACKGROUND, radius=4)
    x, y = area.left + 8, area.centery
    x += canvas.text(str(found.line), (x, y), theme.CODE, theme.FAINT) + 12
    start = found.column - 1
    before = found.source_line[:start].lstrip()
    if len(before) > (most := int((area.right - x) / 2 / canvas.measure("m", theme.CODE))):
        before = "…" + before[len(before) - most :]
    x += canvas.text(before, (x, y), theme.CODE)
    marked = canvas.text(
        found.source_line[start:][: found.length], (x, y), theme.CODE, colour, area.right - x - 6
    )
    canvas.box(FRect(x, y + 7, max(marked, 7), 2), colour)
    x += marked
    canvas.text(found.source_line[start + found.length :], (x, y), theme.CODE, room=area.right - x - 6)
