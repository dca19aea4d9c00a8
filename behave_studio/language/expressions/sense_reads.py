"""How an expression reads a sense: from what the agent has read since its last action, or else the host."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from behave_studio.language.expressions.code import Code, function_from, holes
from behave_studio.language.expressions.list_operations import counted
from behave_studio.vocabulary import BOOLEAN, NUMBER, Parameter, Word, to_language, truth_of

# An error is kept among the values, so that a broken sense too is called only once.
_ASK = """
def ask(run, senses, key):
    if "<errors>" in senses and key in senses["<errors>"]:
        raise senses["<errors>"][key]
    try:
        value = {call}
        senses[key] = value = {conversion}
    except Exception as error:
        senses.setdefault("<errors>", {{}})[key] = error
        raise
    return value
"""
_CALL = "function({})"
_TRACED_CALL = "run.recorder.sense(word.name, partial(function, {}))"
_CONVERSION = "to_language(word.returns, value)"
_QUICK_CONVERSIONS = {
    BOOLEAN: "value if value is False or value is True else truth_of(value)",
    NUMBER: "value if type(value) is float and value == value else float(value) if type(value) is int else "
    + _CONVERSION,
}


def sense(word: Word, traced: bool, *arguments: Code) -> Code:
    """A value is kept under the sense's name, or under a tuple of that and its arguments."""
    ask = _asker(_Same(word), traced, len(arguments))
    if not arguments:
        return Code("senses[{0}] if {0} in senses else {1}(run, senses, {0})", word.name, ask)
    keyed = [
        _key_part(parameter, argument)
        for parameter, argument in zip(word.parameters, arguments, strict=False)
    ]
    key = f"({{0}}, {', '.join(holes(keyed, first=2))})"
    template = f"senses[key] if (key := {key}) in senses else {{1}}(run, senses, key)"
    code = Code(template, word.name, ask, *keyed)
    return counted(code) if word.returns.item else code


def _key_part(parameter: Parameter, argument: Code) -> Code:
    argument = counted(argument) if parameter.type.item else argument
    return Code("{0}({1})", _Same, argument) if _holds_things(parameter) else argument


def _holds_things(parameter: Parameter) -> bool:
    return (parameter.type.item or parameter.type).python is not None


@lru_cache(maxsize=1024)
def _asker(sense: "_Same", traced: bool, argument_count: int) -> Callable[..., Any]:
    """Calls the host and keeps its answer. The keywords are the host's own, from its Python signature."""
    word: Word = sense.value
    values: dict[str, Any] = {"word": word, "function": word.function, "partial": partial}
    values |= {"to_language": to_language, "truth_of": truth_of}
    arguments = ["run.body"]
    for place, parameter in enumerate(word.parameters[:argument_count], start=1):
        argument = f"key[{place}].value" if _holds_things(parameter) else f"key[{place}]"
        if parameter.to_python:
            values[f"to_python{place}"] = parameter.to_python
            argument = f"to_python{place}({argument})"
        arguments.append(f"{parameter.name}={argument}")
    if word.context_parameter:
        arguments.append(f"{word.context_parameter}=run")
    call = (_TRACED_CALL if traced else _CALL).format(", ".join(arguments))
    conversion = _QUICK_CONVERSIONS.get(word.returns, _CONVERSION)
    return function_from(_ASK.format(call=call, conversion=conversion), values)


class _Same:
    """A key for a host's own object, which need not be hashable."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.value is self.value
