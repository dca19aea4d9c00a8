"""Type-checks an expression against the names in reach, and compiles it."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property, partial

from behave_studio.language import limits
from behave_studio.language.expressions import agent_functions, field_checks, list_checks, templates
from behave_studio.language.expressions.checking import BROKEN, UNKNOWN, Checker, Names, Reach
from behave_studio.language.expressions.functions import CLOCKS, ESTABLISHED_NAMES, FUNCTIONS, Function
from behave_studio.language.expressions.list_checks import WrittenList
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
from behave_studio.language.expressions.typed import LimitError, Typed, combine, leaf, literal
from behave_studio.language.expressions.value_text import text_of
from behave_studio.language.program import Expression
from behave_studio.language.yaml.values import Scalar
from behave_studio.vocabulary import BOOLEAN, NONE, NUMBER, REQUIRED, TEXT, Type, Word

__all__ = ["BROKEN", "UNKNOWN", "Reach", "as_expression", "check_expression"]

PLACEHOLDER = re.compile(r"\{\s*+([^{}]*[^\s{}])\s*\}")
_LITERAL_TYPES = {float: NUMBER, bool: BOOLEAN, str: TEXT, type(None): NONE}
_OTHER_FORMS = {
    "field": field_checks.field,
    "list": list_checks.list_literal,
    "index": list_checks.index,
    "in": list_checks.membership,
}


def check_expression(scalar: Scalar, expected: Type | None, names: Names, reach: Reach) -> Typed:
    """Mistakes go to the report, and give BROKEN."""
    checker = _Checker(scalar, names, reach)
    if isinstance(scalar, WrittenList):
        names.budget.spend_operations(scalar.span, len(scalar.items))
        each = expected and expected.item
        items = [check_expression(item, each, names, reach) for item in scalar.items]
        return list_checks.list_from(checker, Syntax("list", 0, 1), items, expected)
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


class _Checker(Checker):
    def template(self) -> Typed:
        text, pieces, values, end = self.scalar.text, [], [], 0
        for match in PLACEHOLDER.finditer(text):
            if is_name(match[1]) or field_checks.is_placeholder(self, match[1], match.start(1)):
                self.names.budget.spend_operations(self.scalar.span, 1)
                pieces.append(text[end : match.start()])
                values.append(self.check(field_checks.path_syntax(match[1], match.start(1)), None))
                end = match.end()
            elif not self.known_names.keys().isdisjoint(re.findall(r"\w+", match[1])):
                message = f"`{match[0]}` is shown as it stands: only a name is filled in"
                help = "give the expression a name under `terms`, and write that between the braces"
                span = self.scalar.part(match.start(), len(match[0]))
                self.names.report.warn(span, "not-filled-in", message, help)
        pieces.append(text[end:])
        if not values:
            return literal(TEXT, text)
        return combine(
            TEXT,
            repr(pieces),
            values,
            partial(templates.template, pieces, partial(text_of, self.names.host)),
        )

    def check(self, syntax: Syntax, hint: Type | None) -> Typed:
        if syntax.form == "name":
            typed = self.name(syntax, hint)
        elif syntax.form == "literal":
            typed = self.literal(syntax, hint)
        else:
            self.names.budget.spend_operations(self.scalar.span, max(1, len(syntax.operands) - 1))
            if syntax.form in _OTHER_FORMS:
                typed = _OTHER_FORMS[syntax.form](self, syntax, hint)
            else:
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
        return dict.fromkeys([*self.reach.own_names(), *self.names.value_names(), *CLOCKS])

    def defined(self, name: str, syntax: Syntax) -> Typed | None:
        if name in self.reach.locals:
            return self.reach.locals[name]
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
        first = self.check(syntax.operands[0], hint if hint and hint.item else result)
        if set(symbols) == {"+"} and (first.type.item or first.type is UNKNOWN):
            return list_checks.joined(self, syntax, first)
        operands = [self.fitted(syntax.operands[0], first, result)]
        operands += [self.expecting(operand, result) for operand in syntax.operands[1:]]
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
            swapped = len(syntax.operands) == 2 and syntax.operands[0].form in ("literal", "list")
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
        if word.name in ESTABLISHED_NAMES:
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
        check = list_checks.FUNCTIONS.get(name) or agent_functions.FUNCTIONS[name]
        return check(self, syntax).shown_as(self.text(syntax))
