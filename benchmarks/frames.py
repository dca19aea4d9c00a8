"""What the benchmarks of the window share: opening it, pressing keys, and timing frames."""

import os
from collections.abc import Sequence
from statistics import mean, quantiles
from time import process_time

import psutil
import pygame
from verdict import Verdict

from behave_studio.match.match import Match
from behave_studio.overlay.window.window import Window
from behave_studio.runtime.watcher import Watcher

SIZE = (1280, 720)
FRAME_SECONDS = 1 / 60
FRAME_MS = 1000 * FRAME_SECONDS

# Everything is drawn, in software, but shown on no screen.
os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")


def open_window(match: Match, watcher: Watcher | None = None) -> Window:
    """With the debugger open, and the first frame, which loads fonts and paints sprites, behind it."""
    window = Window(match, watcher, SIZE)
    window.frame(0)
    return window


def press(*keys: int) -> None:
    """The next frame takes them from pygame's queue."""
    for key in keys:
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            pygame.event.post(pygame.Event(kind, key=key, mod=0, unicode="", scancode=0))


def click(at: tuple[int, int]) -> None:
    pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=at, rel=(0, 0), buttons=(0, 0, 0)))
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        pygame.event.post(pygame.Event(kind, pos=at, button=pygame.BUTTON_LEFT))


def frame_ms(window: Window, seconds: float = FRAME_SECONDS) -> float:
    """Plays and draws one frame, and returns its processor time."""
    began = process_time()
    window.frame(seconds)
    return 1000 * (process_time() - began)


def pace(what: str, frames: Sequence[float], *, is_judged: bool = True) -> Verdict:
    """`frames` are in milliseconds."""
    slow = quantiles(frames, n=100)[-1]
    measured = f"mean {mean(frames):.1f} ms, 99% within {slow:.1f} ms, worst {max(frames):.0f} ms"
    target = f"99% within {FRAME_MS:.1f} ms" if is_judged else ""
    return Verdict(what, f"{measured}, of {len(frames):,} frames", target, slow <= FRAME_MS or not is_judged)


def resident_megabytes() -> float:
    return psutil.Process().memory_info().rss / 2**20
