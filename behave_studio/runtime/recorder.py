"""Gathers one decision's trace. It exists only while a debugger is attached."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from py_trees.common import Status

from behave_studio.language.code import Evaluator
from behave_studio.language.diagnostics import Diagnostic
from behave_studio.language.program import Expression, Node, Part, State, Transition
from behave_studio.runtime.trace import Change, Evaluation, Frame, Outcome, Reading, Sketch, Visit
from behave_studio.spatial.maps import MapValues

if TYPE_CHECKING:
    from behave_studio.runtime.scope import Scope

_OUTCOMES: dict[Status, Outcome] = {
    Status.SUCCESS: "success",
    Status.FAILURE: "failure",
    Status.RUNNING: "running",
}


def kept(value: Any) -> Any:
    """A value that will not change under the debugger."""
    return value if value is None or isinstance(value, float | bool | str) else str(value)


@dataclass(slots=True)
class _Draft:
    outcome: Outcome = "failure"
    refused_by: str = ""
    reason: str = ""
    evaluations: dict[Expression, Evaluation] = field(default_factory=dict)
    seconds: float = 0.0


class Recorder:
    def __init__(self, listener: Callable[[Frame], None], clock: Callable[[], float] | None = None) -> None:
        self.listener = listener
        self.clock = clock or (lambda: 0.0)
        self.reason = ""
        """Left by `Context.because` for whichever sense or action is running."""
        self.clear()

    def clear(self) -> None:
        self.changes: list[Change] = []
        self.cycle: tuple[Transition, ...] = ()
        self.logs: list[tuple[Node, str]] = []
        self.faults: list[Diagnostic] = []
        self.maps: dict[str, MapValues] = {}
        self.sketches: list[Sketch] = []
        self._drafts: dict[Part, _Draft] = {}
        self._readings: list[Reading] = []
        self._sense_reasons: dict[str, str] = {}
        self._senses: dict[str, tuple[int, float]] = {}

    def finish(self, scope: "Scope", states: tuple[State, ...]) -> None:
        run = scope.run
        visits = {
            part: Visit(d.outcome, d.refused_by, d.reason, tuple(d.evaluations.values()), d.seconds)
            for part, d in self._drafts.items()
        }
        frame = Frame(
            behaviour=run.behaviour,
            time=run.time,
            states=states,
            visits=visits,
            changes=tuple(self.changes),
            cycle=self.cycle,
            events=tuple(event.name for event in run.events),
            logs=tuple(self.logs),
            faults=tuple(self.faults),
            memory={name: kept(value) for name, value in scope.memory.items()},
            params={name: kept(value) for name, value in scope.params.items()},
            maps=self.maps,
            sketches=tuple(self.sketches),
            senses=self._senses,
        )
        self.clear()
        self.listener(frame)

    def _draft(self, part: Part) -> _Draft:
        if part not in self._drafts:
            self._drafts[part] = _Draft("refused" if isinstance(part, Transition) else "failure")
        return self._drafts[part]

    def step(self, node: Node, step: Callable[[], Status]) -> Status:
        draft, began = self._draft(node), self.clock()
        self.reason = ""
        status = step()
        draft.outcome = _OUTCOMES[status]
        draft.seconds += self.clock() - began
        draft.reason, self.reason = draft.reason or self.reason, ""
        return status

    def mark(self, part: Part, outcome: Outcome, reason: str = "") -> None:
        draft = self._draft(part)
        if draft.outcome != "fired":
            draft.outcome, draft.refused_by, draft.reason = outcome, "", reason

    def halted(self, node: Node) -> None:
        self._draft(node).outcome = "halted"

    def refuse(self, part: Part, key: str, reason: str) -> None:
        draft = self._draft(part)
        if draft.outcome != "fired" and draft.refused_by != "fault":
            draft.refused_by, draft.reason = key, reason

    def evaluate(self, part: Part, expression: Expression, scope: "Scope") -> Any:
        value, evaluation = self.evaluation(expression, scope)
        draft = self._draft(part)
        if draft.outcome != "fired":
            draft.evaluations[expression] = evaluation
        return value

    def evaluation(self, expression: Expression, scope: "Scope") -> tuple[Any, Evaluation]:
        self._readings = []
        value = expression.traced_code.evaluate(scope)
        return value, Evaluation(expression, kept(value), tuple(self._readings))

    def reading(self, text: str, evaluate: Evaluator, scope: "Scope") -> Any:
        outer, self._readings, self.reason = self._readings, [], ""
        value = evaluate(scope)
        # A sense speaks only when it is called, but its answer stands until the next action.
        reason = self._sense_reasons[text] = self.reason or self._sense_reasons.get(text, "")
        outer.append(Reading(text, kept(value), reason, tuple(self._readings)))
        self._readings, self.reason = outer, ""
        return value

    def sense(self, name: str, call: Callable[[], Any]) -> Any:
        self._sense_reasons = {
            t: r for t, r in self._sense_reasons.items() if r and t.partition("(")[0] != name
        }
        began = self.clock()
        value = call()
        calls, seconds = self._senses.get(name, (0, 0.0))
        self._senses[name] = (calls + 1, seconds + self.clock() - began)
        return value
