"""Compiles a query: its list, its conditions and the parts of its score."""

from dataclasses import replace

from behave_studio.language import models
from behave_studio.language.expressions.checker import as_expression, check_expression
from behave_studio.language.expressions.checking import BROKEN, UNKNOWN, Names, Reach
from behave_studio.language.expressions.list_checks import expression_in
from behave_studio.language.expressions.query_loop import QueryLoop, scores_of
from behave_studio.language.expressions.typed import Typed, combine, digest_of
from behave_studio.language.program import Query
from behave_studio.language.shapes import read_section
from behave_studio.language.yaml.values import Entries, Items, Scalar, Value
from behave_studio.vocabulary import BOOLEAN, NUMBER, Type

DEFAULT_CANDIDATE = "it"
_LEVELS = 3
"""Of the limit on nesting, since reading a query takes several calls more than reading a term."""


def compile_query(key: Scalar, value: Value, names: Names) -> tuple[Query | None, Typed]:
    """The `Typed` has the type of a candidate, and its code gives the query's `Scores`."""
    report, reach = names.report, Reach(no_random_in="a query")
    model = read_section(models.QueryModel, value, "a query", report, ("from",))
    written = expression_in(model.source, None, "`from`", report) if model.source else None
    source = check_expression(written, None, names, reach) if written else BROKEN
    item = _candidate_type(source.type, written, names) if written else UNKNOWN
    candidate = check_local_name(
        "query's candidate", model.candidate or Scalar(key.span, DEFAULT_CANDIDATE), names
    )
    reach = reach.with_local(candidate, item)
    conditions = {each: check_expression(each, BOOLEAN, names, reach) for each in _conditions(model, names)}
    written_parts = _parts(model, names)
    parts = {name: check_expression(each, NUMBER, names, reach) for name, each in written_parts.items()}
    if written is None or item is UNKNOWN:
        return None, BROKEN
    for_each = [*conditions.values(), *parts.values()]
    query = Query(
        key.text,
        key.span,
        model.description.text.strip() if model.description else "",
        as_expression(source, written),
        candidate,
        tuple(as_expression(typed, scalar) for scalar, typed in conditions.items()),
        {name: as_expression(typed, written_parts[name]) for name, typed in parts.items()},
        QueryLoop(
            reach.locals[candidate].code,
            [each.code for each in conditions.values()],
            [each.code for each in parts.values()],
        ),
        steps=1 + sum(max(1, each.operations) for each in for_each),
    )
    whole = combine(item, "query", [source, *for_each], lambda *_: scores_of(key.text, traced=False))
    return query, replace(
        whole,
        traced_code=scores_of(key.text, traced=True),
        digest=digest_of([whole.digest, str(len(conditions))]),
        operations=1,  # it spends its own steps when it is read
        depth=whole.depth + _LEVELS,
        map_depth=whole.map_depth and whole.map_depth + _LEVELS,
    )


def _candidate_type(source: Type, written: Scalar, names: Names) -> Type:
    if source.item and source.item.python:
        return source.item
    if source is not UNKNOWN:
        message = f"`{written.text}` is {source}, but a query chooses from a list of the host's things"
        help = f"for a list of one, write `[{written.text}]`" if source.python else ""
        names.report.error(written.span, "wrong-type", message, help)
    return UNKNOWN


def check_local_name(kind: str, written: Scalar, names: Names) -> str:
    """What follows `as`."""
    names.check_name(kind, written)
    if (hidden := names.kind_of(written.text)) not in (None, "tree"):
        message = f"this {kind} hides the {hidden} `{written.text}`"
        names.report.warn(written.span, "hidden-name", message, "give it another name with `as`")
    return written.text


def _conditions(model: models.QueryModel, names: Names) -> list[Scalar]:
    listed = model.where.items if isinstance(model.where, Items) else [model.where] if model.where else []
    return list(filter(None, (models.CONDITION.scalar(each, "a condition", names.report) for each in listed)))


def _parts(model: models.QueryModel, names: Names) -> dict[str, Scalar]:
    if not isinstance(model.score, Entries):
        return {"score": model.score} if model.score else {}
    written = model.score.values.items()
    found = {name: models.NUMBER.scalar(each, f"the part `{name}`", names.report) for name, each in written}
    return {name: scalar for name, scalar in found.items() if scalar}
