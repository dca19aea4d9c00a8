"""A lane for each bot: its states through the round, and what happened to it. Dragging rewinds."""

from collections.abc import Callable
from functools import partial
from math import ceil

import pygame
from pygame import FRect, Vector2

from behave_studio.debugger.agents.traced_agent import TracedAgent
from behave_studio.debugger.clock.history import DEATH, FAULT, RELOAD, History
from behave_studio.debugger.wording import shorter_paths
from behave_studio.overlay.actions import rewinding
from behave_studio.overlay.drawing import theme
from behave_studio.overlay.drawing.canvas import Canvas
from behave_studio.overlay.keyboard.shortcut_keys import local_cap
from behave_studio.overlay.panels.bars.search import SEARCH_BUTTONS_HEIGHT, SEARCH_HEIGHT, draw_search
from behave_studio.overlay.panels.base import BasePanel
from behave_studio.overlay.view_state import ViewState

_HEADER, _AXIS, _NAMES, _MARGIN = 28, 16, 104, 12
_ROOMY_LANE, _TIGHT_LANE = 18, 13
_GROWTH_SECONDS, _CLOSEST_SECONDS = 15, 2.0
_REPAINTS_A_SECOND = 5
_NOTCHES = (0.5, 1, 2, 5, 10, 15, 30, 60)
_CROWD_LANE, _CROWD_SLICE = 40, 4
_SIGNS = {DEATH: ("failure", theme.BAD), FAULT: ("alert", theme.BAD), RELOAD: ("interrupt", theme.GOOD)}
_GAME_SIGN = ("idle", theme.TEXT)


class TimelinePanel(BasePanel):
    def __init__(self) -> None:
        super().__init__()
        self._zoom = 1.0
        self._kind = 0
        """Which of the game's own happenings is marked."""
        self._start, self._length = 0.0, 1.0
        """The seconds in view."""
        self._track = FRect()
        self._lanes = pygame.Surface((0, 0))
        self._painted: object = None

    def height(self, state: ViewState, ruler: Canvas, room: Vector2) -> float:
        count = len(_laned(state))
        return (
            _first_lane(state) + count * _lane_height(state) + 4 + _search_height(state)
            if state.history
            else 0
        )

    def depends_on(self, state: ViewState) -> object:
        history = state.history
        search = (
            state.debugger.search and state.debugger.search.changes,
            tuple(state.debugger.jobs.progress.values()),
        )
        if history is None:
            return None
        # In play, the playhead takes several ticks to move a pixel.
        playhead = round(self._x(history.seconds(history.last)) * self._scale)
        return history.last // _pace(state, history), playhead, history.cursor, self._kind, self._zoom, search

    def wheel(self, notches: Vector2, pixel: tuple[int, int]) -> None:
        self._zoom = max(1.0, self._zoom * min(1.5**notches.y, self._length / _CLOSEST_SECONDS))

    def draw(self, canvas: Canvas, state: ViewState) -> None:
        if (history := state.history) is None:
            return
        bottom = canvas.height - (SEARCH_BUTTONS_HEIGHT if state.debugger.search else 0)
        self._track = FRect(_NAMES, _HEADER, max(1, canvas.width - _NAMES - _MARGIN), bottom - _HEADER)
        self._aim(history)
        self.slider(canvas, self._track, (_MARGIN, 0), partial(self._scrub, state, history))
        self._show_lanes(canvas, state, history)
        canvas.rule((0, 0), (canvas.width, 0))
        self._draw_header(canvas, state, history)
        for agent, lane in self._lanes_of(state):
            name = FRect(0, lane.top, _NAMES - _MARGIN / 2, lane.height)
            pointed = self.button(canvas, name, partial(state.select, agent.key))
            ink = theme.TEXT if pointed or agent is state.selected else theme.FAINT
            canvas.icon("dot", (_MARGIN + 3, lane.centery), state.seat_colour(agent.seat), 9)
            canvas.text(agent.name, (_MARGIN + 11, lane.centery), theme.CAPTION, ink, _NAMES - 28)
        if state.agents.is_crowd and state.selected:
            at = (_MARGIN, _HEADER + _AXIS + _CROWD_LANE / 2)
            canvas.text(f"every {state.selected.group}", at, theme.CAPTION, theme.DIM, _NAMES - 18)
        draw_search(canvas, self, state, self._track, self._x)
        x, top = self._x(history.seconds(history.shown)), _HEADER + _AXIS - 6
        colour = theme.ACCENT if state.debugger.is_rewound else theme.TEXT
        canvas.box(FRect(x - 1, top, 2, bottom - top - 2), colour)
        canvas.polygon([(x - 5, top - 3), (x + 5, top - 3), (x, top + 4)], colour)

    def _next_kind(self, history: History) -> None:
        self._kind = (self._kind + 1) % len(history.kinds)

    def _scrub(self, state: ViewState, history: History, share: float) -> None:
        rewinding.seek(state, history.tick_at(self._start + share * self._length))

    def _aim(self, history: History) -> None:
        """The view moves in jumps, so that the lanes hold still under the mouse."""
        first = history.seconds(history.first) // _GROWTH_SECONDS * _GROWTH_SECONDS
        end = (history.seconds(history.last) // _GROWTH_SECONDS + 1) * _GROWTH_SECONDS
        length, now = (end - first) / self._zoom, history.seconds(history.shown)
        slack = history.seconds(1)  # a drag to either end is rounded to a tick
        is_in_view = self._start - slack <= now <= self._start + length + slack
        if length != self._length or not is_in_view:
            self._start = now - length / 2
        self._start, self._length = max(first, min(self._start, end - length)), length

    def _x(self, seconds: float) -> float:
        return self._track.left + (seconds - self._start) / self._length * self._track.width

    def _lanes_of(self, state: ViewState) -> list[tuple[TracedAgent, FRect]]:
        pitch = _lane_height(state)
        return [
            (agent, FRect(_NAMES, _first_lane(state) + row * pitch, self._track.width, pitch - 1))
            for row, agent in enumerate(_laned(state))
        ]

    def _show_lanes(self, canvas: Canvas, state: ViewState, history: History) -> None:
        """A long round has thousands of spans, so they are not painted afresh on every tick."""
        pace = _pace(state, history)
        view = (canvas.surface.size, canvas.scale, self._start, self._length)
        wanted = (view, history.last // pace, self._kind, state.choices, state.debugger.versions.changes)
        if wanted != self._painted:
            self._painted, self._lanes = wanted, canvas.surface.copy()
            picture = Canvas(self._lanes, canvas.scale)
            self._draw_axis(picture)
            self._lanes.set_clip(canvas.pixels(self._track))
            lanes = self._lanes_of(state)
            for agent, _ in lanes:
                state.keep_colours_apart(agent.group, (activity for _, activity in agent.spans))
            if state.agents.is_crowd and state.selected:
                self._draw_crowd(picture, state, history, state.selected.group)
            for agent, lane in lanes:
                self._draw_states(picture, state, lane, agent, history.seconds(history.last))
            self._lanes.set_clip(canvas.pixels(self._track.inflate(_MARGIN, 0)))
            self._draw_marks(picture, state, {agent.key: lane.centery for agent, lane in lanes}, history)
        canvas.surface.blit(self._lanes)

    def _draw_axis(self, canvas: Canvas) -> None:
        room = self._track.width / self._length
        notch = next((seconds for seconds in _NOTCHES if seconds * room >= 56), _NOTCHES[-1])
        for count in range(ceil(self._start / notch), ceil((self._start + self._length) / notch)):
            x = self._x(count * notch)
            canvas.rule((x, _HEADER + 2), (x, _HEADER + _AXIS))
            canvas.text(f"{count * notch:g} s", (x + 4, _HEADER + 7), theme.CAPTION, theme.FAINT)

    def _draw_crowd(self, canvas: Canvas, state: ViewState, history: History, group: str) -> None:
        """How many of the group were in each state, one above another."""
        lane = FRect(_NAMES, _HEADER + _AXIS, self._track.width, _CROWD_LANE)
        canvas.box(lane, theme.BACKGROUND)
        slices = []
        for x in range(0, int(lane.width), _CROWD_SLICE):
            tick = history.tick_at(self._start + x / lane.width * self._length)
            if history.first <= tick <= history.last and (counts := history.census_at(tick).get(group)):
                slices.append((lane.left + x, counts))
        each = lane.height / max((counts.total() for _, counts in slices), default=1)
        # Each state is one shape that reaches down to the floor, and those below it are painted over it.
        heights = [counts.total() for _, counts in slices]
        names = sorted({name for _, counts in slices for name in counts}, reverse=True)
        state.keep_colours_apart(group, names)
        for name in names:
            edge = [(x, lane.bottom - height * each) for (x, _), height in zip(slices, heights, strict=True)]
            corners = [(edge[-1][0], lane.bottom), (edge[0][0], lane.bottom)]
            outline = [(x * canvas.scale, y * canvas.scale) for x, y in (*edge, *corners)]
            pygame.draw.polygon(canvas.surface, state.colour_of(group, name), outline)
            heights = [
                height - counts.get(name, 0) for (_, counts), height in zip(slices, heights, strict=True)
            ]

    def _draw_states(
        self, canvas: Canvas, state: ViewState, lane: FRect, agent: TracedAgent, now: float
    ) -> None:
        canvas.box(lane, theme.BACKGROUND)
        right = min(lane.right, self._x(now if agent.left_at is None else agent.left_at))
        for began, activity in reversed(agent.spans):
            left = max(lane.left, self._x(began))
            if right - left < 1:
                continue
            canvas.box(
                FRect(left, lane.top, right - left, lane.height), state.colour_of(agent.group, activity)
            )
            for words in shorter_paths(activity) if right - left > 24 else ():
                if canvas.measure(words, theme.CAPTION) + 6 < right - left:
                    canvas.text(words, (left + 3, lane.centery - 1), theme.CAPTION)
                    break
            right = left

    def _draw_marks(
        self, canvas: Canvas, state: ViewState, middles: dict[int | None, float], history: History
    ) -> None:
        """What has no lane, such as a person's death, goes on the axis."""
        kinds = (*history.kinds[self._kind :][:1], RELOAD, FAULT, DEATH)
        below = _lane_height(state) / 2 - 2  # clear of the state's name
        shows_every_death = not state.agents.is_crowd
        places = {
            (kinds.index(kind), round(self._x(history.seconds(tick))), middles.get(actor, _HEADER + 9.0))
            for tick, kind, actor in history.marks
            if kind in kinds and (actor is None or actor in middles or (kind == DEATH and shows_every_death))
        }
        for rank, x, y in sorted(places):
            if sign := _SIGNS.get(kinds[rank]):
                canvas.icon("dot", (x, y), theme.BACKGROUND, 20)
                canvas.icon(sign[0], (x, y), sign[1], 12)
            else:
                canvas.icon(_GAME_SIGN[0], (x, y + below), _GAME_SIGN[1], 14)

    def _draw_header(self, canvas: Canvas, state: ViewState, history: History) -> None:
        offers: list[tuple[str, str, theme.Colour, Callable[[], None]]] = []
        if state.debugger.is_rewound or state.debugger.is_replay:
            offers.append(("L", "Play on from here", theme.ACCENT, partial(state.do, "play_on")))
        if state.debugger.is_rewound:
            offers.append(("End", "Back to now", theme.TEXT, partial(state.do, "to_present")))
        if dead := rewinding.next_death(state):
            question = f"Why did {dead.name[:24]} die?"
            offers.append(("K", question, theme.BAD, partial(rewinding.to_a_death, state)))
        x, y = 8.0, _HEADER / 2 + 1
        for key, words, colour, act in offers:
            x += self.key_button(canvas, (x, y), key, words, colour, act)
        if not offers:
            reach = f", up to {history.seconds(history.last - history.first):.0f} s" if history.first else ""
            hint = f"Drag to rewind{reach}. The wheel zooms. {local_cap('F')} finds."
            x += canvas.text(hint, (_MARGIN, y), theme.SMALL, theme.FAINT)
        right = canvas.width - _MARGIN
        for kind in (RELOAD, FAULT, DEATH, *history.kinds[self._kind :][:1]):
            width = canvas.measure(kind, theme.SMALL) + 26
            if right - width < x:
                break
            entry = FRect(right - width, y - 10, width, 20)
            pointed = kind not in _SIGNS and self.button(canvas, entry, partial(self._next_kind, history))
            symbol, colour = _SIGNS.get(kind, _GAME_SIGN)
            canvas.icon(symbol, (entry.left + 16, y), colour, 12 if kind in _SIGNS else 18)
            canvas.text(kind, (right, y), theme.SMALL, theme.TEXT if pointed else theme.DIM, align="right")
            right -= width


def _pace(state: ViewState, history: History) -> int:
    """In ticks, how often the lanes are painted."""
    return 1 if state.is_paused else max(1, history.ticks_per_second // _REPAINTS_A_SECOND)


def _laned(state: ViewState) -> list[TracedAgent]:
    """A crowd needs the height for its board, so only the selected agent has a lane."""
    return [state.selected] if state.agents.is_crowd and state.selected else state.agents.followed


def _first_lane(state: ViewState) -> int:
    return _HEADER + _AXIS + (_CROWD_LANE + 2 if state.agents.is_crowd else 0)


def _search_height(state: ViewState) -> int:
    return SEARCH_HEIGHT if state.debugger.search else 0


def _lane_height(state: ViewState) -> int:
    return _TIGHT_LANE if len(_laned(state)) > 4 else _ROOMY_LANE
