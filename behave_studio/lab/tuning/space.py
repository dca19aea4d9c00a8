"""Which params a search may change, and the values that each may take."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from optuna.distributions import BaseDistribution, CategoricalDistribution, FloatDistribution, IntDistribution

from behave_studio.language.diagnostics import did_you_mean
from behave_studio.language.program import Behaviour, Variable
from behave_studio.match.game import WrongCallError
from behave_studio.vocabulary import BOOLEAN

# Narrower bounds, such as 0 to 1, usually mean a share or a weight.
_WIDE_ENOUGH_FOR_WHOLE_NUMBERS = 5
# Past these, the sampler's arithmetic overflows or loses its precision.
_LARGEST_BOUND = 1e12
_NARROWEST_RANGE = 1e-12


def search_space(
    behaviour: Behaviour, start: Mapping[str, Any], named: Sequence[str]
) -> dict[str, BaseDistribution]:
    """For the named params, or else the tunable ones with bounds. `start` has each param's present value."""
    params = behaviour.definitions.params
    for name in named:
        if name not in params:
            help = did_you_mean(name, params) or f"its params are {', '.join(params) or 'none'}"
            raise WrongCallError(f"`{behaviour.name}` has no param called `{name}`; {help}")
    tunable = (
        param
        for param in params.values()
        if param.is_tunable and param.name not in behaviour.host.seat_params
    )
    chosen = named or [param.name for param in tunable if _bounds(param)]
    if not chosen:
        help = "give a param a `min` and a `max`, or name one with `--param`"
        raise WrongCallError(f"`{behaviour.name}` has nothing to tune: {help}")
    return {name: _distribution(params[name], start[name]) for name in chosen}


def tidy(value: Any, distribution: BaseDistribution) -> Any:
    """Rounded to a hundredth of its range or finer, as a designer would write it."""
    if not isinstance(distribution, FloatDistribution):
        return value
    low, high = distribution.low, distribution.high
    return min(high, max(low, round(value, 2 - math.floor(math.log10(high - low)))))


def _bounds(param: Variable) -> tuple[float, float] | None:
    if param.min is None or param.max is None or param.min == param.max:
        return None
    return param.min, param.max


def _distribution(param: Variable, start: Any) -> BaseDistribution:
    if param.type.choices or param.type is BOOLEAN:
        return CategoricalDistribution(param.type.choices or (False, True))
    if (bounds := _bounds(param)) is None:
        raise WrongCallError(f"to be tuned, `{param.name}` needs `choices`, or a `min` and a higher `max`")
    low, high = bounds
    if max(abs(low), abs(high)) > _LARGEST_BOUND or high - low < _NARROWEST_RANGE:
        raise WrongCallError(
            f"to be tuned, `{param.name}` needs a `min` and a `max` between {-_LARGEST_BOUND:g} and "
            f"{_LARGEST_BOUND:g}, at least {_NARROWEST_RANGE:g} apart; change them, or choose with `--param`"
        )
    if high - low >= _WIDE_ENOUGH_FOR_WHOLE_NUMBERS and all(n == int(n) for n in (low, high, start)):
        return IntDistribution(int(low), int(high))
    return FloatDistribution(low, high)
