"""Gives every part of a compiled tree its label, its path and the digests that a reload matches by."""

from behave_studio.language.compile.paths import assign_paths
from behave_studio.language.expressions.typed import digest_of
from behave_studio.language.kinds import MODIFIERS, kind_of
from behave_studio.language.program import Node, Part, State, Transition, parts_below, walk


def identify(root: Node) -> None:
    parts = list(walk(root))
    digests: dict[Part, str] = {}
    for part in reversed(parts):
        own = _own_digest(part)
        digests[part] = digest_of([own, *(digests[below] for below in parts_below(part))])
        if isinstance(part, Node):
            part.own_digest, part.digest, part.label = own, digests[part], part.name or _label(part)
        elif isinstance(part, Transition):
            part.digest = own
    assign_paths(root)


def _own_digest(part: Part) -> str:
    if isinstance(part, State):
        return part.name
    if isinstance(part, Transition):
        conditions = (each.digest if each else "" for each in (part.when, part.held_for, part.after))
        return digest_of([" ".join(part.on), part.target_name, *conditions])
    arguments = (
        list(part.arguments.items()) if kind_of(part).writes_memory else sorted(part.arguments.items())
    )
    modifiers = [(key, value) for key, value in part.modifiers.items() if not MODIFIERS[key].only_under]
    expressions = (f"{key}={expression.digest}" for key, expression in [*arguments, *modifiers])
    settings = repr([*sorted(part.options.items()), part.disabled, part.cleanup is None])
    return digest_of([part.kind, part.subject, part.name or "", settings, *expressions])


def _label(node: Node) -> str:
    values = [f"{key}: {expression.text}" for key, expression in node.arguments.items()]
    first = node.action.parameters[0].name if node.action and node.action.parameters else node.kind
    if list(node.arguments) == [first] and not kind_of(node).writes_memory:
        values = [node.arguments[first].text]
    return f"{node.head} {', '.join(values)}".strip()
