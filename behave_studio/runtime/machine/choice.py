"""Which of a machine's transitions fire next."""

from collections.abc import Sequence

from behave_studio.language.compile.machines import RESULTS
from behave_studio.language.program import State, Transition
from behave_studio.runtime.machine.guards import TransitionGuards
from behave_studio.runtime.machine.returns import Returns
from behave_studio.runtime.machine.routes import domains_of


class TransitionChooser:
    def __init__(self, guards: TransitionGuards, returns: Returns) -> None:
        self.guards, self.returns, self.progress, self.run = guards, returns, guards.progress, guards.run
        self.fired: list[Transition] = []
        """In this tick."""
        self.spent: set[Transition] = set()
        """Those that fired in this tick with no event, and so may not again."""
        self._interrupts: list[Transition] = []
        self._ways_out: list[list[Transition]] = []
        """For each innermost active state, its transitions and then those of the states around it."""

    def look_from(self, active: Sequence[State], innermost: Sequence[State]) -> None:
        """Call after each change, so that a tick with none has only lists to run through."""
        self._interrupts = [each for state in active for each in state.interrupts if not each.disabled]
        self._ways_out = [
            [each for state in reversed(leaf.lineage) for each in state.transitions if not each.disabled]
            for leaf in innermost
        ]

    def note_fired(self, transition: Transition, trigger: str | None) -> None:
        self.fired.append(transition)
        if not _is_by_event(transition, trigger):
            self.spent.add(transition)

    def choose(self, trigger: str | None = None, answering: State | None = None) -> Sequence[Transition]:
        """`trigger` is an event, the result of the activity of the state `answering`, or None for neither."""
        holding: list[Transition] = []
        for interrupt in self._interrupts:
            if (
                (not interrupt.on or trigger in interrupt.on)
                and (not holding or self._is_allowed(interrupt, holding))
                and self.guards.hold(interrupt)
            ):
                if all(target.name in self.progress.entered_at for target in interrupt.targets):
                    holding.append(interrupt)
                    self._mark_blocked(interrupt, "it holds, and keeps the machine where it is")
                elif not self._would_loop(interrupt, trigger):
                    return (interrupt,)
        ways_out = self._ways_out
        if answering:
            ways_out = [[each for each in answering.transitions if not each.disabled]]
        results = self.progress.results
        picks: list[Transition] = []
        tried: set[Transition] | None = set() if len(ways_out) > 1 else None
        for transitions in ways_out:
            for transition in transitions:
                if tried is not None:
                    # An earlier region has looked outward from here, so its pick is this region's too.
                    if transition in tried:
                        break
                    tried.add(transition)
                on = transition.on
                if (
                    (trigger in on if trigger else not on or results.get(transition.source.name) in on)
                    and (not holding or self._is_allowed(transition, holding))
                    and self.guards.hold(transition)
                    and not self._would_loop(transition, trigger)
                ):
                    picks.append(transition)
                    break
        return self._without_conflicts(picks) if len(picks) > 1 else picks

    def _without_conflicts(self, picks: list[Transition]) -> list[Transition]:
        domains = {pick: self._domains(pick) for pick in picks}
        # Mostly each pick stays in its own region, which is quicker to see than by trying every pair.
        every = [domain for each in domains.values() for domain in each]
        above = {state for domain in every for state in domain.lineage[:-1]}
        if len(set(every)) == len(every) and above.isdisjoint(every):
            return picks
        kept: list[Transition] = []
        for pick in picks:
            rivals = [other for other in kept if _overlap(domains[pick], domains[other])]
            winner = next((other for other in rivals if not other.source.contains(pick.source)), None)
            if winner:
                self._mark_beaten(pick, winner)
                continue
            for rival in rivals:
                kept.remove(rival)
                self._mark_beaten(rival, pick)
            kept.append(pick)
        return kept

    def _domains(self, transition: Transition) -> list[State]:
        targets = self.returns.targets(transition)
        return domains_of(transition, targets, self.progress.entered_at) if targets else []

    def _is_allowed(self, transition: Transition, holding: list[Transition]) -> bool:
        """An interrupt that holds keeps the machine in its targets. Other regions go on."""
        if transition.is_interrupt:
            earlier = (held for held in holding if held.source is transition.source)
            if not all(self._spares(transition, kept) for held in earlier for kept in held.targets):
                return False
        targets = self.returns.targets(transition)
        for held in holding:
            if targets and held.source in transition.source.lineage[:-1]:
                for kept in held.targets:
                    if not (any(map(kept.contains, targets)) or self._spares(transition, kept)):
                        self._mark_blocked(
                            transition, f"the interrupt `{held.label}` keeps it in {kept.name}"
                        )
                        return False
        return True

    def _spares(self, transition: Transition, state: State) -> bool:
        """It changes only regions other than the state's."""
        if not all(map(state.is_orthogonal_to, self.returns.targets(transition))):
            return False
        return not any(domain.contains(state) for domain in self._domains(transition))

    def _would_loop(self, transition: Transition, trigger: str | None) -> bool:
        if transition not in self.spent or _is_by_event(transition, trigger):
            return False
        if self.run.recorder and transition.moves:
            self.run.recorder.looped(tuple(self.fired[self.fired.index(transition) :]))
        return True

    def _mark_beaten(self, loser: Transition, winner: Transition) -> None:
        rule = "lies further in" if loser.source.contains(winner.source) else "comes first"
        way = f"the way from {winner.source.name} to {winner.target_name}"
        self._mark_blocked(loser, f"{way} leaves the same states, and {rule}")

    def _mark_blocked(self, transition: Transition, reason: str) -> None:
        if self.run.recorder:
            self.run.recorder.mark(transition, "blocked", reason)


def _is_by_event(transition: Transition, trigger: str | None) -> bool:
    return trigger in transition.on and trigger not in RESULTS


def _overlap(ours: list[State], theirs: list[State]) -> bool:
    return any(one.contains(other) or other.contains(one) for one in ours for other in theirs)
