"""Actions that walk. Each picks one step a decision, and fails at once if it has nothing to do."""

from collections.abc import Generator, Sequence
from itertools import islice
from typing import Annotated, Literal

from behave_bomberman.mind.body import Body, Peak
from behave_bomberman.mind.danger.escape import PAUSE
from behave_bomberman.mind.geometry.masks import nearest_of, rings
from behave_bomberman.mind.geometry.routes import Nearness, climb, route_through, to_higher_ground
from behave_bomberman.mind.step_check import StepCheck, sketch_route
from behave_bomberman.mind.things import SeenItem, SeenThing
from behave_bomberman.mind.words import Caution, Foresight, Risk, host
from behave_bomberman.rules.commands import DIRECTION_NAMES, DIRECTIONS, OPPOSITE
from behave_studio import Context, PriorityMap
from behave_studio.navigation import Method

Walk = Generator[None, None, bool]

SpareAllies = Annotated[bool, "Where players block, keep off the way out of an ally who is in danger."]
Avoid = Annotated[Sequence[SeenThing], "Things whose tiles it will not step on."]
Target = Annotated[SeenThing | None, "Who or what, in place of opponents. Fails once that is gone."]
BrickCost = Annotated[float, "How many steps a brick counts as: 1 or more."]

_PEAK_REMEMBERED_SECONDS = 3


@host.action
def take_cover(me: Body, context: Context, caution: Caution = 0, forecast: Foresight = "full") -> Walk:
    """Get to a tile that will not burn, by the quickest way, waiting for flames to pass where need be.

    Fails if the bot is in no danger. With no way out, it stays alive as long as it can.
    """
    if not me.forecast(forecast).threatened >> me.player.cell & 1:
        context.because("not in danger")
        return False
    while (expected := me.forecast(forecast)).threatened >> me.player.cell & 1:
        move = me.threats(expected, caution).best_move()
        if not move.escape.refuges:
            context.because("no way out")
        elif not move.direction:
            context.because("waiting for the way to clear")
        if context.traced:
            context.sketch("explored", me.tiles(move.escape.explored))
            onward = move.escape.route(me.board)
            sketch_route(me, context, [me.player.cell, *onward] if move.direction else onward)
        me.motor.step(move.direction, move.delay)
        yield
    return True


@host.action
def make_room(me: Body, context: Context, caution: Caution = 3) -> Walk:
    """Leave a tile where opponents' next bombs could trap the bot.

    Fails if they could not, or if no step would help.
    """
    walked = False
    while not (threats := me.threats(me.forecast(), caution)).allow_waiting(PAUSE):
        move = threats.best_move()
        if not move.direction:
            context.because("no step would help")
            return False
        sketch_route(me, context, [me.player.cell, *move.escape.route(me.board)])
        me.motor.step(move.direction, move.delay)
        walked = True
        yield
    context.because("has a way out")
    return walked


@host.action
def follow(
    me: Body,
    context: Context,
    map: Annotated[PriorityMap, "The map to climb."],
    patient: Annotated[
        bool, "Wait, rather than fail, while only a blast bars the way to higher ground."
    ] = True,
    risk: Risk = "avoid",
    caution: Caution = 0,
    forecast: Foresight = "full",
    spare_allies: SpareAllies = False,
    avoid: Avoid = (),
) -> Walk:
    """Climb a priority map: uphill, across level ground, and never down. Succeeds on reaching a peak.

    Fails if there is nowhere higher to go. So as not to swing between two tiles, it does not turn back to
    a peak that the bot left in the last 3 seconds, unless it has since laid or got back a bomb.
    """
    walked = False
    while True:
        check = StepCheck(me, risk, caution, forecast, spare_allies, avoid)
        heights, peak = map.read(), me.peaks.get(map.name)
        just_left = peak is not None and context.time - peak.time < _PEAK_REMEMBERED_SECONDS
        route = climb(me.board, heights, check.ground, me.player.cell, to_the_top=just_left or context.traced)
        if len(route) == 1:
            blasts = check.avoided & me.board.floor if patient else 0
            if blasts and to_higher_ground(me.board, heights, check.ground, me.player.cell, blasts):
                context.because("waiting for a blast to pass")
                yield
                continue
            me.peaks[map.name] = Peak(me.player.cell, context.time, me.bombs_left)
            context.because("at a peak" if walked else "nowhere higher to go")
            return walked
        if peak and peak.bombs_left != me.bombs_left:
            del me.peaks[map.name]
        elif peak and just_left and peak.cell == route[-1]:
            context.because("has just left that peak")
            return False
        if not check.set_off(context, route):
            return False
        walked = True
        yield


@host.action
def chase(
    me: Body,
    context: Context,
    keep_distance: Annotated[int, "Stop this many steps short of the opponent."] = 1,
    search: Annotated[
        Method, "`a_star` and `dijkstra` find the cheapest route. `best_first` looks at fewer tiles."
    ] = "a_star",
    brick_cost: BrickCost = 5,
    risk: Risk = "avoid",
    caution: Caution = 0,
    forecast: Foresight = "full",
    target: Target = None,
    spare_allies: SpareAllies = False,
    avoid: Avoid = (),
) -> Walk:
    """Walk towards the nearest opponent, by a route that may lead through bricks. Succeeds on getting there.

    Fails when a brick, a bomb or a blast is next on the route, or if the bot is near enough already.
    """
    walked = False
    while True:
        board = me.board
        check = StepCheck(me, risk, caution, forecast, spare_allies, avoid)
        bricks, cost = me.standing_bricks, max(1, brick_cost)
        if _has_gone(context, target):
            return False
        goals = 1 << target.cell if target else me.opponent_cells
        route = route_through(board, me.player.cell, goals, bricks, cost, search, check.unwanted)
        context.sketch("explored", route.explored)
        if not route.tiles:
            context.because(f"{target} cannot be reached" if target else "no opponent can be reached")
            return False
        if len(route.tiles) - 1 <= max(0, keep_distance):
            context.because("near enough")
            return walked
        if not check.set_off(context, [board.cell(tile) for tile in route.tiles]):
            return False
        walked = True
        yield


@host.action
def go_to(
    me: Body,
    context: Context,
    target: Annotated[SeenThing | None, "A tile, or a player, bomb or item, which it follows."],
    within: Annotated[int, "Stop this many steps short."] = 0,
    brick_cost: BrickCost = 5,
    risk: Risk = "avoid",
    caution: Caution = 0,
    forecast: Foresight = "full",
    spare_allies: SpareAllies = False,
    avoid: Avoid = (),
) -> Walk:
    """Walk to something, round bombs and blasts where it can. Succeeds there, even with no step to take.

    The route may lead through bricks. Fails when a brick, a bomb or a blast is next on it, or if the target
    is gone or `none`.
    """
    while True:
        if target is None:
            context.because("there is nowhere to go")
            return False
        # Standing on an item takes it, so this comes before the test of whether it has gone.
        if target.cell == me.player.cell and isinstance(target, SeenItem):
            return True
        if _has_gone(context, target):
            return False
        board, check = me.board, StepCheck(me, risk, caution, forecast, spare_allies, avoid)
        start, goal = me.player.cell, 1 << target.cell
        steps, found = nearest_of(board.width, start, goal, board.floor | goal)
        if found and steps <= max(0, within):
            return True
        costly = me.standing_bricks | board.floor & ~check.ground
        route = route_through(board, start, goal, costly, max(1, brick_cost), "a_star", check.unwanted)
        context.sketch("explored", route.explored)
        if not route.tiles:
            context.because(f"{target} cannot be reached")
            return False
        if not check.set_off(context, [board.cell(tile) for tile in route.tiles]):
            return False
        yield


def _has_gone(context: Context, target: SeenThing | None) -> bool:
    if target and target.is_gone:
        context.because("the target is gone")
        return True
    return False


@host.action
def retreat(
    me: Body,
    context: Context,
    distance: Annotated[int, "Stop once every opponent is this many steps away."] = 6,
    risk: Risk = "avoid",
    caution: Caution = 0,
    forecast: Foresight = "full",
    target: Target = None,
    spare_allies: SpareAllies = False,
    avoid: Avoid = (),
) -> Walk:
    """Walk away from opponents. Fails if the bot is cornered, or far enough away already."""
    walked = False
    while True:
        board = me.board
        if _has_gone(context, target):
            return False
        feared = 1 << target.cell & board.floor if target else me.opponent_cells
        near = list(islice(rings(board, feared, board.floor), max(0, distance)))
        if not any(ring >> me.player.cell & 1 for ring in near):
            context.because("far enough away")
            return walked
        heights = Nearness(board, near, distance)
        check = StepCheck(me, risk, caution, forecast, spare_allies, avoid)
        route = climb(board, heights, check.ground, me.player.cell, to_the_top=context.traced)
        if len(route) == 1:
            context.because("cornered")
            return False
        if not check.set_off(context, route):
            return False
        walked = True
        yield


@host.action
def wander(
    me: Body,
    context: Context,
    steps: Annotated[int, "How many tiles to walk."] = 1,
    risk: Risk = "avoid",
    caution: Caution = 0,
    forecast: Foresight = "full",
    spare_allies: SpareAllies = False,
    avoid: Avoid = (),
) -> Walk:
    """Walk at random, turning back only at a dead end. Fails if there is nowhere to step."""
    taken = 0
    while taken < steps:
        check = StepCheck(me, risk, caution, forecast, spare_allies, avoid)
        ways = [direction for direction in DIRECTIONS if not check.objection(direction)]
        if not ways:
            context.because("nowhere to step")
            return False
        onward = [direction for direction in ways if direction != OPPOSITE[me.player.facing]]
        me.motor.step(context.random.choice(onward or ways))
        taken += 1
        yield
    return steps > 0


@host.action
def move(
    me: Body,
    context: Context,
    direction: Annotated[Literal["up", "right", "down", "left"], "Which way to go."],
    risk: Risk = "avoid",
    caution: Caution = 0,
    forecast: Foresight = "full",
    spare_allies: SpareAllies = False,
    avoid: Avoid = (),
) -> Walk:
    """Walk one tile. Fails if something is in the way."""
    start = me.player.cell
    route = [start, start + me.board.steps[DIRECTION_NAMES.index(direction)]]
    while me.player.cell == start:
        if not StepCheck(me, risk, caution, forecast, spare_allies, avoid).set_off(context, route):
            return False
        yield
    return True
