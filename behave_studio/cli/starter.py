"""Writes a new bot's file, and a schema for it if there is none near."""

import json
import os
from pathlib import Path

from behave_studio.cli.schemas import schema_files
from behave_studio.file_names import is_test_name, is_yaml_name
from behave_studio.host import Host
from behave_studio.match.game import WrongCallError
from behave_studio.writing import write_file

_ANY_HOST = """\
description: Rests, works, and counts its shifts. `behave-studio reference` lists what else it can do.
host: {host}

params:
  rest: 2s
memory:
  shifts: 0

machine:
  states:
    resting:
      transitions:
        - {{after: rest, to: working}}
    working:
      do:
        - set: {{shifts: shifts + 1}}
        - log: shift number {{shifts}}
      transitions:
        - {{on: success, to: resting}}
"""


def write_starter(name: str, host: Host) -> list[Path]:
    """Returns the files written, the bot first."""
    file = Path(name if is_yaml_name(name) else f"{name}.yaml")
    if file.name.startswith(".") or "@" in file.name or is_test_name(file) or not name.isprintable():
        raise WrongCallError(f"`{name}` cannot name a bot: use letters, digits, - and _")
    if os.path.lexists(file):
        raise WrongCallError(f"`{file}` already exists, and is left as it is")
    schema_name = f"{host.name}.schema.json"
    nearby = (folder / "schemas" / schema_name for folder in file.absolute().parents)
    schema = next(filter(os.path.isfile, nearby), None)
    texts = {}
    if schema is None:
        schema = file.parent / "schemas" / schema_name
        texts[schema] = schema_files(host)[schema_name]
    link = Path(os.path.relpath(schema, file.parent)).as_posix()
    texts = {file: f"# yaml-language-server: $schema={link}\n{starter_text(host)}"} | texts
    for path, text in texts.items():
        write_file(path, text)
    return list(texts)


def starter_text(host: Host) -> str:
    own = host.behaviours / "templates" / "starter.yaml" if host.behaviours else None
    if own and own.is_file():
        return own.read_text(encoding="utf-8")
    return _ANY_HOST.format(host=host.name if host.name.isidentifier() else json.dumps(host.name))
