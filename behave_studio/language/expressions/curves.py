"""The shapes of the fuzzy functions in an expression, as points to draw."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from behave_studio.language.expressions.functions import FUNCTIONS
from behave_studio.language.expressions.syntax import ExpressionError, Syntax, check_length, parse_expression
from behave_studio.language.numbers import parse_number

_MARGIN = 0.25
"""How much of the curve's width is shown beyond each end."""


@dataclass(frozen=True)
class Curve:
    function: str
    input: str
    points: list[tuple[float, float]]
    """From left to right. Straight lines join them."""
    corners: list[tuple[float, float]]


def curves_in(expression: str, params: Mapping[str, str]) -> list[Curve]:
    """One for each call whose corners are numbers or params. A half-typed expression has none."""
    try:
        check_length(expression)
        calls = list(_walk(parse_expression(expression)))
    except ExpressionError:
        return []
    return [curve for call in calls if call.form == "call" and (curve := _curve(call, expression, params))]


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
