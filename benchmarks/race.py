"""Times a behaviour against the same thing written for another library."""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from verdict import Verdict

from behave_studio import Agent, Host, load

Tick = Callable[[int], object]
"""Plays the frame of that number."""

FRAME_SECONDS = 1 / 60
LAPS = 25


def agent_of(text: str, host: Host, body: object) -> Agent:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "bot.yaml")
        path.write_text(text, encoding="utf-8")
        return Agent(load(path, host), body, strict=True)


def race(what: str, ours: Tick, rival: str, theirs: Tick, *, frames: int, least: float) -> Verdict:
    """The two take turns at the same frames, and each one's best lap of processor time counts."""
    laps = [
        [_seconds(tick, range(lap * frames, (lap + 1) * frames)) for tick in (ours, theirs)]
        for lap in range(LAPS)
    ]
    our_time, their_time = (1e6 * min(times) / frames for times in zip(*laps, strict=True))
    ratio = their_time / our_time
    measured = f"{our_time:.1f} µs a tick, {rival} {their_time:.1f} µs: {ratio:.1f} times as fast"
    return Verdict(what, measured, f"{least:g} or more", ratio >= least)


def require_same_work(what: str, ours: object, theirs: object) -> None:
    if ours != theirs:
        raise RuntimeError(f"{what}: the two sides did different work: {ours} and {theirs}")


def _seconds(tick: Tick, frames: range) -> float:
    began = time.process_time()
    for frame in frames:
        tick(frame)
    return time.process_time() - began
