"""The JSON Schemas of all that a host reads."""

import json
from typing import Any

from behave_studio.host import Host
from behave_studio.lab.scenarios.file_format import scenario_schema
from behave_studio.language.schema import behaviour_schema, flag_schema
from behave_studio.match.hosts import game_of


def schemas_by_kind(host: Host) -> dict[str, dict[str, Any]]:
    of_game = dict(game_of(host).schemas()) if host.game else {}
    position = of_game.pop("position", None)
    of_data = {**of_game, "test": scenario_schema(host, position)}
    return {"behaviour": behaviour_schema(host), **_with_flag_words(of_data)}


def _with_flag_words(schema: Any) -> Any:
    """A data file may spell true and false in each way that pydantic reads."""
    if isinstance(schema, list):
        return list(map(_with_flag_words, schema))
    if not isinstance(schema, dict):
        return schema
    if schema.get("type") == "boolean":
        rest = {key: value for key, value in schema.items() if key != "type"}
        return rest | flag_schema("true", "false", "yes", "no", "on", "off")
    return {key: _with_flag_words(value) for key, value in schema.items()}


def schema_files(host: Host) -> dict[str, str]:
    """The text of each, by file name."""
    files = {}
    for kind, schema in schemas_by_kind(host).items():
        stem = host.name if kind == "behaviour" else f"{host.name}-{kind}"
        files[f"{stem}.schema.json"] = json.dumps(schema, indent=2) + "\n"
    return files
