"""Checks `thing.field` and `event.field`."""

from collections.abc import Callable
from functools import partial
from typing import Any

from behave_studio.language import limits
from behave_studio.language.expressions import field_reads
from behave_studio.language.expressions.checking import BROKEN, UNKNOWN, Checker, Names
from behave_studio.language.expressions.syntax import Syntax, is_name
from behave_studio.language.expressions.typed import Typed, combine, leaf
from behave_studio.language.source import Span
from behave_studio.spatial.grid import Place
from behave_studio.vocabulary import Type, Word, blank_of


def field(checker: Checker, syntax: Syntax, hint: Type | None) -> Typed:
    (written,), name = syntax.operands, str(syntax.value)
    span = checker.scalar.part(checker.scalar.text.rindex(name, syntax.start, syntax.end), len(name))
    if written.form == "name" and written.value == "event" and not checker.is_taken("event"):
        return _event_field(checker, syntax, span).shown_as(checker.text(syntax))
    owner, owner_text = checker.check(written, None), checker.text(written)
    if owner.type is UNKNOWN:
        return BROKEN
    fields = checker.names.host.declaration_of(owner.type).fields
    if name not in fields:
        message = f"`{owner_text}` is {owner.type}, which has no field called `{name}`"
        help = f"its fields are {', '.join(fields)}" if fields else ""
        if owner.type.item:
            help = f"choose one of them first, with a query or as in `{owner_text}[0]`"
        elif owner.type.python and not fields:
            help = "the host declares fields with `host.type`"
        checker.names.report.unknown(span, "unknown-field", message, name, fields, help)
        return BROKEN
    build = partial(field_reads.field, owner.type, fields[name], owner_text)
    return combine(fields[name].type, f".{name}", [owner], build).shown_as(checker.text(syntax))


def _event_field(checker: Checker, syntax: Syntax, span: Span) -> Typed:
    name, events = str(syntax.value), checker.reach.events
    if not events:
        message = f"no event is being answered here, so there is no `event.{name}`"
        help = (
            "it is for `wait_for`, and for the `do` of a transition with `on`, "
            f"or its `when` if it has no `for`. Elsewhere, write `event('name', '{name}')`"
        )
        return checker.error(syntax, "no-event", message, help)
    types = {
        event.name: found
        for event in events
        if event and (found := type_in_event(checker, event, name, span))
    }
    if not all(event and event.name in types for event in events):
        return BROKEN
    declared = next((each for each in types.values() if all(map(each.accepts, types.values()))), None)
    if declared is None:
        differences = ", but ".join(f"{each} in `{event}`" for event, each in types.items())
        return checker.error(syntax, "wrong-type", f"`{name}` is {differences}")
    return leaf(
        declared, field_reads.of_handled_event(tuple(types), name, blank_of(declared)), f"event.{name}"
    )


def type_in_event(checker: Checker, event: Word, name: str, span: Span) -> Type | None:
    types = {parameter.name: parameter.type for parameter in event.parameters}
    if name not in types:
        message = f"the event `{event.name}` has no field called `{name}`"
        checker.names.unknown(span, "unknown-field", message, name, types)
    return types.get(name)


def tile_function(
    names: Names, declared: Type, text: str, span: Span
) -> Callable[[Any], Place | None] | None:
    """How to find where such a thing is. Reports a type that has no tile."""
    tile = names.host.declaration_of(declared).tile
    if tile is None and declared is not UNKNOWN:
        help = "the host gives a type its tile with `host.type`" if declared.python else ""
        names.report.error(span, "no-tile", f"`{text}` gives {declared}, which has no tile", help)
    return tile


def is_placeholder(checker: Checker, path: str, start: int) -> bool:
    """Whether `{a.b}` in text is filled in. What was plain text in the first release stays so."""
    first, *fields = path.split(".")
    if not (is_name(first) and all(map(str.isidentifier, fields))) or len(fields) > limits.EXPRESSION_DEPTH:
        return False
    host = checker.names.host
    if checker.is_designers(first):
        owner = checker.check(path_syntax(first, start), None).type if host.declared_types else UNKNOWN
        return bool(host.declaration_of(owner).fields)
    if first in host.senses:
        return bool(host.declaration_of(host.senses[first].returns).fields)
    if first != "event" or not checker.reach.events:
        return False
    if _is_new_event_field(checker, fields):
        return True
    span, help = checker.scalar.part(start, len(path)), "`set` it in memory, and name that key"
    checker.names.report.warn(span, "not-filled-in", f"`{{{path}}}` is not filled in", help)
    return False


def _is_new_event_field(checker: Checker, fields: list[str]) -> bool:
    """The first release had one event after `on`, and no fields on a file's events or a host's things."""
    host, (event, *others) = checker.names.host, checker.reach.events
    if others or event is None:
        return True
    if event is not host.events.get(event.name):
        return bool(event.parameters)
    owners = (each.type for each in event.parameters if each.name == fields[0])
    return len(fields) > 1 and any(host.declaration_of(owner).fields for owner in owners)


def path_syntax(path: str, start: int) -> Syntax:
    """Of a name, perhaps with fields, that stands at `start` in some text."""
    first, *fields = path.split(".")
    syntax = Syntax("name", start, start + len(first), first)
    for name in fields:
        syntax = Syntax("field", start, syntax.end + 1 + len(name), name, (syntax,))
    return syntax
