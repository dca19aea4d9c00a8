"""The board as it would be after the bot had laid, kicked or thrown a bomb, or done none of those."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from behave_bomberman.mind.body import Body
from behave_bomberman.mind.danger.forecast import NEVER, Forecast, Window, lasting_stops
from behave_bomberman.mind.danger.last_walls import with_last_walls
from behave_bomberman.mind.danger.opponent_reach import next_bomb_at
from behave_bomberman.mind.geometry.masks import distance
from behave_bomberman.mind.tactics.timeline import Timeline
from behave_bomberman.mind.tactics.walker import Walker
from behave_bomberman.rules.board import blast_of, mask_of
from behave_bomberman.rules.commands import DIRECTIONS
from behave_bomberman.rules.pieces import Bomb, Player

STEPS_AHEAD = 6


class SupposedBomb(NamedTuple):
    flames: list[Window]
    """Its own come first, and then those of any bombs that it sets off early. Empty if a wall crushes it."""
    barrier: Window


class Premise:
    def __init__(
        self, me: Body, forecast: Forecast, bombs: Sequence[Bomb], lays: bool = False, takes: int = 0
    ) -> None:
        """`bombs` are those left at rest, and `takes` is the ticks until the bot is free to walk."""
        self.me, self.round, self.bombs, self.takes = me, me.round, bombs, takes
        self.forecast = with_last_walls(me.round, forecast)
        self.lays = lays
        self._stops = lasting_stops(me.round, forecast)
        self._walls = [(start, cells) for start, end, cells in self.forecast.deadly if end == NEVER]
        self._last_fuse = max([bomb.explodes_at for bomb in bombs], default=0)
        self._walks: dict[Player, list[int]] = {}
        self._timelines: dict[tuple[Player, bool], Timeline] = {}

    def timeline(self, player: Player, on_foot: bool = True) -> Timeline:
        """Unless they go `on_foot`, a bomb that they could kick or throw does not bar their way."""
        if (timeline := self._timelines.get((player, on_foot))) is None:
            round, forecast, is_me = self.round, self.forecast, player is self.me.player
            if not on_foot:
                fixed = ~mask_of(bomb.cell for bomb in self.bombs if self._can_shift(player, bomb.cell))
                barriers = tuple((start, end, cells & fixed) for start, end, cells in forecast.barriers)
                forecast = replace(forecast, barriers=barriers)
            bodies = 0 if is_me else self.me.blocking_cells & ~(1 << player.cell)
            walker = Walker.of(round, player, self.takes if is_me else 0)
            timeline = self._timelines[player, on_foot] = Timeline(forecast, walker, round.tick, bodies)
        return timeline

    def walks_of(self, player: Player) -> list[int]:
        """The cells that they could first be on after 0, 1, 2 and more steps."""
        if player not in self._walks:
            timeline = self.timeline(player)
            self._walks[player] = timeline.walks(
                self.round.board.width, 1 << timeline.walker.cell, 0, STEPS_AHEAD
            )
        return self._walks[player]

    def armed_at(self, player: Player) -> int | None:
        """The first tick on which they can lay another bomb. None if that is too far off to plan for."""
        is_spent = self.lays and player is self.me.player and player.bombs_left == 1
        return None if is_spent else next_bomb_at(self.round, player)

    def _can_shift(self, player: Player, cell: int) -> bool:
        """From the side of the bomb that faces them."""
        round, board = self.round, self.round.board
        if player.can_throw and any(round.landing(cell, way) is not None for way in DIRECTIONS):
            return True
        gap = distance(board, player.cell, cell)
        return player.can_kick and any(
            distance(board, player.cell, cell - step) < gap
            and board.floor >> cell - step & 1
            and round.can_slide_to(cell + step)
            for step in board.steps[1:]
        )

    def suppose_bomb(self, cell: int, reach: int, laid_at: int, due: int | None = None) -> SupposedBomb:
        """One more bomb, which goes off on the tick `due`, or by default after a whole fuse."""
        round = self.round
        explodes = laid_at + round.timing.fuse if due is None else due
        here = 1 << cell
        if self.forecast.threatened & here and round.rules.chain_reactions:
            for start, end, cells in self.forecast.deadly:
                if start < explodes and laid_at < end < NEVER and cells & here:
                    explodes = start if start > laid_at else laid_at
        board, stops = round.board, self._stops
        for start, cells in self._walls:
            if start <= explodes:
                stops |= cells
        if stops & here and self._walls:
            return SupposedBomb([], (laid_at, NEVER, here))
        blast = blast_of(board.width, board.solid, stops, cell, reach)
        if explodes < self._last_fuse and round.rules.chain_reactions:
            for bomb in self.bombs:
                if blast >> bomb.cell & 1 and bomb.explodes_at > explodes:
                    blast |= blast_of(board.width, board.solid, stops, bomb.cell, bomb.reach)
        return SupposedBomb([(explodes, explodes + round.timing.flame, blast)], (laid_at, explodes, here))

    def suppose_body(self, cell: int, since: int) -> Window:
        """A player who stands there for as long as they safely can."""
        here, until = 1 << cell, NEVER
        if self.forecast.threatened & here:
            for start, _, cells in self.forecast.deadly:
                if since < start < until and cells & here:
                    until = start
        return since, until, here
