"""From a behaviour to its diagram: a panel for the root, then one for each thing that it refers to."""

from bisect import bisect
from collections import Counter, deque
from dataclasses import replace
from itertools import count
from typing import Literal, NamedTuple

from behave_studio.diagram import labels
from behave_studio.diagram.library_trees import library_trees
from behave_studio.diagram.machine_boxes import MachineBoxes
from behave_studio.diagram.model import Arrow, Box, Diagram, Line, Panel, Role
from behave_studio.language.kinds import kind_of
from behave_studio.language.program import Behaviour, Node, Part, Query, State, parts_below, walk
from behave_studio.match.game import WrongCallError

_LONGEST_TITLE = 80


class _PendingPanel(NamedTuple):
    title: str
    body: Node
    level: int


def diagram_of(behaviour: Behaviour, depth: int | None = None) -> Diagram:
    """`depth` 0 shows only states, 1 the root with its trees, and each more opens one more named tree."""
    builder = _DiagramBuilder(depth)
    if behaviour.root:
        builder.add_root(behaviour.root)
    else:
        builder.add_library(library_trees(behaviour))
    panels = builder.panels()
    if depth != 0:
        panels += map(builder.query_panel, behaviour.queries)
    if not panels:
        lacking = "states, which are all that `--depth 0` shows" if depth == 0 else "trees or states to draw"
        raise WrongCallError(f"`{behaviour.name}` has no {lacking}")
    heading = labels.lines(behaviour.name, "title")
    if behaviour.description.strip():
        heading += labels.lines(behaviour.description, "note", columns=100)
    for note in labels.team_notes(behaviour.definitions):
        heading += labels.lines(note, "note", columns=100)
    return Diagram(heading, panels)


class _DiagramBuilder:
    def __init__(self, depth: int | None) -> None:
        self._depth = depth
        self._level = 0
        self._numbers = count(1)
        self._waiting: deque[_PendingPanel] = deque()
        self._contents: dict[Part, int] = {}
        self._titles: dict[tuple[str, int], str] = {}
        self._title_counts: Counter[str] = Counter()

    def add_root(self, root: Node) -> None:
        self._number_contents([root])
        self._title("root", root, 1)

    def add_library(self, uses: tuple[Node, ...]) -> None:
        self._number_contents(list(uses))
        for use in uses:
            self._link(use)

    def panels(self) -> list[Panel]:
        panels = []
        while self._waiting:
            title, body, self._level = self._waiting.popleft()
            if self._depth and self._level > self._depth:
                continue
            panel = Panel(self._box("panel", [Line(title, "title")]))
            if body.chart:
                cleanup = [f"finally: {body.cleanup.label}"] if body.cleanup else []
                if notes := labels.notes(body) + cleanup:
                    panel.frame.lines.append(Line(labels.one_line("; ".join(notes)), "note"))
                MachineBoxes(panel, self._box, self._outline, shows_trees=self._depth != 0).fill(body.chart)
            else:
                self._branch(panel, body)
            if body.chart or self._depth != 0:
                panels.append(panel)
        return panels

    def query_panel(self, query: Query) -> Panel:
        """Its list, over each condition in the order tested, and then each part of its score."""
        panel = Panel(
            self._box("panel", [Line(labels.one_line(f"query {query.name}", _LONGEST_TITLE), "title")])
        )
        top = self._box("flow", labels.lines(f"best {query.candidate} from {query.source.text}", "flow"))
        below = [
            (f"where {place}", self._box("condition", labels.lines(each.text, "condition")))
            for place, each in enumerate(query.conditions, 1)
        ]
        below += [
            (f"+ {name}", self._box("action", labels.lines(each.text, "action")))
            for name, each in query.parts.items()
        ]
        panel.frame.children += [top, *(box for _, box in below)]
        panel.arrows += [Arrow(top, box, "branch", labels.lines(words, "note")) for words, box in below]
        return panel

    def _box(self, role: Role, lines: list[Line]) -> Box:
        return Box(f"n{next(self._numbers)}", role, lines)

    def _number_contents(self, roots: list[Node]) -> None:
        """Numbers parts by what they would show. Digests will not do: they differ with a tree's args."""
        numbers: dict[object, int] = {}
        for root in roots:
            for part in reversed(list(walk(root))):
                content = (_shown(part), *(self._contents[below] for below in parts_below(part)))
                self._contents[part] = numbers.setdefault(content, len(numbers))

    def _title(self, name: str, body: Node, level: int) -> str:
        """Of the one panel that shows `body`. Different things of one name are numbered."""
        name = labels.one_line(name, _LONGEST_TITLE)
        key = name, self._contents[body]
        if key not in self._titles:
            self._title_counts[name] += 1
            number = self._title_counts[name]
            self._titles[key] = name if number == 1 else f"{name} ({number})"
            waiting = _PendingPanel(self._titles[key], body, level)
            # Levels stay in order, so that each panel is met first by its shortest way.
            self._waiting.insert(bisect(self._waiting, level, key=lambda other: other.level), waiting)
        return self._titles[key]

    def _link(self, node: Node) -> str:
        if node.chart:
            return self._title(node.name or "machine", node, self._level)
        return self._title(node.subject, node.children[0], self._level + 1)

    def _describe(self, node: Node, indent: int = 0, mark: str = "", is_off: bool = False) -> list[Line]:
        text = f"{self._link(node)} »" if _is_link(node) else labels.headline(node)
        if kind_of(node).calls == "file":
            text = f"{node.kind} {text}"
        if node.name and not node.chart:
            text = f"{node.name}: {text}"
        below = indent + bool(mark)
        notes = (line for note in labels.notes(node) for line in labels.lines(note, "note", below))
        lines = [*labels.lines(text, _role(node), indent, mark), *notes]
        return [replace(line, tone="disabled") for line in lines] if is_off else lines

    def _outline(self, node: Node, indent: int, mark: str, is_off: bool = False) -> list[Line]:
        """A tree as indented lines, to stand inside a state or on an arrow."""
        is_off |= node.disabled
        lines = self._describe(node, indent, mark, is_off)
        for child, place in _branches(node):
            lines += self._outline(child, indent + 1, place or "•", is_off)
        return lines

    def _branch(self, panel: Panel, node: Node, is_off: bool = False) -> Box:
        is_off |= node.disabled
        box = self._box("disabled" if is_off else _role(node), self._describe(node, is_off=is_off))
        panel.frame.children.append(box)
        for child, place in _branches(node):
            label = [Line(place, "note")] if place else []
            panel.arrows.append(Arrow(box, self._branch(panel, child, is_off), "branch", label))
        return box


def _is_link(node: Node) -> bool:
    """What it runs is drawn in a panel of its own."""
    return kind_of(node).has_body or node.chart is not None


def _role(node: Node) -> Literal["link", "condition", "flow", "action"]:
    if _is_link(node):
        return "link"
    if kind_of(node).has_condition:
        return "condition"
    return "flow" if node.children else "action"


def _branches(node: Node) -> list[tuple[Node, str]]:
    children = [] if _is_link(node) else list(zip(node.children, labels.marks(node), strict=True))
    return [*children, (node.cleanup, "finally")] if node.cleanup else children


def _shown(part: Part) -> tuple[object, ...]:
    if isinstance(part, Node):
        return part.kind, part.name, labels.headline(part), *labels.notes(part)
    if isinstance(part, State):
        initial = tuple(state.name for state in part.initial)
        slots = (bool(node) for node in (part.enter, part.do, part.exit))
        return part.name, part.history, part.final, part.has_regions, initial, *slots
    return part.label, part.is_interrupt, part.disabled, part.target_name
