"""An untraced query against the same loop in plain Python, in processor time."""

import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random

from verdict import Verdict

from behave_studio import Agent, Host, load

MOST_TIMES_PLAIN, MOST_GROWTH = 5, 12.5
BOT = """
memory: {rival: {type: foe}, chosen: {type: foe}}
queries:
  prey:
    from: foes
    where: it.distance < 80
    score:
      near: (100 - it.distance) * 0.04
      weak: 3 - it.reach
      grudge: 5 if it == rival else 0
tree: {set: {chosen: prey}}
"""


@dataclass(eq=False)
class Foe:
    distance: float
    reach: int


host = Host("queries")
host.type(Foe, fields=("distance", "reach"))


@host.sense
def foes(me: list[Foe]) -> list[Foe]:
    return me


def plain_choice(candidates: list[Foe], rival: Foe) -> Foe | None:
    best, best_score = None, 0.0
    for foe in candidates:
        if foe.distance < 80:
            score = (100 - foe.distance) * 0.04 + (3 - foe.reach) + (5 if foe == rival else 0)
            if best is None or score > best_score:
                best, best_score = foe, score
    return best


def seconds_each(*jobs: tuple[Callable[[], object], int]) -> list[float]:
    """The jobs take turns, each for its number of calls, so that a busy moment slows them alike."""
    least = [float("inf")] * len(jobs)
    for _ in range(15):
        for index, (job, calls) in enumerate(jobs):
            began = time.process_time()
            for _ in range(calls):
                job()
            least[index] = min(least[index], (time.process_time() - began) / calls)
    return least


def measure() -> Iterator[Verdict]:
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder) / "bot.yaml").write_text(BOT, encoding="utf-8")
        behaviour = load(file, host)
    random = Random(1)
    many = [Foe(random.uniform(0, 100), random.randint(1, 6)) for _ in range(10_000)]
    small, large = (Agent(behaviour, candidates, strict=True) for candidates in (many[:1000], many))
    for agent in (small, large):
        agent.memory["rival"] = many[500]
        agent.tick(0)
        assert agent.memory["chosen"] is plain_choice(agent.body, many[500])
    plain, query, tenfold = seconds_each(
        (partial(plain_choice, small.body, many[500]), 400),
        (partial(small.tick, 0), 100),
        (partial(large.tick, 0), 10),
    )
    yield Verdict(
        "1,000 candidates, one condition and three parts",
        f"{query * 1e6:.0f} µs, {query / plain:.1f} times a plain loop",
        f"{MOST_TIMES_PLAIN} or less",
        query / plain <= MOST_TIMES_PLAIN,
    )
    growth = tenfold / query
    yield Verdict(
        "Ten times the candidates",
        f"{growth:.1f} times the time",
        f"{MOST_GROWTH} or less",
        growth <= MOST_GROWTH,
    )
