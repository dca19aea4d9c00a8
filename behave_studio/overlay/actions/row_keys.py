"""The keys for breakpoints and tuning. Each acts on the marked row of the tab that is in view."""

from collections.abc import Callable

import pygame

from behave_studio.debugger.breakpoints import Breakpoint, ExpressionBreakpoint
from behave_studio.debugger.views.variables import VariableView
from behave_studio.overlay.actions.prompts import ask_for_expression, ask_for_value
from behave_studio.overlay.actions.shortcut import Shortcut
from behave_studio.overlay.view_state import BREAKS_TAB, MEMORY_TAB, QUERIES_TAB, TUNE_TAB, ViewState

_GROUP = "Breakpoints and tuning"
_ROW_KEYS = {pygame.K_LEFTBRACKET: -1, pygame.K_RIGHTBRACKET: 1}
_LISTS = {TUNE_TAB: ("params", "param"), MEMORY_TAB: ("memory", "memory")}
"""By tab: the debugger's view that it lists, and the word that its commands end in."""


def move_cursor(key: int, state: ViewState) -> bool:
    """On the tabs that are lists, the row keys move through the list and not the tree."""
    rows = len(state.debugger.breakpoints.by_id) + 1 if state.tab == BREAKS_TAB else len(_variables(state))
    if state.tab == QUERIES_TAB and state.query:
        rows = len(state.query["rows"])
    if key not in _ROW_KEYS or not (state.is_open and rows):
        return False
    state.point_at(state.tab, (state.cursor(state.tab, rows) + _ROW_KEYS[key]) % rows)
    state.viewport.follows = True
    return True


def _variables(state: ViewState) -> list[VariableView]:
    return state.listed(_LISTS[state.tab][0]) if state.tab in _LISTS else []


def _variable(state: ViewState) -> VariableView | None:
    variables = _variables(state)
    return variables[state.cursor(state.tab, len(variables))] if variables else None


def _do_to_variable(state: ViewState, verb: str, **arguments: object) -> bool:
    """False if no param or memory key is marked."""
    if variable := _variable(state):
        state.do_to_selected(f"{verb}_{_LISTS[state.tab][1]}", name=variable["name"], **arguments)
    return variable is not None


def _breakpoint(state: ViewState) -> Breakpoint | None:
    """None on the last row, which adds an expression."""
    rows = [*state.debugger.breakpoints, None]
    return rows[state.cursor(BREAKS_TAB, len(rows))] if state.tab == BREAKS_TAB else None


def _break(state: ViewState) -> None:
    if point := _breakpoint(state):
        state.switch_breakpoint(point)
    elif state.tab == BREAKS_TAB:
        ask_for_expression(state)
    elif state.tab == MEMORY_TAB and (key := _variable(state)):
        state.toggle_memory_breakpoint(key["name"])
    elif state.tab != TUNE_TAB and (part := state.selected_part):
        state.toggle_breakpoint(part)
    else:
        state.do("notify", title="Choose a node or state first", text="Click one. F1 lists the keys.")


def _edit(state: ViewState) -> None:
    if variable := _variable(state):
        ask_for_value(state, f"set_{_LISTS[state.tab][1]}", variable)
    else:
        point = _breakpoint(state)
        ask_for_expression(state, point if isinstance(point, ExpressionBreakpoint) else None)


def _nudge(state: ViewState, nth: int) -> None:
    by = 1 if nth else -1
    if point := _breakpoint(state):
        state.next_trigger(point, by)
    elif not _do_to_variable(state, "nudge", by=by):
        state.show_tab(TUNE_TAB)


def _revert(state: ViewState) -> None:
    if not _do_to_variable(state, "revert"):
        state.show_tab(TUNE_TAB)


def _save(state: ViewState) -> None:
    if not (state.tab == TUNE_TAB and _do_to_variable(state, "save")):
        state.show_tab(TUNE_TAB)


def _remove(state: ViewState) -> None:
    part = state.selected_part if state.tab not in (TUNE_TAB, BREAKS_TAB, MEMORY_TAB) else None
    if point := state.breakpoint_on(part) if part else _breakpoint(state):
        state.do("remove_breakpoint", breakpoint=point.id)


def _open(state: ViewState) -> None:
    if not _do_to_variable(state, "open") and (shown := state.shown):
        state.do_to_part("open_part", state.selected_part or shown.busiest or shown.frame.behaviour.root)


def _key(cap: str, key: int, description: str, act: Callable[[ViewState], None]) -> Shortcut:
    return Shortcut(_GROUP, cap, (key,), description, lambda state, _: act(state), needs_open=True)


ROW_SHORTCUTS = (
    _key("B", pygame.K_b, "Breakpoint on or off", _break),
    _key("Insert", pygame.K_INSERT, "Break on an expression", ask_for_expression),
    _key("Delete", pygame.K_DELETE, "Remove the breakpoint", _remove),
    _key("V", pygame.K_v, "Force a state or result", lambda state: state.force(state.selected_part)),
    Shortcut(_GROUP, "Z  X", (pygame.K_z, pygame.K_x), "Less, more", _nudge, needs_open=True),
    _key("E", pygame.K_e, "Type a value or expression", _edit),
    _key("U", pygame.K_u, "Back to the file's value", _revert),
    _key("F12", pygame.K_F12, "Save the param", _save),
    _key("O", pygame.K_o, "Open in your editor", _open),
)
