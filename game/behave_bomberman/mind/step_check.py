"""Which steps a walking action may take, at one decision."""

from collections.abc import Sequence

from behave_bomberman.mind.body import Body
from behave_bomberman.mind.danger.escape import way_out_of
from behave_bomberman.mind.things import SeenThing, cells_under
from behave_bomberman.mind.words import Foresight, Risk
from behave_bomberman.rules.board import mask_of
from behave_bomberman.rules.commands import Direction
from behave_studio import Context


class StepCheck:
    def __init__(
        self,
        me: Body,
        risk: Risk,
        caution: int,
        foresight: Foresight,
        spare_allies: bool = False,
        avoid: Sequence[SeenThing] = (),
    ) -> None:
        self._me, self._risk, self._caution = me, risk, caution
        self._forecast = me.forecast(foresight)
        self._occupied = mask_of(me.round.bombs) | me.blocking_cells
        self._allies_ways = _allies_ways_out(me) if spare_allies else 0
        self.unwanted = cells_under(*avoid) if avoid else 0
        threatened = self._forecast.threatened
        # A bot that is in a blast's path already may have to walk along it.
        self.avoided = threatened if risk == "avoid" and not threatened >> me.player.cell & 1 else 0
        self.ground = me.board.floor & ~(self._occupied | self.avoided | self._allies_ways | self.unwanted)
        """The cells that a route may use."""

    def objection(self, direction: Direction) -> str:
        """Why the bot should not step that way, if there is a reason."""
        me, forecast = self._me, self._forecast
        target = me.player.cell + me.board.steps[direction]
        if not self.ground >> target & 1:
            return self._obstacle(target)
        if self._risk == "ignore" or not (forecast.threatened or self._caution > 0):
            return ""
        is_safe = me.threats(forecast, self._caution).allow_step(direction)
        return "" if is_safe else "the next tile leaves no way out"

    def set_off(self, context: Context, route: Sequence[int]) -> bool:
        """Take the first step of a route that starts on the bot's cell, or tell the debugger why not."""
        me = self._me
        sketch_route(me, context, route)
        direction = me.board.steps.index(route[1] - route[0])
        if objection := self.objection(direction):
            context.because(objection)
            return False
        me.motor.step(direction)
        return True

    def _obstacle(self, cell: int) -> str:
        round = self._me.round
        if round.board.walls >> cell & 1:
            return f"a {'brick' if round.board.bricks >> cell & 1 else 'wall'} is in the way"
        if self._occupied >> cell & 1:
            return f"{'a bomb' if cell in round.bombs else 'a player'} is in the way"
        if self._allies_ways >> cell & 1:
            return "an ally needs the next tile to escape"
        if self.unwanted >> cell & 1:
            return "the next tile is one to avoid"
        return "the next tile is going to burn"


def _allies_ways_out(me: Body) -> int:
    """The cells on which the bot would block an ally who is running for cover."""
    if not me.round.rules.players_block:
        return 0
    ways = (way_out_of(me.forecast(), me.board, ally, me.round.tick) for ally in me.allies)
    return mask_of(cell for way in ways for cell in way.route(me.board))


def sketch_route(me: Body, context: Context, cells: Sequence[int]) -> None:
    if context.traced:
        tiles = [me.board.tile(cell) for cell in cells]
        context.sketch("route", tiles)
        context.sketch("target", tiles[-1:])
