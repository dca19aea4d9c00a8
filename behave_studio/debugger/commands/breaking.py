"""Setting breakpoints, and what happens when one trips or loses its place."""

from functools import partial

from behave_studio.debugger.agents.traced_agent import TracedAgent
from behave_studio.debugger.breakpoints import (
    Breakpoint,
    ExpressionBreakpoint,
    MemoryBreakpoint,
    PartBreakpoint,
)
from behave_studio.debugger.notices import FOR_A_WHILE, Notice
from behave_studio.debugger.workbench import BREAKS_TAB, Prompt
from behave_studio.language.program import Behaviour, Part
from behave_studio.overlay.view_state import ViewState


def on_part(state: ViewState, part: Part) -> Breakpoint | None:
    file = state.shown.frame.behaviour.file if state.shown else ""
    return state.workbench.breakpoint_at(file, part.path, PartBreakpoint)


def toggle_part(state: ViewState, part: Part) -> None:
    if state.selected:
        _toggle(state, state.selected, PartBreakpoint.on(state.selected.agent.behaviour.file, part))


def toggle_memory(state: ViewState, key: str) -> None:
    if state.selected:
        _toggle(state, state.selected, MemoryBreakpoint(state.selected.agent.behaviour.file, key))


def _toggle(state: ViewState, agent: TracedAgent, point: Breakpoint) -> None:
    playing = agent.agent.behaviour
    if old := state.workbench.breakpoint_at(playing.file, point.target, type(point)):
        remove(state, old)
    else:
        point.lost = point.obstacle(playing)  # the panels may be showing an older version
        state.workbench.breakpoints.append(point)


def switch(point: Breakpoint) -> None:
    point.is_on = not point.is_on


def remove(state: ViewState, point: Breakpoint) -> None:
    """The one for faults is only switched off."""
    if point.file is None:
        point.is_on = False
    elif point in state.workbench.breakpoints:
        state.workbench.breakpoints.remove(point)
        state.notices.withdraw(point)


def ask_for_expression(state: ViewState, replacing: Breakpoint | None = None) -> None:
    """For the selected bot's file, or else for that of the breakpoint which it replaces."""
    if state.selected is None:
        return
    behaviour = state.selected.agent.behaviour
    if replacing and replacing.file:
        behaviour = state.workbench.checked_against.get(replacing.file, behaviour)
    state.workbench.checked_against.setdefault(behaviour.file, behaviour)
    state.workbench.prompt = Prompt(
        f"Break when this holds for {behaviour.name}",
        "A condition, as after `when`: senses, params, memory, terms, time.",
        replacing.target if replacing else "",
        partial(_add_expression, state, behaviour.file, replacing),
    )


def _add_expression(state: ViewState, file: str, replacing: Breakpoint | None, text: str) -> None:
    bench = state.workbench
    point = ExpressionBreakpoint.on(bench.checked_against[file], text.strip())
    for old in filter(None, (replacing, bench.breakpoint_at(file, point.target, ExpressionBreakpoint))):
        remove(state, old)
    bench.breakpoints.append(point)
    bench.point_at(BREAKS_TAB, len(bench.breakpoints) - 1)
    state.show_tab(BREAKS_TAB)


def check(state: ViewState, agent: TracedAgent) -> None:
    """Pause if the decision that has just ended trips a breakpoint."""
    bench, frame = state.workbench, agent.latest.frame
    if bench.tripped_at != frame.time:
        forget_trip(state)
    for point in bench.breakpoints:
        applies = point.is_on and point.file in (None, frame.behaviour.file)
        if applies and (reason := point.trips(agent, frame, agent.previous)) is not None:
            point.hits += 1
            # Of several in one tick, the first is shown.
            if bench.tripped_at != frame.time:
                _stop(state, agent, point, reason)
            state.revision += 1


def _stop(state: ViewState, agent: TracedAgent, point: Breakpoint, reason: str) -> None:
    time = state.workbench.tripped_at = agent.latest.frame.time
    notice = Notice(
        "warning", f"Break: {point}", f"{agent.name} at {time:.2f} s{': ' * bool(reason)}{reason}"
    )
    state.notices.post("break", notice)
    state.playback.paused = True
    state.playback.drop_steps()
    state.select(agent.key)
    if isinstance(point, PartBreakpoint):
        state.part, state.viewport.follows = point.target, True
        steps = point.target.split("/")
        state.folds.update({"/".join(steps[:end]): False for end in range(1, len(steps))})


def forget_trip(state: ViewState) -> None:
    """The game has gone on from where a breakpoint paused it."""
    if state.workbench.tripped_at is not None:
        state.workbench.tripped_at = None
        state.notices.withdraw("break")


def review(state: ViewState, playing: Behaviour) -> None:
    """Look for each breakpoint's place in a new version of its file."""
    bench = state.workbench
    if bench.checked_against.get(playing.file) is playing:
        return
    bench.checked_against[playing.file] = playing
    state.versions_seen += 1
    for point in bench.breakpoints:
        if point.file == playing.file:
            was_lost, point.lost = point.lost, point.obstacle(playing)
            if not point.lost:
                state.notices.withdraw(point)
            elif not was_lost:
                notice = Notice("warning", "A breakpoint has lost its place", f"{point}: {point.lost}")
                state.notices.post(point, notice, FOR_A_WHILE)
