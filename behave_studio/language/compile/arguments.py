"""Compiles what a node is given: arguments, passed values, assignments and a quorum."""

from collections.abc import Mapping

from behave_studio.language import models
from behave_studio.language.compile.modifiers import is_defined, memory_key
from behave_studio.language.compile.namespace import Namespace
from behave_studio.language.compile.node_parts import NodeParts, Site
from behave_studio.language.diagnostics import did_you_mean
from behave_studio.language.expressions.checker import UNKNOWN
from behave_studio.language.expressions.list_checks import expression_in
from behave_studio.language.kinds import (
    ESTABLISHED_KINDS,
    MODIFIERS,
    RESERVED_KEYS,
    Kind,
)
from behave_studio.language.program import Expression, Node
from behave_studio.language.yaml.values import Broken, Entries, Scalar, Value, is_null
from behave_studio.vocabulary import NUMBER, REQUIRED, Type

QUORUMS = ("all", "any")


class ArgumentCompiler:
    def __init__(self, names: Namespace) -> None:
        self.names, self.report = names, names.report

    def action(self, written: NodeParts, site: Site) -> Node:
        word, errors = self.names.host.actions[written.key.text], self.report.error_count
        if word.name in ESTABLISHED_KINDS:
            message = f"the host's `{word.name}` hides the built-in one"
            self.report.warn(written.key.span, "hidden-name", message)
        given = self.given(written, {parameter.name: parameter.type for parameter in word.parameters})
        missing = [p for p in word.parameters if p.default is REQUIRED and p.name not in given]
        # One that stands beside the action is reported there, unless it is read as a modifier.
        misplaced = written.beside.values.keys() - (MODIFIERS.keys() - RESERVED_KEYS)
        missing = [p for p in missing if p.name not in misplaced]
        if missing and self.report.error_count == errors and not _holds_broken(written.value):
            needs = " and ".join(f"`{parameter.name}`, {parameter.type}" for parameter in missing)
            self.report.error(written.key.span, "missing-argument", f"`{word.name}` needs {needs}")
        arguments = self.expressions(given, site)
        return Node("action", written.key.span, subject=word.name, action=word, arguments=arguments)

    def given(self, written: NodeParts, types: Mapping[str, Type]) -> dict[str, tuple[Scalar, Type]]:
        name, value = written.key.text, written.value
        if value is None or is_null(value) or isinstance(value, Broken):
            return {}
        if isinstance(value, Entries) and not value.is_braced_text:
            return self.named_values(value, types, "argument", name)
        if not types:
            self.report.error(value.span, "wrong-arguments", f"`{name}` takes no arguments")
            return {}
        first = next(iter(types))
        scalar = expression_in(value, types[first], f"`{first}`", self.report)
        return {first: (scalar, types[first])} if scalar else {}

    def named_values(
        self, entries: Entries, types: Mapping[str, Type], what: str, owner: str
    ) -> dict[str, tuple[Scalar, Type]]:
        given = {}
        for key, value in entries.values.items():
            if key not in types:
                help = f"it takes {', '.join(types) or 'none'}"
                if key in MODIFIERS:
                    help = f"`{key}` is a modifier: put it beside `{owner}`, at the same indent"
                message = f"`{owner}` has no {what} called `{key}`"
                known = () if key in MODIFIERS else types
                self.report.unknown(entries.keys[key].span, f"unknown-{what}", message, key, known, help)
            elif scalar := expression_in(value, types[key], f"`{key}`", self.report):
                given[key] = (scalar, types[key])
        return given

    def passed_values(self, node: Node, kind: Kind, written: Entries, site: Site) -> dict[str, Expression]:
        """What follows `with`: another file's params, or an event's fields."""
        if node.definitions:
            what, types = "param", {name: variable.type for name, variable in node.definitions.params.items()}
        elif kind.shape is models.EVENT and (event := self.names.events.get(node.subject)):
            what, types = "field", {field.name: field.type for field in event.parameters}
        else:
            return {}
        return self.expressions(self.named_values(written, types, what, node.subject), site)

    def quorum(self, node: Node, key: str, written: Scalar, site: Site) -> dict[str, Expression]:
        if written.text.isidentifier() and not is_defined(written.text, self.names, site.reach):
            message = f"`{key}` should be {models.QUORUM.phrase}, not `{written.text}`"
            help = did_you_mean(written.text, [*QUORUMS, *self.names.value_names()])
            self.report.error(written.span, "wrong-value", message, help)
            return {}
        count, most = self.names.expression(written, NUMBER, site.reach), len(node.children)
        if count.constant is not None and node.kind != "broken" and count.constant not in range(1, most + 1):
            message = f"`{key}` should be a whole number from 1 to {most}, the number of children"
            self.report.error(written.span, "out-of-range", message)
        return {key: count}

    def assignments(self, entries: Entries, site: Site) -> dict[str, Expression]:
        given = {}
        for key, value in entries.values.items():
            variable = memory_key(entries.keys[key], self.names, site.reach)
            if variable and (scalar := expression_in(value, variable.type, f"`{key}`", self.report)):
                given[key] = (scalar, variable.type)
        return self.expressions(given, site)

    def expressions(self, given: Mapping[str, tuple[Scalar, Type]], site: Site) -> dict[str, Expression]:
        return {
            name: self.names.expression(scalar, expected, site.reach)
            for name, (scalar, expected) in given.items()
            if expected is not UNKNOWN
        }


def _holds_broken(value: Value | None) -> bool:
    inner = value.values.values() if isinstance(value, Entries) else [value]
    return any(isinstance(each, Broken) for each in inner)
