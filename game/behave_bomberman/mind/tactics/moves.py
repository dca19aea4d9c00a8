"""The moves that the bot could make at this decision, as things that a query can score."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from behave_bomberman.mind.actions.bombs import Shot, kicks, throws
from behave_bomberman.mind.body import Body
from behave_bomberman.mind.danger import escape
from behave_bomberman.mind.danger.escape import Escape, after_waiting
from behave_bomberman.mind.danger.forecast import Forecast, predict
from behave_bomberman.mind.danger.forecast_cache import next_bomb
from behave_bomberman.mind.geometry.masks import within_steps
from behave_bomberman.mind.tactics.premise import Premise
from behave_bomberman.mind.tactics.prospects import Prospects
from behave_bomberman.mind.things import SeenThing, SeenTile
from behave_bomberman.mind.words import Foresight, host
from behave_bomberman.rules.commands import DIRECTION_NAMES, STAY, Direction
from behave_bomberman.rules.units import HALF_TILE

Heading = Literal["stay", "up", "right", "down", "left"]
Kind = Literal["step", "wait", "push", "kick", "throw"]


@dataclass(slots=True, unsafe_hash=True)
class SeenMove(SeenThing):
    """Something that the bot could do at this decision. It is on the tile where it would leave the bot."""

    __type_name__ = "move"
    tick: int
    verb: Kind
    way: Direction
    lays: bool
    to: int
    prospects: Prospects = field(compare=False, repr=False)
    escape: Escape = field(compare=False, repr=False)
    delay: int = 0

    def __str__(self) -> str:
        deed = f"{self.verb} {self.direction}" if self.way else "wait"
        return f"bomb, {deed}" if self.lays else deed

    @property
    def cell(self) -> int:
        return self.to

    @property
    def is_gone(self) -> bool:
        """It was on offer at an earlier decision."""
        return self.prospects.premise.round is not self.viewer.round or self.tick != self.viewer.round.tick

    @property
    def tile(self) -> SeenTile:
        """Where it leaves the bot."""
        return SeenTile(self.viewer, self.to)

    @property
    def kind(self) -> Kind:
        """A `push` is a step onto another player's tile, offered when bodies bar every way out."""
        return self.verb

    @property
    def direction(self) -> Heading:
        """Which way it goes."""
        return DIRECTION_NAMES[self.way]

    @property
    def lays_bomb(self) -> bool:
        """The bot lays a bomb first."""
        return self.lays

    @property
    def uses_bomb(self) -> bool:
        """It lays, kicks or throws one."""
        return self.lays or self.verb in ("kick", "throw")

    @property
    def is_retry(self) -> bool:
        """It goes the way of the last decision's step, which did not happen."""
        return self.way != STAY and self.way == self.viewer.motor.failed_step

    @property
    def is_safe(self) -> bool:
        """It leaves a way out from the bombs that are there. Bodies bar a way, unless they bar all."""
        return bool(self.escape.refuges)


host.type(
    SeenMove, fields=["tile", "kind", "direction", "lays_bomb", "uses_bomb", "is_retry", "is_safe", "is_gone"]
)


def moves_of(me: Body, lays: bool, foresight: Foresight) -> list[SeenMove]:
    """The steps and the wait, which come after laying a bomb if `lays`."""
    return _walks(me, me.forecast(foresight, with_bomb=lays), lays, me.round.tick)


def standing_still(me: Body) -> SeenMove:
    return moves_of(me, False, "full")[-1]


# The senses of one decision share these, and so the searches behind them.
@lru_cache(maxsize=4)
def _walks(me: Body, forecast: Forecast, lays: bool, tick: int) -> list[SeenMove]:
    round = me.round
    resting = [bomb for bomb in round.bombs.values() if not bomb.heading]
    if lays or me.motor.laying_bomb:
        resting.append(next_bomb(round, me.player))
    premise = Premise(me, forecast, resting, lays)
    cell, steps, bodies = me.player.cell, me.board.steps, me.blocking_cells
    timings = _timings(me, expected := me.hazards(premise.forecast))
    if bodies and not lays and not any(each.escape.refuges for each in timings.values()):
        timings = _timings(me, expected := premise.forecast)  # its one hope is that somebody moves
    if any(way and each.escape.refuges and not each.delay for way, each in timings.items()):
        if lays:
            del timings[STAY]  # to linger on its own bomb gains nothing
        elif timings[STAY].escape.refuges and premise.forecast.threatened >> cell & 1:
            # In an engine with turns, a wait lasts as long as a step.
            way_out = after_waiting(expected, me.board, me.player, tick, escape.pace(me.player.speed)[1])
            timings[STAY] = escape.Move(STAY, 0, way_out)
    free = {way: cell + steps[way] for way in timings if not bodies >> cell + steps[way] & 1 or not way}
    prospects, found = Prospects(premise, list(free.values())), []
    for way, delay, way_out in timings.values():
        kind: Kind = "push" if way not in free else "step" if way else "wait"
        found.append(SeenMove(me, tick, kind, way, lays, free.get(way, cell), prospects, way_out, delay))
    return found


def _timings(me: Body, forecast: Forecast) -> dict[Direction, escape.Move]:
    """For each way, the first timing that is safe, or else the last. The wait comes last."""
    return {each.direction: each for each in escape.moves(forecast, me.board, me.player, me.round.tick)}


def shots_of(me: Body, lays: bool, foresight: Foresight) -> Iterator[SeenMove]:
    player, round = me.player, me.round
    shots: list[tuple[Kind, Shot]] = []
    shots += [("kick", shot) for shot in kicks(me)] if player.can_kick and not lays else []
    # Aiming is also a tick of walking, which from a fast run would end on the next tile.
    if player.can_throw and player.speed + player.carry <= HALF_TILE:
        shots += [("throw", shot) for shot in throws(me, lays)]
    for verb, (way, bombs, takes) in shots:
        if lays and not within_steps(me.board.width, bombs.flying[-1].cell, 1) & me.opponent_cells:
            continue
        forecast = predict(round, foresight == "full", bombs)
        premise = Premise(me, forecast, [bomb for bomb in bombs.grounded if not bomb.heading], lays, takes)
        prospects = Prospects(premise, [player.cell])
        way_out = after_waiting(me.hazards(premise.forecast), me.board, player, round.tick, takes)
        yield SeenMove(me, round.tick, verb, way, lays, player.cell, prospects, way_out)
