"""Joins a debugger to a game's own loop, which has agents but no Match."""

from collections.abc import Iterable
from itertools import count
from time import perf_counter
from weakref import WeakKeyDictionary

from behave_studio.debugger.debugger import Debugger
from behave_studio.runtime.agent import Agent
from behave_studio.runtime.watcher import Watcher, listen

_USUAL_FRAMES_A_SECOND = 60


class LoopTracker:
    def __init__(self, watcher: Watcher | None = None) -> None:
        self.debugger = Debugger(_USUAL_FRAMES_A_SECOND)
        self.keys: dict[Agent, int] = {}
        self.views: set[str] = set()
        """The kinds of view that share it."""
        self._updated_by: set[str] = set()
        """In this frame."""
        self._seconds = 0.0
        self._new_keys = count()
        self._numbers: dict[str, int] = {}
        """By group, the number of its latest agent."""
        self._is_stepping = False
        self._updated_at: float | None = None
        if watcher is not None:
            listen(watcher, self.debugger.reloaded)

    @property
    def is_paused(self) -> bool:
        return self.debugger.playback.paused and not self._is_stepping

    def update(self, agents: Iterable[Agent], view: str = "") -> float:
        """Each view calls it once a frame, with the agents in play. Gives the seconds since the last."""
        if view in self._updated_by or not self._updated_by:
            self._updated_by = set()
            self._begin_frame(agents)
        self._updated_by.add(view)
        return self._seconds

    def let_go(self) -> None:
        """Nothing is traced or paused until the next `update`. Breakpoints and params' values are kept."""
        self._start_over()
        self.debugger.playback.drop_steps()
        self.debugger.playback.resume()

    def _begin_frame(self, agents: Iterable[Agent]) -> None:
        if (in_play := dict.fromkeys(agents)).keys() != self.keys.keys():
            if len(self.keys) > 1 and in_play and in_play.keys().isdisjoint(self.keys):
                self._start_over()
            for gone in [agent for agent in self.keys if agent not in in_play]:
                self.debugger.agents.retire(self.keys.pop(gone))
            for new in [agent for agent in in_play if agent not in self.keys]:
                self._add(new)
        now = perf_counter()
        self._seconds, self._updated_at = now - (self._updated_at or now), now
        self.debugger.update(self._seconds)
        self._is_stepping = self.debugger.playback.take_step()

    def _start_over(self) -> None:
        """A loaded game or a new level has replaced them all. The new ones take their names and keys."""
        self.debugger.agents.clear()
        self.keys.clear()
        self._new_keys, self._numbers = count(), dict.fromkeys(self._numbers, 0)

    def _add(self, agent: Agent) -> None:
        group = "@".join(filter(None, (agent.behaviour.name, agent.preset)))
        number = self._numbers[group] = self._numbers.get(group, 0) + 1
        key = self.keys[agent] = next(self._new_keys)
        self.debugger.add(agent, key, f"{group} {number}", group, list(self._numbers).index(group))


_trackers: WeakKeyDictionary[Watcher, LoopTracker] = WeakKeyDictionary()


def tracker_for(watcher: Watcher | None, view: str) -> LoopTracker:
    """Views of different kinds on one watcher share a tracker, since only one debugger can trace an agent."""
    tracker = _trackers.get(watcher) if watcher else None
    if tracker is None or view in tracker.views:
        tracker = LoopTracker(watcher)
    if watcher:
        _trackers[watcher] = tracker
    tracker.views.add(view)
    return tracker
