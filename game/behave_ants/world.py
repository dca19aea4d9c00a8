"""One round: joins the meadow to the bots that live in it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from behave_ants.hidden import MOST_CREATURES, Hidden, HiddenTurns
from behave_ants.meadow import simulation
from behave_ants.meadow.describing import describe_meadow
from behave_ants.meadow.exact import hide
from behave_ants.meadow.outlook import outlook_of
from behave_ants.meadow.snapshots import SnapshotTaker
from behave_ants.meadow.state import Meadow
from behave_ants.mind.turns import BotTurns
from behave_ants.settings import TICKS_PER_SECOND
from behave_ants.snapshot import ANT_SEAT, COLONY_SEAT, Snapshot
from behave_studio.plugin import Actor, Happening, Outlook, Result, Turn


class AntsWorld:
    def __init__(self, meadow: Meadow, seats: int, turns: HiddenTurns | None = None) -> None:
        self._meadow, self._seats = meadow, seats
        self._turns = BotTurns(meadow, turns)
        self._snapshots = SnapshotTaker(meadow)
        self._result: Result | None = None

    @property
    def tick(self) -> int:
        return self._meadow.tick

    def actors(self) -> Sequence[Actor]:
        return self._turns.actors

    def turns(self, bots: Collection[int]) -> Iterable[Turn]:
        return self._turns.turns(bots)

    def commands(self) -> dict[int, Any]:
        return self._turns.commands()

    def step(self, commands: Mapping[int, Any]) -> Sequence[Happening]:
        meadow = self._meadow
        simulation.step(meadow, commands)
        self._turns.observe()
        if self._result is None and (winner := meadow.winner) is not None:
            won = winner == ANT_SEAT
            notable = () if meadow.ant_ids.size else ((ANT_SEAT, "wiped out"),)
            allies = frozenset([COLONY_SEAT] if won else [])
            self._result = Result(winner, frozenset(), self.counters(), notable=notable, allies=allies)
        return meadow.happenings

    def result(self) -> Result | None:
        return self._result

    def counters(self) -> tuple[Mapping[str, float], ...]:
        """The round's figures, which are the same for every seat."""
        return ({**self._meadow.counters(), "seconds": self.tick / TICKS_PER_SECOND},) * self._seats

    def describe(self) -> Mapping[str, Any]:
        meadow = self._meadow
        if len(meadow.creatures) > MOST_CREATURES:
            return describe_meadow(meadow)
        hidden = Hidden(meadow=hide(meadow), turns=self._turns.describe())
        return describe_meadow(meadow) | {"hidden": hidden.packed()}

    def outlook(self, actor: int) -> Outlook:
        return outlook_of(self._meadow, self._meadow.creatures[actor])

    def checkpoint_constants(self) -> Iterable[object]:
        return self._meadow.terrain, self._meadow.ground, self._meadow.rules

    def state_hash(self) -> str:
        return simulation.state_hash(self._meadow)

    def snapshot(self) -> Snapshot:
        return self._snapshots.snapshot()
