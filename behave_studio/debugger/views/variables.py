"""Views of an agent's params and memory."""

from typing import Any, TypedDict

from behave_studio.debugger.agents.traced_agent import TracedAgent
from behave_studio.debugger.session import Session
from behave_studio.debugger.values.inner_params import file_of
from behave_studio.debugger.values.tuning import file_value
from behave_studio.debugger.values.value_editing import Scale, is_editable, options
from behave_studio.language.numbers import show
from behave_studio.language.program import Variable
from behave_studio.runtime.shortening import LONGEST_VALUE, frame_value
from behave_studio.vocabulary import NUMBER


class VariableView(TypedDict):
    name: str
    description: str
    accepts: str
    """Its type and bounds, in words."""
    is_editable: bool
    value: Any
    in_file: Any


class ParamView(VariableView):
    options: list[Any]
    """All its values, if it has few."""
    slider: list[float] | None
    """Low, high and step, for a number."""
    saves_to: str
    """The file and preset that an unsaved value belongs in. Empty if there is nothing to save."""
    file: str
    preset: str | None
    """The same two, in full."""
    was: Any
    """Its value at the tick that is shown. While rewound, `value` is the one that playing on will use."""


class MemoryView(VariableView):
    is_shared: bool
    lasts_match: bool


def params(session: Session, agent: TracedAgent) -> list[ParamView]:
    version, tuning, is_live = session.params_version(agent), session.tuning, not session.is_replay
    past = session.moment_of(agent).frame.params if session.why_read_only() else {}
    views: list[ParamView] = []
    for name, param in version.definitions.params.items():
        in_file = file_value(version, agent.preset, name)
        value = tuning.value(agent, name) if is_live else past[name]
        few = list(options(param, version))
        slider = list(Scale.of(param, in_file)) if param.type is NUMBER else None
        saves_to = tuning.save_place(agent, name) if is_live and tuning.is_unsaved(agent, name) else ""
        common = _variable(param, value, in_file)
        was = past.get(name, value)
        file, preset = file_of(version, name), tuning.preset_of(agent, name) if is_live else None
        views.append(
            ParamView(
                **common, options=few, slider=slider, saves_to=saves_to, file=file, preset=preset, was=was
            )
        )
    return views


def memory(session: Session, agent: TracedAgent) -> list[MemoryView]:
    variables, values = session.memory_of(agent)
    return [
        {
            **_variable(key, values[name], frame_value(agent.behaviour.host, key.default, LONGEST_VALUE)),
            "is_shared": key.is_shared,
            "lasts_match": key.lasts_match,
        }
        for name, key in variables.items()
    ]


def _variable(variable: Variable, value: Any, in_file: Any) -> VariableView:
    bounds = {"at least": variable.min, "at most": variable.max}
    accepts = [str(variable.type), *(f"{word} {show(at)}" for word, at in bounds.items() if at is not None)]
    return {
        "name": variable.name,
        "description": variable.description,
        "accepts": ", ".join(accepts),
        "is_editable": is_editable(variable),
        "value": value,
        "in_file": in_file,
    }
