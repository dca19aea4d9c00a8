"""A checked piece of an expression, and the budget that a whole load spends from."""

import hashlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

from behave_studio.language import limits
from behave_studio.language.expressions import templates
from behave_studio.language.expressions.code import Code
from behave_studio.language.source import Span
from behave_studio.vocabulary import Type


@dataclass(frozen=True, slots=True)
class Typed:
    type: Type
    code: Code
    traced_code: Code
    digest: str
    operations: int = 0
    depth: int = 1
    params: frozenset[str] = frozenset()
    constant: Any = None
    map_depth: int = 0
    """The longest chain of maps, each made from the next, that it reads."""

    def shown_as(self, text: str) -> "Typed":
        """The same, listed under `text` among the values that the debugger says were read."""
        return replace(self, traced_code=templates.recorded(text, self.traced_code))


def leaf(type: Type, code: Code, name: str) -> Typed:
    return Typed(type, code, code, name)


def literal(type: Type, value: Any) -> Typed:
    code = templates.constant(value)
    return Typed(type, code, code, repr(value), constant=value)


def combine(
    type: Type,
    name: str,
    operands: list[Typed],
    build: Callable[..., Code],
    build_traced: Callable[..., Code] | None = None,
) -> Typed:
    return Typed(
        type,
        build(*(operand.code for operand in operands)),
        (build_traced or build)(*(operand.traced_code for operand in operands)),
        digest_of([name, *(operand.digest for operand in operands)]),
        max(1, len(operands) - 1) + sum(operand.operations for operand in operands),
        1 + max((operand.depth for operand in operands), default=0),
        frozenset().union(*(operand.params for operand in operands)),
        map_depth=max((operand.map_depth for operand in operands), default=0),
    )


def digest_of(parts: Iterable[str]) -> str:
    return hashlib.blake2b("\0".join(parts).encode(), digest_size=12).hexdigest()


class LimitError(Exception):
    """Ends a load at once: going on would cost the time that the limit is there to save."""

    def __init__(self, span: Span, message: str) -> None:
        self.span, self.message = span, message


@dataclass
class Budget:
    nodes: int = 0
    operations: int = 0

    def spend_node(self, span: Span) -> None:
        self.nodes += 1
        if self.nodes > limits.NODES:
            raise LimitError(span, f"expanded, the behaviour is over the limit of {limits.NODES:,} nodes")

    def spend_operations(self, span: Span, count: int) -> None:
        self.operations += count
        if self.operations > limits.OPERATIONS:
            over = f"over the limit of {limits.OPERATIONS:,} operations"
            raise LimitError(span, f"expanded, the behaviour's expressions are {over}")
