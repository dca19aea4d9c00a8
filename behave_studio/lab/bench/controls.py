"""What can be set by hand: a host's senses, events and actions, each with the shape of its values."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

from behave_studio.host import Host
from behave_studio.lab.scenarios.stubs import ends_at_once
from behave_studio.language.program import Behaviour, Expression, Node, Transition, walk
from behave_studio.vocabulary import BOOLEAN, NONE, NUMBER, TEXT, Parameter, Type, Word, blank_of

ShapeKind = Literal["flag", "number", "text", "choice", "thing", "list", "tile"]
_SIMPLE: dict[Type, ShapeKind] = {NUMBER: "number", TEXT: "text"}
_NAME = re.compile(r"\w+")


@dataclass(frozen=True)
class ValueShape:
    kind: ShapeKind
    blank: Any
    """As plain data."""
    choices: tuple[str, ...] = ()
    fields: tuple["NamedShape", ...] = ()
    """Of a thing. One that is itself a field has none."""
    item: "ValueShape | None" = None


@dataclass(frozen=True)
class NamedShape:
    name: str
    help: str
    shape: ValueShape


@dataclass(frozen=True)
class SenseControl(NamedShape):
    is_used: bool
    argument: NamedShape | None
    """The first, for each value of which the sense may say something else."""


@dataclass(frozen=True)
class EventControl:
    name: str
    help: str
    is_used: bool
    fields: tuple[NamedShape, ...]


@dataclass(frozen=True)
class ActionControl:
    name: str
    help: str
    can_last: bool
    usual_result: str
    gives: ValueShape | None


@dataclass(frozen=True)
class BenchControls:
    """What the bot uses comes first. Of the actions there are only those."""

    senses: list[SenseControl]
    events: list[EventControl]
    actions: list[ActionControl]


def controls_of(bot: Behaviour) -> BenchControls:
    host, names = bot.host, _names_read(bot)
    parts = list(walk(bot.root)) if bot.root else []
    awaited = {name for part in parts if isinstance(part, Transition) for name in part.on}
    awaited |= {part.subject for part in parts if isinstance(part, Node) and not part.action}
    senses = [_sense(word, host, name in names) for name, word in host.senses.items()]
    events = [
        EventControl(name, word.description, name in awaited, _named_shapes(word.parameters, host, True))
        for name, word in bot.events.items()
    ]
    used = {part.action.name: part.action for part in parts if isinstance(part, Node) and part.action}
    return BenchControls(
        sorted(filter(None, senses), key=lambda each: not each.is_used),
        sorted(events, key=lambda each: not each.is_used),
        [_action(word, host) for word in used.values()],
    )


def blank_senses(host: Host) -> dict[str, Any]:
    shapes = {name: _shape(word.returns, host, False) for name, word in host.senses.items()}
    return {name: shape.blank for name, shape in shapes.items() if shape}


def _sense(word: Word, host: Host, is_used: bool) -> SenseControl | None:
    # For a sense with arguments, a test reads a mapping as one value for each argument.
    shape = _shape(word.returns, host, has_fields=not word.parameters)
    argument = next(iter(_named_shapes(word.parameters[:1], host, False)), None)
    return SenseControl(word.name, word.description, shape, is_used, argument) if shape else None


def _action(word: Word, host: Host) -> ActionControl:
    gives = None if word.returns is NONE else _shape(word.returns, host, True)
    usual = "running" if word.keeps_running else "success"
    return ActionControl(word.name, word.description, not ends_at_once(word), usual, gives)


def _shape(declared: Type, host: Host, has_fields: bool) -> ValueShape | None:
    """None for what a test cannot write, such as a map."""
    if declared.item:
        item = _shape(declared.item, host, has_fields)
        return item and ValueShape("list", [], item=item)
    if declared.python:
        return ValueShape("thing", "none", fields=_fields_of(declared, host) if has_fields else ())
    if declared.choices:
        return ValueShape("choice", blank_of(declared), declared.choices)
    if declared is BOOLEAN:
        return ValueShape("flag", False, ("false", "true"))
    return ValueShape(_SIMPLE[declared], blank_of(declared)) if declared in _SIMPLE else None


def _fields_of(declared: Type, host: Host) -> tuple[NamedShape, ...]:
    declaration = host.declaration_of(declared)
    given = ["name", "tile"] if declaration.tile else ["name"]
    fields = (each for each in declaration.fields.values() if each.name not in given)
    tile = [NamedShape("tile", "Where it is.", ValueShape("tile", [0, 0]))] if declaration.tile else []
    return (*tile, *_named_shapes(fields, host, False))


def _named_shapes(parameters: Iterable[Parameter], host: Host, has_fields: bool) -> tuple[NamedShape, ...]:
    shapes = ((each, _shape(each.type, host, has_fields)) for each in parameters)
    return tuple(NamedShape(each.name, each.description, shape) for each, shape in shapes if shape)


def _names_read(bot: Behaviour) -> set[str]:
    """Every word in its parts' expressions, and in the terms, queries and maps that those lead to."""
    names: set[str] = set()
    waiting = [each.text for each in _expressions(bot)]
    while waiting:
        new = set(_NAME.findall(waiting.pop())) - names
        names |= new
        waiting += (text for name in new for text in _texts_defining(name, bot))
    return names


def _expressions(bot: Behaviour) -> Iterator[Expression]:
    for part in walk(bot.root) if bot.root else ():
        if isinstance(part, Node):
            yield from (*part.arguments.values(), *part.modifiers.values())
        elif isinstance(part, Transition):
            yield from filter(None, (part.when, part.held_for, part.after))


def _texts_defining(name: str, bot: Behaviour) -> Iterator[str]:
    for definitions in (bot.definitions, *bot.inner_definitions):
        if term := definitions.terms.get(name):
            yield term.text
        if query := definitions.queries.get(name):
            yield from (each.text for each in (query.source, *query.conditions, *query.parts.values()))
        for layer in definitions.maps[name].layers if name in definitions.maps else ():
            yield from (layer.weight.text, layer.radius.text)
            if layer.things:  # otherwise it names one of the host's layers, and no sense
                yield layer.source
