"""What is drawn over the board: the map, the bot's sketches, labels, and the tile under the mouse."""

from collections.abc import Mapping
from itertools import product
from math import isfinite

import pygame
from pygame import FRect, Vector2

from behave_studio.debugger.agents.map_reading import tile_parts
from behave_studio.debugger.agents.traced_agent import MapChoice, TracedAgent
from behave_studio.debugger.wording import shorter_paths
from behave_studio.explain.condition_reasons import value_text
from behave_studio.explain.frame import Sketch
from behave_studio.offscreen import actor_at
from behave_studio.overlay.board.banner import draw_rewound_frame
from behave_studio.overlay.board.board import BoardGeometry, PlaceRect, on_tiles
from behave_studio.overlay.board.heat import HeatMap
from behave_studio.overlay.board.scores import draw_scores
from behave_studio.overlay.drawing import theme
from behave_studio.overlay.drawing.canvas import Canvas
from behave_studio.overlay.view_state import QUERIES_TAB, ViewState
from behave_studio.spatial.grid import Tile
from behave_studio.spatial.maps import MapValues

_WIDEST_LABEL = 220
_CARD_TITLE_WIDTHS = (130, 320)
_LINE = 18


class Marks:
    def __init__(self, point_rect: PlaceRect | None) -> None:
        self._heat, self._point_rect = HeatMap(), point_rect

    def draw(
        self, screen: Canvas, board: BoardGeometry, state: ViewState, pointer: tuple[int, int] | None
    ) -> None:
        """Draws within the surface's clip."""
        values, selected = state.map_values, state.selected
        rect_of = self._point_rect or on_tiles(board)
        if state.shows_marks and state.has_places and selected and state.debugger.is_in_play(selected):
            for sketch in state.debugger.moment_of(selected).frame.sketches:
                _draw_sketch(Canvas(screen.surface), rect_of, sketch)
        if values:
            self._heat.draw(screen.surface, board, values)
        if state.shows_scores and (query := state.query):
            marked = state.cursor(QUERIES_TAB, len(query["rows"]))
            draw_scores(screen, rect_of, query["rows"], marked, is_round=state.has_points)
        places = board.actor_rects() if state.shows_marks else {}
        pointed = (
            actor_at(places, pointer, state.agents.by_key) if pointer and state.agents.is_crowd else None
        )
        _draw_labels(screen, places, state, pointed)
        if state.debugger.is_rewound:
            draw_rewound_frame(screen, state)
        if (
            values
            and state.map
            and pointer
            and pointed is None
            and (tile := _tile_at(board, values, pointer))
        ):
            _draw_parts(screen, board.tile_rect(tile), state.map, values, tile)


def _draw_sketch(canvas: Canvas, rect_of: PlaceRect, sketch: Sketch) -> None:
    areas, colour = [rect_of(place) for place in sketch.tiles if all(map(isfinite, place))], theme.TEXT
    if sketch.kind == "route" and len(areas) > 1:
        centres, width = [Vector2(area.center) for area in areas], max(2, areas[0].width // 12)
        centres[0] = centres[0].move_towards(centres[1], areas[0].width / 2)  # clear of the walker's face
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


def _label(ruler: Canvas, state: ViewState, agent: TracedAgent) -> str:
    moment, is_crowd = state.debugger.moment_of(agent), state.agents.is_crowd
    if moment.frame.visits or not is_crowd:
        activity = moment.activity
    elif state.debugger.is_rewound:
        return agent.name
    else:
        activity = agent.state_path
    labels = [f"{agent.name}: {path}" if is_crowd else path for path in shorter_paths(activity)]
    return next((each for each in labels if ruler.measure(each, theme.CAPTION) <= _WIDEST_LABEL), labels[-1])


def _draw_labels(
    screen: Canvas, places: Mapping[int, pygame.Rect], state: ViewState, pointed: int | None
) -> None:
    """Labels would hide a crowd, so there only the selected agent and the one under the mouse have one."""
    bounds, agents = _in_units(screen, screen.surface.get_clip()), state.agents
    others = [] if pointed is None else [state.agents.by_key[pointed]]
    taken: list[FRect] = []
    for agent in dict.fromkeys((state.selected, *(others if agents.is_crowd else agents.followed))):
        if agent is None or agent.key not in places:
            continue
        words, actor = _label(screen, state, agent), _in_units(screen, places[agent.key])
        if agents.is_crowd:
            side = max(actor.size) + 8
            actor = FRect(0, 0, side, side).move_to(center=actor.center)
            screen.box(actor.inflate(2, 2), None, theme.BACKGROUND, side, edge=4)
            screen.box(actor, None, theme.ACCENT if agent is state.selected else theme.TEXT, side, edge=2)
        label = FRect(0, 0, min(screen.measure(words, theme.CAPTION), _WIDEST_LABEL) + 14, 17)
        label.midbottom = (actor.centerx, actor.top - 3)
        label.clamp_ip(bounds)
        for other in sorted(taken, key=lambda placed: -placed.top):
            if label.colliderect(other):
                label.bottom = other.top - 1
        taken.append(label)
        chosen = agent is state.selected
        fill, ink = (theme.ACCENT, theme.BACKGROUND) if chosen else (theme.BACKGROUND, theme.TEXT)
        screen.box(label, fill, theme.BACKGROUND if chosen else state.seat_colour(agent.seat), 8)
        screen.text(words, label.center, theme.CAPTION, ink, _WIDEST_LABEL, "centre")


def _tile_at(board: BoardGeometry, values: MapValues, pointer: tuple[int, int]) -> Tile | None:
    grid = values.grid
    columns = [x for x in range(grid.width) if 0 <= pointer[0] - (r := board.tile_rect((x, 0))).x < r.width]
    rows = [y for y in range(grid.height) if 0 <= pointer[1] - (r := board.tile_rect((0, y))).y < r.height]
    return next(product(columns, rows), None)


def _draw_parts(
    screen: Canvas, pixels: pygame.Rect, choice: MapChoice, values: MapValues, tile: Tile
) -> None:
    area, parts = _in_units(screen, pixels), tile_parts(values, choice, tile)
    screen.box(area, None, theme.TEXT, 3, edge=2)
    bounds = _in_units(screen, screen.surface.get_clip()).inflate(-8, -8)
    title = f"{choice.name} at {tile[0]}, {tile[1]}"
    room = pygame.math.clamp(screen.measure(title, theme.BOLD) + 2, *_CARD_TITLE_WIDTHS)
    card = FRect(area.right + 8, area.top, room + 70, 38 + _LINE * len(parts) if parts else 30)
    if card.right > bounds.right:
        card.right = area.left - 8
    card.clamp_ip(bounds)
    screen.box(card, theme.PANEL, theme.FAINT, 7)
    left, right, y = card.left + 10, card.right - 10, card.top + 15
    screen.text(title, (left, y), theme.BOLD, room=room)
    screen.text(value_text(values.at(tile)), (right, y), theme.BOLD, theme.ACCENT, align="right")
    if parts:
        screen.rule((left, y + 13), (right, y + 13))
    for index, (layer, added) in enumerate(parts):
        middle, ink = y + 26 + index * _LINE, theme.FAINT if added == "0" else theme.TEXT
        screen.text(layer, (left, middle), theme.SMALL, ink, room - 6)
        screen.text(added, (right, middle), theme.CODE, ink, align="right")


def _in_units(screen: Canvas, pixels: pygame.Rect) -> FRect:
    return FRect(Vector2(pixels.topleft) / screen.scale, Vector2(pixels.size) / screen.scale)
