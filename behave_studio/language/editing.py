"""Writes params and presets back into a behaviour's own file.

Each call returns the behaviour as it now is, which the next edit must be given. A refusal raises
BehaviourError and leaves the file alone.
"""

import codecs
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from behave_studio.language import limits
from behave_studio.language.diagnostics import BehaviourError, Diagnostic, Report, did_you_mean
from behave_studio.language.edits.files import EditedFolder
from behave_studio.language.edits.places import make_place
from behave_studio.language.loader import load_bundle, load_from
from behave_studio.language.numbers import parse_number, show
from behave_studio.language.program import Behaviour, Variable
from behave_studio.language.source import Source
from behave_studio.language.storage.reading import read_source, reading_unsaved
from behave_studio.language.storage.stores import Disk
from behave_studio.language.yaml.editable.anchors import unshare
from behave_studio.language.yaml.editable.building import built, collection, pair, quoted, scalar
from behave_studio.language.yaml.editable.replacements import replaced
from behave_studio.language.yaml.editable.tree import EditRefusedError, YamlNode, YamlScalar, copy_of
from behave_studio.language.yaml.editable.writing import YamlWriter
from behave_studio.language.yaml.reader import read_yaml
from behave_studio.language.yaml.values import Entries, Value
from behave_studio.writing import write_file

_NOT_TEXT_UNQUOTED = ("~", "null", "true", "false", "yes", "no")


def set_preset(behaviour: Behaviour, name: str, values: Mapping[str, Any]) -> Behaviour:
    """Adds the preset, or makes these its only values."""
    return _save(behaviour, _preset_edit(behaviour, name, values))


def set_param(behaviour: Behaviour, name: str, value: Any, preset: str | None = None) -> Behaviour:
    """Sets the param's default, or its value in one preset. What is inherited is overridden in this file."""
    return _save(behaviour, _param_edit(behaviour, name, value, preset))


def text_with_param(behaviour: Behaviour, name: str, value: Any, preset: str | None) -> str:
    """What `set_param` would write."""
    edit = _param_edit(behaviour, name, value, preset)
    _checked(behaviour, edit, text := edit.apply(_loaded_text(behaviour)))
    return text


def with_preset(behaviour: Behaviour, name: str, values: Mapping[str, Any]) -> Behaviour:
    """What `set_preset` would return, with nothing written."""
    edit = _preset_edit(behaviour, name, values)
    return _checked(behaviour, edit, edit.apply(_loaded_text(behaviour)))


def preset_as_yaml(behaviour: Behaviour, name: str, values: Mapping[str, Any]) -> list[str]:
    """Lines to paste into a file."""
    top = collection(True, pair("presets", built({name: _all_written(behaviour, values)})))
    return YamlWriter().block(top, 0)


def _with_values(behaviour: Behaviour, text: str, values: Mapping[tuple[str, ...], YamlNode]) -> str:
    """A tuned value must not reach the other places that an anchor shares it with."""
    path = Path(behaviour.file).resolve()
    try:
        file = EditedFolder(path.parent, {path: text}.get, behaviour.host).edited(path)
        for keys, value in values.items():
            unshare(file.root, keys)
            make_place(file, list(keys)).set(copy_of(value))
        return replaced(text, file.document.replacements())
    except EditRefusedError as refusal:
        raise _refusal(behaviour, "cannot-edit", str(refusal)) from refusal


@dataclass(frozen=True)
class _Edit:
    apply: Callable[[str], str]
    defaults: Mapping[str, Any]
    presets: Mapping[str, Mapping[str, Any]]
    """What the result must load as."""


def _param_edit(behaviour: Behaviour, name: str, value: Any, preset: str | None) -> _Edit:
    if preset is None:
        return _default_edit(behaviour, name, value)
    presets = behaviour.definitions.presets
    if preset not in presets:
        message = f"there is no preset called `{preset}`"
        raise _refusal(behaviour, "unknown-preset", message, did_you_mean(preset, presets))
    return _preset_edit(behaviour, preset, {**presets[preset], name: value})


def _default_edit(behaviour: Behaviour, name: str, value: Any) -> _Edit:
    written = _written(_param(behaviour, name), value)
    is_in_full = isinstance(_own(behaviour, "params", name), Entries)
    path = ("params", name, "default") if is_in_full else ("params", name)
    defaults = {**_defaults(behaviour), name: value}
    return _Edit(
        partial(_with_values, behaviour, values={path: written}), defaults, behaviour.definitions.presets
    )


def _preset_edit(behaviour: Behaviour, name: str, values: Mapping[str, Any]) -> _Edit:
    written = _all_written(behaviour, values)
    presets = behaviour.definitions.presets
    own = _own(behaviour, "presets", name)
    changes: dict[tuple[str, ...], YamlNode] = {("presets", name): built(written)}
    if isinstance(own, Entries) and own.keys.keys() <= values.keys():
        # Value by value, to keep the comments between them.
        changed = (param for param, value in values.items() if presets[name].get(param) != value)
        changes = {("presets", name, param): written[param] for param in changed}
    apply = partial(_with_values, behaviour, values=changes)
    return _Edit(apply, _defaults(behaviour), {**presets, name: values})


def _own(behaviour: Behaviour, section: str, name: str) -> Value | None:
    """The entry as the behaviour's own file has it."""
    entries = read_yaml(Source("", _loaded_text(behaviour)), Report()).values.get(section)
    return entries.values.get(name) if isinstance(entries, Entries) else None


def _param(behaviour: Behaviour, name: str) -> Variable:
    params = behaviour.definitions.params
    if name not in params:
        message = f"there is no param called `{name}`"
        raise _refusal(behaviour, "unknown-param", message, did_you_mean(name, params))
    return params[name]


def _all_written(behaviour: Behaviour, values: Mapping[str, Any]) -> dict[str, YamlScalar]:
    return {name: _written(_param(behaviour, name), value) for name, value in values.items()}


def _written(param: Variable, value: Any) -> YamlScalar:
    """A duration keeps the unit of the param's default."""
    if isinstance(value, str):
        is_ambiguous = value.lower() in _NOT_TEXT_UNQUOTED or parse_number(value) is not None
        return quoted(value) if is_ambiguous else scalar(value)
    if value is None or isinstance(value, bool):
        return scalar(show(value))
    source, line, column, length = param.span
    default = source.line(line)[column - 1 :][:length].strip("'\"")
    if default.endswith("ms"):
        return scalar(f"{show(value * 1000.0)}ms")
    return scalar(show(float(value)) + "s" * default.endswith("s"))


def _checked(behaviour: Behaviour, edit: _Edit, text: str) -> Behaviour:
    files = {**behaviour.bundle["files"], behaviour.file: text}
    edited = load_bundle({**behaviour.bundle, "files": files}, behaviour.host)
    if _shown(_defaults(edited), edited.definitions.presets) != _shown(edit.defaults, edit.presets):
        raise _refusal(behaviour, "cannot-edit", "the value would not read back as given", "edit it by hand")
    return edited


def _shown(defaults: Mapping[str, Any], presets: Mapping[str, Mapping[str, Any]]) -> list[Any]:
    """Numbers are written to ten digits, so they are compared as shown."""

    def each(values: Mapping[str, Any]) -> dict[str, str]:
        return {name: show(float(value) if type(value) is int else value) for name, value in values.items()}

    return [each(defaults), {name: each(values) for name, values in presets.items()}]


def _save(behaviour: Behaviour, edit: _Edit) -> Behaviour:
    path = Path(behaviour.file).resolve()
    try:
        old = path.read_bytes()
        _refuse_if_changed(behaviour)
        text = edit.apply(old.decode("utf-8-sig"))
        new = codecs.BOM_UTF8 * old.startswith(codecs.BOM_UTF8) + text.encode()
        if len(new) > limits.FILE_BYTES:
            message = f"the file would be over the limit of {limits.FILE_BYTES // 1024} KB"
            raise _refusal(behaviour, "limit", message, "split it up")
        _checked(behaviour, edit, text.replace("\r\n", "\n").replace("\r", "\n"))
        # The files that it builds on may have been saved since.
        with reading_unsaved(lambda read: new if read == Path(behaviour.file) else None):
            edited = load_from(Disk(), behaviour.file, behaviour.host)
        _refuse_if_changed(behaviour)
        if new != old:
            write_file(path, new, is_edit=True)
    except OSError as error:
        message = f"`{path.name}` cannot be written: {error.strerror}"
        raise _refusal(behaviour, "unwritable-file", message) from error
    return edited


def _refuse_if_changed(behaviour: Behaviour) -> None:
    if read_source(Path(behaviour.file)).text != _loaded_text(behaviour):
        message = "the file has changed since it was loaded, so it is left as it is"
        raise _refusal(behaviour, "file-changed", message)


def _loaded_text(behaviour: Behaviour) -> str:
    return str(behaviour.bundle["files"][behaviour.file])


def _defaults(behaviour: Behaviour) -> dict[str, Any]:
    return {name: param.default for name, param in behaviour.definitions.params.items()}


def _refusal(behaviour: Behaviour, code: str, message: str, help: str = "") -> BehaviourError:
    return BehaviourError([Diagnostic("error", code, message, behaviour.file, help=help)], [behaviour.file])
