"""From text to located values, built from ruamel.yaml's events.

Working from events keeps every scalar as text, so `on`, dates and anchored booleans hold no surprise, and
lets the limits stop a file before it is expanded.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ruamel.yaml import events
from ruamel.yaml.error import YAMLError

from behave_studio.language import limits
from behave_studio.language.diagnostics import BehaviourError, Diagnostic, Report
from behave_studio.language.source import Source, Span
from behave_studio.language.yaml.errors import explain_yaml_error
from behave_studio.language.yaml.events import Located, events_of, too_deep
from behave_studio.language.yaml.values import Broken, Entries, Items, Scalar, Value, describe, is_null

_CURLY_QUOTED = re.compile("[\u201c\u201e\u2018].*[\u201c\u201d\u2019]")


def read_yaml(source: Source, report: Report) -> Entries:
    """The file's top mapping. Raises BehaviourError if it cannot be read at all."""
    try:
        top = _Reader(source, report).read()
    except YAMLError as error:
        raise BehaviourError([*report.diagnostics(), explain_yaml_error(source, error)]) from error
    if top is None or is_null(top):
        raise _stop(Span(source), "empty-file", "the file is empty")
    if not isinstance(top, Entries):
        raise _stop(top.span, "wrong-shape", f"the file should hold `key: value` lines, not {describe(top)}")
    return top


def _stop(span: Span, code: str, message: str) -> BehaviourError:
    return BehaviourError([Diagnostic.at(span, code, message)])


@dataclass(slots=True)
class _Built:
    """A value, with its size and depth once aliases are expanded."""

    value: Value
    size: int = 1
    depth: int = 0


class _Reader:
    def __init__(self, source: Source, report: Report) -> None:
        self.source = source
        self.report = report
        self.events = events_of(source)
        self.anchors: dict[str, _Built] = {}

    def read(self) -> Value | None:
        top = None
        for event, span in self._until(events.StreamEndEvent):
            if isinstance(event, events.DocumentStartEvent):
                value = self._value(*next(self.events), 0).value
                if is_null(top):
                    top = value
                elif not is_null(value):
                    message = "a second YAML document starts here, but a file holds only one"
                    self.report.error(span, "second-document", message, "remove the `---`")
                    break
        return top

    def _until(self, end: type) -> Iterator[Located]:
        while not isinstance((located := next(self.events))[0], end):
            yield located

    def _value(self, event: Any, span: Span, depth: int) -> _Built:
        if isinstance(event, events.AliasEvent):
            built = self._alias(event.anchor, span)
        else:
            self.anchors.pop(event.anchor, None)
            if isinstance(event, events.ScalarEvent):
                built = _Built(self._scalar(event, span))
            elif depth < limits.YAML_DEPTH:
                built = self._collection(event, span, depth)
            else:
                built = _Built(Broken(span), depth=1)
            if event.tag is not None:
                self._report_tag(str(event.tag), span)
                built = _Built(Broken(span))
            if event.anchor:
                self.anchors[event.anchor] = built
        if depth + built.depth > limits.YAML_DEPTH:
            raise too_deep(span)
        if built.size > limits.YAML_VALUES:
            raise _stop(span, "limit", f"aliases expand this past the limit of {limits.NODES:,} nodes")
        return built

    def _scalar(self, event: Any, span: Span) -> Scalar:
        if event.anchor:
            anchor = re.match(r"&\S+\s*", self.source.line(span.line)[span.column - 1 :])
            skipped = anchor.end() if anchor else 0
            span = span._replace(column=span.column + skipped, length=max(1, span.length - skipped))
        # An escaped surrogate could not be printed or saved; a pair, as JSON writes them, is one character.
        text = event.value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return Scalar(span, text, event.style or "")

    def _alias(self, name: str, span: Span) -> _Built:
        if name in self.anchors:
            return self.anchors[name]
        message = f"`*{name}` needs a finished `&{name}` above it, and cannot be used inside it"
        self.report.unknown(span, "unknown-anchor", message, name, self.anchors)
        return _Built(Broken(span))

    def _report_tag(self, tag: str, span: Span) -> None:
        help = f"write `not {tag[1:] or '...'}`" if tag.startswith("!") else "remove it"
        self.report.error(span, "yaml-tag", "YAML reads a leading `!` as a tag, and tags are not used", help)

    def _collection(self, event: Any, span: Span, depth: int) -> _Built:
        parts = []
        for inner in self._until(events.CollectionEndEvent):
            parts.append(self._value(*inner, depth + 1))
        values = [part.value for part in parts]
        size = 1 + sum(part.size for part in parts)
        value: Value
        if size > limits.YAML_VALUES:
            value = Broken(span)
        elif isinstance(event, events.SequenceStartEvent):
            value = Items(span, self._without_split_calls(values) if event.flow_style else values)
        else:
            value = self._entries(span, list(zip(values[::2], values[1::2], strict=True)), event.flow_style)
        return _Built(value, size, 1 + max((part.depth for part in parts), default=0))

    def _entries(self, span: Span, pairs: list[tuple[Value, Value]], is_flow: bool) -> Entries:
        if pairs and not is_flow:
            span = pairs[0][0].span
        entries = Entries(span, is_flow=is_flow)
        merged: list[Value] = []
        for key, value in self._without_split_values(pairs) if is_flow else pairs:
            if not isinstance(key, Scalar):
                if not isinstance(key, Broken):
                    self.report.error(key.span, "wrong-shape", f"a key should be a name, not {describe(key)}")
            elif key.text == "<<" and not key.style:
                merged += value.items if isinstance(value, Items) else [value]
            elif key.text in entries.keys:
                message = f"duplicate key: `{key.text}` is already on line {entries.keys[key.text].span.line}"
                self.report.error(key.span, "duplicate-key", message, "keep one of them")
            else:
                entries.keys[key.text] = key
                entries.values[key.text] = value if key.text == "description" else self._unless_curly(value)
                if isinstance(value, Scalar) and not value.text and not value.style:
                    value.span = key.span
        for other in merged:
            if isinstance(other, Entries):
                for name, value in other.values.items():
                    entries.keys.setdefault(name, other.keys[name])
                    entries.values.setdefault(name, value)
            elif not isinstance(other, Broken):
                self.report.error(other.span, "wrong-shape", f"`<<` merges a mapping, not {describe(other)}")
        return entries

    def _unless_curly(self, value: Value) -> Value:
        if isinstance(value, Scalar) and not value.style and _CURLY_QUOTED.fullmatch(value.text):
            self.report.error(
                value.span, "curly-quotes", "these are curly quotes", "use straight ones: ' or \""
            )
            return Broken(value.span)
        return value

    def _without_split_values(self, pairs: list[tuple[Value, Value]]) -> list[tuple[Value, Value]]:
        """Inside `{...}`, a comma in `min(1, 2)` or `0,5` leaves the rest as keys with no value."""
        kept: list[tuple[Value, Value]] = []
        is_split = False
        for key, value in pairs:
            if kept and isinstance(key, Scalar) and isinstance(value, Scalar) and not value.text:
                last_key, last = kept[-1]
                if is_split or self._report_split(last, key):
                    kept[-1], is_split = (last_key, Broken(last.span)), True
                    continue
            kept.append((key, value))
            is_split = False
        return kept

    def _without_split_calls(self, items: list[Value]) -> list[Value]:
        """The same inside `[check: min(1, 2)]`, where the rest become items."""
        kept: list[Value] = []
        open_brackets = 0
        for item in items:
            if open_brackets > 0 and isinstance(item, Scalar):
                open_brackets += _unclosed(item)
                continue
            last = next(reversed(item.values.values()), item) if isinstance(item, Entries) else item
            is_bare_pair = last is not item and not self._text_at(item.span).startswith("{")
            open_brackets = _unclosed(last) if is_bare_pair and item is not items[-1] else 0
            if open_brackets > 0:
                self._report_comma(last)
            kept.append(Broken(item.span) if open_brackets > 0 else item)
        return kept

    def _report_split(self, value: Value, rest: Scalar) -> bool:
        if _unclosed(value) > 0:
            self._report_comma(value)
            return True
        if isinstance(value, Scalar) and re.search("[0-9]$", value.text) and re.match("[0-9]", rest.text):
            self.report.decimal_comma(value.span, f"{value.text},{rest.text}")
            return True
        return False

    def _report_comma(self, value: Value) -> None:
        message = "inside `{...}` or `[...]`, YAML cuts an unquoted expression at its comma"
        self.report.error(value.span, "unquoted-comma", message, "put the whole expression in quotes")

    def _text_at(self, span: Span) -> str:
        return self.source.line(span.line)[span.column - 1 : span.column + 1]


def _unclosed(value: Value) -> int:
    text = value.text if isinstance(value, Scalar) and not value.style else ""
    return text.count("(") - text.count(")")
