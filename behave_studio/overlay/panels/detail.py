"""The selected node, state or transition in full; with none selected, the node that was last at work."""

from collections.abc import Iterator

from pygame import Vector2

from behave_studio.debugger.wording import outcome_text, place, title
from behave_studio.explain.explanation import Explanation
from behave_studio.language.program import Node, Part, State
from behave_studio.overlay.drawing import theme
from behave_studio.overlay.drawing.canvas import Canvas
from behave_studio.overlay.drawing.looks import look
from behave_studio.overlay.panels.base import BasePanel
from behave_studio.overlay.panels.why import VERDICT_LOOKS
from behave_studio.overlay.view_state import ViewState

_LINE, _MARGIN = 17, 12
_FEW_LINES, _MANY_LINES = 2, 5
_TALL = 640


class DetailPanel(BasePanel):
    def height(self, state: ViewState, ruler: Canvas, room: Vector2) -> float:
        has_room = room.y > _TALL and not any(state.debugger.notices)
        return 34 + _LINE * (_MANY_LINES if state.part and has_room else _FEW_LINES)

    def draw(self, canvas: Canvas, state: ViewState) -> None:
        canvas.rule((0, 0), (canvas.width, 0))
        moment = state.shown
        why = moment and Explanation(moment.frame)
        if not (moment and why and (part := why.family.by_path.get(state.part or "") or moment.busiest)):
            canvas.text("Click a row or a state for its details.", (_MARGIN, 17), theme.SMALL, theme.DIM)
            return
        verdict, because = why.of(part)
        visit = None if verdict == "not reached" else moment.frame.visits.get(part)
        (symbol, colour), outcome = look(visit), outcome_text(visit)
        if isinstance(part, State):
            symbol, colour = VERDICT_LOOKS[verdict]
            outcome = verdict if why.was_active(part) else "not active"
        right = canvas.width - _MARGIN
        where = place(part.span.source.path, part.span.line)
        right -= canvas.text(where, (right, 17), theme.CODE, theme.DIM, canvas.width / 3, "right") + 10
        canvas.icon(symbol, (_MARGIN + 6, 17), colour, 12)
        x = _MARGIN + 18.0
        x += canvas.text(
            title(part), (x, 17), theme.BOLD, room=right - x - canvas.measure(outcome, theme.SMALL) - 8
        )
        canvas.text(outcome, (x + 8, 17), theme.SMALL, colour)
        y = 37.0
        for words, ink in _paragraphs(why, part, because):
            if (most := int((canvas.height - y + _LINE / 2) // _LINE)) < 1:
                break
            for line in canvas.wrap(words, theme.SMALL, canvas.width - 2 * _MARGIN, most):
                canvas.text(line, (_MARGIN, y), theme.SMALL, ink)
                y += _LINE


def _paragraphs(why: Explanation, part: Part, because: str) -> Iterator[tuple[str, theme.Colour]]:
    if because:
        yield because, theme.INFO
    if isinstance(part, State):
        for transition in (*part.interrupts, *part.transitions):
            yield title(transition), theme.DIM
    for words in why.further_evaluations(part):
        yield words, theme.TEXT
    if isinstance(part, Node) and part.action and part.action.description:
        yield " ".join(part.action.description.split()), theme.DIM
