"""What a scripted test could expect of one decision."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from behave_studio.explain.frame import Frame
from behave_studio.lab.scenarios.coverage import has_started
from behave_studio.lab.scenarios.file_writing import plain_values
from behave_studio.lab.scenarios.scenario import names_of
from behave_studio.language.program import Node, Variable


class Observation(NamedTuple):
    time: float
    states: tuple[str, ...]
    """The innermost."""
    running: tuple[str, ...]
    """The actions, or else the innermost node that has a name."""
    succeeded: tuple[str, ...]
    """Actions."""
    told_team: tuple[str, ...]
    memory: Mapping[str, Any]

    def is_like(self, other: "Observation") -> bool:
        """Memory is left out, since a counter may change on every tick."""
        return self[1:-1] == other[1:-1]


def observe(frame: Frame) -> Observation:
    named = [node for node in _nodes(frame, "running") if names_of(node)]
    return Observation(
        frame.time,
        states=tuple(state.name for state in frame.states if state.parent and not state.children),
        running=actions_with(frame, "running") or tuple(min(names_of(node)) for node in named[-1:]),
        succeeded=actions_with(frame, "success"),
        told_team=tuple(dict.fromkeys(event.name for event in frame.told_team)),
        memory=writable_values(frame.memory, frame.behaviour.definitions.memory),
    )


def writable_values(values: Mapping[str, Any], declared: Mapping[str, Variable]) -> dict[str, Any]:
    """Leaves out things and lists, of which a frame keeps only the text."""
    simple = {name for name, each in declared.items() if not (each.type.item or each.type.python)}
    return {name: value for name, value in plain_values(values).items() if name in simple}


def actions_with(frame: Frame, outcome: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(node.action.name for node in _nodes(frame, outcome) if node.action))


def _nodes(frame: Frame, outcome: str) -> list[Node]:
    """A modifier can give an outcome for a node that it did not let run."""
    visited = (
        part for part, visit in frame.visits.items() if visit.outcome == outcome and has_started(visit)
    )
    return [part for part in visited if isinstance(part, Node)]
