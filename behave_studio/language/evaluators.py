"""The closures that expressions compile to. Each takes the runtime's Scope and gives a value."""

import math
import operator
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from behave_studio.language.numbers import show
from behave_studio.language.program import Evaluator
from behave_studio.vocabulary import BOOLEAN, Word, to_language

TOLERANCE = 1e-9

_ARITHMETIC = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "%": operator.mod,
}
# Any number may be a time, and ten ticks of 0.1 s must equal 1s.
_NUMBER_COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "==": lambda a, b: a == b or abs(a - b) <= TOLERANCE,
    "!=": lambda a, b: a != b and abs(a - b) > TOLERANCE,
    "<": lambda a, b: a < b - TOLERANCE,
    "<=": lambda a, b: a <= b + TOLERANCE,
    ">": lambda a, b: a > b + TOLERANCE,
    ">=": lambda a, b: a >= b - TOLERANCE,
}
_OTHER_COMPARISONS = {"==": lambda a, b: bool(a == b), "!=": lambda a, b: bool(a != b)}

CLOCKS: dict[str, Evaluator] = {
    "time": lambda scope: scope.run.time,
    "dt": lambda scope: scope.run.dt,
    "state_time": lambda scope: scope.run.time - scope.run.state_began,
}


def constant(value: Any) -> Evaluator:
    return lambda scope: value


def param(name: str) -> Evaluator:
    return lambda scope: scope.params[name]


def memory(name: str) -> Evaluator:
    return lambda scope: scope.memory[name]


def private_memory(name: str) -> Evaluator:
    return lambda scope: scope.private[name]


def priority_map(name: str) -> Evaluator:
    return lambda scope: scope.maps[name]


def in_caller(argument: Evaluator) -> Evaluator:
    return lambda scope: argument(scope.caller)


def recorded(text: str, evaluate: Evaluator) -> Evaluator:
    return lambda scope: scope.run.recorder.reading(text, evaluate, scope)


def logical_not(operand: Evaluator) -> Evaluator:
    return lambda scope: not operand(scope)


def negative(operand: Evaluator) -> Evaluator:
    return lambda scope: -operand(scope)


def conditional(condition: Evaluator, chosen: Evaluator, other: Evaluator) -> Evaluator:
    return lambda scope: chosen(scope) if condition(scope) else other(scope)


def logical(deciding: bool, *operands: Evaluator) -> Evaluator:
    """`or` when the deciding value is true, `and` when it is false."""

    def evaluate(scope: Any) -> bool:
        for operand in operands:
            if operand(scope) == deciding:
                return deciding
        return not deciding

    return evaluate


def comparison(symbols: Sequence[str], of_numbers: bool, first: Evaluator, *rest: Evaluator) -> Evaluator:
    table = _NUMBER_COMPARISONS if of_numbers else _OTHER_COMPARISONS
    steps = [(table[symbol], operand) for symbol, operand in zip(symbols, rest, strict=True)]

    def evaluate(scope: Any) -> bool:
        left = first(scope)
        for holds, operand in steps:
            right = operand(scope)
            if not holds(left, right):
                return False
            left = right
        return True

    return evaluate


def arithmetic(symbols: Sequence[str], first: Evaluator, *rest: Evaluator) -> Evaluator:
    steps = [(_ARITHMETIC[symbol], operand) for symbol, operand in zip(symbols, rest, strict=True)]

    def evaluate(scope: Any) -> Any:
        left = first(scope)
        for apply, operand in steps:
            right = operand(scope)
            result = apply(left, right)
            if not math.isfinite(result):
                _check_infinite(result, (left, right))
            left = result
        return left

    return evaluate


def calculation(calculate: Callable[..., float], *arguments: Evaluator) -> Evaluator:
    def evaluate(scope: Any) -> float:
        values = [argument(scope) for argument in arguments]
        if not math.isfinite(result := calculate(*values)):
            _check_infinite(result, values)
        return result

    return evaluate


def _check_infinite(result: float, operands: Sequence[float]) -> None:
    """A sense may say "never" with infinity, so only a new infinity is an overflow."""
    if math.isnan(result):
        raise OverflowError("the result is not a number, since it was worked out from infinity")
    if all(map(math.isfinite, operands)):
        raise OverflowError("the number is too big")


def template(pieces: Sequence[str], *values: Evaluator) -> Evaluator:
    def evaluate(scope: Any) -> str:
        text = pieces[0] + "".join(show(v(scope)) + p for v, p in zip(values, pieces[1:], strict=True))
        if len(text) > 100_000:  # `set: {note: "{note}{note}"}` doubles on every tick
            raise OverflowError("the text is too long")
        return text

    return evaluate


def random(scope: Any) -> Any:
    return scope.run.random.random()


def event_arrived(name: str) -> Evaluator:
    return lambda scope: scope.run.event_fields(name) is not None


def event_field(name: str, field: str, otherwise: Any) -> Evaluator:
    return lambda scope: (scope.run.event_fields(name) or {}).get(field, otherwise)


def in_state(name: str) -> Evaluator:
    return lambda scope: any(name in machine.entered_at for machine in scope.machines)


def here(of_map: Evaluator) -> Evaluator:
    return lambda scope: float(of_map(scope).read().at(scope.run.whereabouts()[1]))


def best(of_map: Evaluator) -> Evaluator:
    return lambda scope: float(of_map(scope).read().best())


def sense(word: Word, traced: bool, *arguments: Evaluator) -> Evaluator:
    name, function, context_parameter = word.name, word.function, word.context_parameter
    convert = bool if word.returns is BOOLEAN else partial(to_language, word.returns)
    given = word.parameters[: len(arguments)]

    def read_plain(scope: Any) -> Any:
        run = scope.run
        if name in run.senses:
            value = run.senses[name]
        else:
            try:
                value = convert(function(run.body))
            except Exception as error:
                value = _Raised(error)
            run.senses[name] = value
        if type(value) is _Raised:
            raise value.error
        return value

    def read(scope: Any) -> Any:
        run, values = scope.run, [argument(scope) for argument in arguments]
        pairs = list(zip(given, values, strict=True))
        key = (name, *[_Same(value) if p.type.python else value for p, value in pairs]) if pairs else name
        if key not in run.senses:
            named = {p.name: p.to_python(value) if p.to_python else value for p, value in pairs}
            if context_parameter:
                named[context_parameter] = run
            call = partial(function, run.body, **named)
            try:
                run.senses[key] = convert(run.recorder.sense(name, call) if traced else call())
            except Exception as error:
                run.senses[key] = _Raised(error)
        if type(value := run.senses[key]) is _Raised:
            raise value.error
        return value

    return read if arguments or context_parameter or traced else read_plain


class _Raised(NamedTuple):
    """Kept in place of a sense's value, so that a broken sense is still called only once."""

    error: Exception


class _Same:
    """A key for a host's own object, which need not be hashable."""

    def __init__(self, value: object) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.value is self.value
