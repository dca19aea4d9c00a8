"""What a comparison found, as plain data: `dataclasses.asdict` of it survives `json.dumps`."""

from dataclasses import dataclass
from typing import Literal

from behave_studio.lab.arena.rounds import RoundOutcome
from behave_studio.lab.comparison.pairs import Parting

ComparisonVerdict = Literal["better", "worse", "unclear", "identical"]

_PLURALS = {"win": "wins", "draw": "draws", "loss": "losses"}


@dataclass(frozen=True)
class ChangedRound:
    """A round that went differently. `Comparison.record` plays it again, and `parting` is where to look."""

    pairing: int
    index: int
    seed: int
    old: RoundOutcome
    new: RoundOutcome
    parting: Parting


@dataclass(frozen=True)
class PartingGroup:
    """The rounds that parted for the same reason."""

    words: str
    rounds: int
    outcome_changes: list[tuple[RoundOutcome, RoundOutcome, int]]
    """(old, new, rounds) where the outcome changed, the best change first."""
    example: ChangedRound
    gain: float
    """The score that these rounds gained in all."""

    @property
    def outcomes_text(self) -> str:
        changes = (
            f"1 {old} became a {new}" if count == 1 else f"{count:,} {_PLURALS[old]} became {_PLURALS[new]}"
            for old, new, count in self.outcome_changes
        )
        return ", ".join(changes) or "no outcome changed"


@dataclass(frozen=True)
class FigureChange:
    """Means for a round."""

    name: str
    old: float
    new: float
    interval: tuple[float, float] | None
    """Of new minus old, at 95% confidence. None if the rounds are too few."""
    is_clear: bool


@dataclass(frozen=True)
class Findings:
    rounds: int
    verdict: ComparisonVerdict
    score: FigureChange
    """A win counts 1, and a draw a half. The verdict rests on this alone."""
    more_rounds: tuple[int, float] | None
    """If it is unclear: about how many more would show a change of score, and the size of that change."""
    counters: list[FigureChange]
    """The game's own figures."""
    deaths: list[FigureChange]
    """By cause, if the game gives causes."""
    groups: list[PartingGroup]
    """Those that changed most outcomes come first."""
