"""The text of a copy of a file."""

import re
from pathlib import Path

from behave_studio.file_names import is_yaml_name, split_preset
from behave_studio.host import Host
from behave_studio.language.diagnostics import BehaviourError, Report
from behave_studio.language.extending import reference_to
from behave_studio.language.storage.reading import read_source
from behave_studio.language.storage.stores import Disk
from behave_studio.language.yaml.editable.building import needs_quotes_in_flow, quoted, scalar
from behave_studio.language.yaml.reader import read_yaml
from behave_studio.language.yaml.values import Scalar
from behave_studio.studio.server.refusal import RequestError
from behave_studio.studio.server.workspace import Workspace

_SCHEMA_LINK = re.compile(r"\A# yaml-language-server:.*\n")


def copy_of(original: Path, new: Path, host: Host, workspace: Workspace) -> str:
    """The files that it names are named again, as seen from the copy's place."""
    try:
        source = read_source(original)
        if original.parent == new.parent:
            return source.text
        top = read_yaml(source, Report())
    except BehaviourError as error:
        raise RequestError("unreadable", f"{original.name}: {error.diagnostics[0].message}") from error
    text = source.text
    values = {value.start: value for value in top.walk() if isinstance(value, Scalar)}
    for start, value in sorted(values.items(), reverse=True):
        name = split_preset(value.text)[0]
        named = Disk().locate(str(original), name, None) if is_yaml_name(name) else None
        if named and workspace.may_read(named) and Path(named).is_file():
            reference = reference_to(Path(named), new, host) + value.text.removeprefix(name)
            written = quoted(reference) if needs_quotes_in_flow(reference) else scalar(reference)
            text = text[:start] + written.raw + text[value.end :]
    return _SCHEMA_LINK.sub("", text)
