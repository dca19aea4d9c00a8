"""A behaviour as the rows of an outline."""

from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

from behave_studio.explain.frame import Frame
from behave_studio.language.kinds import GUARDS, kind_of
from behave_studio.language.program import Node, Part, State, Transition, parts_below, walk

_MOST_PARTS_LEFT_OPEN = 36
"""Up to this size nothing folds by itself, since rows that stay in place are easier to watch."""


class Row(NamedTuple):
    part: Part
    depth: int
    parent: Part | None = None
    role: str = ""
    """What it is to its parent, where its place does not say: then, else, enter, exit or finally."""
    folded: bool | None = None
    """None when there is nothing below it."""
    guard: str = ""
    """Set when the row is not the node itself, but its `when` or `while`."""


def outline(frame: Frame, folds: Mapping[str, bool]) -> tuple[Row, ...]:
    """Unless `folds` says otherwise, a large behaviour's states are open only while they are active."""
    root = frame.behaviour.root
    if root is None:
        return ()
    rows: list[Row] = []
    is_large = any(islice(walk(root), _MOST_PARTS_LEFT_OPEN, None))
    tops = _below(root) if root.chart and not (root.modifiers or root.options or root.disabled) else [root]
    waiting: list[tuple[Part, int, Part | None]] = [
        (part, 0, root if part is root.cleanup else None) for part in reversed(tops)
    ]
    while waiting:
        part, depth, parent = waiting.pop()
        below = _below(part)
        folded = folds.get(part.path, is_large and _rests(part, frame)) if below else None
        rows.append(Row(part, depth, parent, _role(part, parent), folded))
        if isinstance(part, Node):
            rows += (Row(part, depth + 1, part, guard=key) for key in GUARDS if key in part.modifiers)
        if not folded:
            waiting += ((child, depth + 1, part) for child in reversed(below))
    return tuple(rows)


def _below(part: Part) -> list[Part]:
    # The nameless top of a machine gets no row.
    if isinstance(part, Node) and part.chart:
        return [*parts_below(part.chart), *filter(None, [part.cleanup])]
    return parts_below(part)


def _rests(part: Part, frame: Frame) -> bool:
    if isinstance(part, State):
        return part not in frame.states
    return isinstance(part, Transition) or (kind_of(part).calls == "file" and part not in frame.visits)


def _role(part: Part, parent: Part | None) -> str:
    if isinstance(parent, State):
        return "enter" if part is parent.enter else "exit" if part is parent.exit else ""
    if isinstance(parent, Node) and part is parent.cleanup:
        return "finally"
    if isinstance(parent, Node) and (keys := kind_of(parent).child_keys):
        return next((key for key, child in zip(keys, parent.children, strict=False) if child is part), "")
    return ""
