"""The bot's memory: watched as it plays, edited by a click, with breakpoints on changes."""

from pygame import FRect

from behave_studio.debugger.views.variables import VariableView
from behave_studio.explain.condition_reasons import value_text
from behave_studio.overlay.actions.prompts import ask_for_value
from behave_studio.overlay.drawing import theme
from behave_studio.overlay.drawing.canvas import Canvas
from behave_studio.overlay.panels.widgets import ListPanel, chip, draw_dot
from behave_studio.overlay.view_state import MEMORY_TAB, ViewState

_KEYS = (("[  ]", "row"), ("Z  X", "less, more"), ("E", "type"), ("U", "reset"), ("B", "break on change"))


class MemoryPanel(ListPanel):
    tab, row_height, keys = MEMORY_TAB, 26, _KEYS

    def draw(self, canvas: Canvas, state: ViewState) -> None:
        variables: list[VariableView] = state.listed("memory")
        if not variables:
            canvas.text("This bot has no memory. Declare keys under `memory:`.", (12, 20), colour=theme.DIM)
            return
        for index, view, area in self.rows(canvas, state, len(variables)):
            variable, y, right = variables[index], area.centery, area.right - 4
            name, value = variable["name"], variable["value"]
            gutter = FRect(area.topleft, (22, area.height))
            self.button(view, gutter, self.on_row(state, index, state.toggle_memory_breakpoint, name))
            draw_dot(view, gutter.center, state.memory_breakpoint(name), True)
            view.text(name, (gutter.right + 2, y), theme.CODE, room=area.width * 0.36 - 28)
            shown, is_changed = value_text(value), value != variable["in_file"]
            if is_changed:
                reset = self.on_row(state, index, state.do_to_selected, "revert_memory", name=name)
                right -= chip(self, view, (right, y), "Reset", reset)
            left = area.left + area.width * 0.36
            field = FRect(left, y - 9, min(max(62, view.measure(shown, theme.CODE) + 14), right - left), 18)
            ask = self.on_row(state, index, ask_for_value, state, "set_memory", variable)
            pointed = self.button(view, field, ask)
            view.box(field, theme.BACKGROUND, theme.DIM if pointed else theme.LINE, 4)
            view.text(
                shown, (left + 6, y), theme.CODE, theme.ACCENT if is_changed else theme.TEXT, field.width - 10
            )
            view.text(
                variable["description"], (field.right + 8, y), theme.SMALL, theme.DIM, right - field.right - 8
            )
