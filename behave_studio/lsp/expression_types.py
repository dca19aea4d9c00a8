"""An expression's type, as far as it shows without loading the file, which may be half typed."""

from collections.abc import Iterable, Mapping

from behave_studio.language.compile.queries import DEFAULT_CANDIDATE
from behave_studio.language.expressions.syntax import ExpressionError, Syntax, check_length, parse_expression
from behave_studio.language.kinds import DEFAULT_ITEM_NAME
from behave_studio.language.yaml.values import Items, Scalar, Value
from behave_studio.lsp.glossary import Glossary, child, first_of_each
from behave_studio.lsp.names import Name
from behave_studio.vocabulary import Type, list_of

_DEEPEST_DEFINITION = 8


def type_of(glossary: Glossary, text: str, local_names: Iterable[Name] = (), depth: int = 0) -> Type | None:
    try:
        check_length(text)
        syntax = parse_expression(text)
    except ExpressionError:
        return None
    return _type_of(glossary, syntax, first_of_each(local_names, glossary.values()), depth)


def candidate_of(glossary: Glossary, query: Value, depth: int = 0) -> Name:
    source, named = type_of(glossary, _text(child(query, "from")), (), depth), child(query, "as")
    item = source.item if source else None
    summary = f"candidate, {item}" if item else "candidate"
    return Name(_text(named) or DEFAULT_CANDIDATE, "value", summary, (), named.span if named else None, item)


def item_of(glossary: Glossary, listed: Value | None, named: Value | None, visible: Iterable[Name]) -> Name:
    """What `for_each` calls each item."""
    source = type_of(glossary, _text(listed), visible)
    item, origin = source.item if source else None, named.span if named else None
    summary, help = f"item, {item}" if item else "item", ("Each item of the list in turn.",)
    return Name(_text(named) or DEFAULT_ITEM_NAME, "value", summary, help, origin, item)


def fields_of(glossary: Glossary, declared: Type | None) -> list[Name]:
    fields = glossary.host.declaration_of(declared).fields.values() if declared else ()
    return [
        Name(each.name, "value", f"field, {each.type}", (each.description,), type=each.type)
        for each in fields
    ]


def _type_of(glossary: Glossary, syntax: Syntax, names: Mapping[str, Name], depth: int) -> Type | None:
    name = str(syntax.value)
    if syntax.form in ("name", "call") and name in names and names[name].origin:
        return names[name].type or _type_of_definition(glossary, name, depth)
    if syntax.form == "name":
        return names[name].type if name in names else None
    # The first operand decides, but for the condition of an `if`.
    operands = syntax.operands[syntax.form == "conditional" :]
    inner = _type_of(glossary, operands[0], names, depth) if operands else None
    if inner is None:
        return None
    if syntax.form == "field":
        return next((each.type for each in fields_of(glossary, inner) if each.text == name), None)
    if syntax.form == "list" or name == "ranked":
        return list_of(inner)
    if syntax.form == "index":
        return inner.item
    return inner if syntax.form != "call" or name == "without" else None


def _type_of_definition(glossary: Glossary, name: str, depth: int) -> Type | None:
    found = glossary.linked.names.get(name)
    if found is None or depth > _DEEPEST_DEFINITION:
        return None
    if found.kind == "query":
        return candidate_of(glossary, found.value, depth + 1).type
    return type_of(glossary, _text(found.value), (), depth + 1)


def _text(value: Value | None) -> str:
    """Of a list, only the first item, which is enough to show its type."""
    if isinstance(value, Items):
        return f"[{_text(value.items[0]) if value.items else ''}]"
    return value.text if isinstance(value, Scalar) else ""
