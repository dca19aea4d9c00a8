"""What each player has been seen to do."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence

from behave_bomberman.mind.geometry.masks import distance
from behave_bomberman.rules.pieces import EventKind, RoundEvent
from behave_bomberman.rules.positions.hidden import Activity
from behave_bomberman.rules.round import Round

# An opponent this far beyond a bomb's reach may still be its target.
_NEAR_MISS = 2


class Habits:
    def __init__(self, round: Round) -> None:
        self._round = round
        self._ticks: defaultdict[tuple[int, Activity], list[int]] = defaultdict(list)

    def enter(self, round: Round, elapsed: int) -> None:
        """Carry on in a position that comes `elapsed` ticks later, whatever its own clock says."""
        shift = round.tick - self._round.tick - elapsed
        self._round = round
        for ticks in self._ticks.values():
            ticks[:] = [tick + shift for tick in ticks]

    def note(self, event: RoundEvent) -> None:
        if event.seat is not None and (activity := self._activity(event, event.seat)):
            self._ticks[event.seat, activity].append(self._round.tick)

    def count(self, seat: int, activity: Activity, since: int) -> int:
        ticks = self._ticks.get((seat, activity), [])
        return len(ticks) - bisect_left(ticks, since)

    def of(self, seat: int) -> dict[Activity, tuple[int, ...]]:
        return {activity: tuple(ticks) for (who, activity), ticks in self._ticks.items() if who == seat}

    def restore(self, seat: int, habits: Mapping[Activity, Sequence[int]]) -> None:
        self._ticks.update({(seat, activity): sorted(ticks) for activity, ticks in habits.items()})

    def _activity(self, event: RoundEvent, seat: int) -> Activity | None:
        round = self._round
        match event.kind:
            case EventKind.ITEM_TAKEN:
                return "pickup"
            case EventKind.BOMB_KICKED | EventKind.BOMB_THROWN:
                return "attack"
            case EventKind.BOMB_PLACED:
                player = round.players[seat]
                near = player.reach + _NEAR_MISS
                others = (
                    other for other in round.living if other is not player and not other.is_ally_of(player)
                )
                aimed = any(distance(round.board, event.cell, other.cell) <= near for other in others)
                return "attack" if aimed else "dig"
        return None
