"""Fills a panel with a machine's states and transitions."""

from collections.abc import Callable, Sequence

from behave_studio.diagram import labels
from behave_studio.diagram.model import Arrow, ArrowRole, Box, Line, Panel, Role
from behave_studio.language.program import Node, State, Transition


class MachineBoxes:
    def __init__(
        self,
        panel: Panel,
        new_box: Callable[[Role, list[Line]], Box],
        outline: Callable[[Node, int, str], list[Line]],
        shows_trees: bool,
    ) -> None:
        self._panel, self._new_box, self._outline, self._shows_trees = panel, new_box, outline, shows_trees
        self._boxes: dict[State, Box] = {}
        self._cards: dict[State, Box] = {}

    def fill(self, top: State) -> None:
        self._boxes[top] = self._panel.frame
        self._add_children(top)
        for state in top.walk():
            self._add_interrupts(state)
            self._add_transitions(state)

    def _add(self, owner: State, role: Role, lines: list[Line]) -> Box:
        box = self._new_box(role, lines)
        self._boxes[owner].children.append(box)
        return box

    def _join(self, start: Box, end: Box, role: ArrowRole, lines: list[Line]) -> None:
        self._panel.arrows.append(Arrow(start, end, role, lines))

    def _add_children(self, owner: State) -> None:
        start = None
        if owner.history:
            start = self._add(owner, "memory", [Line(f"{owner.history} history", "note")])
        elif owner.initial:
            start = self._add(owner, "start", [])
        for state in owner.children:
            self._add_state(owner, state)
        label = [Line("at first", "note")] if owner.history else []
        for initial in owner.initial:
            assert start is not None
            self._join(start, self._boxes[initial], "transition", label)

    def _add_state(self, owner: State, state: State) -> None:
        work = self._work(state)
        mark = "region" if state.is_region else ""
        if state.children:
            title = Line(labels.one_line(state.name), "title", mark=mark)
            self._boxes[state] = self._add(owner, "region" if state.is_region else "group", [title])
            self._add_children(state)
            if work:
                self._card(state).lines += work
        else:
            result = [Line(f"final: {state.final}", "note")] if state.final else []
            lines = [*labels.lines(state.name, "title", mark=mark), *result, *work]
            role: Role = "final" if state.final else "region" if state.is_region else "state"
            self._boxes[state] = self._add(owner, role, lines)

    def _card(self, state: State) -> Box:
        """A group's own work is in a box inside it, which also stands for it towards its own states."""
        if not state.children:
            return self._boxes[state]
        if state not in self._cards:
            self._cards[state] = self._add(state, "state", labels.lines(f"all of {state.name}", "title"))
        return self._cards[state]

    def _work(self, state: State) -> list[Line]:
        lines = []
        for key, node in (("enter", state.enter), ("do", state.do), ("exit", state.exit)):
            lines += self._tree(node, 0, key)
        for place, transition in _numbered(state.transitions):
            if self._shows_trees and not transition.moves:
                lines += labels.trigger(transition, place)
                lines += self._tree(transition.do, 1, "do")
        return lines

    def _tree(self, node: Node | None, indent: int, key: str) -> list[Line]:
        # A hidden tree is outlined too, since that is what finds the machines in it.
        lines = self._outline(node, indent, key) if node else []
        return lines if self._shows_trees else []

    def _label(self, transition: Transition, place: str) -> list[Line]:
        return labels.trigger(transition, place) + self._tree(transition.do, 0, "do")

    def _add_interrupts(self, owner: State) -> None:
        if owner.interrupts:
            start = self._add(owner, "any", [Line("any state", "note")])
            for place, interrupt in _numbered(owner.interrupts):
                for target in interrupt.targets:
                    self._add_arrow(start, self._boxes[target], interrupt, place, target)

    def _add_transitions(self, state: State) -> None:
        returns: dict[str, Box] = {}
        for place, transition in _numbered(state.transitions):
            for target in transition.targets:
                start = self._card(state) if state.contains(target) else self._boxes[state]
                end = self._card(target) if target.contains(state) else self._boxes[target]
                self._add_arrow(start, end, transition, place, target)
            if (word := transition.returns) and state.parent:
                if word not in returns:
                    returns[word] = self._add(state.parent, "memory", [Line(word, "note")])
                self._add_arrow(self._boxes[state], returns[word], transition, place, None)

    def _add_arrow(self, start: Box, end: Box, way: Transition, place: str, target: State | None) -> None:
        """Of a transition's several arrows, only the first shows its `do`."""
        is_first = target is None or target is way.targets[0]
        label = self._label(way, place) if is_first else labels.trigger(way, place)
        if others := [each.name for each in way.targets if each is not target]:
            label += labels.lines(f"and to {', '.join(others)}", "note", bool(place))
        role: ArrowRole = "disabled" if way.disabled else "interrupt" if way.is_interrupt else "transition"
        self._join(start, end, role, label)


def _numbered(transitions: Sequence[Transition]) -> list[tuple[str, Transition]]:
    """The first that holds wins, so the order shows wherever there is a choice."""
    return [(str(place) if len(transitions) > 1 else "", each) for place, each in enumerate(transitions, 1)]
