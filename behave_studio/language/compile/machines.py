"""Compiles a state machine: its states first, then the transitions between them."""

from collections.abc import Callable, Iterable

from behave_studio.language import limits, models
from behave_studio.language.compile.modifiers import check_instant, quantity
from behave_studio.language.compile.namespace import Namespace
from behave_studio.language.expressions.checker import Reach
from behave_studio.language.program import Node, State, Transition
from behave_studio.language.shapes import read_section
from behave_studio.language.yaml.values import Entries, Items, Scalar, Value
from behave_studio.vocabulary import BOOLEAN

RESULTS = ("success", "failure")
_NOT_WHEN_FINAL = ("do", "states", "regions", "initial", "interrupts", "transitions", "history")


class MachineCompiler:
    def __init__(self, names: Namespace, reach: Reach, compile_node: Callable[[Value, Reach], Node]) -> None:
        self.names, self.report, self.reach, self.compile_node = names, names.report, reach, compile_node
        self.states: dict[str, State] = {}
        self.models: list[tuple[State, models.MachineModel]] = []
        self.region_count = 0

    def compile(self, value: Value) -> State:
        errors = self.report.error_count
        required = () if isinstance(value, Entries) else ("states",)
        model = read_section(models.MachineModel, value, "a machine", self.report, required)
        top = State("", value.span, value.range)
        top.lineage = (top,)
        self.add_children(top, model, value)
        if not top.children:
            if self.report.error_count == errors:
                help = "write it under `states` or `regions`"
                self.report.error(value.span, "missing-key", "a machine needs at least one state", help)
            return top
        for state, written in self.models:
            self.connect(state, written)
        return top

    def add_children(self, parent: State, model: models.MachineModel, value: Value) -> None:
        self.models.append((parent, model))
        if isinstance(value, Entries) and value.keys.keys() >= {"states", "regions"}:
            message = "`regions` stands in place of `states`, so write only one of them"
            help = "to have both, put the `states` inside one of the regions"
            self.report.error(value.keys["regions"].span, "states-and-regions", message, help)
        parent.has_regions = bool(model.regions and model.regions.keys and not model.states)
        parent.children = tuple(
            self.state(listed, name, parent)
            for listed in (model.states, model.regions)
            if listed
            for name in listed.keys
        )

    def state(self, states: Entries, name: str, parent: State) -> State:
        key, value = states.keys[name], states.values[name]
        self.names.budget.spend_node(key.span)
        state = State(key.text, key.span, states.ranges[name], parent, order=len(self.models))
        state.lineage = (*parent.lineage, state)
        if key.text in ("previous", ""):
            self.report.error(key.span, "bad-name", f"`{key.text}` cannot be a state's name")
        elif (first := self.states.setdefault(key.text, state)) is not state:
            message = f"this machine already has a state called `{key.text}`, on line {first.span.line}"
            self.report.error(key.span, "duplicate-name", message, "state names are unique at any depth")
        self.region_count += parent.has_regions
        if parent.has_regions and self.region_count == limits.REGIONS + 1:
            self.report.error(key.span, "limit", f"a machine may have at most {limits.REGIONS} regions")
        model = read_section(models.StateModel, value, "a state", self.report)
        state.history, state.final = model.history, model.final
        keys = value.keys if isinstance(value, Entries) else {}
        if model.final:
            for written in keys.keys() & _NOT_WHEN_FINAL:
                self.report.error(keys[written].span, "final-state", f"a final state has no `{written}`")
        elif "history" in keys and not (model.states or model.regions or keys.keys() & {"states", "regions"}):
            self.report.error(keys["history"].span, "missing-key", "`history` needs child `states`")
        self.add_children(state, model, value)
        return state

    def connect(self, state: State, model: models.MachineModel) -> None:
        initial = self.find_all(self.listed(model.initial, "initial"))
        self.check_inside(initial, state, "the initial state")
        state.initial = tuple(initial) or (() if state.has_regions else state.children[:1])
        state.interrupts = self.transitions(model.interrupts, state, is_interrupt=True)
        if isinstance(model, models.StateModel):
            state.enter = self.instant(model.enter, "`enter`", self.reach)
            state.do = self.compile_node(model.do, self.reach) if model.do else None
            state.exit = self.instant(model.exit, "`exit`", self.reach)
            state.transitions = self.transitions(model.transitions, state, is_interrupt=False)

    def listed(self, value: Value | None, key: str) -> list[Scalar]:
        """The names after a key that takes one, or a list of them."""
        if not isinstance(value, Items):
            return [value] if isinstance(value, Scalar) else []
        if not value.items:
            self.report.error(value.span, "wrong-value", f"`{key}` needs at least one name")
        names: dict[str, Scalar] = {}
        for item in value.items:
            name = models.NAME.scalar(item, f"each item of `{key}`", self.report)
            if name and names.setdefault(name.text, name) is not name:
                self.report.error(name.span, "duplicate-name", f"`{key}` lists `{name.text}` twice")
        return list(names.values())

    def find_all(self, names: list[Scalar], also_allowed: Iterable[str] = ()) -> dict[State, Scalar]:
        """States that are entered together, each with the place that names it."""
        found: dict[State, Scalar] = {}
        for name in names:
            if (state := self.states.get(name.text)) is None:
                message = f"this machine has no state called `{name.text}`"
                help = f"its states include {', '.join([*self.states][:8])}"
                known = [*self.states, *also_allowed]
                self.report.unknown(name.span, "unknown-state", message, name.text, known, help)
            elif other := next((other for other in found if not other.is_orthogonal_to(state)), None):
                message = f"`{other.name}` and `{state.name}` are not in different regions"
                self.report.error(name.span, "same-region", message, "list at most one state for each region")
            elif len(found) < limits.REGIONS:
                found[state] = name
        return found

    def check_inside(self, states: dict[State, Scalar], owner: State, subject: str) -> None:
        for state, written in states.items():
            if owner not in state.lineage[:-1]:
                self.report.error(written.span, "outside-owner", f"{subject} must be inside `{owner.name}`")

    def instant(self, value: Value | None, subject: str, reach: Reach) -> Node | None:
        node = self.compile_node(value, reach) if value else None
        if node:
            check_instant(node, subject, "move it to a state's `do`", self.report)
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
        transition.on = tuple(self.trigger(name, is_interrupt) for name in self.listed(model.on, "on"))
        reach = self.names.answering(self.reach, transition.on)
        transition.do = self.instant(model.do, "a transition's `do`", reach)
        if model.disabled:
            transition.disabled = models.FLAG.flag(model.disabled, "`disabled`", self.report)
        if model.when:
            # With `for`, the condition is read on every tick, event or no event.
            transition.when = self.names.expression(
                model.when, BOOLEAN, self.reach if model.held_for else reach
            )
        if model.held_for:
            transition.held_for = quantity("for", model.held_for, self.names, self.reach)
        if model.after:
            transition.after = quantity("after", model.after, self.names, self.reach)
        self.aim(transition, self.listed(model.to, "to"))
        causes = {"when": model.when, "for": model.held_for, "after": model.after}
        label = f"on {' or '.join(transition.on)} " if transition.on else ""
        label += " ".join(f"{key} {cause.text}" for key, cause in causes.items() if cause)
        transition.label = " ".join(label.split()) or "always"
        return transition

    def trigger(self, name: Scalar, is_interrupt: bool) -> str:
        if name.text not in RESULTS:
            self.names.event(name.text, name.span, RESULTS)
        elif is_interrupt:
            message = "an interrupt cannot answer a result, which only its own state sees"
            self.report.error(name.span, "wrong-value", message, "put it in that state's `transitions`")
        return name.text

    def aim(self, transition: Transition, names: list[Scalar]) -> None:
        is_return = {"previous": True, "back": "back" not in self.states}
        word = next((name for name in names if is_return.get(name.text)), None)
        if word is None:
            targets = self.find_all(names, () if transition.is_interrupt else is_return)
            transition.targets = tuple(targets)
            if transition.is_interrupt:
                self.check_inside(targets, transition.source, "an interrupt's target")
        elif transition.is_interrupt:
            message = f"an interrupt needs a state's name, not `{word.text}`"
            self.report.error(word.span, "wrong-value", message)
        elif len(names) > 1:
            self.report.error(word.span, "wrong-value", f"`{word.text}` cannot be listed with other states")
        else:
            transition.returns = "back" if word.text == "back" else "previous"
