"""What happened to one seat in one run of a test. Times count from the start of the test."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from behave_studio.explain.condition_reasons import innermost
from behave_studio.explain.frame import Evaluation, Frame, QueryTable, TeamEvent
from behave_studio.explain.queries import ExplainedRow, explained_rows
from behave_studio.lab.scenarios.coverage import Coverage, has_started
from behave_studio.lab.scenarios.scenario import Expectation, names_of
from behave_studio.language.diagnostics import BehaviourError, Diagnostic
from behave_studio.language.kinds import kind_of
from behave_studio.language.numbers import show
from behave_studio.language.program import Expression, Node, walk
from behave_studio.runtime.agent import Agent
from behave_studio.runtime.probe import Probe


class Decision(NamedTuple):
    time: float
    actor: int
    states: tuple[str, ...]
    entered: tuple[str, ...]
    ran: frozenset[str]
    running: tuple[str, ...]
    refused: Mapping[str, str]
    """Why each node that a test asks about was tried and did not run."""
    memory: Mapping[str, Any]
    conditions: Mapping[Expression, Evaluation | str]
    """The test's expressions, or what went wrong in them."""
    choices: Mapping[str, tuple[QueryTable, list[ExplainedRow]]]
    """For each query that a test asks about."""
    told_team: tuple[TeamEvent, ...]


@dataclass
class SeatHistory:
    decisions: list[Decision] = field(default_factory=list)
    happenings: list[tuple[float, str]] = field(default_factory=list)
    counters: list[tuple[float, Mapping[str, float]]] = field(default_factory=list)
    faults: list[tuple[float, Diagnostic]] = field(default_factory=list)
    left_at: dict[int, float] = field(default_factory=dict)
    """When each actor left the game."""
    died_at: float | None = None
    """When the seat's last actor left."""
    ended_at: float = 0.0
    result: str = ""
    """`won`, `lost` or `drew`, if the round ended."""


class DecisionRecorder:
    """Writes an agent's decisions into its seat's history."""

    def __init__(
        self,
        history: SeatHistory,
        expectations: Sequence[Expectation],
        coverage: Coverage,
        began: float,
        actor: int,
    ) -> None:
        self._history, self._expectations, self._coverage = history, expectations, coverage
        self._began, self._actor = began, actor
        self._running: list[Node] = []
        self._queries = {each.name for each in expectations if each.verb == "chooses"}

    def watch(self, agent: Agent) -> None:
        self._probe = Probe(agent)
        self._probe.attach(self._note)

    def _note(self, frame: Frame) -> None:
        time = frame.time - self._began
        self._coverage.note(frame)
        self._history.faults += ((time, fault) for fault in frame.faults)
        nodes = [part for part in frame.visits if isinstance(part, Node)]
        ran = frozenset(name for node in nodes if self._has_run(node, frame) for name in names_of(node))
        missed = {each.name for each in self._expectations if each.verb == "runs"} - ran
        self._running = [node for node in nodes if frame.visits[node].outcome == "running"]
        decision = Decision(
            time,
            self._actor,
            states=tuple(state.name for state in frame.states),
            entered=tuple(state.name for change in frame.changes for state in change.entered if state.parent),
            ran=ran,
            running=tuple(name for node in self._running for name in sorted(names_of(node))),
            refused={name: _why_not(node, frame) for node in nodes for name in names_of(node) & missed},
            memory=frame.memory,
            conditions={e.expression: self._value(e.expression) for e in self._expectations if e.expression},
            choices={name: self._choice(name, frame) for name in self._queries},
            told_team=frame.told_team,
        )
        self._history.decisions.append(decision)

    def _has_run(self, node: Node, frame: Frame) -> bool:
        """A selector tries its children on every tick, so failing on the spot does not count."""
        visit, was_running = frame.visits[node], node in self._running
        if not has_started(visit):
            return False
        if visit.outcome == "halted":
            return not was_running
        if visit.outcome != "failure" or was_running or "result" in node.options:
            return True
        actions = (part for part in walk(node) if isinstance(part, Node) and part.action and part is not node)
        return any(action in frame.visits and self._has_run(action, frame) for action in actions)

    def _choice(self, query: str, frame: Frame) -> tuple[QueryTable, list[ExplainedRow]]:
        table = self._probe.table(query)
        return table, explained_rows(table, frame.behaviour)

    def _value(self, expression: Expression) -> Evaluation | str:
        try:
            return self._probe.evaluate(expression)
        except BehaviourError as error:
            return error.diagnostics[0].message


def readings_text(evaluation: Evaluation) -> str:
    """Such as ` (enemy_distance is 7, engage_range is 4)`."""
    told = (
        f"{r.text} is {show(r.value)}{r.reason and ': '}{r.reason}" for r in innermost(evaluation.readings)
    )
    return f" ({', '.join(dict.fromkeys(told))})" if evaluation.readings else ""


def _why_not(node: Node, frame: Frame) -> str:
    while kind_of(node).has_body and has_started(frame.visits[node]) and node.children[0] in frame.visits:
        node = node.children[0]
    visit = frame.visits[node]
    false = "".join(readings_text(each) for each in visit.evaluations if each.value is False)
    cause = f"was stopped by `{visit.refused_by}`" if visit.refused_by else "failed on the spot"
    return cause + (false or (visit.reason and f" ({visit.reason})"))
