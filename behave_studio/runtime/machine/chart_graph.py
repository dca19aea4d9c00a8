"""The library's Mermaid diagram of a chart, made safe for any name and labelled with the guards."""

import re
from collections.abc import Iterable
from typing import Any

from transitions.extensions.diagrams_mermaid import NestedGraph

from behave_studio.language.program import Transition

_ANY_STATE = "0any"
_PLAIN_ID = re.compile(r"(?!(?:state|note|class|classdef|style|direction|default|as)$)[a-z_]\w*", re.A | re.I)
_NOT_IN_A_LABEL = re.compile(r"[^\w .,()'!?=+*/-]")


class ChartGraph(NestedGraph):
    """The library writes names and labels into the diagram as they are, where a space or colon breaks it."""

    machine: Any

    def get_graph(self, title: str | None = None, roi_state: Any = None) -> Any:
        graph: Any = super().get_graph(f'title: "{_label(title or self.machine.title)}"')
        # The last line is the arrow to the initial state, which does not come from `_get_elements`.
        body = graph.source.rpartition(f"[*] --> {self.machine.initial}")[0]
        graph.source = f"{body}[*] --> {self._id([self.machine.initial])}"
        return graph

    def _get_elements(self) -> tuple[Any, Any]:
        states = [self._drawn(state) for state in self.machine.get_markup_config()["states"]]
        if any(part.source not in self.machine.by_part for part in self.machine.declared):
            states.append({"name": _ANY_STATE, "label": "any state"})
        return states, [edge for part in self.machine.declared for edge in self._edges(part)]

    def _edges(self, part: Transition) -> list[dict[str, str]]:
        by_part = self.machine.by_part
        source = self._id(by_part[part.source].steps) if part.source in by_part else _ANY_STATE
        if part.returns:
            return [{"source": source, "dest": source, "trigger": _label(f"{part.label}, to {part.returns}")}]
        edge = {"source": source, "trigger": _label(part.label)}
        return [edge | {"dest": self._id(by_part[target].steps)} for target in part.targets] or [edge]

    def _drawn(self, state: dict[str, Any]) -> dict[str, Any]:
        drawn = state | {"name": self._id([state["name"]]), "label": _label(state["name"])}
        if "children" in state:
            drawn["children"] = [self._drawn(child) for child in state["children"]]
            if isinstance(state["initial"], str):
                drawn["initial"] = self._id([state["initial"]])
        return drawn

    def _id(self, steps: Iterable[str]) -> str:
        separator: str = self.machine.state_cls.separator
        return separator.join(s if _PLAIN_ID.fullmatch(s) else f"0x{s.encode().hex()}" for s in steps)


def _label(text: str) -> str:
    return _NOT_IN_A_LABEL.sub(lambda found: f"#{ord(found[0])};", text)
