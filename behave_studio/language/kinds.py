"""The built-in kinds of node, each declared once for checking, schemas, help and labels."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from behave_studio.language import models
from behave_studio.language.shapes import Shape, one_of


@dataclass(frozen=True)
class Option:
    """A key that stands beside one kind only."""

    shape: Shape
    help: str


@dataclass(frozen=True)
class Kind:
    shape: Shape | None
    """What follows the key, which also decides how it is compiled. None for a bare name."""
    help: str
    options: Mapping[str, Option] = field(default_factory=dict)
    keeps_running: bool = False


def _reactive(default: str) -> dict[str, Option]:
    return {
        "reactive": Option(models.FLAG, f"Start from the first child on every tick; {default} by default.")
    }


KINDS: Mapping[str, Kind] = {
    "check": Kind(models.CONDITION, "Succeeds if the expression is true, and fails if not."),
    "set": Kind(models.VALUES, "Writes memory, in the order written, and succeeds."),
    "emit": Kind(models.EVENT, "Sends the agent an event for its next tick, and succeeds."),
    "log": Kind(models.TEXT, "Shows text in the debugger, with each {name} filled in, and succeeds."),
    "wait": Kind(models.NUMBER, "Runs for a duration, then succeeds.", keeps_running=True),
    "wait_until": Kind(models.CONDITION, "Runs until the expression is true.", keeps_running=True),
    "succeed": Kind(None, "Succeeds."),
    "fail": Kind(None, "Fails."),
    "idle": Kind(None, "Runs for ever.", keeps_running=True),
    "sequence": Kind(models.NODES, "Runs its children in order until one fails.", _reactive("false")),
    "selector": Kind(models.NODES, "Tries its children in order until one does not fail.", _reactive("true")),
    "parallel": Kind(
        models.NODES,
        "Ticks all its children. Fails if one fails, and succeeds when all have.",
        {"until": Option(one_of("all", "any"), "With `any`, one success is enough.")},
    ),
    "if": Kind(
        models.CONDITION,
        "Chooses a side on every tick.",
        {
            "then": Option(models.NODE, "Runs while the condition is true."),
            "else": Option(models.NODE, "Runs while it is false. Without one, the node fails."),
        },
    ),
    "random": Kind(models.NODES, "Tries its children in an order drawn by their `weight`."),
    "utility": Kind(
        models.NODES,
        "Tries its children by their `score`, highest first, on every tick.",
        {"inertia": Option(models.NUMBER, "Added to the running child's score.")},
    ),
    "machine": Kind(models.MACHINE, "A state machine as a node.", keeps_running=True),
    "behaviour": Kind(
        models.FILE,
        "Runs another file, with its own names and memory.",
        {"with": Option(models.VALUES, "Values for its params, worked out when it starts.")},
    ),
}

OPTION_KEYS = {key: name for name, kind in reversed(list(KINDS.items())) for key in kind.options}
"""Each option, with a kind that takes it."""

CONDITION_KINDS = tuple(name for name, kind in KINDS.items() if kind.shape is models.CONDITION)
