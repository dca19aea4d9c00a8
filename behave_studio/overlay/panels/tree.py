"""The tree as an outline: each node's status, guards with their values, and utility scores as bars."""

from functools import partial

from pygame import FRect, Vector2

from behave_studio.debugger.agents.moment import Moment
from behave_studio.debugger.agents.part_status import conditions_of, score_of
from behave_studio.debugger.wording import target
from behave_studio.explain.condition_reasons import brief_grounds, value_text
from behave_studio.explain.frame import Evaluation, Frame
from behave_studio.explain.naming import family_of
from behave_studio.language.kinds import GUARDS
from behave_studio.language.numbers import show
from behave_studio.language.program import Node, State, Transition
from behave_studio.overlay.drawing import theme
from behave_studio.overlay.drawing.canvas import Canvas
from behave_studio.overlay.drawing.looks import look
from behave_studio.overlay.drawing.theme import Colour, Style
from behave_studio.overlay.outline import Row
from behave_studio.overlay.panels.base import ScrollingPanel
from behave_studio.overlay.panels.widgets import draw_dot, offer_actions
from behave_studio.overlay.view_state import ViewState

_ROW, _INDENT, _MARGIN = 21, 15, 8
_LEAST_TEXT = 240
_BAR, _GUTTER = 64, 14

Words = list[tuple[str, Style, Colour]]


class TreePanel(ScrollingPanel):
    def draw(self, canvas: Canvas, state: ViewState) -> None:
        if (moment := state.shown) is None or not (rows := state.rows):
            return
        canvas = offer_actions(self, canvas, state)
        size = Vector2(canvas.width, canvas.height)
        deepest = max(row.depth for row in rows)
        width = max(size.x / self.viewport.zoom, deepest * _INDENT + _LEAST_TEXT)
        if self.viewport.follows:
            self._follow(rows, moment, state.part, size)
        view = self.scrolled(canvas, Vector2(width, len(rows) * _ROW + _MARGIN))
        seen = self.viewport.seen(size)
        for index in range(max(0, int(seen.top // _ROW) - 1), min(len(rows), int(seen.bottom // _ROW) + 1)):
            area = FRect(_MARGIN / 2, _MARGIN / 2 + index * _ROW, width - _MARGIN * 1.5, _ROW)
            self._draw_row(view, area, rows[index], moment, state)
        self.offer_to_follow(canvas)

    def _follow(self, rows: tuple[Row, ...], moment: Moment, selected: str | None, size: Vector2) -> None:
        places = {row.part.path: index for index, row in enumerate(rows) if not row.guard}
        active = [part.path for part in (*moment.states, moment.busiest) if part]
        areas = [
            FRect(rows[index].depth * _INDENT, max(0, index - 1) * _ROW, _LEAST_TEXT, 3 * _ROW)
            for path in ([selected] if selected in places else active)
            if (index := places.get(path)) is not None
        ]
        # Stay still while the last is in view. Otherwise show as many of those above it as will fit.
        if areas and not self.viewport.seen(size).contains(areas[-1]):
            for area in areas:
                self.viewport.reveal(area, size)

    def _draw_row(self, view: Canvas, area: FRect, row: Row, moment: Moment, state: ViewState) -> None:
        part, frame, y = row.part, moment.frame, area.centery
        pointed = self.button(view, area, partial(state.select_part, part.path))
        visit = frame.visits.get(part)
        running = part in frame.states or (visit is not None and visit.outcome == "running")
        if running and not row.guard:
            strong = isinstance(part, State) or row.folded is None
            view.box(area, theme.mix(theme.PANEL, theme.ACCENT, 0.17 if strong else 0.06), radius=3)
        elif pointed:
            view.box(area, theme.RAISED, radius=3)
        if part.path == state.part and not row.guard:
            view.box(area, None, theme.TEXT, 3)
        gutter = FRect(area.topleft, (_GUTTER + 2, _ROW))
        if not row.guard:
            self.button(view, gutter, partial(state.toggle_breakpoint, part))
            draw_dot(view, gutter.center, state.breakpoint_on(part), pointed)
        for depth in range(row.depth):
            x = area.left + _GUTTER + depth * _INDENT + 9
            view.rule((x, area.top), (x, area.bottom))
        x = area.left + _GUTTER + row.depth * _INDENT + 9
        if row.folded is not None:
            handle = FRect(x - 9, area.top, 18, _ROW)
            over = self.button(view, handle, partial(state.fold, part.path, not row.folded))
            view.icon("folded" if row.folded else "open", (x, y), theme.TEXT if over else theme.DIM, 12)
        right = area.right - 6
        right -= _draw_score(view, (right, y), row, frame)
        right -= _draw_verdict(view, (right, y), _condition(row, frame))
        if row.guard:
            x += 9
        else:
            symbol, colour = _symbol(row, frame)
            view.icon(symbol, (x + 15, y), colour, 12)
            x += 27
        _draw_words(view, _words(row, moment), (x, y), right)


def _draw_words(view: Canvas, pieces: Words, at: tuple[float, float], right: float) -> None:
    """The last piece has the live values. Each of the others gives up to half of its room to that."""
    (x, y), (last, last_style, _) = at, pieces[-1]
    kept = view.measure(last, last_style) + 8 if last else 0
    for index, (words, style, colour) in enumerate(pieces, start=1):
        room = right - x if index == len(pieces) else max(right - x - kept, (right - x) / 2)
        if words and room > 28:
            x += view.text(words, (x, y), style, colour, room) + 7


def _symbol(row: Row, frame: Frame) -> tuple[str, Colour]:
    part = row.part
    if isinstance(part, State):
        return "final" if part.final else "dot", theme.ACCENT if part in frame.states else theme.FAINT
    symbol, colour = look(frame.visits.get(part))
    if isinstance(part, Transition) and symbol != "alert":
        symbol = "interrupt" if part.is_interrupt else "back" if part.returns else "arrow"
    return symbol, colour


def _words(row: Row, moment: Moment) -> Words:
    part, frame = row.part, moment.frame
    if isinstance(part, State):
        kind = ("region" if part.is_region else "", theme.CODE, theme.DIM)
        if part not in frame.states:
            return [kind, (part.name, theme.BOLD, theme.DIM)]
        age = frame.time - moment.entered_at[part.path]
        return [kind, (part.name, theme.BOLD, theme.ACCENT), (f"{age:.1f} s", theme.SMALL, theme.DIM)]
    visit, condition = frame.visits.get(part), _condition(row, frame)
    bright, quiet = (theme.TEXT, theme.DIM) if visit else (theme.DIM, theme.FAINT)
    if isinstance(part, Node) and family_of(frame.behaviour).disabled_by(part):
        bright = quiet = theme.FAINT
    note = (brief_grounds(condition) if condition else "", theme.SMALL, theme.INFO)
    if isinstance(part, Transition):
        note = ("disabled", theme.SMALL, theme.DIM) if part.disabled else note
        return [(target(part), theme.BODY, bright), (part.label, theme.CODE, quiet), note]
    if row.guard:
        return [(row.guard, theme.CODE, quiet), (part.modifiers[row.guard].text, theme.CODE, bright), note]
    if part.disabled:
        note = ("disabled", theme.SMALL, theme.DIM)
    reason = visit.reason if visit and visit.refused_by not in GUARDS else ""
    return [
        (row.role, theme.CODE, quiet),
        (part.label, theme.BODY, bright),
        (_settings(part), theme.CODE, quiet),
        (reason, theme.SMALL, theme.INFO) if reason else note,
    ]


def _settings(node: Node) -> str:
    shown = {key: value.text for key, value in node.modifiers.items() if key not in (*GUARDS, "score")}
    shown |= {key: show(value) for key, value in node.options.items()}
    return ", ".join(f"{key} {text}" for key, text in shown.items())


def _condition(row: Row, frame: Frame) -> Evaluation | None:
    key = row.guard or (row.part.kind if isinstance(row.part, Node) else "when")
    return conditions_of(frame, row.part).get(key)


def _draw_verdict(view: Canvas, right: tuple[float, float], condition: Evaluation | None) -> float:
    if condition is None:
        return 0
    colour = theme.GOOD if condition.value else theme.BAD
    pill = FRect(right[0] - 40, right[1] - 8, 40, 16)
    view.box(pill, theme.mix(theme.PANEL, colour, 0.2), radius=4)
    view.text(value_text(condition.value), pill.center, theme.CAPTION, colour, pill.width, "centre")
    return pill.width + 6


def _draw_score(view: Canvas, right: tuple[float, float], row: Row, frame: Frame) -> float:
    if row.guard or (score := score_of(frame, row.part)) is None:
        return 0
    bar = FRect(right[0] - _BAR, right[1] - 4, _BAR, 8)
    view.box(bar, theme.LINE, radius=3)
    if score.share:
        filled = max(3, _BAR * score.share)
        view.box(FRect(bar.topleft, (filled, 8)), theme.ACCENT if score.is_chosen else theme.DIM, radius=3)
    return (
        _BAR
        + 12
        + view.text(value_text(score.evaluation.value), (bar.left - 6, right[1]), theme.CODE, align="right")
    )
