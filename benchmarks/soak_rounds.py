"""Plays every bundled Bomberman bot, preset and level in seeded line-ups, and the ants. Looks for faults."""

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

from behave_bomberman.game import BombermanGame
from behave_bomberman.levels import bundled_levels
from behave_studio.cli.lineup import Lineup
from behave_studio.lab.arena.workers import hush_faults
from behave_studio.match.game import WrongCallError
from behave_studio.match.hosts import game_of
from behave_studio.match.match import Match
from behave_studio.match.seats import Seat, take_seats
from behave_studio.registry import bundled_behaviours, installed_host

HANG_SECONDS = 300
# Most matches that people play are small, and a round of eight costs as much as ten duels.
SEAT_WEIGHTS = {2: 55, 3: 20, 4: 20, 5: 2, 6: 1, 7: 1, 8: 1}
RULES = (*[None] * 8, *sorted(map(str, (Path(__file__).parent / "rules").glob("*.yaml"))))
TEAMED_SHARE = 0.5
"""Of the line-ups with three or more."""
ANTS_EVERY, MEADOW_EVERY = 50, 500


class Played(NamedTuple):
    lineup: Lineup
    seed: int
    game_seconds: float
    troubles: list[str]


@cache
def seats(host_name: str) -> dict[str, Seat]:
    """Each bundled bot, with each of its presets."""
    host = installed_host(host_name)
    plain = take_seats(list(bundled_behaviours(host)), host)
    with_presets = [
        seat._replace(preset=preset)
        for seat in plain
        for preset in (seat.behaviour.definitions.presets if seat.behaviour else ())
    ]
    # `experienced` is the default by another name.
    return {seat.title: seat for seat in plain + with_presets if seat.preset != "experienced"}


def draw_lineup(seed: int) -> Lineup:
    if seed % ANTS_EVERY == 0:
        level = "garden" if seed % MEADOW_EVERY else "meadow"
        return Lineup(["ant", "spider", "colony"], "ants", level, rules=None)
    random = Random(seed)
    size = random.choices(*zip(*SEAT_WEIGHTS.items(), strict=True))[0]
    bots = random.choices(list(seats("bomberman")), k=size)
    level = next(
        name for name in random.sample(list(bundled_levels()), len(bundled_levels())) if _fits(name, bots)
    )
    is_teamed = size > 2 and random.random() < TEAMED_SHARE
    teams = (1, 2, *random.choices((1, 2), k=size - 2)) if is_teamed else None
    return Lineup(bots, "bomberman", level, random.choice(RULES), teams)


def play(seed: int) -> Played:
    hush_faults()
    lineup = draw_lineup(seed)
    game, size = game_of(installed_host(lineup.host)), len(lineup.bots)
    # A hang cannot report itself: this prints where it is stuck, and ends the run.
    faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
    try:
        seated = [seats(lineup.host)[bot] for bot in lineup.bots]
        stage = game.stage(size, lineup.level, lineup.rules)
        match = Match(game, seated, seed=seed, stage=stage, teams=lineup.teams)
        match.play_round()
    except Exception:
        return Played(lineup, seed, 0, [traceback.format_exc()])
    finally:
        faulthandler.cancel_dump_traceback_later()
    faults = [fault for seat in range(size) for fault in match.faults(seat)]
    return Played(lineup, seed, match.time, [f"{f.file}:{f.line}: {f.message}" for f in faults])


def _fits(level: str, bots: list[str]) -> bool:
    try:
        BombermanGame().stage(len(bots), level, None)
    except WrongCallError:
        return False
    return True


def measure(rounds: int, jobs: int | None) -> Iterator[Verdict]:
    parallel = joblib.Parallel(n_jobs=jobs or joblib.cpu_count(), return_as="generator")
    pairs: Counter[tuple[str, str]] = Counter()
    troubled = teamed = of_ants = 0
    game_seconds = 0.0
    for done, played in enumerate(parallel(joblib.delayed(play)(seed) for seed in range(rounds)), start=1):
        lineup = played.lineup
        if lineup.host == "ants":
            of_ants += 1
        else:
            pairs.update((bot, lineup.level) for bot in lineup.bots)
        teamed += lineup.teams is not None
        game_seconds += played.game_seconds
        troubled += bool(played.troubles)
        for trouble in played.troubles:
            print(f"{lineup.play_command(lineup.bots, played.seed, rounds=1)}\n  {trouble}", flush=True)
        if done % 250 == 0:
            print(f"{done} rounds, {troubled} with trouble", flush=True)
    measured = f"{troubled} of {rounds} rounds, in {game_seconds / 3600:.0f} hours of game time"
    measured += f"; {teamed} had teams, and {of_ants} were the ants'"
    yield Verdict("rounds with a fault or a crash", measured, "none", not troubled)
    wanted = len(seats("bomberman")) * len(bundled_levels())
    what = "pairs of a bot at a preset, and a level, that were played"
    yield Verdict(what, f"{len(pairs)} of {wanted}", "all", len(pairs) == wanted)
