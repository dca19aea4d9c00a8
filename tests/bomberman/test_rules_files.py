import re
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from behave_bomberman.levels import bundled_levels
from behave_bomberman.rules.level import read_level
from behave_bomberman.rules.match import read_rules
from behave_bomberman.rules.positions.position import round_from
from behave_bomberman.rules.settings import Rules
from behave_studio.language.diagnostics import BehaviourError
from behave_studio.language.source import Source
from behave_studio.language.storage.reading import read_source
from behave_studio.match.game import WrongCallError
from rules_support import fresh_round, position, walled

FROZEN = Path(__file__).parents[1] / "frozen"


def mistakes(read, text):
    with pytest.raises(BehaviourError) as caught:
        read(Source("file.yaml", text))
    return [(d.code, d.line, d.column) for d in caught.value.diagnostics]


def board(*rows):
    return "board: |\n" + "".join(f"  {row}\n" for row in rows)


def check_is_fair(round):
    board = round.board
    assert board.rows == board.rows[::-1] == tuple(row[::-1] for row in board.rows)
    ground = board.floor | board.bricks
    assert board.flood(1 << round.players[0].cell, ground) == ground
    for player in round.players:
        room = board.flood(1 << player.cell, board.floor)
        beside = [player.cell + step for step in board.steps if room >> player.cell + step & 1]
        assert any(room & ~board.blast(cell, 8, board.bricks) for cell in beside)


@pytest.mark.parametrize("name", bundled_levels())
def test_a_bundled_level_is_symmetric_and_connected_with_shelter_from_the_first_bomb(name):
    level = read_level(read_source(bundled_levels()[name]))
    round = fresh_round(name, len(level.layout(4, 0).starts))
    check_is_fair(round)
    assert level.random or all(round.is_clear(round.board.cell(tile)) for tile in round.spots["ambush"])


def test_the_levels_come_in_three_sizes():
    sizes = [(board.width, board.height) for board in (fresh_round(name).board for name in bundled_levels())]
    assert len(sizes) >= 7
    assert set(sizes) == {(11, 9), (15, 13), (19, 15)}


@pytest.mark.parametrize("seats", [2, 8])
def test_the_random_level_is_fair_and_follows_its_seed(seats):
    rounds = [fresh_round("random", seats, seed) for seed in range(40)]
    for round in rounds:
        check_is_fair(round)
    assert len({round.board.rows for round in rounds}) == 40
    assert fresh_round("random", seats, 3).board.rows == rounds[3].board.rows


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (board("#####", "#1.2#", "#...##", "#####"), [("ragged-row", 4, 8)]),
        (board("####", "#1.2#", "#####"), [("ragged-row", 2, 6)]),
        (board("#####", "#1..#", "#####"), [("too-few-starts", 1, 8)]),
        (board("#####", "#1x2#", "#####"), [("unknown-tile", 3, 5)]),
        (board("#####", "#1 2#", "#####"), [("unknown-tile", 3, 6)]),
        (board("#####", "#1.2.", "#####"), [("open-edge", 3, 7)]),
        (board("#####", "#121#", "#####"), [("repeated-start", 3, 6)]),
        (board("#####", "#1.3#", "#####"), [("missing-start", 3, 6)]),
        (board("#####"), [("board-size", 1, 8)]),
        (board(*["#" * 64] * 3), [("limit", 1, 8)]),
        (
            board("#####", "#1.2#", "#####") + "spots: {refuge: [[0, 0], [2, 1], [2, -1]]}",
            [("wrong-tile", 5, 18), ("wrong-tile", 5, 34)],
        ),
        (board("#####", "#1.2#", "#####") + "spots: {ambsh: [[2, 1]]}", [("wrong-value", 5, 9)]),
        (board("#####", "#1.2#", "#####") + "random: {}", [("conflicting-keys", 1, 8)]),
        ("name: Empty", [("missing-key", 1, 1)]),
        ("random: {width: 12}", [("wrong-value", 1, 17)]),
    ],
)
def test_a_mistake_in_a_level_is_located(text, found):
    assert mistakes(read_level, text) == found


def test_every_mistake_in_a_rules_file_is_located():
    text = "fuze: 2s\nspeed: 99\nsudden_death: soon\nitems: {kik: 1}\nfuse: 0\nitem_rain: -1"
    assert [line for _, line, _ in mistakes(read_rules, text)] == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("read", [read_level, read_rules])
def test_a_newer_format_is_refused(read):
    with pytest.raises(BehaviourError, match="needs a newer Behave Studio"):
        read(Source("file.yaml", "format: 2"))


def test_the_frozen_level_still_loads():
    level = read_level(read_source(FROZEN / "bomberman-level-1.yaml"))
    assert level.layout(2, 0).starts == [(1, 1), (7, 3)]
    assert level.spots == {"ambush": ((3, 2), (5, 2))}


def test_the_frozen_rules_still_load():
    rules = read_rules(read_source(FROZEN / "bomberman-rules-1.yaml"))
    assert (rules.fuse, rules.flame_time, rules.item_rain, rules.sudden_death) == (1, 0.25, None, 45)
    assert rules.items == {"reach": 2, "bomb": 2, "kick": 1}


def test_a_position_sets_abilities_and_counts_the_bombs_already_out():
    players = [{"speed": "6", "reach": 3}, {"at": [4, 1], "name": "late"}]
    bombs = [{"at": [2, 1], "owner": 1, "fuse": "500ms"}, {"at": [3, 1], "owner": 1}]
    round = position("1...", players=players, bombs=bombs, time=10)
    assert [(p.name, p.speed, p.bombs_left) for p in round.players] == [("player 1", 120, 0), ("late", 80, 1)]
    assert [(bomb.reach, bomb.explodes_at) for bomb in round.bombs.values()] == [(3, 315), (3, 375)]


@pytest.mark.parametrize(
    ("description", "message"),
    [
        ({"board": "###\n#1##\n###"}, "board, line 2, column 4: this row has 4 tiles"),
        ({"board": walled("..")}, "there are no players"),
        ({"bombs": [{"at": [3, 1]}]}, "bombs[0].at: [3, 1] is in a wall"),
        ({"items": [{"at": [9, 1], "item": "kick"}]}, "items[0].at: [9, 1] is off the board"),
        ({"bombs": [{"at": [2, 1]}] * 2}, "bombs[1].at: [2, 1] already has one"),
        ({"flames": [{"at": [2, 1], "owner": 2}]}, "flames[0].owner: there is no player 2"),
        ({"players": [{}, {}]}, "players[1]: needs `at`"),
        ({"rules": {"fuze": 1}}, "position.rules.fuze: there is no such key (did you mean `fuse`?)"),
        ({"rules": {"format": 2}}, "needs a newer Behave Studio"),
        ({"time": 180}, "the round is over"),
    ],
)
def test_a_mistake_in_a_position_is_named(description, message):
    with pytest.raises(WrongCallError) as caught:
        round_from({"board": walled("1.+"), **description}, 0)
    assert message in str(caught.value)


def test_the_manuals_examples_load_and_it_names_every_rule_and_level():
    manual = (FROZEN.parents[1] / "docs" / "bomberman.md").read_text(encoding="utf-8")
    level, rules, described = re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL)
    assert read_level(Source("level.yaml", level)).name == "Cellar"
    assert read_rules(Source("rules.yaml", rules)).sudden_death is None
    assert round_from(YAML(typ="safe").load(described), 0).players[1].bombs_left == 0
    assert [name for name in (*Rules.model_fields, *bundled_levels()) if f"`{name}`" not in manual] == [
        "format"
    ]
