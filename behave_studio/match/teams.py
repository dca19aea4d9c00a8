"""What teams mean to a match, whether or not its game knows of them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from behave_studio.match.game import Game, Result


def position_teams(game: Game, position: Mapping[str, Any], seats: int) -> tuple[int, ...] | None:
    """None if it has no teams. Raises PositionError."""
    # A game that follows the protocol without subclassing it may have no `teams_in`.
    given = dict(enumerate(game.teams_in(position))) if hasattr(game, "teams_in") else {}
    return with_own_teams(given, seats) if any(team is not None for team in given.values()) else None


def with_own_teams(given: Mapping[int, int | None], seats: int) -> tuple[int, ...]:
    """A team for every seat: the given one, or else one that nobody else is on."""
    unused = (number for number in count(1) if number not in given.values())
    return tuple(next(unused) if (team := given.get(seat)) is None else team for seat in range(seats))


def side_name(names: Sequence[str], teams: Sequence[int], seat: int) -> str:
    """What to call a winner: its team, unless it is alone there."""
    return f"Team {teams[seat]}" if teams.count(teams[seat]) > 1 else names[seat]


def shared_result(result: Result, teams: Sequence[int]) -> Result:
    """A seat's win or draw is also that of its teammates."""

    def with_teammates(seats: Collection[int]) -> frozenset[int]:
        theirs = {team for seat, team in enumerate(teams) if seat in seats}
        return frozenset(seats) | {seat for seat, team in enumerate(teams) if team in theirs}

    winners = with_teammates(result.winners)
    return replace(result, allies=winners - {result.winner}, drawn=with_teammates(result.drawn) - winners)
