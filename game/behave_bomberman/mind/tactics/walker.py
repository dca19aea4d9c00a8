"""A player's coming steps: when each one falls, and where they could lead."""

from typing import NamedTuple, Self

from behave_bomberman.rules.phases.movement import lean
from behave_bomberman.rules.pieces import Player
from behave_bomberman.rules.round import Round
from behave_bomberman.rules.units import HALF_TILE, TILE


class Walker(NamedTuple):
    cell: int
    """The tile on whose centre they next can turn."""
    speed: int
    start: int
    """On any tick, they can have walked `tick * speed + start` from that centre."""

    @classmethod
    def of(cls, round: Round, player: Player, delay: int = 0) -> Self:
        """Someone between two tiles is expected to finish the step."""
        cell, offset = player.cell, abs(player.dx + player.dy)
        lead = -offset if offset else 0 if delay else player.carry
        if offset and player.moving and lean(player) == player.facing:
            ahead = cell + round.board.steps[player.facing]
            if round.can_enter(ahead):
                cell, lead = ahead, offset - TILE
        return cls(cell, player.speed, lead - (round.tick + delay) * player.speed)

    def steps_by(self, tick: int) -> int:
        """How many tiles they can have entered by then."""
        steps = (tick * self.speed + self.start + HALF_TILE - 1) // TILE
        return steps if steps > 0 else 0

    def enters(self, steps: int) -> int:
        """The tick from which they count as on the tile so many steps away."""
        return (steps * TILE - HALF_TILE - self.start) // self.speed + 1

    def arrives(self, steps: int) -> int:
        """The tick on which they reach its centre."""
        return -((self.start - steps * TILE) // self.speed)
