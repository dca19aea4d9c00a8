"""A checked behaviour: what the runtime plays and the debugger draws. Nothing changes it after loading."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from behave_studio.host import Host
from behave_studio.language.diagnostics import Diagnostic, did_you_mean
from behave_studio.language.expressions.code import Code
from behave_studio.language.expressions.query_loop import QueryLoop
from behave_studio.language.kinds import kind_of
from behave_studio.language.source import Range, Span
from behave_studio.spatial.maps import Combine, Falloff, Spread
from behave_studio.vocabulary import Type, Word


@dataclass(frozen=True, eq=False, slots=True)
class Expression:
    text: str
    span: Span
    type: Type
    code: Code
    traced_code: Code
    """The same value, also telling the recorder what was read."""
    digest: str
    """Equal for the same expression, however it is spaced. It changes with the terms that it reads."""
    params: frozenset[str] = frozenset()
    """Those that it reads, through terms too."""
    constant: Any = None
    """Its value, if it is a plain literal."""


@dataclass(frozen=True, eq=False, slots=True)
class Variable:
    """A param, a memory key or a named tree's arg. `span` is the text of the default that is in force."""

    name: str
    type: Type
    default: Any
    span: Span
    min: float | None = None
    max: float | None = None
    description: str = ""
    is_shared: bool = False
    lasts_match: bool = False
    is_tunable: bool = True
    """False for a param that `tune` searches only when it is named."""


@dataclass(frozen=True, eq=False, slots=True)
class MapLayer:
    source: str
    weight: Expression
    radius: Expression
    falloff: Falloff
    spread: Spread
    only: str | None
    things: tuple[Code, Code] | None = None
    """Gives the layer, untraced and traced, if `source` is the text of an expression for things."""


@dataclass(frozen=True, eq=False, slots=True)
class Map:
    name: str
    span: Span
    layers: tuple[MapLayer, ...]
    combine: Combine


@dataclass(frozen=True, eq=False, slots=True)
class Query:
    name: str
    span: Span
    description: str
    source: Expression
    candidate: str
    """The candidate's name in the conditions and parts."""
    conditions: tuple[Expression, ...]
    parts: Mapping[str, Expression]
    """What is summed for the score. One written with no name is called `score`."""
    loop: QueryLoop
    steps: int
    """What each candidate costs of the tick's limit."""


@dataclass(eq=False, slots=True)
class Node:
    """One place in a tree. A named tree is expanded wherever it is used.

    `kind` is a key of `kinds.KINDS`, or "action", or "tree" for the use of a named tree.
    """

    kind: str
    span: Span
    """Its kind's key."""
    range: Range = field(init=False)
    """With its modifiers, but not its dash or the key above it. For an alias, the anchored text."""
    label: str = ""
    """Its `name`, or else what it does, such as `follow loot` or `if enemy_close`."""
    name: str | None = None
    subject: str = ""
    """The action, named tree, event or file that it names."""
    children: tuple["Node", ...] = ()
    """For `if`: then, and perhaps else. A machine's nodes hang from `chart` instead."""
    arguments: Mapping[str, Expression] = field(default_factory=dict)
    options: Mapping[str, Any] = field(default_factory=dict)
    """Fixed settings: reactive, resume, until, to, as, result, and the names after token and into."""
    modifiers: Mapping[str, Expression] = field(default_factory=dict)
    """By YAML key; `score` and `weight` are here too."""
    disabled: bool = False
    """Also true for the use of a named tree or file whose root is disabled."""
    cleanup: "Node | None" = None
    """What follows `finally`."""
    action: Word | None = None
    chart: "State | None" = None
    memory: Mapping[str, Variable] = field(default_factory=dict)
    """A named tree's private memory."""
    definitions: "Definitions | None" = None
    """The names of the file that a `behaviour` node runs."""
    path: str = ""
    """Unique in its behaviour, and unchanged by edits to its siblings. See `compile/paths.py`."""
    own_digest: str = ""
    digest: str = ""
    """Equal for equal content: `own_digest` leaves out the children."""

    @property
    def head(self) -> str:
        """What it does, without its arguments, such as `follow` or `emit lap`."""
        return self.subject if kind_of(self).is_custom else f"{self.kind} {self.subject}".strip()


@dataclass(eq=False, slots=True)
class Transition:
    span: Span
    range: Range
    source: "State"
    """For an interrupt, its owner."""
    is_interrupt: bool = False
    targets: tuple["State", ...] = ()
    """Several lie in different regions."""
    returns: Literal["previous", "back"] | None = None
    """Set in place of `targets`, which then depend on where the agent has been."""
    on: tuple[str, ...] = ()
    """Events and results. Any one of them will do."""
    disabled: bool = False
    when: Expression | None = None
    held_for: Expression | None = None
    after: Expression | None = None
    do: Node | None = None
    label: str = ""
    """Its cause, such as `when not enemy_close for 500ms`."""
    path: str = ""
    digest: str = ""

    @property
    def target_name(self) -> str:
        """As written after `to`; empty if it has none."""
        return self.returns or ", ".join(target.name for target in self.targets)

    @property
    def moves(self) -> bool:
        """False if only its `do` runs."""
        return bool(self.targets or self.returns)


@dataclass(eq=False, slots=True)
class State:
    """A state, or the nameless top of a machine, which has no parent."""

    name: str
    span: Span
    range: Range
    """From its name to the end of its last key. For the top of a machine, what follows `machine:`."""
    parent: "State | None" = None
    lineage: tuple["State", ...] = ()
    """From the top of the machine down to this state, both included."""
    order: int = 0
    """Its place in its machine as written, parents first."""
    children: tuple["State", ...] = ()
    has_regions: bool = False
    """Its children are all active together."""
    initial: tuple["State", ...] = ()
    """As written, or else its first child. With regions and no `initial`, empty."""
    enter: Node | None = None
    exit: Node | None = None
    do: Node | None = None
    transitions: tuple[Transition, ...] = ()
    interrupts: tuple[Transition, ...] = ()
    history: Literal["shallow", "deep"] | None = None
    final: Literal["success", "failure"] | None = None
    path: str = ""

    @property
    def is_region(self) -> bool:
        return self.parent is not None and self.parent.has_regions

    @property
    def enclosing_region(self) -> "State":
        """The nearest region above it, or else the top of the machine."""
        above = self.parent or self
        while above.parent and not above.parent.has_regions:
            above = above.parent
        return above

    def contains(self, other: "State") -> bool:
        """True of itself too."""
        return self in other.lineage

    def is_orthogonal_to(self, other: "State") -> bool:
        """They lie in different regions of one state, so both can be active."""
        pairs = zip(self.lineage, other.lineage, strict=False)
        return next((ours.is_region for ours, theirs in pairs if ours is not theirs), False)

    def walk(self) -> Iterator["State"]:
        yield self
        for child in self.children:
            yield from child.walk()


Part = Node | State | Transition


@dataclass(frozen=True, eq=False)
class Definitions:
    """The names of one file, with all that it extends and uses."""

    params: Mapping[str, Variable]
    presets: Mapping[str, Mapping[str, Any]]
    memory: Mapping[str, Variable]
    terms: Mapping[str, Expression]
    maps: Mapping[str, Map]
    queries: Mapping[str, Query]
    tokens: Mapping[str, Expression]


@dataclass(frozen=True, eq=False)
class Behaviour:
    """What `load` returns. Any number of agents can share one."""

    name: str
    description: str
    file: str
    """Absolute, with any symlinks as they were named. It stays the same through every reload."""
    host: Host
    definitions: Definitions
    events: Mapping[str, Word]
    """The host's events and its own."""
    named_events: frozenset[str]
    """The host's events that its files name, and do not hide with one of their own."""
    root: Node | None
    """None for a library."""
    warnings: tuple[Diagnostic, ...]
    files: tuple[str, ...]
    """The real path of every file it was made from."""
    bundle: Mapping[str, Any]
    """Those files' text as plain JSON data, which `load_bundle` loads with no disk."""

    @cached_property
    def maps(self) -> Mapping[str, Map]:
        """Its own, then those of the behaviours that it runs."""
        found = dict(self.definitions.maps)
        for part in walk(self.root) if self.root else ():
            if isinstance(part, Node) and part.definitions:
                found |= {name: each for name, each in part.definitions.maps.items() if name not in found}
        return found

    @cached_property
    def queries(self) -> Mapping[Query, Definitions]:
        """Its own, then those of the behaviours that it runs, each with the names of its file."""
        return {
            query: each
            for each in (self.definitions, *self.inner_definitions)
            for query in sorted(each.queries.values(), key=lambda query: query.span.line)
        }

    @cached_property
    def inner_definitions(self) -> Mapping[Definitions, str]:
        """Those of each file that a `behaviour` node runs, with that file's name as written."""
        parts = walk(self.root) if self.root else ()
        return {
            part.definitions: part.subject for part in parts if isinstance(part, Node) and part.definitions
        }

    @cached_property
    def shared_keys(self) -> tuple[Variable, ...]:
        """Its own, then those of the behaviours that it runs."""
        files = (self.definitions, *self.inner_definitions)
        return tuple(key for each in files for key in each.memory.values() if key.is_shared)

    @cached_property
    def token_names(self) -> tuple[str, ...]:
        files = (self.definitions, *self.inner_definitions)
        return tuple(dict.fromkeys(name for each in files for name in each.tokens))

    def state_names(self) -> set[str]:
        parts = walk(self.root) if self.root else ()
        return {part.name for part in parts if isinstance(part, State) and part.parent}


def why_unplayable(behaviour: Behaviour, preset: str | None) -> Diagnostic | None:
    """What keeps an agent from running a file that has no mistakes of its own."""
    if behaviour.root is None:
        message = f"`{behaviour.name}` is a library, so it cannot play"
        return Diagnostic("error", "no-root", message, behaviour.file, help="give it a `tree` or `machine`")
    presets = behaviour.definitions.presets
    if preset is not None and preset not in presets:
        message = f"`{behaviour.name}` has no preset called `{preset}`"
        help = did_you_mean(preset, presets) or (presets and f"its presets are {', '.join(presets)}") or ""
        return Diagnostic("error", "unknown-preset", message, behaviour.file, help=help)
    return None


def parts_below(part: Part) -> list[Part]:
    """What hangs directly from a node, state or transition, in the order it is shown."""
    below: tuple[Part | None, ...]
    if isinstance(part, Node):
        below = (*part.children, part.chart, part.cleanup)
    elif isinstance(part, State):
        below = (*part.interrupts, part.enter, part.do, part.exit, *part.transitions, *part.children)
    else:
        below = (part.do,)
    return [found for found in below if found is not None]


def walk(part: Part) -> Iterator[Part]:
    """The part and everything below it, parents first."""
    waiting = [part]
    while waiting:
        yield (current := waiting.pop())
        waiting.extend(reversed(parts_below(current)))
