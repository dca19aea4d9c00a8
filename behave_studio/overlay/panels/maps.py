"""The bot's priority maps and the host's layers, to choose which lies over the board."""

from functools import partial

from pygame import FRect, Vector2

from behave_studio.debugger.agents.map_reading import about_map
from behave_studio.overlay.drawing import theme
from behave_studio.overlay.drawing.canvas import Canvas
from behave_studio.overlay.panels.base import ScrollingPanel
from behave_studio.overlay.view_state import ViewState

_ROW, _HEADING = 40, 28


class MapsPanel(ScrollingPanel):
    def depends_on(self, state: ViewState) -> object:
        return state.shown and state.shown.frame.behaviour

    def draw(self, canvas: Canvas, state: ViewState) -> None:
        if state.shown is None or not (choices := state.map_choices):
            canvas.text("This bot has no maps or layers.", (12, 20), colour=theme.DIM)
            return
        width, chosen, y = canvas.width / self.viewport.zoom, state.map, 0.0
        view = self.scrolled(canvas, Vector2(width, len(choices) * _ROW + 2 * _HEADING))
        for heading, is_layer in (("PRIORITY MAPS", False), ("THE GAME'S LAYERS", True)):
            if group := [choice for choice in choices if choice.is_layer == is_layer]:
                view.text(heading, (12, y + 17), theme.CAPTION, theme.DIM)
                y += _HEADING
            for choice in group:
                row, is_chosen = FRect(6, y, width - 14, _ROW - 2), choice == chosen
                if (
                    self.button(view, row, partial(state.show_map, None if is_chosen else choice))
                    or is_chosen
                ):
                    view.box(row, theme.RAISED, theme.ACCENT if is_chosen else None, 5)
                ink = theme.ACCENT if is_chosen else theme.TEXT
                view.text(choice.name, (14, y + 11), theme.BOLD, ink, row.width - 16)
                about = about_map(state.shown.frame.behaviour, choice)
                view.text(about, (14, y + 27), theme.SMALL, theme.DIM, row.width - 16)
                y += _ROW
