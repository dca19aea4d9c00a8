"""Where history, `previous` and `back` lead: what is noted at each change, and how it is read."""

from collections.abc import Iterable, Mapping, Sequence

from behave_studio.language.program import State, Transition
from behave_studio.runtime.machine.progress import MachineProgress, Names
from behave_studio.runtime.machine.routes import deepest_first, innermost_together


class Returns:
    def __init__(self, progress: MachineProgress, states: Mapping[str, State]) -> None:
        self.progress, self.states = progress, states

    def targets(self, transition: Transition) -> Sequence[State]:
        """Where it would lead now. With nowhere to return to, that is the start of its region."""
        if not transition.returns:
            return transition.targets
        source, region = transition.source, transition.source.enclosing_region
        if transition.returns == "previous":
            names = self.progress.previous.get(source.name, ())
        else:
            place = self._place_on_trail(source)
            names = () if place is None else self.progress.trails[region.name][place]
        return self._resumable(names, region) or region.initial or region.children

    def remembered(self, state: State) -> Sequence[State]:
        """What its history resumes."""
        innermost = self._resumable(self.progress.history.get(state.name, ()), state)
        if state.history == "deep":
            return innermost
        return () if state.has_regions else [each.lineage[len(state.lineage)] for each in innermost]

    def note_leaving(self, leaving: Iterable[State], before: Sequence[State]) -> None:
        for state in leaving:
            if state.history:
                self.progress.history[state.name] = _inside(state, before)

    def note_entering(
        self, entering: Sequence[State], before: Sequence[State], transition: Transition | None
    ) -> None:
        is_going_back = transition is not None and transition.returns == "back" and self._unwind(transition)
        were_active: dict[State, Names] = {}
        for state in entering:
            region = state.enclosing_region
            if (names := were_active.get(region)) is None:
                names = were_active[region] = _inside(region, before)
            # A state that re-enters itself still came from wherever it came from the first time.
            if state.name not in names:
                self.progress.previous[state.name] = names
                # A trail has a step for each change of the innermost state that is the region's own.
                if (state.has_regions or not state.children) and not state.is_region:
                    self._extend_trail(region, names, state, is_going_back)

    def _unwind(self, transition: Transition) -> bool:
        place = self._place_on_trail(transition.source)
        if place is not None:
            del self.progress.trails[transition.source.enclosing_region.name][place:]
        return place is not None

    def _extend_trail(self, region: State, left: Names, arrived: State, is_going_back: bool) -> None:
        trail = self.progress.trails.setdefault(region.name, [])
        if not is_going_back:
            if left:
                trail.append(left)
            else:
                trail.clear()
        for state in arrived.lineage[: len(region.lineage) - 1 : -1]:
            if state.name in left:
                return
            for place, names in enumerate(trail):
                if state.name in names:
                    del trail[place:]
                    return

    def _place_on_trail(self, source: State) -> int | None:
        """Of the last step from before `source` was entered, passing over any that a reload has emptied."""
        region = source.enclosing_region
        trail = self.progress.trails.get(region.name, ())
        for place in reversed(range(len(trail))):
            if source.name not in trail[place] and self._resumable(trail[place], region):
                return place
        return None

    def _resumable(self, names: Names, owner: State) -> list[State]:
        states = (self.states[name] for name in names if name in self.states)
        inside = (state for state in states if not state.final and owner in state.lineage[:-1])
        return innermost_together(deepest_first(inside))


def _inside(owner: State, states: Sequence[State]) -> Names:
    return tuple([state.name for state in states if state is not owner and owner in state.lineage])
