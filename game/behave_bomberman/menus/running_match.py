"""A match started from the menus: its window, its watched files and its running totals."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from behave_bomberman.menus.choices.levels import level_source
from behave_bomberman.menus.settings import SeatChoice, Settings
from behave_bomberman.menus.views import chosen_view
from behave_bomberman.mind import host
from behave_bomberman.view.input.ports import Ports
from behave_studio.match.game import Game, Result
from behave_studio.match.match import Match, Observer
from behave_studio.match.seats import HUMAN, Seat, take_seats
from behave_studio.overlay.window.window import Window
from behave_studio.runtime.reload.watcher import Watcher


class Standing(NamedTuple):
    place: int
    """Shared by those with as many wins."""
    seat: int
    name: str
    wins: int
    totals: Counter[str]


class Contest(Observer):
    """Raises WrongCallError or BehaviourError if a chosen file has gone or has mistakes."""

    def __init__(self, game: Game, settings: Settings, ports: Ports, seed: int) -> None:
        choice = settings.match
        seats = _take_seats(choice.seats)
        _, rules = game.stage(len(seats), None, None)
        stage = level_source(choice), rules
        self.match = Match(game, seats, seed=seed, rounds=choice.rounds, stage=stage)
        self._results: dict[int, Result] = {}
        self.match.observe(self)
        view = chosen_view([seat.device for seat in choice.seats if seat.device], settings.options, ports)
        self._watcher = Watcher(*(seat.behaviour for seat in seats if seat.behaviour))
        self.window = Window(self.match, self._watcher, view=view, waits=True, played_on=self._follow)
        self.window.overlay.state.toggle_open()

    def round_ended(self, result: Result) -> None:
        self._results[self.match.round] = result

    def standings(self) -> list[Standing]:
        """Best first."""
        scores = self.match.scores
        return sorted(
            Standing(1 + sum(other > wins for other in scores), seat, name, wins, self._totals(seat))
            for seat, (name, wins) in enumerate(zip(self.match.names, scores, strict=True))
        )

    def close(self) -> None:
        self.window.close()
        self._watcher.close()

    def _follow(self, match: Match) -> None:
        """The debugger has played on from an earlier moment, so this round is open again."""
        self.match = match
        self._results.pop(match.round, None)
        match.observe(self)

    def _totals(self, seat: int) -> Counter[str]:
        totals: Counter[str] = Counter()
        for result in self._results.values():
            totals.update(result.counters[seat])
        return totals


def _take_seats(choices: Sequence[SeatChoice]) -> list[Seat]:
    bots = [
        "@".join(filter(None, (choice.bot, choice.preset))) if choice.bot else HUMAN for choice in choices
    ]
    names = [
        choice.name.strip() or ("" if choice.bot else f"Player {number}")
        for number, choice in enumerate(choices, 1)
    ]
    return [seat._replace(name=name) for seat, name in zip(take_seats(bots, host), names, strict=True)]
