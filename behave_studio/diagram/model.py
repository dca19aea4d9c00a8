"""A diagram in no particular format. Its text is already printable, and broken into lines."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, Self

from behave_studio.match.game import WrongCallError

Role = Literal[
    "panel",
    "state",
    "group",
    "region",
    "final",
    "start",
    "any",
    "memory",
    "flow",
    "action",
    "condition",
    "link",
    "disabled",
]
"""A `group` is a state with states inside, and a `region` is one that is active along with its siblings.
`any` is where interrupts start, and `memory` is history, `previous` or `back`. A `flow` node has children,
and a `link` stands for another panel."""
Tone = Literal["title", "flow", "action", "condition", "link", "note", "disabled"]
ArrowRole = Literal["transition", "interrupt", "disabled", "branch"]


@dataclass(frozen=True)
class Line:
    text: str
    tone: Tone
    indent: int = 0
    mark: str = ""
    """Stands before the text: a child's place in the order, or a key such as `enter`."""


@dataclass(eq=False)
class Box:
    id: str
    role: Role
    lines: list[Line] = field(default_factory=list)
    children: list[Self] = field(default_factory=list)

    def walk(self) -> Iterator[Self]:
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass(eq=False)
class Arrow:
    """Mermaid and DOT cannot join a group to itself or to a box inside it. The layout can, with no label."""

    start: Box
    end: Box
    role: ArrowRole
    lines: list[Line] = field(default_factory=list)

    @property
    def ends(self) -> tuple[Box, Box]:
        return self.start, self.end


@dataclass(eq=False)
class Panel:
    """One machine or one tree. No arrow leaves its frame."""

    frame: Box
    arrows: list[Arrow] = field(default_factory=list)


@dataclass(frozen=True)
class Diagram:
    heading: list[Line]
    panels: list[Panel]


class TooLargeError(WrongCallError):
    def __init__(self, what: str) -> None:
        advice = "show less with `--depth 1` or `--depth 0`, or use `--format dot`, which has no limit"
        super().__init__(f"the diagram is too large for {what}; {advice}")
