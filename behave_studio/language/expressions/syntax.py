"""Parses an expression into a syntax tree. No name is looked up here."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from behave_studio.language import limits
from behave_studio.language.numbers import NUMBER_PATTERN, parse_number

LITERALS: dict[str, bool | None] = {"none": None} | {
    spelling: value
    for word, value in (("true", True), ("yes", True), ("false", False), ("no", False))
    for spelling in (word, word.title(), word.upper())
}
KEYWORDS = frozenset(("and", "or", "not", "if", "else"))
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")

_LEVELS = (("or",), ("and",), ("not",), COMPARISONS, ("+", "-"), ("*", "/", "%"))
_LEVEL_OF = {operator: level for level, operators in enumerate(_LEVELS) for operator in operators}
_AS_FIRST = [(operator,) for operator in COMPARISONS]
_TOKEN = re.compile(
    rf"""(?P<number>{NUMBER_PATTERN})
    | (?P<name>(?:[^\W\d]|[\u0300-\u1fff])[\w\u0300-\u1fff]*)  # the range lets in combining marks
    | (?P<text>'[^']*'|"[^"]*")
    | (?P<symbol>===|==|!=|<=|>=|&&|\|\||\*\*|//|=<|=>|<>|\S)""",
    re.VERBOSE,
)
_SLIPS = {
    **dict.fromkeys(("=", "===", "is"), "write `==` to compare"),
    **dict.fromkeys(("&&", "&", "AND", "And"), "write `and`"),
    **dict.fromkeys(("||", "|", "OR", "Or"), "write `or`"),
    **dict.fromkeys(("**", "^"), "there are no powers: multiply instead"),
    **dict.fromkeys(("=<", "\u2264"), "write `<=`"),
    **dict.fromkeys(("=>", "\u2265"), "write `>=`"),
    **dict.fromkeys(("<>", "\u2260"), "write `!=`"),
    "!": "write `not`",
    "//": "write `/`",
    "?": "write `a if condition else b`",
    "{": "in an expression, a name needs no braces",
}


class ExpressionError(Exception):
    def __init__(self, start: int, end: int, code: str, message: str, help: str = "") -> None:
        self.start, self.end, self.code, self.message, self.help = start, end, code, message, help


@dataclass(frozen=True, slots=True)
class Syntax:
    """`form` is literal, name, call, field, index, list, in, not, negative, conditional or chain.

    A chain is operands joined by operators.
    """

    form: str
    start: int
    end: int
    value: float | bool | str | None = None
    operands: tuple["Syntax", ...] = ()
    operators: tuple[str, ...] = ()


class _Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


@lru_cache(maxsize=4096)
def parse_expression(text: str) -> Syntax:
    return _Parser(text).whole()


def check_length(text: str) -> None:
    if len(text) > limits.EXPRESSION_LENGTH:
        message = f"this expression is over the limit of {limits.EXPRESSION_LENGTH:,} characters"
        raise ExpressionError(0, len(text), "limit", message, "move parts of it into terms")


def is_name(text: str) -> bool:
    token = _TOKEN.fullmatch(text)
    return bool(token and token.lastgroup == "name" and text not in KEYWORDS and text not in LITERALS)


def tokens_of(text: str) -> list[_Token]:
    return [_Token(m.lastgroup or "", m[0], m.start(), m.end()) for m in _TOKEN.finditer(text)]


class _Parser:
    def __init__(self, text: str) -> None:
        self.tokens = tokens_of(text)
        self.tokens.append(_Token("end", "", len(text), len(text) + 1))
        self.position = 0
        self.depth = 0

    @property
    def next(self) -> _Token:
        return self.tokens[self.position]

    def take(self) -> _Token:
        self.position += 1
        return self.tokens[self.position - 1]

    def expect(self, text: str) -> _Token:
        if self.next.text != text:
            raise self.unexpected(f"`{text}`")
        return self.take()

    def whole(self) -> Syntax:
        syntax = self.conditional()
        if self.next.kind != "end":
            raise self.unexpected("an operator")
        return syntax

    def conditional(self) -> Syntax:
        chosen = self.operation(0)
        if self.next.text != "if":
            return chosen
        self.take()
        condition = self.operation(0)
        self.expect("else")
        self.descend()
        other = self.conditional()
        self.depth -= 1
        return Syntax("conditional", chosen.start, other.end, operands=(condition, chosen, other))

    def operation(self, lowest: int) -> Syntax:
        self.descend()
        left = self.operand(lowest)
        while (level := self.next_level()) >= lowest:
            if self.next.text in ("in", "not"):
                left = self.membership(left, level)
                continue
            operands, operators = [left], []
            while self.next.text in _LEVELS[level]:
                operators.append(self.take().text)
                operands.append(self.operation(level + 1))
            left = Syntax("chain", left.start, operands[-1].end, None, tuple(operands), tuple(operators))
        self.depth -= 1
        return left

    def next_level(self) -> int:
        """`in` is an operator only after a value, so it can still be a name."""
        is_negated = self.next.text == "not"
        if self.tokens[self.position + is_negated].text == "in":
            return _LEVEL_OF["=="]
        return -1 if is_negated else _LEVEL_OF.get(self.next.text, -1)

    def membership(self, item: Syntax, level: int) -> Syntax:
        operator = "not in" if self.take().text == "not" else "in"
        self.position += operator == "not in"
        items = self.operation(level + 1)
        if self.next_level() == level or (item.operators[:1] in _AS_FIRST and not self.is_bracketed(item)):
            message = f"`{operator}` does not chain with another comparison"
            raise ExpressionError(item.start, items.end, "expression-syntax", message, "add brackets")
        return Syntax("in", item.start, items.end, None, (item, items), (operator,))

    def is_bracketed(self, chain: Syntax) -> bool:
        return chain.start < chain.operands[0].start

    def descend(self) -> None:
        self.depth += 1
        if self.depth > limits.EXPRESSION_DEPTH:
            message = f"this expression is nested past the limit of {limits.EXPRESSION_DEPTH} levels"
            raise ExpressionError(self.next.start, self.next.end, "limit", message)

    def operand(self, lowest: int) -> Syntax:
        token = self.next
        if token.text == "not" and lowest <= _LEVEL_OF["not"]:
            self.take()
            inner = self.operation(_LEVEL_OF["not"])
            return Syntax("not", token.start, inner.end, operands=(inner,))
        if token.text in ("-", "+"):
            self.take()
            inner = self.operation(len(_LEVELS))
            if token.text == "+":
                return inner
            if isinstance(inner.value, float):
                return Syntax("literal", token.start, inner.end, -inner.value)
            return Syntax("negative", token.start, inner.end, operands=(inner,))
        return self.with_fields_and_indexes(self.atom())

    def with_fields_and_indexes(self, owner: Syntax) -> Syntax:
        depth = self.depth
        while self.next.text in (".", "["):
            self.descend()
            if self.take().text == "[":
                index = self.conditional()
                owner = Syntax("index", owner.start, self.expect("]").end, operands=(owner, index))
            elif self.next.kind == "name":
                field = self.take()
                owner = Syntax("field", owner.start, field.end, field.text, (owner,))
            else:
                raise self.unexpected("a field's name")
        self.depth = depth
        return owner

    def atom(self) -> Syntax:
        token = self.next
        if token.text == "[":
            items = self.listed("]")
            return Syntax("list", token.start, self.take().end, operands=items)
        if token.text == "(":
            self.take()
            inner = self.conditional()
            end = self.expect(")").end
            return Syntax(inner.form, token.start, end, inner.value, inner.operands, inner.operators)
        if token.kind in ("symbol", "end") or token.text in KEYWORDS:
            raise self.unexpected("a value")
        self.take()
        if token.kind == "name" and token.text not in LITERALS:
            is_call = self.next.text == "("
            return self.call(token) if is_call else Syntax("name", token.start, token.end, token.text)
        return Syntax("literal", token.start, token.end, self.literal(token))

    def literal(self, token: _Token) -> float | bool | str | None:
        if token.kind != "number":
            return token.text[1:-1] if token.kind == "text" else LITERALS[token.text]
        if (number := parse_number(token.text)) is None:
            raise ExpressionError(token.start, token.end, "wrong-value", "this number is too big")
        return number

    def call(self, name: _Token) -> Syntax:
        arguments = self.listed(")")
        return Syntax("call", name.start, self.take().end, name.text, arguments)

    def listed(self, closer: str) -> tuple[Syntax, ...]:
        """Takes the opening bracket, and stops at the closing one."""
        self.take()
        items: list[Syntax] = []
        while self.next.text != closer:
            if items and self.next.text != ",":
                raise self.unexpected(f"`,` or `{closer}`")
            self.position += bool(items)
            items.append(self.conditional())
        return tuple(items)

    def unexpected(self, wanted: str) -> ExpressionError:
        token, before = self.next, self.tokens[self.position - 1]
        after = self.tokens[min(self.position + 1, len(self.tokens) - 1)]
        start, end, code, help = token.start, token.end, "expression-syntax", ""
        if token.kind == "end":
            message = f"the expression ends where {wanted} should come"
        elif token.text == "," and before.kind == after.kind == "number":
            start, end, code = before.start, after.end, "decimal-comma"
            message, help = "numbers take a point, not a comma", f"write `{before.text}.{after.text}`"
        elif token.text in "\u2018\u2019\u201c\u201d\u201e":
            code, message, help = "curly-quotes", "this is a curly quote", "use straight ones: ' or \""
        elif token.text in "'\"":
            message = "this quote is never closed"
        elif token.text in _SLIPS:
            message, help = f"`{token.text}` is not part of the language", _SLIPS[token.text]
        else:
            message = f"{wanted} should come here, not `{token.text}`"
            if before.kind == "number" and token.kind == "name":
                help = "durations are written `2s` or `500ms`"
            elif before.text.lower() in KEYWORDS - {before.text}:
                help = f"write `{before.text.lower()}`: letter case matters"
        return ExpressionError(start, end, code, message, help)
