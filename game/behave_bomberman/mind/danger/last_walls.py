"""The forecast for the race to the last tile."""

from behave_bomberman.mind.danger.forecast import NEVER, Forecast
from behave_bomberman.rules.round import Round
from behave_bomberman.rules.units import TICKS_PER_SECOND

_LONGEST_RACE = 10 * TICKS_PER_SECOND
"""Each wall slows the search, and a plan that looks further ahead would not last."""


def with_last_walls(round_: Round, forecast: Forecast) -> Forecast:
    """In a round's last seconds, adds every wall still to drop but the last one."""
    if round_.ticks_left > _LONGEST_RACE or not round_.in_sudden_death:
        return forecast
    return forecast.plus([(tick, NEVER, 1 << cell) for tick, cell in round_.closing[:-1]], ())
