"""Every breakpoint: switched by its dot, with what trips it and how often it has."""

from pathlib import Path

from pygame import FRect

from behave_studio.debugger.breakpoints import Breakpoint, ExpressionBreakpoint, PartBreakpoint
from behave_studio.overlay.actions.prompts import ask_for_expression
from behave_studio.overlay.drawing import theme
from behave_studio.overlay.drawing.canvas import Canvas
from behave_studio.overlay.panels.widgets import ListPanel, chip, draw_dot
from behave_studio.overlay.view_state import BREAKS_TAB, ViewState

_KEYS = (("[  ]", "row"), ("B", "on, off"), ("Z  X", "trigger"), ("E", "expression"), ("Delete", "remove"))
_GUTTER = 28


class BreakpointsPanel(ListPanel):
    tab, row_height, keys = BREAKS_TAB, 44, _KEYS

    def depends_on(self, state: ViewState) -> object:
        return None

    def draw(self, canvas: Canvas, state: ViewState) -> None:
        points = list(state.debugger.breakpoints)
        for index, view, area in self.rows(canvas, state, len(points) + 1):
            if index < len(points):
                self._draw_row(view, area, state, index, points[index])
                continue
            self.button(view, area, self.on_row(state, index, ask_for_expression, state))
            left, hint = (
                area.left + _GUTTER,
                "Or click left of a tree row or memory key, or a state's corner.",
            )
            view.text(
                "+", (area.left + _GUTTER / 2, area.top + 12), theme.HEADING, theme.INFO, align="centre"
            )
            view.text("Break on an expression", (left, area.top + 13), theme.BOLD, theme.INFO)
            view.text(hint, (left, area.top + 31), theme.SMALL, theme.DIM, area.right - left)

    def _draw_row(self, view: Canvas, area: FRect, state: ViewState, index: int, point: Breakpoint) -> None:
        left, right, y = area.left + _GUTTER, area.right - 6, area.top + 13
        gutter = FRect(area.topleft, (_GUTTER, area.height))
        switch = self.on_row(state, index, state.switch_breakpoint, point)
        self.button(view, gutter if point.file else area, switch)
        draw_dot(view, (gutter.centerx, y), point)
        if point.file:
            cross = FRect(right - 20, y - 10, 20, 20)
            remove = self.on_row(state, index, state.do, "remove_breakpoint", breakpoint=point.id)
            pointed = self.button(view, cross, remove)
            view.icon("failure", cross.center, theme.TEXT if pointed else theme.DIM, 11)
            right = cross.left - 4
            right -= chip(
                self, view, (right, y), point.trigger, self.on_row(state, index, state.next_trigger, point)
            )
        is_typed = isinstance(point, ExpressionBreakpoint)
        ink = theme.TEXT if point.is_on and not point.lost else theme.DIM
        width = view.text(point.label, (left, y), theme.CODE if is_typed else theme.BOLD, ink, right - left)
        if is_typed:
            edit = self.on_row(state, index, ask_for_expression, state, point)
            self.button(view, FRect(left, y - 9, width, 18), edit)
        right, y = area.right - 10, area.top + 31
        tally = "off" if not point.is_on else f"{point.hits} hit{'s' * (point.hits != 1)}"
        right -= view.text(tally, (right, y), theme.SMALL, theme.DIM, align="right") + 10
        view.text(
            _about(point), (left, y), theme.SMALL, theme.ACCENT if point.lost else theme.DIM, right - left
        )


def _about(point: Breakpoint) -> str:
    if point.lost:
        return f"Lost its place: {point.lost}"
    if point.file is None:
        return "In a sense, action or expression of any bot"
    steps = point.target.split("/")[1:-1] if isinstance(point, PartBreakpoint) else []
    return " / ".join([Path(point.file).name, *(step.removeprefix("do:") for step in steps if step)])
