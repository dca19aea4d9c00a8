"""A row for each group of a crowd, with how many of its agents are in each state."""

from collections import Counter
from functools import partial

from pygame import FRect, Vector2

from behave_studio.debugger import theme
from behave_studio.debugger.canvas import Canvas
from behave_studio.debugger.panel import ScrollingPanel
from behave_studio.debugger.state import DebuggerState

_MARGIN, _NAME, _GAP = 8, 112, 4
_ROW, _PILL, _BAR, _NOTE = 30, 19, 4, 18
_MOST_ROWS = 4
_MORE = 26
"""Room for the count of states that do not fit."""


class CensusPanel(ScrollingPanel):
    def height(self, state: DebuggerState, ruler: Canvas, room: Vector2) -> float:
        roster = state.roster
        return _MARGIN + _ROW * min(len(roster.groups), _MOST_ROWS) + _NOTE if roster.is_crowd else 0

    def depends_on(self, state: DebuggerState) -> object:
        return state.census, _note(state), tuple(self.viewport.corner), self.viewport.zoom

    def draw(self, canvas: Canvas, state: DebuggerState) -> None:
        note, ink = _note(state)
        canvas.text(note, (_MARGIN + 4, canvas.height - 8), theme.SMALL, ink, canvas.width - 3 * _MARGIN)
        rows = canvas.part(FRect(0, 0, canvas.width, max(0, canvas.height - _NOTE)))
        width, groups = rows.width / self.viewport.zoom, state.roster.groups
        view = self.scrolled(rows, Vector2(width, _MARGIN + _ROW * len(groups)))
        for index, (name, group) in enumerate(groups.items()):
            counts, top = state.census.get(name, Counter()), _MARGIN + index * _ROW
            chip = FRect(_MARGIN, top, _NAME - _MARGIN, _ROW - _GAP)
            if self.button(view, chip, partial(state.select_from, name)):
                view.box(chip, theme.RAISED, radius=6)
            view.icon("dot", (chip.left + 13, chip.centery), group.colour)
            right, y = chip.right - 4, chip.centery
            right -= view.text(f"{counts.total():,}", (right, y), theme.CODE, theme.DIM, align="right")
            view.text(name, (chip.left + 24, y), theme.BOLD, room=right - chip.left - 28)
            area = FRect(_NAME + _GAP, top, width - _NAME - _GAP - _MARGIN, chip.height)
            self._draw_states(view, state, area, name, counts)

    def _draw_states(
        self, view: Canvas, state: DebuggerState, area: FRect, group: str, counts: Counter[str]
    ) -> None:
        x = area.left
        for name, count in sorted(counts.items()):
            length = area.width * count / counts.total()
            view.box(FRect(x, area.bottom - _BAR, length, _BAR), state.state_colours[name])
            x += length
        # The fullest states get the room, but stand by name, so that they hold still under the mouse.
        widths = {
            name: view.measure(f"{name} {count:,}", theme.SMALL) + 12 for name, count in counts.most_common()
        }
        while len(widths) > 1 and sum(widths.values()) + _GAP * len(widths) > area.width - _MORE:
            widths.popitem()
        x = area.left
        for name, width in sorted(widths.items()):
            pill = FRect(x, area.top, width, _PILL)
            pointed = self.button(view, pill, partial(state.select_from, group, name))
            view.box(pill, state.state_colours[name], theme.TEXT if pointed else None, 5)
            view.text(f"{name} {counts[name]:,}", pill.center, theme.SMALL, align="centre")
            x += width + _GAP
        if more := len(counts) - len(widths):
            view.text(f"+{more}", (x, area.top + _PILL / 2), theme.SMALL, theme.DIM)


def _note(state: DebuggerState) -> tuple[str, theme.Colour]:
    if state.workbench.watched_files():
        return "A breakpoint is on, so all that it watches are traced. That takes time.", theme.ACCENT
    return "Only those below are traced. Click a state, or the board, for another.", theme.FAINT
