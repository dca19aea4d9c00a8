"""500 ants: frame times without and with the debugger, and the cost of an ant from 100 to 5,000."""

import gc
import time
from collections.abc import Callable, Iterator
from statistics import mean
from typing import NamedTuple

import pygame
from colony import new_match, scaled_level
from frames import SIZE, frame_ms, open_window, pace, press, resident_megabytes
from verdict import Verdict

from behave_studio import Behaviour, Watcher, load
from behave_studio.match.match import Match
from behave_studio.overlay.window.window import Window
from behave_studio.runtime.reload.result import Reload

SIMULATION_MS = 7
FLAT = 1.25
"""How many times its cost among 100 an ant may cost in a larger crowd."""
WARM_UP_SECONDS, TIMED_SECONDS = 2, 2
WINDOW_FRAMES = 400
LONGEST_FRAME_MS, SETTLING_FRAMES, RELOADS = 33, 40, 5


class Cost(NamedTuple):
    """In microseconds."""

    ant_frame: float
    decision: float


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


def without_debugger(seconds: int) -> Iterator[Verdict]:
    pygame.init()
    surface, match = pygame.display.set_mode(SIZE), new_match()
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
    yield Verdict(
        "500 ants, deciding and simulating",
        f"{mean(steps):.1f} ms a frame",
        f"{SIMULATION_MS} ms or less",
        mean(steps) <= SIMULATION_MS,
    )
    yield pace("500 ants, with drawing", frames)


def window_pace(what: str, window: Window) -> Verdict:
    frames = []
    for _ in range(WINDOW_FRAMES):
        window.playback.paused = False  # a breakpoint pauses it
        frames.append(frame_ms(window))
    return pace(f"500 ants in the window, {what}", frames, is_judged=False)


def reload_frames(match: Match, old: Behaviour, frame: Callable[[], float]) -> list[float]:
    """Until no ant runs the old version, and on while its trees are freed."""
    frames = []
    while any(agent.behaviour is old for agent in match.agents.values()):
        frames.append(frame())
    return frames + [frame() for _ in range(SETTLING_FRAMES)]


def reload_in_window(window: Window) -> list[float]:
    playing = window.overlay.state.agents.groups["ant"].behaviour
    ant = load(playing.file, playing.host)
    window.watcher = Watcher()
    window.watcher._ready.append(Reload(ant.file, ant, ()))
    return reload_frames(window.match, playing, lambda: frame_ms(window))


def reload_in_own_loop(match: Match) -> list[float]:
    """A frame is `Watcher.update` and a step."""
    playing = next(agent.behaviour for agent in match.agents.values() if agent.behaviour.name == "ant")
    ant, watcher = load(playing.file, playing.host), Watcher()
    watcher.close()  # so that only the save below arrives

    def frame() -> float:
        began = time.process_time()
        watcher.update(match.agents.values())
        match.step()
        return 1000 * (time.process_time() - began)

    watcher._ready.append(Reload(ant.file, ant, ()))
    return reload_frames(match, playing, frame)


def in_own_loop() -> Iterator[Verdict]:
    match = new_match()
    while match.time < WARM_UP_SECONDS:
        match.step()
    frames = [ms for _ in range(RELOADS) for ms in reload_in_own_loop(match)]
    yield reload_verdict("reloading every ant in a game's own loop, collecting as Python does", frames)
    gc.collect()
    gc.freeze()
    frames = reload_in_own_loop(match)
    gc.unfreeze()
    yield reload_verdict("the first reload in a game that has called gc.freeze", frames)


def reload_verdict(what: str, frames: list[float]) -> Verdict:
    measured = f"{max(frames):.0f} ms, the longest of {len(frames)} frames"
    return Verdict(what, measured, f"{LONGEST_FRAME_MS} ms or less", max(frames) <= LONGEST_FRAME_MS)


def with_debugger() -> Iterator[Verdict]:
    window = open_window(new_match())
    match, state = window.match, window.overlay.state
    window.advance(10 * match.game.ticks_per_second)
    before, began = resident_megabytes(), match.time
    yield window_pace("debugger open", window)
    press(pygame.K_F2)
    yield window_pace("debugger closed", window)
    press(pygame.K_F2)
    frame_ms(window)  # it draws the meadow afresh at its new size, which is no part of a reload
    yield Verdict(
        "history and journal", f"{(resident_megabytes() - before) / (match.time - began):.1f} MB a second"
    )
    yield reload_verdict(
        "reloading every ant", [ms for _ in range(RELOADS) for ms in reload_in_window(window)]
    )
    (on_faults,) = window.debugger.breakpoints
    state.switch_breakpoint(on_faults)
    yield window_pace("every ant traced for a breakpoint", window)


def cost_of_an_ant() -> Iterator[Verdict]:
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


def measure() -> Iterator[Verdict]:
    # First, because a window changes how the whole process collects garbage.
    yield from in_own_loop()
    gc.collect()
    yield from without_debugger(seconds=15)
    yield from with_debugger()
    yield from cost_of_an_ant()
