"""Finds every mention in a behaviour file, by the shapes that the language declares."""

from dataclasses import replace

from behave_studio.language import models
from behave_studio.language.compile.linking import SECTIONS
from behave_studio.language.edits import node_forms
from behave_studio.language.edits.files import EditedFile
from behave_studio.language.edits.names.mentions import (
    LocalName,
    Mention,
    MentionScope,
    declared_type,
    variable_named,
)
from behave_studio.language.kinds import DEFAULT_ITEM_NAME
from behave_studio.language.shapes import Section, Shape, shapes_of
from behave_studio.language.yaml.editable.tree import (
    YamlNode,
    YamlScalar,
    as_list,
    as_mapping,
    fields_of,
    items_of,
    target_of,
    text_of,
    value_under,
)
from behave_studio.vocabulary import MAP, TEXT, Type

ITEM_KEY = "as"
_EXPRESSIONS = (models.CONDITION, models.NUMBER, models.LIST, models.THINGS, models.CONDITIONS)


def mentions_in_behaviour(file: EditedFile) -> list[Mention]:
    scope = MentionScope(file, file)
    for section, kind in SECTIONS.items():
        for name, entry in file.own(section).items():
            scope.whole("tree" if section == "trees" else "value", entry.key, declares=kind)
            if section in ("params", "memory"):
                default(scope, entry.value, variable_named(file, name))
    for entry in file.own("terms").values():
        scope.expression(entry.value)
    for entry in file.own("maps").values():
        for layer in items_of(value_under(entry.value, "layers")):
            _section(scope, layer, models.LayerModel)
    for entry in file.own("queries").values():
        _query(scope, target_of(entry.value))
    for name, entry in file.own("trees").items():
        inside, body = tree_scope(scope, name, target_of(entry.value))
        node(inside, body)
    for entry in file.own("presets").values():
        scope.whole("preset", entry.key, declares="preset")
        constants(scope, entry.value)
    for entry in file.own("tokens").values():
        scope.whole("token", entry.key, declares="token")
        scope.expression(entry.value)
    _events(scope)
    root = replace(scope, in_root=True)
    node(root, value_under(file.root.value, "tree"))
    if machine := value_under(file.root.value, "machine"):
        _state(root, machine, machine)
    return scope.found


def default(scope: MentionScope, written: YamlNode, declaration: YamlNode | None) -> None:
    """A default is no expression, but it may name a map."""
    if declared_type(scope.home, declaration) is MAP:
        scope.whole("value", value_under(written, "default") or written)


def constants(scope: MentionScope, mapping: YamlNode | None) -> None:
    """Values for params or memory, as in a preset or a test."""
    for name, entry in fields_of(mapping).items():
        scope.whole("value", entry.key)
        default(scope, entry.value, variable_named(scope.home, name))


def _events(scope: MentionScope) -> None:
    scope.whole("event", value_under(scope.file.root.value, "events"), declares="event")
    for name, entry in scope.file.own("events").items():
        scope.whole("event", entry.key, declares="event")
        for each in fields_of(entry.value).values():
            scope.whole("field", each.key, name, declares="field")


def _with_item(scope: MentionScope, owner: YamlNode) -> MentionScope:
    scope.whole("value", value_under(owner, ITEM_KEY), owner=owner, declares="local name")
    return scope.with_locals({item_name(owner): LocalName(owner=owner)})


def item_name(owner: YamlNode) -> str:
    """Of a query's candidate, or a loop's item."""
    return text_of(value_under(owner, ITEM_KEY)) or DEFAULT_ITEM_NAME


def _query(scope: MentionScope, query: YamlNode) -> None:
    scope.expression(value_under(query, "from"))
    inside, score = _with_item(scope, query), value_under(query, "score")
    for part in (value_under(query, "where"), score, *(each.value for each in fields_of(score).values())):
        inside.expression(part)


def tree_scope(scope: MentionScope, name: str, tree: YamlNode) -> tuple[MentionScope, YamlNode | None]:
    """The scope inside a named tree, and its body."""
    if not node_forms.is_long_tree(scope.file, tree):
        return scope, tree
    names = {}
    for key, entry in fields_of(value_under(tree, "memory")).items():
        scope.whole("value", entry.key, owner=tree, declares="memory key")
        names[key] = LocalName(owner=tree, declaration=entry.value)
    for key, entry in fields_of(value_under(tree, "args")).items():
        scope.whole("arg", entry.key, name, declares="arg")
        names[key] = LocalName(tree=name, declaration=entry.value)
    for local in names.values():
        default(scope, local.declaration or tree, local.declaration)
    return scope.with_locals(names), value_under(tree, node_forms.BODY_KEY)


def node(scope: MentionScope, written: YamlNode | None) -> None:
    if written is None:
        return
    file, written = scope.file, target_of(written)
    if as_list(written):
        for item in items_of(written):
            node(scope, item)
        return
    kind, own = node_forms.kind_of_written(file, written), node_forms.kind_entry(file, written)
    if kind is None:
        scope.whole("tree", own.key if own else written)
        if own:
            _arguments(scope, own.name, target_of(own.value))
    subject = text_of(own.value) if own else ""
    inside = scope
    if kind and kind.loops:
        inside = _with_item(scope, written)
    elif kind and kind.shape is models.EVENT and kind.condition_keys:
        inside = replace(scope, events=(subject,))
    for key, entry in fields_of(written).items():
        shape, is_option = node_forms.shape_under(file, written, key), bool(kind and key in kind.options)
        if shape is models.VALUES and kind:
            _assignments(scope, kind.shape, subject, entry.value)
        else:
            _by_shape(inside if is_option else scope, shape, target_of(entry.value))


def _arguments(scope: MentionScope, name: str, given: YamlNode) -> None:
    file, types = scope.file, dict[str, Type | None]()
    if tree := file.definition("trees", name):
        args = fields_of(value_under(tree.value, "args"))
        types = {key: declared_type(file, entry.value) for key, entry in args.items()}
    elif name in file.host.actions:
        types = {parameter.name: parameter.type for parameter in file.host.actions[name].parameters}
    scope.expression(given, next(iter(types.values()), None))
    for key, entry in fields_of(given).items():
        scope.whole("arg", entry.key, name)
        scope.expression(entry.value, types.get(key))


def _assignments(scope: MentionScope, shape: Shape | None, subject: str, mapping: YamlNode) -> None:
    """The keys are an event's fields, another file's params, or memory, by the shape of the node's kind."""
    file = scope.file
    for name, entry in fields_of(mapping).items():
        expected = None
        if shape is models.EVENT:
            scope.whole("field", entry.key, subject)
            expected = _field_type(file, subject, name)
        elif shape is not models.FILE:
            _by_shape(scope, models.MEMORY_KEY, entry.key)
            expected = declared_type(file, scope.declaration_of(name))
        elif other := file.follow(subject):
            replace(scope, home=other, in_root=False).whole("value", entry.key)
            expected = declared_type(other, variable_named(other, name))
        scope.expression(entry.value, expected)


def _field_type(file: EditedFile, event: str, name: str) -> Type | None:
    if declared := file.definition("events", event):
        written = value_under(declared.value, name)
        return (
            declared_type(file, written)
            if as_mapping(written)
            else TEXT
            if text_of(written) == "text"
            else None
        )
    word = file.host.events.get(event)
    return next((each.type for each in (word.parameters if word else ()) if each.name == name), None)


def _by_shape(scope: MentionScope, shape: Shape | None, value: YamlNode | None) -> None:
    if shape in (models.NODE, models.NODES):
        node(scope, value)
    elif shape in _EXPRESSIONS or shape is models.TEXT:
        scope.expression(value, TEXT if shape is models.TEXT else None)
    elif shape in (models.EVENT, models.EVENTS):
        scope.whole("event", value)
    elif shape is models.TOKEN:
        scope.whole("token", value)
    elif shape is models.MACHINE and value:
        _state(replace(scope, events=()), value, value)
    elif shape is models.MEMORY_KEY and isinstance(value, YamlScalar):
        scope.found.append(scope.value(value.text, value, 0))
    elif shape in (models.LAYER_NAME, models.LAYER_SOURCE):
        name = text_of(value)
        if name not in scope.file.host.layers or name in scope.file.names("maps"):
            scope.expression(value)


def _section(scope: MentionScope, written: YamlNode, model: type[Section]) -> None:
    for key, entry in fields_of(written).items():
        _by_shape(scope, shapes_of(model).get(key), target_of(entry.value))


def _state(scope: MentionScope, state: YamlNode, machine: YamlNode) -> None:
    _section(scope, state, models.StateModel)
    scope.whole("state", value_under(state, "initial"), owner=machine)
    for key in ("interrupts", "transitions"):
        for transition in items_of(value_under(state, key)):
            answered = tuple(map(text_of, items_of(value_under(transition, "on"))))
            _section(replace(scope, events=answered), transition, models.TransitionModel)
            scope.whole("state", value_under(transition, "to"), owner=machine)
    for key in ("states", "regions"):
        for child in fields_of(value_under(state, key)).values():
            scope.whole("state", child.key, owner=machine, declares="state")
            _state(scope, target_of(child.value), machine)
