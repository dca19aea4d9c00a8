"""What every part of the type checker shares: the names in reach, and how a mistake is reported."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Protocol

from behave_studio.host import Host
from behave_studio.language.diagnostics import Report
from behave_studio.language.expressions import templates
from behave_studio.language.expressions.syntax import Syntax
from behave_studio.language.expressions.typed import Budget, Typed, leaf, literal
from behave_studio.language.program import Variable
from behave_studio.language.source import Span
from behave_studio.language.yaml.values import Scalar
from behave_studio.vocabulary import BOOLEAN, NUMBER, Type, Word

UNKNOWN = Type("unknown")
"""The type of whatever has a mistake that is already reported. It fits everywhere."""
BROKEN = literal(UNKNOWN, None)


class Names(Protocol):
    """A file's own definitions, as expressions see them."""

    host: Host
    report: Report
    budget: Budget
    memory: dict[str, Variable]

    def value(self, name: str, span: Span) -> Typed | None: ...
    def value_names(self) -> Iterable[str]: ...
    def kind_of(self, name: str) -> str | None: ...
    def query(self, name: str, span: Span) -> Typed: ...
    def check_name(self, kind: str, key: Scalar) -> None: ...
    def event(self, name: str, span: Span) -> Word | None: ...
    def expect_state(self, name: str, span: Span) -> None: ...
    def unknown(self, span: Span, code: str, message: str, name: str, known: Iterable[str]) -> None: ...


@dataclass(frozen=True)
class Reach:
    """What an expression may read besides the file's names."""

    args: Mapping[str, Typed] = field(default_factory=dict)
    private: Mapping[str, Variable] = field(default_factory=dict)
    no_random_in: str = ""
    locals: Mapping[str, Typed] = field(default_factory=dict)
    events: tuple[Word | None, ...] = ()
    """Those that `event.field` may be answering. None stands for one that is unknown, and reported."""

    def with_local(self, name: str, declared: Type) -> "Reach":
        """With a name that hides every other. What is compiled with it runs in `Scope.with_local(name)`."""
        return replace(self, locals={**self.locals, name: leaf(declared, templates.local(name), name)})

    def own_names(self) -> list[str]:
        return [*self.locals, *self.args, *self.private]


class Checker(ABC):
    """Checks one expression."""

    def __init__(self, scalar: Scalar, names: Names, reach: Reach) -> None:
        self.scalar, self.names, self.reach = scalar, names, reach

    def span(self, syntax: Syntax) -> Span:
        return self.scalar.part(syntax.start, syntax.end - syntax.start)

    def text(self, syntax: Syntax) -> str:
        return " ".join(self.scalar.text[syntax.start : syntax.end].split())

    def error(self, syntax: Syntax, code: str, message: str, help: str = "") -> Typed:
        self.names.report.error(self.span(syntax), code, message, help)
        return BROKEN

    @abstractmethod
    def check(self, syntax: Syntax, hint: Type | None) -> Typed:
        """`hint` lets a bare or quoted word be one of a choice's values."""

    def is_designers(self, name: str) -> bool:
        """Whether the designer has a value of that name, which hides the host's and the built-in one."""
        return name in self.reach.own_names() or self.names.kind_of(name) not in (None, "tree")

    def is_taken(self, name: str) -> bool:
        return self.is_designers(name) or name in self.names.host.senses

    def expecting(self, syntax: Syntax, expected: Type | None) -> Typed:
        return self.fitted(syntax, self.check(syntax, expected), expected)

    def fitted(self, syntax: Syntax, typed: Typed, expected: Type | None) -> Typed:
        if expected is None or UNKNOWN in (expected, typed.type) or expected.accepts(typed.type):
            return typed
        text, help = self.text(syntax), ""
        if expected is BOOLEAN and (typed.type is NUMBER or typed.type.python):
            help = f"compare it, as in `{text} {'> 0' if typed.type is NUMBER else '!= none'}`"
        elif typed.type.item and expected in (BOOLEAN, NUMBER):
            help = f"count it, as in `count({text}){' > 0' * (expected is BOOLEAN)}`"
        elif expected.item and expected.item.accepts(typed.type):
            help = f"for a list of one, write `[{text}]`"
        return self.error(
            syntax, "wrong-type", f"`{text}` is {typed.type}, but {expected} is needed here", help
        )

    def shared_type(self, syntax: Syntax, operands: list[Typed], purpose: str) -> Type:
        types = [operand.type for operand in operands]
        if UNKNOWN in types:
            return UNKNOWN
        for candidate in types:
            if all(map(candidate.accepts, types)):
                return candidate
        self.error(syntax, "wrong-type", f"{' and '.join(map(str, dict.fromkeys(types)))} cannot {purpose}")
        return UNKNOWN
