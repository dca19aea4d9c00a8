"""Words over the board: before and after a round, and what must be seen while the debugger is closed."""

from typing import NamedTuple

import pygame
from pygame import FRect

from behave_studio.debugger.wording import place
from behave_studio.overlay.drawing import theme
from behave_studio.overlay.drawing.canvas import Canvas
from behave_studio.overlay.drawing.looks import NOTICE_LOOKS
from behave_studio.overlay.drawing.theme import Colour
from behave_studio.overlay.view_state import ViewState

_OFFER_SECONDS = 5


class Banner(NamedTuple):
    title: str
    lines: list[str]
    colour: Colour


def draw_banner(screen: Canvas, over: pygame.Rect, banner: Banner) -> None:
    title, lines, colour = banner
    widest = max(screen.measure(title, theme.TITLE), *(screen.measure(line, theme.BODY) for line in lines))
    card = FRect(0, 0, min(max(widest + 64, 280), over.width / screen.scale - 16), 72 + 20 * len(lines))
    card.center = (over.centerx / screen.scale, over.centery / screen.scale)
    screen.box(card, theme.PANEL, colour, 12, edge=2)
    screen.text(title, (card.centerx, card.top + 34), theme.TITLE, colour, card.width - 24, "centre")
    for index, line in enumerate(lines):
        at = (card.centerx, card.top + 68 + 20 * index)
        screen.text(line, at, theme.BODY, theme.TEXT, card.width - 24, "centre")


def draw_hint(screen: Canvas, board: pygame.Rect, words: str) -> None:
    """One line over the board's top edge, where it hides no play."""
    pill = FRect(0, 0, screen.measure(words, theme.BODY) + 32, 28)
    pill.midtop = (board.centerx / screen.scale, board.top / screen.scale + 4)
    screen.box(pill, theme.PANEL, theme.ACCENT, 14)
    screen.text(words, pill.center, theme.BODY, theme.TEXT, align="centre")


def draw_rewound_frame(screen: Canvas, state: ViewState) -> None:
    """Round the surface's clip, so that the past is never taken for the present."""
    area = screen.surface.get_clip()
    pygame.draw.rect(screen.surface, theme.ACCENT, area, max(2, round(2 * screen.scale)))
    words = _rewound(state)
    tag = FRect(0, 0, screen.measure(words, theme.CAPTION) + 16, 20)
    tag.bottomleft = (area.left / screen.scale, area.bottom / screen.scale)
    screen.box(tag, theme.ACCENT)
    screen.text(words, tag.center, theme.CAPTION, theme.BACKGROUND, align="centre")


def _rewound(state: ViewState) -> str:
    if state.history is None or state.history.cursor is None:
        return ""
    return f"{state.history.seconds(state.history.last - state.history.cursor):.2f} s ago"


def _recent_death(state: ViewState) -> str:
    if state.history and (dead := state.agents.dead()):
        since = state.history.seconds(state.history.shown) - (dead[0].left_at or 0)
        return f"{dead[0].name} died: K shows why" if 0 <= since < _OFFER_SECONDS else ""
    return ""


def draw_closed_strip(screen: Canvas, state: ViewState) -> None:
    """One line in a corner: the way back in, the pace, and the most urgent notice."""
    parts = [("debugger", theme.DIM), (state.escape_does and f"Esc {state.escape_does}", theme.FAINT)]
    parts.append((state.debugger.playback.pace, theme.ACCENT))
    parts += [(_rewound(state), theme.ACCENT), (_recent_death(state), theme.BAD)]
    if notice := next(iter(state.debugger.notices), None):
        parts.append((notice.title, NOTICE_LOOKS[notice.level][1]))
        for found in notice.diagnostics[:1]:
            parts += [
                (f"{place(found.file, found.line)} {found.message}", theme.TEXT),
                (found.help, theme.GOOD),
            ]
    parts = [(words, colour) for words, colour in parts if words]
    width = 34 + sum(screen.measure(words, theme.SMALL) + 10 for words, _ in parts)
    strip = FRect(6, screen.height - 32, min(width, screen.width - 12), 26)
    screen.box(strip, theme.PANEL, theme.LINE, 6)
    x = strip.left + 10 + screen.keycap("F2", (strip.left + 4, strip.centery))
    for words, colour in parts:
        x += screen.text(words, (x, strip.centery), theme.SMALL, colour, strip.right - x) + 10
