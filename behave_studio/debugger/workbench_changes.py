"""Changing a live agent or its file: params, memory, a forced state, the editor."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from behave_studio.debugger import dials, inner_params
from behave_studio.debugger.breakpoints import part_at
from behave_studio.debugger.editor import EditorError
from behave_studio.debugger.notices import BRIEFLY, FOR_A_WHILE, Level, Notice
from behave_studio.debugger.state import DebuggerState
from behave_studio.debugger.subject import Subject
from behave_studio.debugger.wording import place, sentence
from behave_studio.debugger.workbench import Prompt
from behave_studio.language.diagnostics import BehaviourError
from behave_studio.language.numbers import show
from behave_studio.language.program import Behaviour, Part, State, Variable
from behave_studio.language.source import Span
from behave_studio.runtime.trace.recorder import kept


def tell(state: DebuggerState, level: Level, title: str, text: str = "") -> None:
    state.notices.post("workbench", Notice(level, title, text), FOR_A_WHILE if level == "error" else BRIEFLY)


def obstacle(state: DebuggerState) -> str:
    """Why no agent can be changed now, or nothing."""
    if state.is_replay:
        return "This is a recording. L plays on from here, live."
    return "This is the past. End goes back to now, and L plays on from here." if state.is_rewound else ""


def may_change(state: DebuggerState, subject: Subject | None = None) -> bool:
    """If not, the designer is told why. Name a `subject` for a change that is to it alone."""
    why = obstacle(state) or (f"{subject.name} is out of play." if subject and not subject.in_play else "")
    if why:
        tell(state, "info", "Not changed", why)
    return not why


def params(state: DebuggerState) -> Mapping[str, Variable]:
    if state.selected is None or state.shown is None:
        return {}
    if obstacle(state):
        return state.shown.frame.behaviour.definitions.params
    return state.workbench.tuning.version(state.selected).definitions.params


def set_param(state: DebuggerState, name: str, value: Any) -> None:
    tuning = state.workbench.tuning
    # A slider may still be held after a reload, or after another bot is chosen.
    if not ((subject := state.selected) and may_change(state) and name in params(state)):
        return
    if dials.fits(params(state)[name], tuning.version(subject), value):
        tuning.set(subject, name, value)
        keep_agents_tuned(state)


def nudge_param(state: DebuggerState, name: str, by: int) -> None:
    if (subject := state.selected) and may_change(state):
        tuning = state.workbench.tuning
        value, around = tuning.value(subject, name), tuning.in_file(subject, name)
        set_param(state, name, dials.nudged(params(state)[name], tuning.version(subject), value, around, by))


def revert_param(state: DebuggerState, name: str) -> None:
    if state.selected and may_change(state):
        set_param(state, name, state.workbench.tuning.in_file(state.selected, name))


def ask_for_param(state: DebuggerState, name: str) -> None:
    if (subject := state.selected) and may_change(state):
        tuning = state.workbench.tuning

        def accept(text: str) -> None:
            version = tuning.version(subject)
            variable = _still_there(version.definitions.params, name)
            tuning.set(subject, name, dials.parsed(variable, version, text))
            keep_agents_tuned(state)

        _ask(state, params(state)[name], tuning.value(subject, name), accept)


def save_param(state: DebuggerState, name: str) -> None:
    tuning = state.workbench.tuning
    if not ((subject := state.selected) and may_change(state)):
        return
    if not tuning.is_unsaved(subject, name):
        tell(state, "info", "Nothing to save", f"{name} is as in the file.")
        return
    setting = f"{name}: {show(tuning.value(subject, name))}"
    try:
        tuning.save(subject, name)
    except BehaviourError as error:
        tell(state, "error", f"Not saved, but still live: {setting}", sentence(error.diagnostics[0].message))
        return
    keep_agents_tuned(state)
    tell(state, "success", f"Saved {setting}", f"In {save_place(state, subject, name)}.")


def save_place(state: DebuggerState, subject: Subject, name: str) -> str:
    preset = state.workbench.tuning.preset_of(subject, name)
    file = inner_params.file_of(state.workbench.tuning.version(subject), name)
    return Path(file).name + (f", preset {preset}" if preset else "")


def review_params(state: DebuggerState, version: Behaviour) -> None:
    if replaced := state.workbench.tuning.review(version):
        values = ", ".join(f"{name}: {show(value)}" for name, value in replaced.items())
        notice = Notice("info", f"The new {version.name} replaces unsaved values", values)
        state.notices.post(("tuning", version.file), notice, FOR_A_WHILE)


def reset_memory(state: DebuggerState, subjects: Iterable[Subject]) -> None:
    for subject in subjects if may_change(state) else ():
        if subject.in_play:
            subject.intervene("reset_memory", "")


def keep_agents_tuned(state: DebuggerState) -> None:
    if not obstacle(state):
        state.workbench.tuning.apply(state.roster)


def memory(state: DebuggerState) -> tuple[Mapping[str, Variable], Mapping[str, Any]]:
    """The keys and their values. In the present they include an edit that no decision has seen yet."""
    if (subject := state.selected) is None or state.shown is None:
        return {}, {}
    if obstacle(state) or not subject.in_play:
        return state.shown.frame.behaviour.definitions.memory, state.shown.frame.memory
    agent = subject.agent
    return agent.behaviour.definitions.memory, {name: kept(value) for name, value in agent.memory.items()}


def set_memory(state: DebuggerState, name: str, value: Any) -> None:
    if (subject := state.selected) and may_change(state, subject):
        subject.intervene("memory", name, value)


def nudge_memory(state: DebuggerState, name: str, by: int) -> None:
    variables, values = memory(state)
    if state.selected and dials.is_editable(variable := variables[name]):
        # A count with no bounds should move by ones, however small it starts.
        around = variable.default or 10.0
        behaviour = state.selected.agent.behaviour
        set_memory(state, name, dials.nudged(variable, behaviour, values[name], around, by))


def revert_memory(state: DebuggerState, name: str) -> None:
    if variable := memory(state)[0].get(name):
        set_memory(state, name, variable.default)


def ask_for_memory(state: DebuggerState, name: str) -> None:
    if (subject := state.selected) and may_change(state, subject) and name in subject.agent.memory:

        def accept(text: str) -> None:
            if not subject.in_play:
                raise ValueError(f"{subject.name} is out of play")
            behaviour = subject.agent.behaviour
            variable = _still_there(behaviour.definitions.memory, name)
            subject.intervene("memory", name, dials.parsed(variable, behaviour, text))

        variables, values = memory(state)
        _ask(state, variables[name], values[name], accept)


def _ask(state: DebuggerState, variable: Variable, value: Any, accept: Callable[[str], None]) -> None:
    if not dials.is_editable(variable):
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


def force(state: DebuggerState, part: Part | None) -> None:
    if not ((subject := state.selected) and may_change(state, subject)):
        return
    target = part_at(subject.agent.behaviour, part.path if part else None)
    if not isinstance(target, State):
        tell(state, "info", "Choose a state to force", "Click one, or move to it with [ and ].")
        return
    try:
        subject.intervene("force", target.path)
    except ValueError:
        tell(state, "info", "Not changed", f"The machine that has {target.name} is not running.")
        return
    when = "The panels show it from the next decision." if state.is_paused else ""
    tell(state, "success", f"Forced {subject.name} into {target.name}", when)


def open_in_editor(state: DebuggerState, span: Span) -> None:
    try:
        name = state.workbench.editor.open(span.source.path, span.line, span.column)
    except EditorError as error:
        tell(state, "error", "Cannot open the editor", str(error))
        return
    tell(state, "success", f"Opening {place(span.source.path, span.line)} in {name}")


def open_part(state: DebuggerState, part: Part) -> None:
    """At the line that it has now, if the panels are showing an older version."""
    newest = part_at(state.selected.agent.behaviour, part.path) if state.selected else None
    open_in_editor(state, (newest or part).span)
