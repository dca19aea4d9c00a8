"""Commands for breakpoints. Each breakpoint watches every agent that runs the given agent's file."""

from behave_studio.debugger.agents.traced_agent import TracedAgent
from behave_studio.debugger.breakpoints import (
    Breakpoint,
    ExpressionBreakpoint,
    MemoryBreakpoint,
    PartBreakpoint,
)
from behave_studio.debugger.session import Session
from behave_studio.debugger.versions import part_at
from behave_studio.explain.naming import family_of
from behave_studio.language.program import Behaviour, State


def break_on_part(session: Session, agent: TracedAgent, path: str, version: Behaviour | None = None) -> None:
    """`path` is in `version`, which by default is the one that the agent runs."""
    version = version or agent.behaviour
    if (part := part_at(version, path)) is None or version.file != agent.behaviour.file:
        raise ValueError(f"`{agent.behaviour.name}` has nothing at `{path}`")
    if session.breakpoints.on_part(version, path) is None:
        session.breakpoints.add(PartBreakpoint(version, part), agent.behaviour)


def break_on_state(session: Session, agent: TracedAgent, name: str) -> None:
    if not (states := [part for part in family_of(agent.behaviour).named(name) if isinstance(part, State)]):
        raise ValueError(f"`{agent.behaviour.name}` has no state called `{name}`")
    for state in states:
        break_on_part(session, agent, state.path)


def break_on_memory(session: Session, agent: TracedAgent, name: str) -> None:
    if session.breakpoints.find(MemoryBreakpoint, agent.behaviour.file, name) is None:
        session.breakpoints.add(MemoryBreakpoint(agent.behaviour.file, name), agent.behaviour)


def break_on_expression(
    session: Session, agent: TracedAgent, text: str, replacing: Breakpoint | None = None
) -> None:
    """With `replacing`, it is for that breakpoint's file."""
    file = (replacing.file if replacing else None) or agent.behaviour.file
    version = session.versions.newest.get(file, agent.behaviour)
    point = ExpressionBreakpoint.on(version, text.strip())
    for old in filter(None, (replacing, session.breakpoints.find(ExpressionBreakpoint, file, point.target))):
        remove_breakpoint(session, old)
    session.breakpoints.add(point, version)


def change_breakpoint(
    session: Session, breakpoint: Breakpoint, is_on: bool | None = None, trigger: str | None = None
) -> None:
    if trigger not in (None, *breakpoint.triggers):
        raise ValueError(f"the trigger must be one of: {', '.join(breakpoint.triggers)}")
    breakpoint.is_on = breakpoint.is_on if is_on is None else is_on
    breakpoint.trigger = trigger or breakpoint.trigger


def remove_breakpoint(session: Session, breakpoint: Breakpoint) -> None:
    """The one for faults is only switched off."""
    if breakpoint.file is None:
        breakpoint.is_on = False
    else:
        session.breakpoints.by_id.pop(breakpoint.id, None)
        session.notices.withdraw(breakpoint)
