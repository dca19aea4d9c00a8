"""What the page is told about a file. Offsets count UTF-16 units, as JavaScript does."""

from dataclasses import dataclass, field
from typing import Literal

from behave_studio.language.edits.definitions import EntryKind

KeyPath = tuple[str | int, ...]
"""The keys and indexes that lead to a value, as written."""
PartRole = Literal["file", "definition", "node", "state", "transition", "item"]
ValueGroup = Literal["argument", "option", "modifier", "key"]
Control = Literal["expression", "text", "flag", "choice", "names", "node", "nodes", "mapping", "list"]
NodeCategory = Literal["flow", "action", "condition", "link", "machine", "built-in", "broken"]
FlowIcon = Literal["in-turn", "fallback", "drawn", "scored", "together", "branch"]
"""How a flow node picks its children."""


@dataclass(frozen=True)
class Target:
    file: str
    path: KeyPath


@dataclass(frozen=True)
class WrittenValue:
    """A value of a part that is not itself a part. Its `key` is that of a `FormField`."""

    key: str
    group: ValueGroup
    path: KeyPath
    range: tuple[int, int]
    text: str
    """A scalar's text without its quotes. A list or mapping as it is written, on one line."""
    items: list[str] | None = None
    """For a list of scalars."""
    entries: list["WrittenValue"] = field(default_factory=list)
    """Of a list or a mapping, one level down. A list's have no key."""


@dataclass(eq=False)
class DocumentPart:
    role: PartRole
    file: str
    """Where `path` and `range` lie: another file, for a part that is inherited."""
    path: KeyPath
    range: tuple[int, int]
    slot: str
    """The parent's key that it is under, such as `do`, `else` or `params`. Empty in a node's list."""
    label: str
    id: str = ""
    kind: str = ""
    """A node's word in the palette, or the form of any other part."""
    category: NodeCategory | None = None
    icon: FlowIcon | None = None
    detail: str = ""
    comment: str = ""
    values: list[WrittenValue] = field(default_factory=list)
    children: list["DocumentPart"] = field(default_factory=list)
    children_path: KeyPath | None = None
    """Of the list that holds a node's children, or of the mapping that holds a machine's keys."""
    is_ordered: bool = False
    """Its children are tried in the order written."""
    is_disabled: bool = False
    is_initial: bool = False
    targets: list[str] = field(default_factory=list)
    """The names that a transition leads to."""
    mistakes: list[int] = field(default_factory=list)
    """Indexes in the view's `mistakes`."""
    refers_to: Target | None = None
    overrides: Target | None = None


@dataclass(frozen=True)
class ShownMistake:
    severity: str
    code: str
    message: str
    help: str
    file: str
    line: int
    column: int
    range: tuple[int, int] | None
    """None for a mistake in another file."""


@dataclass(frozen=True)
class FormField:
    key: str
    control: Control
    expects: str
    help: str
    choices: tuple[str, ...] = ()
    is_required: bool = False
    only_under: str | None = None
    """The kind of parent that a modifier needs."""
    form: str | None = None
    """The form of each entry or item."""
    holds: EntryKind | None = None
    """What the `define` edit adds to it."""
    default: str = ""
    """Of an argument, as it would be written."""


@dataclass(frozen=True)
class PaletteEntry:
    name: str
    category: NodeCategory
    help: str
    arguments: list[FormField]
    """What follows the key. For a built-in kind it is at most one, whose key is the kind's name."""
    options: list[FormField]
    icon: FlowIcon | None = None


@dataclass(frozen=True)
class DocumentView:
    mistakes: list[ShownMistake]
    top: DocumentPart | None = None
    """None for a file that is no behaviour, is not YAML, or is past a limit."""
    host: str = ""
    palette: list[PaletteEntry] = field(default_factory=list)
    """Empty, as `forms` is, while the last one sent on this connection still holds."""
    forms: dict[str, list[FormField]] = field(default_factory=dict)
