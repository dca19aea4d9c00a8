"""Checks the built-in functions that read the agent: its events, states, memory, maps and random stream."""

from collections.abc import Callable
from functools import partial

from behave_studio.language.expressions import field_checks, templates
from behave_studio.language.expressions.checking import BROKEN, Checker
from behave_studio.language.expressions.code import Code
from behave_studio.language.expressions.field_reads import value_at
from behave_studio.language.expressions.syntax import Syntax
from behave_studio.language.expressions.typed import Typed, combine, leaf
from behave_studio.vocabulary import BOOLEAN, MAP, NUMBER, blank_of


def _random(checker: Checker, call: Syntax) -> Typed:
    if checker.reach.no_random_in:
        message = f"{checker.reach.no_random_in} may not call `random()`"
        return checker.error(call, "random-not-allowed", message, "draw it into memory with `set`")
    return leaf(NUMBER, templates.RANDOM, "random")


def _of_map(build: Callable[[Code], Code], checker: Checker, call: Syntax) -> Typed:
    return combine(NUMBER, str(call.value), [_map_or_layer(checker, call.operands[0])], build)


def _value_at(checker: Checker, call: Syntax) -> Typed:
    of_map, written = _map_or_layer(checker, call.operands[0]), call.operands[1]
    thing = checker.check(written, None)
    tile = field_checks.tile_function(checker.names, thing.type, checker.text(written), checker.span(written))
    if tile is None:
        return BROKEN
    return combine(NUMBER, "value_at", [of_map, thing], partial(value_at, tile, checker.text(written)))


def _map_or_layer(checker: Checker, syntax: Syntax) -> Typed:
    host, name = checker.names.host, str(syntax.value)
    if syntax.form == "name" and not checker.is_designers(name):
        is_map_sense = name in host.senses and host.senses[name].returns is MAP
        if name in host.layers and not is_map_sense:
            if host.locate is None:
                return checker.error(syntax, "no-grid", f"the host `{host.name}` has no grid for layers")
            return leaf(MAP, templates.layer(name), f"layer {name}")
        if name not in host.senses:
            known = [*host.layers, *checker.reach.own_names(), *checker.names.value_names()]
            message = f"there is no map or layer called `{name}`"
            checker.names.unknown(checker.span(syntax), "unknown-name", message, name, known)
            return BROKEN
    return checker.expecting(syntax, MAP)


def _age(checker: Checker, call: Syntax) -> Typed:
    (key,), reach, names = call.operands, checker.reach, checker.names
    name = str(key.value)
    if key.form != "name" or name in reach.locals or name in reach.args:
        return checker.error(key, "wrong-arguments", "`age` takes a memory key's name, with no quotes")
    if name not in reach.private and name not in names.memory:
        message = f"there is no memory key called `{name}`"
        names.unknown(checker.span(key), "unknown-memory", message, name, [*reach.private, *names.memory])
        return BROKEN
    checker.check(key, None)  # so that the key counts as used
    return leaf(NUMBER, templates.age(name), f"age {name}")


def _has_only_names(checker: Checker, call: Syntax) -> bool:
    for operand in call.operands:
        if operand.form not in ("literal", "name") or not isinstance(operand.value, str):
            checker.error(operand, "wrong-arguments", f"`{call.value}` takes a name in quotes")
            return False
    return True


def _in_state(checker: Checker, call: Syntax) -> Typed:
    if not _has_only_names(checker, call):
        return BROKEN
    state = str(call.operands[0].value)
    checker.names.expect_state(state, checker.span(call.operands[0]))
    return leaf(BOOLEAN, templates.in_state(state), f"in_state {state}")


def _event(checker: Checker, call: Syntax) -> Typed:
    named, *fields = call.operands
    if not _has_only_names(checker, call):
        return BROKEN
    if (event := checker.names.event(str(named.value), checker.span(named))) is None:
        return BROKEN
    if not fields:
        return leaf(BOOLEAN, templates.event_arrived(event.name), f"event {event.name}")
    name = str(fields[0].value)
    if (declared := field_checks.type_in_event(checker, event, name, checker.span(fields[0]))) is None:
        return BROKEN
    code = templates.event_field(event.name, name, blank_of(declared))
    return leaf(declared, code, f"event {event.name} {name}")


FUNCTIONS: dict[str, Callable[[Checker, Syntax], Typed]] = {
    "random": _random,
    "here": partial(_of_map, templates.here),
    "best": partial(_of_map, templates.best),
    "value_at": _value_at,
    "age": _age,
    "in_state": _in_state,
    "event": _event,
}
