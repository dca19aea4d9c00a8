"""Compiles a tree: reads each node's kind, modifiers and children, and expands named trees."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from behave_studio.language import limits, models
from behave_studio.language.compile.arguments import QUORUMS, ArgumentCompiler
from behave_studio.language.compile.machines import MachineCompiler
from behave_studio.language.compile.modifiers import compile_modifiers, quantity
from behave_studio.language.compile.named_trees import default_of, own_variables, passed_in, read_named_tree
from behave_studio.language.compile.namespace import Namespace
from behave_studio.language.compile.node_parts import NodeParts, NodeSplitter, Site
from behave_studio.language.compile.queries import check_local_name
from behave_studio.language.expressions.checker import UNKNOWN, Reach, as_expression, check_expression
from behave_studio.language.expressions.list_checks import expression_in
from behave_studio.language.expressions.typed import LimitError
from behave_studio.language.kinds import (
    DEFAULT_ITEM_NAME,
    KINDS,
    MODIFIERS,
    Kind,
    kind_of,
)
from behave_studio.language.program import Node
from behave_studio.language.yaml.values import Broken, Entries, Items, Scalar, Value, is_null
from behave_studio.vocabulary import BOOLEAN, TEXT


class NodeCompiler:
    def __init__(self, names: Namespace, open_behaviour: Callable[[Scalar, int], Node | None]) -> None:
        self.names, self.report, self.open_behaviour = names, names.report, open_behaviour
        self.trees = names.declared("tree")
        self.splitter, self.arguments = NodeSplitter(names), ArgumentCompiler(names)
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
        written = self.splitter.take_apart(value)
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
            node = self.arguments.action(written, inside)
        elif kind := KINDS.get(name):
            node = self.built_in(written, kind, inside)
        else:
            message = f"there is no action or tree called `{name}`"
            self.names.unknown(written.key.span, "unknown-action", message, name, self.splitter.kind_names)
            node = Node("broken", written.key.span)
        node.range = value.range
        self.splitter.check_keys_beside(written, kind, node.kind == "broken")
        node.disabled = kind_of(node).has_body and node.children[0].disabled
        compile_node = partial(self.node, site=inside)
        compile_modifiers(node, written.beside, site.parent_kind, self.names, site.reach, compile_node)
        return node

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
            node.arguments = self.arguments.assignments(value, site)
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
                node.arguments = self.arguments.passed_values(node, kind, value, site)
            elif isinstance(value, Scalar) and option.shape is models.QUORUM and value.text not in QUORUMS:
                node.arguments = self.arguments.quorum(node, key, value, site)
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

    def tree_use(self, written: NodeParts, site: Site) -> Node:
        name = written.key.text
        self.names.used.add(name)
        if self.names.is_recursive(name, written.key.span):
            return Node("broken", written.key.span)
        model = read_named_tree(self.trees[name], self.names)
        args = own_variables(model.args, "arg", {}, self.names)
        memory = own_variables(model.memory, "memory key", args, self.names)
        values = {key: default_of(variable, self.names) for key, variable in args.items()}
        arguments = {}
        given = self.arguments.given(written, {key: variable.type for key, variable in args.items()})
        for key, (scalar, expected) in given.items():
            typed = check_expression(scalar, expected, self.names, site.reach)
            arguments[key], values[key] = as_expression(typed, scalar), passed_in(key, typed, expected)
        if self.expands_trees or name not in self.checked_trees:
            with self.names.compiling(name):
                inside = Site(Reach(values, memory), site.depth)
                self.checked_trees[name] = self.node(model.do or Broken(written.key.span), inside)
        body = (self.checked_trees[name],)
        return Node("tree", written.key.span, subject=name, children=body, arguments=arguments, memory=memory)
