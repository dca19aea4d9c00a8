"""Keeps the garbage collector off the history, which it would take half a second to walk."""

import gc
from collections.abc import Mapping, Sequence

from behave_studio.interpreter import collect_seldom
from behave_studio.match.game import Actor, Command, Happening
from behave_studio.match.match import Match, Observer
from behave_studio.runtime.agent import Agent
from behave_studio.runtime.reload.result import Reload

_FEWEST_DISCARDS, _DISCARDS_AN_AGENT = 400, 4
_QUIET_TICK = 2
"""Of each second. The journal takes its hash on the first."""
_FEWEST_YOUNG = 700
"""Fewer new objects than this are not worth a collection."""


class GcScheduler(Observer):
    """A frozen object is freed by its reference count alone, and an agent's tree is full of cycles.

    So it counts the trees that deaths and reloads discard, and thaws everything once they are many.
    """

    def __init__(self, match: Match) -> None:
        self._match = match
        self._discarded = 0
        gc.unfreeze()  # what a window that was never closed has frozen
        self._usual_thresholds = gc.get_threshold()
        collect_seldom()
        match.observe(self)

    @property
    def is_due(self) -> bool:
        return gc.get_count()[0] > _FEWEST_YOUNG

    def collect_young(self) -> None:
        gc.collect(generation=1)

    def move_to(self, match: Match) -> None:
        self._match.ignore(self)
        self._match = match
        self._sweep()
        match.observe(self)

    def close(self) -> None:
        gc.unfreeze()
        gc.set_threshold(*self._usual_thresholds)

    def round_started(self) -> None:
        if gc.get_freeze_count():
            self._sweep()

    def agent_removed(self, actor: Actor, agent: Agent) -> None:
        self._discarded += 1

    def reloaded(self, seat: int, reload: Reload) -> None:
        if reload.behaviour:
            self._discarded += sum(actor.seat == seat for actor in self._match.actors.values())
            # Collecting would walk the new version and every new tree, in a frame that is full already.
            self._set_aside()

    def stepped(self, commands: Mapping[int, Command], happenings: Sequence[Happening]) -> None:
        if self._match.world.tick % self._match.game.ticks_per_second == _QUIET_TICK:
            self.collect_young()
            self._set_aside()

    def _set_aside(self) -> None:
        if self._discarded >= max(_FEWEST_DISCARDS, _DISCARDS_AN_AGENT * len(self._match.agents)):
            self._sweep()
        gc.freeze()

    def _sweep(self) -> None:
        gc.unfreeze()
        gc.collect()
        self._discarded = 0
