"""When each tile will burn or be blocked, if nobody lays, kicks or throws another bomb."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from behave_bomberman.mind.geometry.masks import distance
from behave_bomberman.rules.board import cells_of, mask_of
from behave_bomberman.rules.commands import STAY
from behave_bomberman.rules.pieces import Bomb
from behave_bomberman.rules.round import Round
from behave_bomberman.rules.units import TICKS_PER_SECOND

NEVER = 1 << 29
"""A tick that no round reaches."""

# In the end walls fill the board, so a bot that looked all the way ahead would find nowhere to go.
_WALL_HORIZON = 3 * TICKS_PER_SECOND

Window = tuple[int, int, int]
"""(start, end, mask): something holds on those cells from tick `start` up to, but not on, tick `end`."""


@dataclass(slots=True, eq=False)
class Forecast:
    deadly: tuple[Window, ...]
    """Flames, and closing walls."""
    barriers: tuple[Window, ...]
    """Bombs, and bricks that are going to crumble."""
    ground: int
    """The cells that are floor, or will be."""
    threatened: int
    """The cells that are deadly now or later."""
    _calm: int | None = field(default=None, init=False)

    @property
    def calm(self) -> int:
        """The cells that can be walked on at any time."""
        if self._calm is None:
            self._calm = self.ground & ~(self.threatened | _union(self.barriers))
        return self._calm

    def first_deadly(self, cell: int) -> int:
        return min([start for start, _, mask in self.deadly if mask >> cell & 1], default=NEVER)

    def is_deadly(self, cell: int, first: int, last: int) -> bool:
        """On any tick from `first` to `last`, both included."""
        return bool(self.threatened >> cell & 1) and _covers(self.deadly, cell, first, last)

    def is_blocked(self, cell: int, first: int, last: int) -> bool:
        return not self.ground >> cell & 1 or _covers(self.barriers, cell, first, last)

    def plus(self, deadly: Sequence[Window], barriers: Sequence[Window]) -> "Forecast":
        return Forecast(
            tuple(dict.fromkeys((*self.deadly, *deadly))),
            tuple(dict.fromkeys((*self.barriers, *barriers))),
            self.ground,
            self.threatened | _union(deadly),
        )


class AssumedBombs(NamedTuple):
    """A bot's "what if": the bombs as they would be once it had acted."""

    grounded: Sequence[Bomb]
    flying: Sequence[Bomb]


def walls_in_sight(round: Round) -> list[tuple[int, int]]:
    closing, horizon = round.closing, round.tick + _WALL_HORIZON
    return closing[: bisect_left(closing, (horizon + 1,))] if closing and closing[0][0] <= horizon else []


def lasting_stops(round: Round, forecast: Forecast) -> int:
    """The bricks that would still stop a later bomb's flames: those that no bomb is going to break."""
    return round.flame_stops & ~forecast.ground


def predict(round: Round, chains: bool = True, bombs: AssumedBombs | None = None) -> Forecast:
    """Exact to the tick, unless a player is in the way of a sliding bomb.

    That player may stay or go, so the forecast then holds the dangers of both.
    """
    grounded, flying = bombs or (round.bombs.values(), round.flying)
    simulation = _BombSimulation(round, chains, grounded, flying, players=0)
    forecast = simulation.play()
    if not simulation.has_slider:
        return forecast
    players, stopped = mask_of([player.cell for player in round.living]), forecast
    if players & simulation.slid_onto:
        stopped = _BombSimulation(round, chains, grounded, flying, players).play()
    both = forecast.plus(stopped.deadly, stopped.barriers)
    return Forecast(both.deadly, both.barriers, both.ground & stopped.ground, both.threatened)


def _covers(windows: Iterable[Window], cell: int, first: int, last: int) -> bool:
    for start, end, mask in windows:  # noqa: SIM110 - the hottest loop of a decision, and `any` is slower
        if start <= last and end > first and mask >> cell & 1:
            return True
    return False


def _union(windows: Iterable[Window]) -> int:
    cells = 0
    for _, _, mask in windows:
        cells |= mask
    return cells


def _copy(bomb: Bomb) -> Bomb:
    return Bomb(
        bomb.id,
        bomb.cell,
        bomb.owner,
        bomb.reach,
        bomb.explodes_at,
        bomb.heading,
        bomb.origin,
        bomb.arrives_at,
    )


class _BombSimulation:
    """Plays the bombs out in the simulation's order, but jumps over the ticks on which none does anything."""

    def __init__(
        self, round: Round, chains: bool, grounded: Iterable[Bomb], flying: Sequence[Bomb], players: int
    ) -> None:
        self._round, self._board, self._timing = round, round.board, round.timing
        self._chains = chains and round.rules.chain_reactions
        self._players = players
        self.has_slider = False
        self.slid_onto = 0
        """The cells on which a player would have stopped a bomb."""
        self._grounded: dict[int, Bomb] = {}
        for bomb in grounded:
            if bomb.heading:
                self.has_slider, bomb = True, _copy(bomb)
            self._grounded[bomb.cell] = bomb
        self._flying = list(map(_copy, flying))
        self._flames = [(blast.began_at, blast.ends_at, blast.mask) for blast in round.blasts]
        self._crumbling = [(0, gone_at, 1 << cell) for cell, gone_at in round.crumbling.items()]
        self._occupied: list[Window] = []
        self._bricks = round.board.bricks
        self._doomed = _union(self._crumbling)
        self._closed = 0
        self._walls_dropped = 0
        self._next_wall = round.closing[0][0] if round.closing else NEVER

    def play(self) -> Forecast:
        grounded, flying, tick = self._grounded, self._flying, self._round.tick + 1
        while grounded or flying:
            self._advance_to(tick)
            soonest = NEVER
            for bomb in grounded.values():
                if bomb.explodes_at < soonest:
                    soonest = bomb.explodes_at
                if bomb.heading and bomb.arrives_at < soonest:
                    soonest = bomb.arrives_at
            for bomb in flying:
                soonest = min(soonest, bomb.arrives_at)
            tick = soonest if soonest > tick else tick + 1
        deadly = self._flames
        for at, cell in walls_in_sight(self._round):
            deadly.append((at, NEVER, 1 << cell))
        barriers = (*self._crumbling, *self._occupied)
        return Forecast(tuple(deadly), barriers, self._board.floor | self._doomed, _union(deadly))

    def _advance_to(self, tick: int) -> None:
        for _, gone_at, bricks in self._crumbling:
            if gone_at <= tick:
                self._bricks &= ~bricks
        if self.has_slider or self._flying:
            self._close_walls(tick - 1)
            self._move_bombs(tick)
        if self._next_wall <= tick:
            self._close_walls(tick)
        while self._grounded and (due := self._due(tick)):
            self._explode(due, tick)

    def _close_walls(self, tick: int) -> None:
        closing = self._round.closing
        while self._next_wall <= tick:
            cell = closing[self._walls_dropped][1]
            self._walls_dropped += 1
            self._next_wall = closing[self._walls_dropped][0] if self._walls_dropped < len(closing) else NEVER
            self._closed |= 1 << cell
            self._bricks &= ~self._closed
            if self._grounded.pop(cell, None):
                self._occupied.append((0, NEVER, 1 << cell))

    def _move_bombs(self, tick: int) -> None:
        for bomb in tuple(self._grounded.values()):
            if bomb.heading and bomb.arrives_at <= tick:
                self._slide(bomb, tick)
        for bomb in tuple(self._flying):
            if bomb.arrives_at <= tick:
                self._land(bomb)

    def _ground(self) -> int:
        return (self._board.floor | self._board.bricks) & ~(self._bricks | self._closed)

    def _slide(self, bomb: Bomb, tick: int) -> None:
        onward = bomb.cell + self._board.steps[bomb.heading]
        if onward in self._grounded or not (self._ground() & ~self._players) >> onward & 1:
            bomb.heading = STAY
            return
        self._vacate([bomb], tick)
        bomb.cell, bomb.arrives_at = onward, tick + self._timing.slide
        self._grounded[onward] = bomb
        self.slid_onto |= 1 << onward

    def _land(self, bomb: Bomb) -> None:
        self._flying.remove(bomb)
        if clear := self._ground() & ~mask_of(self._grounded):
            if not clear >> bomb.cell & 1:
                bomb.cell = min(cells_of(clear), key=lambda cell: distance(self._board, cell, bomb.cell))
            self._grounded[bomb.cell] = bomb

    def _vacate(self, bombs: Sequence[Bomb], tick: int) -> None:
        """A cell is closed from now until its bomb has gone: to step in earlier would change the future."""
        cells = 0
        for bomb in bombs:
            del self._grounded[bomb.cell]
            cells |= 1 << bomb.cell
        self._occupied.append((0, tick + 1, cells))

    def _due(self, tick: int) -> list[Bomb]:
        igniting, due = 0, []
        if self._chains:
            for _, end, mask in self._flames:
                if end > tick:
                    igniting |= mask
        for cell, bomb in self._grounded.items():
            if bomb.explodes_at <= tick or (igniting and igniting >> cell & 1):
                due.append(bomb)
        return due

    def _explode(self, bombs: Sequence[Bomb], tick: int) -> None:
        board, rules, end = self._board, self._round.rules, tick + self._timing.flame
        stops = self._closed | (0 if rules.flames_through_bricks else self._bricks)
        hit = 0
        for bomb in bombs:
            hit |= board.blast(bomb.cell, bomb.reach, stops)
        self._vacate(bombs, tick)
        vanish = rules.bricks_vanish
        self._flames.append((tick, end, hit & ~(self._closed if vanish else stops)))
        broken = hit & self._bricks
        if broken & board.linked:
            broken |= board.linked & self._bricks
        if broken := broken & ~self._doomed:
            self._doomed |= broken
            self._crumbling.append((0, tick + 1 if vanish else end, broken))
