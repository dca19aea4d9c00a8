"""A chip for each bot that is followed, to choose whose mind is shown."""

from functools import partial
from math import ceil

from pygame import FRect, Vector2

from behave_studio.debugger.roster import FOLLOWED_IN_A_CROWD
from behave_studio.debugger.state import DebuggerState
from behave_studio.overlay import theme
from behave_studio.overlay.canvas import Canvas
from behave_studio.overlay.panel import Panel

_COLUMNS, _CROWD_ROWS = 4, 2
_CHIP, _CROWD_CHIP, _GAP, _MARGIN = 28, 22, 5, 8


class BotsPanel(Panel):
    def height(self, state: DebuggerState, ruler: Canvas, room: Vector2) -> float:
        rows = _CROWD_ROWS if state.roster.is_crowd else max(1, ceil(len(state.roster.followed) / _COLUMNS))
        return _MARGIN + (_chip_height(state) + _GAP) * rows - _GAP

    def depends_on(self, state: DebuggerState) -> object:
        return [state.is_in_play(subject) for subject in state.roster.followed]

    def draw(self, canvas: Canvas, state: DebuggerState) -> None:
        if not state.subjects:
            canvas.text("No bots are playing.", (12, _MARGIN + _CHIP / 2), colour=theme.DIM)
            return
        subjects, height = state.roster.followed, _chip_height(state)
        columns = min(max(len(subjects), 2), _COLUMNS)
        if state.roster.is_crowd:
            columns = ceil(FOLLOWED_IN_A_CROWD / _CROWD_ROWS)
        width = (canvas.width - 2 * _MARGIN + _GAP) / columns - _GAP
        for index, subject in enumerate(subjects):
            row, column = divmod(index, columns)
            chip = FRect(_MARGIN + column * (width + _GAP), _MARGIN + row * (height + _GAP), width, height)
            pointed = self.button(canvas, chip, partial(state.select, subject.key))
            chosen = subject is state.selected
            fill = theme.mix(theme.RAISED, subject.colour, 0.22 if chosen else 0.08 if pointed else 0)
            canvas.box(chip, fill, subject.colour if chosen else None, 6)
            canvas.icon(
                "dot" if state.is_in_play(subject) else "failure",
                (chip.left + 13, chip.centery),
                subject.colour,
            )
            number = str(index + 1)
            taken = canvas.text(
                number, (chip.right - 7, chip.centery), theme.CAPTION, theme.FAINT, align="right"
            )
            style = theme.BOLD if chosen else theme.BODY
            ink = theme.TEXT if state.is_in_play(subject) else theme.DIM
            canvas.text(subject.name, (chip.left + 24, chip.centery), style, ink, width - 34 - taken)


def _chip_height(state: DebuggerState) -> int:
    return _CROWD_CHIP if state.roster.is_crowd else _CHIP
