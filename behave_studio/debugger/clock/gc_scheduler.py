"""Chooses when to collect garbage. It freezes the history, which takes half a second to scan."""

import gc
from collections.abc import Callable, Mapping, Sequence

from behave_studio.match.game import Actor, Command, Happening
from behave_studio.match.match import Match, Observer
from behave_studio.runtime.prepared_reload import FEW_AGENTS
from behave_studio.runtime.reload.result import Reload

_FEWEST_DISCARDS, _DISCARDS_AN_AGENT = 400, 4
_QUIET_TICK = 2
"""Of each second. The journal takes its hash on the first."""
_FEWEST_YOUNG = 700
"""Fewer new objects than this are not worth a collection."""


class GcScheduler(Observer):
    """Frozen objects that form cycles, as an agent's tree does, are never freed.

    So it counts the trees that deaths, reloads and playing on discard, and collects once they are many.
    """

    def __init__(self, match: Match, should_wait: Callable[[], bool]) -> None:
        self._match, self._should_wait = match, should_wait
        self._discarded = 0
        self._is_moving = False
        match.observe(self)

    @property
    def is_due(self) -> bool:
        return gc.get_count()[0] > _FEWEST_YOUNG and not self._should_wait()

    def collect_young(self) -> None:
        gc.collect(generation=1)

    def freeze_young(self) -> None:
        self.collect_young()
        self._freeze()

    def move_to(self, match: Match) -> None:
        self._match.ignore(self)
        self._discarded += 2 * len(self._match.agents)  # and perhaps those of a past map
        self._match, self._is_moving = match, True
        match.observe(self)
        self._is_moving = False

    def round_started(self) -> None:
        if not self._is_moving and gc.get_freeze_count():
            self._collect_all()

    def agent_removed(self, actor: Actor, agent: object) -> None:
        self._discarded += 1

    def reloaded(self, seat: int, reload: Reload) -> None:
        if reload.behaviour:
            # The old trees are taken apart, but not the old version, which is as large as a few of them.
            agents = sum(actor.seat == seat for actor in self._match.actors.values())
            self._discarded += min(agents, FEW_AGENTS)
            # Collecting would walk the new version and every new tree, in a frame that is full already.
            self._freeze()

    def stepped(self, commands: Mapping[int, Command], happenings: Sequence[Happening]) -> None:
        if (
            self._match.world.tick % self._match.game.ticks_per_second == _QUIET_TICK
            and not self._should_wait()
        ):
            self.freeze_young()

    def _freeze(self) -> None:
        if self._discarded >= max(_FEWEST_DISCARDS, _DISCARDS_AN_AGENT * len(self._match.agents)):
            self._collect_all()
        gc.freeze()

    def _collect_all(self) -> None:
        gc.unfreeze()
        gc.collect()
        self._discarded = 0
