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


def next_death(state: ViewState) -> TracedAgent | None:
    """The selected bot if it has died, or else the last to die. If that is on screen, the one before."""
    dead, history, selected = state.agents.dead(), state.history, state.selected
    if not (history and state.is_open and selected and selected in dead):
        return dead[0] if dead else None
    is_there = history.cursor == history.tick_at(selected.latest.frame.time)
    return dead[(dead.index(selected) + is_there) % len(dead)]


def to_a_death(state: ViewState) -> None:
    if state.history and (agent := next_death(state)):
        state.select(agent.key)
        state.show_tab(WHY_TAB)
        seek(state, state.history.tick_at(agent.latest.frame.time))
    else:
        state.do(
            "notify", title=f"No {'followed bot' if state.agents.is_crowd else 'bot'} has died in this round"
        )
