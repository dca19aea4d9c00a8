"""Changing a live agent or its file: params, memory, a forced state, the editor."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from behave_studio.debugger.agents.traced_agent import TracedAgent
from behave_studio.debugger.breakpoints import part_at
from behave_studio.debugger.editor import EditorError
from behave_studio.debugger.notices import BRIEFLY, FOR_A_WHILE, Level, Notice
from behave_studio.debugger.values import inner_params, value_editing
from behave_studio.debugger.wording import place, sentence
from behave_studio.debugger.workbench import Prompt
from behave_studio.language.diagnostics import BehaviourError
from behave_studio.language.numbers import show
from behave_studio.language.program import Behaviour, Part, State, Variable
from behave_studio.language.source import Span
from behave_studio.overlay.view_state import ViewState
from behave_studio.runtime.trace.recorder import kept


def tell(state: ViewState, level: Level, title: str, text: str = "") -> None:
    state.notices.post("workbench", Notice(level, title, text), FOR_A_WHILE if level == "error" else BRIEFLY)


def obstacle(state: ViewState) -> str:
    """Why no agent can be changed now, or nothing."""
    if state.is_replay:
        return "This is a recording. L plays on from here, live."
    return "This is the past. End goes back to now, and L plays on from here." if state.is_rewound else ""


def may_change(state: ViewState, agent: TracedAgent | None = None) -> bool:
    """If not, the designer is told why. Name a `agent` for a change that is to it alone."""
    why = obstacle(state) or (f"{agent.name} is out of play." if agent and not agent.in_play else "")
    if why:
        tell(state, "info", "Not changed", why)
    return not why


def params(state: ViewState) -> Mapping[str, Variable]:
    if state.selected is None or state.shown is None:
        return {}
    if obstacle(state):
        return state.shown.frame.behaviour.definitions.params
    return state.workbench.tuning.version(state.selected).definitions.params


def set_param(state: ViewState, name: str, value: Any) -> None:
    tuning = state.workbench.tuning
    # A slider may still be held after a reload, or after another bot is chosen.
    if not ((agent := state.selected) and may_change(state) and name in params(state)):
        return
    if value_editing.fits(params(state)[name], tuning.version(agent), value):
        tuning.set(agent, name, value)
        keep_agents_tuned(state)


def nudge_param(state: ViewState, name: str, by: int) -> None:
    if (agent := state.selected) and may_change(state):
        tuning = state.workbench.tuning
        value, around = tuning.value(agent, name), tuning.in_file(agent, name)
        set_param(
            state, name, value_editing.nudged(params(state)[name], tuning.version(agent), value, around, by)
        )


def revert_param(state: ViewState, name: str) -> None:
    if state.selected and may_change(state):
        set_param(state, name, state.workbench.tuning.in_file(state.selected, name))


def ask_for_param(state: ViewState, name: str) -> None:
    if (agent := state.selected) and may_change(state):
        tuning = state.workbench.tuning

        def accept(text: str) -> None:
            version = tuning.version(agent)
            variable = _still_there(version.definitions.params, name)
            tuning.set(agent, name, value_editing.parsed(variable, version, text))
            keep_agents_tuned(state)

        _ask(state, params(state)[name], tuning.value(agent, name), accept)


def save_param(state: ViewState, name: str) -> None:
    tuning = state.workbench.tuning
    if not ((agent := state.selected) and may_change(state)):
        return
    if not tuning.is_unsaved(agent, name):
        tell(state, "info", "Nothing to save", f"{name} is as in the file.")
        return
    setting = f"{name}: {show(tuning.value(agent, name))}"
    try:
        tuning.save(agent, name)
    except BehaviourError as error:
        tell(state, "error", f"Not saved, but still live: {setting}", sentence(error.diagnostics[0].message))
        return
    keep_agents_tuned(state)
    tell(state, "success", f"Saved {setting}", f"In {save_place(state, agent, name)}.")


def save_place(state: ViewState, agent: TracedAgent, name: str) -> str:
    preset = state.workbench.tuning.preset_of(agent, name)
    file = inner_params.file_of(state.workbench.tuning.version(agent), name)
    return Path(file).name + (f", preset {preset}" if preset else "")


def review_params(state: ViewState, version: Behaviour) -> None:
    if replaced := state.workbench.tuning.review(version):
        values = ", ".join(f"{name}: {show(value)}" for name, value in replaced.items())
        notice = Notice("info", f"The new {version.name} replaces unsaved values", values)
        state.notices.post(("tuning", version.file), notice, FOR_A_WHILE)


def reset_memory(state: ViewState, agents: Iterable[TracedAgent]) -> None:
    for agent in agents if may_change(state) else ():
        if agent.in_play:
            agent.intervene("reset_memory", "")


def keep_agents_tuned(state: ViewState) -> None:
    if not obstacle(state):
        state.workbench.tuning.apply(state.agents)


def memory(state: ViewState) -> tuple[Mapping[str, Variable], Mapping[str, Any]]:
    """The keys and their values. In the present they include an edit that no decision has seen yet."""
    if (agent := state.selected) is None or state.shown is None:
        return {}, {}
    if obstacle(state) or not agent.in_play:
        return state.shown.frame.behaviour.definitions.memory, state.shown.frame.memory
    live = agent.agent
    return live.behaviour.definitions.memory, {name: kept(value) for name, value in live.memory.items()}


def set_memory(state: ViewState, name: str, value: Any) -> None:
    if (agent := state.selected) and may_change(state, agent):
        agent.intervene("memory", name, value)


def nudge_memory(state: ViewState, name: str, by: int) -> None:
    variables, values = memory(state)
    if state.selected and value_editing.is_editable(variable := variables[name]):
        # A count with no bounds should move by ones, however small it starts.
        around = variable.default or 10.0
        behaviour = state.selected.agent.behaviour
        set_memory(state, name, value_editing.nudged(variable, behaviour, values[name], around, by))


def revert_memory(state: ViewState, name: str) -> None:
    if variable := memory(state)[0].get(name):
        set_memory(state, name, variable.default)


def ask_for_memory(state: ViewState, name: str) -> None:
    if (agent := state.selected) and may_change(state, agent) and name in agent.agent.memory:

        def accept(text: str) -> None:
            if not agent.in_play:
                raise ValueError(f"{agent.name} is out of play")
            behaviour = agent.agent.behaviour
            variable = _still_there(behaviour.definitions.memory, name)
            agent.intervene("memory", name, value_editing.parsed(variable, behaviour, text))

        variables, values = memory(state)
        _ask(state, variables[name], values[name], accept)


def _ask(state: ViewState, variable: Variable, value: Any, accept: Callable[[str], None]) -> None:
    if not value_editing.is_editable(variable):
        tell(state, "info", "Not changed", f"{variable.name} holds {variable.type}: only the game can.")
        return

    def accept_in_the_present(text: str) -> None:
        if why := obstacle(state):
            raise ValueError(why)
        accept(text)

    bounds = {"at least": variable.min, "at most": variable.max}
    hint = [str(variable.type), *(f"{word} {show(at)}" for word, at in bounds.items() if at is not None)]
    state.workbench.prompt = Prompt(
        f"Set {variable.name}", ", ".join(hint), show(value), accept_in_the_present
    )


def _still_there(variables: Mapping[str, Variable], name: str) -> Variable:
    if name not in variables:
        raise ValueError(f"the file no longer has `{name}`")
    return variables[name]


def force(state: ViewState, part: Part | None) -> None:
    if not ((agent := state.selected) and may_change(state, agent)):
        return
    target = part_at(agent.agent.behaviour, part.path if part else None)
    if not isinstance(target, State):
        tell(state, "info", "Choose a state to force", "Click one, or move to it with [ and ].")
        return
    try:
        agent.intervene("force", target.path)
    except ValueError:
        tell(state, "info", "Not changed", f"The machine that has {target.name} is not running.")
        return
    when = "The panels show it from the next decision." if state.is_paused else ""
    tell(state, "success", f"Forced {agent.name} into {target.name}", when)


def open_in_editor(state: ViewState, span: Span) -> None:
    try:
        name = state.workbench.editor.open(span.source.path, span.line, span.column)
    except EditorError as error:
        tell(state, "error", "Cannot open the editor", str(error))
        return
    tell(state, "success", f"Opening {place(span.source.path, span.line)} in {name}")


def open_part(state: ViewState, part: Part) -> None:
    """At the line that it has now, if the panels are showing an older version."""
    newest = part_at(state.selected.agent.behaviour, part.path) if state.selected else None
    open_in_editor(state, (newest or part).span)
