"""Weighs a way out against the bombs that opponents might lay next."""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from behave_bomberman.mind.danger.escape import PAUSE, Escape, Move, after_step, after_waiting, moves, pace
from behave_bomberman.mind.danger.extra_bomb import ExtraBombCheck
from behave_bomberman.mind.danger.forecast import Forecast
from behave_bomberman.mind.danger.opponent_reach import bomb_sites, open_ground
from behave_bomberman.rules.commands import Direction
from behave_bomberman.rules.pieces import Player
from behave_bomberman.rules.round import Round
from behave_bomberman.rules.units import TILE

Search = Callable[[Forecast], Escape | None]
"""The way out that a plan leaves, under a forecast."""
FatalBomb = tuple[int, int, int, Player]
"""(cell, tick, steps, opponent): a bomb that would leave no way out, and how far its owner is from there."""


class Threats:
    """An opponent may lay one more bomb, anywhere within `caution` steps, as soon as they could be there."""

    def __init__(self, forecast: Forecast, round: Round, player: Player, caution: int) -> None:
        self.forecast, self._round, self._player, self._caution = forecast, round, player, caution
        self._near = _near_opponents(round, player, caution) if caution > 0 else []
        if self._near:
            self._extra_bomb = ExtraBombCheck(round, forecast, player)
        self._may_wait: dict[int, bool] = {}
        self._ground = 0

    def allow_waiting(self, wait: int) -> bool:
        """A way out is left after standing for `wait` ticks, whichever bomb comes."""
        if wait not in self._may_wait:
            self._may_wait[wait] = self._is_sure(self._waiting(wait))
        return self._may_wait[wait]

    def allow_step(self, direction: Direction) -> bool:
        return self._is_sure(self._stepping(direction, 0))

    def allow(self, move: Move) -> bool:
        """For one of `moves`, whose own way out is known already."""
        if not move.escape.refuges:
            return False
        return not (self._near and any(self._fatal_bombs(self._search_after(move), move.escape)))

    def best_move(self) -> Move:
        """The least risky; among those the quickest to safety, and then the one with most room."""
        board, forecast = self._round.board, self.forecast
        safe = forecast.ground & ~forecast.threatened

        def preference(move: Move) -> tuple[tuple[bool, int], int]:
            return move.escape.rank, -(board.spread(move.escape.refuges) & safe).bit_count()

        options = sorted(moves(forecast, board, self._player, self._round.tick), key=preference)
        # If the quickest way is too risky, a pause only shortens the time left for a longer one.
        options[1:] = sorted(options[1:], key=lambda move: not move.direction)
        options = [move for move in options if move.escape.refuges] or options[:1]
        if len(options) == 1 or not self._near:
            return options[0]
        # Mostly some move has no risk at all, and then the others' need not be added up.
        risky = []
        for move in options:
            bombs = self._fatal_bombs(self._search_after(move), move.escape)
            if (first := next(bombs, None)) is None:
                return move
            risky.append((move, chain([first], bombs)))
        best, least = options[0], math.inf
        for move, fatal in risky:
            if (risk := self._risk(move, fatal, least)) < least:
                best, least = move, risk
        return best

    def _search_after(self, move: Move) -> Search:
        return self._stepping(move.direction, move.delay) if move.direction else self._waiting(PAUSE)

    def _waiting(self, wait: int) -> Search:
        board, player, now = self._round.board, self._player, self._round.tick
        return lambda forecast: after_waiting(forecast, board, player, now, wait)

    def _stepping(self, direction: Direction, delay: int) -> Search:
        board, player, now = self._round.board, self._player, self._round.tick
        return lambda forecast: after_step(forecast, board, player, now, direction, delay)

    def _is_sure(self, search: Search) -> bool:
        escape = search(self.forecast)
        if escape is None or not escape.refuges:
            return False
        return not (self._near and any(self._fatal_bombs(search, escape)))

    def _risk(self, move: Move, bombs: Iterable[FatalBomb], too_much: float) -> float:
        """A near bomb counts for more, and so does one that kills even if it is laid a little late."""
        later = self._search_after(move)
        if not move.direction and not self.forecast.threatened >> self._player.cell & 1:
            # A pause is shorter than a step, which would make putting things off look the safer.
            later = self._waiting(2 * pace(self._player.speed)[1])
        risk = 0.0
        for cell, tick, steps, opponent in bombs:
            late = tick + TILE // opponent.speed * 3 // 4
            risk += (1 if self._leaves_a_way(later, [], cell, late, opponent.reach) else 4) / (1 + steps)
            if risk >= too_much:
                break
        return risk

    def _fatal_bombs(self, search: Search, escape: Escape) -> Iterator[FatalBomb]:
        """`escape` is the way out if no bomb comes. Only a bomb that blocks all known ways is searched."""
        ways = [escape]
        by_reach: dict[int, int] = {}
        tried: list[tuple[int, int]] = []
        for opponent in self._near:
            reach = opponent.reach
            if (suspects := by_reach.get(reach)) is None:
                suspects = by_reach[reach] = self._extra_bomb.of(escape, reach)
            # Where a nearer opponent's bomb is at least as long, this one's adds nothing.
            for other_reach, cells in tried:
                if other_reach >= reach:
                    suspects &= ~cells
            if not suspects:
                continue
            self._ground = self._ground or open_ground(self._round)
            for untried, tick, steps in bomb_sites(
                self._round, self._ground, opponent, self._caution, suspects
            ):
                tried.append((reach, untried))
                while untried:
                    cell = untried.bit_length() - 1
                    untried ^= 1 << cell
                    if not self._leaves_a_way(search, ways, cell, tick, reach):
                        yield cell, tick, steps, opponent

    def _leaves_a_way(self, search: Search, ways: list[Escape], cell: int, laid_at: int, reach: int) -> bool:
        """Whether a way out survives this bomb. If none of `ways` does, it searches for one to add."""
        round, forecast = self._round, self.forecast
        explodes = laid_at + round.timing.fuse
        if forecast.threatened >> cell & 1 and round.rules.chain_reactions:
            for start, end, mask in forecast.deadly:
                if start < explodes and end > laid_at and mask >> cell & 1:
                    explodes = start if start > laid_at else laid_at
        blast = self._extra_bomb.blast(cell, reach)
        for way in ways:
            if self._extra_bomb.leaves_open(way, cell, laid_at, explodes, blast):
                return True
        found = search(
            Forecast(
                (*forecast.deadly, (explodes, explodes + round.timing.flame, blast)),
                (*forecast.barriers, (laid_at, explodes + 1, 1 << cell)),
                forecast.ground,
                forecast.threatened | blast,
            )
        )
        if found is None or not found.refuges:
            return False
        ways.insert(0, found)
        return True


def _near_opponents(round: Round, player: Player, caution: int) -> list[Player]:
    """Nearest first. One who is far off cannot touch a way out. Allies are trusted, or two would freeze."""
    width, near = round.board.width, []
    y, x = divmod(player.cell, width)
    for other in round.living:
        if other is not player:
            gap = abs(other.cell % width - x) + abs(other.cell // width - y)
            if gap <= caution + other.reach + 3 and not other.is_ally_of(player):
                near.append((gap, other.seat, other))
    return [other for _, _, other in sorted(near)]
