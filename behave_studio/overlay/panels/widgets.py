"""What the panels for breakpoints and tuning share: buttons, the breakpoint's dot, and lists."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from pygame import FRect, Vector2

from behave_studio.debugger.breakpoints import Breakpoint
from behave_studio.language.program import Node, State
from behave_studio.overlay.drawing import theme
from behave_studio.overlay.drawing.canvas import Canvas, Point
from behave_studio.overlay.drawing.theme import Colour
from behave_studio.overlay.keyboard.shortcut_keys import local_cap
from behave_studio.overlay.panels.base import BasePanel, ScrollingPanel
from behave_studio.overlay.view_state import ViewState

_BAR = 28


def draw_dot(view: Canvas, centre: Point, point: Breakpoint | None, is_offered: bool = False) -> None:
    """Solid while it can trip, and otherwise a ring."""
    if point and point.is_on and not point.lost:
        view.icon("dot", centre, theme.BAD, 14)
    elif point or is_offered:
        view.icon("target", centre, theme.BAD if point else theme.DIM, 11)


def chip(
    panel: BasePanel,
    view: Canvas,
    right: Point,
    words: str,
    action: Callable[[], None],
    fill: Colour | None = None,
) -> float:
    """A small button that ends at `right`. Returns the room that it takes."""
    width = min(view.measure(words, theme.CAPTION), 150) + 16
    area = FRect(right[0] - width, right[1] - 9, width, 18)
    pointed = panel.button(view, area, action)
    ground = fill or theme.LINE
    view.box(area, theme.mix(ground, theme.TEXT, 0.2) if pointed else ground, radius=5)
    view.text(
        words, area.center, theme.CAPTION, theme.BACKGROUND if fill else theme.TEXT, width - 8, "centre"
    )
    return width + 5


def _draw_bar(
    panel: BasePanel, canvas: Canvas, items: Sequence[tuple[str, str, Callable[[], None] | None]]
) -> None:
    """A strip of (key, words, action) along the foot of a panel."""
    x, y = 6.0, canvas.height - _BAR / 2
    canvas.box(FRect(0, canvas.height - _BAR, canvas.width, _BAR), theme.PANEL)
    canvas.rule((0, canvas.height - _BAR), (canvas.width, canvas.height - _BAR))
    for key, words, action in items:
        cap = canvas.keycap_width(key)
        area = FRect(x, y - 11, cap + canvas.measure(words, theme.SMALL) + 15, 22)
        if action and panel.button(canvas, area, action):
            canvas.box(area, theme.LINE, radius=5)
        canvas.keycap(key, (x + 3, y))
        canvas.text(words, (x + cap + 8, y), theme.SMALL, theme.TEXT if action else theme.DIM)
        x = area.right + 2


def _above_bar(canvas: Canvas) -> Canvas:
    return canvas.part(FRect(0, 0, canvas.width, max(1, canvas.height - _BAR)))


def offer_actions(panel: BasePanel, canvas: Canvas, state: ViewState) -> Canvas:
    """A bar of what can be done with the selected part. Returns the canvas that is left."""
    if (part := state.selected_part) is None:
        return canvas
    words = "Remove breakpoint" if state.breakpoint_on(part) else "Break here"
    items = [("B", words, partial(state.toggle_breakpoint, part))]
    if isinstance(part, State):
        items.append(("V", "Force", partial(state.force, part)))
    elif isinstance(part, Node):
        words = {None: "Force success", "success": "Force failure"}.get(state.forced_result(part), "Release")
        items.append(("V", words, partial(state.force, part)))
    items.append(("O", "Open in editor", partial(state.do_to_part, "open_part", part)))
    _draw_bar(panel, canvas, items)
    return _above_bar(canvas)


class ListPanel(ScrollingPanel):
    """Rows of one height, of which one is marked for the keys to act on."""

    tab: str
    row_height: float
    keys: Sequence[tuple[str, str]]
    """(key, what it does), for the bar at its foot."""

    def rows(self, canvas: Canvas, state: ViewState, count: int) -> Iterator[tuple[int, Canvas, FRect]]:
        """Draws the background of each row in view, and yields its number and where to draw it."""
        whole, canvas = canvas, _above_bar(canvas)
        size, cursor = Vector2(canvas.width, canvas.height), state.cursor(self.tab, count)
        width = size.x / self.viewport.zoom
        areas = [FRect(4, 4 + i * self.row_height, width - 12, self.row_height - 2) for i in range(count)]
        if self.viewport.follows and areas:
            self.viewport.reveal(areas[cursor].inflate(0, 8), size)
        view = self.scrolled(canvas, Vector2(width, count * self.row_height + 6))
        for index, area in enumerate(areas):
            if area.colliderect(self.viewport.seen(size)):
                pointed = self.button(view, area, partial(state.point_at, self.tab, index))
                if pointed or index == cursor:
                    view.box(area, theme.RAISED, theme.FAINT if index == cursor else None, 5)
                yield index, view, area
        _draw_bar(self, whole, [(local_cap(key), words, None) for key, words in self.keys])

    def on_row(
        self, state: ViewState, index: int, act: Callable[..., None], *given: object, **named: object
    ) -> Callable[[], None]:
        """A button's action that also marks its row."""

        def action() -> None:
            state.point_at(self.tab, index)
            act(*given, **named)

        return action
