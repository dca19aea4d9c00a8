"""The JSON Schema of behaviours for one host, for completion and hover help in editors."""

from typing import Any

from behave_studio.host import Host
from behave_studio.language import models
from behave_studio.language.compile.named_trees import KINDS_WITH_DO, NAMED_TREE_KEYS
from behave_studio.language.compile.variables import BUILT_IN_TYPES
from behave_studio.language.kinds import (
    ESTABLISHED_KINDS,
    KINDS,
    MODIFIERS,
    MODIFIERS_MODEL,
    OPTION_KEYS,
    RESERVED_KEYS,
)
from behave_studio.language.models import ref
from behave_studio.language.reference import describe_parameter
from behave_studio.language.shapes import Section, shapes_of
from behave_studio.vocabulary import BOOLEAN, NUMBER, REQUIRED, Parameter, Word

Schema = dict[str, Any]
_NULL = {"type": "null"}
_MERGE_KEY: Schema = {"patternProperties": {"^<<$": {}}}
_BARE_KINDS = [name for name, kind in KINDS.items() if kind.shape is None]


def behaviour_schema(host: Host) -> Schema:
    """A file's own trees, maps and events can have any name, so those names are offered, not enforced."""
    results = {"success": "This state succeeded.", "failure": "This state failed."}
    definitions = {
        "value": {"type": ["string", "number", "boolean"]},
        "value_or_list": {"anyOf": [ref("value"), {"type": "array", "items": ref("value")}]},
        "flag": flag_schema("true", "false", "yes", "no"),
        "type": {"enum": list(BUILT_IN_TYPES | host.types)},
        "event": _offered({name: word.description for name, word in host.events.items()} | results),
        "layer_name": _offered({name: word.description for name, word in host.layers.items()}),
        "variable": {"anyOf": [ref("value_or_list"), _section(models.VariableModel)]},
        "param": {"anyOf": [ref("value_or_list"), _section(models.ParamModel)]},
        "memory_key": {"anyOf": [ref("value_or_list"), _section(models.MemoryKeyModel)]},
        "field": {"anyOf": [ref("type"), _section(models.FieldModel)]},
        "preset": {"type": ["object", "null"], "additionalProperties": ref("value_or_list")},
        "map": _section(models.MapModel, "layers"),
        "layer": _section(models.LayerModel, "from"),
        "query": _section(models.QueryModel, "from"),
        "named_tree": {
            "if": {
                "type": "object",
                "anyOf": [{"required": [key]} for key in NAMED_TREE_KEYS],
                "propertyNames": {"not": {"enum": list(KINDS_WITH_DO)}},
            },
            "then": _section(models.NamedTreeModel, "do"),
            "else": ref("node"),
        },
        "machine": _section(models.MachineModel)
        | {"oneOf": [{"required": ["states"]}, {"required": ["regions"]}]},
        "state": _section(models.StateModel)
        | {"type": ["object", "null"], "not": {"type": "object", "required": ["states", "regions"]}},
        "transition": _section(models.TransitionModel)
        | {"anyOf": [{"required": ["to"]}, {"required": ["do"]}], "dependencies": {"for": ["when"]}},
        "modifier": {"enum": list(MODIFIERS)},
        "modifiers": {"properties": {key: each.shape.schema for key, each in MODIFIERS.items()}},
        "tree_arguments": _tree_arguments(host),
        "node": _node(host),
    }
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": f"A Behave Studio behaviour for {host.name}",
        **_section(models.FileModel),
        "not": {"required": ["tree", "machine"]},
        "definitions": definitions,
    }


def flag_schema(*words: str) -> Schema:
    """To a YAML 1.2 editor, `Yes` is text."""
    spellings = [spelling for word in words for spelling in (word, word.title(), word.upper())]
    return {"anyOf": [{"type": "boolean"}, {"type": "string", "pattern": f"^({'|'.join(spellings)})$"}]}


def _section(model: type[Section], *required: str) -> Schema:
    keys = zip(shapes_of(model).items(), model.model_fields.values(), strict=True)
    properties = {key: _described(shape.schema, field.description or "") for (key, shape), field in keys}
    schema = {"type": "object", "properties": properties, **_MERGE_KEY, "additionalProperties": False}
    return schema | {"required": list(required)} if required else schema


def _described(schema: Any, description: str) -> Schema:
    # In draft 7, whatever stands beside a $ref is ignored.
    return {"description": description} | ({"allOf": [schema]} if "$ref" in schema else dict(schema))


def _offered(words: dict[str, str]) -> Schema:
    offers = [{"const": word, "description": help} for word, help in words.items()]
    return {"anyOf": [*offers, {"type": "string"}]}


def _tree_arguments(host: Host) -> Schema:
    """A list of nothing but actions is likelier to follow a misspelt `sequence`."""
    actions = {"minItems": 1, "items": {"enum": [*host.actions, *_BARE_KINDS]}}
    listed = {"type": "array", "items": ref("value"), "not": actions}
    return {"anyOf": [ref("value"), ref("preset"), listed]}


def _node(host: Host) -> Schema:
    kinds = {name: kind for name, kind in KINDS.items() if name not in host.actions}
    bare = {name: kind.help for name, kind in kinds.items() if kind.shape is None}
    bare |= {name: word.description for name, word in host.actions.items() if not _required(word)}
    keys = {
        name: _described(kind.shape.schema if kind.shape else _NULL, kind.help)
        for name, kind in kinds.items()
    }
    for key in OPTION_KEYS:
        if uses := {name: kind.options[key] for name, kind in kinds.items() if key in kind.options}:
            help = (
                option.help if len(uses) == 1 else f"On `{name}`: {option.help}"
                for name, option in uses.items()
            )
            shapes = [shape.schema for shape in dict.fromkeys(option.shape for option in uses.values())]
            keys[key] = _described({"anyOf": shapes} if shapes[1:] else shapes[0], " ".join(help))
    keys |= _section(MODIFIERS_MODEL)["properties"]
    # A named tree may hide these, so their shapes are enforced only beside a kind or an action.
    for key in keys.keys() - RESERVED_KEYS - ESTABLISHED_KINDS:
        keys[key] = {"description": keys[key]["description"], "anyOf": [keys[key], ref("tree_arguments")]}
    reserved_modifiers = [key for key in MODIFIERS if key in RESERVED_KEYS]
    keys |= {name: _action(word) for name, word in host.actions.items() if name not in reserved_modifiers}
    needs: Schema = {
        key: [name] for name, kind in KINDS.items() for key in kind.child_keys if key in RESERVED_KEYS
    }
    needs |= {key: [modifier.goes_with] for key, modifier in MODIFIERS.items() if modifier.goes_with}
    for name in (*kinds, *host.actions):
        options = kinds[name].options if name in kinds else {}
        needs[name] = {"propertyNames": {"anyOf": [ref("modifier"), {"enum": [name, *options, "<<"]}]}}
        if name not in MODIFIERS:
            needs[name]["allOf"] = [ref("modifiers")]
        if options:
            needs[name]["properties"] = {key: option.shape.schema for key, option in options.items()}
        required = [key for key, option in options.items() if option.is_required]
        if required and name in ESTABLISHED_KINDS:
            needs[name]["required"] = required
    mapping = {
        "type": "object",
        "properties": keys,
        **_MERGE_KEY,
        "additionalProperties": _described(ref("tree_arguments"), "A named tree."),
        "dependencies": needs,
        "not": {"propertyNames": {"enum": reserved_modifiers}},
    }
    return {"anyOf": [_offered(bare), dict(models.NODES.schema), mapping]}


def _required(word: Word) -> list[str]:
    return [parameter.name for parameter in word.parameters if parameter.default is REQUIRED]


def _action(word: Word) -> Schema:
    required = _required(word)
    named = {
        "type": "object",
        "properties": {parameter.name: _argument(parameter) for parameter in word.parameters},
        "additionalProperties": False,
        "required": required,
    }
    forms: list[Schema] = [named] if required else [named, _NULL]
    if word.parameters and required in ([], [word.parameters[0].name]):
        forms.append(_argument(word.parameters[0]))
    return {"description": word.description, "anyOf": forms}


def _argument(parameter: Parameter) -> Schema:
    description = describe_parameter(parameter)
    if parameter.type.choices:
        return _described(_offered(dict.fromkeys(parameter.type.choices, description)), description)
    if parameter.type.item:
        return _described(models.VALUE_OR_LIST.schema, description)
    shape = {NUMBER: models.NUMBER, BOOLEAN: models.CONDITION}.get(parameter.type, models.VALUE)
    return _described(shape.schema, description)
