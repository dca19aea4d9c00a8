"""The Python that reads a thing's field or tile, or the field of the event being answered."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NoReturn

from behave_studio.language.expressions.code import Code
from behave_studio.language.expressions.list_operations import counted
from behave_studio.spatial.grid import Layer, Place, Tile
from behave_studio.vocabulary import BOOLEAN, NUMBER, EvaluationError, Parameter, Type, to_language

TileFunction = Callable[[Any], Place | None]

# READ assigns `field{n}`, and `{2}` converts it. Most values need no call.
_CONVERSIONS = {
    NUMBER: "field{n} if type(READ) is float and field{n} == field{n} "
    "else field{n} + 0.0 if type(field{n}) is int else {2}(field{n})",
    BOOLEAN: "field{n} if READ is True or field{n} is False else {2}(field{n})",
}


def field(owner_type: Type, declared: Parameter, owner_text: str, owner: Code) -> Code:
    """The attribute's name is the host's own, from its class."""
    step = f"[{declared.name!r}]" if owner_type.python is dict else f".{declared.name}"
    read = f"(field{{n}} := (thing{{n}} if (thing{{n}} := {{0}}) is not None else {{1}}()){step})"
    template = _CONVERSIONS.get(declared.type, "{2}(READ)").replace("READ", read)
    refuse = partial(_refuse_none, owner_text, f"`{declared.name}`")
    code = Code(template, owner, refuse, partial(_converted, declared, owner_text))
    return counted(code) if declared.type.item else code


def _converted(declared: Parameter, owner_text: str, value: Any) -> Any:
    try:
        return to_language(declared.type, value)
    except TypeError as error:
        raise TypeError(f"`{owner_text}.{declared.name}`: {error}") from None


def _refuse_none(text: str, wanted: str) -> NoReturn:
    raise EvaluationError(f"`{text}` is none, so it has no {wanted}")


def of_handled_event(events: tuple[str, ...], name: str, otherwise: Any) -> Code:
    return Code("run.handled_fields({0}).get({1}, {2})", events, name, otherwise)


def tile_of(tile: TileFunction, thing: Any) -> Tile | None:
    """None for `none`, and for a thing that is not on the board."""
    if thing is None or (found := tile(thing)) is None:
        return None
    x, y = found
    return int(x), int(y)


def value_at(tile: TileFunction, text: str, of_map: Code, thing: Code) -> Code:
    return Code("{0}({1}.read(), {2})", partial(_value_at, tile, text), of_map, thing)


def _value_at(tile: TileFunction, text: str, values: Any, thing: Any) -> float:
    if thing is None:
        _refuse_none(text, "tile")
    found = tile_of(tile, thing)
    return 0.0 if found is None else float(values.at(found))


def layer_of(tile: TileFunction, is_list: bool, things: Code) -> Code:
    """Each thing counts 1 on its tile."""
    listed = counted(things) if is_list else Code("{0},", things)
    return Code("{0}({1}, {2})", _layer_of, tile, listed)


def _layer_of(tile: TileFunction, things: Iterable[Any]) -> Layer:
    counts = Counter(tile_of(tile, thing) for thing in things)
    return {found: float(count) for found, count in counts.items() if found is not None}
