"""Says why YAML could not be parsed, in a designer's words."""

import re

from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.reader import ReaderError

from behave_studio.language.diagnostics import Diagnostic
from behave_studio.language.source import Source, Span, span_at

_QUOTE_IT = "put the whole value in quotes"


def explain_yaml_error(source: Source, error: YAMLError) -> Diagnostic:
    if isinstance(error, ReaderError):
        span = span_at(source, error.position)
        if error.character == 0:
            return Diagnostic.at(span, "not-utf8", "the file is not UTF-8 text", "save it as UTF-8")
        return Diagnostic.at(span, "yaml-syntax", "YAML does not allow this control character", "remove it")
    if not isinstance(error, MarkedYAMLError) or error.problem_mark is None:
        return Diagnostic.at(Span(source), "yaml-syntax", f"this is not valid YAML: {error}")
    span = Span(source, error.problem_mark.line + 1, error.problem_mark.column + 1)
    began = error.context_mark
    start = Span(source, began.line + 1, began.column + 1) if began else span
    problem, context = error.problem or "", error.context or ""
    return _known_slip(span, problem) or _by_problem(span, start, problem, context)


def _known_slip(span: Span, problem: str) -> Diagnostic | None:
    text = span.source.line(span.line)
    if tab := re.match(r" *\t", text):
        span = span._replace(column=tab.end())
        return Diagnostic.at(span, "tab-indent", "this line is indented with a tab", "indent with spaces")
    for number in range(max(1, span.line - 1), span.line + 1):
        if odd := re.search(r"(?:^ *|[:-])([^\S \t\x85\u2028\u2029])", span.source.line(number)):
            message = "this looks like a space, but is a no-break or wide one"
            return Diagnostic.at(Span(span.source, number, odd.end()), "odd-space", message, "retype it")
    if text.lstrip().startswith("```"):
        return Diagnostic.at(span, "yaml-syntax", "this line is a Markdown fence, not YAML", "remove it")
    if braces := re.search(r":\s+(\{[^:{}]*\})\s*[^\s,\]}#]", text[: span.column + 1]):
        span = span._replace(column=braces.start(1) + 1, length=len(braces[1]))
        message = "YAML reads unquoted text that starts with `{` as a mapping"
        return Diagnostic.at(span, "unquoted-brace", message, _QUOTE_IT)
    if bang := re.search(r":\s+(!)", text[: span.column]):
        message = "YAML reads a leading `!` as a tag, and tags are not used"
        return Diagnostic.at(span._replace(column=bang.end()), "yaml-tag", message, "write `not ...`")
    if "mapping values are not allowed" in problem and ":" not in text[: span.column - 1]:
        return _missing_colon(span)
    return None


def _missing_colon(span: Span) -> Diagnostic | None:
    above = next((n for n in range(span.line - 1, 0, -1) if _code(span.source.line(n))), 0)
    bare = re.fullmatch(r"[\s-]*(\w+:\s+)?(\w+)", _code(span.source.line(above)))
    if not bare:
        return None
    owner, name = bare.groups()
    if owner:
        message = f"this line is indented under `{owner}{name}`, which already has a value"
        help = f"line it up with the key above; or, for modifiers, put `{name}:` on a line of its own"
        return Diagnostic.at(span, "missing-colon", message, help)
    span = Span(span.source, above, bare.start(2) + 1, len(name))
    message = f"`{name}` needs a colon before it can take the modifier or key below it"
    return Diagnostic.at(span, "missing-colon", message, f"write `{name}:`")


def _by_problem(span: Span, start: Span, problem: str, context: str) -> Diagnostic:
    before = span.source.line(span.line)[: span.column - 1]
    if "quoted scalar" in context and "escape" not in problem:
        span, message, help = start, "this quote is never closed", ""
    elif "flow node" in context and "stream end" in problem:
        span, message, help = _last_open_bracket(span), "this bracket is never closed", ""
    elif "flow" in context and (start.line != span.line or "stream end" in problem):
        span, message, help = start, "this bracket is never closed, or a comma is missing inside it", ""
    elif "simple key" in context:
        span, message, help = start, "this line needs a colon and a space after its key", ""
    elif "mapping values are not allowed" in problem:
        message, help = "a colon cannot stand here", f"check the indent, or {_QUOTE_IT}"
    elif "block" in context and not before.strip():
        message, help = "this line's indent matches nothing above it", "line it up with its siblings"
    else:
        message, help = f"this is not valid YAML: {problem}", f"if it is text or an expression, {_QUOTE_IT}"
    return Diagnostic.at(span, "yaml-syntax", message, help)


def _last_open_bracket(end: Span) -> Span:
    opened = []
    for number in range(1, end.line + 1):
        for bracket in re.finditer(r"[][{}]", _code(end.source.line(number))):
            if bracket[0] in "[{":
                opened.append(Span(end.source, number, bracket.end()))
            elif opened:
                opened.pop()
    return opened[-1] if opened else end


def _code(line: str) -> str:
    return line.split("#")[0].rstrip()
