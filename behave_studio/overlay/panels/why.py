"""The decision on screen in a few lines, and the different ones that led up to it."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import dropwhile, groupby, islice
from typing import NamedTuple
from weakref import WeakKeyDictionary

from pygame import FRect, Vector2

from behave_studio.debugger.agents.moment import Moment
from behave_studio.debugger.wording import place
from behave_studio.explain.explanation import Explanation, Verdict
from behave_studio.explain.frame import Frame
from behave_studio.explain.summary import SummaryLine, headline, summary
from behave_studio.overlay.actions.rewinding import seek
from behave_studio.overlay.drawing import theme
from behave_studio.overlay.drawing.canvas import Canvas
from behave_studio.overlay.panels.base import ScrollingPanel
from behave_studio.overlay.panels.death_card import DeathCard, death_view
from behave_studio.overlay.view_state import ViewState

VERDICT_LOOKS: dict[Verdict, tuple[str, theme.Colour]] = {
    "running": ("running", theme.ACCENT),
    "succeeded": ("success", theme.GOOD),
    "fired": ("arrow", theme.GOOD),
    "holds": ("interrupt", theme.INFO),
    "halted": ("halted", theme.INFO),
    "failed": ("failure", theme.BAD),
    "refused": ("refused", theme.BAD),
    "not reached": ("idle", theme.FAINT),
    "active": ("dot", theme.ACCENT),
    "left": ("dot", theme.INFO),
}
_LINE, _MARGIN, _INDENT, _TIME_COLUMN = 17, 12, 14, 62
_FEW_LINES, _MANY_LINES, _RECENT = 4, 20, 6
_REASON_INK = theme.mix(theme.DIM, theme.TEXT, 0.5)
_Reason = list[tuple[str, theme.Colour]]


class _Streak(NamedTuple):
    """Decisions in a row that did the same thing."""

    first: Moment
    headline: str


class WhyPanel(ScrollingPanel):
    def __init__(self) -> None:
        super().__init__()
        self._headlines: WeakKeyDictionary[Moment, str] = WeakKeyDictionary()

    def depends_on(self, state: ViewState) -> object:
        return super().depends_on(state), death_view(state)

    def draw(self, canvas: Canvas, state: ViewState) -> None:
        if state.selected is None or state.shown is None or not state.shown.frame.visits:
            for index, words in enumerate(
                canvas.wrap(_absence(state), theme.BODY, canvas.width - 2 * _MARGIN, 3)
            ):
                canvas.text(words, (_MARGIN, 20 + index * _LINE), colour=theme.DIM)
            return
        frame, width = state.shown.frame, canvas.width / self.viewport.zoom
        ruler = canvas.viewed(Vector2(), self.viewport.zoom)
        words = f"{state.selected.name} {self._headline(state.shown)}"
        card = DeathCard(state, ruler, width)
        title = ruler.wrap(words, theme.BOLD, width - _TIME_COLUMN - 2 * _MARGIN, 2)
        lines = summary(frame)
        subjects = (line.depth * _INDENT + ruler.measure(line.subject, theme.BODY) for line in lines)
        column = min(max(subjects, default=0) + 48, width * 0.42)
        room = width - column - _MARGIN
        reasons = [_reason(ruler, room, frame, line, line.part.path == state.part) for line in lines]
        streaks = list(islice(self._streaks(state.selected.history, state.shown), _RECENT))
        top = card.height + 18.0 + len(title) * _LINE
        bottom = top + sum(len(reason) * _LINE + 5 for reason in reasons) + 6
        # At the foot of the panel while there is room, so that it holds still as the summary changes.
        recent = 30 + _RECENT * (_LINE + 4) + 4
        bottom = max(bottom, canvas.height / self.viewport.zoom - recent)
        view = self.scrolled(canvas, Vector2(width, bottom + recent))
        card.draw(view, self)
        y = card.height + 18
        view.text(f"{frame.time:.2f} s", (_TIME_COLUMN, y), theme.BOLD, theme.ACCENT, align="right")
        for index, words in enumerate(title):
            view.text(words, (_TIME_COLUMN + 10, y + index * _LINE), theme.BOLD)
        for line, reason in zip(lines, reasons, strict=True):
            row = FRect(4, top, width - 10, len(reason) * _LINE + 4)
            self._draw_line(view, state, row, line, reason, column)
            top += len(reason) * _LINE + 5
        self._draw_recent(view, state, streaks, FRect(0, bottom, width, recent))

    def _draw_line(
        self, view: Canvas, state: ViewState, row: FRect, line: SummaryLine, reason: _Reason, column: float
    ) -> None:
        is_selected = line.part.path == state.part
        if self.button(view, row, partial(state.select_part, line.part.path)) or is_selected:
            view.box(row, theme.RAISED, theme.ACCENT if is_selected else None, 4)
        symbol, colour = VERDICT_LOOKS[line.verdict]
        x, y = _MARGIN + line.depth * _INDENT, row.top + 2 + _LINE / 2
        view.icon(symbol, (x + 6, y), colour, 12)
        view.text(line.subject, (x + 18, y), theme.BODY, room=column - x - 22)
        for index, (words, ink) in enumerate(reason):
            view.text(words, (column, y + index * _LINE), theme.SMALL, ink)

    def _draw_recent(self, view: Canvas, state: ViewState, streaks: list[_Streak], area: FRect) -> None:
        view.rule(area.topleft, area.topright)
        view.text("LAST DECISIONS", (_MARGIN, area.top + 17), theme.CAPTION, theme.DIM)
        for index, (first, words) in enumerate(streaks):
            row = FRect(4, area.top + 30 + index * (_LINE + 4), area.width - 10, _LINE + 4)
            tick = state.history.tick_at(first.frame.time) if state.history else None
            if tick is not None and self.button(view, row, partial(seek, state, tick)):
                view.box(row, theme.RAISED, radius=4)
            ink = theme.DIM if index else theme.ACCENT
            view.text(
                f"{first.frame.time:.2f} s", (_TIME_COLUMN, row.centery), theme.SMALL, ink, align="right"
            )
            x = _TIME_COLUMN + 10
            view.text(words.removeprefix("is "), (x, row.centery), theme.SMALL, room=row.right - x - 4)

    def _streaks(self, history: Sequence[Moment], shown: Moment) -> Iterator[_Streak]:
        """Newest first, from the moment on screen."""
        earlier = dropwhile(lambda moment: moment is not shown, reversed(history))
        for words, moments in groupby(earlier, self._headline):
            *_, first = moments
            yield _Streak(first, words)

    def _headline(self, moment: Moment) -> str:
        if moment not in self._headlines:
            self._headlines[moment] = headline(moment.frame)
        return self._headlines[moment]


def _absence(state: ViewState) -> str:
    if not state.agents.is_crowd:
        return "No decision yet."
    if state.debugger.is_rewound:
        return "It was not traced then. L plays on from here, and traces it."
    return "It is traced from its next decision. N steps to that."


def _reason(ruler: Canvas, room: float, frame: Frame, line: SummaryLine, in_full: bool) -> _Reason:
    """The selected line opens, to show every value that was read and where it is written."""
    paragraphs = [(line.because, _REASON_INK)]
    if in_full:
        why, span = Explanation(frame), line.part.span
        paragraphs += ((words, theme.INFO) for words in why.further_evaluations(line.part))
        paragraphs.append((place(span.source.path, span.line), theme.DIM))
    most = _MANY_LINES if in_full else _FEW_LINES
    return [(row, ink) for words, ink in paragraphs for row in ruler.wrap(words, theme.SMALL, room, most)]
