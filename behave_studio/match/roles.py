"""Seats the bots of a command line in a game whose seats are not alike."""

from collections.abc import Sequence
from typing import NamedTuple

from behave_studio.host import Host
from behave_studio.match.game import WrongCallError
from behave_studio.match.seats import Seat, take_seats
from behave_studio.registry import bundled_behaviours


class RoleAssignment(NamedTuple):
    bots: tuple[str, ...]
    """The given bots, then the bundled bot for each role that none of them took."""
    seating: tuple[int, ...]
    """For each seat, an index into `bots`."""


def assign_roles(bots: Sequence[str], roles: Sequence[str], host: Host) -> RoleAssignment:
    """A role's own bot, or one that extends it, takes that role. Other bots take the free roles in order.

    People sit after the roles. Raises WrongCallError or BehaviourError.
    """
    seats = take_seats(bots, host)
    players: dict[str, int] = {}
    people, others = [], []
    for index, seat in enumerate(seats):
        if seat.behaviour is None:
            people.append(index)
        elif (role := _role_of(seat, roles, host)) is None:
            others.append(index)
        elif players.setdefault(role, index) != index:
            rivals = f"`{bots[players[role]]}` and `{bots[index]}`"
            raise WrongCallError(
                f"{rivals} both play the one seat of `{role}`; to judge the two, use `compare`"
            )
    free = [role for role in roles if role not in players]
    players.update(zip(free, others, strict=False))
    unfilled = free[len(others) :]
    players.update({role: len(bots) + index for index, role in enumerate(unfilled)})
    return RoleAssignment(
        (*bots, *unfilled), (*map(players.__getitem__, roles), *others[len(free) :], *people)
    )


def _role_of(seat: Seat, roles: Sequence[str], host: Host) -> str | None:
    assert seat.behaviour is not None
    bundled = bundled_behaviours(host)
    return next((role for role in roles if str(bundled[role].resolve()) in seat.behaviour.files), None)
