"""New values for the editable tree, quoted only where they need it."""

import json
import re
import textwrap
from collections.abc import Mapping
from typing import Any

from behave_studio.language.yaml.editable.tree import YamlCollection, YamlEntry, YamlNode, YamlScalar
from behave_studio.language.yaml.values import NULLS

LINE_WIDTH = 100
_PLAIN = re.compile(r"(?!---|\.\.\.|<<$|.*(?:: | #|[: ]$))(?:[^-?:,\[\]{}#&*!|>'\"%@`\s]|-\S).*")
_FLOW_SIGN = re.compile(r"[,\[\]{}:?]")
_FOLDABLE = re.compile(r"\S+(?: \S+)*")


def needs_quotes_in_flow(text: str) -> bool:
    return bool(_FLOW_SIGN.search(text))


def quoted(text: str, quote: str = "") -> YamlScalar:
    if text.isprintable() and (quote == "'" or (not quote and ('"' in text or "\\" in text))):
        return YamlScalar(text, "'" + text.replace("'", "''") + "'", "'")
    escaped = (json.dumps(each, ensure_ascii=not each.isprintable())[1:-1] for each in text)
    return YamlScalar(text, '"' + "".join(escaped) + '"', '"')


def scalar(text: str) -> YamlScalar:
    is_plain = text not in NULLS and text.isprintable() and _PLAIN.fullmatch(text)
    return YamlScalar(text, text) if is_plain else quoted(text)


def scalar_like(old: YamlNode, text: str) -> YamlScalar:
    """In the style of the value that it replaces."""
    style = old.style if isinstance(old, YamlScalar) else ""
    if style in ("'", '"'):
        return quoted(text, style)
    words = text.removesuffix("\n")
    lines = words.split("\n") if style == "|" else [words]
    if not style or not all(_FOLDABLE.fullmatch(line) and line.isprintable() for line in lines):
        return scalar(text)
    assert isinstance(old, YamlScalar)
    if style == ">":
        lines = textwrap.wrap(words, LINE_WIDTH - old.home, break_long_words=False, break_on_hyphens=False)
    indent = re.search(r"\n( +)\S", old.raw)
    start = "\n" + (indent[1] if indent else " " * (old.home + 2))
    header = style + "-" * ("-" in old.header.partition("#")[0])
    return YamlScalar(words, header + "".join(start + line for line in lines), style, home=old.home)


def pair(key: str, value: YamlNode | None = None) -> YamlEntry:
    return YamlEntry(value or YamlScalar(), scalar(key))


def collection(is_mapping: bool, *entries: YamlEntry, is_flow: bool = False) -> YamlCollection:
    made = YamlCollection(is_mapping, is_flow)
    for entry in entries:
        made.insert(entry)
    return made


def built(data: Any) -> YamlNode:
    """From JSON data, in block style. None is a key with nothing after it."""
    if isinstance(data, YamlNode):
        return data
    if isinstance(data, Mapping):
        return collection(True, *(pair(str(key), built(value)) for key, value in data.items()))
    if isinstance(data, list):
        return collection(False, *(YamlEntry(built(item)) for item in data))
    if isinstance(data, str):
        return scalar(data)
    if data is None:
        return YamlScalar()
    return scalar(json.dumps(data).removesuffix(".0"))


def replace_in_scalar(node: YamlScalar, start: int, old: str, new: str) -> None:
    """Changes the `old` at `node.text[start:]`, and keeps the quotes and line breaks if it can."""
    at, text = raw_index(node, start, old), node.text[:start] + new + node.text[start + len(old) :]
    if node.style:
        can_stay = node.is_block or not {node.style, "\\"} & set(new)
    else:
        can_stay = not scalar(text).style and not needs_quotes_in_flow(new)
    if at is not None and can_stay and new.isprintable():
        node.text, node.raw = text, node.raw[:at] + new + node.raw[at + len(old) :]
    else:
        fresh = scalar(text)
        node.text, node.raw, node.style, node.suits_flow = text, fresh.raw, fresh.style, False


def raw_index(node: YamlScalar, start: int, word: str) -> int | None:
    """Where the word at `node.text[start:]` is written. None if an escape hides it."""
    pattern = re.compile(f"(?={re.escape(word)})")
    in_text = [found.start() for found in pattern.finditer(node.text)]
    in_raw = [found.start() for found in pattern.finditer(node.raw, len(node.header))]
    return in_raw[in_text.index(start)] if len(in_raw) == len(in_text) else None
