"""How the debugger asks for a moment to become a test. `lab` does the work, and `cli` joins the two."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal, NamedTuple

from behave_studio.debugger.past.jobs import Job
from behave_studio.match.recording.replay import Replay

Likeness = Literal["exactly", "roughly", "no"]


class KeptTest(NamedTuple):
    file: Path
    starts_at: float
    """The time of the round at which its position stands."""
    reproduces: Likeness
    words: str


MomentKeeper = Callable[[Replay, int, int, Path], Job[KeptTest]]
"""Is given a replay at the start of the round, an actor, a tick and a file that does not exist yet."""
