"""The JSON Schemas of all that a host reads."""

import json
from typing import Any

from behave_studio.host import Host
from behave_studio.lab.scenarios.file_format import scenario_schema
from behave_studio.language.schema import behaviour_schema
from behave_studio.match.hosts import game_of


def schemas_by_kind(host: Host) -> dict[str, dict[str, Any]]:
    of_game = dict(game_of(host).schemas()) if host.game else {}
    position = of_game.pop("position", None)
    return {"behaviour": behaviour_schema(host), **of_game, "test": scenario_schema(host, position)}


def schema_files(host: Host) -> dict[str, str]:
    """The text of each, by file name."""
    files = {}
    for kind, schema in schemas_by_kind(host).items():
        stem = host.name if kind == "behaviour" else f"{host.name}-{kind}"
        files[f"{stem}.schema.json"] = json.dumps(schema, indent=2) + "\n"
    return files
