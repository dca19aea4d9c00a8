"""Takes a written node apart: which key is its kind, and which stand beside it."""

from dataclasses import dataclass, replace

from behave_studio.language import models
from behave_studio.language.compile.namespace import Namespace
from behave_studio.language.diagnostics import nearest
from behave_studio.language.expressions.checker import Reach
from behave_studio.language.kinds import (
    KINDS,
    MODIFIERS,
    OPTION_KEYS,
    RESERVED_KEYS,
    Kind,
)
from behave_studio.language.shapes import comma_help
from behave_studio.language.yaml.values import Entries, Items, Scalar, Value


@dataclass(frozen=True)
class Site:
    """Where a node stands."""

    reach: Reach
    depth: int = 0
    parent_kind: str = ""


@dataclass(frozen=True)
class NodeParts:
    """A node, taken apart: its kind key, what follows that, and the keys beside it."""

    key: Scalar
    value: Value | None
    beside: Entries


class NodeSplitter:
    def __init__(self, names: Namespace) -> None:
        self.names, self.report = names, names.report
        self.kind_names = dict.fromkeys([*names.declared("tree"), *names.host.actions, *KINDS])

    def take_apart(self, value: Value) -> NodeParts | None:
        if isinstance(value, Items):
            return NodeParts(Scalar(value.span, "sequence"), value, Entries(value.span))
        if isinstance(value, Scalar) and not value.is_null:
            return NodeParts(value, None, Entries(value.span))
        if not isinstance(value, Entries):
            models.NODE.complain(value, "this", self.report)
            return None
        unclaimed = [key for key in value.keys if key not in MODIFIERS and key not in OPTION_KEYS]
        # A tree or action may be called what a modifier or option is.
        hiding = [key for key in value.keys if key not in RESERVED_KEYS and key in self.kind_names]
        kinds = [key for key in unclaimed or hiding or value.keys if key in self.kind_names]
        if not kinds:
            # The misspelt kind is likeliest to be the key that is no misspelt modifier or option.
            strangers = [key for key in unclaimed if not nearest(key, [*MODIFIERS, *OPTION_KEYS])]
            kinds = (strangers or unclaimed)[:1]
        if not kinds:
            help = "add an action, or a kind such as `sequence`, beside the modifiers"
            self.report.error(value.span, "missing-kind", "this node does not say what to do", help)
            return None
        for extra in kinds[1:]:
            message = f"a node does one thing, but this has both `{kinds[0]}` and `{extra}`"
            self.report.error(value.keys[extra].span, "two-kinds", message, "start each with `- ` in a list")
        beside = {key: inner for key, inner in value.values.items() if key not in kinds}
        return NodeParts(value.keys[kinds[0]], value.values[kinds[0]], replace(value, values=beside))

    def check_keys_beside(self, written: NodeParts, kind: Kind | None, is_broken: bool) -> None:
        options = OPTION_KEYS if is_broken else kind.options if kind else {}
        for key in written.beside.values:
            if key in MODIFIERS or key in options:
                continue
            action = self.names.host.actions.get(written.key.text)
            help = f"`{key}` goes with `{OPTION_KEYS[key]}`" if key in OPTION_KEYS else ""
            if action and any(parameter.name == key for parameter in action.parameters):
                help = f"it is an argument: indent it under `{action.name}:`"
            message = f"`{key}` is not a modifier, nor a key of `{written.key.text}`"
            known = [] if help else [*MODIFIERS, *options]
            help = help or comma_help(written.beside, key)
            self.report.unknown(written.beside.keys[key].span, "unknown-key", message, key, known, help)
