"""Turns a checked expression into one Python function, since a call for each operation is slow.

Nothing that a designer wrote is ever part of the source. That is made of the fixed templates in
`templates` and `sense_reads`; a file's names, numbers and texts are the values of numbered variables.
"""

import builtins
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import count
from math import isfinite
from types import CodeType, FunctionType
from typing import Any
from weakref import WeakValueDictionary

Evaluator = Callable[[Any], Any]

_LARGEST_INLINED = 20
"""A larger part is called instead. That bounds the nesting, and a long term is compiled only once."""


class Code:
    """A Python expression that may read `scope`, `run` and `senses`.

    In the template, `{0}`, `{1}` and so on stand for the parts, each a Code or else a plain value.
    A variable that it assigns ends in `{n}`, which keeps it apart from those of its parts.
    """

    __slots__ = ("_parts", "_size", "_template", "evaluate")

    def __init__(self, template: str, *parts: Any) -> None:
        self._template, self._parts = template, parts
        self._size: int = 1 + sum(part._size for part in parts if _is_inlined(part))
        self.evaluate: Evaluator = self._evaluate_first

    @property
    def number(self) -> float | None:
        """Its value, if it is a plain number."""
        return self._parts[0] if self._template == "{0}" and type(self._parts[0]) is float else None

    def _evaluate_first(self, scope: Any) -> Any:
        """Compiling waits for the first use, so that loading and checking do not pay for it."""
        values: dict[str, Any] = {"isfinite": isfinite}
        expression = self.source(values, count(), {})
        setup = "run = scope.run; senses = run.senses; " if "run" in expression else ""
        self.evaluate = function_from(f"def evaluate(scope): {setup}return {expression}", values)
        return self.evaluate(scope)

    def source(self, values: dict[str, Any], numbers: Iterator[int], variables: Mapping["Code", str]) -> str:
        """Adds what it needs to `values`. `variables` are parts that the function around it holds already."""
        if self in variables:
            return variables[self]
        sources = []
        for part in self._parts:
            if _is_inlined(part):
                sources.append(part.source(values, numbers, variables))
            else:
                name = f"value{next(numbers)}"
                values[name] = part
                sources.append(f"{name}.evaluate(scope)" if isinstance(part, Code) else name)
        return f"({self._template.format(*sources, n=next(numbers))})"


def holes(parts: Sequence[Any], first: int = 0) -> list[str]:
    """What stands for each of these parts in a template."""
    return [f"{{{index}}}" for index in range(first, first + len(parts))]


def _is_inlined(part: Any) -> bool:
    return isinstance(part, Code) and part._size <= _LARGEST_INLINED


_functions: WeakValueDictionary[tuple[object, ...], Callable[..., Any]] = WeakValueDictionary()


def function_from(definition: str, values: dict[str, Any]) -> Callable[..., Any]:
    """The function of one `def`, whose global variables are `values`.

    Bots that use one library share its functions, which then stay in the processor's cache.
    """
    # A function keeps its values alive, so their ids stand for as long as its entry does.
    key = (definition, *[repr(each) if type(each) in (str, float) else id(each) for each in values.values()])
    if (function := _functions.get(key)) is None:
        # A copy, because Python tunes a code object to the variables that it runs with.
        code = _compiled(definition).replace()
        function = _functions[key] = FunctionType(code, {"__builtins__": builtins, **values})
    return function


# Expressions of one shape have one source, so a reload seldom compiles anything.
@lru_cache(maxsize=1024)
def _compiled(definition: str) -> CodeType:
    module = compile(definition, "<expression>", "exec")
    return next(constant for constant in module.co_consts if isinstance(constant, CodeType))
