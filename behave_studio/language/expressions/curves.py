"""The shapes of the fuzzy functions in an expression, as points to draw."""

import math
import operator
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass

from behave_studio.language.expressions.functions import FUNCTIONS
from behave_studio.language.expressions.syntax import ExpressionError, Syntax, check_length, parse_expression
from behave_studio.language.numbers import parse_number

_MARGIN = 0.25
"""How much of the curve's width is shown beyond each end."""
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
_SAMPLES = 40
_MOST_INPUTS = 4


@dataclass(frozen=True)
class Curve:
    function: str
    input: str
    points: list[tuple[float, float]]
    """From left to right. Straight lines join them."""
    corners: list[tuple[float, float]]
    note: str = ""


def curves_in(expression: str, params: Mapping[str, str]) -> list[Curve]:
    """One for each call whose corners are numbers or params. A half-typed expression has none."""
    try:
        check_length(expression)
        calls = list(_walk(parse_expression(expression)))
    except ExpressionError:
        return []
    curves = []
    for call in calls:
        function = FUNCTIONS.get(str(call.value)) if call.form == "call" else None
        if function and function.mixes_degrees:
            with suppress(ArithmeticError, TypeError, ValueError):  # such as a degree without its value
                curves += _Mix(call, expression, params).curves()
        elif function and (curve := _curve(call, expression, params)):
            curves.append(curve)
    return curves


def _walk(syntax: Syntax) -> Iterator[Syntax]:
    yield syntax
    for operand in syntax.operands:
        yield from _walk(operand)


def _curve(call: Syntax, expression: str, params: Mapping[str, str]) -> Curve | None:
    function = FUNCTIONS.get(str(call.value))
    if not (function and function.is_curve and function.calculate and len(call.operands) == function.most):
        return None
    source, *rest = (expression[each.start : each.end] for each in call.operands)
    corners = [x for text in rest if (x := parse_number(params.get(text, text))) is not None]
    if len(corners) < len(rest):
        return None
    margin = (max(corners) - min(corners)) * _MARGIN or 1
    ends = [min(corners) - margin, max(corners) + margin]
    if not math.isfinite(ends[1] - ends[0]):
        return None
    # A point just either side of each corner makes a step upright.
    beside = [math.nextafter(x, side) for x in corners for side in ends]
    heights = {x: function.calculate(x, *corners) for x in sorted([*ends, *corners, *beside])}
    return Curve(
        str(call.value), source, list(heights.items()), [(x, heights[x]) for x in sorted(set(corners))]
    )


class _Mix:
    """A blend has no one input, so it is drawn against each in turn, with the others in mid-range."""

    def __init__(self, call: Syntax, expression: str, params: Mapping[str, str]) -> None:
        self._call, self._expression, self._params = call, expression, params
        self._corners: dict[str, set[float]] = {}
        """Of each input that a ramp or triangle reads. Any other input is taken for a degree."""
        for each in _walk(call):
            if each.form == "call" and (curve := _curve(each, expression, params)):
                self._corners.setdefault(curve.input, set()).update(x for x, _ in curve.corners)

    def curves(self) -> list[Curve]:
        operands = self._call.operands
        inputs = list(dict.fromkeys(name for degree in operands[::2] for name in self._inputs(degree)))
        has_known_values = not any(name for value in operands[1::2] for name in self._inputs(value))
        if not has_known_values or len(inputs) > _MOST_INPUTS:
            return []
        corners = {name: sorted(self._corners.get(name, (0.0, 1.0))) for name in inputs}
        middles = {name: (xs[0] + xs[-1]) / 2 for name, xs in corners.items()}
        curves = [self._against(name, corners[name], middles) for name in inputs]
        return [curve for curve in curves if all(math.isfinite(x + y) for x, y in curve.points)]

    def _against(self, name: str, corners: list[float], middles: dict[str, float]) -> Curve:
        between = (corners[0] + (corners[-1] - corners[0]) * step / _SAMPLES for step in range(1, _SAMPLES))
        heights = {x: self._value(self._call, {**middles, name: x}) for x in sorted([*corners, *between])}
        others = ", ".join(f"{other} at {x:g}" for other, x in middles.items() if other != name)
        marked = [(x, heights[x]) for x in corners]
        return Curve(str(self._call.value), name, list(heights.items()), marked, others and f"with {others}")

    def _text(self, syntax: Syntax) -> str:
        return self._expression[syntax.start : syntax.end]

    def _number(self, syntax: Syntax) -> float | None:
        text = self._text(syntax)
        return parse_number(self._params.get(text, text))

    def _is_worked_out(self, syntax: Syntax) -> bool:
        if self._text(syntax) in self._corners:
            return False
        function = FUNCTIONS.get(str(syntax.value)) if syntax.form == "call" else None
        if function and function.is_curve:
            return _curve(syntax, self._expression, self._params) is not None
        is_arithmetic = syntax.form == "chain" and _ARITHMETIC.keys() >= set(syntax.operators)
        return is_arithmetic or bool(function and function.calculate)

    def _inputs(self, syntax: Syntax) -> list[str]:
        if self._is_worked_out(syntax):
            return [name for operand in syntax.operands for name in self._inputs(operand)]
        return [self._text(syntax)] if self._number(syntax) is None else []

    def _value(self, syntax: Syntax, inputs: Mapping[str, float]) -> float:
        if not self._is_worked_out(syntax):
            return inputs[self._text(syntax)] if (number := self._number(syntax)) is None else number
        result, *rest = (self._value(operand, inputs) for operand in syntax.operands)
        if syntax.form == "call" and (calculate := FUNCTIONS[str(syntax.value)].calculate):
            return calculate(result, *rest)
        for symbol, operand in zip(syntax.operators, rest, strict=True):
            result = _ARITHMETIC[symbol](result, operand)
        return result
