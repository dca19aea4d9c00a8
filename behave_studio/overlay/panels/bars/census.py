"""A row for each group of a crowd, with how many of its agents are in each state."""

from functools import lru_cache, partial
from typing import NamedTuple

from pygame import FRect, Vector2

from behave_studio.debugger.agents.traced_agent import NO_STATE
from behave_studio.debugger.agents.watched_agents import Group, StateCounts
from behave_studio.language.program import Behaviour, State, walk
from behave_studio.overlay.drawing import theme
from behave_studio.overlay.drawing.canvas import Canvas
from behave_studio.overlay.panels.base import ScrollingPanel
from behave_studio.overlay.view_state import ViewState

_MARGIN, _NAME, _GAP = 8, 112, 4
_PILL, _WIDEST_PILL, _BAR, _NOTE = 18, 150, 3, 16
_TALLEST = 150


class _Row(NamedTuple):
    name: str
    group: Group
    area: FRect
    """That of its states."""
    pills: dict[str, FRect]


class CensusPanel(ScrollingPanel):
    least_height = 0

    def __init__(self) -> None:
        super().__init__()
        self._measured: object = None
        self._height = 0.0

    def height(self, state: ViewState, ruler: Canvas, room: Vector2) -> float:
        agents = state.agents
        if not agents.is_crowd:
            return 0
        groups = [(name, group.behaviour, group.most) for name, group in agents.groups.items()]
        if (wanted := (groups, tuple(agents.followed), room.x, ruler.scale)) != self._measured:
            self._measured, self._height = wanted, min(_bottom(_rows(state, ruler, room.x)), _TALLEST) + _NOTE
        return self._height

    def depends_on(self, state: ViewState) -> object:
        return state.debugger.census, _note(state), tuple(self.viewport.corner), self.viewport.zoom

    def draw(self, canvas: Canvas, state: ViewState) -> None:
        note, ink = _note(state)
        canvas.text(note, (_MARGIN + 4, canvas.height - 8), theme.SMALL, ink, canvas.width - 3 * _MARGIN)
        above = canvas.part(FRect(0, 0, canvas.width, max(0, canvas.height - _NOTE)))
        width = above.width / self.viewport.zoom
        rows = _rows(state, above, width)
        view = self.scrolled(above, Vector2(width, _bottom(rows)))
        for row in rows:
            self._draw_row(view, state, row, state.debugger.census.get(row.name, StateCounts()))

    def _draw_row(self, view: Canvas, state: ViewState, row: _Row, counts: StateCounts) -> None:
        chip = FRect(_MARGIN, row.area.top, _NAME - _MARGIN - _GAP, row.area.height)
        if self.button(view, chip, partial(state.select_from, row.name)):
            view.box(chip, theme.RAISED, radius=6)
        right, y = chip.right - 4, chip.top + _PILL / 2
        view.icon("dot", (chip.left + 13, y), state.seat_colour(row.group.oldest.seat))
        right -= view.text(f"{counts.agents:,}", (right, y), theme.SMALL, theme.DIM, align="right")
        view.text(row.name, (chip.left + 24, y), theme.BOLD, room=right - chip.left - 28)
        for name, pill in row.pills.items():
            colour = state.colour_of(row.name, name)
            pointed = self.button(view, pill, partial(state.select_from, row.name, name))
            fill, ink = (colour, theme.TEXT) if counts[name] else (theme.RAISED, theme.FAINT)
            view.box(pill, fill, theme.TEXT if pointed and counts[name] else None, 5)
            at = (pill.right - 6, pill.centery)
            taken = view.text(f"{counts[name]:,}", at, theme.CAPTION, ink, align="right")
            view.text(name, (pill.left + 6, pill.centery), theme.SMALL, ink, pill.width - taken - 13)
        x = row.area.left
        for name in dict.fromkeys([*row.pills, *counts]):
            length = row.area.width * counts[name] / max(1, counts.total())
            view.box(FRect(x, row.area.bottom - _BAR, length, _BAR), state.colour_of(row.name, name))
            x += length


def _rows(state: ViewState, ruler: Canvas, width: float) -> list[_Row]:
    """Each state has its place whatever its count. A group of one needs no row if it has a chip, or idles."""
    rows: list[_Row] = []
    chipped = {agent.group for agent in state.agents.followed}
    for name, group in state.agents.groups.items():
        if group.most == 1 and (name in chipped or group.only_idles):
            continue
        area = FRect(_NAME, _bottom(rows), width - _NAME - _MARGIN, 0)
        digits = ruler.measure("0" * len(f"{group.most:,}"), theme.CAPTION)
        pills: dict[str, FRect] = {}
        x, y = area.topleft
        for each in _innermost_states(group.behaviour):
            length = min(ruler.measure(each, theme.SMALL) + digits + 18, _WIDEST_PILL)
            if pills and x + length > area.right:
                x, y = area.left, y + _PILL + 2
            pills[each] = FRect(x, y, length, _PILL)
            x += length + _GAP
        area.height = y + _PILL + 2 + _BAR - area.top
        rows.append(_Row(name, group, area, pills))
    return rows


def _bottom(rows: list[_Row]) -> float:
    return rows[-1].area.bottom + _GAP + 1 if rows else _MARGIN


@lru_cache(maxsize=32)
def _innermost_states(behaviour: Behaviour) -> tuple[str, ...]:
    parts = walk(behaviour.root) if behaviour.root else ()
    names = (part.name for part in parts if isinstance(part, State) and part.parent and not part.children)
    return tuple(dict.fromkeys(names)) or (NO_STATE,)


def _note(state: ViewState) -> tuple[str, theme.Colour]:
    if state.debugger.breakpoints.watched_files():
        return "A breakpoint is on, so all that it watches are traced. That takes time.", theme.ACCENT
    return "Only those below are traced. Click a state, or the board, for another.", theme.FAINT
