import pytest

from behave_bomberman import host
from behave_bomberman.rules.commands import BOMB
from mind_support import Scene

CORRIDOR = "######### #1.....2# #########"
CORNER = "####### #1.+.2# #.##### #######"
CHAIN = [{"at": (2, 1), "fuse": 2, "reach": 1}, {"at": (4, 1), "fuse": 0.5, "reach": 2}]


def test_every_word_and_argument_has_help_for_designers():
    for words in (host.senses, host.actions, host.events, host.layers):
        for word in words.values():
            assert word.description and all(argument.description for argument in word.parameters), word.name


def test_the_naive_forecast_misses_a_chain_reaction():
    scene = Scene(CORRIDOR, bombs=CHAIN)
    assert (scene.sense("time_to_blast"), scene.sense("time_to_blast", forecast="naive")) == (0.5, 2)


def test_the_forecast_reads_the_rules():
    assert Scene(CORRIDOR, bombs=CHAIN, rules={"chain_reactions": False}).sense("time_to_blast") == 2
    behind_a_brick = [{"at": (4, 1), "reach": 3}]
    assert not Scene(CORNER, bombs=behind_a_brick).sense("in_danger")
    assert Scene(CORNER, bombs=behind_a_brick, rules={"flames_through_bricks": True}).sense("in_danger")


@pytest.mark.parametrize(("second_fuse", "endangered"), [(0.9, False), (1, True)])
def test_a_brick_shields_only_until_an_earlier_blast_has_crumbled_it(second_fuse, endangered):
    bombs = [{"at": (3, 2), "fuse": 0.5}, {"at": (4, 1), "fuse": second_fuse, "reach": 3}]
    assert Scene("####### #1.+.2# ###.### #######", bombs=bombs).sense("in_danger") is endangered


def test_a_closing_wall_is_a_danger_three_seconds_ahead():
    scene = Scene("##### #1#2# #####", rules={"sudden_death": 10, "round_time": 10.2})
    scene.wait(6.9)
    assert not scene.sense("in_danger")
    scene.wait(0.4)
    assert scene.sense("in_danger")


def test_an_unsafe_bomb_says_why():
    scene = Scene("###### #1.#2# ######")
    assert not scene.sense("bomb_is_safe")
    assert scene.notes.reasons == ["no way out within 2.5 s"]


def test_caution_refuses_a_way_out_that_an_opponent_could_close():
    scene = Scene("####### #1...2# #######")
    assert scene.sense("bomb_is_safe")
    assert not scene.sense("bomb_is_safe", caution=3)
    assert scene.notes.reasons == ["an opponent could cut off the way out"]
    assert Scene("####### #1...2# #######", players=[{}, {"bombs": 0}]).sense("bomb_is_safe", caution=3)


def test_a_player_who_blocks_is_no_way_out():
    board = "###### #1.2.# ######"
    assert Scene(board).sense("bomb_is_safe")
    assert not Scene(board, rules={"players_block": True}).sense("bomb_is_safe")


def test_a_dropped_bomb_counts_within_the_same_decision():
    scene = Scene(CORRIDOR)
    assert scene.act("drop_bomb")
    assert [scene.sense(name) for name in ("in_danger", "bombs_left", "bomb_is_safe")] == [True, 0, False]
    assert not scene.act("drop_bomb")


def test_a_bomb_traps_an_opponent_only_in_a_short_enough_dead_end():
    assert Scene("####### #2.1..# #######", rules={"reach": 2}).sense("bomb_traps_enemy")
    assert not Scene("####### #2.1..# #######").sense("bomb_traps_enemy")


def test_escape_routes_counts_the_directions_that_survive():
    scene = Scene("######## #.1...2# ##.##### ##..#### ########", bombs=[{"at": (2, 1), "reach": 2}])
    assert scene.sense("escape_routes") == 2


def test_what_a_blast_would_hit():
    scene = Scene(
        "####### #+1.2+# ##+#### #######", items=[{"at": (3, 1), "item": "kick"}], rules={"reach": 2}
    )
    assert [scene.sense(name) for name in ("bricks_in_blast", "items_in_blast", "enemy_in_blast")] == [
        2,
        1,
        True,
    ]


def test_distances_go_round_walls_and_are_999_when_there_is_no_way():
    scene = Scene(CORNER, items=[{"at": (1, 2), "item": "bomb"}])
    assert (scene.sense("enemy_distance"), scene.sense("enemy_distance", through_bricks=True)) == (999, 4)
    assert scene.sense("item_distance") == 1


def test_the_bot_knows_itself_and_the_score():
    scene = Scene(
        CORNER, players=[{"speed": 5, "reach": 3, "can_kick": True, "wins": 1}, {"wins": 3}], time=30
    )
    expected = {"speed": 5, "reach": 3, "can_kick": True, "can_throw": False, "score_lead": -2}
    expected |= {"time_left": 150, "enemies_left": 1, "bricks_left": 1, "in_sudden_death": False}
    assert {name: scene.sense(name) for name in expected} == expected


@pytest.mark.parametrize(("board", "attacks", "digs"), [(CORRIDOR, 0, 1), ("###### #1..2# ######", 1, 0)])
def test_an_opponents_bomb_is_an_attack_only_near_another_player(board, attacks, digs):
    scene = Scene(board)
    scene.world.step({1: BOMB})
    scene.wait(1)
    assert (scene.sense("enemy_attacks"), scene.sense("enemy_digs")) == (attacks, digs)
    assert scene.sense("enemy_attacks", seconds=0.5) == scene.sense("enemy_digs", seconds=0.5) == 0


def test_nothing_that_a_bot_senses_depends_on_what_is_under_the_bricks():
    def everything(item_chance):
        scene = Scene(CORNER, bombs=[{"at": (2, 1)}], rules={"item_chance": item_chance})
        assert bool(scene.round.buried) == bool(item_chance)
        brick = scene.sense("tile", x=3, y=1)
        given = {"thing": brick, "other": brick, "goal": brick, "player": scene.sense("myself")}
        given |= {"steps": 9, "name": "ambush", "x": 3, "y": 1}
        senses = [
            scene.sense(
                name, **{each.name: given[each.name] for each in word.parameters if each.name in given}
            )
            for name, word in host.senses.items()
        ]
        return repr(senses), [scene.layer(name) for name in host.layers]

    assert everything(0) == everything(1)


def test_danger_is_highest_where_the_blast_comes_soonest():
    scene = Scene(CORRIDOR, bombs=[{"at": (2, 1), "fuse": 0.3}, {"at": (4, 1)}])
    assert scene.layer("danger") == {(1, 1): 1, (2, 1): 1, (3, 1): 1, (4, 1): 0.5, (5, 1): 0.5}


def test_dig_spots_leave_out_tiles_with_no_shelter_and_bricks_already_doomed():
    board = "######## #1.++#2# #.+##### #+###### ########"
    assert Scene(board).layer("dig_spots") == {(2, 1): 2, (1, 2): 2}
    assert Scene(board, bombs=[{"at": (2, 1)}]).layer("dig_spots") == {(1, 2): 1}
    assert Scene("####### #1.+#2# #######").layer("dig_spots") == {}


def test_the_terrain_layers():
    scene = Scene("####### #1....# #.#.### #..2### #######", spots={"ambush": [(3, 1)]})
    assert scene.layer("dead_ends") == {(4, 1): 1, (5, 1): 1}
    assert [scene.layer("cover")[tile] for tile in [(3, 1), (4, 1), (5, 1)]] == [0.25, 0.5, 0.75]
    assert scene.layer("territory") == {(1, 1): 1, (2, 1): 1, (1, 2): 1, (3, 3): -1, (2, 3): -1, (3, 2): -1}
    assert set(scene.layer("attack_spots")) == {(3, 3), (2, 3), (3, 2)}
    assert scene.layer("ambush") == {(3, 1): 1}
