"""Measures and paints boxes, labels and arrows. Sizes are in points, which `scale` turns into pixels."""

from itertools import pairwise

import pygame
from pygame import Vector2

from behave_studio.diagram import colours
from behave_studio.diagram.layout import PADDING, Area, Layout, Point
from behave_studio.diagram.model import Arrow, Box, Line, Tone
from behave_studio.fonts import font_for, font_path

_REGULAR, _BOLD = "NotoSans-Regular.ttf", "NotoSans-Bold.ttf"
_FONTS: dict[Tone, tuple[str, float]] = {
    "title": (_BOLD, 14),
    "flow": (_BOLD, 12.5),
    "note": (_REGULAR, 11.5),
}
_PLAIN = (_REGULAR, 12.5)
_LEADING = 1.45
_INDENT, _MARK_GAP = 14, 7
_BOX_MARGIN, _LABEL_MARGIN, _HEADING_MARGIN = Vector2(11, 6), Vector2(6, 2), Vector2(PADDING, 9)
_START_SIZE = 14
_HEAD_LENGTH, _HEAD_WIDTH = 9, 4


class Painter:
    def __init__(self, scale: float) -> None:
        pygame.font.init()
        self._scale = scale
        self._fonts: dict[tuple[str, float], pygame.Font] = {}
        self._surface, self._origin = pygame.Surface((0, 0)), Vector2()

    def aim(self, surface: pygame.Surface, origin: Point) -> None:
        """Paint on `surface` from now on, with (0, 0) at `origin`."""
        self._surface, self._origin = surface, Vector2(origin)

    def measure(self, part: Box | Arrow) -> Point:
        if not part.lines:
            return _START_SIZE, _START_SIZE
        width, height = self.text_size(part.lines) + 2 * _margin(part)
        return width, height

    def text_size(self, lines: list[Line], zoom: float = 1) -> Vector2:
        width = max(self._text_start(line) + self._width(line.text, line.tone, zoom) for line in lines)
        return Vector2(width, sum(_height(line) for line in lines) * zoom)

    def panel(self, layout: Layout) -> None:
        for part, area in layout.areas.items():
            if isinstance(part, Box):
                self._box(part, area)
        for arrow, points in layout.routes.items():
            self._arrow(arrow, points)
        for part, area in layout.areas.items():
            if isinstance(part, Arrow):
                self._plate(area, colours.Paint(colours.PAGE, colours.BOXES["panel"].edge), 9, 1)
            if part.lines:
                spare = 0 if isinstance(part, Box) and part.children else area.height - self.measure(part)[1]
                self.text(part.lines, Vector2(area.x, area.y + spare / 2) + _margin(part))

    def text(self, lines: list[Line], corner: Vector2, zoom: float = 1) -> None:
        x, y = corner
        for line in lines:
            y += _height(line) * zoom
            baseline = y - 0.27 * _height(line) * zoom
            self._write(line.mark, "note", (x + line.indent * _INDENT, baseline), zoom)
            self._write(line.text, line.tone, (x + self._text_start(line), baseline), zoom)

    def _font(self, text: str, tone: Tone, zoom: float) -> pygame.Font:
        file, size = _FONTS.get(tone, _PLAIN)
        key = font_for(text, file), size * zoom
        if key not in self._fonts:
            self._fonts[key] = pygame.Font(font_path(key[0]), round(key[1] * self._scale))
        return self._fonts[key]

    def _width(self, text: str, tone: Tone, zoom: float = 1) -> float:
        return self._font(text, tone, zoom).size(text)[0] / self._scale

    def _text_start(self, line: Line) -> float:
        return line.indent * _INDENT + (self._width(line.mark, "note") + _MARK_GAP if line.mark else 0)

    def _pixel(self, point: Point | Vector2) -> Vector2:
        return (self._origin + point) * self._scale

    def _write(self, text: str, tone: Tone, baseline: Point, zoom: float) -> None:
        if self._width(text, tone, zoom):  # SDL_ttf refuses text with no width
            font = self._font(text, tone, zoom)
            image = font.render(text, True, colours.TEXT[tone])
            self._surface.blit(image, self._pixel(baseline) - (0, font.get_ascent()))

    def _plate(self, area: Area, paint: colours.Paint, radius: float, edge: float) -> None:
        rect = pygame.Rect(self._pixel(area[:2]), Vector2(area[2:]) * self._scale)
        for colour, inset in ((paint.edge, 0), (paint.fill, round(edge * self._scale))):
            corner = max(0, round(radius * self._scale) - inset)
            pygame.draw.rect(
                self._surface, colour, rect.inflate(-2 * inset, -2 * inset), border_radius=corner
            )

    def _box(self, box: Box, area: Area) -> None:
        paint = colours.BOXES[box.role]
        radius = {"flow": 2, "link": 2, "any": 15, "memory": 15, "condition": 15}.get(box.role, 8)
        self._plate(area, paint, radius, 1.5 if box.role in ("state", "group", "region", "final") else 1)
        if box.role in ("final", "link"):
            self._plate(Area(area.x + 3, area.y + 3, area.width - 6, area.height - 6), paint, radius - 2, 0.7)

    def _arrow(self, arrow: Arrow, points: list[Point]) -> None:
        colour, path = colours.ARROWS[arrow.role], [Vector2(point) for point in points]
        if arrow.role != "branch":
            tip = path[-1]
            while path[-1].distance_to(tip) < _HEAD_LENGTH:
                path.pop()
            back = (path[-1] - tip).normalize()
            base, wing = tip + back * _HEAD_LENGTH, back.rotate(90) * _HEAD_WIDTH
            pygame.draw.polygon(
                self._surface, colour, list(map(self._pixel, (tip, base + wing, base - wing)))
            )
            path.append(base)
        half = 0.7 * self._scale
        for start, end in pairwise(map(self._pixel, path)):
            if start != end:
                side = (end - start).normalize().rotate(90) * half
                pygame.draw.polygon(
                    self._surface, colour, [start + side, end + side, end - side, start - side]
                )


def _height(line: Line) -> float:
    return _FONTS.get(line.tone, _PLAIN)[1] * _LEADING


def _margin(part: Box | Arrow) -> Vector2:
    return _LABEL_MARGIN if isinstance(part, Arrow) else _HEADING_MARGIN if part.children else _BOX_MARGIN
