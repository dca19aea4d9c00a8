"""Checks lists: `[a, b]`, `in`, an index, `+`, `without`, `count` and `ranked`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from behave_studio.language import models
from behave_studio.language.diagnostics import Report
from behave_studio.language.expressions import list_operations, query_loop
from behave_studio.language.expressions.checking import BROKEN, UNKNOWN, Checker
from behave_studio.language.expressions.syntax import Syntax
from behave_studio.language.expressions.templates import equality_of
from behave_studio.language.expressions.typed import Typed, combine
from behave_studio.language.yaml.values import Items, Scalar, Value
from behave_studio.vocabulary import BOOLEAN, EMPTY_LIST, MAP, NUMBER, Type, list_of


@dataclass(eq=False, slots=True)
class WrittenList(Scalar):
    """A YAML list of expressions, where one expression may stand."""

    items: tuple[Scalar, ...] = ()


def expression_in(value: Value, expected: Type | None, subject: str, report: Report) -> Scalar | None:
    """What to give `check_expression`. A YAML list will do wherever the type may be a list."""
    if not isinstance(value, Items) or (expected and expected is not UNKNOWN and not expected.item):
        return models.EXPRESSION.scalar(value, subject, report)
    found = [models.EXPRESSION.scalar(item, f"an item of {subject}", report) for item in value.items]
    items = tuple(filter(None, found))
    text = f"[{', '.join(item.text for item in items)}]"
    return WrittenList(value.span, text, items=items, start=value.start, end=value.end)


def list_literal(checker: Checker, syntax: Syntax, hint: Type | None) -> Typed:
    items = [checker.check(item, hint and hint.item) for item in syntax.operands]
    return list_from(checker, syntax, items, hint)


def list_from(checker: Checker, syntax: Syntax, items: list[Typed], hint: Type | None) -> Typed:
    if not items:
        return combine(EMPTY_LIST, "[]", [], list_operations.literal)
    if hint and hint.item and all(hint.item.accepts(item.type) for item in items):
        each = hint.item
    elif (each := checker.shared_type(syntax, items, "be in one list")) is UNKNOWN:
        return BROKEN
    if each.item or each is MAP:
        return checker.error(syntax, "wrong-type", "a list cannot hold lists or maps")
    return combine(list_of(each), "[]", items, list_operations.literal)


def a_list(checker: Checker, syntax: Syntax, hint: Type | None = None) -> Typed:
    typed = checker.check(syntax, hint)
    if typed.type.item or typed.type is UNKNOWN:
        return typed
    text = checker.text(syntax)
    help = f"for all that pass the query, write `ranked({text})`" if _query(checker, syntax) else ""
    return checker.error(syntax, "wrong-type", f"`{text}` is {typed.type}, but a list is needed here", help)


def index(checker: Checker, syntax: Syntax, hint: Type | None) -> Typed:
    listed, number = syntax.operands
    items, position = a_list(checker, listed, hint and list_of(hint)), checker.expecting(number, NUMBER)
    if items.type == EMPTY_LIST:
        return checker.error(listed, "out-of-range", "this list is always empty")
    if (position.constant or 0) < 0:
        help = f"the last is `{checker.text(listed)}[count({checker.text(listed)}) - 1]`"
        return checker.error(number, "out-of-range", "an index counts from 0", help)
    build = partial(list_operations.item_at, checker.text(listed))
    return combine(items.type.item or UNKNOWN, "[i]", [items, position], build).shown_as(checker.text(syntax))


def membership(checker: Checker, syntax: Syntax, hint: Type | None) -> Typed:
    wanted, listed = syntax.operands
    # A bare word may be one of a choice's values, so the side that shows the type goes first.
    if listed.form == "list":
        if (item := checker.check(wanted, None)).type is UNKNOWN:
            return BROKEN
        items = a_list(checker, listed, list_of(item.type))
    else:
        items = a_list(checker, listed)
        item = checker.check(wanted, items.type.item) if items.type.item else BROKEN
    if not _may_be_in(checker, wanted, item, items):
        return BROKEN
    (operator,) = syntax.operators
    build = partial(list_operations.membership, equality_of([items.type, item.type]), operator == "not in")
    return combine(BOOLEAN, operator, [item, items], build)


def _may_be_in(checker: Checker, written: Syntax, item: Typed, items: Typed) -> bool:
    each = items.type.item
    if each is None or item.type is UNKNOWN:
        return False
    if items.type == EMPTY_LIST or each.accepts(item.type) or item.type.accepts(each):
        return True
    checker.error(
        written, "wrong-type", f"`{checker.text(written)}` is {item.type}, which is never in {items.type}"
    )
    return False


def joined(checker: Checker, syntax: Syntax, first: Typed) -> Typed:
    if first.type is UNKNOWN:
        for operand in syntax.operands[1:]:
            checker.check(operand, None)
        return BROKEN
    lists = [first]
    for operand in syntax.operands[1:]:
        typed = checker.check(operand, first.type)
        lists.append(typed if typed.type.item else checker.fitted(operand, typed, first.type))
    return combine(checker.shared_type(syntax, lists, "be joined"), "+", lists, list_operations.joined)


def _without(checker: Checker, call: Syntax) -> Typed:
    items = a_list(checker, call.operands[0])
    item = checker.check(call.operands[1], items.type.item) if items.type.item else BROKEN
    if not _may_be_in(checker, call.operands[1], item, items):
        return BROKEN
    build = partial(list_operations.without, equality_of([items.type, item.type]))
    return combine(items.type, "without", [items, item], build)


def _count(checker: Checker, call: Syntax) -> Typed:
    if scores := _query(checker, call.operands[0]):
        return combine(NUMBER, "count", [scores], query_loop.count_passed)
    return combine(NUMBER, "count", [a_list(checker, call.operands[0])], list_operations.count)


def _ranked(checker: Checker, call: Syntax) -> Typed:
    (named,) = call.operands
    if (scores := _query(checker, named)) is None:
        if checker.check(named, None).type is UNKNOWN:
            return BROKEN
        return checker.error(named, "wrong-arguments", f"`{checker.text(named)}` is not the name of a query")
    if scores.type is UNKNOWN:
        return BROKEN
    return combine(list_of(scores.type), "ranked", [scores], query_loop.ranked)


def _query(checker: Checker, syntax: Syntax) -> Typed | None:
    name = str(syntax.value)
    is_query = syntax.form == "name" and checker.names.kind_of(name) == "query"
    is_hidden = name in checker.reach.own_names()
    return checker.names.query(name, checker.span(syntax)) if is_query and not is_hidden else None


FUNCTIONS: dict[str, Callable[[Checker, Syntax], Typed]] = {
    "without": _without,
    "count": _count,
    "ranked": _ranked,
}
