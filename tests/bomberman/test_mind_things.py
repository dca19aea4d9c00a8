"""The words that know who is who, and where."""

import pytest

from behave_bomberman import Bot, host
from behave_bomberman.game import BombermanGame
from behave_bomberman.rules.commands import CALL, RIGHT, STAY
from behave_studio.language.loader import load
from behave_studio.match.match import Match
from behave_studio.match.seats import Seat
from language_support import write
from mind_support import Scene

YARD = """
#########
#1..2..3#
#.#.#+#.#
#......4#
#########
"""
TEAMED = [{"team": 1}, {"team": 1, "is_human": True, "name": "ann"}, {"team": 2, "reach": 3}, {"team": 2}]


@pytest.fixture
def play(tmp_path):
    def play(text, seconds=0.1, board=YARD, **described):
        position = {"board": board.strip(), **described}
        seats = [Seat(load(write(tmp_path, text, "bot.yaml"), host)), Seat(), Seat(), Seat()]
        match = Match(BombermanGame(), seats, position=position, rounds=2)
        agent = match.agents[0]
        for _ in range(round(seconds * 30)):
            match.step()
        assert match.faults(0) == ()
        return match, agent

    return play


@pytest.mark.parametrize(
    "claim",
    [
        "count(opponents) == 2 and enemies_left == 2 and enemy_distance == 6",
        "allies[0].is_ally and allies[0].is_human and allies[0].name == 'ann' and count(allies) == 1",
        "not myself.is_ally and not opponents[0].is_ally and not opponents[0].is_human",
        "opponents[0].reach == 3 and opponents[0].tile == tile(7, 1) and myself.tile.x == 1",
        "bombs[0].owner == opponents[0] and bombs[0].fuse == 2 and bombs[0].tile.will_burn",
        "items[0].kind == reach and steps_to(items[0]) == 2 and value_at(items, items[0]) == 1",
        "tile(9, 1) == none and tile(-1, 1) == none and tile(5, 2).is_brick and not tile(0, 0).is_floor",
        "steps_to(none) == 999 and steps_to(tile(0, 0)) == 999 and steps_between(tile(0, 0), myself) == 999",
        "steps_between(tile(5, 1), tile(5, 3)) == 6 and steps_between(tile(5, 1), tile(5, 3), true) == 2",
        "in_sight(opponents[0]) and not in_sight(opponents[1]) and not in_sight(tile(5, 3), tile(5, 1))",
        "tiles_within(1) == [myself.tile, tile(2, 1), tile(1, 2)] and count(tiles_within(-5)) == 0",
        "count(tiles_within(1, tile(3, 3))) == 4 and count(tiles_within(1000000)) == 17",
        "spots(ambush) == [tile(3, 2)] and count(spots(refuge)) == 0",
        "bomb_reaches(tile(2, 1)) and not bomb_reaches(allies[0]) and not bomb_reaches(none)",
        "value_at(allies, allies[0]) == 1 and value_at(enemies, allies[0]) == 0 and friendly_fire",
    ],
)
def test_a_behaviour_reads_what_a_person_can_see(play, claim):
    _, agent = play(
        f'memory: {{holds: false}}\ntree: [set: {{holds: "{claim}"}}, idle]',
        players=TEAMED,
        bombs=[{"at": [6, 3], "owner": 3, "fuse": 2}],
        items=[{"at": [1, 3], "item": "reach"}],
        spots={"ambush": [[3, 2]]},
    )
    assert agent.memory["holds"] is True


def test_a_bomb_traps_only_the_player_who_has_no_other_way_out():
    scene = Scene("####### #21..3# ##.#### #######", players=[{"reach": 2}])
    cornered, free = scene.sense("opponents")
    assert [scene.sense("bomb_traps", player=each) for each in (cornered, free, None)] == [True, False, False]


def test_a_choke_point_is_a_passage_with_no_short_way_round():
    scene = Scene("########### #1..###...# #.#.....#.# #...###..2# #.######### ###########")
    assert sorted(scene.layer("choke_points")) == [(4, 2), (5, 2), (6, 2)]


def test_go_to_walks_round_a_bomb_and_succeeds_again_once_there():
    scene = Scene(YARD, bombs=[{"at": [2, 1], "fuse": 60}], rules={"fuse": 60})
    goal = scene.sense("tile", x=4, y=3)
    assert (scene.act("go_to", target=goal), scene.tile) == (True, (4, 3))
    assert scene.act("go_to", target=goal) is True


def test_go_to_takes_an_item_and_fails_for_a_brick_a_wall_or_nothing():
    scene = Scene(YARD, items=[{"at": [5, 3], "item": "bomb"}])
    assert scene.act("go_to", target=scene.sense("items")[0]) is True
    goals = [scene.sense("tile", x=5, y=2), scene.sense("tile", x=0, y=0), None]
    assert [scene.act("go_to", target=goal) for goal in goals] == [False] * 3


def test_a_walk_keeps_off_what_it_is_told_to_avoid():
    scene = Scene(YARD, items=[{"at": [2, 1], "item": "bomb"}])
    assert scene.act("go_to", target=scene.sense("tile", x=3, y=1), avoid=scene.sense("items")) is True
    assert scene.player.taken == []


def test_chase_and_retreat_pass_over_nearer_opponents_for_their_target():
    scene = Scene(YARD)
    far = scene.sense("opponents")[2]
    assert (scene.act("chase", target=far), scene.sense("steps_to", thing=far)) == (True, 1)
    assert scene.act("retreat", target=far, distance=5) is True
    assert scene.sense("steps_to", thing=far) == 5


def test_a_chase_fails_once_its_target_is_out():
    scene = Scene(YARD, bombs=[{"at": [6, 3], "fuse": 0.2}])
    assert scene.act("chase", target=scene.sense("opponents")[2]) is False
    assert scene.notes.reasons[-1] == "the target is gone"


@pytest.mark.parametrize("action", ["kick", "throw"])
@pytest.mark.parametrize("spare_allies", [False, True])
def test_a_kick_or_throw_can_spare_an_ally(action, spare_allies):
    scene = Scene(
        "########## #1....2#3# #.######## #..####### ##########",
        players=[{"team": 1, "can_kick": True, "can_throw": True}, {"team": 1}],
        bombs=[{"at": [2, 1]}],
    )
    assert scene.act(action, spare_allies=spare_allies) is not spare_allies


@pytest.mark.parametrize("spare_allies", [False, True])
def test_a_walk_can_keep_off_an_allys_way_out(spare_allies):
    scene = Scene(
        "####### #.2.#3# ###.### ###1### #######",
        players=[{"team": 1}, {"team": 1}],
        bombs=[{"at": [1, 1], "reach": 3}],
        rules={"players_block": True},
    )
    assert scene.act("move", direction="up", spare_allies=spare_allies) is not spare_allies


LISTENER = """
memory: {{heard: 0, who: {{type: player, lasts: match}}, where: {{type: tile, lasts: match}}}}
machine:
  states:
    listen:
      transitions:
        - {{on: {0}, do: {{set: {{heard: heard + 1, who: event.{1}, where: event.where}}}}}}
"""


@pytest.mark.parametrize(
    ("event", "field", "bomb", "who", "where"),
    [
        ("bomb_exploded", "who", [3, 3], "player 3", "(3, 3)"),
        ("near_miss", "who", [1, 3], "player 3", "(1, 3)"),
        ("killed", "killer", [1, 2], "player 3", "(1, 1)"),
        ("ally_died", "who", [5, 1], "ann", "(4, 1)"),
        ("enemy_died", "killer", [6, 3], "player 3", "(7, 3)"),
    ],
)
def test_an_event_says_who_and_where_and_that_lasts_into_the_next_round(play, event, field, bomb, who, where):
    bombs = [{"at": bomb, "owner": 3, "reach": 1, "fuse": 0.1}]
    match, agent = play(LISTENER.format(event, field), 0.5, players=TEAMED, bombs=bombs)
    assert agent.memory["heard"] == 1
    match.next_round()
    assert [str(match.agents[0].memory[key]) for key in ("who", "where")] == [who, where]


@pytest.mark.parametrize(
    ("event", "bomb", "owner"),
    [("enemy_died", [5, 1], 3), ("near_miss", [1, 3], 1), ("near_miss", [1, 2], 3)],
)
def test_an_ally_is_no_enemy_and_a_hit_or_ones_own_bomb_is_no_near_miss(play, event, bomb, owner):
    bombs = [{"at": bomb, "owner": owner, "reach": 1, "fuse": 0.1}]
    _, agent = play(LISTENER.format(event, "who"), 0.5, players=TEAMED, bombs=bombs)
    assert agent.memory["heard"] == 0


@pytest.mark.parametrize(("caller", "heard"), [(1, ["1.0", "ann", "(4, 1)"]), (2, ["0.0", "None", "None"])])
def test_everyone_sees_a_call_for_help_but_only_allies_hear_it(play, caller, heard):
    match, agent = play(LISTENER.format("ally_called", "who"), players=TEAMED)
    for tick in range(10):
        match.step({} if tick else {caller: CALL})
    assert [str(agent.memory[key]) for key in ("heard", "who", "where")] == heard
    assert match.world.snapshot().speech == ((caller, "Help!"),)


@pytest.mark.parametrize("time", [0, 115])
def test_buddy_comes_to_where_a_person_last_called(play, time):
    board = "#" * 21 + "\n#1..............2.#3#\n#.#.#.#.#.#.#.#.#.###\n#.................#4#\n" + "#" * 21
    match, agent = play("extends: buddy", board=board, players=TEAMED, time=time)
    for command in [CALL, *[RIGHT] * 10, CALL, *[STAY] * 5]:
        match.step({1: command})
    assert (agent.active_states, str(agent.memory["called_to"])) == (("answer",), "(17, 1)")
    while "answer" in agent.active_states:
        match.step()
    assert match.world.snapshot().players[0].x > 14


def test_a_lost_life_is_not_being_killed(play):
    hit = {"players": [{"lives": 2}], "bombs": [{"at": [1, 2], "owner": 3, "fuse": 0.1}]}
    heard = [
        play(LISTENER.format(each, "killer"), 0.5, **hit)[1].memory["heard"]
        for each in ("life_lost", "killed")
    ]
    assert heard == [1, 0]


def test_a_bots_own_event_is_not_set_off_by_the_games_of_that_name(play):
    text = "events: [killed]\nmemory: {heard: 0}\ntree: [wait_for: killed, set: {heard: 1}]"
    match, agent = play(text, 0.5, bombs=[{"at": [1, 2], "fuse": 0.1}])
    assert (0 in match.actors, agent.memory["heard"]) == (False, 0)


def test_speech_is_in_snapshots_for_its_time_and_not_in_the_hash(play):
    text = "memory: {n: 3}\ntree: [say: {text: '{n} to go', seconds: 1s}, idle]"
    talker, silent = play(text, 0.5)[0], play("tree: idle", 0.5)[0]
    early = talker.world.snapshot()
    assert talker.world.state_hash() == silent.world.state_hash()
    for _ in range(16):
        talker.step()
    assert (early.speech, talker.world.snapshot().speech) == (((0, "3 to go"),), ())


def test_a_remembered_player_is_followed_from_one_position_to_the_next(tmp_path):
    text = "memory: {prey: {type: player}}\ntree: [set: {prey: 'opponents[1]'}, chase: {target: prey}]"
    bot = Bot(write(tmp_path, text, "bot.yaml"))
    boards = ("#2.1..3#", "#3..1.2#", "#2.1...#")
    moves = [bot.decide({"board": f"########\n{row}\n########"}).move for row in boards]
    assert moves == ["right", "left", "stay"]
