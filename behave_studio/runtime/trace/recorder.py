"""Gathers one decision's trace. It exists only while a debugger is attached."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from py_trees.common import Status

from behave_studio.explain.frame import (
    Change,
    Evaluation,
    Frame,
    Outcome,
    Reading,
    Sketch,
    TeamEvent,
    Visit,
)
from behave_studio.language.diagnostics import Diagnostic
from behave_studio.language.expressions.code import Evaluator
from behave_studio.language.expressions.query_loop import Scores
from behave_studio.language.program import Expression, Node, Part, Transition
from behave_studio.runtime.live_query import LiveQuery
from behave_studio.runtime.run_context import RunContext
from behave_studio.runtime.scope import plain_value
from behave_studio.runtime.shortening import LONGEST_VALUE, frame_value
from behave_studio.runtime.trace.query_tables import QueryTables
from behave_studio.runtime.tracer import States
from behave_studio.spatial.maps import MapValues

_SUCCESS, _FAILURE = Status.SUCCESS, Status.FAILURE
_record = tuple.__new__
"""Builds a named tuple in half the usual time. A tick builds hundreds."""
_MOST_FAULTS = 50
_MOST_LOG_LINES = 50
"""In one decision. The rest are only counted."""


class _VisitDraft:
    __slots__ = (
        "evaluations",
        "outcome",
        "reason",
        "refused_by",
        "seconds",
        "started_earlier",
        "was_stepped",
    )

    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome
        self.refused_by = self.reason = ""
        self.evaluations: dict[Expression, Evaluation] = {}
        self.seconds = 0.0
        self.was_stepped = self.started_earlier = False


class Recorder:
    """The `Tracer` that makes a `Frame` of each tick."""

    def __init__(
        self, run: RunContext, listener: Callable[[Frame], None], clock: Callable[[], float] | None = None
    ) -> None:
        self.on_start: Callable[[], None] | None = None
        """Called as a tick begins, once its time and events are set."""
        self.run, self.host, self.listener = run, run.behaviour.host, listener
        self.clock = clock or (lambda: 0.0)
        self.reason = ""
        self.clear()

    def clear(self) -> None:
        self.changes: list[Change] = []
        self._distinct_changes: dict[Change, Change] = {}
        self._log_count = 0
        self.cycle: tuple[Transition, ...] = ()
        self.logs: list[tuple[Node, str]] = []
        self.faults: list[Diagnostic] = []
        self.maps: dict[str, MapValues] = {}
        self.sketches: list[Sketch] = []
        self._told_team: list[TeamEvent] = []
        self._drafts: dict[Part, _VisitDraft] = {}
        self._readings: list[Reading] = []
        self._sense_reasons: dict[str, str] = {}
        self._explained: dict[str, list[str]] = {}
        """By sense, its keys in `_sense_reasons`."""
        self._reasons_aside: dict[object, tuple[dict[str, str], dict[str, list[str]]]] = {}
        self.queries: QueryTables | None = None
        self._senses: dict[str, tuple[int, float]] = {}

    def finish(self, states: States, memory: Mapping[str, Any], params: Mapping[str, Any]) -> None:
        run = self.run
        visits = {
            part: _record(
                Visit,
                (
                    d.outcome,
                    d.refused_by,
                    d.reason,
                    tuple(d.evaluations.values()),
                    d.seconds,
                    d.started_earlier,
                ),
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
            memory={name: frame_value(self.host, value, LONGEST_VALUE) for name, value in memory.items()},
            params={name: plain_value(value) for name, value in params.items()},
            maps=self.maps,
            sketches=tuple(self.sketches),
            senses=self._senses,
            event_fields=tuple(
                {name: frame_value(self.host, value, LONGEST_VALUE) for name, value in event.fields.items()}
                for event in run.events
            ),
            queries=tuple(self.queries.tables) if self.queries else (),
            told_team=tuple(self._told_team),
            tokens=tuple((name, run.team.holder_names(name)) for name in run.behaviour.token_names),
        )
        self.clear()
        self.listener(frame)

    def _draft(self, part: Part) -> _VisitDraft:
        if (draft := self._drafts.get(part)) is None:
            draft = self._drafts[part] = _VisitDraft("refused" if isinstance(part, Transition) else "failure")
        return draft

    def step(self, node: Node, step: Callable[[], Status], then: Callable[[], object] | None) -> Status:
        draft, began = self._draft(node), self.clock()
        if draft.was_stepped and draft.refused_by != "fault":
            draft.started_earlier |= not draft.refused_by
            draft.refused_by = draft.reason = ""
        self.reason, draft.was_stepped, sketched = "", True, len(self.sketches)
        status = step()
        if then:
            then()
        if status is _FAILURE and node.action:
            del self.sketches[sketched:]  # the agent is not going that way
        draft.outcome = "failure" if status is _FAILURE else "success" if status is _SUCCESS else "running"
        draft.seconds += self.clock() - began
        if self.reason:
            draft.reason, self.reason = draft.reason or frame_value(self.host, self.reason), ""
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

    def fault(self, part: Part, diagnostic: Diagnostic, cause: str) -> None:
        if diagnostic not in self.faults and len(self.faults) < _MOST_FAULTS:
            self.faults.append(diagnostic)
        self.refuse(part, "fault", cause)

    def changed(self, transition: Transition | None, left: States, entered: States) -> None:
        # A loop of events makes one change a thousand times over, and a frame keeps one copy.
        change = Change(transition, left, entered)
        self.changes.append(self._distinct_changes.setdefault(change, change))

    def looped(self, cycle: tuple[Transition, ...]) -> None:
        self.cycle = cycle

    def log(self, node: Node, text: str) -> None:
        self._log_count += 1
        if (over := self._log_count - _MOST_LOG_LINES) <= 0:
            self.logs.append((node, frame_value(self.host, text)))
        else:
            self.logs[_MOST_LOG_LINES:] = [(node, f"and {over:,} more line{'s' * (over > 1)}")]

    def told_team(self, event: str, fields: Mapping[str, Any]) -> None:
        shown = {name: frame_value(self.host, value) for name, value in fields.items()}
        self._told_team.append(TeamEvent(event, shown))

    def sketch(self, kind: str, tiles: Iterable[Iterable[float]]) -> None:
        # Copied, since a game's vectors change as it goes on.
        self.sketches.append(Sketch(kind, tuple([(x, y) for x, y in tiles])))

    def map_read(self, name: str, values: MapValues) -> None:
        self.maps[name] = values

    def evaluate(self, part: Part, expression: Expression, scope: object) -> Any:
        value, evaluation = self.evaluation(expression, scope)
        draft = self._draft(part)
        if draft.outcome != "fired":
            draft.evaluations[expression] = evaluation
        return value

    def evaluation(self, expression: Expression, scope: object) -> tuple[Any, Evaluation]:
        self._readings = []
        value = expression.traced_code.evaluate(scope)
        return value, _record(Evaluation, (expression, frame_value(self.host, value), tuple(self._readings)))

    def reading(self, text: str, evaluate: Evaluator, scope: object) -> Any:
        outer, self._readings, self.reason = self._readings, [], ""
        value = evaluate(scope)
        # A sense gives its reason only when called, so cached reads reuse that reason.
        if reason := self.reason:
            self._sense_reasons[text] = reason = frame_value(self.host, reason)
            self._explained.setdefault(text.partition("(")[0], []).append(text)
        else:
            reason = self._sense_reasons.get(text, "")
        outer.append(_record(Reading, (text, frame_value(self.host, value), reason, tuple(self._readings))))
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

    def query(self, live: LiveQuery) -> Scores:
        self.queries = self.queries or QueryTables(self)
        self.queries.note(live)
        scores = live.scores()
        self.reason = scores.summary
        return scores

    @contextmanager
    def aside(self, subject: object) -> Iterator[None]:
        """What is read inside stays out of the expression under way. Each subject has its own reasons."""
        saved = self._readings, self._sense_reasons, self._explained, self.reason
        self._readings = []
        self._sense_reasons, self._explained = self._reasons_aside.setdefault(subject, ({}, {}))
        try:
            yield
        finally:
            self._readings, self._sense_reasons, self._explained, self.reason = saved
