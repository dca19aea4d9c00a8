"""How each seat starts: the rules' abilities, then its bot's `seat_` params, then the rules' `seats`."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from behave_bomberman.rules.pieces import Player
from behave_bomberman.rules.settings import Abilities, Rules
from behave_bomberman.rules.units import units_a_tick
from behave_studio.plugin import WrongCallError

_PREFIX = "seat_"
SEAT_PARAMS = tuple(_PREFIX + ability for ability in Abilities.model_fields)


def new_player(
    rules: Rules, seat: int, name: str, cell: int, params: Mapping[str, Any] | None = None
) -> Player:
    """Raises WrongCallError for a param that no player can start with."""
    player = Player(seat, name, cell, speed=0, reach=0, bombs=0, can_kick=False, can_throw=False)
    equip(player, rules)
    if params and rules.seat_params:
        equip(player, abilities_from(params, name))
    if own := rules.seats.get(seat + 1):
        equip(player, own)
    return player


def equip(player: Player, abilities: Abilities | Rules) -> None:
    for ability in Abilities.model_fields:
        if (value := getattr(abilities, ability)) is not None:
            setattr(player, ability, units_a_tick(value) if ability == "speed" else value)
    player.starting_lives = player.lives


def abilities_from(params: Mapping[str, Any], bot: str) -> Abilities:
    """Raises WrongCallError."""
    try:
        return Abilities.model_validate({name.removeprefix(_PREFIX): value for name, value in params.items()})
    except ValidationError as invalid:
        error = invalid.errors()[0]
        wanted = error["msg"].replace("Input", "it", 1)
        raise WrongCallError(
            f"`{bot}` cannot start with its `{_PREFIX}{error['loc'][0]}`: {wanted}"
        ) from None
