"""The values that a param or memory key can be given: by slider, by step, or typed."""

import math
from typing import Any, NamedTuple

from behave_studio.language.compile.variables import range_fault
from behave_studio.language.numbers import parse_number, show
from behave_studio.language.program import Behaviour, Variable
from behave_studio.vocabulary import BOOLEAN, MAP, NUMBER, TEXT

_FEWEST_NOTCHES, _FEWEST_WHOLE_NOTCHES = 20, 4


class Scale(NamedTuple):
    low: float
    high: float
    step: float

    @classmethod
    def of(cls, variable: Variable, around: float) -> "Scale":
        """Where the file gives no bound, it reaches to twice `around`."""
        reach = max(2 * abs(around), 1.0)
        low, high = variable.min, variable.max
        if low is None:
            low = min(-reach if around < 0 else 0.0, math.inf if high is None else high - reach)
        if high is None:
            high = max(reach, low + reach)
        length = high - low
        if not 0 < length / _FEWEST_NOTCHES < math.inf:
            return cls(around, around, 1.0)
        step = 10.0 ** math.floor(math.log10(length / _FEWEST_NOTCHES))
        if length >= _FEWEST_WHOLE_NOTCHES and all(float(each).is_integer() for each in (low, high, around)):
            step = max(step, 1.0)
        return cls(low, high, step)

    def share(self, value: float) -> float:
        return min(max((value - self.low) / (self.high - self.low or 1), 0), 1)

    def at(self, share: float) -> float:
        notch = round((self.low + share * (self.high - self.low)) / self.step)
        return min(max(_tidy(notch * self.step), self.low), self.high)


def options(variable: Variable, behaviour: Behaviour) -> tuple[Any, ...]:
    """All its values, if it has few."""
    if variable.type is BOOLEAN:
        return False, True
    return tuple(behaviour.definitions.maps) if variable.type is MAP else variable.type.choices


def is_editable(variable: Variable) -> bool:
    """A host's own object cannot be typed, and a list is edited in its file."""
    return variable.type.python is None and variable.type.item is None


def nudged(variable: Variable, behaviour: Behaviour, value: Any, around: Any, by: int) -> Any:
    """One notch up or down, or the next option. Text stays as it is."""
    if few := options(variable, behaviour):
        return few[(few.index(value) + by) % len(few)] if value in few else few[0]
    if variable.type is not NUMBER:
        return value
    moved = _tidy(value + by * Scale.of(variable, around).step)
    moved = moved if variable.min is None else max(moved, variable.min)
    return moved if variable.max is None else min(moved, variable.max)


def parsed(variable: Variable, behaviour: Behaviour, text: str) -> Any:
    """Raises ValueError with words for the designer."""
    few = {show(option): option for option in options(variable, behaviour)}
    number = parse_number(text)
    value = text if variable.type is TEXT else number if variable.type is NUMBER else few.get(text.strip())
    if value is None:
        wanted = f"one of {', '.join(few)}" if few else variable.type
        raise ValueError(f"`{variable.name}` should be {wanted}, not `{text}`")
    if fault := range_fault(variable, value):
        raise ValueError(fault)
    return value


def checked(variable: Variable, behaviour: Behaviour, value: str | float) -> Any:
    """Like `parsed`, but it also takes a number or a boolean."""
    if variable.type is TEXT and not isinstance(value, str):
        raise ValueError(f"`{variable.name}` should be {TEXT}, not `{show(value)}`")
    return parsed(variable, behaviour, show(value))


def fits(variable: Variable, behaviour: Behaviour, value: Any) -> bool:
    try:
        return type(parsed(variable, behaviour, show(value))) is type(value)
    except ValueError:
        return False


def _tidy(number: float) -> float:
    """As it would be written to the file, so that saving changes nothing."""
    return float(show(round(number, 12)))
