"""Plays many independent rounds between the same bots, on many cores."""

import functools
import json
import logging
import signal
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeVar

import joblib

from behave_studio.language.diagnostics import Diagnostic
from behave_studio.language.loader import load_bundle
from behave_studio.language.program import Behaviour
from behave_studio.language.source import Source
from behave_studio.match.game import Game
from behave_studio.match.hosts import game_of
from behave_studio.match.match import Match, derive_seed
from behave_studio.match.seats import Seat
from behave_studio.registry import find_host

Item = TypeVar("Item")


class Entrant(NamedTuple):
    bundle: str
    """`Behaviour.bundle` as JSON: a file saved while the arena runs changes nothing."""
    preset: str | None

    @classmethod
    def of(cls, behaviour: Behaviour, preset: str | None) -> "Entrant":
        return cls(json.dumps(behaviour.bundle), preset)


@dataclass(frozen=True)
class Contest:
    """All that a worker needs, as plain data. `host` is a `--host` value."""

    host: str
    entrants: tuple[Entrant, ...]
    stage: tuple[Source, Source]
    seed: int

    def seed_of(self, index: int) -> int:
        """The seed of the one-round match that is the round with this index."""
        return derive_seed(self.seed, "arena", index)


class Showing(NamedTuple):
    """How one entrant did in one round."""

    outcome: Literal["win", "draw", "loss"]
    counters: Mapping[str, float]
    notable: tuple[str, ...]
    faults: tuple[Diagnostic, ...]


@dataclass(frozen=True)
class Round:
    index: int
    game_seconds: float
    decisions: int
    showings: tuple[Showing, ...]
    """In the order of the entrants, not of the seats."""


def seated(entrants: Sequence[Item], index: int) -> list[Item]:
    """The entrants by seat in the round with this index: each moves on one seat a round."""
    return [entrants[(seat - index) % len(entrants)] for seat in range(len(entrants))]


def play_rounds(contest: Contest, rounds: int, jobs: int | None = None) -> Iterator[Round]:
    """In order, so that what comes before an interruption is a shorter run of the same contest."""
    parallel = joblib.Parallel(
        n_jobs=min(jobs or joblib.cpu_count(), rounds), return_as="generator", initializer=_hush_worker
    )
    yield from parallel(joblib.delayed(play_round)(contest, index) for index in range(rounds))


def play_round(contest: Contest, index: int) -> Round:
    game, seats = _prepare(contest.host, contest.entrants)
    match = Match(game, seated(seats, index), seed=contest.seed_of(index), stage=contest.stage)
    result = match.play_round()
    order = seated(range(len(seats)), index)
    showings = tuple(
        Showing(
            "win" if seat == result.winner else "draw" if seat in result.drawn else "loss",
            dict(result.counters[seat]),
            tuple(what for whose, what in result.notable if whose == seat),
            match.faults(seat),
        )
        for seat in map(order.index, range(len(seats)))
    )
    return Round(index, match.time, match.decisions, showings)


def _hush_worker() -> None:
    """Only the parent answers Ctrl-C, which reaches every process, and only it reports faults."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    logging.getLogger("behave_studio").addHandler(logging.NullHandler())


@functools.lru_cache(maxsize=1)
def _prepare(host_reference: str, entrants: tuple[Entrant, ...]) -> tuple[Game, list[Seat]]:
    """Once for each worker, not for each round."""
    host = find_host(host_reference)
    behaviours = {bundle: load_bundle(json.loads(bundle), host) for bundle in {e.bundle for e in entrants}}
    return game_of(host), [Seat(behaviours[bundle], preset) for bundle, preset in entrants]
