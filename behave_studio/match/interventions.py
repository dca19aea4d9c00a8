"""The changes that a debugger can make to a running agent."""

from typing import Any, Literal, assert_never

from behave_studio.language.addresses import current_path
from behave_studio.match.progress import resume
from behave_studio.runtime.agent import Agent
from behave_studio.runtime.probe import Probe

Intervention = Literal["param", "memory", "force", "result", "reset_memory", "resume", "start_in"]


def intervene(agent: Agent, kind: Intervention, name: str, value: Any = None) -> None:
    """A param with no value goes back to the file's. Raises KeyError, TypeError or ValueError if refused."""
    Probe(agent).prepare_for_change()
    if kind == "param" and "." in name:  # `file.param`, in a `behaviour` node
        inner, _, plain = name.rpartition(".")
        Probe(agent).set_inner_param(inner, plain, value)
    elif kind == "param" and value is None:
        del agent.params[name]
    elif kind == "param":
        agent.params[name] = value
    elif kind == "memory":
        agent.memory[name] = value
    elif kind == "force":
        if not Probe(agent).force(current_path(agent.behaviour, name)):
            raise ValueError(f"no machine that is running has the state `{name}`")
    elif kind == "result":
        Probe(agent).force_result(name, value)
    elif kind == "reset_memory":
        Probe(agent).reset_memory()
    elif kind == "resume":
        resume(agent, value)
    elif kind == "start_in":
        Probe(agent).start_in(value)
    else:
        assert_never(kind)
