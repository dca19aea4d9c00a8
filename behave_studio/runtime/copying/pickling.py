"""Pickles all that running agents and their world can reach, so that no field has to be listed.

What never changes, such as behaviours and classes, is kept by reference. What cannot be copied is refused.
"""

import copyreg
import pickle
import zlib
from array import array
from collections.abc import Callable, Generator, Iterable, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cache, lru_cache
from io import BytesIO
from random import Random
from types import CodeType, FunctionType, GeneratorType, MappingProxyType, ModuleType
from typing import Any, get_type_hints

from behave_studio.host import Host
from behave_studio.runtime.agent import Agent
from behave_studio.runtime.build import untraced_attributes
from behave_studio.runtime.copying.generators import NotCopyableError, PausePoint, pause, pause_of, resumed
from behave_studio.runtime.machine.chart import Chart
from behave_studio.runtime.nodes.base import Runner
from behave_studio.runtime.run_context import RunContext
from behave_studio.runtime.teams.state import Member
from behave_studio.runtime.trace.recorder import Recorder
from behave_studio.spatial.grid import Grid
from behave_studio.spatial.maps import MapValues
from behave_studio.vocabulary import Type, Word

_CONSTANT_CLASSES = (type, Enum, ModuleType, CodeType, PausePoint, Host, Word, Type, Chart, Grid)
_CONSTANT_PACKAGE = "behave_studio.language."
"""Behaviours and their parts."""
_SEEN_BY_TEAMMATES = tuple(get_type_hints(Member))
_BYTES_A_PART = 2**16
_COMPRESSION = 4
"""Twice as quick as zlib's usual level, for a twentieth more."""
_NEW = copyreg.__newobj__  # type: ignore[attr-defined]


@dataclass(frozen=True, eq=False, slots=True)
class Pickled:
    data: bytes
    """Compressed. It is never written to a file, nor read from one."""
    constants: list[object]

    def copy(self) -> Any:
        """A new copy of the root, with agents that nothing traces or listens to."""
        unpickler = _Unpickler(BytesIO(zlib.decompress(self.data)))
        unpickler.constants = self.constants
        root = unpickler.load()
        while rest := unpickler.load():
            for shell, attributes in rest:
                vars(shell).update(attributes)
        return root


class Pickling(pickle.Pickler):
    """Takes `root` at once, but each agent's own state later, so that a crowd is spread over many frames.

    The copy is still of one moment, since an agent that is about to change is taken first.
    """

    def __init__(self, root: object, constants: Iterable[object]) -> None:
        super().__init__(file := BytesIO(), pickle.HIGHEST_PROTOCOL)
        self.waiting: dict[Agent, None] = {}
        self.is_copying = True
        """Until all that is left is to compress it."""
        self._file = file
        self._constants = list(constants)
        self._indexes = {id(constant): index for index, constant in enumerate(self._constants)}
        self._obstacle: str | None = None
        self._dump(root)

    def finish(self) -> Generator[None, None, Pickled]:
        """Yields after each small part of the work. Raises NotCopyableError."""
        while self.waiting:
            # The one that has gone longest without deciding is likeliest to decide next.
            self._add(min(self.waiting, key=lambda agent: agent._run.time))
            yield
        if self._obstacle is not None:
            raise NotCopyableError(self._obstacle)
        self.dump(None)
        self.clear_memo()
        self.is_copying = False
        self._file.seek(0)
        compressor, data = zlib.compressobj(_COMPRESSION), bytearray()
        while chunk := self._file.read(_BYTES_A_PART):
            yield
            data += compressor.compress(chunk)
        return Pickled(bytes(data + compressor.flush()), self._constants)

    def release_agents(self) -> None:
        """Call it when giving up."""
        while self.waiting:
            self.waiting.popitem()[0]._before_change = None

    def _add(self, agent: Agent) -> None:
        del self.waiting[agent]
        agent._before_change = None
        own: dict[str, Any] = vars(agent._run) | {"senses": {}, "change_listeners": ()}
        for name in _SEEN_BY_TEAMMATES:
            del own[name]
        self._dump([(agent, vars(agent)), (agent._run, own)])

    def _dump(self, value: object) -> None:
        """Raises nothing, since it may be called from an agent's tick."""
        try:
            self.dump(value)
        except Exception as error:  # a host's `__reduce__` may raise anything
            self._obstacle = str(error)
            self.release_agents()

    def reducer_override(self, value: Any) -> Any:
        if id(value) in self._indexes:
            return _constant, (self._indexes[id(value)],)
        reducer = _reducer_for(type(value))  # type: ignore[arg-type]
        return reducer(self, value) if reducer else NotImplemented

    def _by_reference(self, value: object) -> Any:
        self._constants.append(value)
        return _constant, (len(self._constants) - 1,)

    def _function(self, function: FunctionType) -> Any:
        if function is _constant:
            return NotImplemented
        # A copy that called it would read or change the original's objects.
        has_bound = "<" in function.__qualname__ and (function.__defaults__ or function.__kwdefaults__)
        if (function.__closure__ or has_bound) and not function.__module__.startswith(_CONSTANT_PACKAGE):
            raise NotCopyableError(f"`{function.__qualname__}` uses an outer function's variables")
        return self._by_reference(function)

    def _generator(self, generator: "GeneratorType[Any, Any, Any]") -> Any:
        point, variables = pause_of(generator)
        assert generator.gi_frame is not None
        # Paused last, since in a cycle pickle makes a second one and drops it, which must run no `finally`.
        arguments = point, _Shared(generator.gi_frame.f_globals), variables
        return resumed, arguments, (), None, None, _pause

    def _random(self, random: Random) -> Any:
        """Its table does not compress, and changes only every few hundred draws."""
        if type(random) is not Random:
            return NotImplemented
        version, (*words, place), gauss = random.getstate()
        return _new_random, (version, _shared_words(array("I", words).tobytes()), place, gauss)

    def _agent(self, agent: Agent) -> Any:
        self.waiting[agent], agent._before_change = None, self._add
        return _NEW, (type(agent),)

    def _run_context(self, run: RunContext) -> Any:
        """What teammates can write cannot wait for the agent's turn."""
        return _NEW, (RunContext,), {name: getattr(run, name) for name in _SEEN_BY_TEAMMATES}


def pickled(root: object) -> Pickled:
    """All at once. Raises NotCopyableError."""
    work = Pickling(root, ()).finish()
    try:
        while True:
            next(work)
    except StopIteration as done:
        result: Pickled = done.value
        return result


@dataclass(frozen=True, eq=False, slots=True)
class _Shared:
    """Lets a built-in value be kept by reference."""

    value: object


_shared_words = lru_cache(maxsize=128)(_Shared)


def _new_random(version: int, words: bytes, place: int, gauss: float | None) -> Random:
    (random := Random(0)).setstate((version, (*array("I", words), place), gauss))
    return random


def _pause(generator: "GeneratorType[Any, Any, Any]", state: object) -> None:
    pause(generator)


_Reducer = Callable[[Pickling, Any], Any]
_REDUCERS: Mapping[type, _Reducer] = {
    **dict.fromkeys(_CONSTANT_CLASSES, Pickling._by_reference),
    FunctionType: Pickling._function,
    GeneratorType: Pickling._generator,
    Agent: Pickling._agent,
    RunContext: Pickling._run_context,
    Runner: lambda pickling, runner: (_NEW, (type(runner),), untraced_attributes(runner)),
    Recorder: lambda pickling, recorder: (type(None), ()),
    Random: Pickling._random,
    _Shared: lambda pickling, shared: pickling._by_reference(shared.value),
    MappingProxyType: lambda pickling, view: (MappingProxyType, (dict(view),)),
    MapValues: lambda pickling, values: (MapValues, (values.grid, values.ingredients, values.combine)),
}


@cache
def _reducer_for(cls: type) -> _Reducer | None:
    """None leaves it to pickle. A bare `object()` is a marker, which is known by its identity."""
    if cls is object or cls.__module__.startswith(_CONSTANT_PACKAGE):
        return Pickling._by_reference
    return next((reducer for base, reducer in _REDUCERS.items() if issubclass(cls, base)), None)


def _constant(index: int) -> object:
    raise NotImplementedError("only a name in the pickle, which `_Unpickler` answers")


class _Unpickler(pickle.Unpickler):
    constants: list[object]

    def find_class(self, module: str, name: str) -> Any:
        if (module, name) == (__name__, _constant.__name__):
            return self.constants.__getitem__
        return super().find_class(module, name)
