"""The Python that each piece of an expression stands for. No designer's text may go into a template."""

import math
import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from typing_extensions import is_protocol

from behave_studio.language.expressions.code import Code, holes
from behave_studio.language.expressions.list_operations import Equality, counted, have_equal_items
from behave_studio.vocabulary import NONE, NUMBER, Type

TOLERANCE = 1e-9
"""Times this close are equal."""
_LONGEST_TEXT = 100_000
"""`set: {note: "{note}{note}"}` doubles on every tick."""

# Operators are looked up, so that even they are this file's text and not the designer's.
_ARITHMETIC = {symbol: symbol for symbol in "+-*/%"}
# Any number may be a time, and ten ticks of 0.1 s must equal 1s: `{0}` is the tolerance.
_NUMBER_COMPARISONS = {
    "==": "(LEFT == RIGHT or abs(left{n} - right{n}) <= {0})",
    "!=": "(LEFT != RIGHT and abs(left{n} - right{n}) > {0})",
    "<": "LEFT < RIGHT - {0}",
    "<=": "LEFT <= RIGHT + {0}",
    ">": "LEFT > RIGHT + {0}",
    ">=": "LEFT >= RIGHT - {0}",
}
_BOUND_SHIFTS = {"<": -TOLERANCE, "<=": TOLERANCE, ">": TOLERANCE, ">=": -TOLERANCE}
_BOUND_COMPARISONS = {symbol: f"{{0}} {symbol} {{1}}" for symbol in _BOUND_SHIFTS}
_OTHER_COMPARISONS = {"==": "bool(LEFT == RIGHT)", "!=": "bool(LEFT != RIGHT)"}
# A host's object may be an array, whose own `==` gives an array: `{0}` is `_are_equal`.
_OBJECT_COMPARISONS = {"==": "{0}(LEFT, RIGHT)", "!=": "not {0}(LEFT, RIGHT)"}
_NONE_COMPARISONS = {"==": "LEFT is RIGHT", "!=": "LEFT is not RIGHT"}
# Several times as fast as a call. The parts are two names, and the two assignments to them.
_OF_TWO: Mapping[object, str] = {min: "({1} if {2} > {3} else {0})", max: "({1} if {2} < {3} else {0})"}

CLOCKS = {"time": Code("run.time"), "dt": Code("run.dt"), "state_time": Code("run.time - run.state_began")}
RANDOM = Code("run.random.random()")


def constant(value: Any) -> Code:
    return Code("{0}", value)


def param(name: str) -> Code:
    return Code("scope.params[{0}]", name)


def memory(name: str) -> Code:
    return Code("scope.memory[{0}]", name)


def private_memory(name: str) -> Code:
    return Code("scope.private[{0}]", name)


def local(name: str) -> Code:
    return Code("scope.locals[{0}].value", name)


def age(key: str) -> Code:
    return Code("scope.age({0})", key)


def layer(name: str) -> Code:
    return Code("run.layer_as_map({0})", name)


def priority_map(name: str) -> Code:
    return Code("scope.maps[{0}]", name)


def in_caller(argument: Code) -> Code:
    return Code("(lambda scope: {0})(scope.caller)", argument)


def recorded(text: str, reading: Code) -> Code:
    return Code("run.recorder.reading({0}, lambda scope: {1}, scope)", text, reading)


def logical_not(operand: Code) -> Code:
    return Code("not {0}", operand)


def negative(operand: Code) -> Code:
    return Code("-{0}", operand)


def conditional(condition: Code, chosen: Code, other: Code) -> Code:
    return Code("{1} if {0} else {2}", condition, chosen, other)


def logical(is_or: bool, *operands: Code) -> Code:
    return Code((" or " if is_or else " and ").join(holes(operands)), *operands)


def comparison(symbols: Sequence[str], types: Sequence[Type], *operands: Code) -> Code:
    if len(symbols) == 1 and symbols[0] in _BOUND_SHIFTS and (bound := operands[1].number) is not None:
        # The commonest kind, such as `distance < 3`, has its tolerance added once and for all.
        return Code(_BOUND_COMPARISONS[symbols[0]], operands[0], bound + _BOUND_SHIFTS[symbols[0]])
    if NUMBER in types:
        return _compared(_NUMBER_COMPARISONS, TOLERANCE, symbols, operands)
    if NONE in types and len(types) == 2:
        return _compared(_NONE_COMPARISONS, None, symbols, operands)
    if any(each.item for each in types):
        are_equal = partial(have_equal_items, equality_of(types))
        return _compared(_OBJECT_COMPARISONS, are_equal, symbols, list(map(counted, operands)))
    if any(map(_may_be_array, types)):
        return _compared(_OBJECT_COMPARISONS, _are_equal, symbols, operands)
    return _compared(_OTHER_COMPARISONS, None, symbols, operands)


def equality_of(types: Iterable[Type]) -> Equality:
    """What `==` does for values of these types, or for the items of such lists."""
    items = [each.item or each for each in types]
    return _are_close if NUMBER in items else _are_equal if any(map(_may_be_array, items)) else operator.eq


def _are_close(left: float, right: float) -> bool:
    return left == right or abs(left - right) <= TOLERANCE


def _may_be_array(declared: Type) -> bool:
    python = declared.python
    return python is not None and (python is object or is_protocol(python) or hasattr(python, "__array__"))


def _compared(table: Mapping[str, str], first: Any, symbols: Sequence[str], operands: Sequence[Code]) -> Code:
    """`first` is part `{0}` of the table's templates."""
    left, *rest = holes(operands, first=1)
    steps = []
    for symbol, right in zip(symbols, rest, strict=True):
        step = table[symbol].replace("LEFT", f"(left{{n}} := {left})")
        steps.append(step.replace("RIGHT", f"(right{{n}} := {right})"))
        left = "right{n}"
    return Code(" and ".join(steps), first, *operands)


def _are_equal(left: Any, right: Any) -> bool:
    if hasattr(left, "__array__") or hasattr(right, "__array__"):
        return getattr(left, "shape", None) == getattr(right, "shape", None) and _all(left == right)
    return bool(left == right)


def _all(result: Any) -> bool:
    return bool(result.all() if hasattr(result, "all") else result)


def arithmetic(symbols: Sequence[str], *operands: Code) -> Code:
    """The steps stand side by side in a tuple, so that a long sum does not nest."""
    left, *rest = holes(operands, first=1)
    steps = []
    for symbol, right in zip(symbols, rest, strict=True):
        result = f"(left{{n}} := {left}) {_ARITHMETIC[symbol]} (right{{n}} := {right})"
        steps.append(_checked(result, "(left{n}, right{n})"))
        left = "result{n}"
    return Code(f"({', '.join(steps)})[-1]" if steps[1:] else steps[0], _infinite, *operands)


def calculation(calculate: Callable[..., float], *arguments: Code) -> Code:
    named = [f"argument{index}_{{n}}" for index in range(len(arguments))]
    given = (f"({name} := {hole})" for name, hole in zip(named, holes(arguments, first=2), strict=True))
    if calculate in _OF_TWO and len(arguments) == 2:
        result = _OF_TWO[calculate].format(*named, *given)
    else:
        result = f"{{1}}({', '.join(given)})"
    checked = _checked(result, f"[{', '.join(named)}]")
    return Code(checked, _infinite, calculate, *arguments)


def _checked(result: str, operands: str) -> str:
    """Part `{0}` must be `_infinite`."""
    return f"result{{n}} if isfinite(result{{n}} := {result}) else {{0}}(result{{n}}, {operands})"


def _infinite(result: float, operands: Iterable[float]) -> float:
    """A sense may say "never" with infinity, so only a new infinity is an overflow."""
    if math.isnan(result):
        raise OverflowError("the result is not a number, since it was worked out from infinity")
    if all(map(math.isfinite, operands)):
        raise OverflowError("the number is too big")
    return result


def template(pieces: Sequence[str], show: Callable[[Any], str], *values: Code) -> Code:
    shown = ", ".join(f"{{2}}({hole})" for hole in holes(values, first=3))
    return Code(f"{{0}}({{1}}, [{shown}])", _filled, pieces, show, *values)


def _filled(pieces: Sequence[str], values: Sequence[str]) -> str:
    text = pieces[0]
    for value, piece in zip(values, pieces[1:], strict=True):
        text += value + piece
        if len(text) > _LONGEST_TEXT:
            raise OverflowError(f"the text is too long: the limit is {_LONGEST_TEXT:,} characters")
    return text


def event_arrived(name: str) -> Code:
    return Code("run.event_fields({0}) is not None", name)


def event_field(name: str, field: str, otherwise: Any) -> Code:
    return Code("(run.event_fields({0}) or {{}}).get({1}, {2})", name, field, otherwise)


def in_state(name: str) -> Code:
    return Code("scope.is_in_state({0})", name)


def here(of_map: Code) -> Code:
    return Code("float({0}.read().at(run.whereabouts()[1]))", of_map)


def best(of_map: Code) -> Code:
    return Code("float({0}.read().best())", of_map)
