"""Compiles the modifiers that stand beside a node's kind."""

import math
from dataclasses import replace

from behave_studio.language import models
from behave_studio.language.compile.namespace import Namespace
from behave_studio.language.expressions.checker import Reach, as_expression
from behave_studio.language.expressions.typed import literal
from behave_studio.language.kinds import MODIFIERS, MODIFIERS_MODEL
from behave_studio.language.program import Expression, Node
from behave_studio.language.shapes import read_section
from behave_studio.language.yaml.values import Entries, Scalar
from behave_studio.vocabulary import BOOLEAN, NUMBER


def compile_modifiers(node: Node, beside: Entries, parent_kind: str, names: Namespace, reach: Reach) -> None:
    report = names.report
    given = {key: value for key, value in beside.values.items() if key in MODIFIERS}
    has_no_other_key = len(given) == len(beside.values)
    for key, modifier in MODIFIERS.items():
        if key not in given:
            if modifier.is_required and modifier.only_under == parent_kind and has_no_other_key:
                report.error(node.span, "missing-key", f"each child of `{parent_kind}` needs a `{key}`")
        elif modifier.only_under not in (None, parent_kind):
            message = f"`{key}` is only for a child of `{modifier.only_under}`"
            report.error(beside.keys[key].span, "unknown-key", message)
        elif modifier.goes_with and modifier.goes_with not in given and has_no_other_key:
            message = f"`{key}` goes with `{modifier.goes_with}`"
            help = "to run a node at most so often, use `cooldown`"
            report.error(beside.keys[key].span, "missing-key", message, help)
    if not given:
        return
    model = dict(read_section(MODIFIERS_MODEL, replace(beside, values=given), "a node", report))
    modifiers = {}
    for key, value in model.items():
        if value and MODIFIERS[key].shape is models.CONDITION:
            modifiers[key] = names.expression(value, BOOLEAN, reach)
        elif value and MODIFIERS[key].shape is models.NUMBER:
            modifiers[key] = quantity(key, value, names, reach)
    node.modifiers = modifiers
    node.name = model["name"].text if model["name"] else None
    if model["result"]:
        node.options = {**node.options, "result": model["result"]}


def quantity(key: str, scalar: Scalar, names: Namespace, reach: Reach) -> Expression:
    """A duration, count, chance or weight. One that is written out is checked against its range."""
    if key == "repeat" and scalar.text == "forever":
        return as_expression(literal(NUMBER, math.inf), scalar)
    expression = names.expression(scalar, NUMBER, reach)
    value = expression.constant or 0
    if value < 0 and key != "score":
        names.report.error(scalar.span, "out-of-range", f"`{key}` cannot be below 0")
    elif value > 1 and key == "chance":
        help = f"for {value:g}%, write `{value / 100:g}`" if value <= 100 else ""
        names.report.error(scalar.span, "out-of-range", "`chance` goes from 0 to 1", help)
    return expression
