"""Drives the debugger as a person does: by input events, and by reading what is on screen."""

from dataclasses import dataclass, field
from unittest.mock import patch

import pygame

from behave_studio import Agent, Context, Grid, Host, PriorityMap, load
from behave_studio.debugger.debugger import Debugger
from behave_studio.overlay.debugger_view import DebuggerView
from behave_studio.overlay.drawing import theme
from behave_studio.overlay.drawing.canvas import Canvas
from behave_studio.overlay.panels.base import BasePanel

FRAME = 1 / 60


class Driver:
    """`frame` is one turn of some loop that reads pygame's events and draws `overlay`."""

    def __init__(self, overlay, frame):
        self.overlay, self.state, self.frame = overlay, overlay.state, frame
        self.debugger = overlay.state.debugger

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, **fields))

    def press(self, *keys):
        for key in keys:
            self.post(pygame.KEYDOWN, key=key, mod=0, scancode=0, unicode="")
            self.post(pygame.KEYUP, key=key, mod=0, scancode=0, unicode="")
            self.frame(0)

    def point(self, at):
        self.post(pygame.MOUSEMOTION, pos=at, rel=(0, 0), buttons=(0, 0, 0))
        self.frame(0)

    def click(self, at):
        self.drag(at, at)

    def drag(self, start, end):
        self.post(pygame.MOUSEBUTTONDOWN, pos=start, button=1)
        self.post(pygame.MOUSEMOTION, pos=end, rel=(end[0] - start[0], end[1] - start[1]), buttons=(1, 0, 0))
        self.post(pygame.MOUSEBUTTONUP, pos=end, button=1)
        self.frame(0)

    def wheel(self, at, notches):
        self.point(at)
        self.post(pygame.MOUSEWHEEL, x=0, y=notches)
        self.frame(0)

    def written(self, panel=None):
        """(words, where on screen) for all that is written; with `panel`, only in that class of panel."""
        found, showing = [], [None]
        write, show = Canvas.text, BasePanel.show

        def watched_show(self, *arguments):
            showing[0] = self
            show(self, *arguments)
            showing[0] = None

        def watched_write(canvas, words, at, *arguments, **named):
            width = write(canvas, words, at, *arguments, **named)
            pixel = pygame.Vector2(canvas.pixel(at))
            wanted = panel is None or isinstance(showing[0], panel)
            if width and wanted and canvas.surface.get_rect().collidepoint(pixel):
                pixel += canvas.surface.get_abs_offset()
                pixel += showing[0].area.topleft if showing[0] else (0, 0)
                found.append((words, (int(pixel.x), int(pixel.y))))
            return width

        self.state.revision += 1
        with patch.object(Canvas, "text", watched_write), patch.object(BasePanel, "show", watched_show):
            self.frame(0)
        return found

    def words(self, panel=None):
        return [words for words, _ in self.written(panel)]

    def text(self, panel=None):
        return " ".join(self.words(panel))

    def find(self, words, panel=None):
        return next(at for written, at in self.written(panel) if written == words)


@dataclass
class Guard:
    noise: float = 0.0
    coins: dict = field(default_factory=lambda: {(3, 1): 1.0})
    yard: Grid = field(default_factory=lambda: Grid(6, 4))


guards = Host("guards")
guards.event("alarm")


@guards.sense
def noise(me) -> float:
    return me.noise


@guards.action
def patrol(me):
    """Walks the walls."""
    while True:
        yield


@guards.action
def climb(me, context: Context, map: PriorityMap):
    while True:
        map.read()
        context.sketch("route", [(0, 0), (1, 0), (2, 0)])
        yield


@guards.action
def stumble(me):
    raise RuntimeError("a loose <b>stone</b>")


@guards.grid
def yard(me):
    return me.yard, (0, 0)


@guards.layer
def coins(me):
    """Where coins lie."""
    return me.coins


@guards.layer
def traps(me):
    return {(3, 1): 1.0, (5, 3): 1.0}


class OwnLoop(Driver):
    """Somebody's own game, with one guard and no Match."""

    tile = 60

    def __init__(self, folder, source, size=(1280, 720)):
        self.file = folder / "guard.yaml"
        self.file.write_text(source, encoding="utf-8")
        self.surface, self.body, self.now = pygame.Surface(size), Guard(), 0.0
        self.agent = Agent(load(self.file, guards), self.body)
        self.unused = []
        super().__init__(DebuggerView(Debugger(60), lambda seat: theme.INFO), self._frame)
        self.debugger.add(self.agent, 0, self.agent.behaviour.name, self.agent.behaviour.name, 0)
        self.tick()

    def tick(self):
        self.agent.tick(self.now)
        self.now += 0.1
        self.frame(FRAME)

    def rewrite(self, old, new):
        self.file.write_text(self.file.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
        self.agent.reload(load(self.file, guards))
        self.tick()

    def tile_rect(self, tile):
        return pygame.Rect(100 + tile[0] * self.tile, 100 + tile[1] * self.tile, self.tile, self.tile)

    def actor_rects(self):
        return {0: self.tile_rect((0, 0))}

    def _frame(self, seconds):
        self.unused += [event for event in pygame.event.get() if not self.overlay.handle(event)]
        self.debugger.update(seconds)
        self.overlay.update()
        self.surface.fill("black")
        self.overlay.draw(self.surface, seconds, self)
