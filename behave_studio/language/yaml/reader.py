"""From text to located values, built from ruamel.yaml's events.

Working from events keeps every scalar as text, so `on`, dates and anchored booleans hold no surprise, and
lets the limits stop a file before it is expanded.
"""

import re
from dataclasses import dataclass
from typing import Any

from ruamel.yaml import events
from ruamel.yaml.error import YAMLError

from behave_studio.language import limits
from behave_studio.language.diagnostics import BehaviourError, Diagnostic, Report
from behave_studio.language.source import Range, Source, Span
from behave_studio.language.yaml.errors import explain_yaml_error
from behave_studio.language.yaml.events import events_of
from behave_studio.language.yaml.parser import too_deep
from behave_studio.language.yaml.values import (
    Alias,
    Anchor,
    Broken,
    Entries,
    Items,
    Scalar,
    Value,
    describe,
    is_null,
    resolved,
)

_GAP = re.compile(r"(?:\s|#[^\r\n]*)*+")
_CURLY_QUOTED = re.compile("[\u201c\u201e\u2018].*[\u201c\u201d\u2019]")


def read_yaml(source: Source, report: Report) -> Entries:
    """The file's top mapping. Raises BehaviourError if it cannot be read at all."""
    top = read_any_yaml(source, report)
    if top is None or is_null(top):
        raise _stop(Span(source), "empty-file", "the file is empty")
    if not isinstance(top, Entries):
        raise _stop(top.span, "wrong-shape", f"the file should hold `key: value` lines, not {describe(top)}")
    return top


def read_any_yaml(source: Source, report: Report) -> Value | None:
    """Whatever the text holds. Raises BehaviourError if it is not YAML."""
    try:
        return _Reader(source, report).read()
    except YAMLError as error:
        raise BehaviourError([*report.diagnostics(), explain_yaml_error(source, error)]) from error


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
        for event, span, _ in self.events:
            if isinstance(event, events.DocumentStartEvent):
                value = resolved(self._value(*next(self.events), 0).value)
                if is_null(top):
                    top = value
                elif not is_null(value):
                    message = "a second YAML document starts here, but a file holds only one"
                    self.report.error(span, "second-document", message, "remove the `---`")
                    break
        return top

    def _value(self, event: Any, span: Span, offset: int, depth: int) -> _Built:
        start, end = offset + event.start_mark.index, offset + event.end_mark.index
        if isinstance(event, events.AliasEvent):
            built = self._alias(event.anchor, span, start, end)
        else:
            self.anchors.pop(event.anchor, None)
            if isinstance(event, events.ScalarEvent):
                built = _Built(self._scalar(event, span))
                # A `|` or `>` scalar runs on to the start of the next line.
                built.value.end = start + len(self.source.text[start:end].rstrip(" \t\r\n"))
            elif depth < limits.YAML_DEPTH:
                built = self._collection(event, span, depth)
            else:
                built = _Built(Broken(span), depth=1)
            if event.tag is not None:
                self._report_tag(str(event.tag), span)
                built = _Built(Broken(span, end=built.value.end))
            built.value.start = start
            if event.anchor:
                self.anchors[event.anchor], built.value.anchor = built, Anchor(event.anchor, start)
                built.value.start = min(self._past_gap(start + 1 + len(event.anchor)), built.value.end)
        if depth + built.depth > limits.YAML_DEPTH:
            raise too_deep(span)
        if built.size > limits.YAML_VALUES:
            raise _stop(span, "limit", f"aliases expand this past the limit of {limits.NODES:,} nodes")
        return built

    def _past_gap(self, index: int) -> int:
        return next(_GAP.finditer(self.source.text, index)).end()

    def _scalar(self, event: Any, span: Span) -> Scalar:
        if event.anchor:
            anchor = re.match(r"&\S+\s*", self.source.line(span.line)[span.column - 1 :])
            skipped = anchor.end() if anchor else 0
            span = span._replace(column=span.column + skipped, length=max(1, span.length - skipped))
        # An escaped surrogate could not be printed or saved; a pair, as JSON writes them, is one character.
        text = event.value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return Scalar(span, text, event.style or "")

    def _alias(self, name: str, span: Span, start: int, end: int) -> _Built:
        if (built := self.anchors.get(name)) and (anchor := built.value.anchor):
            anchor.aliases.append(Alias(span, built.value, start=start, end=end))
            return _Built(anchor.aliases[-1], built.size, built.depth)
        message = f"`*{name}` needs a finished `&{name}` above it, and cannot be used inside it"
        self.report.unknown(span, "unknown-anchor", message, name, self.anchors)
        return _Built(Broken(span, start=start, end=end))

    def _report_tag(self, tag: str, span: Span) -> None:
        help = f"write `not {tag[1:] or '...'}`" if tag.startswith("!") else "remove it"
        self.report.error(span, "yaml-tag", "YAML reads a leading `!` as a tag, and tags are not used", help)

    def _collection(self, event: Any, span: Span, depth: int) -> _Built:
        parts = []
        while not isinstance((inner := next(self.events))[0], events.CollectionEndEvent):
            parts.append(self._value(*inner, depth + 1))
        written = [part.value for part in parts]
        size = 1 + sum(part.size for part in parts)
        value: Value
        if size > limits.YAML_VALUES:
            value = Broken(span)
        elif isinstance(event, events.SequenceStartEvent):
            items = list(map(resolved, written))
            value = Items(span, self._without_split_calls(items) if event.flow_style else items)
        else:
            value = self._entries(span, list(zip(written[::2], written[1::2], strict=True)), event.flow_style)
        closing, _, offset = inner
        has_bracket = closing.end_mark.index > closing.start_mark.index
        # With no bracket, the parser's own end would take in the comments that follow.
        value.written, value.end = (
            written,
            offset + closing.end_mark.index if has_bracket else written[-1].end,
        )
        return _Built(value, size, 1 + max((part.depth for part in parts), default=0))

    def _entries(self, span: Span, written: list[tuple[Value, Value]], is_flow: bool) -> Entries:
        ranges = {}
        for key, value in written:
            if value.is_absent:
                colon = self._past_gap(key.end)
                value.start = value.end = colon + 1 if self.source.text.startswith(":", colon) else key.end
            ranges[resolved(key)] = Range(self.source, key.start, value.end)
        pairs = [(resolved(key), resolved(value)) for key, value in written]
        entries = Entries(span if is_flow else written[0][0].span, is_flow=is_flow)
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
                entries.keys[key.text], entries.ranges[key.text] = key, ranges[key]
                entries.values[key.text] = value if key.text == "description" else self._unless_curly(value)
                if isinstance(value, Scalar) and not value.text and not value.style:
                    value.span = key.span
        for other in merged:
            if isinstance(other, Entries):
                for name, value in other.values.items():
                    entries.keys.setdefault(name, other.keys[name])
                    entries.values.setdefault(name, value)
                    entries.ranges.setdefault(name, other.ranges[name])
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
            is_bare_pair = last is not item and not self.source.text.startswith("{", item.start)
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


def _unclosed(value: Value) -> int:
    text = value.text if isinstance(value, Scalar) and not value.style else ""
    return text.count("(") - text.count(")")
