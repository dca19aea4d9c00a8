"""Whether a transition's `when`, `for` and `after` hold, and the clocks behind them."""

import math

from behave_studio.language.expressions.templates import TOLERANCE
from behave_studio.language.program import State, Transition
from behave_studio.runtime.machine.progress import MachineProgress
from behave_studio.runtime.run_context import FAULT
from behave_studio.runtime.scope import Scope


class TransitionGuards:
    def __init__(self, progress: MachineProgress, scope: Scope) -> None:
        self.progress, self.scope, self.run = progress, scope, scope.run
        self.timed: dict[Transition, None] = {}
        """The transitions of active states that have a `for`."""
        self.unread: set[Transition] = set()
        """Those whose condition has not been read in this tick."""

    def start_clocks(self, state: State) -> None:
        """A clock that is in `progress` already goes on."""
        progress = self.progress
        for transition in (*state.interrupts, *state.transitions):
            if transition.disabled:
                continue
            for duration, known in (
                (transition.held_for, progress.for_seconds),
                (transition.after, progress.after_seconds),
            ):
                if duration and transition.path not in known:
                    seconds = self.scope.read(transition, duration)
                    known[transition.path] = math.inf if seconds is FAULT else seconds
            if transition.held_for:
                self.timed[transition] = None
                self.unread.add(transition)

    def stop_clocks(self, state: State) -> None:
        progress = self.progress
        for transition in (*state.interrupts, *state.transitions):
            if transition.held_for or transition.after:
                for clocks in (progress.for_seconds, progress.after_seconds, progress.held_since):
                    clocks.pop(transition.path, None)
                self.timed.pop(transition, None)
                self.unread.discard(transition)

    def read_clocks(self) -> None:
        """A `for` counts every tick, also those in which its transition was never considered."""
        for transition in self.timed:
            if transition in self.unread:
                self.hold(transition)

    def hold(self, transition: Transition) -> bool:
        run, progress = self.run, self.progress
        run.state_began = entered_at = progress.entered_at[transition.source.name]
        if transition.when:
            holds = self.scope.read(transition, transition.when) is True
            if transition.held_for:
                self.unread.discard(transition)
                if not holds:
                    progress.held_since.pop(transition.path, None)
                else:
                    since = progress.held_since.setdefault(transition.path, run.time)
                    if not self._lasted(transition, "for", since, progress.for_seconds):
                        return False
            if not holds:
                if run.recorder:
                    run.refuse(transition, "when")
                return False
        return not transition.after or self._lasted(transition, "after", entered_at, progress.after_seconds)

    def _lasted(self, transition: Transition, key: str, since: float, seconds: dict[str, float]) -> bool:
        elapsed, needed = self.run.time - since, seconds[transition.path]
        if elapsed >= needed - TOLERANCE:
            return True
        if self.run.recorder:
            self.run.refuse(transition, key, f"{elapsed:.1f} s of {needed:g} s so far")
        return False
