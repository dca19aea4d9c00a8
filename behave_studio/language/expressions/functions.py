"""The built-in names and functions of expressions, each declared once with its help."""

import math
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Function:
    """`calculate` is given for functions of numbers alone; the rest have checks of their own."""

    signature: str
    help: str
    fewest: int
    most: int | None
    calculate: Callable[..., float] | None = None
    is_curve: bool = False
    """Its first argument is the input, and the rest are the corners of a shape from 0 to 1."""
    mixes_degrees: bool = False
    """It is drawn against each thing that its degrees depend on."""


def _round(x: float, digits: float = 0) -> float:
    scale = 10.0 ** int(digits)
    return math.copysign(math.floor(abs(x) * scale + 0.5), x) / scale if math.isfinite(x) else x


def _clamp(x: float, low: float, high: float) -> float:
    x = high if high < x else x
    return x if x > low else low


def _ramp(x: float, zero_at: float, one_at: float) -> float:
    if zero_at == one_at:
        return float(x >= one_at)
    return _clamp((x - zero_at) / (one_at - zero_at), 0.0, 1.0)


def _triangle(x: float, low: float, peak: float, high: float) -> float:
    if x == peak:
        return 1.0
    return _ramp(x, low if x < peak else high, peak) if low < x < high else 0.0


def _blend(*pairs: float) -> float:
    rules = [(degree, value) for degree, value in zip(pairs[::2], pairs[1::2], strict=True) if degree > 0]
    total = sum(degree for degree, _ in rules)
    return sum(degree * value for degree, value in rules) / total if rules else 0.0


FUNCTIONS = {
    function.signature.partition("(")[0]: function
    for function in (
        Function("min(a, b, ...)", "The smallest.", 2, None, min),
        Function("max(a, b, ...)", "The largest.", 2, None, max),
        Function("abs(x)", "Without its sign.", 1, 1, abs),
        Function("round(x, digits)", "The nearest, halves away from 0. `digits` is optional.", 1, 2, _round),
        Function("clamp(x, low, high)", "`x`, kept between the two.", 3, 3, _clamp),
        Function("random()", "From 0 up to 1, drawn from the agent's seed.", 0, 0),
        Function("event('name', 'field')", "Whether it arrived this tick; with a field, that value.", 1, 2),
        Function("in_state('name')", "Whether a state of that name is active.", 1, 1),
        Function("here(map)", "A map's or layer's value where the agent stands.", 1, 1),
        Function("best(map)", "A map's or layer's highest value on an open tile.", 1, 1),
        Function("value_at(map, thing)", "A map's or layer's value on that thing's tile.", 2, 2),
        Function("age(key)", "Seconds since that memory key was written; 999999 before that.", 1, 1),
        Function("count(list)", "How many things a list holds, or how many pass a query.", 1, 1),
        Function("ranked(query)", "The things that pass a query, best first.", 1, 1),
        Function("without(list, x)", "The list, less everything that equals `x`.", 2, 2),
        Function("ramp(x, zero_at, one_at)", "0 to 1 along a slope, which may fall.", 3, 3, _ramp, True),
        Function(
            "triangle(x, low, peak, high)", "1 at the peak, 0 from both ends out.", 4, 4, _triangle, True
        ),
        Function(
            "blend(degree, value, ...)",
            "The mean of the values by degree; 0 if none.",
            2,
            None,
            _blend,
            mixes_degrees=True,
        ),
    )
}

CLOCKS = {
    "time": "Game seconds, as the host passed them to this tick.",
    "dt": "Game seconds since the agent's last tick.",
    "state_time": "Seconds in the state where it is read; outside machines, the agent's age.",
}


ESTABLISHED_NAMES = frozenset(FUNCTIONS | CLOCKS) - {"value_at", "age", "count", "ranked", "without"}
"""A name that hides one of these gets a warning. The rest came after the first release."""
