import pytest

from behave_bomberman.rules.commands import RIGHT
from behave_bomberman.rules.pieces import EventKind
from behave_bomberman.rules.settings import Item
from behave_bomberman.rules.snapshot import take_snapshot
from rules_support import FLAME, fresh_round, play, position


def after_taking(*items, **rules):
    placed = [{"at": [2 + x, 1], "item": item} for x, item in enumerate(items)]
    round = position("1" + "." * len(items), items=placed, rules=rules)
    play(round, 10 * len(items), RIGHT)
    assert not round.items
    return take_snapshot(round).players[0]


@pytest.mark.parametrize(
    ("item", "ability", "value"),
    [
        ("speed", "speed", 4.5),
        ("reach", "reach", 2),
        ("bomb", "bombs", 2),
        ("kick", "can_kick", True),
        ("throw", "can_throw", True),
        ("gift", "gifts", 1),
    ],
)
def test_each_item_improves_its_ability(item, ability, value):
    assert getattr(after_taking(item), ability) == value


def test_abilities_stop_at_their_limits_and_never_fall():
    player = after_taking(*["speed", "reach", "bomb"] * 2, max_speed=4.75, max_reach=2, bombs=3, max_bombs=2)
    assert (player.speed, player.reach, player.bombs) == (4.75, 2, 3)


def test_an_item_brick_always_holds_an_item_which_outlives_the_blast():
    round = position(".?+1", bombs=[{"at": [1, 1], "fuse": 0.1}], rules={"item_chance": 0})
    play(round, 3 + FLAME)
    assert list(map(round.board.tile, round.items)) == [(2, 1)]
    assert not round.buried


def test_three_bricks_in_ten_hold_an_item():
    round = position("1" + "+" * 50, *["+" * 51] * 50)
    assert len(round.buried) / round.board.bricks.bit_count() == pytest.approx(0.3, abs=0.03)
    assert set(round.buried.values()) == set(Item) - {Item.COIN}


def test_flames_burn_items_and_carry_on():
    items = [{"at": [2, 1], "item": "kick"}, {"at": [3, 1], "item": "bomb"}]
    round = position("....1", bombs=[{"at": [1, 1], "reach": 2, "fuse": 0.1}], items=items)
    assert [e.item for e in play(round, 3) if e.kind == EventKind.ITEM_BURNED] == ["kick", "bomb"]
    assert not round.items


@pytest.mark.parametrize(("items", "found"), [("{kick: 1, gift: 0}", {"kick"}), ("{}", set())])
def test_only_the_items_in_the_rules_exist(items, found):
    round = fresh_round(rules=f"items: {items}\nitem_rain: 0")
    play(round, 200)
    assert {*round.buried.values(), *round.items.values()} == found


@pytest.mark.parametrize(("scatter", "found"), [(True, ["gift", "reach"]), (False, [])])
def test_a_dead_players_items_are_scattered_unless_that_is_off(scatter, found):
    items = [{"at": [2, 1], "item": "reach"}, {"at": [3, 1], "item": "gift"}]
    flames = [{"at": [4, 1], "left": 5}]
    round = position("1...", "2..3", items=items, flames=flames, rules={"scatter_items": scatter})
    play(round, 30, RIGHT)
    assert not round.players[0].alive
    assert sorted(round.items.values()) == found
    assert round.players[0].gifts == (0 if scatter else 1)


@pytest.mark.parametrize(("rules", "times"), [({}, [90, 95, 100]), ({"item_rain": "off"}, [])])
def test_items_rain_from_ninety_seconds_unless_that_is_off(rules, times):
    round = position("1.....", time=80, rules=rules)
    assert [round.tick / 30 for _ in range(22 * 30) if play(round, 1)] == times
    assert len(round.items) == len(times)


def test_a_snapshot_does_not_show_what_is_under_a_brick():
    full, empty = (position("1++%", rules={"item_chance": chance}) for chance in (1, 0))
    assert full.buried != empty.buried
    assert take_snapshot(full) == take_snapshot(empty)
