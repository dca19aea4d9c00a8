"""An hour of game time in the window for each cast: at eight times the speed, with input and 1,000 saves."""

import faulthandler
import math
import shutil
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pygame
from frames import click, open_window, press, resident_megabytes
from soak_casts import CASTS, Cast
from soak_saves import Saver
from verdict import Verdict, flatness

from behave_studio import Watcher
from behave_studio.match.hosts import game_of
from behave_studio.match.match import Match, Observer
from behave_studio.match.seats import take_seats
from behave_studio.overlay.window.window import Window
from behave_studio.registry import installed_host

SAVES_AN_HOUR = 1000
FRAME_SECONDS = 1 / 20
KEYS = (pygame.K_t, pygame.K_TAB, pygame.K_m, pygame.K_RIGHTBRACKET, pygame.K_F6, pygame.K_F5)
REWINDING_SHARE = 0.1
PATIENCE_SECONDS, HANG_SECONDS = 10, 120


class Soak(Observer):
    def __init__(self, window: Window, saver: Saver) -> None:
        self.frames = 0
        self.megabytes: list[float] = []
        """As each round starts. The journal, which has a limit of its own, is left out."""
        self._window, self._saver, self._random = window, saver, Random(0)
        self._ticks = 0
        window.match.observe(self)

    @property
    def game_seconds(self) -> float:
        return self._ticks / self._window.match.game.ticks_per_second

    def stepped(self, commands: object, happenings: object) -> None:
        self._ticks += 1

    def round_started(self) -> None:
        self.megabytes.append(resident_megabytes() - self._window.journal.size / 2**20)

    def play_until(self, game_seconds: float) -> None:
        """One save, some input, and the frames that follow."""
        self._saver.save()
        press(self._random.choice(KEYS))
        click(self._random.choice([*self._window.view.actor_rects().values(), pygame.Rect()]).center)
        self._frame(FRAME_SECONDS)
        if self._random.random() < REWINDING_SHARE:
            self._look_back()
        while self.game_seconds < game_seconds:
            self._frame(FRAME_SECONDS)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self._saver.is_waiting and time.monotonic() < deadline:
            time.sleep(FRAME_SECONDS)
            self._frame(0)
        self._saver.check()

    def _look_back(self) -> None:
        for key in (pygame.K_PAGEUP, pygame.K_COMMA, pygame.K_HOME, pygame.K_END):
            press(key)
            self._frame(0)
        press(pygame.K_p)

    def _frame(self, seconds: float) -> None:
        self._window.frame(seconds)
        self.frames += 1


def measure(minutes: int) -> Iterator[Verdict]:
    for name, cast in CASTS.items():
        for verdict in _soak(cast, minutes):
            yield verdict._replace(what=f"{name}: {verdict.what}")


def _soak(cast: Cast, minutes: int) -> Iterator[Verdict]:
    host = installed_host(cast.host)
    saves = math.ceil(SAVES_AN_HOUR * minutes / 60)
    with TemporaryDirectory() as temporary:
        folder = Path(shutil.copytree(host.behaviours, Path(temporary, "bots"))).resolve()
        seats = take_seats([str(folder / f"{bot}.yaml") for bot in cast.bots], host)
        match = Match(game_of(host), seats, seed=1, rounds=9999, teams=cast.teams)
        with Watcher(*(seat.behaviour for seat in seats)) as watcher:
            saver = Saver(folder, match, cast.edits)
            soak = Soak(open_window(match, watcher), saver)
            press(*[pygame.K_EQUALS] * 3)
            for save in range(1, saves + 1):
                # A hang cannot report itself: this prints where it is stuck, and ends the run.
                faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
                soak.play_until(save * 3600 / SAVES_AN_HOUR)
                if save % 100 == 0:
                    print(f"{save} saves, round {match.round + 1}, {soak.megabytes[-1]:.0f} MB", flush=True)
            faulthandler.cancel_dump_traceback_later()
    faults = [fault for seat in range(len(seats)) for fault in match.faults(seat)]
    for fault in faults:
        print(fault)
    played = f"{soak.game_seconds / 60:.0f} minutes of game time, {match.round + 1} rounds"
    yield Verdict("faults", f"{len(faults)}, in {played} and {soak.frames:,} frames", "none", not faults)
    yield Verdict(
        "saves that did not go live, or that displaced the last good version",
        f"{len(saver.failures)}, of {saver.good} good and {saver.broken} broken",
        "none",
        not saver.failures,
    )
    yield flatness("memory as a round starts", soak.megabytes, "MB")
