"""A behaviour's own names: values, events, terms, maps and queries. The last three compile on use."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from behave_studio.host import Host
from behave_studio.language import limits, models
from behave_studio.language.compile.linking import Declaration, Linked
from behave_studio.language.compile.queries import compile_query
from behave_studio.language.compile.teams import read_event, read_memory_key
from behave_studio.language.compile.variables import VariableReader
from behave_studio.language.diagnostics import Report
from behave_studio.language.expressions import query_loop, templates
from behave_studio.language.expressions.checker import BROKEN, Reach, as_expression, check_expression
from behave_studio.language.expressions.code import Code
from behave_studio.language.expressions.field_checks import tile_function
from behave_studio.language.expressions.field_reads import layer_of
from behave_studio.language.expressions.functions import ESTABLISHED_NAMES
from behave_studio.language.expressions.list_checks import expression_in
from behave_studio.language.expressions.syntax import is_name
from behave_studio.language.expressions.typed import Budget, LimitError, Typed, combine, leaf
from behave_studio.language.kinds import ESTABLISHED_KINDS
from behave_studio.language.models import ParamModel
from behave_studio.language.program import Definitions, Expression, Map, MapLayer, Query, Variable
from behave_studio.language.shapes import read_section
from behave_studio.language.source import Span
from behave_studio.language.yaml.values import Entries, Scalar, Value, is_null
from behave_studio.vocabulary import MAP, NUMBER, Type, Word

_HOW_TO_READ = {
    "a layer": "write `here({0})`, or make a map `from` it",
    "an event": "write `event('{}')`",
}


class Namespace:
    def __init__(self, linked: Linked, host: Host, report: Report, budget: Budget) -> None:
        self.linked, self.host, self.report, self.budget = linked, host, report, budget
        self.used: set[str] = set()
        self.used_events: set[str] = set()
        self.used_tokens: set[str] = set()
        self.expected_states: list[tuple[str, Span]] = []
        self._typed_terms: dict[str, Typed] = {}
        self._typed_queries: dict[str, Typed] = {}
        self._map_depths: dict[str, int] = {}
        self._compiling: list[str] = []
        for declaration in (*linked.names.values(), *linked.events.values()):
            self.check_name(declaration.kind, declaration.key)
        self.variables = VariableReader(host, set(self.declared("map")), report)
        self.params = {name: self._variable(found) for name, found in self.declared("param").items()}
        self.memory = {name: self._variable(found) for name, found in self.declared("memory key").items()}
        self.events = host.events | {
            name: read_event(found, self.variables) for name, found in linked.events.items()
        }
        self.terms: dict[str, Expression] = {}
        self.maps: dict[str, Map] = {}
        self.queries: dict[str, Query] = {}
        self.tokens: dict[str, Expression] = {}
        presets = {name: self._preset(found) for name, found in linked.presets.items()}
        self.definitions = Definitions(
            self.params, presets, self.memory, self.terms, self.maps, self.queries, self.tokens
        )

    def declared(self, kind: str) -> dict[str, Declaration]:
        return {name: found for name, found in self.linked.names.items() if found.kind == kind}

    def check_name(self, kind: str, key: Scalar) -> None:
        name, host = key.text, self.host
        if not is_name(name) or (kind == "event" and name in ("success", "failure")):
            help = "it is a word of the language" if name.isidentifier() else "use letters, digits and _"
            self.report.error(key.span, "bad-name", f"`{name}` cannot be a name", help)
            return
        hosts = host.actions if kind == "tree" else host.events if kind == "event" else host.senses
        built_in = ESTABLISHED_KINDS if kind == "tree" else () if kind == "event" else ESTABLISHED_NAMES
        if name in hosts or (kind == "map" and name in host.layers):
            self.report.warn(key.span, "hidden-name", f"this {kind} hides the host's `{name}`")
        elif name in built_in:
            self.report.warn(key.span, "hidden-name", f"this {kind} hides the built-in `{name}`")

    def unknown(self, span: Span, code: str, message: str, name: str, known: Iterable[str]) -> None:
        if not self.linked.is_complete:
            return
        found = self.linked.names.get(name)
        words = {"a sense": self.host.senses, "an action": self.host.actions, "an event": self.events}
        words["a layer"] = self.host.layers
        other = f"a {found.kind}" if found else next((k for k, names in words.items() if name in names), "")
        if other and code == "unknown-name":
            help = _HOW_TO_READ.get(other, "use it as a node").format(name)
            self.report.error(span, code, f"`{name}` is {other}, which an expression cannot read", help)
        elif other:
            needs_check = code == "unknown-action" and other in ("a sense", "a term")
            remedy = f": write `check: {name}`" if needs_check else ""
            self.report.error(span, code, message, f"`{name}` is {other}{remedy}")
        else:
            self.report.unknown(span, code, message, name, known)

    def expression(self, scalar: Scalar, expected: Type | None, reach: Reach) -> Expression:
        return as_expression(check_expression(scalar, expected, self, reach), scalar)

    def value(self, name: str, span: Span) -> Typed | None:
        found = self.linked.names.get(name)
        if found is None or found.kind == "tree":
            return None
        self.used.add(name)
        if found.kind == "term":
            return self._term(found, span)
        if found.kind == "query":
            scores = self.query(name, span)
            return combine(scores.type, "best", [scores], query_loop.best)
        if found.kind == "map":
            self._map(found, span)
            depth = self._map_depths.get(name, 1)
            return replace(leaf(MAP, templates.priority_map(name), name), map_depth=depth)
        if found.kind == "param":
            typed = leaf(self.params[name].type, templates.param(name), name)
            return replace(typed, params=frozenset([name]))
        return leaf(self.memory[name].type, templates.memory(name), name)

    def query(self, name: str, span: Span) -> Typed:
        """Its code gives the query's `Scores`."""
        self.used.add(name)
        if name not in self._typed_queries:
            if self.is_recursive(name, span):
                return BROKEN
            self._check_depth(span)
            found = self.linked.names[name]
            with self.compiling(name):
                query, self._typed_queries[name] = compile_query(found.key, found.value, self)
            if query:
                self.queries[name] = query
        return self._typed_queries[name]

    def kind_of(self, name: str) -> str | None:
        return self.linked.names[name].kind if name in self.linked.names else None

    def value_names(self) -> Iterator[str]:
        yield from (name for name, found in self.linked.names.items() if found.kind != "tree")
        yield from self.host.senses

    def event(self, name: str, span: Span, also_allowed: Iterable[str] = ()) -> Word | None:
        self.used_events.add(name)
        if name not in self.events:
            message = f"there is no event called `{name}`"
            self.unknown(span, "unknown-event", message, name, [*self.events, *also_allowed])
        return self.events.get(name)

    def answering(self, reach: Reach, events: Iterable[str]) -> Reach:
        """Lets expressions read `event.field` of whichever of these is `RunContext.handled_event`."""
        results = {name: Word(name, "") for name in ("success", "failure")}
        return replace(reach, events=tuple(self.events.get(name) or results.get(name) for name in events))

    def expect_state(self, name: str, span: Span) -> None:
        self.expected_states.append((name, span))

    def _variable(self, found: Declaration) -> Variable:
        if found.kind == "memory key":
            variable = read_memory_key(found, self.variables)
        else:
            variable = self.variables.declared(found.key, found.value, ParamModel)
        if found.retuned:
            variable = self.variables.with_default(variable, found.retuned)
        if variable.type is MAP:
            self.used.add(variable.default)
        return variable

    def _preset(self, found: Declaration) -> dict[str, Any]:
        if not isinstance(found.value, Entries):
            if not is_null(found.value):
                models.VALUES.complain(found.value, "a preset", self.report)
            return {}
        values = {}
        for name, written in found.value.values.items():
            if name in self.params:
                values[name] = self.variables.value_for(self.params[name], written)
                if self.params[name].type is MAP:
                    self.used.add(values[name])
            else:
                span = found.value.keys[name].span
                self.unknown(span, "unknown-param", f"there is no param called `{name}`", name, self.params)
        return values

    def is_recursive(self, name: str, span: Span) -> bool:
        if name in self._compiling:
            loop = " -> ".join([*self._compiling[self._compiling.index(name) :], name])
            self.report.error(span, "recursion", f"`{name}` is defined by itself: {loop}")
        return name in self._compiling

    @contextmanager
    def compiling(self, name: str) -> Iterator[None]:
        self._compiling.append(name)
        yield
        self._compiling.pop()

    def _check_depth(self, span: Span, depth: int = 0) -> None:
        unfinished = sum(self.linked.names[name].kind != "tree" for name in self._compiling)
        if max(unfinished, depth) > limits.EXPRESSION_DEPTH:
            message = f"terms and maps are nested past the limit of {limits.EXPRESSION_DEPTH} levels"
            raise LimitError(span, message)

    def _term(self, found: Declaration, span: Span) -> Typed:
        name = found.key.text
        if name in self._typed_terms:
            self.budget.spend_operations(span, self._typed_terms[name].operations)
            return self._typed_terms[name]
        scalar = expression_in(found.value, None, f"the term `{name}`", self.report)
        if scalar is None or self.is_recursive(name, span):
            return BROKEN
        self._check_depth(span)
        with self.compiling(name):
            typed = check_expression(scalar, None, self, Reach(no_random_in="a term"))
        self.terms[name] = as_expression(typed, scalar)
        self._typed_terms[name] = replace(typed, depth=typed.depth + 1, constant=None)
        return self._typed_terms[name]

    def _map(self, found: Declaration, span: Span) -> None:
        name = found.key.text
        if name in self.maps or self.is_recursive(name, span):
            return
        self._check_depth(span)
        if self.host.locate is None:
            self.report.error(found.key.span, "no-grid", f"the host `{self.host.name}` has no grid for maps")
        model = read_section(models.MapModel, found.value, "a map", self.report, ("layers",))
        with self.compiling(name):
            layers = [self._layer(name, item) for item in model.layers.items] if model.layers else []
        self.maps[name] = Map(name, found.key.span, tuple(layers), model.combine or "sum")

    def _layer(self, map_name: str, value: Value) -> MapLayer:
        self.budget.spend_node(value.span)
        model = read_section(models.LayerModel, value, "a layer", self.report, ("from",))
        reach = Reach(no_random_in="a map")
        written = (model.weight or Scalar(value.span, "1"), model.radius or Scalar(value.span, "0"))
        typed = [check_expression(scalar, NUMBER, self, reach) for scalar in written]
        weight, radius = map(as_expression, typed, written)
        if (radius.constant or 0) < 0:
            self.report.error(radius.span, "out-of-range", "`radius` cannot be below 0")
        written_source = expression_in(model.source, None, "`from`", self.report) if model.source else None
        things = None
        if written_source and self._is_expression(written_source):
            typed.append(check_expression(written_source, None, self, reach))
            source: str | None = " ".join(written_source.text.split())
            things = self._layer_of_things(typed[-1], written_source)
        else:
            source = self._layer_source(map_name, written_source)
        only = self._layer_source(map_name, model.only)
        below = [self._map_depths.get(name, 0) for name in (source, only) if name and name != map_name]
        depth = 1 + max([*below, *(each.map_depth for each in typed)])
        self._map_depths[map_name] = max(depth, self._map_depths.get(map_name, 0))
        self._check_depth(value.span, depth)
        return MapLayer(
            source or "", weight, radius, model.falloff or "linear", model.spread or "walk", only, things
        )

    def _is_expression(self, source: Scalar) -> bool:
        name = source.text
        if name in self.variables.maps or name in self.host.layers:
            return False
        return not is_name(name) or name in self.value_names()

    def _layer_of_things(self, things: Typed, written: Scalar) -> tuple[Code, Code] | None:
        tile = tile_function(self, things.type.item or things.type, written.text, written.span)
        if tile is None:
            return None
        is_list = things.type.item is not None
        return layer_of(tile, is_list, things.code), layer_of(tile, is_list, things.traced_code)

    def _layer_source(self, map_name: str, written: Scalar | None) -> str | None:
        if written is None:
            return None
        name, maps = written.text, self.variables.maps
        # A map that hides a host's layer can still be made from it.
        if name in maps and not (name == map_name and name in self.host.layers):
            self.value(name, written.span)
        elif name not in self.host.layers:
            message = f"there is no layer or map called `{name}`"
            self.unknown(written.span, "unknown-layer", message, name, [*self.host.layers, *sorted(maps)])
        return name
