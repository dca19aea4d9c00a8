"""Plays many independent rounds between the same bots, on many cores."""

import functools
import json
import threading
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeVar

import joblib

from behave_studio.lab.arena.activity import Activity, ActivityTracer
from behave_studio.lab.arena.deaths import DeathLog, TimedDeath
from behave_studio.lab.arena.workers import start_worker
from behave_studio.language.diagnostics import Diagnostic
from behave_studio.language.loader import load_bundle
from behave_studio.language.program import Behaviour
from behave_studio.language.source import Source
from behave_studio.match.game import Game, WrongCallError
from behave_studio.match.hosts import game_of
from behave_studio.match.match import Match, derive_seed
from behave_studio.match.seats import Seat
from behave_studio.registry import find_host

Item = TypeVar("Item")
RoundOutcome = Literal["win", "draw", "loss"]

_FEEDER_TIMEOUT_SECONDS = 1


class Entrant(NamedTuple):
    bundle: str
    """`Behaviour.bundle` as JSON: a file saved while the arena runs changes nothing."""
    preset: str | None

    @classmethod
    def of(cls, behaviour: Behaviour, preset: str | None) -> "Entrant":
        return cls(json.dumps(behaviour.bundle), preset)


@dataclass(frozen=True)
class ArenaContest:
    """All that a worker needs, as plain data. `host` is a `--host` value."""

    host: str
    entrants: tuple[Entrant, ...]
    stage: tuple[Source, Source]
    seed: int
    seating: tuple[int, ...] | None = None
    """Which entrant takes each seat, in a game with roles. Otherwise the seats rotate each round."""
    traces_first: bool = False
    """Whether to gather the first entrant's `Activity`, which takes time."""
    teams: tuple[int, ...] | None = None
    """One for each entrant, which keeps it in whatever seat."""

    def seated(self, entrants: Sequence[Item], index: int) -> list[Item]:
        """The entrants by seat in the round with this index."""
        rotation = ((seat - index) % len(entrants) for seat in range(len(entrants)))
        return [entrants[each] for each in self.seating or rotation]

    def seed_of(self, index: int) -> int:
        """The seed of the one-round match that is the round with this index."""
        return derive_seed(self.seed, "arena", index)


PlannedRound = tuple[ArenaContest, int]
"""A round to play: its contest and its index."""


class EntrantResult(NamedTuple):
    """How one entrant did in one round."""

    outcome: RoundOutcome
    counters: Mapping[str, float]
    notable: tuple[str, ...]
    faults: tuple[Diagnostic, ...]
    deaths: tuple[TimedDeath, ...]
    is_out: bool
    """None of its actors was alive at the end."""


@dataclass(frozen=True)
class RoundResult:
    index: int
    game_seconds: float
    decisions: int
    entrant_results: tuple[EntrantResult, ...]
    """In the order of the entrants, not of the seats."""
    activity: Activity | None = None


def play_rounds(
    contest: ArenaContest, rounds: int, jobs: int | None = None
) -> Generator[RoundResult, None, None]:
    return play_planned(plan_rounds([contest], rounds), rounds, jobs)


def plan_rounds(contests: Sequence[ArenaContest], rounds: int) -> Iterator[PlannedRound]:
    """A round of each contest in turn, so that an interrupted run has played each as often."""
    return ((contest, index) for index in range(rounds) for contest in contests)


def play_planned(
    planned: Iterable[PlannedRound], total: int, jobs: int | None = None
) -> Generator[RoundResult, None, None]:
    return run_in_workers(play_round, planned, total, jobs)


def run_in_workers(
    task: Callable[..., Item], calls: Iterable[tuple[Any, ...]], total: int, jobs: int | None = None
) -> Generator[Item, None, None]:
    """Yields in order, so that an interrupted run gives the same results as a shorter one."""
    parallel = joblib.Parallel(
        n_jobs=min(jobs or joblib.cpu_count(), total), return_as="generator", initializer=start_worker
    )
    results = None
    try:
        results = parallel(joblib.delayed(task)(*each) for each in calls)
        for result in results:  # noqa: UP028 - `yield from` would close it before the warning is off
            yield result
    except BaseException as error:
        if results is not None:
            with warnings.catch_warnings(action="ignore"):  # joblib warns of the rounds left unplayed
                results.close()
        _wait_for_feeder()
        if isinstance(error, BrokenExecutor):
            raise WrongCallError("a worker process crashed or was killed; try `--jobs 1`") from error
        raise


def _wait_for_feeder() -> None:
    """A stopped pool frees its locks on a daemon thread. Exiting meanwhile prints a false leak warning."""
    for thread in threading.enumerate():
        if thread.name == "QueueFeederThread":
            thread.join(_FEEDER_TIMEOUT_SECONDS)


def play_round(contest: ArenaContest, index: int) -> RoundResult:
    return ArenaRound(contest, index).finish()


class ArenaRound:
    """One round at its start. `match` may be observed and stepped before `finish`."""

    def __init__(self, contest: ArenaContest, index: int) -> None:
        self._index = index
        self._entrants = contest.seated(range(len(contest.entrants)), index)
        self.first_seat = self._entrants.index(0)
        """The first entrant's."""
        game = _game(contest.host)
        seats = [Seat(_behaviour(contest.host, bundle), preset) for bundle, preset in contest.entrants]
        teams = contest.teams and contest.seated(contest.teams, index)
        match = Match(
            game, contest.seated(seats, index), seed=contest.seed_of(index), stage=contest.stage, teams=teams
        )
        self.match = match
        self._deaths = DeathLog(match, self._entrants)
        match.observe(self._deaths)
        self._tracer = ActivityTracer(match, self.first_seat) if contest.traces_first else None
        if self._tracer:
            match.observe(self._tracer)

    def finish(self) -> RoundResult:
        match = self.match
        result = match.play_round()
        in_play = {actor.seat for actor in match.actors.values()}
        entrant_results = tuple(
            EntrantResult(
                "win" if seat in result.winners else "draw" if seat in result.drawn else "loss",
                dict(result.counters[seat]),
                tuple(what for whose, what in result.notable if whose == seat),
                match.faults(seat),
                tuple(self._deaths.by_seat[seat]),
                seat not in in_play,
            )
            for seat in map(self._entrants.index, range(len(self._entrants)))
        )
        activity = self._tracer.activity if self._tracer else None
        return RoundResult(self._index, match.time, match.decisions, entrant_results, activity)


@functools.lru_cache(maxsize=1)
def _game(host: str) -> Game:
    return game_of(find_host(host))


@functools.lru_cache(maxsize=64)
def _behaviour(host: str, bundle: str) -> Behaviour:
    """Loaded once for each worker, not for each round."""
    return load_bundle(json.loads(bundle), find_host(host))
