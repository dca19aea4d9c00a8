"""A behaviour's machines as nested boxes, placed by `diagram.layout`. The machine panel draws them."""

from collections.abc import Callable
from dataclasses import dataclass, field

from pygame import FRect, Vector2

from behave_studio.diagram.layout import Point, lay_out
from behave_studio.diagram.model import Arrow, Box, Panel, Role, TooLargeError
from behave_studio.language.kinds import kind_of
from behave_studio.language.program import Node, State, Transition, walk

HEADER = 24
_LEAF_HEIGHT, _WIDEST_NAME = 30, 170
_SCALE = 0.6
"""Of the layout's gaps, which are meant for a page. Boxes are measured so as to keep their size."""


@dataclass(eq=False, kw_only=True)
class StateBox(Box):
    """A state; a machine that is not the root; or, in the role `any`, where a state's interrupts start."""

    state: State
    title: str
    folded: bool | None = None
    area: FRect = field(default_factory=FRect)


class MachineDiagram:
    def __init__(
        self, root: Node, folded: frozenset[str], room: Vector2, measure: Callable[[str], float]
    ) -> None:
        """Arrange the boxes to suit a panel of the size `room`. `measure` gives the width of a name."""
        self._folded, self._measure = folded, measure
        self._homes: dict[str, StateBox] = {}
        self._sources: dict[str, StateBox] = {}
        """Both by path, so that a transition made before a reload still finds its boxes."""
        tops = self._inside(root.chart) if root.chart else self._machines(root, "")
        self.boxes = [box for top in tops for box in top.walk()]
        """Outer ones first."""
        transitions = (part for part in walk(root) if isinstance(part, Transition))
        self.arrows = {(way, place): ends for way in transitions for place, ends in enumerate(self.ends(way))}
        """A transition has one for each of its targets."""
        self.size = Vector2()
        self.routes: dict[tuple[Box, Box], list[Vector2]] = {}
        """Transitions between the same two boxes share one. Empty if there are too many to lay out."""
        if tops:
            self._place(Box("", "panel", children=list(tops)), room)

    def box_of(self, state: State) -> StateBox | None:
        """Its own box, or the folded one that hides it."""
        return self._homes.get(state.path)

    def ends(self, transition: Transition) -> list[tuple[Box, Box]]:
        """The boxes that its arrows join. It has none without a fixed target, or where a fold hides them."""
        start = (self._sources if transition.is_interrupt else self._homes).get(transition.source.path)
        boxes = map(self.box_of, transition.targets)
        return [(start, end) for end in boxes if start and end and not (start is end and start.folded)]

    def _machines(self, node: Node | None, title: str) -> list[StateBox]:
        if node is None:
            return []
        if kind_of(node).has_body or node.name:
            title = node.label
        if node.chart:
            return [self._box(node.chart, title or node.label)]
        return [box for child in node.children for box in self._machines(child, title)]

    def _inside(self, state: State) -> list[StateBox]:
        initial_first = sorted(
            state.children, key=lambda child: not state.has_regions and child not in state.initial
        )
        boxes = [self._box(child, child.name) for child in initial_first]
        if state.interrupts:
            self._sources[state.path] = StateBox(state.path, "any", state=state, title="any")
            boxes.append(self._sources[state.path])
        return boxes + self._machines(state.do, "")

    def _box(self, state: State, title: str) -> StateBox:
        role: Role = "region" if state.is_region else "state"
        box = self._homes[state.path] = StateBox(state.path, role, state=state, title=title)
        if children := self._inside(state):
            box.folded = state.path in self._folded
            box.children = [] if box.folded else children
        if box.folded:
            for hidden in (inner.state for child in children for inner in child.walk()):
                self._homes.update((state.path, box) for state in hidden.walk())
                self._sources.pop(hidden.path, None)
        return box

    def _place(self, frame: Box, room: Vector2) -> None:
        arrows = [Arrow(*ends, "transition") for ends in dict.fromkeys(self.arrows.values())]
        space = room.x / _SCALE, room.y / _SCALE
        try:
            layout = lay_out(Panel(frame, arrows), self._size_of, space)
        except TooLargeError:
            layout = lay_out(Panel(frame), self._size_of, space)
        self.size = Vector2(layout.width, layout.height) * _SCALE
        for box in self.boxes:
            box.area = FRect([side * _SCALE for side in layout.areas[box]])
        for arrow, points in layout.routes.items():
            self.routes[arrow.ends] = [Vector2(point) * _SCALE for point in points]

    def _size_of(self, box: Box | Arrow) -> Point:
        if not isinstance(box, StateBox):
            return 0, 8 / _SCALE  # the frame has a margin in place of a heading
        width, height = (34, 22) if box.role == "any" else (48, HEADER if box.children else _LEAF_HEIGHT)
        return (width + min(self._measure(box.title), _WIDEST_NAME)) / _SCALE, height / _SCALE
