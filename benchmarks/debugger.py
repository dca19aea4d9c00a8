"""A 3-minute round of eight bots with the debugger open: every frame of it, and then rewinding it."""

from collections.abc import Iterator
from math import inf
from random import Random
from statistics import median

import pygame
from frames import frame_ms, open_window, pace, press, resident_megabytes
from verdict import Verdict

from behave_bomberman import host
from behave_studio.match.hosts import game_of
from behave_studio.match.match import Match
from behave_studio.match.seats import take_seats
from behave_studio.overlay.actions import rewinding
from behave_studio.overlay.window.window import Window

BOTS = ("champion", "adaptive") * 4
SHORTEST_ROUND_SECONDS = 170
"""Sudden death settles a round a little before its three minutes are up."""
FRAMES_A_TAB = 180
JUMPS, MOST_JUMP_MS = 50, 100
MOST_MAP_MS, MOST_PLAY_ON_SECONDS, MOST_MEGABYTES = 200, 1, 80


def watch_round(window: Window) -> Iterator[Verdict]:
    """Goes through the tabs in turn, with a living bot selected and its map on the board."""
    match, state = window.match, window.overlay.state
    before, frames, with_all = resident_megabytes(), [], 0
    while match.result is None:
        if len(frames) % FRAMES_A_TAB == FRAMES_A_TAB - 1:
            press(pygame.K_t)
        if not state.selected.in_play:
            press(pygame.K_TAB)
        frames.append(frame_ms(window))
        with_all += len(match.agents) == len(BOTS)
    if match.time < SHORTEST_ROUND_SECONDS:
        raise RuntimeError(f"the round lasted only {match.time:.0f} s: choose another seed")
    yield pace("eight bots with the debugger open, the whole round", frames)
    yield pace("the same, until the first of them dies", frames[:with_all])
    megabytes = resident_megabytes() - before
    yield Verdict(
        f"history of {match.time:.0f} s and {match.decisions:,} decisions, checkpoints included",
        f"{megabytes:.0f} MB",
        f"{MOST_MEGABYTES} MB or less",
        megabytes <= MOST_MEGABYTES,
    )


def rewind(window: Window, what: str, bot_key: int) -> Verdict:
    """Each jump also opens the next tab, and is followed by one more frame, as it would be for a person."""
    state, jumps, afterwards, with_map = window.overlay.state, [], [], 0
    press(bot_key)
    for tick in Random(0).sample(range(window.history.last), JUMPS):
        press(pygame.K_t)
        rewinding.seek(state, tick)
        jumps.append(frame_ms(window, 0))
        with_map += state.map_values is not None
        afterwards.append(frame_ms(window, 0))
    return Verdict(
        f"rewinding, until board and panels are drawn, {what}",
        f"median {median(jumps):.0f} ms, worst {max(jumps):.0f} ms; the map came too in {with_map} "
        f"of {JUMPS} jumps, and the next frame took up to {max(afterwards):.0f} ms",
        f"{MOST_JUMP_MS} ms or less",
        max(jumps) <= MOST_JUMP_MS,
    )


def wait_for_maps(window: Window) -> Verdict:
    """At each jump another of the bots that were alive then is chosen."""
    state, history, random, waits = window.overlay.state, window.history, Random(1), []
    for tick in random.sample(range(history.last), JUMPS):
        rewinding.seek(state, tick)
        alive = [bot for bot in state.agents.followed if (bot.left_at or inf) > history.seconds(tick)]
        press(pygame.K_1 + random.choice([bot.key for bot in alive if bot is not state.selected]))
        waits.append(frame_ms(window, 0))
        while state.map_progress is not None:
            waits[-1] += frame_ms(window, 0)
        if state.map_values is None:
            raise RuntimeError(f"no map was shown at tick {tick}")
    return Verdict(
        "another bot's map at a rewound moment, until it is drawn",
        f"median {median(waits):.0f} ms, worst {max(waits):.0f} ms",
        f"{MOST_MAP_MS} ms or less",
        max(waits) <= MOST_MAP_MS,
    )


def play_on(window: Window) -> Verdict:
    """The bots must then do as they did: the round ends as before, with the same counters."""
    match, spent = window.match, 0.0
    ending = match.result
    rewinding.seek(window.overlay.state, window.history.last - 1)
    press(pygame.K_l)
    while window.match is match:
        spent += frame_ms(window, 0) / 1000
    window.advance(1)
    if window.match.result != ending:
        raise RuntimeError("the round ended otherwise when it was played on")
    return Verdict(
        "playing on from the last tick",
        f"{spent:.2f} s",
        f"{MOST_PLAY_ON_SECONDS} s or less",
        spent <= MOST_PLAY_ON_SECONDS,
    )


def measure() -> Iterator[Verdict]:
    window = open_window(Match(game_of(host), take_seats(BOTS, host), seed=2))
    yield from watch_round(window)
    yield rewind(window, "with the map that was watched", pygame.K_1)
    yield rewind(window, "with another bot's map", pygame.K_2)
    yield wait_for_maps(window)
    yield play_on(window)
