"""A Bomberman match in the debugger's window."""

from functools import cache

from behave_bomberman import host
from behave_bomberman.game import BombermanGame
from behave_studio.match.match import Match, Observer
from behave_studio.match.seats import take_seats
from behave_studio.overlay.window.window import Window
from debugger_support import Driver


@cache
def _usual_seats():
    return take_seats(("raider", "classic") * 2, host)


def bomberman_match(*bots, **options):
    return Match(BombermanGame(), take_seats(bots, host) if bots else _usual_seats(), **options)


def open_on(match, ticks=0, watcher=None):
    window = Window(match, watcher)
    if ticks:
        window.advance(ticks)
    window.frame(0)
    return window, Driver(window.overlay, window.frame)


def play(window, seconds):
    for _ in range(round(seconds * 10)):
        window.frame(0.1)


class Hashes(Observer):
    def __init__(self, match):
        self.match, self.by_tick = match, {}
        match.observe(self)

    def stepped(self, commands, happenings):
        self.by_tick[self.match.world.tick] = self.match.world.state_hash()
