"""A behaviour's query, as one agent works it out."""

from collections.abc import Mapping
from typing import Any, Protocol

from behave_studio.language.expressions.query_loop import Scores
from behave_studio.language.program import Query
from behave_studio.runtime.run_context import RunContext


class _QueryScope(Protocol):
    """The scope that declares a query, with the candidate's name added."""

    run: RunContext

    @property
    def locals(self) -> Mapping[str, Any]: ...


class LiveQuery:
    def __init__(self, definition: Query, scope: _QueryScope) -> None:
        self.definition, self.scope = definition, scope
        self.candidate = scope.locals[definition.candidate]

    def scores(self) -> Scores:
        """A query cannot see another's candidate, so one that another reads is worked out only once."""
        run, query = self.scope.run, self.definition
        scores: Scores | None = run.gathered.get(self)
        if scores is not None:
            return scores
        is_outermost, run.is_gathering = not run.is_gathering, True
        try:
            candidates = query.source.code.evaluate(self.scope)
            run.spend_list_steps(len(candidates) * query.steps)
            run.gathered[self] = scores = query.loop.score(self.scope, self.candidate, candidates)
        finally:
            if is_outermost:
                run.is_gathering = False
                run.gathered.clear()
        return scores
