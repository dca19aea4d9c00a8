"""The text of a file that is made from another."""

import json
import os
import re
from pathlib import Path

from behave_studio.file_names import is_yaml_name
from behave_studio.language.diagnostics import BehaviourError, Report
from behave_studio.language.storage.reading import read_source
from behave_studio.language.storage.stores import Disk
from behave_studio.language.yaml.reader import read_yaml
from behave_studio.language.yaml.values import Scalar
from behave_studio.studio.server.refusal import RequestError
from behave_studio.studio.server.workspace import Workspace

_SCHEMA_LINK = re.compile(r"\A# yaml-language-server:.*\n")
_PLAIN_PATH = re.compile(r"[\w./][\w./-]*")


def extension_of(original: Path, new: Path, workspace: Workspace) -> str:
    return f"extends: {_reference(original, new, workspace)}\n"


def copy_of(original: Path, new: Path, workspace: Workspace) -> str:
    """The files that it names are named again, as seen from the copy's place."""
    try:
        source = read_source(original)
        top = read_yaml(source, Report())
    except BehaviourError as error:
        raise RequestError("unreadable", f"{original.name}: {error.diagnostics[0].message}") from error
    text = source.text
    for value in reversed(list(top.walk())):
        if isinstance(value, Scalar) and is_yaml_name(value.text):
            named = Disk().locate(str(original), value.text, None)
            if named and workspace.may_read(named) and Path(named).is_file():
                text = text[: value.start] + _reference(Path(named), new, workspace) + text[value.end :]
    return text if original.parent == new.parent else _SCHEMA_LINK.sub("", text)


def _reference(target: Path, referrer: Path, workspace: Workspace) -> str:
    """As YAML. A bundled file goes by its name, which is the same on every machine."""
    entry = workspace.entry(target)
    if entry.bundled_with:
        name = Path(entry.name).with_suffix("").as_posix()
    else:
        name = Path(os.path.relpath(target, referrer.parent)).as_posix()
    return name if _PLAIN_PATH.fullmatch(name) else json.dumps(name, ensure_ascii=False)
