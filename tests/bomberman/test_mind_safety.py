"""The forecast and the safety search, held against the real simulation."""

from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from behave_bomberman.mind.danger.escape import find_escape, pace
from behave_bomberman.mind.danger.forecast import predict
from behave_bomberman.rules.board import cells_of, mask_of
from behave_bomberman.rules.phases import bombs
from behave_bomberman.rules.positions.position import round_from
from behave_bomberman.rules.simulation import step
from mind_support import WAYS, Scene, random_position

seeds = st.integers(0, 10**9)
many = settings(derandomize=True, max_examples=200, deadline=None)


def at_tick(windows, tick):
    return mask_of(cell for start, end, mask in windows if start <= tick < end for cell in cells_of(mask))


def busy_round(seed):
    """Sliding bombs, perhaps one in the air, and perhaps closing walls."""
    random, position = Random(seed), random_position(seed, moving_bombs=True)
    if random.random() < 0.4:
        position["rules"] |= {"sudden_death": 0.1, "round_time": 4}
    round = round_from(position, seed)
    if random.random() < 0.5:
        round.players[0].cell = next(iter(round.bombs))
        bombs.throw(round, round.players[0], random.randint(1, 4))
    return round


@many
@given(seeds)
def test_the_forecast_names_exactly_the_deadly_tiles_of_every_tick(seed):
    round = busy_round(seed)
    round.living = ()
    forecast, walls = predict(round), round.board.solid
    for _ in range(90):
        round.outcome = None  # or the walls would stop, with nobody left
        step(round, {})
        assert at_tick(forecast.deadly, round.tick) == round.burning | round.board.solid & ~walls
        open_cells = forecast.ground & ~at_tick(forecast.barriers, round.tick)
        assert not open_cells & (round.board.bricks | mask_of(round.bombs))


@many
@given(seeds)
def test_the_forecast_covers_a_sliding_bomb_that_a_player_stops(seed):
    round = busy_round(seed)
    forecast = predict(round)
    while round.tick < 90 and not round.outcome:
        step(round, {})
        assert not round.burning & ~at_tick(forecast.deadly, round.tick)


def soonest_refuge_tick_by_tick(forecast, board, speed, start):
    crosses, arrives = pace(speed)
    standing = {0: {start}}
    for tick in range(200):
        for cell in standing.get(tick, ()):
            if not forecast.is_deadly(cell, tick, 10**6):
                return tick
            if not forecast.is_deadly(cell, tick, tick + 1):
                standing.setdefault(tick + 1, set()).add(cell)
            for near in (cell + offset for offset in board.steps[1:]):
                if not (
                    forecast.is_blocked(near, tick + 1, tick + crosses)
                    or forecast.is_deadly(cell, tick, tick + crosses - 1)
                    or forecast.is_deadly(near, tick + crosses - 1, tick + arrives)
                ):
                    standing.setdefault(tick + arrives, set()).add(near)
    return None


@many
@given(seeds)
def test_the_search_finds_the_same_refuge_time_as_trying_every_tick(seed):
    round = round_from(random_position(seed, moving_bombs=True), seed)
    forecast, board, speed = predict(round), round.board, round.players[0].speed
    for cell in round.bombs:
        escape = find_escape(forecast, board.width, speed, cell, 0)
        found = escape.tick if escape.refuges else None
        assert found == soonest_refuge_tick_by_tick(forecast, board, speed, cell)
        if escape.refuges:
            route = escape.route(board)
            assert route[0] == cell and escape.refuges >> route[-1] & 1


def play_with_fire(scene, random):
    """One decision of a bot that does anything that the host calls safe, and otherwise takes cover."""
    if random.random() < 0.5 and scene.sense("bomb_is_safe"):
        scene.start("drop_bomb")
        if random.random() < 0.5:
            return
    whim = random.choice(
        [("kick", {}), ("throw", {}), ("move", {"direction": random.choice(WAYS), "risk": "dodge"})]
    )
    for name, arguments in [whim, ("take_cover", {})]:
        if next(scene.start(name, **arguments), "failed") != "failed":
            return


@many
@given(seeds, st.booleans())
def test_a_bot_that_has_a_way_out_and_takes_only_safe_actions_never_dies(seed, moving_bombs):
    scene, random = Scene(**random_position(seed, moving_bombs=moving_bombs)), Random(seed)
    if scene.sense("in_danger") and not scene.sense("escape_routes"):
        return
    while scene.round.tick < 300:
        play_with_fire(scene, random)
        assert scene.next_turn(), f"died on tick {scene.round.tick}"


def test_a_bomb_is_safe_with_the_shortest_fuse_that_can_be_outrun_and_no_shorter():
    # Two tiles to go: the second counts after 8 + 4 ticks, and the bot sets off a tick after laying.
    def outcome(fuse_ticks):
        scene = Scene("####### #1..#2# #######", rules={"fuse": fuse_ticks / 30})
        safe = scene.sense("bomb_is_safe")
        scene.start("drop_bomb")
        scene.next_turn()
        scene.act("take_cover")
        scene.wait(1)
        return safe, scene.player.alive

    assert outcome(12) == (True, True)
    assert outcome(11) == (False, False)
