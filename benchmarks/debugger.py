"""A 3-minute round of eight bots with the debugger open: every frame of it, and then rewinding it."""

from collections.abc import Iterator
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
    yield Verdict(
        f"history of {match.time:.0f} s and {match.decisions:,} decisions",
        f"{resident_megabytes() - before:.0f} MB",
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


def play_on(window: Window) -> Verdict:
    match, spent = window.match, 0.0
    rewinding.seek(window.overlay.state, window.history.last - 1)
    press(pygame.K_l)
    while window.match is match:
        spent += frame_ms(window, 0)
    return Verdict("playing on from the last tick, which runs the round again", f"{spent / 1000:.1f} s")


def measure() -> Iterator[Verdict]:
    window = open_window(Match(game_of(host), take_seats(BOTS, host), seed=2))
    yield from watch_round(window)
    yield rewind(window, "with the map that was watched", pygame.K_1)
    yield rewind(window, "with another bot's map", pygame.K_2)
    yield play_on(window)
