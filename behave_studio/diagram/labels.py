"""What a diagram says about a node, in the words of the file."""

import textwrap

from behave_studio.diagram.model import Line, Tone
from behave_studio.language.diagnostics import printable
from behave_studio.language.kinds import kind_of
from behave_studio.language.numbers import show
from behave_studio.language.program import Definitions, Node, Transition

_COLUMNS, _TRIGGER_COLUMNS = 44, 28
_LONGEST = 300


def lines(text: str, tone: Tone, indent: int = 0, mark: str = "", columns: int = _COLUMNS) -> list[Line]:
    first, *rest = textwrap.wrap(one_line(text), columns, break_on_hyphens=False) or [""]
    return [Line(first, tone, indent, mark), *(Line(more, tone, indent + bool(mark)) for more in rest)]


def one_line(text: str, longest: int = _LONGEST) -> str:
    text = printable(" ".join(text.split()))
    return text if len(text) <= longest else text[: longest - 1] + "…"


def headline(node: Node) -> str:
    return f"{node.head} {node.arguments[key].text}" if (key := _plain_argument(node)) else node.head


def notes(node: Node) -> list[str]:
    """Its named arguments, then its options and modifiers."""
    named = (f"{key}: {value.text}" for key, value in node.arguments.items() if key != _plain_argument(node))
    options = (f"{key}: {show(value)}" for key, value in node.options.items())
    modifiers = (f"{key} {value.text}" for key, value in node.modifiers.items())
    return list(filter(None, [", ".join(named), *options, *modifiers, "disabled" * node.disabled]))


def team_notes(definitions: Definitions) -> list[str]:
    listed = {
        "tokens": [f"{name} ({number.text})" for name, number in definitions.tokens.items()],
        "shared memory": [name for name, key in definitions.memory.items() if key.is_shared],
        "lasts the match": [name for name, key in definitions.memory.items() if key.lasts_match],
    }
    return [f"{title}: {', '.join(names)}" for title, names in listed.items() if names]


def marks(node: Node) -> list[str]:
    """One for each child: numbers only where the order written is the order tried."""
    kind = kind_of(node)
    if kind.child_keys:
        return list(kind.child_keys[: len(node.children)])
    return [str(place) if kind.order == "written" else "" for place, _ in enumerate(node.children, 1)]


def trigger(transition: Transition, mark: str) -> list[Line]:
    """On one line if it is short, or else with a line for each clause."""
    clauses = [transition.label]
    if len(transition.label) > _TRIGGER_COLUMNS:
        given = {"when": transition.when, "for": transition.held_for, "after": transition.after}
        clauses = [f"on {' or '.join(transition.on)}"] if transition.on else []
        clauses += [f"{key} {value.text}" for key, value in given.items() if value]
    first, *rest = clauses
    later = (
        line for clause in rest for line in lines(clause, "condition", bool(mark), columns=_TRIGGER_COLUMNS)
    )
    note = [Line("disabled", "note", bool(mark))] if transition.disabled else []
    return [*lines(first, "condition", mark=mark, columns=_TRIGGER_COLUMNS), *later, *note]


def _plain_argument(node: Node) -> str | None:
    """The argument that needs no name, as in `follow: loot` or `wait: 2s`."""
    if node.action and node.action.parameters:
        first = node.action.parameters[0].name
        # A bare number or boolean would not say what it is.
        is_plain = list(node.arguments) == [first] and not isinstance(
            node.arguments[first].constant, int | float
        )
        return first if is_plain else None
    return node.kind if kind_of(node).has_argument else None
