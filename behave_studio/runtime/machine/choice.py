"""Which of a machine's transitions fires next."""

import math
from typing import Protocol

from behave_studio.language.expressions.templates import TOLERANCE
from behave_studio.language.program import Expression, State, Transition
from behave_studio.runtime.run_context import FAULT, RunContext
from behave_studio.runtime.scope import Scope


class _MachineState(Protocol):
    """What choosing reads of one agent's machine."""

    run: RunContext
    scope: Scope
    active: list[State]
    entered_at: dict[str, float]
    standing_result: str | None

    def target_of(self, transition: Transition) -> State | None: ...


class TransitionChooser:
    def __init__(self, machine: _MachineState) -> None:
        self.machine, self.run = machine, machine.run
        self.fired: list[Transition] = []
        """In this tick."""
        self.durations: dict[Expression, float] = {}
        """Each `for` and `after` of the active states, worked out on entering."""
        self.held_since: dict[Transition, float] = {}
        self.unread: set[Transition] = set()
        """Those with a `for` whose condition has not been read in this tick."""
        self.timed: dict[Transition, None] = {}

    def begin_tick(self) -> None:
        self.fired.clear()
        if self.timed:
            self.unread = set(self.timed)

    def start_clocks(self, state: State) -> None:
        for transition in (*state.interrupts, *state.transitions):
            for duration in (transition.held_for, transition.after):
                if duration and duration not in self.durations:
                    seconds = self.machine.scope.read(transition, duration)
                    self.durations[duration] = math.inf if seconds is FAULT else seconds
            if transition.held_for:
                self.timed[transition] = None
                self.unread.add(transition)

    def stop_clocks(self, state: State) -> None:
        for transition in (*state.interrupts, *state.transitions):
            for duration in (transition.held_for, transition.after):
                if duration:
                    self.durations.pop(duration, None)
            self.timed.pop(transition, None)
            self.held_since.pop(transition, None)
            self.unread.discard(transition)

    def read_clocks(self) -> None:
        """A `for` counts every tick, also those in which its transition was never considered."""
        for transition in self.timed:
            if transition in self.unread:
                self._holds(transition)

    def choose(self, trigger: str | None = None, answering: State | None = None) -> Transition | None:
        """`trigger` is an event, the result of the state `answering`, or None for neither."""
        active = self.machine.active
        holding: list[Transition] = []
        for owner in active:
            for interrupt in owner.interrupts:
                if (
                    (interrupt.on is None or interrupt.on == trigger)
                    and (not holding or self._is_allowed(interrupt, holding))
                    and self._holds(interrupt)
                ):
                    if interrupt.target in active:
                        holding.append(interrupt)
                        self._mark_blocked(interrupt, "it holds, and keeps the machine where it is")
                        break
                    if not self._would_loop(interrupt):
                        return interrupt
        standing = self.machine.standing_result if trigger is None else None
        for state in (answering,) if answering else active[::-1]:
            for transition in state.transitions:
                on = transition.on
                if (
                    (on == trigger or (standing and on == standing and state is active[-2]))
                    and (not holding or self._is_allowed(transition, holding))
                    and self._holds(transition)
                    and not self._would_loop(transition)
                ):
                    return transition
        return None

    def _is_allowed(self, transition: Transition, holding: list[Transition]) -> bool:
        for held in holding:
            target = self.machine.target_of(transition)
            if target and held.source in transition.source.lineage[:-1] and held.target not in target.lineage:
                assert held.target is not None
                self._mark_blocked(transition, f"the interrupt `{held.label}` keeps it in {held.target.name}")
                return False
        return True

    def _would_loop(self, transition: Transition) -> bool:
        if transition.on not in (None, "success", "failure") or transition not in self.fired:
            return False
        if self.run.recorder and (transition.target or transition.to_previous):
            self.run.recorder.looped(tuple(self.fired[self.fired.index(transition) :]))
        return True

    def _holds(self, transition: Transition) -> bool:
        run = self.run
        run.state_began = entered_at = self.machine.entered_at[transition.source.name]
        if transition.when:
            holds = self.machine.scope.read(transition, transition.when) is True
            if transition.held_for:
                self.unread.discard(transition)
                if not holds:
                    self.held_since.pop(transition, None)
                elif not self._lasted(transition, "for", self.held_since.setdefault(transition, run.time)):
                    return False
            if not holds:
                if run.recorder:
                    run.refuse(transition, "when")
                return False
        return not transition.after or self._lasted(transition, "after", entered_at)

    def _lasted(self, transition: Transition, key: str, since: float) -> bool:
        written = transition.held_for if key == "for" else transition.after
        assert written is not None
        elapsed, needed = self.run.time - since, self.durations[written]
        if elapsed >= needed - TOLERANCE:
            return True
        if self.run.recorder:
            self.run.refuse(transition, key, f"{elapsed:.1f} s of {needed:g} s so far")
        return False

    def _mark_blocked(self, transition: Transition, reason: str) -> None:
        if self.run.recorder:
            self.run.recorder.mark(transition, "blocked", reason)
