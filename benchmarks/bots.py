"""Plays the bundled bots' figures and holds each against its target: python benchmarks/bots.py [FIGURE...]

Exits 1 if a target is missed or a bot has a fault. Each line-up plays the rounds that `behave-studio arena`
plays with the same seed. The brackets are 95% Wilson intervals; a target is judged on the rate itself.
"""

import argparse
import math
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from verdict import Verdict, report

from behave_studio.cli.arena_setup import enter
from behave_studio.cli.lineup import Lineup
from behave_studio.lab.arena.rounds import play_rounds
from behave_studio.lab.arena.standings import Standing, Standings, wilson_interval
from behave_studio.lab.arena.workers import hush_faults
from behave_studio.language.diagnostics import BehaviourError
from behave_studio.match.game import WrongCallError

PERSONALITIES = ("aggressive", "cautious", "collector", "adaptive", "champion")
RULES = Path(__file__).parent / "rules"
NO_SUDDEN_DEATH = str(RULES / "no-sudden-death.yaml")
CHANGED_RULES = str(RULES / "changed.yaml")


@dataclass
class Bench:
    rounds: int
    seed: int
    jobs: int | None
    faults: int = 0

    def play(self, *bots: str, rules: str | None = None) -> list[Standing]:
        contest, seats, _ = enter(Lineup(list(bots), "bomberman", None, rules), self.seed)
        standings = Standings([seat.title for seat in seats])
        for played in play_rounds(contest, self.rounds, self.jobs):
            standings.add(played)
        for fault in standings.faults.values():
            print(f"MISSED  a fault at {fault.file}:{fault.line}: {fault.message}", flush=True)
        self.faults += len(standings.faults)
        return standings.bots


def share(what: str, count: float, total: int, *, least: int = 0, most: int = 100) -> Verdict:
    """The bounds are percentages."""
    target = f"{least}% or more" if least else f"{most}% or fewer" if most else "none"
    return Verdict(what, rate(count, total), target, total > 0 and least <= 100 * count / total <= most)


def rate(count: float, total: int) -> str:
    if not total:
        return "no rounds to count"
    low, high = wilson_interval(int(count), total)
    return f"{count:g} of {total}, {count / total:.1%} [{low:.1%}, {high:.1%}]"


def pace(counter: str, bot: Standing, other: Standing, least: float) -> Verdict:
    mine, theirs = (60 * each.counters[counter] / each.counters["survival_seconds"] for each in (bot, other))
    ratio = mine / theirs if theirs else math.inf if mine else 0
    return Verdict(
        f"{counter} a minute alive, {bot.name} over {other.name}",
        f"{mine:.3f} / {theirs:.3f} = {ratio:.2f} times",
        f"{least} or more",
        ratio >= least,
    )


def strength(bench: Bench) -> Iterator[Verdict]:
    champion, *_ = bench.play("champion", *["classic"] * 3)
    what = "champion against three classic"
    yield share(f"{what}, wins", champion.outcomes["win"], bench.rounds, least=70)
    yield share(f"{what}, self-kills", champion.counters["self_kills"], bench.rounds, most=2)


def baseline(bench: Bench) -> Iterator[Verdict]:
    classic, *_ = bench.play("classic", *["dummy"] * 3, rules=NO_SUDDEN_DEATH)
    yield share("classic against three dummy, wins", classic.outcomes["win"], bench.rounds, least=90)


def self_kills(bench: Bench) -> Iterator[Verdict]:
    for name in PERSONALITIES:
        bot, _ = bench.play(f"{name}@experienced", "dummy", rules=NO_SUDDEN_DEATH)
        yield share(f"{name} against dummy, self-kills", bot.counters["self_kills"], bench.rounds, most=0)


def draws(bench: Bench) -> Iterator[Verdict]:
    decided = sum(bot.outcomes["win"] for bot in bench.play(*["champion"] * 4))
    yield share("four champion, draws", bench.rounds - decided, bench.rounds, most=25)


def styles(bench: Bench) -> Iterator[Verdict]:
    aggressive, cautious, collector, _ = bench.play("aggressive", "cautious", "collector", "classic")
    yield pace("kills", aggressive, cautious, 1.5)
    yield pace("kills", aggressive, collector, 1.5)
    yield pace("items", collector, aggressive, 1.3)
    careful, rash = (bot.counters["survival_seconds"] / bench.rounds for bot in (cautious, aggressive))
    yield Verdict(
        "mean life, cautious and aggressive", f"{careful:.1f} s and {rash:.1f} s", "longer", careful > rash
    )


def changed_rules(bench: Bench) -> Iterator[Verdict]:
    wins = bench.play("champion", *["classic"] * 3, rules=CHANGED_RULES)[0].outcomes["win"]
    what = "champion against three classic under changed rules, wins"
    yield Verdict(what, rate(wins, bench.rounds), "over 50%", 2 * wins > bench.rounds)


FIGURES: dict[str, Callable[[Bench], Iterator[Verdict]]] = {
    figure.__name__.replace("_", "-"): figure
    for figure in (strength, baseline, self_kills, draws, styles, changed_rules)
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("figures", nargs="*", metavar="FIGURE", help=f"{', '.join(FIGURES)}; by default all")
    parser.add_argument("--rounds", type=int, default=400, help="for each line-up; by default 400")
    parser.add_argument("--seed", type=int, default=0, help="by default 0")
    parser.add_argument("--jobs", type=int, help="processes to use; by default one for each core")
    options = parser.parse_args()
    if unknown := [name for name in options.figures if name not in FIGURES]:
        parser.error(f"no figure called {unknown[0]}; choose from {', '.join(FIGURES)}")
    if options.rounds < 1 or (options.jobs is not None and options.jobs < 1):
        parser.error("--rounds and --jobs must be 1 or more")

    hush_faults()
    bench = Bench(options.rounds, options.seed, options.jobs)
    print(f"{bench.rounds} rounds for each line-up, seed {bench.seed}", flush=True)
    missed = 0
    try:
        for name in options.figures or FIGURES:
            missed += report(FIGURES[name](bench))
    except (WrongCallError, BehaviourError) as error:
        parser.error(str(error))
    return 1 if missed or bench.faults else 0


if __name__ == "__main__":
    sys.exit(main())
