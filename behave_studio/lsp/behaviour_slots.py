"""The slots of a behaviour file, laid out by the same models, shapes and kinds that check it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from behave_studio import registry
from behave_studio.language import models
from behave_studio.language.compile.linking import SECTIONS
from behave_studio.language.compile.machines import RESULTS
from behave_studio.language.compile.named_trees import is_long_form
from behave_studio.language.compile.variables import BUILT_IN_TYPES
from behave_studio.language.kinds import KINDS, MODIFIERS, MODIFIERS_MODEL, Option
from behave_studio.language.shapes import Section, Shape, shapes_of
from behave_studio.language.yaml.values import Entries
from behave_studio.lsp.expression_slots import Arguments, Assignments, ExpressionSlot, VisibleNames
from behave_studio.lsp.expression_types import candidate_of, item_of, type_of
from behave_studio.lsp.glossary import Glossary, child, first_of_each, states_inside
from behave_studio.lsp.names import Name, choices, literals
from behave_studio.lsp.slots import FileSlot, ListOf, Words, one_of
from behave_studio.vocabulary import BOOLEAN, MAP, NUMBER, TEXT

_EXPRESSIONS = {models.CONDITION: BOOLEAN, models.NUMBER: NUMBER, models.TEXT: TEXT}
_RETURNS = [Name(word, "state", "target", (help,)) for word, help in models.RETURN_TARGETS.items()]
_RESULTS = [Name(result, "event", "this state's result") for result in RESULTS]


def top_slot(glossary: Glossary) -> FileSlot:
    return _File(VisibleNames(glossary), models.FileModel)


def _keys_of(model: type[Section], summary: str = "key") -> list[Name]:
    fields = zip(shapes_of(model), model.model_fields.values(), strict=True)
    return [Name(key, "key", summary, (field.description or "",), needs_value=True) for key, field in fields]


def _by_shape(shape: Shape | None, scope: VisibleNames, parent_kind: str = "") -> FileSlot:
    glossary = scope.glossary
    if shape in _EXPRESSIONS:
        return ExpressionSlot(scope, _EXPRESSIONS[shape])
    slots: dict[Shape | None, FileSlot] = {
        models.NODE: _Node(scope),
        models.NODES: ListOf(_Node(scope, parent_kind)),
        models.MACHINE: _Machine(scope, models.MachineModel),
        models.FLAG: one_of(literals(BOOLEAN)),
        models.QUORUM: one_of(choices(("all", "any"))),
        models.LIST: ExpressionSlot(scope),
        models.TYPE: one_of(choices([*BUILT_IN_TYPES, *glossary.host.types])),
        models.TOKEN: Words(lambda text: glossary.declared("token")),
        models.MEMORY_KEY: Words(lambda text: [*scope.private_memory, *glossary.declared("memory key")]),
        models.EVENT: Words(lambda text: glossary.events()),
        models.LAYER_NAME: Words(lambda text: glossary.layers()),
        models.LAYER_SOURCE: _LayerSource(scope),
        models.FILE: Words(lambda text: [*glossary.files(text), *glossary.bundled()]),
    }
    return slots.get(shape) or one_of(choices(shape.words if shape else ()))


def _literals(variable: Name | None, glossary: Glossary) -> FileSlot:
    declared = variable.type if variable else None
    return one_of(glossary.declared("map") if declared is MAP else literals(declared))


@dataclass
class _Section(FileSlot):
    scope: VisibleNames
    model: type[Section]

    def keys(self, written: Entries) -> Iterable[Name]:
        return _keys_of(self.model)

    def under(self, key: str, written: Entries) -> FileSlot:
        return _by_shape(shapes_of(self.model).get(key), self.scope)


@dataclass
class _Named(FileSlot):
    """Definitions by name. Those already known are offered, as a file may replace what it inherits."""

    known: Sequence[Name]
    definition: Callable[[Name | None], FileSlot]

    def keys(self, written: Entries) -> Iterable[Name]:
        return [replace(name, needs_value=True) for name in self.known]

    def under(self, key: str, written: Entries) -> FileSlot:
        return self.definition(next((name for name in self.known if name.text == key), None))


class _File(_Section):
    def under(self, key: str, written: Entries) -> FileSlot:
        scope, glossary = self.scope, self.scope.glossary
        definitions: dict[str, Callable[[Name | None], FileSlot]] = {
            "params": lambda name: _Variable(scope, name, models.ParamModel),
            "memory": lambda name: _Variable(scope, name, models.MemoryKeyModel),
            "terms": lambda name: ExpressionSlot(scope),
            "maps": lambda name: _Map(scope, models.MapModel),
            "queries": lambda name: _Query(scope, models.QueryModel),
            "trees": lambda name: _NamedTree(scope),
        }
        if key in SECTIONS:
            return _Named(glossary.declared(SECTIONS[key]), definitions[key])
        if key == "presets":
            preset = _Named(glossary.declared("param"), lambda name: _literals(name, glossary))
            return _Named(glossary.declared("preset"), lambda name: preset)
        if key == "tokens":
            return _Named(glossary.declared("token"), lambda name: ExpressionSlot(scope, NUMBER))
        if key == "events":
            fields = _Named((), lambda name: _Field(scope, models.FieldModel))
            return _Named(glossary.declared("event"), lambda name: fields)
        if key == "host":
            return one_of(choices([glossary.host.name, *registry.host_names()]))
        if key == "use":
            return Words(lambda text: [*glossary.files(text), *glossary.bundled_libraries()])
        return super().under(key, written)


@dataclass
class _Variable(FileSlot):
    scope: VisibleNames
    name: Name | None
    model: type[Section] = models.VariableModel

    def keys(self, written: Entries) -> Iterable[Name]:
        return _keys_of(self.model)

    def words(self, text: str, offset: int) -> Iterable[Name]:
        return _literals(self.name, self.scope.glossary).words(text, offset)

    def under(self, key: str, written: Entries) -> FileSlot:
        if key in ("type", "of", "shared", "lasts", "tune"):
            return _by_shape(shapes_of(self.model).get(key), self.scope)
        return Words(lambda text: self.words(text, 0)) if key == "default" else FileSlot()


class _Field(_Section):
    """An event's field: a type's name, or the long form."""

    def words(self, text: str, offset: int) -> Iterable[Name]:
        return _by_shape(models.TYPE, self.scope).words(text, offset)


class _LayerSource(ExpressionSlot):
    def words(self, text: str, offset: int) -> Iterable[Name]:
        glossary = self.scope.glossary
        if text and not text.isidentifier():
            return super().words(text, offset)
        names = list(glossary.values()) if glossary.host.declared_types else []
        types = ((name, name.type or type_of(glossary, name.text)) for name in names)
        things = (
            name for name, found in types if found and glossary.host.declaration_of(found.item or found).tile
        )
        return [*glossary.layers(), *things]


class _Query(_Section):
    def under(self, key: str, written: Entries) -> FileSlot:
        inside = replace(self.scope, locals=[candidate_of(self.scope.glossary, written)])
        slots = {
            "from": ExpressionSlot(self.scope),
            "where": ExpressionSlot(inside, BOOLEAN),
            "score": _Score(inside, NUMBER),
        }
        return slots.get(key, FileSlot())


class _Score(ExpressionSlot):
    """One expression, or named parts."""

    def under(self, key: str, written: Entries) -> FileSlot:
        return ExpressionSlot(self.scope, NUMBER)


class _Map(_Section):
    def under(self, key: str, written: Entries) -> FileSlot:
        if key == "layers":
            return ListOf(_Section(self.scope, models.LayerModel))
        return super().under(key, written)


class _Machine(_Section):
    """A machine, or one of its states."""

    def under(self, key: str, written: Entries) -> FileSlot:
        scope = replace(self.scope, machine=written) if self.model is models.MachineModel else self.scope
        inside = list(states_inside(written))
        if key in ("states", "regions"):
            return _Named([], lambda name: _Machine(scope, models.StateModel))
        if key == "initial":
            return one_of(inside)
        if key == "interrupts":
            return ListOf(_Transition(scope, models.TransitionModel, inside, []))
        if key == "transitions":
            targets = list(first_of_each(states_inside(scope.machine), _RETURNS).values())
            return ListOf(_Transition(scope, models.TransitionModel, targets, _RESULTS))
        return super().under(key, written)


@dataclass
class _Transition(_Section):
    targets: Sequence[Name]
    results: Sequence[Name]

    def under(self, key: str, written: Entries) -> FileSlot:
        if key == "on":
            return one_of([*self.scope.glossary.events(), *self.results])
        if key in ("when", "do"):
            scope = replace(self.scope, events=self.scope.glossary.events_in(child(written, "on")))
            return _by_shape(shapes_of(self.model)[key], scope)
        return one_of(self.targets) if key == "to" else super().under(key, written)


@dataclass
class _Node(FileSlot):
    scope: VisibleNames
    parent_kind: str = ""

    def words(self, text: str, offset: int) -> Iterable[Name]:
        return self.scope.glossary.nodes.values()

    def item(self) -> FileSlot:
        return _Node(self.scope)

    def keys(self, written: Entries) -> Iterable[Name]:
        if not self._kind(written):
            yield from self.scope.glossary.nodes.values()
        for key, option in self._options(written).items():
            yield Name(key, "key", "key", (option.help,), needs_value=True)
        for modifier in _keys_of(MODIFIERS_MODEL, "modifier"):
            if MODIFIERS[modifier.text].only_under in (None, self.parent_kind):
                yield modifier

    def under(self, key: str, written: Entries) -> FileSlot:
        scope, glossary = self.scope, self.scope.glossary
        if option := self._options(written).get(key):
            return self._option(option, written)
        if key not in glossary.nodes or (key in MODIFIERS and key != self._kind(written)):
            return _by_shape(shapes_of(MODIFIERS_MODEL).get(key), scope)
        if glossary.nodes[key].origin:
            return Arguments(scope, glossary.nodes[key].parameters)
        if KINDS[key].writes_memory:
            return Assignments(scope, [*scope.private_memory, *glossary.declared("memory key")])
        return _by_shape(KINDS[key].shape, scope, key)

    def _option(self, option: Option, written: Entries) -> FileSlot:
        scope, kind = self.scope, KINDS[self._kind(written)]
        subject = child(written, self._kind(written))
        if option.shape is models.VALUES and kind.shape is models.EVENT:
            events = scope.glossary.events_in(subject)
            return Assignments(scope, events[0].parameters if events else ())
        if option.shape is models.VALUES:
            return Assignments(scope, scope.glossary.params_of(subject))
        if option.shape is models.NODE and kind.loops:
            visible = [*scope.locals, *scope.args, *scope.private_memory]
            item = item_of(scope.glossary, subject, child(written, "as"), visible)
            scope = replace(scope, locals=[item, *scope.locals])
        elif kind.shape is models.EVENT:
            scope = replace(scope, events=scope.glossary.events_in(subject))
        return _by_shape(option.shape, scope)

    def _kind(self, written: Entries) -> str:
        """A tree or action that is called what a modifier is counts only if nothing else does."""
        kinds = [key for key in written.keys if key in self.scope.glossary.nodes]
        return min(kinds, key=lambda key: key in MODIFIERS, default="")

    def _options(self, written: Entries) -> dict[str, Option]:
        kind = KINDS.get(self._kind(written))
        return dict(kind.options) if kind else {}


class _NamedTree(_Node):
    """A bare node, or the long form with `do`."""

    def keys(self, written: Entries) -> Iterable[Name]:
        if not self._kind(written):
            yield from _keys_of(models.NamedTreeModel)
        if not is_long_form(written):
            yield from super().keys(written)

    def under(self, key: str, written: Entries) -> FileSlot:
        if not is_long_form(written):
            return super().under(key, written)
        args, memory = (self.scope.glossary.variables(written, section) for section in ("args", "memory"))
        if key in ("args", "memory"):
            return _Named(args if key == "args" else memory, lambda name: _Variable(self.scope, name))
        return _by_shape(
            shapes_of(models.NamedTreeModel).get(key), VisibleNames(self.scope.glossary, args, memory)
        )
