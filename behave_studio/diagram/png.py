"""Sets a diagram's panels on a page, and makes a PNG of it. No display is opened."""

import io
import math

import pygame
from pygame import Vector2

from behave_studio.diagram import colours
from behave_studio.diagram.layout import Area, Layout, lay_out
from behave_studio.diagram.model import Diagram, TooLargeError
from behave_studio.diagram.png_painter import Painter

_SCALE = 1.5
_OVERSAMPLING = 2
"""All is painted this much larger and then shrunk, which smooths its edges."""
_BAND = 1200
"""Rows of pixels painted at a time, so that the larger copy is never whole in memory."""
_MOST_LINES = 3_000
_MOST_PIXELS, _LONGEST_SIDE = 40_000_000, 16_000
_MARGIN, _GAP = 24, 14
_HEADING_ZOOM = 1.3
_ASPECT = 1.1


def png(diagram: Diagram) -> bytes:
    in_boxes = sum(len(box.lines) for panel in diagram.panels for box in panel.frame.walk())
    on_arrows = sum(len(arrow.lines) for panel in diagram.panels for arrow in panel.arrows)
    if in_boxes + on_arrows > _MOST_LINES:
        raise TooLargeError(f"a picture, which holds at most {_MOST_LINES:,} lines of text")
    painter = Painter(_SCALE * _OVERSAMPLING)
    layouts = [lay_out(panel, painter.measure) for panel in diagram.panels]
    heading = painter.text_size(diagram.heading, _HEADING_ZOOM)
    areas = _pack(layouts, heading)
    width = math.ceil((max(heading.x + _MARGIN, *(area.x + area.width for area in areas)) + _MARGIN) * _SCALE)
    height = math.ceil((max(area.y + area.height for area in areas) + _MARGIN) * _SCALE)
    if width * height > _MOST_PIXELS or max(width, height) > _LONGEST_SIDE:
        raise TooLargeError(f"a picture, at {width:,} by {height:,} pixels")
    page = pygame.Surface((width, height), depth=24)
    for top in range(0, height, _BAND):
        size = Vector2(width, min(_BAND, height - top))
        band = pygame.Surface(size * _OVERSAMPLING, depth=32)
        band.fill(colours.PAGE)
        painter.aim(band, (0, -top / _SCALE))
        painter.text(diagram.heading, Vector2(_MARGIN, _MARGIN - 6), _HEADING_ZOOM)
        for layout, area in zip(layouts, areas, strict=True):
            if area.y * _SCALE <= top + _BAND and top <= (area.y + area.height) * _SCALE:
                painter.aim(band, (area.x, area.y - top / _SCALE))
                painter.panel(layout)
        page.blit(pygame.transform.smoothscale(band, size), (0, top))
    file = io.BytesIO()
    pygame.image.save(page, file, "png")
    return file.getvalue()


def _pack(layouts: list[Layout], heading: Vector2) -> list[Area]:
    """The first panel, then rows in reading order. Each frame is stretched to fill its row."""
    covered = sum((layout.width + _GAP) * (layout.height + _GAP) for layout in layouts)
    room = max(heading.x, math.sqrt(covered * _ASPECT), *(layout.width for layout in layouts))
    rows = [layouts[:1]]
    for layout in layouts[1:]:
        if len(rows) == 1 or sum(other.width + _GAP for other in rows[-1]) + layout.width > room:
            rows.append([])
        rows[-1].append(layout)
    areas, y = [], _MARGIN + heading.y + _GAP / 2
    for row in rows:
        x, height = float(_MARGIN), max(layout.height for layout in row)
        spare = (room + _GAP - sum(layout.width + _GAP for layout in row)) / len(row)
        for layout in row:
            areas.append(Area(x, y, layout.width + spare, height))
            layout.areas[next(iter(layout.areas))] = Area(0, 0, layout.width + spare, height)
            x += layout.width + spare + _GAP
        y += height + _GAP
    return areas
