"""Commands that change a live agent, or open its file: params, memory, a forced state or result, the editor.

A param is changed for every agent of the file. A `value` is JSON data, or text as a designer types it.
"""

from collections.abc import Mapping

from behave_studio.debugger.agents.traced_agent import TracedAgent
from behave_studio.debugger.editor import EditorError
from behave_studio.debugger.notices import NoticeLevel
from behave_studio.debugger.recorded_files import is_behaviour_file
from behave_studio.debugger.session import Session
from behave_studio.debugger.values.value_editing import checked, is_editable, nudged
from behave_studio.debugger.versions import part_at, path_in
from behave_studio.debugger.wording import place, sentence
from behave_studio.language.program import Behaviour, Node, Part, State, Variable
from behave_studio.language.source import Span


class RefusedError(ValueError):
    """An error that also becomes a notice."""

    def __init__(self, text: str, title: str = "Not changed", level: NoticeLevel = "info") -> None:
        super().__init__(text)
        self.title, self.level = title, level


def set_param(session: Session, agent: TracedAgent, name: str, value: str | float | int) -> None:
    variable = tunable_param(session, agent, name)
    session.tuning.set(agent, name, checked(variable, session.tuning.version(agent), value))
    session.is_trying_params = session.is_rewound


def nudge_param(session: Session, agent: TracedAgent, name: str, by: int) -> None:
    variable, tuning = tunable_param(session, agent, name), session.tuning
    value, in_file = tuning.value(agent, name), tuning.in_file(agent, name)
    set_param(session, agent, name, nudged(variable, tuning.version(agent), value, in_file, by))


def revert_param(session: Session, agent: TracedAgent, name: str) -> None:
    tunable_param(session, agent, name)
    session.tuning.set(agent, name, session.tuning.in_file(agent, name))
    session.is_trying_params = session.is_rewound


def set_memory(session: Session, agent: TracedAgent, name: str, value: str | float | int) -> None:
    agent.intervene("memory", name, checked(_memory_key(session, agent, name), agent.behaviour, value))


def nudge_memory(session: Session, agent: TracedAgent, name: str, by: int) -> None:
    if is_editable(variable := _memory_key(session, agent, name)):
        # A count with no bounds should move by ones, however small it starts.
        around = variable.default or 10.0
        agent.intervene("memory", name, nudged(variable, agent.behaviour, agent.memory[name], around, by))


def revert_memory(session: Session, agent: TracedAgent, name: str) -> None:
    agent.intervene("memory", name, _memory_key(session, agent, name).default)


def reset_stale_memory(session: Session) -> None:
    """Resets the keys whose initial value was changed by a reload."""
    _require_writable(session)
    for agent in session.reporter.stale:
        if agent.in_play:
            agent.intervene("reset_memory", "")


def force_state(session: Session, agent: TracedAgent, path: str, version: Behaviour | None = None) -> None:
    _require_writable(session, agent)
    if not isinstance(state := _live_part(agent, path, version), State):
        raise RefusedError("Only a state can be forced.", "Choose a state to force")
    try:
        agent.intervene("force", state.path)
    except ValueError as error:
        raise RefusedError(f"The machine that has {state.name} is not running.") from error
    when = "The panels show it from the next decision." if session.playback.paused else ""
    session.notices.tell("success", f"Forced {agent.name} into {state.name}", when)


def force_result(
    session: Session, agent: TracedAgent, path: str, result: str | None, version: Behaviour | None = None
) -> None:
    """The node gives `success` or `failure` in place of running, until None releases it."""
    _require_writable(session, agent)
    if not isinstance(node := _live_part(agent, path, version), Node):
        raise RefusedError("Only a node's result can be forced.", "Choose a node to force")
    try:
        agent.intervene("result", node.path, result)
    except ValueError as error:
        raise RefusedError(sentence(str(error))) from error


def open_part(session: Session, agent: TracedAgent, path: str, version: Behaviour | None = None) -> None:
    """Opens the line that the part has now, even if `version` is an older one."""
    if (part := _live_part(agent, path, version) or part_at(version or agent.behaviour, path)) is None:
        raise ValueError(f"`{agent.behaviour.name}` has nothing at `{path}`")
    _open(session, part.span)


def open_param(session: Session, agent: TracedAgent, name: str) -> None:
    _open(session, _named(session.params_version(agent).definitions.params, name).span)


def open_memory(session: Session, agent: TracedAgent, name: str) -> None:
    _open(session, _named(session.memory_of(agent)[0], name).span)


def _open(session: Session, span: Span) -> None:
    if session.has_recorded_files and not is_behaviour_file(span.source.path):
        why = f"{span.source.path} is not a behaviour file on this computer."
        raise RefusedError(why, "Cannot open the editor", "error")
    try:
        name = session.editor.open(span.source.path, span.line, span.column)
    except EditorError as error:
        raise RefusedError(str(error), "Cannot open the editor", "error") from error
    session.notices.tell("success", f"Opening {place(span.source.path, span.line)} in {name}")


def _require_writable(session: Session, agent: TracedAgent | None = None) -> None:
    if why := session.why_read_only(agent):
        raise RefusedError(why)


def tunable_param(session: Session, agent: TracedAgent, name: str) -> Variable:
    if session.is_replay:
        raise RefusedError(session.why_read_only())
    return _named(session.tuning.version(agent).definitions.params, name)


def _memory_key(session: Session, agent: TracedAgent, name: str) -> Variable:
    _require_writable(session, agent)
    return _named(agent.behaviour.definitions.memory, name)


def _named(variables: Mapping[str, Variable], name: str) -> Variable:
    if name not in variables:
        raise ValueError(f"the file no longer has `{name}`")
    return variables[name]


def _live_part(agent: TracedAgent, path: str, version: Behaviour | None) -> Part | None:
    return part_at(agent.behaviour, path_in(agent.behaviour, version or agent.behaviour, path))
