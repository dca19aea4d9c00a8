"""Team: the memory, tokens and events that several agents have in common."""

from typing import Any

from behave_studio.runtime.saving.teams import restore_team, save_team
from behave_studio.runtime.teams.state import TeamState


class Team:
    """Give one to several agents, and they share memory, tokens and events. Tick them from one thread."""

    def __init__(self) -> None:
        self._state = TeamState()

    def save(self) -> dict[str, Any]:
        """Its shared memory, as JSON data. Each member saves its own tokens and waiting events."""
        return save_team(self._state)

    def restore(self, data: Any) -> None:
        """Before or after its members are made. Damaged or newer data raises ValueError."""
        restore_team(self._state, data)
