"""Gathers one decision's trace. It exists only while a debugger is attached."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from py_trees.common import Status

from behave_studio.language.diagnostics import Diagnostic
from behave_studio.language.expressions.code import Evaluator
from behave_studio.language.program import Expression, Node, Part, State, Transition
from behave_studio.runtime.trace.frame import Change, Evaluation, Frame, Outcome, Reading, Sketch, Visit
from behave_studio.spatial.maps import MapValues

if TYPE_CHECKING:
    from behave_studio.runtime.scope import Scope

_SUCCESS, _FAILURE = Status.SUCCESS, Status.FAILURE
_PLAIN = (float, bool, str, type(None))
_record = tuple.__new__
"""Makes a named tuple from all of its fields in half the usual time, and a decision makes hundreds."""


def kept(value: Any) -> Any:
    """A value that will not change under the debugger."""
    return value if isinstance(value, _PLAIN) else str(value)


class _Draft:
    __slots__ = ("evaluations", "outcome", "reason", "refused_by", "seconds")

    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome
        self.refused_by = self.reason = ""
        self.evaluations: dict[Expression, Evaluation] = {}
        self.seconds = 0.0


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
        self._explained: dict[str, list[str]] = {}
        """By sense, its keys in `_sense_reasons`."""
        self._senses: dict[str, tuple[int, float]] = {}

    def finish(self, scope: "Scope", states: tuple[State, ...]) -> None:
        run = scope.run
        visits = {
            part: _record(
                Visit, (d.outcome, d.refused_by, d.reason, tuple(d.evaluations.values()), d.seconds)
            )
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
        if (draft := self._drafts.get(part)) is None:
            draft = self._drafts[part] = _Draft("refused" if isinstance(part, Transition) else "failure")
        return draft

    def step(self, node: Node, step: Callable[[], Status]) -> Status:
        draft, began = self._draft(node), self.clock()
        self.reason = ""
        status = step()
        draft.outcome = "failure" if status is _FAILURE else "success" if status is _SUCCESS else "running"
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
        return value, _record(Evaluation, (expression, kept(value), tuple(self._readings)))

    def reading(self, text: str, evaluate: Evaluator, scope: "Scope") -> Any:
        outer, self._readings, self.reason = self._readings, [], ""
        value = evaluate(scope)
        # A sense speaks only when it is called, but its answer stands until the next action.
        if reason := self.reason:
            self._sense_reasons[text] = reason
            self._explained.setdefault(text.partition("(")[0], []).append(text)
        else:
            reason = self._sense_reasons.get(text, "")
        outer.append(_record(Reading, (text, kept(value), reason, tuple(self._readings))))
        self._readings, self.reason = outer, ""
        return value

    def sense(self, name: str, call: Callable[[], Any]) -> Any:
        for text in self._explained.pop(name, ()):
            self._sense_reasons.pop(text, None)
        began = self.clock()
        value = call()
        calls, seconds = self._senses.get(name, (0, 0.0))
        self._senses[name] = (calls + 1, seconds + self.clock() - began)
        return value
