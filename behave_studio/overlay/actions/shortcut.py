"""What a key or button does, and how it is listed."""

from collections.abc import Callable
from dataclasses import dataclass

from behave_studio.overlay.view_state import ViewState

Action = Callable[[ViewState, int], None]
TIME, BOTS, BOARD, PANELS = "Time", "Bots", "Board", "Panels"


@dataclass(frozen=True)
class Shortcut:
    group: str
    cap: str
    """The keys as they are shown on an American keyboard."""
    keys: tuple[int, ...]
    description: str
    run: Action
    """Receives the state, and which of `keys` was pressed."""
    hint: str = ""
    """A word for the strip of keys that is always in view."""
    buttons: tuple[str, ...] = ()
    """A button's words for each key."""
    needs_match: bool = False
    """A game's own loop cannot be rewound, or slowed."""
    needs_open: bool = False
    """While the debugger is closed, the key is the game's."""
