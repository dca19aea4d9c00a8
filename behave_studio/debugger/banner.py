"""Words over the board: before and after a round, and what must be seen while the debugger is closed."""

import pygame
from pygame import FRect

from behave_studio.debugger import theme
from behave_studio.debugger.canvas import Canvas
from behave_studio.debugger.looks import NOTICE_LOOKS
from behave_studio.debugger.state import DebuggerState
from behave_studio.debugger.theme import Colour
from behave_studio.debugger.wording import pace, place


def draw_banner(screen: Canvas, over: pygame.Rect, title: str, lines: list[str], colour: Colour) -> None:
    widest = max(screen.measure(title, theme.TITLE), *(screen.measure(line, theme.BODY) for line in lines))
    card = FRect(0, 0, min(max(widest + 64, 280), over.width / screen.scale - 16), 72 + 20 * len(lines))
    card.center = (over.centerx / screen.scale, over.centery / screen.scale)
    screen.box(card, theme.PANEL, colour, 12, edge=2)
    screen.text(title, (card.centerx, card.top + 34), theme.TITLE, colour, card.width - 24, "centre")
    for index, line in enumerate(lines):
        at = (card.centerx, card.top + 68 + 20 * index)
        screen.text(line, at, theme.BODY, theme.TEXT, card.width - 24, "centre")


def draw_closed_strip(screen: Canvas, state: DebuggerState) -> None:
    """One line in a corner: the way back in, the pace, and the most urgent notice."""
    parts = [("debugger", theme.DIM), (pace(state.playback), theme.ACCENT)]
    if notice := next(iter(state.notices), None):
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
