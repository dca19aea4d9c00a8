"""Ten times the usual file, board area and number of agents, each against the usual in time and memory."""

import gc
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from time import process_time

from arena import BOTS
from colony import new_match, scaled_level
from race import agent_of
from verdict import Verdict

from behave_bomberman import host
from behave_studio.interpreter import collect_seldom
from behave_studio.match.hosts import game_of
from behave_studio.match.match import Match
from behave_studio.match.seats import take_seats
from behave_studio.plugin import Source

MOST_GROWTH = 12.5
"""About ten times."""
LAPS = 3
Work = Callable[[], object]

# Every name and expression carries the number, so that nothing is found in a cache.
MOOD = {
    "params": """
  range_{n}: {{default: 4, min: 1, max: 12, description: Tiles at which a fight starts.}}
  greed_{n}: 10""",
    "terms": """
  close_{n}: enemy_distance <= range_{n} and not in_danger""",
    "maps": """
  loot_{n}:
    layers:
      - {{from: items, weight: greed_{n}, radius: 8}}
      - {{from: danger, weight: -5 * greed_{n}}}""",
    "trees": """
  attack_{n}:
    when: close_{n} and bomb_is_safe
    sequence: [drop_bomb, take_cover]""",
    "machine:\n  states": """
    mood_{n}:
      do:
        selector:
          - take_cover
          - attack_{n}
          - follow: loot_{n}
          - chase: {{keep_distance: range_{n} - 1}}
            timeout: 3s
      transitions:
        - {{when: not close_{n}, for: 500ms, to: mood_{next}}}""",
}
MOOD_LINES = sum(text.count("\n") for text in MOOD.values())
_numbers = count()


def bot_text(lines: int) -> str:
    moods = [next(_numbers) for _ in range(lines // MOOD_LINES)]
    pairs = list(zip(moods, [*moods[1:], moods[0]], strict=True))
    return "\n".join(
        f"{section}:" + "".join(entry.format(n=n, next=after) for n, after in pairs)
        for section, entry in MOOD.items()
    )


def load_and_reload(lines: int) -> None:
    agent = agent_of(bot_text(lines), host, None)
    agent.reload(agent.behaviour)


def play(match: Match, seconds: float) -> None:
    while match.time < seconds and match.result is None:
        match.step()


def board(width: int, height: int) -> Work:
    """With few bricks, so that the bots' searches reach all of it."""
    game, seats, seeds = game_of(host), take_seats(BOTS, host), count()
    level = Source("board.yaml", f"random: {{width: {width}, height: {height}, bricks: 0.3}}")
    stage = (level, game.stage(len(seats), None, None)[1])
    return lambda: play(Match(game, seats, seed=next(seeds), stage=stage), seconds=20)


def colony(ants: int) -> Work:
    return lambda: play(new_match(scaled_level(ants)), seconds=0.25)


def seconds_of(work: Work) -> float:
    gc.collect()
    began = process_time()
    work()
    return process_time() - began


def megabytes_of(work: Work) -> float:
    gc.collect()
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 2**20


def compare(what: str, usual: Work, tenfold: Work) -> Iterator[Verdict]:
    usual()  # pays for imports and first uses
    times = [(seconds_of(usual), seconds_of(tenfold)) for _ in range(LAPS)]
    for quantity, unit, (small, large) in (
        ("time", "s", map(sum, zip(*times, strict=True))),
        ("memory", "MB", map(megabytes_of, (usual, tenfold))),
    ):
        measured = f"{large / small:.1f} times ({large:.2f} against {small:.2f} {unit})"
        yield Verdict(f"{what}, {quantity}", measured, f"{MOST_GROWTH} or less", large <= MOST_GROWTH * small)


def measure() -> Iterator[Verdict]:
    collect_seldom()  # as every command does
    files = (partial(load_and_reload, lines) for lines in (200, 2000))
    yield from compare("a file of 2,000 lines against 200", *files)
    yield from compare("a board of 47 x 41 against 15 x 13", board(15, 13), board(47, 41))
    yield from compare("5,000 ants against 500", colony(500), colony(5000))
