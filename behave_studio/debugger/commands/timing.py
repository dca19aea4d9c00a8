"""Moves through the history, for the keys and the timeline."""

from behave_studio.debugger.agents.traced_agent import TracedAgent
from behave_studio.debugger.notices import BRIEFLY, Notice
from behave_studio.overlay.view_state import WHY_TAB, ViewState


def seek(state: ViewState, tick: int) -> None:
    if state.history:
        state.history.seek(tick)
        state.playback.paused = state.is_open = True


def back_a_tick(state: ViewState) -> None:
    if state.history:
        seek(state, state.history.shown - 1)


def to_start(state: ViewState) -> None:
    seek(state, 0)


def to_present(state: ViewState) -> None:
    if state.history:
        state.history.seek(state.history.last)


def back_a_decision(state: ViewState) -> None:
    if (history := state.history) and (agent := state.selected):
        earlier = agent.last_decision(history.seconds(history.shown - 1))
        seek(state, history.tick_at(earlier.frame.time))


def on_a_decision(state: ViewState) -> None:
    if (history := state.history) and (agent := state.selected):
        later = agent.next_decision(history.seconds(history.shown))
        seek(state, history.tick_at(later.frame.time) if later else history.last)


def fallen(state: ViewState) -> list[TracedAgent]:
    """The bots that have died, the latest first."""
    dead = [agent for agent in state.agents.followed if agent.has_died]
    return sorted(dead, key=lambda agent: -(agent.left_at or 0))


def next_death(state: ViewState) -> TracedAgent | None:
    """The chosen bot if it has died, or else the last to die. From its last decision, the one before."""
    dead, history, selected = fallen(state), state.history, state.selected
    if not (history and state.is_open and selected and selected in dead):
        return dead[0] if dead else None
    is_there = history.cursor == history.tick_at(selected.latest.frame.time)
    return dead[(dead.index(selected) + is_there) % len(dead)]


def to_a_death(state: ViewState) -> None:
    if (history := state.history) is None:
        return
    if (agent := next_death(state)) is None:
        who = "followed bot" if state.agents.is_crowd else "bot"
        state.notices.post("death", Notice("info", f"No {who} has died in this round"), BRIEFLY)
        return
    state.select(agent.key)
    state.show_tab(WHY_TAB)
    seek(state, history.tick_at(agent.latest.frame.time))


def play_on(state: ViewState) -> None:
    if state.history:
        state.history.wants_to_play_on = True
