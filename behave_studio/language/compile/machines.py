"""Compiles a state machine: its states first, then the transitions between them."""

from collections.abc import Callable

from behave_studio.language import models
from behave_studio.language.compile.modifiers import quantity
from behave_studio.language.compile.namespace import Namespace
from behave_studio.language.expressions.checker import Reach
from behave_studio.language.kinds import MODIFIERS, kind_of
from behave_studio.language.program import Node, State, Transition
from behave_studio.language.shapes import read_section
from behave_studio.language.yaml.values import Entries, Items, Scalar, Value
from behave_studio.vocabulary import BOOLEAN

RESULTS = ("success", "failure")
_NOT_WHEN_FINAL = ("do", "states", "initial", "interrupts", "transitions", "history")


class MachineCompiler:
    def __init__(self, names: Namespace, reach: Reach, compile_node: Callable[[Value], Node]) -> None:
        self.names, self.report, self.reach, self.compile_node = names, names.report, reach, compile_node
        self.states: dict[str, State] = {}
        self.models: list[tuple[State, models.MachineModel]] = []

    def compile(self, value: Value) -> State:
        errors = self.report.error_count
        model = read_section(models.MachineModel, value, "a machine", self.report, ("states",))
        top = State("", value.span, value.range)
        top.lineage = (top,)
        self.add_children(top, model)
        if not top.children:
            if self.report.error_count == errors:
                self.report.error(value.span, "missing-key", "a machine needs at least one state")
            return top
        for state, written in self.models:
            self.connect(state, written)
        return top

    def add_children(self, parent: State, model: models.MachineModel) -> None:
        self.models.append((parent, model))
        if states := model.states:
            parent.children = tuple(self.state(states, name, parent) for name in states.keys)

    def state(self, states: Entries, name: str, parent: State) -> State:
        key, value = states.keys[name], states.values[name]
        self.names.budget.spend_node(key.span)
        state = State(key.text, key.span, states.ranges[name], parent)
        state.lineage = (*parent.lineage, state)
        if key.text in ("previous", ""):
            self.report.error(key.span, "bad-name", f"`{key.text}` cannot be a state's name")
        elif (first := self.states.setdefault(key.text, state)) is not state:
            message = f"this machine already has a state called `{key.text}`, on line {first.span.line}"
            self.report.error(key.span, "duplicate-name", message, "state names are unique at any depth")
        model = read_section(models.StateModel, value, "a state", self.report)
        state.history, state.final = model.history, model.final
        keys = value.keys if isinstance(value, Entries) else {}
        if model.final:
            for written in keys.keys() & _NOT_WHEN_FINAL:
                self.report.error(keys[written].span, "final-state", f"a final state has no `{written}`")
        elif "history" in keys and "states" not in keys and not model.states:
            self.report.error(keys["history"].span, "missing-key", "`history` needs child `states`")
        self.add_children(state, model)
        return state

    def connect(self, state: State, model: models.MachineModel) -> None:
        state.initial = state.children[0] if state.children else None
        if model.initial and (initial := self.find(model.initial)):
            state.initial = initial
            self.check_inside(initial, state, model.initial, "the initial state")
        state.interrupts = self.transitions(model.interrupts, state, is_interrupt=True)
        if isinstance(model, models.StateModel):
            state.enter = self.instant(model.enter, "`enter`")
            state.do = self.compile_node(model.do) if model.do else None
            state.exit = self.instant(model.exit, "`exit`")
            state.transitions = self.transitions(model.transitions, state, is_interrupt=False)

    def find(self, name: Scalar) -> State | None:
        if name.text not in self.states:
            message = f"this machine has no state called `{name.text}`"
            known, help = [*self.states, "previous"], f"its states include {', '.join([*self.states][:8])}"
            self.report.unknown(name.span, "unknown-state", message, name.text, known, help)
        return self.states.get(name.text)

    def check_inside(self, state: State, owner: State, written: Scalar, subject: str) -> None:
        if owner not in state.lineage[:-1]:
            self.report.error(written.span, "outside-owner", f"{subject} must be inside `{owner.name}`")

    def instant(self, value: Value | None, subject: str) -> Node | None:
        node = self.compile_node(value) if value else None
        if node and (slow := _first_to_keep_running(node)):
            message = f"{subject} must finish in one tick, but `{slow.subject or slow.kind}` can keep running"
            self.report.error(slow.span, "keeps-running", message, "move it to a state's `do`")
        return node

    def transitions(self, listed: Items | None, source: State, is_interrupt: bool) -> tuple[Transition, ...]:
        return tuple(self.transition(item, source, is_interrupt) for item in listed.items) if listed else ()

    def transition(self, value: Value, source: State, is_interrupt: bool) -> Transition:
        self.names.budget.spend_node(value.span)
        written = value.keys if isinstance(value, Entries) else {}
        required: tuple[str, ...] = ("to",) if is_interrupt or "do" not in written else ()
        required += ("when",) if "for" in written else ()
        what = "an interrupt" if is_interrupt else "a transition"
        model = read_section(models.TransitionModel, value, what, self.report, required)
        transition = Transition(value.span, value.range, source, is_interrupt)
        transition.do = self.instant(model.do, "a transition's `do`")
        if model.on:
            transition.on = model.on.text
            if model.on.text not in RESULTS:
                self.names.event(model.on.text, model.on.span, RESULTS)
            elif is_interrupt:
                message = "an interrupt cannot answer a result, which only its own state sees"
                help = "put it in that state's `transitions`"
                self.report.error(model.on.span, "wrong-value", message, help)
        if model.when:
            transition.when = self.names.expression(model.when, BOOLEAN, self.reach)
        if model.held_for:
            transition.held_for = quantity("for", model.held_for, self.names, self.reach)
        if model.after:
            transition.after = quantity("after", model.after, self.names, self.reach)
        if model.to:
            self.aim(transition, model.to)
        causes = {"on": model.on, "when": model.when, "for": model.held_for, "after": model.after}
        label = " ".join(f"{key} {cause.text}" for key, cause in causes.items() if cause)
        transition.label = " ".join(label.split()) or "always"
        return transition

    def aim(self, transition: Transition, to: Scalar) -> None:
        if to.text != "previous":
            transition.target = self.find(to)
            if transition.target and transition.is_interrupt:
                self.check_inside(transition.target, transition.source, to, "an interrupt's target")
        elif transition.is_interrupt:
            self.report.error(to.span, "wrong-value", "an interrupt needs a state's name, not `previous`")
        else:
            transition.to_previous = True


def _first_to_keep_running(node: Node) -> Node | None:
    counts = [each.constant for key, each in node.modifiers.items() if MODIFIERS[key].repeats]
    if any(count is None or count >= 2 for count in counts):
        return node
    if (node.action and node.action.keeps_running) or kind_of(node).keeps_running:
        return node
    return next(filter(None, map(_first_to_keep_running, node.children)), None)
