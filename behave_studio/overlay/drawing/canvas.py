"""Drawing in layout units, so that one piece of code serves every window size and zoom."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, pairwise
from typing import Literal

import pygame
from pygame import FRect, Vector2

from behave_studio.overlay.drawing import icons, text, theme
from behave_studio.overlay.drawing.theme import Colour, Style

Point = Vector2 | tuple[float, float]
_ANCHORS = {"left": 0.0, "centre": 0.5, "right": 1.0}


@dataclass(frozen=True)
class Canvas:
    """A surface with `scale` pixels to a unit, and the point (0, 0) at the pixel `origin`."""

    surface: pygame.Surface
    scale: float = 1.0
    origin: tuple[int, int] = (0, 0)

    @property
    def width(self) -> float:
        return self.surface.get_width() / self.scale

    @property
    def height(self) -> float:
        return self.surface.get_height() / self.scale

    def part(self, area: FRect) -> "Canvas":
        """A canvas that draws only inside `area`."""
        inside = self.pixels(area).clip(self.surface.get_rect())
        # An empty clip keeps its position, which may be off the surface.
        return Canvas(self.surface.subsurface(inside or pygame.Rect()), self.scale)

    def viewed(self, corner: Vector2, zoom: float) -> "Canvas":
        """The same surface, magnified, with `corner` at its top left."""
        scale = self.scale * zoom
        return Canvas(self.surface, scale, (round(-corner.x * scale), round(-corner.y * scale)))

    def pixel(self, point: Point) -> tuple[int, int]:
        return round(point[0] * self.scale) + self.origin[0], round(point[1] * self.scale) + self.origin[1]

    def pixels(self, area: FRect) -> pygame.Rect:
        (left, top), (right, bottom) = self.pixel(area.topleft), self.pixel(area.bottomright)
        return pygame.Rect(left, top, right - left, bottom - top)

    def measure(self, words: str, style: Style) -> float:
        return text.width(words, *self._font(style)) / self.scale

    def wrap(self, words: str, style: Style, room: float, most: int) -> tuple[str, ...]:
        return text.wrapped(words, *self._font(style), round(room * self.scale), most)

    def text(
        self,
        words: str,
        at: Point,
        style: Style = theme.BODY,
        colour: Colour = theme.TEXT,
        room: float | None = None,
        align: Literal["left", "centre", "right"] = "left",
    ) -> float:
        """Draw one line whose middle is at the height of `at`, and return its width."""
        font = self._font(style)
        if room is not None:
            words = text.shortened(words, *font, round(room * self.scale))
        image = text.rendered(words, *font, colour)
        x, y = self.pixel(at)
        self.surface.blit(image, (x - round(image.width * _ANCHORS[align]), y - (image.height + 1) // 2))
        return image.width / self.scale

    def box(
        self, area: FRect, fill: Colour | None, border: Colour | None = None, radius: float = 0, edge: int = 1
    ) -> None:
        pixels, corner = self.pixels(area), round(radius * self.scale)
        if fill:
            pygame.draw.rect(self.surface, fill, pixels, border_radius=corner)
        if border:
            pygame.draw.rect(self.surface, border, pixels, edge, border_radius=corner)

    def rule(self, start: Point, end: Point, colour: Colour = theme.LINE) -> None:
        pygame.draw.line(self.surface, colour, self.pixel(start), self.pixel(end))

    def curve(self, points: Sequence[Point], colour: Colour, thick: bool = False) -> None:
        pixels = [self._exact(point) for point in points]
        for dx, dy in ((-0.6, 0), (0.6, 0), (0, -0.6), (0, 0.6)) if thick else ((0, 0),):
            pygame.draw.aalines(self.surface, colour, False, [(x + dx, y + dy) for x, y in pixels])

    def dashes(self, points: Sequence[Point], colour: Colour, length: float = 4) -> None:
        """Dashes and gaps of that length, along the line through the points."""
        travelled = 0.0
        for start, end in pairwise(map(Vector2, points)):
            distance = start.distance_to(end)
            for offset in count(-(travelled % (2 * length)), 2 * length):
                if offset >= distance:
                    break
                if offset + length > 0:
                    ends = [start.move_towards(end, max(0, along)) for along in (offset, offset + length)]
                    self.curve(ends, colour)
            travelled += distance

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        pixels = [self._exact(point) for point in points]
        pygame.draw.polygon(self.surface, colour, pixels)
        pygame.draw.aalines(self.surface, colour, True, pixels)

    def icon(self, name: str, centre: Point, colour: Colour, size: float = 14) -> None:
        image = icons.icon(name, max(2, round(size * self.scale)), colour)
        self.surface.blit(image, image.get_rect(center=self.pixel(centre)))

    def keycap_width(self, key: str) -> float:
        return max(19, self.measure(key, theme.CAPTION) + 10)

    def keycap(self, key: str, at: Point) -> float:
        """Draw a key's name as a key, and return its width."""
        cap = FRect(at[0], at[1] - 9, self.keycap_width(key), 18)
        self.box(cap, theme.RAISED, theme.LINE, 4)
        self.text(key, cap.center, theme.CAPTION, align="centre")
        return cap.width

    def _exact(self, point: Point) -> tuple[float, float]:
        return point[0] * self.scale + self.origin[0], point[1] * self.scale + self.origin[1]

    def _font(self, style: Style) -> tuple[str, int]:
        return style.file, max(4, round(style.size * self.scale))
