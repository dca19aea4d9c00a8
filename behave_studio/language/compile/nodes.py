"""Compiles a tree: reads each node's kind, modifiers and children, and expands named trees."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from behave_studio.language import limits, models
from behave_studio.language.compile.linking import Declaration
from behave_studio.language.compile.machines import MachineCompiler
from behave_studio.language.compile.modifiers import compile_modifiers, is_defined, memory_key, quantity
from behave_studio.language.compile.namespace import Namespace
from behave_studio.language.compile.queries import check_local_name
from behave_studio.language.diagnostics import did_you_mean, nearest
from behave_studio.language.expressions import templates
from behave_studio.language.expressions.checker import UNKNOWN, Reach, as_expression, check_expression
from behave_studio.language.expressions.list_checks import expression_in
from behave_studio.language.expressions.typed import LimitError, Typed, leaf, literal
from behave_studio.language.kinds import (
    DEFAULT_ITEM_NAME,
    ESTABLISHED_KINDS,
    KINDS,
    MODIFIERS,
    OPTION_KEYS,
    RESERVED_KEYS,
    Kind,
    kind_of,
)
from behave_studio.language.program import Expression, Node, Variable
from behave_studio.language.shapes import comma_help, read_section
from behave_studio.language.yaml.values import Broken, Entries, Items, Scalar, Value, is_null
from behave_studio.vocabulary import BOOLEAN, MAP, NUMBER, REQUIRED, TEXT, Type

NAMED_TREE_KEYS = ("do", "args", "memory")
KINDS_WITH_DO = tuple(name for name, kind in KINDS.items() if "do" in kind.options)
_QUORUMS = ("all", "any")


@dataclass(frozen=True)
class Site:
    """Where a node stands."""

    reach: Reach
    depth: int = 0
    parent_kind: str = ""


@dataclass(frozen=True)
class NodeParts:
    """A node, taken apart: its kind key, what follows that, and the keys beside it."""

    key: Scalar
    value: Value | None
    beside: Entries


class NodeCompiler:
    def __init__(self, names: Namespace, open_behaviour: Callable[[Scalar, int], Node | None]) -> None:
        self.names, self.report, self.open_behaviour = names, names.report, open_behaviour
        self.trees = names.declared("tree")
        self.kind_names = dict.fromkeys([*self.trees, *names.host.actions, *KINDS])
        self.state_names: set[str] = set()
        self.checked_trees: dict[str, Node] = {}
        self.expands_trees = True
        """Turned off for trees that are only checked, which need not be expanded twice."""

    def root(self, depth: int = 0) -> Node | None:
        file = self.names.linked.root_file
        if file is None:
            return None
        if file.model.machine:
            machine = file.model.machine
            written = NodeParts(Scalar(machine.span, "machine"), machine, Entries(machine.span))
            node = self.built_in(written, KINDS["machine"], Site(Reach(), depth))
            node.range = file.top.ranges.get("machine", machine.range)
            return node
        return self.node(file.model.tree, Site(Reach(), depth)) if file.model.tree else None

    def node(self, value: Value, site: Site) -> Node:
        self.names.budget.spend_node(value.span)
        written = self.take_apart(value)
        if written is None:
            return Node("broken", value.span)
        depth = site.depth + 1 + sum(key in MODIFIERS for key in written.beside.values)
        if depth > limits.NODE_DEPTH:
            over = f"nested past the limit of {limits.NODE_DEPTH} nodes and modifiers"
            raise LimitError(value.span, f"with named trees expanded, this is {over}")
        name, inside = written.key.text, Site(site.reach, depth)
        is_named = not isinstance(value, Items)
        kind = None
        if is_named and name in self.trees:
            node = self.tree_use(written, inside)
        elif is_named and name in self.names.host.actions:
            node = self.action(written, inside)
        elif kind := KINDS.get(name):
            node = self.built_in(written, kind, inside)
        else:
            message = f"there is no action or tree called `{name}`"
            self.names.unknown(written.key.span, "unknown-action", message, name, self.kind_names)
            node = Node("broken", written.key.span)
        node.range = value.range
        self.check_keys_beside(written, kind, node.kind == "broken")
        node.disabled = kind_of(node).has_body and node.children[0].disabled
        compile_node = partial(self.node, site=inside)
        compile_modifiers(node, written.beside, site.parent_kind, self.names, site.reach, compile_node)
        return node

    def take_apart(self, value: Value) -> NodeParts | None:
        if isinstance(value, Items):
            return NodeParts(Scalar(value.span, "sequence"), value, Entries(value.span))
        if isinstance(value, Scalar) and not value.is_null:
            return NodeParts(value, None, Entries(value.span))
        if not isinstance(value, Entries):
            models.NODE.complain(value, "this", self.report)
            return None
        unclaimed = [key for key in value.keys if key not in MODIFIERS and key not in OPTION_KEYS]
        # A tree or action may be called what a modifier or option is.
        hiding = [key for key in value.keys if key not in RESERVED_KEYS and key in self.kind_names]
        kinds = [key for key in unclaimed or hiding or value.keys if key in self.kind_names]
        if not kinds:
            # The misspelt kind is likeliest to be the key that is no misspelt modifier or option.
            strangers = [key for key in unclaimed if not nearest(key, [*MODIFIERS, *OPTION_KEYS])]
            kinds = (strangers or unclaimed)[:1]
        if not kinds:
            help = "add an action, or a kind such as `sequence`, beside the modifiers"
            self.report.error(value.span, "missing-kind", "this node does not say what to do", help)
            return None
        for extra in kinds[1:]:
            message = f"a node does one thing, but this has both `{kinds[0]}` and `{extra}`"
            self.report.error(value.keys[extra].span, "two-kinds", message, "start each with `- ` in a list")
        beside = {key: inner for key, inner in value.values.items() if key not in kinds}
        return NodeParts(value.keys[kinds[0]], value.values[kinds[0]], replace(value, values=beside))

    def check_keys_beside(self, written: NodeParts, kind: Kind | None, is_broken: bool) -> None:
        options = OPTION_KEYS if is_broken else kind.options if kind else {}
        for key in written.beside.values:
            if key in MODIFIERS or key in options:
                continue
            action = self.names.host.actions.get(written.key.text)
            help = f"`{key}` goes with `{OPTION_KEYS[key]}`" if key in OPTION_KEYS else ""
            if action and any(parameter.name == key for parameter in action.parameters):
                help = f"it is an argument: indent it under `{action.name}:`"
            message = f"`{key}` is not a modifier, nor a key of `{written.key.text}`"
            known = [] if help else [*MODIFIERS, *options]
            help = help or comma_help(written.beside, key)
            self.report.unknown(written.beside.keys[key].span, "unknown-key", message, key, known, help)

    def built_in(self, written: NodeParts, kind: Kind, site: Site) -> Node:
        name, value = written.key.text, written.value
        node = Node(name, written.key.span)
        if kind.shape is None:
            if value and not is_null(value) and not isinstance(value, Broken):
                self.report.error(value.span, "wrong-arguments", f"`{name}` takes nothing")
            return node
        value = value or Scalar(written.key.span, "")
        if not kind.shape.fits(value):
            kind.shape.complain(value, f"what follows `{name}`", self.report)
            node.kind = "broken"
        elif kind.loops:
            site = self.loop(node, value, written.beside, site)
        elif isinstance(value, Items):
            node.children = tuple([self.node(item, replace(site, parent_kind=name)) for item in value.items])
        elif kind.shape is models.MACHINE:
            # A machine takes a few calls more than other nodes to tick.
            inside = replace(site, depth=site.depth + 1)
            machine = MachineCompiler(
                self.names, site.reach, lambda value, reach: self.node(value, replace(inside, reach=reach))
            )
            node.chart = machine.compile(value)
            self.state_names |= machine.states.keys()
        elif isinstance(value, Entries):
            node.arguments = self.assignments(value, site)
        elif isinstance(value, Scalar):
            node = self.with_scalar(node, kind, value, site)
        self.add_options(node, written, kind, site)
        return node

    def loop(self, node: Node, value: Value, beside: Entries, site: Site) -> Site:
        """Compiles the list, and gives the site of the node that runs for each item."""
        item, name = UNKNOWN, beside.values.get("as")
        if scalar := expression_in(value, None, f"`{node.kind}`", self.report):
            node.arguments = {node.kind: (listed := self.names.expression(scalar, None, site.reach))}
            item = listed.type.item or UNKNOWN
            if not listed.type.item and listed.type is not UNKNOWN:
                message = f"`{listed.text}` is {listed.type}, but `{node.kind}` needs a list"
                is_query = self.names.kind_of(listed.text) == "query"
                help = f"for all that pass, write `ranked({listed.text})`" if is_query else ""
                self.report.error(scalar.span, "wrong-type", message, help)
        if not isinstance(name, Scalar) or name.is_null:
            return replace(site, reach=site.reach.with_local(DEFAULT_ITEM_NAME, item))
        check_local_name("loop's item", name, self.names)
        return replace(site, reach=site.reach.with_local(name.text, item))

    def with_scalar(self, node: Node, kind: Kind, value: Scalar, site: Site) -> Node:
        if kind.shape is models.FILE:
            node = self.open_behaviour(value, site.depth) or Node("broken", node.span)
            node.subject = value.text
        elif kind.shape is models.EVENT:
            self.names.event(value.text, value.span)
            node.subject = value.text
        elif kind.shape is models.NUMBER:
            node.arguments = {node.kind: quantity(node.kind, value, self.names, site.reach)}
        else:
            expected = TEXT if kind.shape is models.TEXT else BOOLEAN
            node.arguments = {node.kind: self.names.expression(value, expected, site.reach)}
        return node

    def add_options(self, node: Node, written: NodeParts, kind: Kind, site: Site) -> None:
        given = written.beside.values
        options: dict[str, Any] = {}
        for key, option in kind.options.items():
            if (value := given.get(key)) is None:
                if option.is_required and given.keys() <= {*kind.options, *MODIFIERS}:
                    name = written.key.text
                    help = f"line `{key}:` up with `{name}:`"
                    help += "; to test a condition alone, write `check`" * kind.has_condition
                    self.report.error(written.key.span, "missing-key", f"`{name}` needs a `{key}`", help)
                continue
            if option.shape is models.FLAG:
                options[key] = models.FLAG.flag(value, f"`{key}`", self.report)
            elif not option.shape.fits(value):
                option.shape.complain(value, f"`{key}`", self.report)
            elif option.shape is models.NODE:
                node.children += (self.node(value, site),)
            elif isinstance(value, Entries):
                node.arguments = self.passed_values(node, kind, value, site)
            elif isinstance(value, Scalar) and option.shape is models.QUORUM and value.text not in _QUORUMS:
                node.arguments = self.quorum(node, key, value, site)
            elif isinstance(value, Scalar) and option.shape is models.CONDITION:
                reach = self.names.answering(site.reach, [node.subject])
                node.arguments = {key: self.names.expression(value, BOOLEAN, reach)}
            elif isinstance(value, Scalar) and option.shape is models.NUMBER:
                node.arguments = {key: quantity(key, value, self.names, site.reach)}
            elif isinstance(value, Scalar):
                options[key] = value.text
        node.options = options
        if options.get("resume") and options.get("reactive"):
            message = "a `reactive` sequence always starts from its first child, so it cannot `resume`"
            self.report.error(written.beside.keys["resume"].span, "wrong-value", message)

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
            help = did_you_mean(written.text, [*_QUORUMS, *self.names.value_names()])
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

    def arguments(self, written: NodeParts, types: Mapping[str, Type]) -> dict[str, tuple[Scalar, Type]]:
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

    def action(self, written: NodeParts, site: Site) -> Node:
        word, errors = self.names.host.actions[written.key.text], self.report.error_count
        if word.name in ESTABLISHED_KINDS:
            message = f"the host's `{word.name}` hides the built-in one"
            self.report.warn(written.key.span, "hidden-name", message)
        given = self.arguments(written, {parameter.name: parameter.type for parameter in word.parameters})
        missing = [p for p in word.parameters if p.default is REQUIRED and p.name not in given]
        # One that stands beside the action is reported there, unless it is read as a modifier.
        misplaced = written.beside.values.keys() - (MODIFIERS.keys() - RESERVED_KEYS)
        missing = [p for p in missing if p.name not in misplaced]
        if missing and self.report.error_count == errors and not _holds_broken(written.value):
            needs = " and ".join(f"`{parameter.name}`, {parameter.type}" for parameter in missing)
            self.report.error(written.key.span, "missing-argument", f"`{word.name}` needs {needs}")
        arguments = self.expressions(given, site)
        return Node("action", written.key.span, subject=word.name, action=word, arguments=arguments)

    def tree_use(self, written: NodeParts, site: Site) -> Node:
        name = written.key.text
        self.names.used.add(name)
        if self.names.is_recursive(name, written.key.span):
            return Node("broken", written.key.span)
        model = self.named_tree(self.trees[name])
        args = self.variables(model.args, "arg", {})
        memory = self.variables(model.memory, "memory key", args)
        values = {key: self.default_of(variable) for key, variable in args.items()}
        arguments = {}
        for key, (scalar, expected) in self.arguments(written, {k: v.type for k, v in args.items()}).items():
            typed = check_expression(scalar, expected, self.names, site.reach)
            arguments[key], values[key] = as_expression(typed, scalar), _passed_in(key, typed, expected)
        if self.expands_trees or name not in self.checked_trees:
            with self.names.compiling(name):
                inside = Site(Reach(values, memory), site.depth)
                self.checked_trees[name] = self.node(model.do or Broken(written.key.span), inside)
        body = (self.checked_trees[name],)
        return Node("tree", written.key.span, subject=name, children=body, arguments=arguments, memory=memory)

    def named_tree(self, found: Declaration) -> models.NamedTreeModel:
        value = found.value
        if is_long_form(value):
            return read_section(models.NamedTreeModel, value, "a tree with `do`", self.report, ("do",))
        return models.NamedTreeModel.model_construct(do=value)

    def variables(
        self, entries: Entries | None, kind: str, taken: Mapping[str, Variable]
    ) -> dict[str, Variable]:
        if entries is None:
            return {}
        variables = {}
        for name, key in entries.keys.items():
            self.names.budget.spend_operations(key.span, 1)
            self.names.check_name(kind, key)
            other = self.names.linked.names.get(name)
            if name in taken:
                self.report.error(key.span, "duplicate-name", f"`{name}` is already an arg of this tree")
            elif other and other.file.source is key.span.source:
                self.report.warn(key.span, "hidden-name", f"this {kind} hides the {other.kind} `{name}`")
            variables[name] = self.names.variables.declared(key, entries.values[name])
        return variables

    def default_of(self, variable: Variable) -> Typed:
        if variable.type is MAP and (named := self.names.value(variable.default, variable.span)):
            return named
        return replace(literal(variable.type, variable.default), constant=None)


def is_long_form(tree: Value) -> bool:
    """Whether a named tree is written with `do`, rather than as a bare node."""
    keys = tree.keys if isinstance(tree, Entries) else {}
    return any(key in keys for key in NAMED_TREE_KEYS) and not any(kind in keys for kind in KINDS_WITH_DO)


def _passed_in(name: str, typed: Typed, declared: Type) -> Typed:
    """A tree's arg, read from inside it. Changing what is passed restarts the use, so its name will do."""
    inside = leaf(declared, templates.in_caller(typed.code), name)
    traced = templates.in_caller(typed.traced_code)
    return replace(inside, traced_code=traced, operations=typed.operations, depth=typed.depth + 1)


def _holds_broken(value: Value | None) -> bool:
    inner = value.values.values() if isinstance(value, Entries) else [value]
    return any(isinstance(each, Broken) for each in inner)
