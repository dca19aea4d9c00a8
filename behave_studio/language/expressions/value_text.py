"""Any value as text, things and lists included."""

from typing import Any

from behave_studio.host import Host
from behave_studio.language import limits
from behave_studio.language.expressions.field_reads import tile_of
from behave_studio.language.numbers import show
from behave_studio.vocabulary import TEXT, ListValue

_LONGEST_LIST_TEXT = limits.EXPRESSION_LENGTH - 100


def text_of(host: Host, value: Any, most: int = _LONGEST_LIST_TEXT) -> str:
    """A list ends with a count of the rest once it has taken about `most` characters."""
    if type(value) is not ListValue:
        return _thing_text(host, value) if host.declared_types else show(value)
    shown: list[str] = []
    for item in value:
        text = text_of(host, item)
        if (most := most - len(text) - 2) < 0 and shown:
            return f"[{', '.join(shown)}, and {len(value) - len(shown):,} more]"
        shown.append(text)
    return f"[{', '.join(shown)}]"


def _thing_text(host: Host, thing: Any) -> str:
    """Python's own text for an object is seldom fit for a designer, unless its class has `__str__`."""
    if thing is None or _defines(thing, "__str__") or isinstance(thing, float | bool):
        return show(thing)
    if (declaration := host.declaration_for(thing)) is None:
        return show(thing)
    try:
        if "name" in declaration.fields and declaration.fields["name"].type is TEXT:
            return str(thing.name)
        if declaration.tile and (tile := tile_of(declaration.tile, thing)):
            return f"{declaration.type.name} at {tile[0]}, {tile[1]}"
    except Exception:  # watching a bot must not give it a fault
        return declaration.type.name
    return show(thing) if _defines(thing, "__repr__") else declaration.type.name


def _defines(thing: object, method: str) -> bool:
    return getattr(type(thing), method) is not getattr(object, method)
