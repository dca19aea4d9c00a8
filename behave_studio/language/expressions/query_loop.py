"""Turns a query's conditions and score into one Python loop, and reads its result."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import count
from math import isfinite
from typing import Any

from behave_studio.language.expressions.code import Code, function_from
from behave_studio.vocabulary import EvaluationError, ListValue

_LOOP = """
def score_all(scope, local, candidates):
    run = scope.run; senses = run.senses
    passed = []; scores = []
    for candidate in candidates:
        local.value = candidate
{conditions}
        total = {first_part}
{other_parts}
        if total != total: raise EvaluationError(NOT_A_NUMBER)
        passed.append(candidate); scores.append(total)
    return passed, scores
"""
NOT_A_NUMBER = "a score is not a number, since its parts hold both infinities"


class Scores:
    """The candidates that passed, in the order of the list, and the score of each."""

    def __init__(self, candidates: ListValue, passed: list[Any], scores: list[float]) -> None:
        self.candidates, self.passed, self.scores = candidates, passed, scores

    @cached_property
    def best(self) -> Any:
        return self.passed[self.scores.index(max(self.scores))] if self.scores else None

    @cached_property
    def ranked(self) -> ListValue:
        # A reversed sort still keeps ties in their order.
        order = sorted(range(len(self.scores)), key=self.scores.__getitem__, reverse=True)
        return ListValue([self.passed[index] for index in order])

    @cached_property
    def summary(self) -> str:
        """Such as `top score 7.5, 2 of 3 pass`."""
        top = f"top score {round(max(self.scores), 2) + 0.0:g}, " if self.scores else ""
        return f"{top}{len(self.passed):,} of {len(self.candidates):,} pass"


class QueryLoop:
    def __init__(self, candidate: Code, conditions: Sequence[Code], parts: Sequence[Code]) -> None:
        self._candidate, self._conditions, self._parts = candidate, conditions, parts

    def score(self, scope: Any, local: Any, candidates: ListValue) -> Scores:
        """`local` holds the candidate in `scope`, for the parts that are too large to be in the loop."""
        return Scores(candidates, *self._function(scope, local, candidates))

    @cached_property
    def _function(self) -> Callable[..., tuple[list[Any], list[float]]]:
        values = {"isfinite": isfinite, "EvaluationError": EvaluationError, "NOT_A_NUMBER": NOT_A_NUMBER}
        numbers, variables = count(), {self._candidate: "candidate"}
        conditions = [each.source(values, numbers, variables) for each in self._conditions]
        first, *others = [each.source(values, numbers, variables) for each in self._parts] or ["0.0"]
        definition = _LOOP.format(
            conditions="\n".join(f"        if not {each}: continue" for each in conditions),
            first_part=first,
            other_parts="\n".join(f"        total += {each}" for each in others),
        )
        return function_from(definition, values)


def scores_of(name: str, traced: bool) -> Code:
    return Code("run.recorder.query(scope.queries[{0}])" if traced else "scope.queries[{0}].scores()", name)


def best(scores: Code) -> Code:
    return Code("{0}.best", scores)


def ranked(scores: Code) -> Code:
    return Code("{0}.ranked", scores)


def count_passed(scores: Code) -> Code:
    return Code("float(len({0}.passed))", scores)
