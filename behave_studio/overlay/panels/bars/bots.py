"""A chip for each bot that is followed, to choose which one is shown."""

from functools import partial
from math import ceil

from pygame import FRect, Vector2

from behave_studio.debugger.agents.watched_agents import FOLLOWED_IN_A_CROWD
from behave_studio.overlay.drawing import theme
from behave_studio.overlay.drawing.canvas import Canvas
from behave_studio.overlay.panels.base import BasePanel
from behave_studio.overlay.view_state import ViewState

_COLUMNS, _CROWD_ROWS = 4, 2
_CHIP, _CROWD_CHIP, _GAP, _MARGIN = 28, 22, 5, 8


class BotsPanel(BasePanel):
    def height(self, state: ViewState, ruler: Canvas, room: Vector2) -> float:
        rows = _CROWD_ROWS if state.agents.is_crowd else max(1, ceil(len(state.agents.followed) / _COLUMNS))
        return _MARGIN + (_chip_height(state) + _GAP) * rows - _GAP

    def depends_on(self, state: ViewState) -> object:
        return [state.debugger.is_in_play(agent) for agent in state.agents.followed]

    def draw(self, canvas: Canvas, state: ViewState) -> None:
        if not state.agents.by_key:
            canvas.text("No bots are playing.", (12, _MARGIN + _CHIP / 2), colour=theme.DIM)
            return
        agents, height = state.agents.followed, _chip_height(state)
        columns = min(max(len(agents), 2), _COLUMNS)
        if state.agents.is_crowd:
            columns = ceil(FOLLOWED_IN_A_CROWD / _CROWD_ROWS)
        width = (canvas.width - 2 * _MARGIN + _GAP) / columns - _GAP
        for index, agent in enumerate(agents):
            row, column = divmod(index, columns)
            chip = FRect(_MARGIN + column * (width + _GAP), _MARGIN + row * (height + _GAP), width, height)
            pointed = self.button(canvas, chip, partial(state.select, agent.key))
            chosen, colour = agent is state.selected, state.seat_colour(agent.seat)
            in_play = state.debugger.is_in_play(agent)
            fill = theme.mix(theme.RAISED, colour, 0.22 if chosen else 0.08 if pointed else 0)
            canvas.box(chip, fill, colour if chosen else None, 6)
            canvas.icon("dot" if in_play else "failure", (chip.left + 13, chip.centery), colour)
            number = str(index + 1)
            taken = canvas.text(
                number, (chip.right - 7, chip.centery), theme.CAPTION, theme.FAINT, align="right"
            )
            style = theme.BOLD if chosen else theme.BODY
            ink = theme.TEXT if in_play else theme.DIM
            canvas.text(agent.name, (chip.left + 24, chip.centery), style, ink, width - 34 - taken)


def _chip_height(state: ViewState) -> int:
    return _CROWD_CHIP if state.agents.is_crowd else _CHIP
