"""Plays every bundled Bomberman bot, preset and level in seeded line-ups, and looks for faults."""

import faulthandler
import traceback
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

import joblib
from verdict import Verdict

from behave_bomberman import host
from behave_bomberman.game import BombermanGame
from behave_bomberman.levels import bundled_levels
from behave_studio.lab.arena.workers import hush_faults
from behave_studio.match.game import WrongCallError
from behave_studio.match.match import Match
from behave_studio.match.seats import Seat, take_seats
from behave_studio.registry import bundled_behaviours

HANG_SECONDS = 300
# Most matches that people play are small, and a round of eight costs as much as ten duels.
SEAT_WEIGHTS = {2: 55, 3: 20, 4: 20, 5: 2, 6: 1, 7: 1, 8: 1}
RULES = (None, None, None, str(Path(__file__).parent / "rules" / "changed.yaml"))


class Played(NamedTuple):
    bots: list[str]
    level: str
    command: str
    """Plays the same round in a window."""
    game_seconds: float
    troubles: list[str]


@cache
def seats() -> dict[str, Seat]:
    """Each bundled bot, with each of its presets."""
    plain = take_seats(list(bundled_behaviours(host)), host)
    with_presets = [
        seat._replace(preset=preset)
        for seat in plain
        for preset in (seat.behaviour.definitions.presets if seat.behaviour else ())
    ]
    # `experienced` is the default by another name.
    return {seat.title: seat for seat in plain + with_presets if seat.preset != "experienced"}


def play(seed: int) -> Played:
    hush_faults()
    random, game = Random(seed), BombermanGame()
    bots = random.choices(list(seats()), k=random.choices(*zip(*SEAT_WEIGHTS.items(), strict=True))[0])
    rules = random.choice(RULES)
    level = next(
        name for name in random.sample(list(bundled_levels()), len(bundled_levels())) if _fits(name, bots)
    )
    command = f"play {' '.join(bots)} --level {level} --seed {seed}" + (f" --rules {rules}" if rules else "")
    # A hang cannot report itself: this prints where it is stuck, and ends the run.
    faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
    try:
        match = Match(
            game, [seats()[bot] for bot in bots], seed=seed, stage=game.stage(len(bots), level, rules)
        )
        match.play_round()
    except Exception:
        return Played(bots, level, command, 0, [traceback.format_exc()])
    finally:
        faulthandler.cancel_dump_traceback_later()
    faults = [fault for seat in range(len(bots)) for fault in match.faults(seat)]
    return Played(bots, level, command, match.time, [f"{f.file}:{f.line}: {f.message}" for f in faults])


def _fits(level: str, bots: list[str]) -> bool:
    try:
        BombermanGame().stage(len(bots), level, None)
    except WrongCallError:
        return False
    return True


def measure(rounds: int, jobs: int | None) -> Iterator[Verdict]:
    parallel = joblib.Parallel(n_jobs=jobs or joblib.cpu_count(), return_as="generator")
    pairs: Counter[tuple[str, str]] = Counter()
    troubled, game_seconds = 0, 0.0
    for done, played in enumerate(parallel(joblib.delayed(play)(seed) for seed in range(rounds)), start=1):
        pairs.update((bot, played.level) for bot in played.bots)
        game_seconds += played.game_seconds
        troubled += bool(played.troubles)
        for trouble in played.troubles:
            print(f"behave-studio {played.command}\n  {trouble}", flush=True)
        if done % 250 == 0:
            print(f"{done} rounds, {troubled} with trouble", flush=True)
    measured = f"{troubled} of {rounds} rounds, in {game_seconds / 3600:.0f} hours of game time"
    yield Verdict("rounds with a fault or a crash", measured, "none", not troubled)
    wanted = len(seats()) * len(bundled_levels())
    what = "pairs of a bot at a preset, and a level, that were played"
    yield Verdict(what, f"{len(pairs)} of {wanted}", "all", len(pairs) == wanted)
