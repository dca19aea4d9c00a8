"""Drawing in the menus' own units: a page of 1280 x 720, scaled to fit the window and centred in it."""

import textwrap
from collections.abc import Callable

import pygame

from behave_bomberman.view.lettering import Lettering, put
from behave_bomberman.view.palette import LINE, PANEL, TEXT, Colour

WIDTH, HEIGHT = 1280, 720
Box = tuple[float, float, float, float]
Point = tuple[float, float]
_LETTERS_AN_EM = 1.9


class Sheet:
    def __init__(self, surface: pygame.Surface, lettering: Lettering) -> None:
        self.surface = surface
        self.lettering = lettering
        self.scale = max(0.2, min(surface.width / WIDTH, surface.height / HEIGHT))

    def pixels(self, length: float) -> int:
        return max(1, round(length * self.scale))

    def point(self, x: float, y: float) -> tuple[int, int]:
        return (
            round(self.surface.width / 2 + (x - WIDTH / 2) * self.scale),
            round(self.surface.height / 2 + (y - HEIGHT / 2) * self.scale),
        )

    def rect(self, box: Box) -> pygame.Rect:
        x, y, width, height = box
        return pygame.Rect(self.point(x, y), (self.pixels(width), self.pixels(height)))

    def panel(self, box: Box, fill: Colour = PANEL, edge: Colour = LINE, radius: float = 16) -> None:
        rect, corner = self.rect(box), self.pixels(radius)
        pygame.draw.rect(self.surface, fill, rect, border_radius=corner)
        pygame.draw.rect(self.surface, edge, rect, self.pixels(2), corner)

    def text(
        self,
        words: str,
        size: float,
        colour: Colour = TEXT,
        *,
        bold: bool = True,
        width: float | None = None,
        **anchor: Point,
    ) -> None:
        """One line, placed by a named point such as `midleft=(x, y)`, and cut short at `width`."""
        room = None if width is None else width * self.scale
        self.picture(self.lettering.line(words, size * self.scale, colour, bold=bold, width=room), **anchor)

    def paragraph(
        self, words: str, size: float, colour: Colour, topleft: Point, width: float, lines: int
    ) -> None:
        """Wrapped to `width`, and cut short after so many `lines`."""
        letters = int(width / size * _LETTERS_AN_EM)
        wrapper = textwrap.TextWrapper(letters, max_lines=lines, placeholder="…")
        rows = [row for line in words.splitlines() for row in wrapper.wrap(line)]
        for index, row in enumerate(rows[:lines]):
            place = topleft[0], topleft[1] + index * size * 1.35
            self.text(row, size, colour, bold=False, width=width, topleft=place)

    def sprite(
        self, draw: Callable[..., pygame.Surface], size: float, *args: object, **anchor: Point
    ) -> None:
        """One of the game's sprites, whose function takes its size in pixels first."""
        self.picture(draw(self.pixels(size), *args), **anchor)

    def picture(self, picture: pygame.Surface, **anchor: Point) -> None:
        put(self.surface, picture, **{name: self.point(*place) for name, place in anchor.items()})
