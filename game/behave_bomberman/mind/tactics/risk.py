"""What opponents could do in the next few moves, and which of the bot's steps each deed would make fatal."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from behave_bomberman.mind.danger.forecast import Window
from behave_bomberman.mind.geometry.masks import distance, within_steps
from behave_bomberman.mind.tactics.futures import Futures
from behave_bomberman.mind.tactics.premise import Premise, SupposedBomb
from behave_bomberman.rules.board import cells_of, mask_of
from behave_bomberman.rules.commands import DIRECTIONS
from behave_bomberman.rules.pieces import Bomb, Player

_CHANCE_BY_STEPS = (0.5, 0.35, 0.22, 0.15, 0.1)
"""How seriously to take a deed that needs an opponent to walk so many steps first."""
_SECOND_DEED = 0.25
_MOVED_BOMB = 0.35
_PAIR_STEPS = 2
_MARGIN = 2
"""Ticks that a way out must have to spare: a bot that has waited sets off a little late."""
_NEAR = 3
"""A bomb further from the bot than this matters only if its flames come near."""


class _Deed(NamedTuple):
    """A bomb laid on a cell, or where players block, just standing there."""

    player: Player
    cell: int
    steps: int
    bomb: SupposedBomb | None
    barrier: Window


class Risks:
    def __init__(self, premise: Premise) -> None:
        self._premise, self._round = premise, premise.round
        me = premise.me
        self._bombs = mask_of([bomb.cell for bomb in premise.bombs])
        self._futures = Futures(me.board)
        self._by_chance: defaultdict[float, int] = defaultdict(int)
        """The first bits of the futures that have each chance."""
        near = [
            other
            for other in me.opponents
            if distance(me.board, other.cell, me.player.cell) <= len(_CHANCE_BY_STEPS) + 1
        ]
        deeds = [deed for other in near for deed in self._deeds(other)]
        for deed in deeds:
            self._add(_CHANCE_BY_STEPS[deed.steps], deed.bomb.flames if deed.bomb else [], [deed.barrier])
        self._add_pairs([deed for deed in deeds if deed.steps <= _PAIR_STEPS])
        for other in near:
            if other.can_kick or other.can_throw:
                for steps, moved in self._moved_bombs(other):
                    self._add(_CHANCE_BY_STEPS[steps] * _MOVED_BOMB, moved.flames, [moved.barrier])
        self._staying, self._entering = (
            self._futures.lasting(premise.timeline(me.player)) if self._futures.count else (0, 0)
        )

    def of(self, cell: int) -> float:
        """From 0 to 1, for a step to that cell, or for staying if it is the bot's own."""
        alive = (self._staying if cell == self._premise.me.player.cell else self._entering) >> cell
        spared = 1.0
        for chance, futures in self._by_chance.items():
            spared *= (1 - chance) ** (futures ^ futures & alive).bit_count()
        return 1 - spared

    def _add(self, chance: float, flames: list[Window], barriers: list[Window]) -> None:
        self._by_chance[chance] |= self._futures.add(flames, barriers)

    def _deeds(self, other: Player) -> Iterator[_Deed]:
        premise, round = self._premise, self._round
        armed, blocks = premise.armed_at(other), round.rules.players_block
        timeline, width, own = premise.timeline(other), round.board.width, premise.me.player.cell
        walker, near = timeline.walker, within_steps(width, own, _NEAR)
        rings = [(wait, ring) for wait, ring in enumerate(premise.walks_of(other)) if ring]
        hastened = premise.forecast.threatened if round.rules.chain_reactions else 0
        hastened &= within_steps(width, own, other.reach + 1)
        beside = within_steps(width, own, 1)
        for steps, (wait, ring) in enumerate(rings[: len(_CHANCE_BY_STEPS)]):
            arrives = max(round.tick, walker.arrives(wait)) + 1
            for cell in cells_of(ring & (near | hastened) & ~self._bombs):
                body = premise.suppose_body(cell, walker.enters(wait)) if blocks else None
                if armed is not None and armed <= arrives + round.timing.fuse // 2:
                    laid_at = max(armed, arrives)
                    bomb = premise.suppose_bomb(
                        cell, other.reach, laid_at, laid_at + round.timing.fuse - _MARGIN
                    )
                    if near >> cell & 1 or (bomb.flames and bomb.flames[0][2] & beside):
                        yield _Deed(
                            other, cell, steps, bomb, (body[0], *bomb.barrier[1:]) if body else bomb.barrier
                        )
                elif body and near >> cell & 1:
                    yield _Deed(other, cell, steps, None, body)

    def _add_pairs(self, deeds: list[_Deed]) -> None:
        """One opponent acts twice, or two act once each."""
        round = self._round
        close = within_steps(round.board.width, self._premise.me.player.cell, 1)
        for first, second in combinations(deeds, 2):
            if first.cell == second.cell or not (close >> first.cell | close >> second.cell) & 1:
                continue
            bomb, later = first.bomb, second.bomb
            barriers = [first.barrier, second.barrier]
            if first.player is second.player:
                if not bomb or distance(round.board, first.cell, second.cell) != second.steps - first.steps:
                    continue
                if first.player.bombs_left < 2:
                    if not round.rules.players_block:
                        continue
                    later = None
                steps = second.steps
            elif (steps := first.steps + second.steps) > _PAIR_STEPS:
                continue
            flames = [*(bomb.flames if bomb else ()), *(later.flames if later else ())]
            if len(flames) == 2 and round.rules.chain_reactions:
                sooner, after = sorted(flames)
                if sooner[2] >> first.cell & sooner[2] >> second.cell & 1:
                    flames = [(sooner[0], sooner[1], sooner[2] | after[2])]
            self._add(_CHANCE_BY_STEPS[steps] * _SECOND_DEED, flames, barriers)

    def _moved_bombs(self, other: Player) -> Iterator[tuple[int, SupposedBomb]]:
        """Each is supposed to burn where it lies as well, which errs on the safe side."""
        premise, round, board = self._premise, self._round, self._round.board
        timeline = premise.timeline(other)
        for steps, ring in enumerate(premise.walks_of(other)[:2]):
            if not (at_hand := board.spread(ring) & self._bombs):
                continue
            at = max(round.tick, timeline.walker.arrives(steps)) + 1
            for bomb in premise.bombs:
                if bomb.explodes_at <= at or not at_hand >> bomb.cell & 1:
                    continue
                for direction in DIRECTIONS:
                    behind = ring >> bomb.cell - board.steps[direction] & 1
                    if (
                        other.can_kick
                        and behind
                        and (kicked := self._kicked(bomb, board.steps[direction], at))
                    ):
                        yield steps, kicked
                    in_hand = other.can_throw and (behind or ring >> bomb.cell & 1)
                    if in_hand and (cell := round.landing(bomb.cell, direction)) is not None:
                        lands = at + round.timing.flight
                        yield (
                            steps,
                            premise.suppose_bomb(cell, bomb.reach, lands, max(lands, bomb.explodes_at)),
                        )

    def _kicked(self, bomb: Bomb, step: int, tick: int) -> SupposedBomb | None:
        premise, round, cell = self._premise, self._round, bomb.cell
        tick -= round.timing.slide
        while round.can_slide_to(cell + step) and tick + round.timing.slide <= bomb.explodes_at:
            cell, tick = cell + step, tick + round.timing.slide
            if round.rules.chain_reactions and premise.forecast.is_deadly(cell, tick, tick):
                break
        return None if cell == bomb.cell else premise.suppose_bomb(cell, bomb.reach, tick, bomb.explodes_at)
