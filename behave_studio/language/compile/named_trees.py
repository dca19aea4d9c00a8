"""A named tree's declaration: its long form, and the args and memory of its own."""

from collections.abc import Mapping
from dataclasses import replace

from behave_studio.language import models
from behave_studio.language.compile.linking import Declaration
from behave_studio.language.compile.namespace import Namespace
from behave_studio.language.expressions import templates
from behave_studio.language.expressions.typed import Typed, leaf, literal
from behave_studio.language.kinds import (
    KINDS,
)
from behave_studio.language.program import Variable
from behave_studio.language.shapes import read_section
from behave_studio.language.yaml.values import Entries, Value
from behave_studio.vocabulary import MAP, Type

NAMED_TREE_KEYS = ("do", "args", "memory")
KINDS_WITH_DO = tuple(name for name, kind in KINDS.items() if "do" in kind.options)


def read_named_tree(found: Declaration, names: Namespace) -> models.NamedTreeModel:
    value = found.value
    if is_long_form(value):
        return read_section(models.NamedTreeModel, value, "a tree with `do`", names.report, ("do",))
    return models.NamedTreeModel.model_construct(do=value)


def own_variables(
    entries: Entries | None, kind: str, taken: Mapping[str, Variable], names: Namespace
) -> dict[str, Variable]:
    if entries is None:
        return {}
    variables = {}
    for name, key in entries.keys.items():
        names.budget.spend_operations(key.span, 1)
        names.check_name(kind, key)
        other = names.linked.names.get(name)
        if name in taken:
            names.report.error(key.span, "duplicate-name", f"`{name}` is already an arg of this tree")
        elif other and other.file.source is key.span.source:
            names.report.warn(key.span, "hidden-name", f"this {kind} hides the {other.kind} `{name}`")
        variables[name] = names.variables.declared(key, entries.values[name])
    return variables


def default_of(variable: Variable, names: Namespace) -> Typed:
    if variable.type is MAP and (named := names.value(variable.default, variable.span)):
        return named
    return replace(literal(variable.type, variable.default), constant=None)


def is_long_form(tree: Value) -> bool:
    """Whether a named tree is written with `do`, rather than as a bare node."""
    keys = tree.keys if isinstance(tree, Entries) else {}
    return any(key in keys for key in NAMED_TREE_KEYS) and not any(kind in keys for kind in KINDS_WITH_DO)


def passed_in(name: str, typed: Typed, declared: Type) -> Typed:
    """A tree's arg, read from inside it. Changing what is passed restarts the use, so its name will do."""
    inside = leaf(declared, templates.in_caller(typed.code), name)
    traced = templates.in_caller(typed.traced_code)
    return replace(inside, traced_code=traced, operations=typed.operations, depth=typed.depth + 1)
