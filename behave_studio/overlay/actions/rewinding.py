"""Moves through the history, for the keys and the timeline. Each move opens the debugger."""

from behave_studio.debugger.agents.traced_agent import TracedAgent
from behave_studio.overlay.view_state import WHY_TAB, ViewState


def seek(state: ViewState, tick: int) -> None:
    state.do("seek", tick=tick)
    state.is_open = True


def back_a_tick(state: ViewState) -> None:
    if state.history:
        seek(state, state.history.shown - 1)


def to_decision(state: ViewState, command: str) -> None:
    state.do_to_selected(command)
    state.is_open |= state.selected is not None


def to_match(state: ViewState, is_next: bool) -> None:
    state.do("next_match" if is_next else "previous_match")
    state.is_open = True
    if search := state.debugger.search:
        state.select(search.key)


def to_last_chance(state: ViewState) -> None:
    """Of the selected bot if it has died, or else of the last to die."""
    if not (state.selected and state.selected.death):
        to_a_death(state)
    if state.selected and state.selected.death:
        state.show_tab(WHY_TAB)
        state.do_to_selected("to_last_chance")


def next_death(state: ViewState) -> TracedAgent | None:
    """The selected bot if it has died, or else the last to die. If that is on screen, the one before."""
    dead, history, selected = state.agents.dead(), state.history, state.selected
    if not (history and state.is_open and selected and selected in dead):
        return dead[0] if dead else None
    is_there = history.cursor == history.tick_at(selected.latest.frame.time)
    return dead[(dead.index(selected) + is_there) % len(dead)]


def to_why(state: ViewState, key: int) -> None:
    """That bot's latest decision, and its death if it has died."""
    if state.history and (agent := state.agents.by_key.get(key)):
        state.select(key)
        state.show_tab(WHY_TAB)
        if agent.death:
            state.do_to_selected("explain_death")
        seek(state, state.history.tick_at(agent.latest.frame.time))


def to_a_death(state: ViewState) -> None:
    if state.history and (agent := next_death(state)):
        to_why(state, agent.key)
    else:
        state.do(
            "notify", title=f"No {'followed bot' if state.agents.is_crowd else 'bot'} has died in this round"
        )
