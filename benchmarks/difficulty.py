"""Plays each preset against the one below it: python benchmarks/difficulty.py [BOT...]

A preset must win 70% of the decided duels, and neither side may kill itself in over a quarter of its rounds.
Exits 1 if a target is missed or a bot has a fault. The brackets are 95% Wilson intervals.
"""

import argparse
import sys
from collections.abc import Iterator
from itertools import pairwise

from bots import PERSONALITIES, Bench, share
from verdict import Verdict, report

from behave_studio.lab.arena.workers import hush_faults
from behave_studio.language.diagnostics import BehaviourError
from behave_studio.match.game import WrongCallError

PRESETS = ("experienced", "amateur", "beginner")
BUNDLED = (*PERSONALITIES, "tactician", "ambusher", "grudge", "buddy", "boss")


def duels(bench: Bench, bot: str) -> Iterator[Verdict]:
    for higher, lower in pairwise(PRESETS):
        duellists = bench.play(f"{bot}@{higher}", f"{bot}@{lower}")
        won, lost = (each.outcomes["win"] for each in duellists)
        yield share(f"{bot}, {higher} over {lower}, decided duels", won, won + lost, least=70)
        for each in duellists:
            yield share(f"  {each.name}, self-kills", each.counters["self_kills"], bench.rounds, most=25)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bots", nargs="*", metavar="BOT", help="a name or a file; by default the bundled")
    parser.add_argument("--rounds", type=int, default=120, help="for each pair; by default 120")
    parser.add_argument("--seed", type=int, default=0, help="by default 0")
    parser.add_argument("--jobs", type=int, help="processes to use; by default one for each core")
    options = parser.parse_args()
    if options.rounds < 1 or (options.jobs is not None and options.jobs < 1):
        parser.error("--rounds and --jobs must be 1 or more")

    hush_faults()
    bench = Bench(options.rounds, options.seed, options.jobs)
    print(f"{bench.rounds} duels for each pair, seed {bench.seed}", flush=True)
    try:
        missed = sum(report(duels(bench, bot)) for bot in options.bots or BUNDLED)
    except (WrongCallError, BehaviourError) as error:
        parser.error(str(error))
    return 1 if missed or bench.faults else 0


if __name__ == "__main__":
    sys.exit(main())
