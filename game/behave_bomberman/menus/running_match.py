"""A match started from the menus, and its standings."""

from collections import Counter
from typing import NamedTuple

from behave_bomberman.menus.choices.levels import level_source
from behave_bomberman.menus.settings import MatchChoice, SeatChoice, Settings
from behave_bomberman.menus.views import chosen_view
from behave_bomberman.mind import host
from behave_bomberman.view.input.ports import Ports
from behave_studio.plugin import MatchWindow, Result, Source


class SeatStanding(NamedTuple):
    place: int
    """Seats with equal wins share a place."""
    seat: int
    name: str
    wins: int
    totals: Counter[str]


class RunningMatch:
    """Raises WrongCallError or BehaviourError if a chosen file has gone or has mistakes."""

    def __init__(self, settings: Settings, ports: Ports, seed: int) -> None:
        choice = settings.match
        self.rounds = choice.rounds
        self.teams = [
            seat.team if choice.allies_of(index) else None for index, seat in enumerate(choice.seats)
        ]
        """None for a seat that has no ally."""
        self.view = chosen_view(
            [seat.device for seat in choice.seats if seat.device], settings.options, ports
        )
        self.window = MatchWindow(
            host,
            [_bot(seat) for seat in choice.seats],
            names=[_name(seat, number) for number, seat in enumerate(choice.seats, 1)],
            seed=seed,
            rounds=choice.rounds,
            stage=(level_source(choice), _rules(choice)),
            view=self.view,
            teams=choice.teams,
        )

    @property
    def result(self) -> Result | None:
        """This round's, once it is over."""
        return self.window.results.get(self.window.round)

    @property
    def finished(self) -> bool:
        return self.rounds - 1 in self.window.results

    def side(self, seat: int) -> int:
        """The first seat of this one's team."""
        return seat if self.teams[seat] is None else self.teams.index(self.teams[seat])

    def standings(self) -> list[SeatStanding]:
        """Best first, with allies together."""
        scores = Counter(
            seat
            for result in self.window.results.values()
            if result.winner is not None
            for seat in (result.winner, *result.allies)
        )
        wins_by_side = {self.side(seat): wins for seat, wins in scores.items()}
        standings = []
        for seat, name in enumerate(self.window.names):
            place = 1 + sum(other > scores[seat] for other in wins_by_side.values())
            standings.append(SeatStanding(place, seat, name, scores[seat], self._totals(seat)))
        return sorted(standings, key=lambda each: (each.place, self.side(each.seat), each.seat))

    def _totals(self, seat: int) -> Counter[str]:
        totals: Counter[str] = Counter()
        for result in self.window.results.values():
            totals.update(result.counters[seat])
        if self.result is None:
            totals.update(self.window.counters[seat])
        return totals


def _rules(choice: MatchChoice) -> Source:
    return Source("rules", choice.model_dump_json(include={"lives", "friendly_fire"}))


def _bot(seat: SeatChoice) -> str:
    return "@".join(filter(None, (seat.bot, seat.preset))) if seat.bot else "human"


def _name(seat: SeatChoice, number: int) -> str:
    """Blank for a bot, which the match then names after its behaviour."""
    return seat.name.strip() or ("" if seat.bot else f"Player {number}")
