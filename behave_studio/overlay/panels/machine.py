"""The state machines as a diagram: the active path, and the last transition with its cause."""

from functools import partial

from pygame import FRect, Vector2

from behave_studio.debugger.agents.moment import Moment
from behave_studio.debugger.wording import cause, destination
from behave_studio.diagram.model import Box
from behave_studio.explain.condition_reasons import grounds
from behave_studio.language.program import State, Transition
from behave_studio.overlay.diagram import HEADER, MachineDiagram, StateBox
from behave_studio.overlay.drawing import theme
from behave_studio.overlay.drawing.canvas import Canvas
from behave_studio.overlay.drawing.theme import Colour
from behave_studio.overlay.panels.base import ScrollingPanel
from behave_studio.overlay.panels.widgets import draw_dot, offer_actions
from behave_studio.overlay.view_state import ViewState

_CAPTION = 26
_MANY_ARROWS = 16
"""With more arrows than this, those that cannot be taken now fade back."""
_LEAST_FIT, _MOST_FIT = 0.8, 1.3
"""Below the least, names are hard to read, so the view follows the active state instead."""


class MachinePanel(ScrollingPanel):
    background = theme.BACKGROUND
    share = 0.4
    """Of the sidebar's height, that the diagram should fit."""

    def __init__(self) -> None:
        super().__init__()
        self._room = Vector2(1, 1)
        self._laid_out: object = None
        self._diagram: MachineDiagram | None = None

    def height(self, state: ViewState, ruler: Canvas, room: Vector2) -> float | None:
        self._room = Vector2(room.x, max(1, room.y * self.share - _CAPTION))
        diagram = self._diagram_for(state, ruler)
        return min(diagram.size.y, self._room.y) + _CAPTION if diagram and diagram.boxes else 0

    def wheel(self, notches: Vector2, pixel: tuple[int, int]) -> None:
        self.viewport.magnify(notches.y, self.in_units(pixel))

    def draw(self, canvas: Canvas, state: ViewState) -> None:
        moment, diagram = state.shown, self._diagram_for(state, canvas)
        if moment is None or diagram is None or not diagram.boxes:
            middle = (canvas.width / 2, canvas.height / 2)
            canvas.text("This behaviour has no states.", middle, colour=theme.DIM, align="centre")
            return
        size = Vector2(canvas.width, max(1, canvas.height - _CAPTION))
        self._aim(diagram, moment, state.part, size)
        above_caption = canvas.part(FRect((0, 0), size))
        view = self.scrolled(above_caption, diagram.size, centred=True)
        seen = self.viewport.seen(size)
        boxes = [box for box in diagram.boxes if box.area.colliderect(seen)]
        for box in (box for box in boxes if box.children):
            self._draw_box(view, box, moment, state)
        _draw_arrows(view, seen, diagram, moment, state.part)
        for box in (box for box in boxes if not box.children):
            self._draw_box(view, box, moment, state)
        if diagram.arrows and not diagram.routes:
            canvas.text("Too many arrows to draw. Fold some states.", (12, 12), theme.SMALL, theme.DIM)
        _draw_caption(canvas, size.y + _CAPTION / 2 - 2, moment)
        self.offer_to_follow(above_caption)

    def _diagram_for(self, state: ViewState, ruler: Canvas) -> MachineDiagram | None:
        root = state.shown.frame.behaviour.root if state.shown else None
        folded = frozenset(path for path, is_folded in state.folds.items() if is_folded)
        if (wanted := (root, folded, self._room, ruler.scale)) != self._laid_out:
            measure = partial(ruler.measure, style=theme.BOLD)
            self._diagram = MachineDiagram(root, folded, self._room, measure) if root else None
            self._laid_out = wanted
        return self._diagram

    def _aim(self, diagram: MachineDiagram, moment: Moment, selected: str | None, size: Vector2) -> None:
        if self.viewport.fits:
            whole = min(size.x / diagram.size.x, size.y / diagram.size.y)
            self.viewport.zoom = min(max(whole, _LEAST_FIT), _MOST_FIT)
        if self.viewport.follows:
            active = [box for state in moment.states if (box := diagram.box_of(state))]
            for box in [box for box in diagram.boxes if box.state.path == selected] or active:
                self.viewport.reveal(box.area.inflate(36, 44), size)

    def _draw_box(self, view: Canvas, box: StateBox, moment: Moment, state: ViewState) -> None:
        area, own = box.area, box.state
        if box.role == "any":
            view.box(area, theme.BACKGROUND, theme.LINE, area.height / 2)
            view.icon("interrupt", (area.left + 13, area.centery), theme.DIM, 11)
            view.text(box.title, (area.left + 22, area.centery), theme.SMALL, theme.DIM)
            return
        active = any(own in inner.lineage for inner in moment.frame.states)
        head = FRect(area.topleft, (area.width, HEADER)) if box.children else area
        pointed = self.button(view, head, partial(state.select_part, own.path))
        if box.children:
            fill = theme.mix(theme.PANEL, theme.ACCENT, 0.07 if active else 0)
            ink = theme.ACCENT if active else theme.DIM
        else:
            fill, ink = (theme.ACCENT, theme.BACKGROUND) if active else (theme.RAISED, theme.TEXT)
        edge = theme.ACCENT if active else theme.DIM if pointed else theme.LINE
        if own.is_region and box.children:
            view.box(area, fill)
            view.dashes([area.topleft, area.topright, area.bottomright, area.bottomleft, area.topleft], edge)
        else:
            view.box(area, fill, edge, 7)
        if own.path == state.part:
            view.box(area.inflate(6, 6), None, theme.TEXT, 9)
        if box.children:
            view.text(box.title, (head.left + 24, head.centery), theme.BOLD, ink, head.width - 44)
        else:
            view.text(box.title, head.center, theme.BOLD, ink, head.width - 36, "centre")
        quiet = theme.mix(fill, ink, 0.65)
        if box.folded is not None:
            self.button(
                view, FRect(head.topleft, (24, head.height)), partial(state.fold, own.path, not box.folded)
            )
            view.icon("folded" if box.folded else "open", (head.left + 13, head.centery), ink, 12)
        if mark := _mark(own):
            last = moment.last_change.transition if moment.last_change else None
            went_back = last and last.returns and last.source.path == own.path and not active
            view.icon(mark, (head.right - 13, head.centery), theme.ACCENT if went_back else quiet, 11)
        if own.parent and own in own.parent.initial:
            view.icon("running", (area.left - 4, area.top + 5), theme.DIM, 10)
        point, corner = state.breakpoint_on(own), FRect(area.right - 11, area.top - 5, 16, 16)
        pointed |= self.button(view, corner, partial(state.toggle_breakpoint, own))
        if point or pointed:
            view.icon("dot", corner.center, theme.BACKGROUND, 20)
            draw_dot(view, corner.center, point, pointed)


def _mark(state: State) -> str:
    if state.final:
        return "final"
    return "back" if any(transition.returns for transition in state.transitions) else ""


def _draw_arrows(
    view: Canvas, seen: FRect, diagram: MachineDiagram, moment: Moment, selected: str | None
) -> None:
    resting = theme.LINE if len(diagram.arrows) > _MANY_ARROWS else theme.FAINT
    colours: dict[tuple[Box, Box], Colour] = dict.fromkeys(diagram.arrows.values(), resting)
    enabled = {ends for (transition, _), ends in diagram.arrows.items() if not transition.disabled}
    for (transition, _), ends in diagram.arrows.items():
        if transition in moment.frame.cycle:
            colours[ends] = theme.BAD
        elif selected in (transition.path, transition.source.path):
            colours[ends] = theme.TEXT
        elif transition.source in moment.frame.states and colours[ends] == resting and ends in enabled:
            colours[ends] = theme.DIM
    for last in (ends for transition in _last_taken(moment) for ends in diagram.ends(transition)):
        if colours.get(last) != theme.BAD:
            colours[last] = theme.ACCENT
    for ends, colour in sorted(colours.items(), key=lambda item: item[1] != resting):
        if (points := diagram.routes.get(ends)) and any(map(seen.inflate(200, 200).collidepoint, points)):
            _draw_arrow(view, points, colour, is_dashed=ends not in enabled)


def _last_taken(moment: Moment) -> list[Transition]:
    """The last transition, and those that other regions took in the same decision."""
    last = moment.last_change.transition if moment.last_change else None
    if last is None or moment.changed is None:
        return []
    taken = (change.transition for change in moment.changed.changes if change.transition)
    return [last, *(other for other in taken if other.source.is_orthogonal_to(last.source))]


def _draw_arrow(view: Canvas, points: list[Vector2], colour: Colour, is_dashed: bool) -> None:
    tip = points[-1]
    behind = next((point for point in reversed(points) if point.distance_to(tip) > 5), tip - (0, 1))
    back = (behind - tip).normalize() * 8
    if is_dashed:
        view.dashes(points, colour)
    else:
        view.curve(points, colour, thick=colour in (theme.ACCENT, theme.BAD, theme.TEXT))
    view.polygon([tip, tip + back.rotate(24), tip + back.rotate(-24)], colour)


def _draw_caption(canvas: Canvas, y: float, moment: Moment) -> None:
    if moment.changed is None or (change := moment.last_change) is None:
        return
    visit = moment.changed.visits.get(change.transition) if change.transition else None
    why = ", ".join(filter(None, map(grounds, visit.evaluations))) if visit else ""
    x = 12.0
    for words, style, colour in (
        (f"{moment.changed.time:.1f} s", theme.SMALL, theme.DIM),
        (destination(change), theme.CODE, theme.ACCENT),
        (cause(change), theme.CODE, theme.TEXT),
        (why, theme.SMALL, theme.INFO),
    ):
        x += canvas.text(words, (x, y), style, colour, canvas.width - 8 - x) + 8


class FullMachinePanel(MachinePanel):
    """The diagram with a tab to itself."""

    share = 0.6

    def height(self, state: ViewState, ruler: Canvas, room: Vector2) -> float | None:
        super().height(state, ruler, room)  # notes the room
        return None

    def draw(self, canvas: Canvas, state: ViewState) -> None:
        super().draw(offer_actions(self, canvas, state), state)
