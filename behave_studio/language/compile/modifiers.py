"""Compiles the modifiers that stand beside a node's kind."""

import math
from dataclasses import replace

from behave_studio.language import models
from behave_studio.language.compile.namespace import Namespace
from behave_studio.language.expressions.checker import Reach, as_expression
from behave_studio.language.expressions.typed import literal
from behave_studio.language.program import Expression, Node
from behave_studio.language.shapes import read_section, shapes_of
from behave_studio.language.yaml.values import Entries, Scalar
from behave_studio.vocabulary import BOOLEAN, NUMBER

MODIFIER_KEYS = shapes_of(models.ModifiersModel)
ONLY_UNDER = {"score": "utility", "weight": "random"}


def compile_modifiers(node: Node, beside: Entries, parent_kind: str, names: Namespace, reach: Reach) -> None:
    report = names.report
    given = {key: value for key, value in beside.values.items() if key in MODIFIER_KEYS}
    if parent_kind == "utility" and "score" not in given and len(given) == len(beside.values):
        report.error(node.span, "missing-key", "each child of `utility` needs a `score`")
    if not given:
        return
    for key, kind in ONLY_UNDER.items():
        if key in given and parent_kind != kind:
            report.error(beside.keys[key].span, "unknown-key", f"`{key}` is only for a child of `{kind}`")
    if "every" in given and "chance" not in given and len(given) == len(beside.values):
        help = "to run a node at most so often, use `cooldown`"
        report.error(beside.keys["every"].span, "missing-key", "`every` goes with `chance`", help)
    model = read_section(models.ModifiersModel, replace(beside, values=given), "a node", report)
    modifiers = {}
    for key, (_, value) in zip(MODIFIER_KEYS, model, strict=True):
        if MODIFIER_KEYS[key] is models.CONDITION and value:
            modifiers[key] = names.expression(value, BOOLEAN, reach)
        elif MODIFIER_KEYS[key] is models.NUMBER and value:
            modifiers[key] = quantity(key, value, names, reach)
    node.modifiers = modifiers
    node.name = model.name.text if model.name else None
    if model.result:
        node.options = {**node.options, "result": model.result}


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
