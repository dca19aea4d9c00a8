"""The four personalities in `behave-studio arena`, on one core."""

import json
from collections.abc import Iterator

from command import behave_studio
from verdict import Verdict

BOTS = ("aggressive", "cautious", "collector", "adaptive")
ROUNDS = 8
LEAST_SPEED, MOST_MICROSECONDS = 100, 300


def measure() -> Iterator[Verdict]:
    totals = json.loads(behave_studio("arena", *BOTS, "--rounds", str(ROUNDS), "--jobs", "1", "--json"))
    speed = totals["game_seconds"] / totals["wall_seconds"]
    yield Verdict(
        f"four personalities, {ROUNDS} rounds on one core",
        f"{speed:.0f} times real time",
        f"{LEAST_SPEED} or more",
        speed >= LEAST_SPEED,
    )
    cost = 1e6 * totals["wall_seconds"] / totals["decisions"]
    yield Verdict(
        "a decision, with senses, maps and the game's own rules",
        f"{cost:.0f} µs, over {totals['decisions']:,}",
        f"{MOST_MICROSECONDS} µs or less",
        cost <= MOST_MICROSECONDS,
    )
