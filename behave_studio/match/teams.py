"""What teams mean to a match, whether or not its game knows of them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from behave_studio.match.game import Game, Result


def position_teams(game: Game, position: Mapping[str, Any], seats: int) -> tuple[int, ...] | None:
    """None if it has no teams. A seat that is given none gets one of its own. Raises PositionError."""
    # A game that follows the protocol without subclassing it may have no `teams_in`.
    given = dict(enumerate(game.teams_in(position))) if hasattr(game, "teams_in") else {}
    if all(team is None for team in given.values()):
        return None
    unused = (number for number in count(1) if number not in given.values())
    return tuple(next(unused) if (team := given.get(seat)) is None else team for seat in range(seats))


def shared_result(result: Result, teams: Sequence[int]) -> Result:
    """A seat's win or draw is also that of its teammates."""

    def with_teammates(seats: Collection[int]) -> frozenset[int]:
        theirs = {team for seat, team in enumerate(teams) if seat in seats}
        return frozenset(seats) | {seat for seat, team in enumerate(teams) if team in theirs}

    winners = with_teammates(result.winners)
    return replace(result, allies=winners - {result.winner}, drawn=with_teammates(result.drawn) - winners)
