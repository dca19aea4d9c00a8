"""The keys for breakpoints and tuning. Each acts on the marked row of the tab that is in view."""

from collections.abc import Callable

import pygame

from behave_studio.debugger.breakpoints import Breakpoint, ExpressionBreakpoint, part_at
from behave_studio.debugger.commands import breaking as breaks
from behave_studio.debugger.commands import editing as changes
from behave_studio.debugger.workbench import BREAKS_TAB, MEMORY_TAB, TUNE_TAB
from behave_studio.language.program import Part
from behave_studio.overlay.input.shortcut import Shortcut
from behave_studio.overlay.view_state import ViewState

_GROUP = "Breakpoints and tuning"
_ROW_KEYS = {pygame.K_LEFTBRACKET: -1, pygame.K_RIGHTBRACKET: 1}


def move_cursor(key: int, state: ViewState) -> bool:
    """On the tabs that are lists, the row keys move through the list and not the tree."""
    rows = len(state.workbench.breakpoints) + 1 if state.tab == BREAKS_TAB else len(_names(state))
    if key not in _ROW_KEYS or not (state.is_open and rows):
        return False
    state.workbench.point_at(state.tab, (state.workbench.cursor(state.tab, rows) + _ROW_KEYS[key]) % rows)
    state.viewport.follows = True
    return True


def _names(state: ViewState) -> list[str]:
    if state.tab == TUNE_TAB:
        return list(changes.params(state))
    return list(changes.memory(state)[0]) if state.tab == MEMORY_TAB else []


def _name(state: ViewState, tab: str) -> str | None:
    names = _names(state) if state.tab == tab else []
    return names[state.workbench.cursor(tab, len(names))] if names else None


def _breakpoint(state: ViewState) -> Breakpoint | None:
    """None on the last row, which adds an expression."""
    rows = [*state.workbench.breakpoints, None]
    return rows[state.workbench.cursor(BREAKS_TAB, len(rows))] if state.tab == BREAKS_TAB else None


def _part(state: ViewState) -> Part | None:
    return part_at(state.shown.frame.behaviour, state.part) if state.shown else None


def _break(state: ViewState) -> None:
    if point := _breakpoint(state):
        breaks.switch(point)
    elif state.tab == BREAKS_TAB:
        breaks.ask_for_expression(state)
    elif key := _name(state, MEMORY_TAB):
        breaks.toggle_memory(state, key)
    elif state.tab != TUNE_TAB and (part := _part(state)):
        breaks.toggle_part(state, part)
    else:
        changes.tell(state, "info", "Choose a node or state first", "Click one, or move to it with [ and ].")


def _edit(state: ViewState) -> None:
    if name := _name(state, TUNE_TAB):
        changes.ask_for_param(state, name)
    elif name := _name(state, MEMORY_TAB):
        changes.ask_for_memory(state, name)
    else:
        point = _breakpoint(state)
        breaks.ask_for_expression(state, point if isinstance(point, ExpressionBreakpoint) else None)


def _nudge(state: ViewState, nth: int) -> None:
    by = 1 if nth else -1
    if name := _name(state, TUNE_TAB):
        changes.nudge_param(state, name, by)
    elif name := _name(state, MEMORY_TAB):
        changes.nudge_memory(state, name, by)
    elif point := _breakpoint(state):
        point.next_trigger(by)
    else:
        state.show_tab(TUNE_TAB)


def _revert(state: ViewState) -> None:
    if name := _name(state, TUNE_TAB):
        changes.revert_param(state, name)
    elif name := _name(state, MEMORY_TAB):
        changes.revert_memory(state, name)
    else:
        state.show_tab(TUNE_TAB)


def _save(state: ViewState) -> None:
    if name := _name(state, TUNE_TAB):
        changes.save_param(state, name)
    else:
        state.show_tab(TUNE_TAB)


def _remove(state: ViewState) -> None:
    part = _part(state) if state.tab not in (TUNE_TAB, BREAKS_TAB, MEMORY_TAB) else None
    if point := breaks.on_part(state, part) if part else _breakpoint(state):
        breaks.remove(state, point)


def _open(state: ViewState) -> None:
    if name := _name(state, TUNE_TAB):
        changes.open_in_editor(state, changes.params(state)[name].span)
    elif name := _name(state, MEMORY_TAB):
        changes.open_in_editor(state, changes.memory(state)[0][name].span)
    elif state.shown and (part := _part(state) or state.shown.busiest or state.shown.frame.behaviour.root):
        changes.open_part(state, part)


def _key(cap: str, key: int, description: str, act: Callable[[ViewState], None]) -> Shortcut:
    return Shortcut(_GROUP, cap, (key,), description, lambda state, _: act(state), needs_open=True)


ROW_SHORTCUTS = (
    _key("B", pygame.K_b, "Breakpoint on or off", _break),
    _key("Insert", pygame.K_INSERT, "Break on an expression", breaks.ask_for_expression),
    _key("Delete", pygame.K_DELETE, "Remove the breakpoint", _remove),
    _key("V", pygame.K_v, "Force the state", lambda state: changes.force(state, _part(state))),
    Shortcut(_GROUP, "Z  X", (pygame.K_z, pygame.K_x), "Less, more", _nudge, needs_open=True),
    _key("E", pygame.K_e, "Type a value or expression", _edit),
    _key("U", pygame.K_u, "Back to the file's value", _revert),
    _key("F12", pygame.K_F12, "Save the param", _save),
    _key("O", pygame.K_o, "Open in your editor", _open),
)
