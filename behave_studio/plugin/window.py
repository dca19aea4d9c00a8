"""A match in the window, for a game that has its own menus and its own loop."""

from collections.abc import Iterable, Mapping, Sequence

import pygame

from behave_studio.host import Host
from behave_studio.lab.moments.keeping import keep_moment
from behave_studio.language.source import Source
from behave_studio.match.game import Result, View
from behave_studio.match.hosts import game_of
from behave_studio.match.match import Match, Observer
from behave_studio.match.seats import take_seats
from behave_studio.overlay.actions.keymap import RESERVED_SHORTCUTS
from behave_studio.overlay.keyboard.shortcut_keys import local_key
from behave_studio.overlay.window.window import Window
from behave_studio.runtime.watcher import Watcher


def debugger_keys() -> dict[int, str]:
    """What each of the debugger's keys does, by its pygame key code on the user's keyboard."""
    return {local_key(key): command.description for command in RESERVED_SHORTCUTS for key in command.keys}


class MatchWindow:
    """Plays as `play` does, with the debugger closed at first. Raises WrongCallError or BehaviourError."""

    def __init__(
        self,
        host: Host,
        bots: Sequence[str],
        *,
        names: Sequence[str] | None = None,
        seed: int = 0,
        rounds: int = 1,
        stage: tuple[Source, Source] | None = None,
        view: View | None = None,
        teams: Sequence[int] | None = None,
    ) -> None:
        seats = take_seats(bots, host)
        if names is not None:
            seats = [seat._replace(name=name) for seat, name in zip(seats, names, strict=True)]
        match = Match(game_of(host), seats, seed=seed, rounds=rounds, stage=stage, teams=teams)
        self._log = _ResultLog(match)
        self._watcher = Watcher(*(seat.behaviour for seat in seats if seat.behaviour))
        self._window = Window(match, self._watcher, view=view, waits=True, played_on=self._log.follow)
        self._window.debugger.moment_keeper = keep_moment
        self._window.overlay.state.toggle_open()

    @property
    def names(self) -> tuple[str, ...]:
        return self._window.match.names

    @property
    def round(self) -> int:
        """Counts from 0."""
        return self._window.match.round

    @property
    def results(self) -> dict[int, Result]:
        """Of the rounds that have ended, by round."""
        return dict(self._log.results)

    @property
    def counters(self) -> Sequence[Mapping[str, float]]:
        """This round's `Result.counters` so far, by seat."""
        match = self._window.match
        return match.result.counters if match.result else match.world.counters()

    def frame(self, seconds: float, events: Iterable[pygame.Event]) -> bool:
        """Plays, draws and flips. False when the menus should take over: after Esc, or a round's ending."""
        self._window.running = True
        self._window.frame(seconds, events)
        return self._window.running and not self._window.round_is_shown

    def next_round(self) -> None:
        self._window.match.next_round()

    def close(self) -> None:
        """Stops watching the bots' files. The display stays open."""
        self._window.close()
        self._watcher.close()


class _ResultLog(Observer):
    def __init__(self, match: Match) -> None:
        self.results: dict[int, Result] = {}
        self.follow(match)

    def follow(self, match: Match) -> None:
        """Playing on from a past tick gives a new Match, whose round has no result yet."""
        self._match = match
        self.results.pop(match.round, None)
        match.observe(self)

    def round_ended(self, result: Result) -> None:
        self.results[self._match.round] = result
