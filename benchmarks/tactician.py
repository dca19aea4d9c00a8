"""Plays the tactician's figures against their targets: python benchmarks/tactician.py [FIGURE...]

Exits 1 if a target is missed or a bot has a fault. Each line-up plays the rounds that `behave-studio arena`
plays with the same seed, but leaves each once the bot and its bombs are gone. Progress goes to stderr.
"""

import argparse
import math
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean

from bots import RULES, share
from verdict import Verdict, report

from behave_bomberman.game import BombermanWorld
from behave_studio import Agent, Status
from behave_studio.cli.arena_setup import enter
from behave_studio.cli.lineup import Lineup
from behave_studio.interpreter import interpreter_settings
from behave_studio.lab.arena.rounds import ArenaContest, ArenaRound

SMALL_BOARD = str(Path(__file__).parent / "levels" / "small.yaml")
SLOWEST_MS = 16
RETIMED_OVER_MS = 12
PROGRESS_EVERY = 25


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    own_ms: list[float] = field(default_factory=list)
    others_ms: list[float] = field(default_factory=list)
    slowest_ms: float = 0
    """A slow round is played twice, and each decision's better time counts, as machines have hiccups."""


@dataclass
class Series:
    rounds: int
    seed: int
    faults: int = 0

    def play(
        self, *bots: str, against: str, rules: str | None = None, level: str | None = None
    ) -> list[Tally]:
        """The bots take turns, round by round, so that a change in the machine's speed falls on all alike."""
        rules = rules and str(RULES / rules)
        lineups = [Lineup([bot, *[against] * 3], "bomberman", level, rules) for bot in bots]
        contests, tallies = [enter(lineup, self.seed)[0] for lineup in lineups], [Tally() for _ in bots]
        for index in range(self.rounds):
            for bot, contest, tally in zip(bots, contests, tallies, strict=True):
                self._add_round(tally, contest, index)
                if (index + 1) % PROGRESS_EVERY == 0:
                    print(f"  {bot} against {against}, {index + 1}: {dict(tally.counts)}", file=sys.stderr)
        return tallies

    def _add_round(self, tally: Tally, contest: ArenaContest, index: int) -> None:
        played = self._play_round(contest, index)
        tally.counts.update(played.counts)
        tally.own_ms += played.own_ms
        tally.others_ms += played.others_ms
        times = played.own_ms
        if max(times) > max(RETIMED_OVER_MS, tally.slowest_ms):
            times = list(map(min, times, self._play_round(contest, index).own_ms))
        tally.slowest_ms = max(tally.slowest_ms, *times)

    @interpreter_settings(gc_paused=True)
    def _play_round(self, contest: ArenaContest, index: int) -> Tally:
        arena_round, tally = ArenaRound(contest, index), Tally()
        match, seat = arena_round.match, arena_round.first_seat
        assert isinstance(match.world, BombermanWorld)
        round = match.world.round
        player = round.players[seat]
        for actor, agent in match.agents.items():
            _time_decisions(agent, tally.own_ms if actor == seat else tally.others_ms)
        while match.result is None and (
            player.alive or player.bombs_out or any(blast.owner == seat for blast in round.blasts)
        ):
            match.step()
        for fault in match.faults(seat):
            print(f"MISSED  a fault at {fault.file}:{fault.line}: {fault.message}", flush=True)
            self.faults += 1
        won = match.result is not None and seat in match.result.winners
        tally.counts.update(
            wins=won, deaths=not player.alive, self_kills=player.killed_self, kills=player.kills
        )
        return tally


def _time_decisions(agent: Agent, times_ms: list[float]) -> None:
    tick = agent.tick

    def timed(now: float) -> Status:
        start = time.thread_time()
        status = tick(now)
        times_ms.append(1000 * (time.thread_time() - start))
        return status

    agent.tick = timed  # type: ignore[method-assign]


def slowest(tally: Tally) -> Verdict:
    measured = f"{tally.slowest_ms:.1f} ms, of {len(tally.own_ms):,}"
    return Verdict(
        "  the slowest decision", measured, f"{SLOWEST_MS} ms or less", tally.slowest_ms <= SLOWEST_MS
    )


def mean_cost(own_ms: list[float], champions_ms: list[float]) -> Verdict:
    own, champions = fmean(own_ms), fmean(champions_ms)
    measured = f"{own:.2f} ms / {champions:.2f} ms = {own / champions:.2f} times"
    return Verdict("  a mean decision, over champion's", measured, "3 or less", own <= 3 * champions)


def champions(series: Series) -> Iterator[Verdict]:
    (tally,) = series.play("tactician", against="champion")
    yield share("against three champion, wins", tally.counts["wins"], series.rounds, least=45)
    yield mean_cost(tally.own_ms, tally.others_ms)
    yield slowest(tally)


def classics(series: Series) -> Iterator[Verdict]:
    (tally,) = series.play("tactician", against="classic")
    yield share("against three classic, wins", tally.counts["wins"], series.rounds, least=92)
    yield share("  self-kills", tally.counts["self_kills"], series.rounds, most=1)
    yield slowest(tally)


def short_fuse(series: Series) -> Iterator[Verdict]:
    tally, champion = series.play("tactician", "champion", against="classic", rules="short-fuse.yaml")
    yield share(
        "against three classic with a short fuse, dies", tally.counts["deaths"], series.rounds, most=5
    )
    own, champions = tally.counts["kills"], champion.counts["kills"]
    ratio = own / champions if champions else math.inf if own else 0
    measured = f"{own} / {champions} = {ratio:.2f} times"
    yield Verdict("  kills, over champion's in its place", measured, "1.5 or more", ratio >= 1.5)
    yield mean_cost(tally.own_ms, champion.own_ms)
    yield slowest(tally)


def kicks(series: Series) -> Iterator[Verdict]:
    (tally,) = series.play("tactician", against="classic", rules="kicks.yaml", level=SMALL_BOARD)
    yield share(
        "against three classic with kicks on a small board, wins",
        tally.counts["wins"],
        series.rounds,
        least=90,
    )
    yield slowest(tally)


FIGURES: dict[str, Callable[[Series], Iterator[Verdict]]] = {
    figure.__name__.replace("_", "-"): figure for figure in (champions, classics, short_fuse, kicks)
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("figures", nargs="*", metavar="FIGURE", help=f"{', '.join(FIGURES)}; by default all")
    parser.add_argument("--rounds", type=int, default=400, help="for each line-up; by default 400")
    parser.add_argument("--seed", type=int, default=0, help="by default 0")
    options = parser.parse_args()
    if unknown := [name for name in options.figures if name not in FIGURES]:
        parser.error(f"no figure called {unknown[0]}; choose from {', '.join(FIGURES)}")
    if options.rounds < 1:
        parser.error("--rounds must be 1 or more")
    series = Series(options.rounds, options.seed)
    print(f"{series.rounds} rounds for each line-up, seed {series.seed}", flush=True)
    missed = sum(report(FIGURES[name](series)) for name in options.figures or FIGURES)
    return 1 if missed or series.faults else 0


if __name__ == "__main__":
    sys.exit(main())
