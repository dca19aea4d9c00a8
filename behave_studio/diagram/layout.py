"""Places a panel's boxes, labels and arrows, for the PNG and for the overlay.

Boxes and labels take turns in columns. An arrow has a slot of its own in each column that it passes and
bends only between columns, so nothing is ever drawn over anything but another arrow or a group's edge.
A downward layout is made from left to right too, and then has its x and y swapped.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from math import isqrt
from typing import NamedTuple

from behave_studio.diagram.columns import Pin, Slot, stack, strand
from behave_studio.diagram.model import Arrow, Box, Panel, TooLargeError

PADDING = 14
_NARROW_GUTTER, _WIDE_GUTTER = 24, 90
_MOST_SLOTS = 10_000
_MOST_TO_COMPARE = 80
"""With more boxes and arrows than this, trying every flow would stall the overlay."""
_WORTHWHILE_GAIN = 1.05
_STUB = 10
"""An arrow is level this far from a state, so that its head meets the edge squarely."""
_CURVE_STEPS = 16
_TURN = 5
"""Half the distance between an arrow's way into its label and its way back, when it turns round there."""

Point = tuple[float, float]
Measure = Callable[[Box | Arrow], Point]
"""The size of a plain box, of a label, or of the heading of a box with children."""


class Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float


@dataclass
class Layout:
    width: float = 0
    height: float = 0
    areas: dict[Box | Arrow, Area] = field(default_factory=dict)
    """Outer boxes come first. An arrow's area is that of its label."""
    routes: dict[Arrow, list[Point]] = field(default_factory=dict)

    def transposed(self) -> "Layout":
        areas = {part: Area(y, x, height, width) for part, (x, y, width, height) in self.areas.items()}
        routes = {arrow: [(y, x) for x, y in points] for arrow, points in self.routes.items()}
        return Layout(self.height, self.width, areas, routes)


class _Flow(NamedTuple):
    is_downward: bool
    wrap: int | None
    """Makes a block, with this many more boxes to a column than a square has. None follows the arrows."""


_FLOWS = [_Flow(is_downward, wrap) for wrap in (None, 0, 1, -1, 2) for is_downward in (False, True)]
"""The clearest first."""


def lay_out(panel: Panel, measure: Measure, room: Point | None = None) -> Layout:
    """From left to right; or, given `room`, in whichever flow fits that best. Raises TooLargeError."""
    return _Fitter(measure, room).fit(panel.frame, panel.arrows, {})


@dataclass
class _Fitter:
    """Chooses a flow for the frame, and for each group that no arrow enters or leaves."""

    measure: Measure
    room: Point | None
    _chosen: dict[Box, Layout] = field(default_factory=dict)

    def fit(self, box: Box, arrows: list[Arrow], exits: Mapping[Arrow, int]) -> Layout:
        if self.room is None:
            return _GroupLayout(box, arrows, exits, _FLOWS[0], self).layout
        if box not in self._chosen:
            best = -1.0
            is_large = len(box.children) + len(arrows) > _MOST_TO_COMPARE
            for flow in [_Flow(True, 0)] if is_large else _FLOWS:
                layout = _GroupLayout(box, arrows, exits, flow, self).layout
                layout = layout.transposed() if flow.is_downward else layout
                zoom = min(self.room[0] / layout.width, self.room[1] / layout.height)
                if zoom > best:
                    best, self._chosen[box] = zoom * _WORTHWHILE_GAIN, layout
                if best >= 1:
                    break
        return self._chosen[box]


class _GroupLayout:
    """Lays out one box with children. `exits` gives the side, -1 or 1, by which an arrow meets its edge."""

    def __init__(
        self, box: Box, arrows: list[Arrow], exits: Mapping[Arrow, int], flow: _Flow, fitter: _Fitter
    ) -> None:
        self._exits, self._flow, self._fitter = exits, flow, fitter
        self._holders = {inner: child for child in box.children for inner in child.walk()}
        own = [arrow for arrow in arrows if not self._is_deeper(arrow)]
        # Column 0 and the last are the walls; a column for labels or bends stands on each side of a box.
        self._column_of = {child: 2 * rank + 2 for child, rank in self._ranks(box, own).items()}
        self._columns: list[list[Slot]] = [[] for _ in range(max(self._column_of.values()) + 3)]
        paths = {arrow: self._path(arrow) for arrow in own}
        if sum(map(len, paths.values())) > _MOST_SLOTS:
            raise TooLargeError("a picture, with so many long arrows")
        self._groups = {child: self._group(child, arrows, paths) for child in box.children if child.children}
        self._slots: dict[Box | Arrow, Slot] = {}
        for child in box.children:
            self._slots[child] = self._box_slot(child)
        self._turns: list[Slot] = []
        self._strands = {arrow: self._thread(arrow, path) for arrow, path in paths.items()}
        stack(self._columns)
        for turn in self._turns:
            upper, lower = sorted(turn.pins, key=lambda pin: pin.other.y)
            upper.offset, lower.offset = -_TURN, _TURN
        self.layout = Layout()
        self._place(box)
        self._collect()

    def _measure(self, part: Box | Arrow) -> Point:
        width, height = self._fitter.measure(part)
        return (height, width) if self._flow.is_downward else (width, height)

    def _is_deeper(self, arrow: Arrow) -> bool:
        start, end = self._holders.get(arrow.start), self._holders.get(arrow.end)
        return start is not None and start is end and not (arrow.start is arrow.end is start)

    def _ranks(self, box: Box, arrows: list[Arrow]) -> dict[Box, int]:
        """How many arrows each child is from where things start, or else its column in a block."""
        onward = defaultdict(list)
        for arrow in arrows:
            if arrow not in self._exits:
                onward[self._holders[arrow.start]].append(self._holders[arrow.end])
        others = [child for child in box.children if child.role != "region"]
        ranks = {child: 0 for child in others if child is box.children[0] or child.role == "any"}
        # Regions stand side by side, after whatever leads into them.
        ranks |= {child: 1 if ranks else 0 for child in box.children if child.role == "region"}
        waiting = deque(ranks)
        for child in box.children:
            if not waiting and child not in ranks:
                ranks[child] = 1
                waiting.append(child)
            while waiting:
                source = waiting.popleft()
                for target in onward[source]:
                    if target not in ranks:
                        ranks[target] = ranks[source] + 1
                        waiting.append(target)
        if self._flow.wrap is None:
            return ranks
        per_column = max(1, isqrt(len(ranks)) + self._flow.wrap)
        return {child: place // per_column for place, child in enumerate(ranks)}

    def _path(self, arrow: Arrow) -> range | tuple[int, ...]:
        """The columns that it goes through."""
        wall = 0 if self._exits.get(arrow) == -1 else len(self._columns) - 1
        first, last = (
            self._column_of[self._holders[end]] if end in self._holders else wall
            for end in (arrow.start, arrow.end)
        )
        step = 1 if last > first else -1
        return (first, first + 1, first) if first == last else range(first, last + step, step)

    def _group(
        self, group: Box, arrows: list[Arrow], paths: Mapping[Arrow, range | tuple[int, ...]]
    ) -> Layout:
        within = set(group.walk()) - {group}
        touching = [arrow for arrow in arrows if arrow.start in within or arrow.end in within]
        exits = {
            arrow: path[1] - path[0] if arrow.start in within else path[-2] - path[-1]
            for arrow in touching
            if (path := paths.get(arrow))
        }
        exits |= {arrow: -1 if arrow.start is group else 1 for arrow in touching if group in arrow.ends}
        if any(end is not group and end not in within for arrow in touching for end in arrow.ends):
            return _GroupLayout(group, touching, exits, self._flow, self._fitter).layout
        layout = self._fitter.fit(group, touching, exits)
        return layout.transposed() if self._flow.is_downward else layout

    def _add(self, slot: Slot) -> Slot:
        self._columns[slot.column].append(slot)
        return slot

    def _box_slot(self, box: Box) -> Slot:
        inner = self._groups.get(box)
        width, height = (inner.width, inner.height) if inner else self._measure(box)
        is_node = box.role in ("flow", "action", "condition", "link", "disabled")
        slot = Slot(self._column_of[box], width, height, 4 if is_node else 12)
        slot.spreads_pins = not is_node
        return self._add(slot)

    def _thread(self, arrow: Arrow, path: range | tuple[int, ...]) -> list[Pin]:
        between = [self._add(Slot(column)) for column in path[1:-1]]
        if arrow.lines and arrow not in self._exits:
            label = self._slots[arrow] = between[0]
            label.width, label.height = self._measure(arrow)
            label.margin = 4
        start, end = self._end(arrow, arrow.start, path[0]), self._end(arrow, arrow.end, path[-1])
        if path[0] == path[-1]:
            self._turns.append(between[0])
        leaving, arriving = [start, *map(Pin, between)], [*map(Pin, between), end]
        return list(map(strand, leaving, arriving))

    def _end(self, arrow: Arrow, end: Box, column: int) -> Pin:
        holder = self._holders.get(end)
        if holder is None:
            return Pin(self._add(Slot(column)))
        if holder is end:
            return Pin(self._slots[end])
        inner = self._groups[holder]
        _, y = inner.routes[arrow][-1 if end is arrow.start else 0]
        return Pin(self._slots[holder], y - inner.height / 2, is_fixed=True)

    def _place(self, box: Box) -> None:
        heading_width, heading_height = self._measure(box)
        slots = [slot for column in self._columns for slot in column]
        top = min(slot.y - slot.height / 2 for slot in slots)
        rise, wall = heading_height - top, 0.0
        if self._flow.is_downward:  # the heading lies along the first wall, and arrows come in beside it
            rise = max([PADDING - top, *(heading_height - slot.y for slot in self._columns[0])])
            wall = heading_width
        for slot in slots:
            slot.y += rise
        self._spans: list[Point] = [(0, wall)]
        for before, column in pairwise(self._columns):
            left = self._spans[-1][1] + _gutter(before)
            self._spans.append((left, left + max((slot.width for slot in column), default=0)))
        self.layout.width = max(self._spans[-1][1], heading_width)
        self.layout.height = max(heading_height, *(slot.y + slot.height / 2 + PADDING for slot in slots))
        self._spans[-1] = self.layout.width, self.layout.width
        self.layout.areas[box] = Area(0, 0, self.layout.width, self.layout.height)

    def _area(self, slot: Slot) -> Area:
        left, right = self._spans[slot.column]
        x = (left + right - slot.width) / 2 if slot.column % 2 else left
        return Area(x, slot.y - slot.height / 2, slot.width, slot.height)

    def _collect(self) -> None:
        areas, routes = self.layout.areas, self.layout.routes
        areas.update((part, self._area(slot)) for part, slot in self._slots.items())
        routes.update((arrow, self._route(pins)) for arrow, pins in self._strands.items())
        for group, inner in self._groups.items():
            x, top, _, height = areas[group]
            y = top + (height - inner.height) / 2  # many arrows may have made the group taller
            for part, area in inner.areas.items():
                areas.setdefault(part, area._replace(x=area.x + x, y=area.y + y))
            for arrow, points in inner.routes.items():
                moved, outer = [(px + x, py + y) for px, py in points], routes.get(arrow, [])
                routes[arrow] = moved + outer if self._holders.get(arrow.start) is group else outer + moved

    def _route(self, pins: list[Pin]) -> list[Point]:
        points: list[Point] = []
        for pin in pins:
            (edge, bend), (other_edge, other_bend) = self._sides(pin), self._sides(pin.other)
            points += [(edge, pin.y), *_curve((bend, pin.y), (other_bend, pin.other.y))]
            points.append((other_edge, pin.other.y))
        return points

    def _sides(self, pin: Pin) -> Point:
        """Where a strand leaves its slot, and where it leaves that slot's column."""
        area, (left, right) = self._area(pin.slot), self._spans[pin.slot.column]
        if pin.slot.column % 2:
            return area.x + area.width / 2, right if pin.side > 0 else left
        stub = _STUB if pin.slot.spreads_pins else 0
        return (area.x + area.width, right + stub) if pin.side > 0 else (area.x, left - stub)


def _gutter(column: list[Slot]) -> float:
    """The gap on its right, which is wider where strands are steep."""
    drops = [abs(pin.y - pin.other.y) for slot in column for pin in slot.pins if pin.side > 0]
    return min(_NARROW_GUTTER + max(drops) / 3, _WIDE_GUTTER) if drops else PADDING / 2


def _curve(start: Point, end: Point) -> list[Point]:
    """Level at both ends."""
    points = []
    for step in range(_CURVE_STEPS + 1):
        t = step / _CURVE_STEPS
        across, down = 1.5 * t * (1 - t) + t**3, t * t * (3 - 2 * t)
        points.append((start[0] + (end[0] - start[0]) * across, start[1] + (end[1] - start[1]) * down))
    return points
