"""The Python behind lists. What looks at every item is counted against the tick's limit."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from behave_studio.language.expressions.code import Code, holes
from behave_studio.language.numbers import show
from behave_studio.vocabulary import LONGEST_LIST, EvaluationError, ListValue

Equality = Callable[[Any, Any], Any]


class _StepCounter(Protocol):
    def spend_list_steps(self, count: int) -> None: ...


def counted(items: Code) -> Code:
    return Code("{0}(run, {1})", _counted, items)


def _counted(run: _StepCounter, items: ListValue) -> ListValue:
    run.spend_list_steps(len(items))
    return items


def literal(*items: Code) -> Code:
    return Code(f"{{0}}([{', '.join(holes(items, first=1))}])", ListValue, *items)


def count(items: Code) -> Code:
    return Code("float(len({0}))", items)


def item_at(text: str, items: Code, index: Code) -> Code:
    return Code("{0}({1}, {2}, {3})", _item_at, text, items, index)


def _item_at(text: str, items: ListValue, index: float) -> Any:
    if not 0 <= index < len(items):
        has = f"goes from 0 to {len(items) - 1}" if items else "is empty"
        raise EvaluationError(f"`{text}` {has}, so it has no item {show(index)}")
    return items[int(index)]


def membership(are_equal: Equality, is_negated: bool, item: Code, items: Code) -> Code:
    return Code("not " * is_negated + "{0}({1}, {2}, {3})", _contains, are_equal, item, counted(items))


def _contains(are_equal: Equality, wanted: Any, items: ListValue) -> bool:
    return any(are_equal(wanted, item) for item in items)


def without(are_equal: Equality, items: Code, item: Code) -> Code:
    return Code("{0}({1}, {2}, {3})", _without, are_equal, counted(items), item)


def _without(are_equal: Equality, items: ListValue, unwanted: Any) -> ListValue:
    return ListValue([item for item in items if not are_equal(unwanted, item)])


def joined(*lists: Code) -> Code:
    return counted(Code(f"{{0}}([{', '.join(holes(lists, first=1))}])", _joined, *lists))


def _joined(lists: Sequence[ListValue]) -> ListValue:
    if (length := sum(map(len, lists))) > LONGEST_LIST:
        raise EvaluationError(f"a list holds at most {LONGEST_LIST:,} things, but this would have {length:,}")
    return ListValue([item for items in lists for item in items])


def have_equal_items(are_equal: Equality, left: ListValue, right: ListValue) -> bool:
    return len(left) == len(right) and all(map(are_equal, left, right))
