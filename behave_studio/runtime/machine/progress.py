"""All that one agent's machine remembers."""

from dataclasses import dataclass, field

Names = tuple[str, ...]
"""States' names, in written order."""


@dataclass(slots=True)
class MachineProgress:
    """Only names, paths and numbers, so that it outlasts a reload. `Machine.resume` rebuilds the rest.

    The top of the machine has the empty name.
    """

    entered_at: dict[str, float] = field(default_factory=dict)
    """The active states, each with the time at which it was entered."""
    unentered: list[str] = field(default_factory=list)
    """Active states that a saved game did not have. Their `enter` waits for the next tick."""
    results: dict[str, str] = field(default_factory=dict)
    """By state, the result that final states gave it, until a transition answers that."""
    history: dict[str, Names] = field(default_factory=dict)
    """For a state with history: the states inside it when it was left."""
    previous: dict[str, Names] = field(default_factory=dict)
    """By state, those that were active in its region before it was entered."""
    trails: dict[str, list[Names]] = field(default_factory=dict)
    """By region, the states that `back` can return to, oldest first."""
    after_seconds: dict[str, float] = field(default_factory=dict)
    """By transition's path, its `after` as worked out when its state was entered. Infinite after a fault."""
    for_seconds: dict[str, float] = field(default_factory=dict)
    """The same for its `for`."""
    held_since: dict[str, float] = field(default_factory=dict)
    """By transition's path, since when its condition has held."""
