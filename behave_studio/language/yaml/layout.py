"""YAML as it is laid out in a text: where each value starts and ends, with anchors and aliases left in."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from ruamel.yaml import YAML, events

Data = str | list["Data"] | dict[str, "Data"]
"""Its strings, apart from keys, are scalars as they would be written: quoted where they need it."""

_SAFE_UNQUOTED = re.compile(r"[+-]?[\w.]+(?:[ +-][\w.]+)*")
_ANCHOR = re.compile(r"&\S+(?:\s|#[^\r\n]*)*")


@dataclass(eq=False)
class Written:
    kind: Literal["scalar", "list", "mapping", "alias"]
    start: int
    """After its anchor."""
    end: int
    column: int
    text: str = ""
    is_quoted: bool = False
    is_flow: bool = False
    parts: list["Written"] = field(default_factory=list)
    """A list's items, or a mapping's keys and values in turn."""
    anchor: str = ""
    anchor_start: int = 0
    aliases: list["Written"] = field(default_factory=list)
    target: "Written | None" = None

    @property
    def is_absent(self) -> bool:
        """The value of `key:`. It has no place of its own."""
        return self.kind == "scalar" and not (self.text or self.is_quoted or self.anchor)

    def pairs(self) -> list[tuple["Written", "Written"]]:
        return list(zip(self.parts[::2], self.parts[1::2], strict=True))

    def entry(self, name: str) -> tuple["Written", "Written"] | None:
        """A key that is written here, not merged in, and its value."""
        return next((pair for pair in self.pairs() if (pair[0].target or pair[0]).text == name), None)

    def walk(self) -> Iterator["Written"]:
        yield self
        for part in self.parts:
            yield from part.walk()

    def data(self) -> Data:
        """With aliases and merges expanded."""
        if self.target:
            return self.target.data()
        if self.kind == "scalar":
            return quoted(self.text) if self.is_quoted else scalar(self.text or "null")
        if self.kind == "list":
            return [part.data() for part in self.parts]
        own = {(key.target or key).text: value.data() for key, value in self.pairs()}
        merged = own.pop("<<", [])
        for other in merged if isinstance(merged, list) else [merged]:
            if isinstance(other, dict):
                own |= {name: value for name, value in other.items() if name not in own}
        return own


def read_layout(text: str) -> Written:
    """For a text that is known to load."""
    stream = YAML(typ="safe", pure=True).parse(text)
    first = next(event for event in stream if isinstance(event, events.MappingStartEvent))
    return _read(first, stream, text, {})


def scalar(text: str) -> str:
    return text if text == "~" or _SAFE_UNQUOTED.fullmatch(text) else quoted(text)


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=not text.isprintable())


def flow(data: Data) -> str:
    if isinstance(data, dict):
        return "{" + ", ".join(f"{scalar(key)}: {flow(value)}" for key, value in data.items()) + "}"
    return data if isinstance(data, str) else "[" + ", ".join(map(flow, data)) + "]"


def block(data: dict[str, Data], step: int = 2) -> list[str]:
    lines = []
    for key, value in data.items():
        if value and isinstance(value, dict):
            lines += [f"{scalar(key)}:", *(" " * step + line for line in block(value, step))]
        else:
            lines.append(f"{scalar(key)}: {flow(value)}")
    return lines


def _read(event: Any, stream: Iterator[Any], text: str, anchors: dict[str, Written]) -> Written:
    found = Written("scalar", event.start_mark.index, event.end_mark.index, event.start_mark.column)
    if isinstance(event, events.AliasEvent):
        found.kind, found.target = "alias", anchors[event.anchor]
        found.target.aliases.append(found)
        return found
    if event.anchor and (anchor := _ANCHOR.match(text, found.start)):
        found.anchor, found.anchor_start = event.anchor, found.start
        found.start = min(anchor.end(), found.end)
        anchors[event.anchor] = found
    if isinstance(event, events.ScalarEvent):
        found.text, found.is_quoted = event.value, bool(event.style)
        # A `|` or `>` scalar runs on to the start of the next line.
        found.end = found.start + len(text[found.start : found.end].rstrip())
        return found
    found.kind = "mapping" if isinstance(event, events.MappingStartEvent) else "list"
    found.is_flow = bool(event.flow_style)
    while not isinstance(inner := next(stream), events.CollectionEndEvent):
        found.parts.append(_read(inner, stream, text, anchors))
    if found.is_flow:
        found.end = inner.end_mark.index
    else:
        # The parser's own end for a block takes in the comments that follow it.
        found.end = max((part.end for part in found.parts if not part.is_absent), default=found.end)
    return found
