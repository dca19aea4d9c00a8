"""The params of the files that `behaviour` nodes run, listed as `file.param` after a behaviour's own."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from behave_studio.language.diagnostics import BehaviourError, Diagnostic
from behave_studio.language.editing import set_param
from behave_studio.language.loader import load
from behave_studio.language.program import Behaviour, Definitions, Expression, Node, walk
from behave_studio.vocabulary import MAP


def split(name: str) -> tuple[str, str]:
    """The file as its node names it, or nothing for the behaviour's own param; and the plain name."""
    inner, _, plain = name.rpartition(".")
    return inner, plain


@lru_cache(maxsize=32)
def with_inner_params(behaviour: Behaviour) -> Behaviour:
    """For listing, not running. It leaves out a param that a node sets by `with`, or that holds a map."""
    params = dict(behaviour.definitions.params)
    presets = {name: dict(values) for name, values in behaviour.definitions.presets.items()}
    nodes = _nodes(behaviour)
    given = {(node.subject, name) for node in nodes for name in node.arguments}
    for node in {node.subject: node for node in nodes}.values():
        assert node.definitions is not None
        for name, param in node.definitions.params.items():
            if (node.subject, name) not in given and param.type is not MAP:
                full = f"{node.subject}.{name}"
                params[full] = replace(param, name=full)
                for preset, values in node.definitions.presets.items():
                    if name in values:
                        presets.setdefault(preset, {})[full] = values[name]
    return replace(behaviour, definitions=replace(behaviour.definitions, params=params, presets=presets))


def params_read(behaviour: Behaviour, file: Definitions, expressions: Iterable[Expression]) -> list[str]:
    """The listed names of the params that these expressions of one of its files read."""
    read = {name for expression in expressions for name in expression.params}
    inner = behaviour.inner_definitions.get(file)
    return [f"{inner}.{name}" if inner else name for name in file.params if name in read]


def file_of(behaviour: Behaviour, name: str) -> str:
    """The one that this param is saved in."""
    if not (inner := split(name)[0]):
        return behaviour.file
    node = next(node for node in _nodes(behaviour) if node.subject == inner)
    file: str = behaviour.bundle["links"][node.span.source.path][inner]
    return file


def save(behaviour: Behaviour, name: str, value: Any, preset: str | None) -> Behaviour:
    """Gives the behaviour as it now loads. Raises BehaviourError."""
    inner, plain = split(name)
    if not inner:
        return set_param(behaviour, name, value, preset)
    file = file_of(behaviour, name)
    on_disk = load(file, behaviour.host)
    if on_disk.bundle["files"][file] != behaviour.bundle["files"][file]:
        message = "the file has changed since it was loaded, so it is left as it is"
        raise BehaviourError([Diagnostic("error", "file-changed", message, file)])
    load(behaviour.file, behaviour.host)  # nothing is written while the outer file has mistakes
    set_param(on_disk, plain, value, preset)
    return load(behaviour.file, behaviour.host)


def _nodes(behaviour: Behaviour) -> list[Node]:
    parts = walk(behaviour.root) if behaviour.root else ()
    return [part for part in parts if isinstance(part, Node) and part.definitions]
