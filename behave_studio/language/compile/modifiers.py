"""Compiles the modifiers that stand beside a node's kind."""

import math
from collections.abc import Callable
from dataclasses import replace

from behave_studio.language import models
from behave_studio.language.compile.namespace import Namespace
from behave_studio.language.diagnostics import Report
from behave_studio.language.expressions.checker import UNKNOWN, Reach, as_expression
from behave_studio.language.expressions.syntax import is_name
from behave_studio.language.expressions.typed import literal
from behave_studio.language.kinds import MODIFIERS, MODIFIERS_MODEL, kind_of
from behave_studio.language.program import Expression, Node, Variable
from behave_studio.language.shapes import read_section
from behave_studio.language.yaml.values import Entries, Scalar, Value
from behave_studio.vocabulary import BOOLEAN, NONE, NUMBER


def compile_modifiers(
    node: Node,
    beside: Entries,
    parent_kind: str,
    names: Namespace,
    reach: Reach,
    compile_node: Callable[[Value], Node],
) -> None:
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
    if model["disabled"]:
        node.disabled |= models.FLAG.flag(model["disabled"], "`disabled`", report)
    if token := model["token"]:
        _check_token(token, names)
        node.options = {**node.options, "token": token.text}
    if into := model["into"]:
        _check_into(node, beside.keys["into"], into, names, reach)
        node.options = {**node.options, "into": into.text}
    if model["finally"]:
        node.cleanup = compile_node(model["finally"])
        check_instant(node.cleanup, "`finally`", "put it after this node, in a `sequence`", report)


def memory_key(key: Scalar, names: Namespace, reach: Reach) -> Variable | None:
    """The key that a node writes to."""
    variable = reach.private.get(key.text) or names.memory.get(key.text)
    names.used.add(key.text)
    if variable is None:
        message = f"there is no memory key called `{key.text}`"
        names.unknown(key.span, "unknown-memory", message, key.text, [*reach.private, *names.memory])
    return variable


def _check_into(node: Node, modifier: Scalar, key: Scalar, names: Namespace, reach: Reach) -> None:
    variable, action = memory_key(key, names, reach), node.action
    if action is None or action.returns is NONE:
        if node.kind != "broken":
            givers = [word.name for word in names.host.actions.values() if word.returns is not NONE]
            help = (
                f"those that give one are {', '.join(givers[:8])}" if givers else "to write memory, use `set`"
            )
            message = (
                f"`into` needs an action that gives a value, and `{node.subject or node.kind}` gives none"
            )
            names.report.error(modifier.span, "no-value", message, help)
    elif variable and variable.type is not UNKNOWN and not variable.type.accepts(action.returns):
        message = f"`{action.name}` gives {action.returns}, but `{key.text}` holds {variable.type}"
        names.report.error(key.span, "wrong-type", message)


def _check_token(name: Scalar, names: Namespace) -> None:
    if name.text in names.linked.tokens:
        names.used_tokens.add(name.text)
        compile_token(name.text, names)
    elif names.linked.is_complete:
        message = f"there is no token called `{name.text}`"
        help = f"declare it at the top of the file, as in `tokens: {{{name.text}: 2}}`"
        names.report.unknown(name.span, "unknown-token", message, name.text, names.linked.tokens, help)


def compile_token(name: str, names: Namespace) -> None:
    if name in names.tokens:
        return
    found = names.linked.tokens[name]
    if not is_name(name):
        names.report.error(
            found.key.span, "bad-name", f"`{name}` cannot be a name", "use letters, digits and _"
        )
    if number := models.NUMBER.scalar(found.value, f"the number of `{name}` tokens", names.report):
        names.tokens[name] = expression = names.expression(
            number, NUMBER, Reach(no_random_in="a token's number")
        )
        if (expression.constant or 0) < 0:
            names.report.error(number.span, "out-of-range", "a number of tokens cannot be below 0")


def check_instant(node: Node, subject: str, help: str, report: Report) -> None:
    if slow := _first_to_keep_running(node):
        message = f"{subject} must finish in one tick, but `{slow.subject or slow.kind}` can keep running"
        report.error(slow.span, "keeps-running", message, help)
    elif slow := _first_wrapped_generator(node):
        message = f"{subject} must finish in one tick, but `{slow.subject}` may keep running"
        report.warn(slow.span, "keeps-running", message, f"if it does, {help}")


def _first_to_keep_running(node: Node) -> Node | None:
    if node.disabled:
        return None
    counts = [each.constant for key, each in node.modifiers.items() if MODIFIERS[key].repeats]
    if any(count is None or count >= 2 for count in counts):
        return node
    if (node.action and node.action.keeps_running) or kind_of(node).keeps_running:
        return node
    return next(filter(None, map(_first_to_keep_running, node.children)), None)


def _first_wrapped_generator(node: Node) -> Node | None:
    if node.disabled:
        return None
    if node.action and node.action.wraps_generator:
        return node
    return next(filter(None, map(_first_wrapped_generator, node.children)), None)


def is_defined(name: str, names: Namespace, reach: Reach) -> bool:
    """Whether the designer or the host has given a value that name."""
    return name in reach.own_names() or name in names.value_names()


def quantity(key: str, scalar: Scalar, names: Namespace, reach: Reach) -> Expression:
    """A duration, count, chance or weight. One that is written out is checked against its range."""
    # `attempts: forever` came after the first release, so a value called `forever` hides it.
    if scalar.text == "forever" and (
        key == "repeat" or (key == "attempts" and not is_defined("forever", names, reach))
    ):
        return as_expression(literal(NUMBER, math.inf), scalar)
    expression = names.expression(scalar, NUMBER, reach)
    value = expression.constant or 0
    if value < 0 and key != "score":
        names.report.error(scalar.span, "out-of-range", f"`{key}` cannot be below 0")
    elif value > 1 and key == "chance":
        help = f"for {value:g}%, write `{value / 100:g}`" if value <= 100 else ""
        names.report.error(scalar.span, "out-of-range", "`chance` goes from 0 to 1", help)
    return expression
