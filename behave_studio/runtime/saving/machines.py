"""A machine's progress, to the stored format and back."""

from collections.abc import Iterable, Mapping

from behave_studio.language.program import State, Transition
from behave_studio.runtime.machine.node import Machine
from behave_studio.runtime.machine.progress import MachineProgress
from behave_studio.runtime.machine.routes import deepest_first, innermost_together, way_in
from behave_studio.runtime.reload.machines import answered_results, restate_results
from behave_studio.runtime.saving.stored import SavedMachine, damaged


def transition_key(transition: Transition) -> str:
    """Unlike its path, it stays the same when its state gets a new parent."""
    return transition.source.name + transition.path.removeprefix(transition.source.path)


def save_machine(machine: Machine) -> SavedMachine | None:
    progress = machine.progress
    if progress == MachineProgress():
        return None

    def by_key(clocks: Mapping[str, float]) -> dict[str, float]:
        transitions = _transitions(machine.active)
        return {transition_key(each): clocks[each.path] for each in transitions if each.path in clocks}

    return SavedMachine(
        entered_at=progress.entered_at,
        unentered=progress.unentered,
        answered=sorted(answered_results(machine)),
        history={name: list(states) for name, states in progress.history.items()},
        previous={name: list(states) for name, states in progress.previous.items()},
        trails={name: [list(states) for states in trail] for name, trail in progress.trails.items()},
        after_seconds=by_key(progress.after_seconds),
        for_seconds=by_key(progress.for_seconds),
        held_since=by_key(progress.held_since),
    )


def load_history(machine: Machine, saved: SavedMachine) -> None:
    """What a machine remembers whether or not it is running."""
    progress = machine.progress
    progress.history = {name: tuple(states) for name, states in saved.history.items()}
    progress.previous = {name: tuple(states) for name, states in saved.previous.items()}
    progress.trails = {name: [tuple(states) for states in trail] for name, trail in saved.trails.items()}


def load_states(machine: Machine, saved: SavedMachine, now: float) -> list[State]:
    """Fills in the progress, and gives the active states for `resume_machine`. New ones begin now."""
    if machine.top.name not in saved.entered_at:
        raise damaged(f"the running machine at `{machine.node.path}` has no start")
    survivors = deepest_first(state for state in machine.top.walk() if state.name in saved.entered_at)
    states = way_in(machine.top, innermost_together(survivors), remembered=lambda state: ())
    progress, active = machine.progress, (machine.top, *states)
    progress.entered_at = {state.name: saved.entered_at.get(state.name, now) for state in active}
    for state in states:
        if state.name not in saved.entered_at:
            progress.previous[state.name] = ()
        if state.name not in saved.entered_at or state.name in saved.unentered:
            progress.unentered.append(state.name)

    def by_path(clocks: Mapping[str, float]) -> dict[str, float]:
        keys = {transition_key(each): each.path for each in _transitions(active)}
        return {path: clocks[key] for key, path in keys.items() if key in clocks}

    progress.after_seconds, progress.for_seconds = by_path(saved.after_seconds), by_path(saved.for_seconds)
    progress.held_since = by_path(saved.held_since)
    return states


def resume_machine(machine: Machine, states: list[State], saved: SavedMachine) -> None:
    machine.resume(states)
    restate_results(machine, set(saved.answered))


def _transitions(states: Iterable[State]) -> list[Transition]:
    return [each for state in states for each in (*state.interrupts, *state.transitions) if not each.disabled]
