"""Runs and time for each node and sense, and what never ran."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import FRect, Vector2

from behave_studio.debugger.agents.profile import Profile, Tally
from behave_studio.debugger.wording import place, title
from behave_studio.explain.naming import called
from behave_studio.language.program import Node, Part
from behave_studio.overlay.drawing import theme
from behave_studio.overlay.drawing.canvas import Canvas
from behave_studio.overlay.panels.base import ScrollingPanel
from behave_studio.overlay.view_state import ViewState

_ROW, _MARGIN, _HEADER, _COLUMN = 21, 12, 84, 62
_NODES, _SENSES, _NEVER = "Nodes", "Senses", "Never ran"
_NAME = "name"
_FIGURES: dict[str, tuple[Callable[[Tally], float], str]] = {
    "runs": (lambda tally: tally.runs, ",.0f"),
    "refused": (lambda tally: tally.refusals, ",.0f"),
    "\N{MICRO SIGN}s each": (lambda tally: tally.seconds * 1e6 / max(1, tally.runs + tally.refusals), ",.0f"),
    "ms": (lambda tally: max(0.0, tally.seconds) * 1e3, ",.1f"),
}
_COLUMNS = {_NODES: tuple(_FIGURES), _SENSES: ("runs", *tuple(_FIGURES)[2:]), _NEVER: ("refused",)}


class _Entry(NamedTuple):
    name: str
    tally: Tally
    part: Part | None = None


class ProfilePanel(ScrollingPanel):
    def __init__(self) -> None:
        super().__init__()
        self._list, self._order, self._is_reversed = _NODES, "ms", False

    def depends_on(self, state: ViewState) -> object:
        latest = state.selected and state.selected.latest
        return latest, self._list, self._order, self._is_reversed

    def draw(self, canvas: Canvas, state: ViewState) -> None:
        if (agent := state.selected) is None:
            return
        profile = state.debugger.profile_of(agent)
        lists = _entries(profile)
        below = canvas.part(FRect(0, _HEADER, canvas.width, max(0, canvas.height - _HEADER)))
        self._draw_entries(below, state, profile, self._sorted(lists[self._list]))
        self._draw_total(canvas, state, profile)
        x = float(_MARGIN)
        for name, entries in lists.items():
            x += self._pill(
                canvas, x, 33, f"{name}  {len(entries)}", partial(self._show, name), name == self._list
            )
        self._draw_columns(canvas)

    def _show(self, name: str) -> None:
        self._list = name
        self.viewport.reset()

    def _sort_by(self, column: str) -> None:
        self._is_reversed = column == self._order and not self._is_reversed
        self._order = column

    def _sorted(self, entries: list[_Entry]) -> list[_Entry]:
        if self._order == _NAME:
            return sorted(entries, key=lambda entry: entry.name.casefold(), reverse=self._is_reversed)
        if self._order not in _COLUMNS[self._list]:
            return entries
        figure = _FIGURES[self._order][0]
        return sorted(entries, key=lambda entry: figure(entry.tally), reverse=not self._is_reversed)

    def _draw_total(self, canvas: Canvas, state: ViewState, profile: Profile) -> None:
        restart = partial(state.do_to_selected, "restart_profile")
        words = "No decisions counted yet"
        if count := profile.decisions:
            each = profile.seconds / count * 1e3
            words = f"{count:,} decision{'s' * (count > 1)} since {profile.since:.1f} s, {each:.2f} ms each"
        canvas.text(words, (_MARGIN, 17), theme.BOLD, room=canvas.width - 100)
        self._pill(
            canvas, canvas.width - _MARGIN - canvas.measure("Reset", theme.CAPTION) - 20, 7, "Reset", restart
        )

    def _pill(
        self,
        canvas: Canvas,
        x: float,
        y: float,
        words: str,
        action: Callable[[], None],
        is_chosen: bool = False,
    ) -> float:
        area = FRect(x, y, canvas.measure(words, theme.CAPTION) + 20, 21)
        fill = theme.LINE if self.button(canvas, area, action) else theme.RAISED
        canvas.box(area, fill, theme.ACCENT if is_chosen else None, 10)
        canvas.text(
            words, area.center, theme.CAPTION, theme.ACCENT if is_chosen else theme.TEXT, align="centre"
        )
        return area.width + 6

    def _draw_columns(self, canvas: Canvas) -> None:
        y, right = _HEADER - 12, canvas.width - _MARGIN
        for column in (*reversed(_COLUMNS[self._list]), _NAME):
            left = 0 if column == _NAME else right - _COLUMN
            pointed = self.button(
                canvas, FRect(left + 2, y - 10, right - left, 20), partial(self._sort_by, column)
            )
            ink = theme.ACCENT if column == self._order else theme.TEXT if pointed else theme.DIM
            if column == _NAME:
                x = _MARGIN + canvas.text(column, (_MARGIN, y), theme.CAPTION, ink) + 8
            else:
                x = right - canvas.text(column, (right, y), theme.CAPTION, ink, align="right") - 8
            if column == self._order:
                tip = 3 if (column == _NAME) == self._is_reversed else -3
                canvas.polygon([(x - 3, y - tip / 2), (x + 3, y - tip / 2), (x, y + tip / 2)], ink)
            right = left
        canvas.rule((0, _HEADER - 1), (canvas.width, _HEADER - 1))

    def _draw_entries(
        self, canvas: Canvas, state: ViewState, profile: Profile, entries: list[_Entry]
    ) -> None:
        width = canvas.width / self.viewport.zoom
        view = self.scrolled(canvas, Vector2(width, len(entries) * _ROW + 8))
        if not entries:
            view.text(
                "Everything has run." if self._list == _NEVER else "None yet.",
                (_MARGIN, 16),
                colour=theme.DIM,
            )
        seen = self.viewport.seen(Vector2(canvas.width, canvas.height))
        longest = max((entry.tally.seconds for entry in entries), default=0.0)
        for index, (name, tally, part) in enumerate(entries):
            row = FRect(4, 3 + index * _ROW, width - 10, _ROW)
            if not row.colliderect(seen):
                continue
            if self._list != _NEVER and tally.seconds > 0:
                bar = FRect(row.x, row.y + 1, row.width * tally.seconds / longest, _ROW - 2)
                view.box(bar, theme.mix(theme.PANEL, theme.INFO, 0.16), radius=3)
            if part:
                pointed = self.button(view, row, partial(state.select_part, part.path))
                if pointed or part.path == state.part:
                    view.box(row, None, theme.ACCENT if part.path == state.part else theme.FAINT, 4)
            right = width - _MARGIN
            for column in reversed(_COLUMNS[self._list]):
                figure, form = _FIGURES[column]
                ink = theme.TEXT if figure(tally) else theme.FAINT
                view.text(format(figure(tally), form), (right, row.centery), theme.SMALL, ink, align="right")
                right -= _COLUMN
            x = _MARGIN + view.text(name, (_MARGIN, row.centery), theme.BODY, room=right - _MARGIN) + 8
            if part:
                within = profile.family.whereabouts(part).rpartition(" > ")[2]
                where = f"in {within}" if within else place(part.span.source.path, part.span.line)
                view.text(where, (x, row.centery), theme.SMALL, theme.DIM, max(0, right + 16 - x))


def _entries(profile: Profile) -> dict[str, list[_Entry]]:
    def entry(part: Part) -> _Entry:
        is_group = isinstance(part, Node) and not part.subject
        name = called(part) if isinstance(part, Node) and not is_group else title(part)
        return _Entry(name, profile.parts[part], part)

    tried = (part for part, tally in profile.parts.items() if tally.runs or tally.refusals)
    return {
        _NODES: [entry(part) for part in tried if isinstance(part, Node)],
        _SENSES: [_Entry(name, tally) for name, tally in profile.senses.items()],
        _NEVER: [entry(part) for part in profile.never_ran()],
    }
