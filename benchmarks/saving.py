"""From saving a 200-line bot to the first frame in which all eight of its agents run the new version.

The window plays in real time and the watcher loads on its own thread, so these are wall times.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import pygame
from frames import open_window
from verdict import Verdict

from behave_bomberman import host
from behave_studio import Watcher
from behave_studio.match.hosts import game_of
from behave_studio.match.match import Match
from behave_studio.match.seats import take_seats
from behave_studio.overlay.window.window import Window

LINES, AGENTS, SAVES = 200, 8, 20
MOST_LATENCY_MS, LONGEST_FRAME_MS = 200, 33
SETTLING_FRAMES = 20
"""After each reload: the panels are laid out again only at the next decision."""
PATIENCE_SECONDS = 10


def champion_in_one_file() -> str:
    """With its libraries written into it, so that each save has all of it to parse."""
    (seat,) = take_seats(["champion"], host)
    sections: dict[str, str] = {}
    for text in seat.behaviour.bundle["files"].values():
        for name, body in re.findall(r"^(\w+):\n((?: .*\n|\n)+)", text, re.MULTILINE):
            for overridden in re.findall(r"^  \w+:", sections.get(name, ""), re.MULTILINE):
                body = re.sub(rf"^{overridden}.*\n", "", body, flags=re.MULTILINE)
            sections[name] = sections.get(name, "") + body
    return "".join(f"{name}:\n{body}" for name, body in sections.items())


class Session:
    """The loop of `Window.run`, with each frame timed."""

    def __init__(self, window: Window) -> None:
        self.window = window
        self.frames: list[float] = []
        self._clock = pygame.time.Clock()

    def play(self, frames: int) -> None:
        for _ in range(frames):
            seconds, began = self._clock.tick(60) / 1000, perf_counter()
            self.window.frame(seconds)
            self.frames.append(1000 * (perf_counter() - began))

    def save(self, file: Path, text: str) -> float:
        """Returns the milliseconds until it was live and drawn."""
        agents, began = self.window.match.agents, perf_counter()
        file.write_text(text, encoding="utf-8")
        while any(agent.behaviour.bundle["files"][str(file)] != text for agent in agents.values()):
            if perf_counter() - began > PATIENCE_SECONDS:
                raise RuntimeError("a save never went live")
            self.play(1)
        return 1000 * (perf_counter() - began)


def measure() -> Iterator[Verdict]:
    text = champion_in_one_file()
    lines = len(text.splitlines())
    with TemporaryDirectory() as folder:
        file = Path(folder, "bot.yaml").resolve()
        file.write_text(text, encoding="utf-8")
        match = Match(game_of(host), take_seats([str(file)] * AGENTS, host), seed=1)
        with Watcher(match.seats[0].behaviour) as watcher:
            session, latencies = Session(open_window(match, watcher)), []
            session.play(3 * 60)
            session.frames.clear()
            for save in range(SAVES):
                latencies.append(session.save(file, text.replace("for: 1s", f"for: {1001 + save}ms")))
                session.play(SETTLING_FRAMES)
    if lines < LINES or len(match.agents) < AGENTS or "for: 1s" not in text:
        raise RuntimeError(f"the workload has changed: {lines} lines and {len(match.agents)} agents")
    yield Verdict(
        f"save to live, {lines} lines, {AGENTS} agents",
        f"median {median(latencies):.0f} ms, worst {max(latencies):.0f} ms, of {SAVES} saves",
        f"{MOST_LATENCY_MS} ms or less",
        max(latencies) <= MOST_LATENCY_MS,
    )
    yield Verdict(
        "the longest frame meanwhile, with the debugger open",
        f"{max(session.frames):.0f} ms, of {len(session.frames)} frames",
        f"{LONGEST_FRAME_MS} ms or less",
        max(session.frames) <= LONGEST_FRAME_MS,
    )
