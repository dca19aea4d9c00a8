"""Saves and restores a team's shared memory."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from behave_studio.language.program import Variable
from behave_studio.runtime.run_context import RunContext
from behave_studio.runtime.saving.stored import FORMAT, SavedKey, SavedTeam, read_saved
from behave_studio.runtime.saving.values import DOES_NOT_FIT, ValueStore, check_key
from behave_studio.runtime.teams.state import Member, TeamState


def save_team(team: TeamState) -> dict[str, Any]:
    shared = team.memory
    memory = dict(shared.unclaimed)
    for name, (variable, host) in shared.declared.items():
        if name not in memory:
            memory[name] = ValueStore(host, None).save_key(variable, *shared.read(variable))
    return deepcopy(SavedTeam(format=FORMAT, kind="team", memory=memory).as_data())


def restore_team(team: TeamState, data: Any) -> None:
    """The host's `load` needs a body, so a key that no member declares yet waits for one that does."""
    unclaimed = read_saved(SavedTeam, "team", data).memory
    for name, key in unclaimed.items():
        check_key(name, key)
    loaded = []
    for member in team.members:
        for variable, saved in _claim(member, unclaimed):
            loaded.append((variable, _load(member, variable, saved), saved.written_at))
    team.memory.reset()
    team.memory.unclaimed = deepcopy(unclaimed)
    for variable, value, written_at in loaded:
        if value is not DOES_NOT_FIT:
            team.memory.write(variable, value, written_at)


def load_unclaimed(run: RunContext) -> None:
    """For a member that has just joined or reloaded. It is too late to refuse, so a failure is a fault."""
    for variable, saved in _claim(run, run.team.memory.unclaimed):
        try:
            if (value := _load(run, variable, saved)) is not DOES_NOT_FIT:
                run.team.memory.write(variable, value, saved.written_at)
        except ValueError as error:
            assert run.behaviour.root is not None
            run.fault(run.behaviour.root, error, subject=variable.name)


def _claim(member: Member, unclaimed: dict[str, SavedKey]) -> Iterator[tuple[Variable, SavedKey]]:
    for variable in member.behaviour.shared_keys:
        if variable.name in unclaimed:
            yield variable, unclaimed.pop(variable.name)


def _load(member: Member, variable: Variable, saved: SavedKey) -> Any:
    return ValueStore(member.behaviour.host, member.body).load_key(variable, saved)
