"""The base of every panel. A panel keeps its picture, and redraws it only when what it shows changes."""

from abc import ABC, abstractmethod
from collections.abc import Callable

import pygame
from pygame import FRect, Vector2

from behave_studio.overlay.drawing import theme
from behave_studio.overlay.drawing.canvas import Canvas, Point
from behave_studio.overlay.drawing.viewport import Viewport
from behave_studio.overlay.keyboard.shortcut_keys import local_cap
from behave_studio.overlay.view_state import ViewState

Slide = Callable[[tuple[int, int]], None]
"""Follows the mouse, given its pixel on screen."""


class BasePanel(ABC):
    """Implement `draw`, and call `button` there for whatever can be clicked. Sizes are in layout units."""

    viewport: Viewport | None = None
    """Give a panel one, and the mouse and the zoom keys will move it."""
    background = theme.PANEL
    least_height: float | None = None
    """If it can do with less than its `height` when the window is short."""

    def __init__(self) -> None:
        self.area = pygame.Rect()
        self._picture = pygame.Surface((0, 0))
        self._scale = 1.0
        self._chosen: object = None
        self._drawn: object = None
        self._pointer: tuple[int, int] | None = None
        self._buttons: list[tuple[pygame.Rect, Callable[[], None]]] = []
        self._sliders: list[tuple[pygame.Rect, Callable[[float], None], pygame.Rect]] = []

    @abstractmethod
    def draw(self, canvas: Canvas, state: ViewState) -> None: ...

    def height(self, state: ViewState, ruler: Canvas, room: Vector2) -> float | None:
        """What it needs of the `room` that it shares with other panels, or None for whatever is left."""
        return None

    def depends_on(self, state: ViewState) -> object:
        """Something that compares equal for as long as the picture would be the same."""
        return state.shown

    def wheel(self, notches: Vector2, pixel: tuple[int, int]) -> None:
        if self.viewport and pygame.key.get_mods() & (pygame.KMOD_CTRL | pygame.KMOD_META):
            self.viewport.magnify(notches.y, self.in_units(pixel))
        elif self.viewport:
            self.viewport.pan(Vector2(-notches.x, notches.y) * 48)

    def in_units(self, pixel: tuple[int, int]) -> Vector2:
        return (Vector2(pixel) - self.area.topleft) / self._scale

    def drag(self, pixels: Vector2) -> None:
        if self.viewport:
            self.viewport.pan(pixels / self._scale)

    def button(self, canvas: Canvas, area: FRect, action: Callable[[], None]) -> bool:
        """Make `area` clickable, above earlier buttons. True if the mouse is on it."""
        pixels = _within_panel(canvas, area)
        self._buttons.append((pixels, action))
        return self._pointer is not None and pixels.collidepoint(self._pointer)

    def key_button(
        self,
        canvas: Canvas,
        at: Point,
        key: str,
        words: str,
        colour: theme.Colour,
        action: Callable[[], None],
    ) -> float:
        """A button that shows its key. Gives the width that it takes, with the gap after it."""
        (x, y), key = at, local_cap(key)
        pill = FRect(x, y - 11, sum(canvas.measure(text, theme.CAPTION) for text in (key, words)) + 32, 22)
        pointed = self.button(canvas, pill, action)
        canvas.box(pill, theme.mix(theme.PANEL, colour, 0.3 if pointed else 0.14), radius=5)
        canvas.text(words, (x + canvas.keycap(key, (x + 2, y)) + 8, y), theme.CAPTION, colour)
        return pill.width + 6

    def slider(self, canvas: Canvas, track: FRect, margin: Point, slide: Callable[[float], None]) -> None:
        """From a press near `track` until its release, `slide` hears how far along the mouse is, 0 to 1."""
        pixels = canvas.pixels(track).move(canvas.surface.get_abs_offset())
        self._sliders.append((_within_panel(canvas, track.inflate(*margin)), slide, pixels))

    def grip(self, position: tuple[int, int]) -> Slide | None:
        for area, slide, track in self._sliders:
            if area.move(self.area.topleft).collidepoint(position):
                left, width = self.area.left + track.left, max(1, track.width)
                return lambda to: slide(pygame.math.clamp((to[0] - left) / width, 0, 1))
        return None

    def click(self, position: tuple[int, int]) -> None:
        for area, action in reversed(self._buttons):
            if area.move(self.area.topleft).collidepoint(position):
                action()
                return

    def drop_picture(self) -> None:
        """For a panel that goes out of sight. Each picture takes a megabyte or more."""
        self._picture, self._chosen = pygame.Surface((0, 0)), None

    def show(self, screen: Canvas, state: ViewState, pointer: tuple[int, int] | None) -> None:
        """Put the panel on the screen, at `area`."""
        self._pointer = None
        if pointer and self.area.collidepoint(pointer):
            self._pointer = (pointer[0] - self.area.x, pointer[1] - self.area.y)
        chosen, wanted = (
            (self.area.size, screen.scale, state.choices),
            (self._pointer, state.debugger.versions.changes, self.depends_on(state)),
        )
        # What the user has done shows at once. What the game has done can wait for a quieter frame.
        if chosen != self._chosen or (wanted != self._drawn and state.pacer.allows(self)):
            if self._picture.size != self.area.size:
                self._picture = pygame.Surface(self.area.size, 0, screen.surface)
            self._picture.fill(self.background)
            self._buttons.clear()
            self._sliders.clear()
            self.draw(Canvas(self._picture, screen.scale), state)
            self._scale, self._chosen, self._drawn = screen.scale, chosen, wanted
        screen.surface.blit(self._picture, self.area)


def _within_panel(canvas: Canvas, area: FRect) -> pygame.Rect:
    return canvas.pixels(area).clip(canvas.surface.get_rect()).move(canvas.surface.get_abs_offset())


class ScrollingPanel(BasePanel):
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
