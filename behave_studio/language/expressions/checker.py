"""Type-checks an expression against the names in reach, and compiles it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Protocol

from behave_studio.host import Host
from behave_studio.language import limits
from behave_studio.language.diagnostics import Report
from behave_studio.language.expressions import templates
from behave_studio.language.expressions.functions import CLOCKS, FUNCTIONS, Function
from behave_studio.language.expressions.sense_reads import sense
from behave_studio.language.expressions.syntax import (
    COMPARISONS,
    LITERALS,
    ExpressionError,
    Syntax,
    check_length,
    is_name,
    parse_expression,
)
from behave_studio.language.expressions.typed import Budget, LimitError, Typed, combine, leaf, literal
from behave_studio.language.program import Expression, Variable
from behave_studio.language.source import Span
from behave_studio.language.yaml.values import Scalar
from behave_studio.vocabulary import BOOLEAN, MAP, NONE, NUMBER, REQUIRED, TEXT, Type, Word

UNKNOWN = Type("unknown")
"""The type of whatever has a mistake that is already reported. It fits everywhere."""
BROKEN = literal(UNKNOWN, None)

_PLACEHOLDER = re.compile(r"\{\s*+([^{}]*[^\s{}])\s*\}")
_LITERAL_TYPES = {float: NUMBER, bool: BOOLEAN, str: TEXT, type(None): NONE}
_BLANKS = {NUMBER: 0.0, BOOLEAN: False, TEXT: ""}


class Names(Protocol):
    """A file's own definitions, as expressions see them."""

    host: Host
    report: Report
    budget: Budget

    def value(self, name: str, span: Span) -> Typed | None: ...
    def value_names(self) -> Iterable[str]: ...
    def event(self, name: str, span: Span) -> Word | None: ...
    def expect_state(self, name: str, span: Span) -> None: ...
    def unknown(self, span: Span, code: str, message: str, name: str, known: Iterable[str]) -> None: ...


@dataclass(frozen=True)
class Reach:
    """What an expression may read besides the file's names."""

    args: Mapping[str, Typed] = field(default_factory=dict)
    private: Mapping[str, Variable] = field(default_factory=dict)
    no_random_in: str = ""


def check_expression(scalar: Scalar, expected: Type | None, names: Names, reach: Reach) -> Typed:
    """Mistakes go to the report, and give BROKEN."""
    checker = _Checker(scalar, names, reach)
    if expected is not None and scalar.text in expected.choices:
        return literal(expected, scalar.text)
    try:
        check_length(scalar.text)
        if expected is TEXT:
            return checker.template()
        return checker.expecting(parse_expression(scalar.text), expected)
    except ExpressionError as error:
        span = scalar.part(error.start, error.end - error.start)
        names.report.error(span, error.code, error.message, error.help)
        return BROKEN


def as_expression(typed: Typed, scalar: Scalar) -> Expression:
    return Expression(
        " ".join(scalar.text.split()),
        scalar.span,
        typed.type,
        typed.code,
        typed.traced_code,
        typed.digest,
        typed.params,
        typed.constant,
    )


class _Checker:
    def __init__(self, scalar: Scalar, names: Names, reach: Reach) -> None:
        self.scalar, self.names, self.reach = scalar, names, reach

    def span(self, syntax: Syntax) -> Span:
        return self.scalar.part(syntax.start, syntax.end - syntax.start)

    def text(self, syntax: Syntax) -> str:
        return " ".join(self.scalar.text[syntax.start : syntax.end].split())

    def error(self, syntax: Syntax, code: str, message: str, help: str = "") -> Typed:
        self.names.report.error(self.span(syntax), code, message, help)
        return BROKEN

    def template(self) -> Typed:
        text, pieces, values, end = self.scalar.text, [], [], 0
        for match in _PLACEHOLDER.finditer(text):
            if is_name(match[1]):
                self.names.budget.spend_operations(self.scalar.span, 1)
                pieces.append(text[end : match.start()])
                values.append(self.name(Syntax("name", match.start(1), match.end(1), match[1]), None))
                end = match.end()
            elif not self.known_names.keys().isdisjoint(re.findall(r"\w+", match[1])):
                message = f"`{match[0]}` is shown as it stands: only a name is filled in"
                help = "give the expression a name under `terms`, and write that between the braces"
                span = self.scalar.part(match.start(), len(match[0]))
                self.names.report.warn(span, "not-filled-in", message, help)
        pieces.append(text[end:])
        if not values:
            return literal(TEXT, text)
        return combine(TEXT, repr(pieces), values, partial(templates.template, pieces))

    def expecting(self, syntax: Syntax, expected: Type | None) -> Typed:
        typed = self.check(syntax, expected)
        if expected is None or UNKNOWN in (expected, typed.type) or expected.accepts(typed.type):
            return typed
        help = ""
        if expected is BOOLEAN and (typed.type is NUMBER or typed.type.python):
            help = f"compare it, as in `{self.text(syntax)} {'> 0' if typed.type is NUMBER else '!= none'}`"
        message = f"`{self.text(syntax)}` is {typed.type}, but {expected} is needed here"
        return self.error(syntax, "wrong-type", message, help)

    def check(self, syntax: Syntax, hint: Type | None) -> Typed:
        """`hint` lets a bare or quoted word be one of a choice's values."""
        if syntax.form == "name":
            typed = self.name(syntax, hint)
        elif syntax.form == "literal":
            typed = self.literal(syntax, hint)
        else:
            self.names.budget.spend_operations(self.scalar.span, max(1, len(syntax.operands) - 1))
            typed = self.call(syntax) if syntax.form == "call" else self.operation(syntax, hint)
        if typed.depth > limits.EXPRESSION_DEPTH:
            over = f"nested past the limit of {limits.EXPRESSION_DEPTH} levels"
            raise LimitError(self.span(syntax), f"with its terms expanded, this expression is {over}")
        return typed

    def literal(self, syntax: Syntax, hint: Type | None) -> Typed:
        if hint and hint.choices:
            # Among choices, `yes`, `none` and `2` are words like any other.
            word = syntax.value if isinstance(syntax.value, str) else self.text(syntax).strip("( )")
            return self.choice(replace(syntax, value=word), hint, ())
        return literal(_LITERAL_TYPES[type(syntax.value)], syntax.value)

    def choice(self, syntax: Syntax, choice: Type, other_names: Iterable[str]) -> Typed:
        word = str(syntax.value)
        if word in choice.choices:
            return literal(choice, word)
        message = f"`{word}` is not one of {', '.join(choice.choices)}"
        known = [*choice.choices, *other_names]
        self.names.unknown(self.span(syntax), "unknown-choice", message, word, known)
        return BROKEN

    def name(self, syntax: Syntax, hint: Type | None) -> Typed:
        name = str(syntax.value)
        if hint and name in hint.choices:
            return literal(hint, name)
        if (defined := self.defined(name, syntax)) is not None:
            return defined.shown_as(name)
        if name in self.names.host.senses or name in FUNCTIONS:
            return self.call(syntax)
        if name in CLOCKS:
            return leaf(NUMBER, templates.CLOCKS[name], name).shown_as(name)
        known = [*self.known_names, *LITERALS]
        if hint and hint.choices:
            return self.choice(syntax, hint, known)
        message = f"there is nothing called `{name}`"
        self.names.unknown(self.span(syntax), "unknown-name", message, name, known)
        return BROKEN

    @cached_property
    def known_names(self) -> dict[str, None]:
        return dict.fromkeys([*self.reach.args, *self.reach.private, *self.names.value_names(), *CLOCKS])

    def defined(self, name: str, syntax: Syntax) -> Typed | None:
        if name in self.reach.args:
            self.names.budget.spend_operations(self.scalar.span, self.reach.args[name].operations)
            return self.reach.args[name]
        if name in self.reach.private:
            return leaf(self.reach.private[name].type, templates.private_memory(name), name)
        return self.names.value(name, self.span(syntax))

    def operation(self, syntax: Syntax, hint: Type | None) -> Typed:
        symbols = syntax.operators
        if syntax.form == "conditional":
            return self.conditional(syntax, hint)
        if symbols and symbols[0] in COMPARISONS:
            return self.comparison(syntax)
        is_logical = syntax.form == "not" or symbols[:1] in (("and",), ("or",))
        result = BOOLEAN if is_logical else NUMBER
        operands = [self.expecting(operand, result) for operand in syntax.operands]
        if not symbols:
            unary = templates.logical_not if is_logical else templates.negative
            return combine(result, syntax.form, operands, unary)
        if is_logical:
            return combine(result, symbols[0], operands, partial(templates.logical, symbols[0] == "or"))
        return combine(result, "".join(symbols), operands, partial(templates.arithmetic, symbols))

    def conditional(self, syntax: Syntax, hint: Type | None) -> Typed:
        condition = self.expecting(syntax.operands[0], BOOLEAN)
        sides = [self.check(side, hint) for side in syntax.operands[1:]]
        shared = self.shared_type(syntax, sides, "be the two sides of `if`")
        return combine(shared, "if", [condition, *sides], templates.conditional)

    def comparison(self, syntax: Syntax) -> Typed:
        if set(syntax.operators) <= {"==", "!="}:
            # A literal may be one of a choice's values, so it goes second, once the choice is known.
            swapped = len(syntax.operands) == 2 and syntax.operands[0].form == "literal"
            first, *rest = reversed(syntax.operands) if swapped else syntax.operands
            operands = [self.check(first, None)]
            if operands[0].type is UNKNOWN:
                return BROKEN
            operands += [self.check(operand, operands[0].type) for operand in rest]
            self.shared_type(syntax, operands, "be compared")
        else:
            operands = [self.expecting(operand, NUMBER) for operand in syntax.operands]
        build = partial(templates.comparison, syntax.operators, [operand.type for operand in operands])
        return combine(BOOLEAN, "".join(syntax.operators), operands, build)

    def shared_type(self, syntax: Syntax, operands: list[Typed], purpose: str) -> Type:
        types = [operand.type for operand in operands]
        if UNKNOWN in types:
            return UNKNOWN
        for candidate in types:
            if all(map(candidate.accepts, types)):
                return candidate
        self.error(syntax, "wrong-type", f"{' and '.join(map(str, dict.fromkeys(types)))} cannot {purpose}")
        return UNKNOWN

    def call(self, syntax: Syntax) -> Typed:
        name = str(syntax.value)
        if (defined := self.defined(name, syntax)) is not None:
            message = f"`{name}` is {defined.type}, not a function"
            return BROKEN if defined.type is UNKNOWN else self.error(syntax, "wrong-arguments", message)
        senses = self.names.host.senses
        if name in senses:
            return self.sense(syntax, senses[name]).shown_as(self.text(syntax))
        if name in FUNCTIONS:
            return self.function(syntax, name, FUNCTIONS[name])
        span = self.scalar.part(syntax.start, len(name))
        message = f"there is no function called `{name}`"
        self.names.unknown(span, "unknown-function", message, name, [*FUNCTIONS, *senses])
        return BROKEN

    def sense(self, syntax: Syntax, word: Word) -> Typed:
        if word.name in FUNCTIONS or word.name in CLOCKS:
            message = f"the host's `{word.name}` hides the built-in one"
            self.names.report.warn(self.span(syntax), "hidden-name", message)
        required = sum(parameter.default is REQUIRED for parameter in word.parameters)
        if not required <= len(syntax.operands) <= len(word.parameters):
            return self.miscounted(syntax, f"{word.name}({', '.join(p.name for p in word.parameters)})")
        given = zip(syntax.operands, word.parameters, strict=False)
        arguments = [self.expecting(operand, parameter.type) for operand, parameter in given]
        builders = (partial(sense, word, traced) for traced in (False, True))
        typed = combine(word.returns, word.name, arguments, *builders)
        return typed if arguments else Typed(typed.type, typed.code, typed.traced_code, word.name)

    def miscounted(self, syntax: Syntax, signature: str) -> Typed:
        count = len(syntax.operands)
        message = f"`{syntax.value}` cannot take {count} argument{'s' * (count != 1)}"
        return self.error(syntax, "wrong-arguments", message, f"write `{signature}`")

    def function(self, syntax: Syntax, name: str, function: Function) -> Typed:
        count = len(syntax.operands)
        is_unpaired = name == "blend" and count % 2
        too_many = function.most is not None and count > function.most
        if syntax.form == "name":
            return self.error(
                syntax, "wrong-arguments", f"`{name}` is a function", f"write `{function.signature}`"
            )
        if count < function.fewest or too_many or is_unpaired:
            return self.miscounted(syntax, function.signature)
        if function.calculate:
            numbers = [self.expecting(operand, NUMBER) for operand in syntax.operands]
            return combine(NUMBER, name, numbers, partial(templates.calculation, function.calculate))
        return self.agent_function(syntax, name).shown_as(self.text(syntax))

    def agent_function(self, syntax: Syntax, name: str) -> Typed:
        if name == "random":
            if self.reach.no_random_in:
                message = f"{self.reach.no_random_in} may not call `random()`"
                return self.error(syntax, "random-not-allowed", message, "draw it into memory with `set`")
            return leaf(NUMBER, templates.RANDOM, name)
        if name in ("here", "best"):
            build = templates.here if name == "here" else templates.best
            return combine(NUMBER, name, [self.expecting(syntax.operands[0], MAP)], build)
        for operand in syntax.operands:
            if operand.form not in ("literal", "name") or not isinstance(operand.value, str):
                return self.error(operand, "wrong-arguments", f"`{name}` takes a name in quotes")
        if name == "event":
            return self.event(*syntax.operands)
        state = str(syntax.operands[0].value)
        self.names.expect_state(state, self.span(syntax.operands[0]))
        return leaf(BOOLEAN, templates.in_state(state), f"in_state {state}")

    def event(self, named: Syntax, field: Syntax | None = None) -> Typed:
        event = self.names.event(str(named.value), self.span(named))
        if event is None:
            return BROKEN
        if field is None:
            return leaf(BOOLEAN, templates.event_arrived(event.name), f"event {event.name}")
        types, name = {p.name: p.type for p in event.parameters}, str(field.value)
        if name not in types:
            message = f"the event `{event.name}` has no field called `{name}`"
            self.names.unknown(self.span(field), "unknown-field", message, name, types)
            return BROKEN
        blank = types[name].choices[0] if types[name].choices else _BLANKS.get(types[name])
        return leaf(types[name], templates.event_field(event.name, name, blank), f"event {event.name} {name}")
