import pytest

from behave_bomberman.rules.commands import BOMB
from behave_studio.spatial.grid import Grid
from behave_studio.spatial.maps import Ingredient, MapValues, PriorityMap
from mind_support import Scene

CORRIDOR = "######### #1.....2# #########"
YARD = "######### #1......# #.#.#.#.# #......2# #########"


class Heights(PriorityMap):
    name = "heights"

    def __init__(self, *along_the_top_row):
        self.layer = {(x + 1, 1): height for x, height in enumerate(along_the_top_row)}

    def read(self):
        return MapValues(Grid(9, 5), (Ingredient("heights", self.layer),))


def test_a_walking_bot_decides_on_each_centre_and_loses_no_speed():
    scene = Scene(CORRIDOR)
    ticks = []
    for _ in range(4):
        scene.act("move", direction="right")
        ticks.append(scene.round.tick)
    assert (ticks, scene.tile) == ([8, 15, 23, 30], (5, 1))


def test_a_standing_bot_decides_every_tenth_of_a_second_and_on_an_event():
    scene = Scene(CORRIDOR)
    scene.next_turn()
    assert scene.round.tick == 3
    scene.next_turn({1: BOMB})
    assert scene.round.tick == 4
    there = {"who": scene.sense("opponents")[0], "where": scene.sense("tile", x=7, y=1)}
    assert scene.heard == [("round_started", {}), ("bomb_placed", {"mine": False, "distance": 6, **there})]


def test_a_bot_hears_at_the_next_centre_what_happened_on_the_way():
    scene = Scene(CORRIDOR, items=[{"at": (2, 1), "item": "kick"}])
    scene.act("move", direction="right")
    there = {"who": scene.sense("myself"), "where": scene.sense("tile", x=2, y=1)}
    assert scene.heard[1:] == [("item_taken", {"item": "kick", "mine": True, "distance": 0, **there})]


def test_a_command_lasts_for_one_decision():
    scene = Scene(CORRIDOR)
    scene.act("move", direction="right")
    scene.wait(1)
    assert scene.tile == (2, 1) and scene.world.commands() == {}


def test_a_bot_whose_next_tile_is_taken_goes_back_to_its_centre_and_decides_again():
    scene = Scene("###### #12..# ######")
    next(scene.start("move", direction="right"))
    scene.world.step(scene.world.commands())
    assert scene.next_turn({1: BOMB})
    assert scene.tile == (1, 1) and scene.player.centred and scene.round.tick < 8


@pytest.mark.parametrize(
    ("action", "arguments", "reason"),
    [
        ("take_cover", {}, "not in danger"),
        ("follow", {"map": Heights(2, 1)}, "nowhere higher to go"),
        ("chase", {"keep_distance": 6}, "near enough"),
        ("retreat", {"distance": 6}, "far enough away"),
        ("retreat", {"distance": 7}, "cornered"),
        ("move", {"direction": "up"}, "a wall is in the way"),
        ("kick", {}, "no bomb to kick"),
        ("throw", {}, "cannot throw yet"),
    ],
)
def test_an_action_with_nothing_to_do_fails_at_once_and_says_why(action, arguments, reason):
    scene = Scene(CORRIDOR, rules={"can_kick": True})
    assert scene.act(action, **arguments) is False
    assert (scene.round.tick, scene.notes.reasons) == (0, [reason])


@pytest.mark.parametrize(
    ("fuse", "risk", "steps"),
    [(2, "avoid", False), (2, "dodge", True), (0.3, "dodge", False), (0.3, "ignore", True)],
)
def test_risk_decides_whether_a_bot_steps_into_a_blasts_path(fuse, risk, steps):
    scene = Scene(CORRIDOR, bombs=[{"at": (3, 1), "fuse": fuse}])
    assert scene.act("move", direction="right", risk=risk) is steps


def test_take_cover_waits_for_flames_that_bar_the_only_way_out():
    scene = Scene("####### #1..#2# #######", bombs=[{"at": (1, 1), "fuse": 1}], flames=[{"at": (2, 1)}])
    assert scene.act("take_cover")
    assert "waiting for the way to clear" in scene.notes.reasons
    scene.wait(2)
    assert scene.player.alive


def test_take_cover_sketches_its_way_out():
    scene = Scene("####### #1..#2# ###.### #######", bombs=[{"at": (1, 1), "reach": 3}])
    next(scene.start("take_cover"))
    assert scene.notes.sketches["route"] == [(1, 1), (2, 1), (3, 1), (3, 2)]
    assert scene.notes.sketches["target"] == [(3, 2)]


def test_follow_crosses_a_plateau_and_stops_on_the_peak():
    scene = Scene(CORRIDOR)
    assert scene.act("follow", map=Heights(1, 1, 1, 2, 3, 2))
    assert scene.tile == (5, 1)


def test_follow_does_not_swing_back_to_a_peak_that_the_bot_has_just_left():
    scene, heights = Scene(CORRIDOR), Heights(2, 1)
    scene.act("follow", map=heights)
    scene.act("move", direction="right")
    assert scene.act("follow", map=heights) is False
    scene.wait(3)
    assert scene.act("follow", map=heights) and scene.tile == (1, 1)


@pytest.mark.parametrize(("patient", "ends_on"), [(True, (5, 1)), (False, (2, 1))])
def test_a_patient_follow_waits_for_a_blast_that_bars_its_way(patient, ends_on):
    scene = Scene(YARD, bombs=[{"at": (3, 2), "fuse": 1}])
    assert scene.act("follow", map=Heights(1, 2, 3, 4, 5), patient=patient)
    assert scene.tile == ends_on and scene.player.alive


@pytest.mark.parametrize("search", ["a_star", "dijkstra", "best_first"])
def test_chase_arrives_by_any_search(search):
    scene = Scene(YARD)
    assert scene.act("chase", search=search)
    assert scene.sense("enemy_distance") == 1 and scene.notes.sketches["explored"]


@pytest.mark.parametrize(("brick_cost", "arrives"), [(2, False), (9, True)])
def test_the_cost_of_a_brick_decides_between_digging_and_going_round(brick_cost, arrives):
    scene = Scene("####### #1.+.2# #.###.# #.....# #######")
    assert scene.act("chase", brick_cost=brick_cost) is arrives
    assert scene.notes.reasons == ["near enough" if arrives else "a brick is in the way"]


def test_retreat_stops_at_the_distance_asked_for():
    scene = Scene("######### #21.....# #########")
    assert scene.act("retreat", distance=4) and scene.tile == (5, 1)


def test_wander_turns_back_only_at_a_dead_end():
    scene = Scene("######## #1...#2# ########")
    assert scene.act("wander", steps=5) and scene.tile == (2, 1)


def test_a_boxed_in_bot_kicks_its_way_out():
    scene = Scene("########## #1.....#2# ##########", bombs=[{"at": (2, 1)}], rules={"can_kick": True})
    assert scene.sense("escape_routes") == 0
    assert not scene.act("kick", aim="enemy")
    assert scene.act("kick")
    scene.wait(4)
    assert scene.player.alive


@pytest.mark.parametrize("speed", [4, 13])
def test_a_bot_throws_the_bomb_it_has_just_dropped_at_an_opponent(speed):
    scene = Scene("######### #.1#.2..# #########", rules={"can_throw": True, "speed": speed})
    scene.act("move", direction="left")
    scene.act("move", direction="right")
    scene.act("drop_bomb")
    assert scene.act("throw", aim="enemy")
    scene.wait(3)
    assert scene.round.outcome.winner == 0
