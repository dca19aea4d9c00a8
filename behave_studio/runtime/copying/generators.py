"""Makes a second generator that goes on from where a paused one stands, which Python itself cannot do.

The function is compiled again with its local variables as its parameters, and with each statement on the
way to the `yield` skipped the first time through. So a copy has every variable, whoever wrote the action.
"""

import ast
import linecache
from collections.abc import Generator, Iterator, Mapping
from copy import copy, deepcopy
from functools import cache
from types import CodeType, FunctionType, GeneratorType
from typing import Any, NamedTuple, Self, cast

_RESUMING, _DELEGATE = "<resuming>", "<delegate>"
"""Variables of the new function. No source can have these names."""


class NotCopyableError(Exception):
    """Says what cannot be copied, and why."""


class PausePoint(NamedTuple):
    """A `yield` in a function as it was written."""

    code: CodeType
    line: int


class _Delegate:
    """What a copy's `yield from` runs. Its first step does nothing, so that the copy can pause there."""

    def __init__(self, steps: Iterator[Any]) -> None:
        self.steps, self._has_paused = steps, False

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Any:
        if self._has_paused:
            return next(self.steps)
        self._has_paused = True
        return None

    def close(self) -> None:
        if isinstance(self.steps, Generator):
            self.steps.close()


_WRITTEN_AS: dict[CodeType, CodeType] = {}
"""For the code of each function that was made here, the code that it was made from."""


def pause_of(generator: "GeneratorType[Any, Any, Any]") -> tuple[PausePoint, dict[str, Any]]:
    """Where it stands, and its variables. Raises NotCopyableError."""
    if (frame := generator.gi_frame) is None:
        raise NotCopyableError(f"the generator `{generator.__name__}` has ended")
    if not generator.gi_suspended:
        raise NotCopyableError(f"the generator `{generator.__name__}` has not started")
    point = PausePoint(_WRITTEN_AS.get(frame.f_code, frame.f_code), frame.f_lineno)
    check_pause(point)
    delegate: Any = generator.gi_yieldfrom
    if delegate is not None:
        if not isinstance(delegate, Iterator):  # Python 3.15 hides how far along a list or a text it is
            raise NotCopyableError(f"`{generator.__name__}` has `yield from` on a {type(delegate).__name__}")
        delegate = _Delegate(delegate.steps if type(delegate) is _Delegate else delegate)
    return point, dict(frame.f_locals) | {_RESUMING: True, _DELEGATE: delegate}


def resumed(
    point: PausePoint, module: dict[str, Any], variables: Mapping[str, Any]
) -> Generator[Any, None, Any]:
    """`module` is the globals of the function. Call `pause` on it next."""
    generator: Generator[Any, None, Any] = FunctionType(_resuming(point, tuple(variables)), module)(
        *variables.values()
    )
    return generator


def pause(generator: "GeneratorType[Any, Any, Any]") -> None:
    """Runs a new copy to its `yield`, so that closing it runs its `finally`. None of its own code runs."""
    if not generator.gi_suspended:
        next(generator)


@cache
def check_pause(point: PausePoint) -> None:
    """Raises NotCopyableError unless a generator can go on from there."""
    _skipping_to(point)


@cache
def _resuming(point: PausePoint, variables: tuple[str, ...]) -> CodeType:
    function = _skipping_to(point)
    function.args = ast.arguments([], [ast.arg(name) for name in variables], None, [], [], None, [])
    module = ast.Module([function], [])
    if (owner := point.code.co_qualname.split(".")[-2:-1]) and owner[0].isidentifier():
        module = ast.parse(f"class {owner[0]}: pass")  # or a method's `self.__name` would not be found
        cast("ast.ClassDef", module.body[0]).body = [function]
    compiled = compile(ast.fix_missing_locations(module), point.code.co_filename, "exec", dont_inherit=True)
    code = next(each for each in _code_within(compiled) if each.co_name == function.name)
    _WRITTEN_AS[code] = point.code
    return code


def _skipping_to(point: PausePoint) -> ast.FunctionDef:
    code, line = point
    written = _functions_in(code.co_filename).get(code)
    if code.co_freevars or written is None:
        reason = "it uses an outer function's variables" if code.co_freevars else "its source is not at hand"
    elif body := _skip(deepcopy(written.body), line):
        function = copy(written)
        function.body, function.decorator_list, function.returns = body, [], None
        return function
    else:
        reason = "its `yield` is not a statement within only `if`, `while` and `try`"
    raise NotCopyableError(f"`{code.co_name}`, at {code.co_filename}:{line}: {reason}")


def _skip(block: list[ast.stmt], line: int) -> list[ast.stmt] | None:
    """The block, changed to go straight to the `yield` on that line while resuming. None if it cannot."""
    found = [index for index, each in enumerate(block) if each.lineno <= line <= (each.end_lineno or 0)]
    if len(found) != 1 or not (entered := _enter(block[index := found[0]], line)):
        return None
    before: list[ast.stmt] = [ast.If(_is_resuming(), [ast.Pass()], block[:index])]
    return [*before, entered, *block[index + 1 :]]


def _enter(statement: ast.stmt, line: int) -> ast.stmt | None:
    """`for`, `with` and `except` are left out: each keeps a value that no variable holds."""
    match statement:
        case ast.If() | ast.While() if body := _skip(statement.body, line):
            statement.test, statement.body = ast.BoolOp(ast.Or(), [_is_resuming(), statement.test]), body
        case ast.If() | ast.While() if otherwise := _skip(statement.orelse, line):
            is_past = ast.UnaryOp(ast.Not(), _is_resuming())
            statement.test, statement.orelse = ast.BoolOp(ast.And(), [is_past, statement.test]), otherwise
        case ast.Try() if body := _skip(statement.body, line):
            statement.body = body
        case ast.Expr() | ast.Assign() | ast.Return() if _only_yields(statement):
            rest = deepcopy(statement)  # it waits at the same `yield`, but works out no value for it
            delegates = isinstance(statement.value, ast.YieldFrom)
            rest.value = ast.YieldFrom(ast.Name(_DELEGATE, ast.Load())) if delegates else ast.Yield()
            arrive = ast.Assign([ast.Name(_RESUMING, ast.Store())], ast.Constant(False))
            return ast.copy_location(ast.If(_is_resuming(), [arrive, rest], [statement]), statement)
        case _:
            return None
    return statement


def _only_yields(statement: ast.Expr | ast.Assign | ast.Return) -> bool:
    yields = [each for each in ast.walk(statement) if isinstance(each, ast.Yield | ast.YieldFrom)]
    return yields == [statement.value]


def _is_resuming() -> ast.expr:
    return ast.Name(_RESUMING, ast.Load())


@cache
def _functions_in(file: str) -> dict[CodeType, ast.FunctionDef]:
    """By compiled code, so that a function which was edited after it was imported is not found."""
    try:
        module = ast.parse("".join(linecache.getlines(file)))
        compiled = compile(module, file, "exec", dont_inherit=True)
    except SyntaxError:
        return {}
    functions = {
        (each.name, min([each.lineno, *(above.lineno for above in each.decorator_list)])): each
        for each in ast.walk(module)
        if isinstance(each, ast.FunctionDef)
    }
    places = {code: (code.co_name, code.co_firstlineno) for code in _code_within(compiled)}
    return {code: functions[place] for code, place in places.items() if place in functions}


def _code_within(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _code_within(constant)
