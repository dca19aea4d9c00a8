"""The bot's memory: watched as it plays, edited by a click, with breakpoints on changes. And its tokens."""

from pygame import FRect

from behave_studio.debugger.views.variables import MemoryView
from behave_studio.explain.condition_reasons import value_text
from behave_studio.overlay.actions.prompts import ask_for_value
from behave_studio.overlay.drawing import theme
from behave_studio.overlay.drawing.canvas import Canvas
from behave_studio.overlay.panels.widgets import ListPanel, chip, draw_dot
from behave_studio.overlay.view_state import MEMORY_TAB, ViewState

_KEYS = (("[  ]", "row"), ("Z  X", "less, more"), ("E", "type"), ("U", "reset"), ("B", "break on change"))
_TOKEN_ROW = 22


class MemoryPanel(ListPanel):
    tab, row_height, keys = MEMORY_TAB, 26, _KEYS

    def draw(self, canvas: Canvas, state: ViewState) -> None:
        variables: list[MemoryView] = state.listed("memory")
        canvas = _draw_tokens(canvas, state.shown.frame.tokens if state.shown else ())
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
            for tag, applies in (("lasts match", variable["lasts_match"]), ("shared", variable["is_shared"])):
                right -= _draw_tag(view, (right, y), tag) if applies else 0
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


def _draw_tag(view: Canvas, right: tuple[float, float], words: str) -> float:
    width = view.measure(words, theme.CAPTION) + 12
    pill = FRect(right[0] - width, right[1] - 8, width, 16)
    view.box(pill, theme.mix(theme.PANEL, theme.INFO, 0.2), radius=4)
    view.text(words, pill.center, theme.CAPTION, theme.INFO, width, "centre")
    return width + 5


def _draw_tokens(canvas: Canvas, tokens: tuple[tuple[str, tuple[str, ...]], ...]) -> Canvas:
    """Above the keys, in at most half of the room. Returns the canvas that is left."""
    shown = tokens[: int(canvas.height / 2 // _TOKEN_ROW)]
    if not shown:
        return canvas
    left, right = canvas.width * 0.36, canvas.width - 12
    for index, (name, holders) in enumerate(shown):
        y = 4 + (index + 0.5) * _TOKEN_ROW
        canvas.text(name, (28, y), theme.CODE, room=left - 32)
        room = right - left - _draw_tag(canvas, (right, y), "token")
        held = f"held by {', '.join(holders)}" if holders else "nobody holds one"
        canvas.text(held, (left, y), theme.SMALL, theme.ACCENT if holders else theme.DIM, room)
    top = 7 + len(shown) * _TOKEN_ROW
    canvas.rule((0, top - 1), (canvas.width, top - 1))
    return canvas.part(FRect(0, top, canvas.width, canvas.height - top))
