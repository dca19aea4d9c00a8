"""What the designer has set up to steer the bots. It outlasts reloads and rounds."""

from collections.abc import Callable
from dataclasses import dataclass, field

from behave_studio.debugger.breakpoints import Breakpoint, FaultBreakpoint
from behave_studio.debugger.editor import Editor
from behave_studio.debugger.values.tuning import Tuning
from behave_studio.language.program import Behaviour

TUNE_TAB, BREAKS_TAB, MEMORY_TAB = "Tune", "Breaks", "Memory"


@dataclass(eq=False)
class Prompt:
    """A request for one line of text."""

    title: str
    hint: str
    text: str
    accept: Callable[[str], None]
    """Raises ValueError to keep the prompt open, with that message."""
    error: str = ""


@dataclass
class Workbench:
    breakpoints: list[Breakpoint] = field(default_factory=lambda: [FaultBreakpoint()])
    checked_against: dict[str, Behaviour] = field(default_factory=dict)
    """By file, the version in which the breakpoints last looked for their places."""
    tripped_at: float | None = None
    """The time of the decision that paused the game, until it goes on."""
    tuning: Tuning = field(default_factory=Tuning)
    editor: Editor = field(default_factory=Editor)
    prompt: Prompt | None = None
    cursors: dict[str, int] = field(default_factory=dict)
    """By tab, the row that the keys act on."""

    def breakpoint_at(self, file: str, target: str, kind: type[Breakpoint]) -> Breakpoint | None:
        own = (point for point in self.breakpoints if isinstance(point, kind))
        return next((point for point in own if (point.file, point.target) == (file, target)), None)

    def watched_files(self) -> set[str | None]:
        """Those with a breakpoint that can trip. None stands for every file."""
        return {point.file for point in self.breakpoints if point.is_on and not point.lost}

    def cursor(self, tab: str, rows: int) -> int:
        return max(0, min(self.cursors.get(tab, 0), rows - 1))

    def point_at(self, tab: str, row: int) -> None:
        self.cursors[tab] = row
