"""What every panel is: a picture of the debugger's state, redrawn only when that changes."""

from abc import ABC, abstractmethod
from collections.abc import Callable

import pygame
from pygame import FRect, Vector2

from behave_studio.debugger import theme
from behave_studio.debugger.canvas import Canvas
from behave_studio.debugger.state import DebuggerState
from behave_studio.debugger.viewport import Viewport


class Panel(ABC):
    """Implement `draw`, and call `button` there for whatever can be clicked. Sizes are in layout units."""

    viewport: Viewport | None = None
    """Give a panel one, and the mouse and the zoom keys will move it."""
    background = theme.PANEL

    def __init__(self) -> None:
        self.area = pygame.Rect()
        self._picture = pygame.Surface((0, 0))
        self._drawn: object = None
        self._pointer: tuple[int, int] | None = None
        self._buttons: list[tuple[pygame.Rect, Callable[[], None]]] = []

    @abstractmethod
    def draw(self, canvas: Canvas, state: DebuggerState) -> None: ...

    def height(self, state: DebuggerState, ruler: Canvas, room: Vector2) -> float | None:
        """What it needs of the `room` that it shares with other panels, or None for whatever is left."""
        return None

    def depends_on(self, state: DebuggerState) -> object:
        """Something that compares equal for as long as the picture would be the same."""
        return state.shown

    def wheel(self, notches: Vector2, at: Vector2) -> None:
        if self.viewport and pygame.key.get_mods() & (pygame.KMOD_CTRL | pygame.KMOD_META):
            self.viewport.magnify(notches.y, at)
        elif self.viewport:
            self.viewport.pan(Vector2(-notches.x, notches.y) * 48)

    def drag(self, by: Vector2) -> None:
        if self.viewport:
            self.viewport.pan(by)

    def button(self, canvas: Canvas, area: FRect, action: Callable[[], None]) -> bool:
        """Make `area` clickable, above earlier buttons. True if the mouse is on it."""
        pixels = canvas.pixels(area).clip(canvas.surface.get_rect()).move(canvas.surface.get_abs_offset())
        self._buttons.append((pixels, action))
        return self._pointer is not None and pixels.collidepoint(self._pointer)

    def click(self, position: tuple[int, int]) -> None:
        for area, action in reversed(self._buttons):
            if area.move(self.area.topleft).collidepoint(position):
                action()
                return

    def show(self, screen: Canvas, state: DebuggerState, pointer: tuple[int, int] | None) -> None:
        """Put the panel on the screen, at `area`."""
        self._pointer = None
        if pointer and self.area.collidepoint(pointer):
            self._pointer = (pointer[0] - self.area.x, pointer[1] - self.area.y)
        wanted = (self.area.size, screen.scale, self._pointer, state.choices, self.depends_on(state))
        if wanted != self._drawn:
            if self._picture.size != self.area.size:
                self._picture = pygame.Surface(self.area.size, 0, screen.surface)
            self._picture.fill(self.background)
            self._buttons.clear()
            self.draw(Canvas(self._picture, screen.scale), state)
            self._drawn = wanted
        screen.surface.blit(self._picture, self.area)


class ScrollingPanel(Panel):
    """A panel whose content may be larger than itself."""

    viewport: Viewport

    def __init__(self) -> None:
        super().__init__()
        self.viewport = Viewport()

    def scrolled(self, canvas: Canvas, content: Vector2, centred: bool = False) -> Canvas:
        """The canvas to draw content of that size on. Draws a thumb for each way that it overflows."""
        size = Vector2(canvas.width, canvas.height)
        self.viewport.confine(content, size, centred)
        seen = self.viewport.seen(size)
        if content.y > seen.height + 1:
            top, length = seen.top / content.y * size.y, seen.height / content.y * size.y
            canvas.box(FRect(size.x - 5, top, 3, max(length, 8)), theme.FAINT, radius=1)
        if content.x > seen.width + 1:
            left, length = seen.left / content.x * size.x, seen.width / content.x * size.x
            canvas.box(FRect(left, size.y - 5, max(length, 8), 3), theme.FAINT, radius=1)
        return canvas.viewed(self.viewport.corner, self.viewport.zoom)

    def offer_to_follow(self, canvas: Canvas) -> None:
        """For a panel that follows what is active: a way back, once the user has moved the view."""
        if not self.viewport.follows:
            pill = FRect(canvas.width - 70, canvas.height - 28, 58, 20)
            pointed = self.button(canvas, pill, self.viewport.reset)
            canvas.box(pill, theme.LINE if pointed else theme.RAISED, theme.FAINT, 10)
            canvas.text("Follow", pill.center, theme.CAPTION, align="centre")
