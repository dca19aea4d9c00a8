"""ruamel.yaml's parser, corrected where it refuses what YAML 1.2 allows. Positions are unchanged."""

import re
from collections.abc import Iterator
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.reader import Reader
from ruamel.yaml.scanner import Scanner, ScannerError

from behave_studio.language import limits
from behave_studio.language.diagnostics import BehaviourError, Diagnostic
from behave_studio.language.source import Source, Span, span_at

# ruamel.yaml refuses most tabs, and ends a line at the other three. The scanner is shown spaces for them,
# except for a tab that indents something, which is a mistake.
_SPACE_LIKE = re.compile(r"(^ *\t[ \t]*+(?=[^\s#]))|[\t\x85\u2028\u2029]", re.MULTILINE)


def parse(source: Source) -> Iterator[Any]:
    """Raises YAMLError on coming to a mistake."""
    yaml = YAML(typ="safe", pure=True)
    yaml.Reader, yaml.Scanner = _SourceReader, _Scanner
    yaml.reader.source = source
    try:
        yield from yaml.parse(_SPACE_LIKE.sub(lambda found: found[1] or " ", source.text))
    except (AssertionError, ValueError, OverflowError) as error:
        # ruamel.yaml lets these out for an unknown %YAML version or an impossible \U escape.
        raise YAMLError(str(error)) from error


def too_deep(span: Span) -> BehaviourError:
    message = f"this is nested past the limit of {limits.YAML_DEPTH} levels"
    return BehaviourError([Diagnostic.at(span, "limit", message)])


class _SourceReader(Reader):
    source: Source

    def prefix(self, length: int = 1) -> str:
        """A scalar's text is taken through this, so it keeps its own tabs and separators."""
        return self.source.text[self.index : self.index + length]


class _Scanner(Scanner):
    def fetch_flow_collection_start(self, *arguments: Any, **keywords: Any) -> None:
        """The stock one reads a thousand brackets ahead of the first event, in quadratic time."""
        if self.flow_level >= limits.YAML_DEPTH:
            raise too_deep(span_at(self.reader.source, self.reader.index))
        super().fetch_flow_collection_start(*arguments, **keywords)

    def scan_plain(self) -> Any:
        """The stock one takes the colon of `{drop_bomb:, when: x}` as part of the key."""
        is_key = self.flow_level and self.flow_level in self.possible_simple_keys
        token, reader = super().scan_plain(), self.reader
        if is_key and token.value.endswith(":") and reader.peek(-1) == ":" and reader.peek() in ",[]{}":
            reader.index = reader.pointer = reader.index - 1
            reader.column -= 1
            token.value, token.end_mark = token.value[:-1].rstrip(), reader.get_mark()
        return token

    def check_value(self) -> Any:
        return super().check_value() or (self.flow_level and self.reader.peek(1) in ",[]{}")

    def scan_block_scalar(self, style: Any, rt: bool | None = False) -> Any:
        """A level's row of walls that is indented with a tab must not pass for a comment."""
        token = super().scan_block_scalar(style, rt)
        if re.match(r" *\t *#", self.reader.source.line(self.reader.line + 1)):
            raise ScannerError(None, None, "found a tab", self.reader.get_mark())
        return token
