"""Adds up an arena's rounds."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from behave_studio.lab.arena.activity import Activity
from behave_studio.lab.arena.deaths import DeathTally, TimedDeath
from behave_studio.lab.arena.rounds import EntrantResult, RoundResult
from behave_studio.language.diagnostics import Diagnostic

Z_95 = 1.959964
_NOTABLE_OF_A_KIND = 2
_NO_DEATH = ""


class NotableRound(NamedTuple):
    """A round worth watching, and why."""

    round: int
    entrant: int
    what: str


class LostRound(NamedTuple):
    round: int
    players: Sequence[int]
    """The entrants that played it."""
    death: TimedDeath | None
    """The one that put the bot out, if one did."""


@dataclass
class Standing:
    name: str
    outcomes: Counter[str] = field(default_factory=Counter)
    counters: defaultdict[str, float] = field(default_factory=lambda: defaultdict(int))
    deaths: DeathTally = field(default_factory=DeathTally)
    loss_causes: Counter[str] = field(default_factory=Counter)
    first_losses: dict[str, LostRound] = field(default_factory=dict)
    """By cause."""
    team: int | None = None

    @property
    def won_drew_lost(self) -> str:
        return "-".join(str(self.outcomes[outcome]) for outcome in ("win", "draw", "loss"))

    def add(self, result: EntrantResult, round: int, players: Sequence[int]) -> None:
        self.outcomes[result.outcome] += 1
        for name, amount in result.counters.items():
            self.counters[name] += amount
        self.deaths.add(result.deaths, players)
        if result.outcome == "loss":
            death = result.deaths[-1] if result.is_out and result.deaths else None
            cause = death.cause if death else _NO_DEATH
            self.loss_causes[cause] += 1
            self.first_losses.setdefault(cause, LostRound(round, players, death))

    def as_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            **({} if self.team is None else {"team": self.team}),
            "wins": self.outcomes["win"],
            "draws": self.outcomes["draw"],
            "losses": self.outcomes["loss"],
            **{name: round(total, 3) for name, total in self.counters.items()},
        }


class Standings:
    """Running totals: memory does not grow with the number of rounds."""

    def __init__(self, names: Sequence[str], teams: Sequence[int] | None = None) -> None:
        self.bots = [Standing(name, team=teams[bot] if teams else None) for bot, name in enumerate(names)]
        self.rounds = 0
        self.game_seconds = 0.0
        self.decisions = 0
        self.faults: dict[tuple[str, int, int], Diagnostic] = {}
        """The first at each place."""
        self.notable_rounds: list[NotableRound] = []
        """The first few of each kind, for each bot."""
        self.activity = Activity()
        """The first bot's, if it was traced."""
        self._notable_counts: Counter[tuple[str, str]] = Counter()

    def add(self, played: RoundResult, entrants: Sequence[int] | None = None) -> None:
        """`entrants` are those who played it, if not all did."""
        self.rounds += 1
        self.game_seconds += played.game_seconds
        self.decisions += played.decisions
        if played.activity:
            self.activity.add(played.activity)
        players = entrants or range(len(self.bots))
        for entrant, result in zip(players, played.entrant_results, strict=True):
            bot = self.bots[entrant]
            bot.add(result, played.index, players)
            for fault in result.faults:
                self.faults.setdefault((fault.file, fault.line, fault.column), fault)
            for what in ("fault", *result.notable) if result.faults else result.notable:
                self._notable_counts[bot.name, what] += 1
                if self._notable_counts[bot.name, what] <= _NOTABLE_OF_A_KIND:
                    self.notable_rounds.append(NotableRound(played.index, entrant, what))

    def as_json(self, wall_seconds: float) -> dict[str, Any]:
        return {
            "rounds": self.rounds,
            "game_seconds": round(self.game_seconds, 3),
            "wall_seconds": round(wall_seconds, 3),
            "decisions": self.decisions,
            "bots": [bot.as_json() for bot in self.bots],
        }


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    """Where the true rate lies, at 95% confidence. Unlike the normal interval, it holds near 0 and 1."""
    centre = successes + Z_95**2 / 2
    spread = Z_95 * math.sqrt(successes * (trials - successes) / trials + Z_95**2 / 4)
    scale = trials + Z_95**2
    return max(0.0, (centre - spread) / scale), min(1.0, (centre + spread) / scale)
