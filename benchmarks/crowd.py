"""The ant colony's frame time with 500 ants, and the cost of an ant from 100 to 5,000."""

import math
import os
import statistics
import sys
import time
from collections.abc import Iterator
from typing import NamedTuple

from verdict import Verdict, report

from behave_ants import host
from behave_studio.match.hosts import game_of
from behave_studio.match.match import Match
from behave_studio.match.seats import take_seats
from behave_studio.plugin import Source

FRAME_MS = 1000 / 60
SIMULATION_MS = 7
FLAT = 1.25
"""How many times its cost among 100 an ant may cost in a larger crowd."""
WARM_UP_SECONDS, TIMED_SECONDS = 2, 2
WINDOW = (1280, 720)


class Cost(NamedTuple):
    """In microseconds."""

    ant_frame: float
    decision: float


def new_match(level: Source | None = None) -> Match:
    game = game_of(host)
    bundled, rules = game.stage(len(game.roles), "meadow", None)
    return Match(game, take_seats(game.roles, host), seed=1, stage=(level or bundled, rules))


def scaled_level(ants: int) -> Source:
    """As dense in ants, spiders and leaves as the bundled level of 500, so that only the number differs."""
    scale = math.sqrt(ants / 500)
    width, height = 128 * scale, 96 * scale
    text = (
        f"size: [{width}, {height}]\nnest: {{at: [{width / 2}, {height / 2}], radius: {6 * scale}}}\n"
        f"rocks: [{{at: [{width / 4}, {height / 4}], radius: {5 * scale}}}]\n"
        f"ants: {ants}\nspiders: {round(ants * 8 / 500)}\nleaves: {round(ants * 40 / 500)}\ngoal: 1000000\n"
    )
    return Source(f"{ants}.yaml", text)


def cost_among(ants: int) -> Cost:
    match = new_match(scaled_level(ants))
    while match.time < WARM_UP_SECONDS:
        match.step()
    decisions, began = match.decisions, time.process_time()
    frames = TIMED_SECONDS * match.game.ticks_per_second
    for _ in range(frames):
        match.step()
    spent = (time.process_time() - began) * 1e6
    return Cost(spent / frames / ants, spent / (match.decisions - decisions))


def frames_of_500(seconds: int) -> Iterator[Verdict]:
    os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
    import pygame

    pygame.init()
    surface, match = pygame.display.set_mode(WINDOW), new_match()
    view, previous = match.game.view(0), match.world.snapshot()
    view.draw(surface, surface.get_rect(), previous, previous, 1)
    steps, frames = [], []
    while match.time < seconds:
        began = time.process_time()
        match.step()
        snapshot = match.world.snapshot()
        steps.append((time.process_time() - began) * 1000)
        view.draw(surface, surface.get_rect(), snapshot, previous, 0.5)
        pygame.display.flip()
        frames.append((time.process_time() - began) * 1000)
        previous = snapshot
    mean, slow = statistics.mean(steps), statistics.quantiles(frames, n=100)[-1]
    yield Verdict(
        "500 ants, deciding and simulating",
        f"{mean:.1f} ms a frame",
        f"{SIMULATION_MS} ms",
        mean <= SIMULATION_MS,
    )
    yield Verdict(
        "500 ants, with drawing at 1280 x 720",
        f"{statistics.mean(frames):.1f} ms a frame, and 99% within {slow:.1f} ms",
        f"99% within {FRAME_MS:.1f} ms",
        slow <= FRAME_MS,
    )


def measure() -> Iterator[Verdict]:
    yield from frames_of_500(seconds=15)
    few = cost_among(100)
    for ants in (500, 5000):
        cost = cost_among(ants)
        # Both, since ants in a larger meadow are farther from the nest, and so decide less often.
        yield Verdict(
            f"an ant among {ants:,}, against one among 100",
            f"{cost.ant_frame:.1f} against {few.ant_frame:.1f} microseconds a frame, "
            f"and {cost.decision:.0f} against {few.decision:.0f} a decision",
            f"at most {FLAT} times as much",
            cost.ant_frame <= FLAT * few.ant_frame and cost.decision <= FLAT * few.decision,
        )


if __name__ == "__main__":
    sys.exit(1 if report(measure()) else 0)
