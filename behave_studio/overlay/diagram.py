"""Lays out a behaviour's machines as nested boxes and arrows. Drawing them is the machine panel's job."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from pygame import FRect, Vector2

from behave_studio.language.program import Node, State, Transition, walk

HEADER = 26
_LEAF_HEIGHT, _PADDING, _GAP = 32, 14, Vector2(44, 26)
_WIDEST_NAME = 170
_ASPECT = 1.4
_BENDS = (9, 34, -34, 60, -60, 90, -90)
_CURVE_POINTS = 20


@dataclass(eq=False)
class Box:
    """A state; a machine that is not the root; or, with `is_source`, where a state's interrupts start."""

    state: State
    title: str
    is_source: bool = False
    folded: bool | None = None
    children: list["Box"] = field(default_factory=list)
    area: FRect = field(default_factory=FRect)

    def walk(self) -> Iterator["Box"]:
        yield self
        for child in self.children:
            yield from child.walk()


class Diagram:
    def __init__(
        self, root: Node, folded: frozenset[str], room: float, measure: Callable[[str], float]
    ) -> None:
        """Arrange the boxes for a panel that is `room` wide. `measure` gives the width of a name."""
        self._folded, self._measure = folded, measure
        self._homes: dict[str, Box] = {}
        self._sources: dict[str, Box] = {}
        """Both by path, so that a transition made before a reload still finds its boxes."""
        self._routes: dict[tuple[Box, Box], list[Vector2]] = {}
        tops = self._inside(root.chart) if root.chart else self._machines(root, "")
        self.size = self._arrange(tops, 0, room)
        self.boxes = [box for top in tops for box in top.walk()]
        """Outer ones first."""
        for box in self.boxes:
            for child in box.children:
                child.area.move_ip(box.area.topleft)
        self.arrows = {
            part: ends
            for part in walk(root)
            if isinstance(part, Transition) and part.target and (ends := self.ends(part, part.target))
        }

    def box_of(self, state: State) -> Box | None:
        """Its own box, or the folded one that hides it."""
        return self._homes.get(state.path)

    def ends(self, transition: Transition, target: State) -> tuple[Box, Box] | None:
        """The boxes that its arrow joins, unless a fold hides it."""
        start = (self._sources if transition.is_interrupt else self._homes).get(transition.source.path)
        end = self.box_of(target)
        return (start, end) if start and end and not (start is end and start.folded) else None

    def route(self, start: Box, end: Box) -> list[Vector2]:
        """The points of an arrow, bent as little as will keep it off other boxes."""
        if (start, end) not in self._routes:
            self._routes[start, end] = self._find_route(start.area, end.area)
        return self._routes[start, end]

    def _machines(self, node: Node | None, title: str) -> list[Box]:
        if node is None:
            return []
        if node.kind in ("behaviour", "tree") or node.name:
            title = node.label
        if node.chart:
            return [self._box(node.chart, title or node.label)]
        return [box for child in node.children for box in self._machines(child, title)]

    def _inside(self, state: State) -> list[Box]:
        boxes = [self._box(child, child.name) for child in state.children]
        if state.interrupts:
            self._sources[state.path] = Box(state, "any", is_source=True)
            # Next to its first target, so that the arrow is short.
            target = state.interrupts[0].target
            near = (i for i, box in enumerate(boxes) if target and box.state in target.lineage)
            boxes.insert(next(near, len(boxes) - 1) + 1, self._sources[state.path])
        return boxes + self._machines(state.do, "")

    def _box(self, state: State, title: str) -> Box:
        box = self._homes[state.path] = Box(state, title)
        if children := self._inside(state):
            box.folded = state.path in self._folded
            box.children = [] if box.folded else children
        if box.folded:
            for hidden in (inner.state for child in children for inner in child.walk()):
                self._homes.update((state.path, box) for state in hidden.walk())
                self._sources.pop(hidden.path, None)
        return box

    def _arrange(self, boxes: Sequence[Box], top: float, room: float) -> Vector2:
        """Size the boxes, place them in centred rows from `top` down, and return the size they take."""
        if not boxes:
            return Vector2()
        for box in boxes:
            name = min(self._measure(box.title), _WIDEST_NAME)
            if box.children:
                inner = self._arrange(box.children, HEADER - _PADDING / 2, room - 2 * _PADDING)
                box.area.size = (max(inner.x, name + 56), inner.y)
            else:
                box.area.size = (name + 34, 22) if box.is_source else (name + 48, _LEAF_HEIGHT)
        # Many boxes cannot fit anyway, so they form a block rather than a long column.
        covered = sum((box.area.width + _GAP.x) * (box.area.height + _GAP.y) for box in boxes)
        rows = _rows(boxes, max(room - 2 * _PADDING, (covered * _ASPECT) ** 0.5))
        widest, y = max(map(_row_width, rows)), top + _PADDING
        for row in rows:
            x, height = _PADDING + (widest - _row_width(row)) / 2, max(box.area.height for box in row)
            for box in row:
                box.area.midleft = (x, y + height / 2)
                x += box.area.width + _GAP.x
            y += height + _GAP.y
        return Vector2(widest + 2 * _PADDING, y - _GAP.y + _PADDING)

    def _find_route(self, start: FRect, end: FRect) -> list[Vector2]:
        if start == end:
            centre = Vector2(start.right - 16, start.top)
            return [centre + Vector2(9, 0).rotate(180 + 15 * step) for step in range(13)]
        if start.contains(end):
            return [Vector2(end.centerx, end.top - _PADDING), Vector2(end.midtop)]
        if end.contains(start):
            return [Vector2(start.midbottom), Vector2(start.centerx, start.bottom + _PADDING)]
        others = [box.area for box in self.boxes if not box.area.collidelistall([start, end])]
        bounds, best, fewest = FRect((0, 0), self.size), [], _CURVE_POINTS * 2
        for bend in _BENDS:
            points = _arc(start, end, bend)
            hits = sum(
                FRect(point - (3, 3), (6, 6)).collidelist(others) >= 0 or not bounds.collidepoint(point)
                for point in points
            )
            if hits < fewest:
                best, fewest = points, hits
            if not hits:
                break
        return best


def _rows(boxes: Sequence[Box], room: float) -> list[list[Box]]:
    """Every second row runs backwards, so that states written together stay together."""
    rows: list[list[Box]] = [[]]
    for box in boxes:
        if rows[-1] and _row_width([*rows[-1], box]) > room:
            rows.append([])
        rows[-1].append(box)
    return [row[::-1] if index % 2 else row for index, row in enumerate(rows)]


def _row_width(row: Sequence[Box]) -> float:
    return sum(box.area.width for box in row) + _GAP.x * (len(row) - 1)


def _arc(start: FRect, end: FRect, bend: float) -> list[Vector2]:
    """From edge to edge. The way back bends to the other side, so that a pair never overlaps."""
    first, last = Vector2(start.center), Vector2(end.center)
    control = (first + last) / 2 + (last - first).normalize().rotate(-90) * bend * 1.6
    shares = (step / _CURVE_POINTS for step in range(_CURVE_POINTS + 1))
    whole = [first.lerp(control, share).lerp(control.lerp(last, share), share) for share in shares]
    return _leaving(_leaving(whole, start)[::-1], end)[::-1]


def _leaving(points: list[Vector2], area: FRect) -> list[Vector2]:
    """The part of a line that starts in `area`, from where it leaves."""
    for index, (inside, outside) in enumerate(pairwise(points)):
        if not area.collidepoint(outside):
            crossing = area.clipline(inside, outside)
            return [Vector2(crossing[1]) if crossing else inside, *points[index + 1 :]]
    return points
