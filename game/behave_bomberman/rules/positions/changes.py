"""What happened between one position and the next, as the events that a match would have had."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from behave_bomberman.rules.board import cells_of, mask_of
from behave_bomberman.rules.commands import STAY
from behave_bomberman.rules.phases.deaths import culprit
from behave_bomberman.rules.pieces import Blast, Bomb, EventKind, Player, RoundEvent
from behave_bomberman.rules.positions.bomb_tracking import all_bombs, keep_identities, pair_bombs
from behave_bomberman.rules.round import Round


class PositionHistory:
    """Follows one round through its positions. What came and went between two of them is not seen."""

    def __init__(self, first: Round) -> None:
        self._before = self._after = first
        self.blasts: list[Blast] = []
        """Those of the bombs that were seen to go off, until their flames are out."""
        self._owners = {bomb: bomb.owner for bomb in all_bombs(first)}
        """Also where the positions name no owner, if the bomb was seen to be laid."""

    def advance(self, after: Round, elapsed: int) -> list[RoundEvent]:
        """The events of the last `elapsed` ticks. `after` gets the seats that it lacks, and its old bombs."""
        before = self._before = self._after
        self._after = after
        _keep_seats(before, after)
        if (before.board.width, before.board.height) != (after.board.width, after.board.height):
            self.blasts, self._owners = [], {bomb: bomb.owner for bomb in all_bombs(after)}
            return []
        pairs = pair_bombs(before, after, elapsed)
        handled = list(self._handlings(pairs))
        fresh = [self._blast(bomb) for bomb in self._exploded(pairs)]
        unburnt = 0 if after.rules.bricks_vanish else before.flame_stops & ~after.burning
        self.blasts = [
            *(blast for blast in self.blasts if blast.mask & after.burning == blast.mask & after.board.floor),
            *(blast._replace(mask=blast.mask & ~unburnt) for blast in fresh),
        ]
        events = [
            *handled,
            *self._sudden_death(),
            *(RoundEvent(EventKind.BOMB_EXPLODED, blast.cell, blast.owner) for blast in fresh),
            *self._broken_bricks(fresh),
            *self._hits(),
            *self._item_changes(fresh),
        ]
        keep_identities(after, pairs)
        return events

    def _handlings(self, pairs: dict[Bomb, Bomb]) -> Iterator[RoundEvent]:
        for bomb in all_bombs(self._after):
            if (old := pairs.get(bomb)) is None:
                owner = self._nearest(bomb.cell, self._before.living) if bomb.owner is None else bomb.owner
                self._owners[bomb] = owner
                old = replace(bomb, cell=self._laid_on(bomb, owner), heading=STAY)
                yield RoundEvent(EventKind.BOMB_PLACED, old.cell, owner)
            if event := self._kick_or_throw(old, bomb):
                yield event

    def _laid_on(self, bomb: Bomb, owner: int | None) -> int:
        """A bomb may be kicked or thrown before any position shows it."""
        before, after = self._before, self._after
        is_moving = bomb.heading or bomb in after.flying
        if owner is None or owner >= len(before.players) or not is_moving:
            return bomb.cell
        return before.players[owner].cell

    def _kick_or_throw(self, old: Bomb, new: Bomb) -> RoundEvent | None:
        before, after, board = self._before, self._after, self._after.board
        if old in before.flying:
            return None
        if new not in after.flying and (old.heading or (new.cell == old.cell and not new.heading)):
            return None
        step = board.width if abs(new.cell - old.cell) >= board.width else 1
        step *= 1 if new.cell > old.cell else -1
        kickers = [player for player in before.living if player.can_kick]
        throwers = [player for player in before.living if player.can_throw]
        over_a_wall = mask_of(range(old.cell, new.cell, step)) & board.walls
        is_underfoot = any(player.cell == old.cell for player in throwers)
        if new in after.flying or (not new.heading and (over_a_wall or is_underfoot or not kickers)):
            thrower = self._nearest(old.cell if is_underfoot else old.cell - step, throwers)
            return RoundEvent(EventKind.BOMB_THROWN, old.cell, thrower)
        return RoundEvent(EventKind.BOMB_KICKED, old.cell, self._nearest(old.cell - step, kickers))

    def _exploded(self, pairs: dict[Bomb, Bomb]) -> list[Bomb]:
        """A bomb under a closing wall is gone without a blast."""
        gone = [bomb for bomb in all_bombs(self._before) if bomb not in pairs.values()]
        return [bomb for bomb in gone if not self._after.board.solid >> bomb.cell & 1]

    def _blast(self, bomb: Bomb) -> Blast:
        """With the bricks that it hit in its mask."""
        after = self._after
        stops = self._before.flame_stops & ~(mask_of(self._before.crumbling) & after.board.floor)
        hit = after.board.blast(bomb.cell, bomb.reach, stops)
        return Blast(bomb.cell, self._owners.pop(bomb), hit, after.tick, after.tick + after.timing.flame)

    def _sudden_death(self) -> Iterator[RoundEvent]:
        if self._after.in_sudden_death and not self._before.in_sudden_death and self._before.closing:
            yield RoundEvent(EventKind.SUDDEN_DEATH, self._before.closing[0][1])

    def _broken_bricks(self, blasts: list[Blast]) -> Iterator[RoundEvent]:
        before, after = self._before, self._after
        standing, linked = before.board.bricks & ~mask_of(before.crumbling), before.board.linked
        for cell in cells_of(standing & (after.board.floor | mask_of(after.crumbling))):
            struck = linked if linked >> cell & 1 else 1 << cell
            owner = next((blast.owner for blast in blasts if blast.mask & struck), None)
            yield RoundEvent(EventKind.BRICK_DESTROYED, cell, owner)

    def _hits(self) -> Iterator[RoundEvent]:
        after = self._after
        for was, player in zip(self._before.players, after.players, strict=False):
            if was.alive and player.lives < was.lives:
                kind = EventKind.LIFE_LOST if player.alive else EventKind.PLAYER_DIED
                yield RoundEvent(kind, player.cell, player.seat, by=self._culprit(player))

    def _culprit(self, victim: Player) -> int | None:
        after, here = self._after, 1 << victim.cell
        if after.board.solid & here:
            return None
        # A player who has left the position may have taken one more step.
        for place in (here, after.board.spread(here)):
            owners = [blast.owner for blast in (*self.blasts, *after.blasts) if blast.mask & place]
            if hurting := [owner for owner in owners if after.flames_hurt(owner, victim)]:
                return culprit(victim, hurting)
        return None

    def _item_changes(self, blasts: list[Blast]) -> Iterator[RoundEvent]:
        before, after = self._before, self._after
        for cell, item in before.items.items():
            if after.items.get(cell) is item or after.board.solid >> cell & 1:
                continue
            blast = next((blast for blast in blasts if blast.mask >> cell & 1), None)
            if blast and cell in before.flammable_items:
                yield RoundEvent(EventKind.ITEM_BURNED, cell, blast.owner, item)
            else:
                yield RoundEvent(EventKind.ITEM_TAKEN, cell, self._nearest(cell, after.living), item)
        for cell, item in after.items.items():
            if before.items.get(cell) is not item:
                yield RoundEvent(EventKind.ITEM_APPEARED, cell, item=item)

    def _nearest(self, cell: int, among: Iterable[Player]) -> int | None:
        board = self._after.board
        x, y = board.tile(cell)

        def distance(player: Player) -> int:
            at_x, at_y = board.tile(player.cell)
            return abs(at_x - x) + abs(at_y - y)

        nearest = min(among, key=distance, default=None)
        return None if nearest is None else nearest.seat


def _keep_seats(before: Round, after: Round) -> None:
    """Players who are missing from the end of the list are out, where they were last seen."""
    missing = before.players[len(after.players) :]
    after.players += tuple(replace(player, alive=False, lives=0, died_at=after.tick) for player in missing)
