"""Weighs a way out against the bombs that opponents might lay next."""

import math
from collections.abc import Callable, Iterator
from functools import cached_property

from behave_bomberman.mind.forecast import Forecast
from behave_bomberman.mind.masks import distance
from behave_bomberman.mind.outlook import Outlook
from behave_bomberman.mind.safety import PAUSE, Escape, Move, after_step, after_waiting, moves, pace
from behave_bomberman.mind.waves import Wave
from behave_bomberman.rules.board import cells_of, mask_of
from behave_bomberman.rules.commands import Direction
from behave_bomberman.rules.pieces import Player
from behave_bomberman.rules.round import Round
from behave_bomberman.rules.units import TILE

Search = Callable[[Forecast], Escape | None]
"""The way out that a plan leaves, under a forecast."""


class Threats:
    """An opponent may lay one more bomb, anywhere within `caution` steps, as soon as they could be there."""

    def __init__(
        self, forecast: Forecast, round: Round, outlook: Outlook, player: Player, caution: int
    ) -> None:
        self._outlook = outlook
        self.forecast, self._round, self._player, self._caution = forecast, round, player, caution
        self._stops = round.flame_stops & ~forecast.ground
        self._supposed: dict[tuple[int, int, int], Forecast] = {}
        self._blasts: dict[tuple[int, int], int] = {}
        self._may_wait: dict[int, bool] = {}

    def allow_waiting(self, wait: int) -> bool:
        """A way out is left after standing for `wait` ticks, whichever bomb comes."""
        if wait not in self._may_wait:
            self._may_wait[wait] = self._is_sure(self._waiting(wait))
        return self._may_wait[wait]

    def allow_step(self, direction: Direction, delay: int = 0) -> bool:
        return self._is_sure(self._stepping(direction, delay))

    def best_move(self) -> Move:
        """The least risky; among those the quickest to safety, and then the one with most room."""
        board, forecast = self._round.board, self.forecast

        def preference(move: Move) -> tuple[tuple[bool, int], int]:
            room = board.spread(move.escape.refuges) & forecast.ground & ~forecast.threatened
            return move.escape.rank, -room.bit_count()

        options = sorted(moves(forecast, board, self._player, self._round.tick), key=preference)
        # If the quickest way is too risky, a pause only shortens the time left for a longer one.
        options[1:] = sorted(options[1:], key=lambda move: not move.direction)
        best, least = options[0], math.inf
        for move in options:
            if move.escape.refuges and least and (risk := self._risk(move)) < least:
                best, least = move, risk
        return best

    def _waiting(self, wait: int) -> Search:
        board, player, now = self._round.board, self._player, self._round.tick
        return lambda forecast: after_waiting(forecast, board, player, now, wait)

    def _stepping(self, direction: Direction, delay: int) -> Search:
        board, player, now = self._round.board, self._player, self._round.tick
        return lambda forecast: after_step(forecast, board, player, now, direction, delay)

    def _is_sure(self, search: Search) -> bool:
        escape = search(self.forecast)
        return escape is not None and bool(escape.refuges) and not any(self._fatal_bombs(search, escape))

    def _risk(self, move: Move) -> float:
        """A near bomb counts for more, and so does one that kills even if its layer is a little late."""
        search = later = (
            self._stepping(move.direction, move.delay) if move.direction else self._waiting(PAUSE)
        )
        if not move.direction and not self.forecast.threatened >> self._player.cell & 1:
            # A pause is shorter than a step, which would make putting things off look the safer.
            later = self._waiting(2 * pace(self._player.speed)[1])
        risk = 0.0
        for cell, wave in self._fatal_bombs(search, move.escape):
            late = wave._replace(tick=wave.tick + TILE // wave.opponent.speed * 3 // 4)
            risk += (1 if self._way_out(later, cell, late) else 4) / (1 + wave.steps)
        return risk

    def _fatal_bombs(self, search: Search, escape: Escape) -> Iterator[tuple[int, Wave]]:
        """`escape` is the way out if no bomb comes. Only one that spoils every known way needs a search."""
        tried: dict[int, int] = {}
        for waves in self._waves:
            reach, spoilers = waves[0].opponent.reach, self._spoilers(escape, waves)
            # Where a nearer opponent's bomb is at least as long, this one's adds nothing.
            for other_reach, cells in tried.items():
                spoilers &= ~cells if other_reach >= reach else -1
            for wave in waves:
                untried = wave.cells
                tried[reach] = tried.get(reach, 0) | untried
                while untried := untried & spoilers:
                    cell = untried.bit_length() - 1
                    untried ^= 1 << cell
                    if other_way := self._way_out(search, cell, wave):
                        spoilers &= self._spoilers(other_way, waves)
                    else:
                        yield cell, wave

    def _spoilers(self, escape: Escape, waves: list[Wave]) -> int:
        """Where that opponent's bomb could block this way out, or burn someone who takes it."""
        board, reach = self._round.board, waves[0].opponent.reach
        route = mask_of(escape.route(board))
        spoilers = route | self._blast((escape.refuges & -escape.refuges).bit_length() - 1, reach)
        # A bomb catches a walker only if the walk outlasts its fuse, or another bomb sets it off.
        early = -1 if escape.tick >= waves[0].tick + self._round.timing.fuse else self.forecast.threatened
        if early:
            for cell in cells_of(route | 1 << self._player.cell):
                spoilers |= early & self._blast(cell, reach)
        return spoilers

    def _blast(self, cell: int, reach: int) -> int:
        if (cell, reach) not in self._blasts:
            self._blasts[cell, reach] = self._round.board.blast(cell, reach, self._stops)
        return self._blasts[cell, reach]

    def _way_out(self, search: Search, cell: int, wave: Wave) -> Escape | None:
        key = cell, wave.tick, wave.opponent.reach
        if key not in self._supposed:
            self._supposed[key] = self._with_bomb(*key)
        found = search(self._supposed[key])
        return found if found and found.refuges else None

    def _with_bomb(self, cell: int, laid_at: int, reach: int) -> Forecast:
        round, (deadly, barriers, ground, threatened) = self._round, self.forecast
        explodes = laid_at + round.timing.fuse
        if round.rules.chain_reactions and threatened >> cell & 1:
            lit = [start for start, end, mask in deadly if mask >> cell & 1 and end > laid_at]
            explodes = max(laid_at, min([explodes, *lit]))
        blast = self._blast(cell, reach)
        flames = (explodes, explodes + round.timing.flame, blast)
        return Forecast(
            (*deadly, flames), (*barriers, (laid_at, explodes + 1, 1 << cell)), ground, threatened | blast
        )

    @cached_property
    def _waves(self) -> list[list[Wave]]:
        """For each opponent who matters, nearest first. One who is far off cannot touch a way out."""
        round, cell, caution = self._round, self._player.cell, self._caution
        others = [other for other in round.living if other is not self._player] if caution > 0 else []
        gaps = {other: distance(round.board, other.cell, cell) for other in others}
        near = [
            other for other in sorted(gaps, key=gaps.__getitem__) if gaps[other] <= caution + other.reach + 3
        ]
        return [waves for other in near if (waves := self._outlook.waves(other, caution))]
