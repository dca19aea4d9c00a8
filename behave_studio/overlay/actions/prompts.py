"""Opens the text box for a param, a memory key, a breakpoint's expression or a search."""

from behave_studio.debugger.breakpoints import Breakpoint
from behave_studio.debugger.views.variables import VariableView
from behave_studio.explain.naming import called, family_of
from behave_studio.language.numbers import show
from behave_studio.overlay.view_state import BREAKS_TAB, Prompt, ViewState


def ask_for_value(state: ViewState, command: str, variable: VariableView) -> None:
    """`command` is `set_param` or `set_memory`."""
    name = variable["name"]
    is_locked = command == "set_memory" or state.debugger.is_replay
    why = state.debugger.why_read_only(state.selected) if is_locked else ""
    if why or not variable["is_editable"]:
        why = why or f"{name} holds {variable['accepts']}: only the game can."
        state.do("notify", title="Not changed", text=why)
        return
    request = {"command": command, "agent": state.selected_key, "name": name}
    state.prompt = Prompt(f"Set {name}", variable["accepts"], show(variable["value"]), request, "value")


def ask_for_expression(state: ViewState, replacing: Breakpoint | None = None) -> None:
    """For the selected bot's file, or else for that of the breakpoint which it replaces."""
    if state.selected is None:
        return

    def show_it() -> None:
        state.point_at(BREAKS_TAB, len(state.debugger.breakpoints.by_id) - 1)
        state.show_tab(BREAKS_TAB)

    old_id, file, text = (replacing.id, replacing.file, replacing.target) if replacing else (None, None, "")
    behaviour = state.debugger.versions.newest.get(file or "", state.selected.behaviour)
    title = f"Break when this holds for {behaviour.name}"
    hint = "A condition, as after `when`: senses, params, memory, terms, time."
    request = {"command": "break_on_expression", "agent": state.selected_key, "replacing": old_id}
    state.prompt = Prompt(title, hint, text, request, "text", show_it)


def ask_for_search(state: ViewState) -> None:
    """It offers the selected state or node, or else the last search."""
    if state.selected is None or state.shown is None:
        return
    text = state.debugger.search.text if state.debugger.search else ""
    if part := state.selected_part:
        is_unique = family_of(state.shown.frame.behaviour).named(called(part)) == [part]
        text = called(part) if is_unique else part.path
    hint = "A state, a node, or a condition as after `when`. Leave it empty to end the search."
    request = {"command": "search", "agent": state.selected_key}
    state.prompt = Prompt(f"Find for {state.selected.name}", hint, text, request, "text")
    state.is_open = True
