"""What is drawn over the board: the map, the bot's sketches, labels, and the tile under the mouse."""

from itertools import product

import pygame
from pygame import FRect, Vector2

from behave_studio.debugger import theme
from behave_studio.debugger.banner import draw_rewound_frame
from behave_studio.debugger.board import Board
from behave_studio.debugger.canvas import Canvas
from behave_studio.debugger.heat import HeatMap
from behave_studio.debugger.state import DebuggerState
from behave_studio.debugger.subject import MapChoice
from behave_studio.runtime.grounds import value_text
from behave_studio.runtime.trace import Sketch
from behave_studio.spatial.grid import Tile
from behave_studio.spatial.maps import MapValues

_MOST_LABELS = 24
"""In a larger crowd labels would hide the board, so only the selected bot has one."""
_WIDEST_LABEL = 130
_LINE = 18


class Marks:
    def __init__(self) -> None:
        self._heat = HeatMap()

    def draw(
        self, screen: Canvas, board: Board, state: DebuggerState, pointer: tuple[int, int] | None
    ) -> None:
        """Draws within the surface's clip."""
        values, selected = state.map_values, state.selected
        if state.shows_marks and selected and state.is_in_play(selected):
            for sketch in state.moment_of(selected).frame.sketches:
                _draw_sketch(Canvas(screen.surface), board, sketch)
        if values:
            self._heat.draw(screen.surface, board, values)
        if state.shows_marks:
            _draw_labels(screen, board, state)
        if state.is_rewound:
            draw_rewound_frame(screen, state)
        if values and state.map and pointer and (tile := _tile_at(board, values, pointer)):
            _draw_parts(screen, board.tile_rect(tile), state.map, values, tile)


def _draw_sketch(canvas: Canvas, board: Board, sketch: Sketch) -> None:
    areas, colour = [board.tile_rect(tile) for tile in sketch.tiles], theme.TEXT
    if sketch.kind == "route" and len(areas) > 1:
        centres, width = [Vector2(area.center) for area in areas], max(2, areas[0].width // 12)
        centres[0] = centres[0].lerp(centres[1], 0.5)  # clear of the walker's face
        for ink, stroke in ((theme.BACKGROUND, width + 2), (colour, width)):
            pygame.draw.lines(canvas.surface, ink, False, centres, stroke)
            for centre in centres:
                canvas.icon("dot", centre, ink, stroke * 2)
    for area in areas:
        if sketch.kind == "target":
            canvas.icon("target", area.center, theme.BACKGROUND, area.width * 0.98)
            canvas.icon("target", area.center, colour, area.width * 0.9)
        elif sketch.kind == "explored":
            corner = Vector2(area.topleft) + Vector2(area.size) * 0.18
            canvas.icon("dot", corner, theme.BACKGROUND, area.width * 0.22)
            canvas.icon("dot", corner, colour, area.width * 0.15)


def _draw_labels(screen: Canvas, board: Board, state: DebuggerState) -> None:
    places, bounds = board.actor_rects(), _in_units(screen, screen.surface.get_clip())
    others = [subject for subject in state.subjects.values() if subject is not state.selected]
    taken: list[FRect] = []
    for subject in (state.selected, *(others if len(others) < _MOST_LABELS else ())):
        if subject is None or subject.key not in places or not (words := state.moment_of(subject).activity):
            continue
        actor = _in_units(screen, places[subject.key])
        label = FRect(0, 0, min(screen.measure(words, theme.CAPTION), _WIDEST_LABEL) + 14, 17)
        label.midbottom = (actor.centerx, actor.top - 3)
        label.clamp_ip(bounds)
        for other in sorted(taken, key=lambda placed: -placed.top):
            if label.colliderect(other):
                label.bottom = other.top - 1
        taken.append(label)
        chosen = subject is state.selected
        fill, ink = (theme.ACCENT, theme.BACKGROUND) if chosen else (theme.BACKGROUND, theme.TEXT)
        screen.box(label, fill, theme.BACKGROUND if chosen else subject.colour, 8)
        screen.text(words, label.center, theme.CAPTION, ink, _WIDEST_LABEL, "centre")


def _tile_at(board: Board, values: MapValues, pointer: tuple[int, int]) -> Tile | None:
    grid = values.grid
    columns = [x for x in range(grid.width) if 0 <= pointer[0] - (r := board.tile_rect((x, 0))).x < r.width]
    rows = [y for y in range(grid.height) if 0 <= pointer[1] - (r := board.tile_rect((0, y))).y < r.height]
    return next(product(columns, rows), None)


def _draw_parts(
    screen: Canvas, pixels: pygame.Rect, choice: MapChoice, values: MapValues, tile: Tile
) -> None:
    area, parts = _in_units(screen, pixels), () if choice.is_layer else values.parts(tile)
    screen.box(area, None, theme.TEXT, 3, edge=2)
    bounds = _in_units(screen, screen.surface.get_clip()).inflate(-8, -8)
    card = FRect(area.right + 8, area.top, 200, 38 + _LINE * len(parts) if parts else 30)
    if card.right > bounds.right:
        card.right = area.left - 8
    card.clamp_ip(bounds)
    screen.box(card, theme.PANEL, theme.FAINT, 7)
    left, right, y = card.left + 10, card.right - 10, card.top + 15
    screen.text(f"{choice.name} at {tile[0]}, {tile[1]}", (left, y), theme.BOLD, room=130)
    screen.text(value_text(values.at(tile)), (right, y), theme.BOLD, theme.ACCENT, align="right")
    if parts:
        screen.rule((left, y + 13), (right, y + 13))
    for index, (layer, added) in enumerate(parts):
        middle, ink = y + 26 + index * _LINE, theme.TEXT if added else theme.FAINT
        screen.text(layer, (left, middle), theme.SMALL, ink, 124)
        sign = "+" if added > 0 and values.combine == "sum" else ""
        screen.text(sign + value_text(added), (right, middle), theme.CODE, ink, align="right")


def _in_units(screen: Canvas, pixels: pygame.Rect) -> FRect:
    return FRect(Vector2(pixels.topleft) / screen.scale, Vector2(pixels.size) / screen.scale)
