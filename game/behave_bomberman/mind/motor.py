"""Turns a decision into the commands of each tick, until the bot next stands on a tile's centre."""

from behave_bomberman.rules.commands import BOMB, OPPOSITE, STAY, THROW, TO_CENTRE, Command, Direction
from behave_bomberman.rules.phases.bombs import can_kick
from behave_bomberman.rules.phases.movement import lean
from behave_bomberman.rules.pieces import Player
from behave_bomberman.rules.round import Round


class Motor:
    def __init__(self, round: Round, player: Player) -> None:
        self._round, self._player = round, player
        self.tried: tuple[int, Direction] | None = None
        """The cell and way of the step that it has set off on since the last decision."""
        self.failed_step: Direction = STAY
        """The way of the last decision's step, if that left the bot on the same tile. Otherwise STAY."""
        self.start_decision()

    def enter(self, round: Round, player: Player) -> None:
        self._round, self._player = round, player

    def start_decision(self) -> None:
        cell, direction = self.tried or (None, STAY)
        self.tried, self.failed_step = None, direction if cell == self._player.cell else STAY
        self.bomb_at: int | None = None
        """The tick of the decision that lays a bomb."""
        self._direction = STAY
        self._throws = False
        self._starts_at = 0

    def lay_bomb(self) -> None:
        self.bomb_at = self._round.tick

    def step(self, direction: Direction, delay: int = 0) -> None:
        self._direction, self._throws, self._starts_at = direction, False, self._round.tick + delay

    def throw(self, direction: Direction) -> None:
        self.step(direction)
        self._throws = True

    @property
    def plan(self) -> tuple[Direction, int, bool]:
        """The way, the tick on which it sets off, and whether that is a throw."""
        return self._direction, self._starts_at, self._throws

    @plan.setter
    def plan(self, plan: tuple[Direction, int, bool]) -> None:
        self._direction, self._starts_at, self._throws = plan

    @property
    def laying_bomb(self) -> bool:
        return self.bomb_at == self._round.tick

    @property
    def has_set_off(self) -> bool:
        return self._direction != STAY and self._round.tick > self._starts_at

    def command(self) -> Command:
        round, player = self._round, self._player
        if not player.alive:
            return STAY
        if player.dx or player.dy:
            return self._way_to_a_centre() | TO_CENTRE
        command = BOMB if self.bomb_at == round.tick else STAY
        if self._direction and round.tick == self._starts_at:
            command |= self._direction | TO_CENTRE | (THROW if self._throws else 0)
            # A throw or a kick need not move the player, and in some engines neither does a turn with a bomb.
            if not command & (BOMB | THROW) and not can_kick(round, player, self._direction):
                self.tried = player.cell, self._direction
        return command

    def _way_to_a_centre(self) -> Direction:
        """Finish the step. Turn back if its tile was taken meanwhile, or if it only aimed a throw."""
        round, side = self._round, lean(self._player)
        ahead = self._player.cell + round.board.steps[side]
        if side == self._direction and not self._throws and round.can_enter(ahead):
            return side
        self._direction = OPPOSITE[side]
        return self._direction
