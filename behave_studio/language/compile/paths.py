"""Gives each part its path: a step for each part from the root down, such as `selector/@flee/go~5c1e`.

A step comes from what is written in the part, never from its position. Stored data holds paths, so how
they are made must not change.
"""

import hashlib
from collections import Counter
from collections.abc import Iterable

from behave_studio.language import models
from behave_studio.language.kinds import KINDS
from behave_studio.language.program import Node, Part, State, Transition, parts_below, walk
from behave_studio.vocabulary import BOOLEAN


def assign_paths(root: Node) -> None:
    parts = list(walk(root))
    tags: dict[Part, str] = {}
    for part in reversed(parts):
        lead = _leading_part(part)
        tags[part] = _hash([own_text(part), tags[lead] if lead else ""])
    contents: dict[Part, str] = {}
    root.path = plain_step(root, root)
    for parent in parts:
        steps = {part: _step(parent, part, tags[part][:4]) for part in parts_below(parent)}
        if len(set(steps.values())) < len(steps):
            # Siblings that only differ further down add a hash of all they hold. Exact twins get a number.
            contents = contents or content_hashes(root)
            variants = Counter(step for step, _ in {(step, contents[part]) for part, step in steps.items()})
            steps |= {p: f"{step}.{contents[p][:4]}" for p, step in steps.items() if variants[step] > 1}
        seen: Counter[str] = Counter()
        for part, step in steps.items():
            seen[step] += 1
            part.path = f"{parent.path}/{step}" + (f"#{seen[step]}" if seen[step] > 1 else "")


def own_text(part: Part) -> str:
    """What is written in the part, without the parts below it, its spacing or the order of its keys."""
    if isinstance(part, State):
        return part.name
    if isinstance(part, Transition):
        return f"{plain_step(part, part)} {''.join(part.label.split())}"
    expressions = [*part.arguments.items(), *part.modifiers.items()]
    settings = [f"{key}={''.join(each.text.split())}" for key, each in expressions]
    settings += [f"{key}={value}" for key, value in part.options.items()]
    return " ".join([part.kind, part.subject, part.name or "", *sorted(settings)])


def content_hashes(root: Node) -> dict[Part, str]:
    """Of each part's text, with all that is below it. Unlike a digest, it ignores what terms stand for."""
    hashes: dict[Part, str] = {}
    for part in reversed(list(walk(root))):
        hashes[part] = _hash([own_text(part), *(hashes[below] for below in parts_below(part))])
    return hashes


def plain_step(parent: Part, part: Part) -> str:
    """The step without what tells it from its siblings."""
    if isinstance(part, Transition):
        return f"{'!' if part.is_interrupt else ''}->{_escaped(part.target_name)}"
    if isinstance(part, State):
        return _escaped(part.name)
    slot = ""
    if isinstance(parent, State):
        slot = "enter:" if part is parent.enter else "exit:" if part is parent.exit else "do:"
    elif isinstance(parent, Node) and part is parent.cleanup:
        slot = "finally:"
    return slot + _escaped(part.name or part.subject or part.kind)


def _step(parent: Part, part: Part, tag: str) -> str:
    step = plain_step(parent, part)
    if isinstance(part, Transition):
        return f"{step}~{tag}"
    if not (isinstance(parent, Node) and isinstance(part, Node) and (kind := KINDS.get(parent.kind))):
        return step
    if part is parent.cleanup:
        return step
    if kind.shape is models.NODES:
        return f"@{step}" if part.name else f"{step}~{tag}"
    return f"{kind.child_keys[parent.children.index(part)]}:{step}" if kind.child_keys else step


def _leading_part(part: Part) -> Part | None:
    """The first child or initial state, for a group that has no name, condition or score of its own."""
    if not isinstance(part, Node) or part.name or part.subject or "score" in part.modifiers:
        return None
    if any(each.type is BOOLEAN for each in (*part.arguments.values(), *part.modifiers.values())):
        return None
    below: Iterable[Part] = (part.chart.initial or part.chart.children) if part.chart else part.children
    return next(iter(below), None)


def _hash(texts: Iterable[str]) -> str:
    return hashlib.blake2b("\0".join(texts).encode(), digest_size=8).hexdigest()


def _escaped(name: str) -> str:
    return name.replace("%", "%25").replace("/", "%2F").replace("#", "%23")
