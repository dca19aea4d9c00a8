"""The JSON Schema of a host's `*.test.yaml` files."""

from collections.abc import Mapping
from typing import Any

from behave_studio.host import Host
from behave_studio.lab.scenarios.models import ScenarioFile


def scenario_schema(host: Host, position: Mapping[str, Any] | None) -> dict[str, Any]:
    """`position` is the game's schema for one, if it has any."""
    schema = ScenarioFile.model_json_schema()
    definitions = schema["$defs"]
    for model in ("Case", "Step"):
        for key, words in (("senses", host.senses), ("actions", host.actions)):
            mapping = definitions[model]["properties"][key]
            value = mapping["additionalProperties"] if key == "actions" else {}
            mapping["properties"] = {n: {**value, "description": w.description} for n, w in words.items()}
            mapping["additionalProperties"] = False
    if position:
        own = _with_prefix(position)
        definitions |= {f"position.{name}": inner for name, inner in own.pop("$defs", {}).items()}
        definitions["Case"]["properties"]["position"] = own
    return schema


def _with_prefix(schema: Any) -> Any:
    """Keeps the game's definitions apart from ours."""
    if isinstance(schema, list):
        return list(map(_with_prefix, schema))
    if not isinstance(schema, Mapping):
        return schema
    return {
        key: value.replace("#/$defs/", "#/$defs/position.") if key == "$ref" else _with_prefix(value)
        for key, value in schema.items()
    }
