"""Every kind of node and every modifier, each declared once. Other modules ask for traits, not names."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal, Protocol

from behave_studio.language import models
from behave_studio.language.shapes import Shape, one_of


@dataclass(frozen=True)
class Option:
    """A key that stands beside one kind only."""

    shape: Shape
    help: str
    is_required: bool = False


@dataclass(frozen=True)
class Kind:
    shape: Shape | None
    """What follows the key, which also decides how it is compiled. None for a bare name."""
    help: str
    options: Mapping[str, Option] = field(default_factory=dict)
    _: KW_ONLY
    can_succeed: bool = True
    can_fail: bool = True
    """Faults and modifiers aside."""
    keeps_running: bool = False
    """It can outlast a tick by itself, so it is barred from `enter` and `exit`."""
    reads_every_tick: bool = False
    """So a reload that changes a param in its argument need not restart it."""
    order: Literal["written", "drawn", "scored", "together", "condition"] | None = None
    """What decides which children are ticked."""
    goes_on_after: Literal["success", "failure"] | None = None
    """The result of a child that makes it try the next."""
    calls: Literal["action", "tree", "file"] | None = None
    """What `Node.subject` names. Explanations call the node by that name."""
    is_test: bool = False
    """Its result is the value of its condition."""
    is_minor: bool = False
    """Explanations name a group after its first child that is not minor."""
    is_newer: bool = False
    """It came after the first release, so a tree or action of its name is no mistake."""

    @property
    def is_custom(self) -> bool:
        """It is written and labelled as the host's or the designer's own word, with no key before it."""
        return self.calls in ("action", "tree")

    @property
    def has_body(self) -> bool:
        """Its one child is written elsewhere, and gives it its result."""
        return self.calls in ("tree", "file")

    @property
    def has_argument(self) -> bool:
        """One expression follows its key, and is `node.arguments[node.kind]`."""
        return self.shape in (models.CONDITION, models.NUMBER, models.TEXT, models.LIST)

    @property
    def has_condition(self) -> bool:
        return self.shape is models.CONDITION

    @property
    def writes_memory(self) -> bool:
        """Its arguments are memory keys, and their order matters."""
        return self.shape is models.VALUES

    @property
    def chooses(self) -> bool:
        """Its children are alternatives: one that does not fail is enough."""
        return self.goes_on_after == "failure"

    @property
    def loops(self) -> bool:
        """Its child runs once for each item of its argument, and knows that item by a name."""
        return self.shape is models.LIST

    @property
    def condition_keys(self) -> tuple[str, ...]:
        """Its options that hold a condition, such as `where`."""
        return tuple(key for key, option in self.options.items() if option.shape is models.CONDITION)

    @property
    def child_keys(self) -> tuple[str, ...]:
        """The keys that its children are written under, such as `then` and `else`. Empty for a list."""
        return tuple(key for key, option in self.options.items() if option.shape is models.NODE)


def _reactive(default: str) -> dict[str, Option]:
    return {
        "reactive": Option(models.FLAG, f"Start from the first child on every tick; {default} by default.")
    }


KINDS: Mapping[str, Kind] = {
    "check": Kind(
        models.CONDITION, "Succeeds if the expression is true, and fails if not.", is_test=True, is_minor=True
    ),
    "set": Kind(
        models.VALUES, "Writes memory, in the order written, and succeeds.", can_fail=False, is_minor=True
    ),
    "emit": Kind(
        models.EVENT,
        "Sends the agent, or its team, an event for the next tick, and succeeds.",
        {
            "with": Option(models.VALUES, "Values for the event's fields."),
            "to": Option(
                one_of("self", "team"), "With `team`, each other member gets it; `self` by default."
            ),
        },
        can_fail=False,
        is_minor=True,
    ),
    "log": Kind(
        models.TEXT,
        "Shows text in the debugger, with each {name} filled in, and succeeds.",
        can_fail=False,
        is_minor=True,
    ),
    "wait": Kind(models.NUMBER, "Runs for a duration, then succeeds.", can_fail=False, keeps_running=True),
    "wait_until": Kind(
        models.CONDITION,
        "Runs until the expression is true.",
        can_fail=False,
        keeps_running=True,
        reads_every_tick=True,
    ),
    "wait_for": Kind(
        models.EVENT,
        "Runs until such an event arrives.",
        {
            "where": Option(
                models.CONDITION, "Must hold of the event, whose fields it reads as `event.field`."
            )
        },
        can_fail=False,
        keeps_running=True,
        reads_every_tick=True,
        is_newer=True,
    ),
    "succeed": Kind(None, "Succeeds.", can_fail=False, is_minor=True),
    "fail": Kind(None, "Fails.", can_succeed=False, is_minor=True),
    "idle": Kind(None, "Runs for ever.", can_succeed=False, can_fail=False, keeps_running=True),
    "sequence": Kind(
        models.NODES,
        "Runs its children in order until one fails.",
        _reactive("false")
        | {"resume": Option(models.FLAG, "After a halt, start again at the child that was running.")},
        order="written",
        goes_on_after="success",
    ),
    "selector": Kind(
        models.NODES,
        "Tries its children in order until one does not fail.",
        _reactive("true"),
        order="written",
        goes_on_after="failure",
    ),
    "parallel": Kind(
        models.NODES,
        "Ticks all its children. Fails if one fails, and succeeds when all have.",
        {
            "until": Option(
                models.QUORUM,
                "With `any`, one success is enough. With a number, it needs that many, "
                "and fails once too few children are left.",
            )
        },
        order="together",
    ),
    "if": Kind(
        models.CONDITION,
        "Chooses a side on every tick.",
        {
            "then": Option(models.NODE, "Runs while the condition is true.", is_required=True),
            "else": Option(models.NODE, "Runs while it is false. Without one, the node fails."),
        },
        reads_every_tick=True,
        order="condition",
    ),
    "random": Kind(
        models.NODES,
        "Tries its children in an order drawn by their `weight`.",
        order="drawn",
        goes_on_after="failure",
    ),
    "utility": Kind(
        models.NODES,
        "Tries its children by their `score`, highest first, on every tick.",
        {"inertia": Option(models.NUMBER, "Added to the running child's score.")},
        reads_every_tick=True,
        order="scored",
        goes_on_after="failure",
    ),
    "for_each": Kind(
        models.LIST,
        "Runs `do` for each item of a list in turn, until one run fails.",
        {
            "as": Option(models.NAME, "The item's name inside `do`; `it` by default."),
            "do": Option(models.NODE, "Runs for each item.", is_required=True),
            "until": Option(one_of("all", "any"), "With `any`, it goes on until one run succeeds."),
        },
        is_newer=True,
    ),
    "machine": Kind(models.MACHINE, "A state machine as a node.", keeps_running=True),
    "behaviour": Kind(
        models.FILE,
        "Runs another file, with its own names and memory.",
        {"with": Option(models.VALUES, "Values for its params, worked out when it starts.")},
        calls="file",
    ),
}
"""The built-in kinds, by the key that a designer writes."""

DEFAULT_ITEM_NAME = "it"

_ALL_KINDS = {
    **KINDS,
    "action": Kind(None, "Runs one of the host's actions.", calls="action"),
    "tree": Kind(None, "Runs a named tree.", calls="tree"),
    "broken": Kind(None, "Stands in for a node with a mistake, so that checking can go on."),
}

OPTION_KEYS = {key: name for name, kind in reversed(list(KINDS.items())) for key in kind.options}
"""Each option, with a kind that takes it."""


class _HasKind(Protocol):
    """A `program.Node`. That module imports this one."""

    kind: str


def kind_of(node: _HasKind) -> Kind:
    return _ALL_KINDS[node.kind]


@dataclass(frozen=True)
class ModifierKind:
    shape: Shape
    help: str
    _: KW_ONLY
    can_fail: bool = False
    """It can fail a node that would not fail by itself."""
    repeats: bool = False
    """Its value counts runs of the node, one a tick."""
    goes_with: str | None = None
    """The modifier that reads it."""
    only_under: str | None = None
    """The kind of parent that reads it."""
    is_required: bool = False
    """Every child of that parent must have it."""


MODIFIERS: Mapping[str, ModifierKind] = {
    "name": ModifierKind(models.NAME, "The label in the debugger, and the node's identity across reloads."),
    "disabled": ModifierKind(models.FLAG, "If true, the node is left out. It is still checked and drawn."),
    "cooldown": ModifierKind(models.NUMBER, "After a success, the node fails for this long.", can_fail=True),
    "when": ModifierKind(models.CONDITION, "Must hold for the node to start.", can_fail=True),
    "while": ModifierKind(
        models.CONDITION,
        "Must hold on every tick, or the node is halted and fails.",
        can_fail=True,
    ),
    "chance": ModifierKind(
        models.NUMBER, "From 0 to 1, drawn each time the node would start.", can_fail=True
    ),
    "every": ModifierKind(models.NUMBER, "How long a draw of `chance` stands.", goes_with="chance"),
    "token": ModifierKind(
        models.TOKEN,
        "Takes one of the team's tokens to start, or fails. Gives it back on finishing or a halt.",
        can_fail=True,
    ),
    "finally": ModifierKind(models.NODE, "Runs once, in one tick, when this node finishes or is halted."),
    "result": ModifierKind(one_of("invert", "success", "failure"), "Rewrites a finished result."),
    "timeout": ModifierKind(models.NUMBER, "After this long the node is halted and fails.", can_fail=True),
    "repeat": ModifierKind(
        models.NUMBER, "How many successes it needs, or `forever`. A failure ends it.", repeats=True
    ),
    "attempts": ModifierKind(
        models.NUMBER, "How many failures it takes to fail, or `forever`.", repeats=True
    ),
    "into": ModifierKind(
        models.MEMORY_KEY, "Writes the value that this action gives to memory. With none, it fails."
    ),
    "score": ModifierKind(
        models.NUMBER,
        "Under `utility`: the highest runs, and 0 or less is skipped.",
        only_under="utility",
        is_required=True,
    ),
    "weight": ModifierKind(
        models.NUMBER,
        "Under `random`: how likely it is to go first; 1 by default.",
        only_under="random",
    ),
}
"""In the order that they wrap a node, outermost first."""

RESERVED_KEYS = frozenset(
    (
        "name",
        "cooldown",
        "when",
        "while",
        "chance",
        "every",
        "result",
        "timeout",
        "repeat",
        "attempts",
        "score",
    )
) | {"weight", "reactive", "until", "then", "else", "inertia", "with"}
"""The modifiers and options of the first release. Any later one gives way to a tree or action of its name."""

MODIFIERS_MODEL = models.section_of({key: (each.shape, each.help) for key, each in MODIFIERS.items()})

GUARDS = tuple(key for key, modifier in MODIFIERS.items() if modifier.shape is models.CONDITION)


ESTABLISHED_KINDS = frozenset(name for name, kind in KINDS.items() if not kind.is_newer)
"""A tree or action that hides one of these gets a warning."""
