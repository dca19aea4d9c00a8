"""The comments that belong to a part: the lines right above it, and the end of its first line."""

import re

from behave_studio.language.yaml.values import Scalar, Value

_LINE_OPENING = re.compile(r"\s*(?:-\s+)?(?:&\S+\s+)?")
_TRAILING = re.compile(r"[\s,:\[\]{}]*\s#(.*)")


def comment_of(first: Value, *rest: Value) -> str:
    """The values are the part's own: its key, if it has one, and what follows."""
    text, start = first.span.source.text, first.start
    line_start = text.rfind("\n", 0, start) + 1
    if not _LINE_OPENING.fullmatch(text, line_start, start):
        return ""  # they belong to the part that opens the line
    lines: list[str] = []
    while line_start:
        end, line_start = line_start - 1, text.rfind("\n", 0, line_start - 1) + 1
        above = text[line_start:end].strip()
        if not above.startswith("#"):
            break
        lines.append(above)
    lines.reverse()
    line_end = found if (found := text.find("\n", start)) >= 0 else len(text)
    if "#" in text[start:line_end]:
        scalars = (each for value in (first, *rest) for each in value.walk() if isinstance(each, Scalar))
        last = max((each.end for each in scalars if each.end <= line_end), default=start)
        if trailing := _TRAILING.fullmatch(text, last, line_end):
            lines.append(trailing[1])
    return " ".join(filter(None, (line.lstrip("#").strip() for line in lines)))
