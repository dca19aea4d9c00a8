"""The palette and the fields of every form, made from the language's and the host's declarations."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from pydantic.alias_generators import to_snake

from behave_studio.language import models
from behave_studio.language.edits.definitions import ENTRY_KINDS, NAMED_VALUE
from behave_studio.language.kinds import KINDS, MODIFIERS, Kind
from behave_studio.language.shapes import Section, Shape, shapes_of
from behave_studio.language.yaml.values import Entries, Items, Scalar
from behave_studio.lsp.glossary import Glossary
from behave_studio.lsp.names import Name
from behave_studio.studio.server.document.records import (
    Control,
    FlowIcon,
    FormField,
    NodeCategory,
    PaletteEntry,
)
from behave_studio.vocabulary import REQUIRED

MODELS: dict[str, type[Section]] = {
    to_snake(name.removesuffix("Model")): model
    for name, model in vars(models).items()
    if name.endswith("Model") and issubclass(model, Section)
}
"""By the name that the JSON Schema gives each: `named_tree` for NamedTreeModel."""

_CONTROLS: dict[Shape, Control] = {
    models.NODE: "node",
    models.NODES: "nodes",
    models.FLAG: "flag",
    models.CONDITION: "expression",
    models.NUMBER: "expression",
    models.EXPRESSION: "expression",
    models.VALUE_OR_LIST: "expression",
    models.LIST: "expression",
    models.THINGS: "expression",
    models.CONDITIONS: "expression",
    models.LAYER_SOURCE: "expression",
}


@cache
def forms() -> dict[str, list[FormField]]:
    found = {name: list(_fields_of(model)) for name, model in MODELS.items()}
    found["transition"] = [
        replace(field, choices=tuple(models.RETURN_TARGETS)) if field.key == "to" else field
        for field in found["transition"]
    ]
    found["modifiers"] = [
        replace(_field(key, each.shape, each.help, each.is_required), only_under=each.only_under)
        for key, each in MODIFIERS.items()
    ]
    return found


def palette(glossary: Glossary) -> list[PaletteEntry]:
    trees = {name.text for name in glossary.declared("tree")}
    entries = []
    for word, name in glossary.nodes.items():
        if word in trees:
            entries.append(_custom(name, "link", set()))
        elif action := glossary.host.actions.get(word):
            required = {each.name for each in action.parameters if each.default is REQUIRED}
            entries.append(_custom(name, "action", required))
        else:
            entries.append(_built_in(word, KINDS[word]))
    return entries


def category_of(kind: Kind) -> NodeCategory:
    if kind.shape is models.MACHINE:
        return "machine"
    if kind.has_body:
        return "link"
    if kind.order:
        return "flow"
    return "condition" if kind.has_condition else "built-in"


def icon_of(kind: Kind) -> FlowIcon | None:
    if kind.order == "written":
        return "fallback" if kind.chooses else "in-turn"
    return "branch" if kind.order == "condition" else kind.order


def _built_in(word: str, kind: Kind) -> PaletteEntry:
    arguments = [_field(word, kind.shape, kind.help, True)] if kind.shape else []
    options = [_field(key, each.shape, each.help, each.is_required) for key, each in kind.options.items()]
    return PaletteEntry(word, category_of(kind), kind.help, arguments, options, icon_of(kind))


def _custom(name: Name, category: NodeCategory, required: set[str]) -> PaletteEntry:
    arguments = [
        FormField(
            each.text,
            "expression",
            str(each.type or ""),
            " ".join(filter(None, each.help)),
            each.type.choices if each.type else (),
            each.text in required,
            default=each.default,
        )
        for each in name.parameters
    ]
    return PaletteEntry(name.text, category, " ".join(name.help[0].split()), arguments, [])


def _fields_of(model: type[Section]) -> Iterator[FormField]:
    for (key, shape), declared in zip(shapes_of(model).items(), model.model_fields.values(), strict=True):
        yield _field(key, shape, declared.description or "")


def _field(key: str, shape: Shape, help: str, is_required: bool = False) -> FormField:
    by_type: dict[tuple[type, ...], Control] = {(Scalar,): "text", (Items,): "list", (Scalar, Items): "names"}
    control: Control = (
        "choice" if shape.words else _CONTROLS.get(shape) or by_type.get(shape.accepts, "mapping")
    )
    inner = shape.schema.get("additionalProperties" if Entries in shape.accepts else "items") or shape.schema
    form = inner.get("$ref", "").rpartition("/")[2]
    holds = None if shape.accepts == (Scalar,) else ENTRY_KINDS.get(key)
    return FormField(
        key,
        control,
        shape.phrase,
        help,
        shape.words,
        is_required,
        form=form if form in MODELS else None,
        holds=NAMED_VALUE if shape is models.VALUES else holds,
    )
