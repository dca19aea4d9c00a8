"""Says why an expression had its value, from what it read."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, takewhile
from typing import Any

from behave_studio.explain.frame import Evaluation, Reading
from behave_studio.language.expressions.syntax import COMPARISONS, Syntax, parse_expression
from behave_studio.language.program import Expression

Terms = Mapping[str, Expression]
_NEGATIONS = {"==": "!=", "!=": "=="}


def value_text(value: Any) -> str:
    if value is None or isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return f"{round(value, 2) + 0.0:g}"  # adding zero turns -0 into 0
    return f"[{', '.join(map(value_text, value))}]" if isinstance(value, tuple | list) else str(value)


def grounds(evaluation: Evaluation) -> str:
    """Every value that it read, such as `enemy_distance 7, engage_range 4`."""
    readings = list(innermost(evaluation.readings))
    if len(readings) == 1 and readings[0].text == evaluation.expression.text:
        return readings[0].reason
    return _listed(readings)


def brief_grounds(condition: Evaluation) -> str:
    """Where one part of an `and` or `or` settled it, only that part's values."""
    whole = _Condition(condition.expression.text, condition.readings, {})
    return whole.short_circuit_values(condition.value) or grounds(condition)


def deciding_facts(condition: Evaluation, terms: Terms) -> str:
    """Only what settled a condition, such as `enemy_close is true (enemy_distance 3 <= engage_range 4)`."""
    return _Condition(condition.expression.text, condition.readings, terms).facts(condition.value)


class _Condition:
    def __init__(self, text: str, readings: Sequence[Reading], terms: Terms) -> None:
        self.text, self.whole, self.terms = text, parse_expression(text), terms
        self.by_text = {reading.text: reading for reading in readings}

    def facts(self, holds: bool) -> str:
        return self._facts(self.whole, holds)

    def short_circuit_values(self, holds: bool) -> str:
        can_short_circuit = self.whole.operators[:1] == ("or" if holds else "and",)
        decider = self._short_circuit_at(self.whole.operands, holds) if can_short_circuit else None
        return _listed(innermost(reading for _, reading in self._read_in(decider))) if decider else ""

    def _facts(self, syntax: Syntax, holds: bool) -> str:
        if reading := self._reading(syntax):
            return f"{_name(reading)} is {value_text(holds)}{_bracketed(self._reason_for(reading))}"
        if syntax.form == "not":
            return self._facts(syntax.operands[0], not holds)
        operator = syntax.operators[0] if syntax.operators else ""
        if operator in ("and", "or"):
            if holds == (operator == "and"):
                return ", ".join(dict.fromkeys(self._facts(part, holds) for part in syntax.operands))
            if decider := self._short_circuit_at(syntax.operands, holds):
                return self._facts(decider, holds)
        if syntax.form == "in":
            item, items = map(self._with_values, syntax.operands)
            return f"{item} is {'in' if holds == (operator == 'in') else 'not in'} {items}"
        if len(syntax.operators) == 1 and operator in COMPARISONS:
            left, right = map(self._with_values, syntax.operands)
            return f"{left} {operator if holds else _NEGATIONS.get(operator, f'is not {operator}')} {right}"
        values = _listed(innermost(reading for _, reading in self._read_in(syntax)))
        return f"{self._source(syntax)} is {value_text(holds)}{_bracketed(values)}"

    def _short_circuit_at(self, operands: Sequence[Syntax], holds: bool) -> Syntax | None:
        """The operand that settled an `and` or `or`, which is the last that it read. None if in doubt."""
        for operand in operands:
            if (reading := self._reading(operand)) and reading.value is holds:
                return operand
        read = list(takewhile(lambda part: any(self._read_in(part)) or not _has_names(part), operands))
        if len(read) < 2:
            return read[0] if read else None
        # A name that stands elsewhere too does not prove that this operand was reached.
        own, everywhere = (Counter(r.text for _, r in self._read_in(part)) for part in (read[-1], self.whole))
        return read[-1] if any(everywhere[text] == count for text, count in own.items()) else None

    def _reason_for(self, reading: Reading) -> str:
        if reading.parts and reading.text in self.terms:
            return _Condition(self.terms[reading.text].text, reading.parts, self.terms).facts(reading.value)
        return reading.reason or ("" if _is_call(reading) else _listed(innermost(reading.parts)))

    def _with_values(self, syntax: Syntax) -> str:
        pieces, at = [], syntax.start
        for part, reading in self._read_in(syntax):
            pieces += [self.text[at : part.start], _reading_text(reading)]
            at = part.end
        return "".join(pieces) + self.text[at : syntax.end]

    def _read_in(self, syntax: Syntax) -> Iterator[tuple[Syntax, Reading]]:
        if reading := self._reading(syntax):
            yield syntax, reading
        else:
            for operand in sorted(syntax.operands, key=lambda operand: operand.start):
                yield from self._read_in(operand)

    def _reading(self, syntax: Syntax) -> Reading | None:
        by_name = self.by_text.get(str(syntax.value)) if syntax.form == "name" else None
        return self.by_text.get(self._source(syntax)) or by_name

    def _source(self, syntax: Syntax) -> str:
        return self.text[syntax.start : syntax.end]


def _has_names(syntax: Syntax) -> bool:
    return syntax.form in ("name", "call", "field") or any(map(_has_names, syntax.operands))


def innermost(readings: Iterable[Reading]) -> Iterator[Reading]:
    """The values that the rest were worked out from. Maps are left out: their value is their name."""
    for reading in readings:
        parts = [part for part in reading.parts if part.value != part.text]
        yield from innermost(parts) if parts and not _is_call(reading) else (reading,)


def _is_call(reading: Reading) -> bool:
    """Or a field or index. Their parts are arguments and owners, which do not explain the result."""
    return _name(reading).endswith((")", "]")) or "." in reading.text


def _listed(readings: Iterable[Reading]) -> str:
    return ", ".join(dict.fromkeys(map(_reading_text, readings)))


def _name(reading: Reading) -> str:
    """Its text, without any brackets around it."""
    name = reading.text
    while _is_bracketed(name):
        name = name[1:-1].strip()
    return name


def _is_bracketed(text: str) -> bool:
    """True of `(a)`, but not of `(a if b else c).d`."""
    depths = accumulate((character == "(") - (character == ")") for character in text[:-1])
    return text.startswith("(") and all(depths)


def _reading_text(reading: Reading) -> str:
    return f"{_name(reading)} {value_text(reading.value)}{_bracketed(reading.reason)}"


def _bracketed(words: str) -> str:
    return f" ({words})" if words else ""
