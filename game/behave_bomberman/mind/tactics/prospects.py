"""What follows from one premise, for each cell that the bot could be on next."""

from behave_bomberman.mind.danger.escape import Escape, way_out_of
from behave_bomberman.mind.tactics.premise import Premise
from behave_bomberman.mind.tactics.risk import Risks
from behave_bomberman.mind.tactics.room import allys_room, own_room, room_of
from behave_bomberman.mind.tactics.traps import steps_to_trap
from behave_bomberman.rules.pieces import Player


class Prospects:
    """Each search answers for all the cells at once, and runs only when it is first asked for."""

    def __init__(self, premise: Premise, cells: list[int]) -> None:
        self.premise, self._cells = premise, cells
        self._risks: Risks | None = None
        self._rooms: dict[tuple[Player, bool], dict[int, int]] = {}
        self._traps: dict[Player, dict[int, int]] = {}
        self._ways_out: dict[Player, Escape] = {}

    def risk(self, cell: int) -> float:
        if self._risks is None:
            self._risks = Risks(self.premise)
        return self._risks.of(cell)

    def room(self, player: Player, cell: int, on_foot: bool) -> int:
        on_foot = on_foot or not (player.can_kick or player.can_throw)
        if (rooms := self._rooms.get((player, on_foot))) is None:
            premise, cells = self.premise, self._cells
            if player is premise.me.player:
                masks = own_room(premise, cells, on_foot)
            elif player.is_ally_of(premise.me.player):
                masks = allys_room(premise, player, cells, on_foot)
            else:
                masks = room_of(premise, player, cells, on_foot)
            rooms = self._rooms[player, on_foot] = dict(zip(cells, map(int.bit_count, masks), strict=True))
        return rooms[cell]

    def steps_to_trap(self, victim: Player, cell: int) -> int | None:
        if victim not in self._traps:
            self._traps[victim] = steps_to_trap(self.premise, victim, self._cells)
        return self._traps[victim].get(cell)

    def way_out_of(self, other: Player) -> Escape:
        if other not in self._ways_out:
            round = self.premise.round
            self._ways_out[other] = way_out_of(self.premise.forecast, round.board, other, round.tick)
        return self._ways_out[other]
