import pytest

import language_support as toy
from behave_studio import Grid, Host
from behave_studio.runtime.probe import Probe

LOOT = """
params: {greed: 2}
maps:
  loot: {layers: [{from: coins, weight: greed + x, radius: 2}]}
  twice: {layers: [{from: loot, weight: 2}]}
tree: {watch: twice}
"""


@pytest.fixture
def bot(make):
    bot = make(LOOT)
    bot.body.coins = {(0, 0): 1}
    return bot


def test_a_layer_is_asked_for_only_when_a_map_that_weighs_it_is_read(make):
    host = Host("lazy")
    host.sense(toy.a)
    host.sense(toy.x)
    host.grid(toy.locate)

    @host.layer
    def coins(me):
        me.log.append("coins")
        return {}

    bot = make(
        "maps: {m: {layers: [{from: coins, weight: x}]}}\ntree: {check: a and here(m) < best(m)}", host
    )
    assert [bot.tick(x=1), bot.tick(a=True), bot.tick(x=0)] == [[], ["coins"], []]


def test_a_map_is_worked_out_again_only_after_something_it_depends_on_changed(bot):
    (first,) = bot.tick()
    assert bot.tick(coins={(0, 0): 1}, tile=(1, 1), a=True)[0] is first
    assert [first.at((0, 0)), bot.tick(x=1)[0].at((0, 0)), bot.tick(coins={(0, 0): 2})[0].at((0, 0))] == [
        4,
        6,
        12,
    ]


def test_a_layer_that_the_host_changes_in_place_is_noticed(bot):
    assert bot.tick()[0].at((0, 0)) == 4
    bot.body.coins[0, 0] = 5
    assert bot.tick()[0].at((0, 0)) == 20


def test_a_map_once_read_keeps_that_moments_values(make):
    bot = make(LOOT.replace("watch: twice", "watch: loot"))
    (values,) = bot.tick(coins={(0, 0): 1})
    bot.body.coins.clear()
    assert values.parts((0, 0)) == (("coins", 2),)


def test_a_running_action_reads_the_reloaded_map(bot):
    bot.tick()
    bot.reload(LOOT.replace("greed: 2", "greed: 3").replace("weight: 2", "weight: 10"))
    assert bot.tick()[0].at((0, 0)) == 30


def test_looking_at_a_map_gives_it_as_of_now_and_changes_nothing(bot):
    (first,), probe = bot.tick(), Probe(bot.agent)
    bot.body.x = 1
    assert (probe.map("twice").at((0, 0)), probe.layer("coins").at((0, 0))) == (6, 1)
    assert bot.tick(x=0)[0] is first


HELD = """
maps: {one: {layers: [{from: coins}]}, two: {layers: [{from: coins, weight: 2}]}}
memory: {goal: one}
tree: [{set: {goal: two}}, {wait: 1s}, {watch: goal}]
"""


def test_memory_that_holds_a_map_follows_it_through_a_reload(make):
    bot = make(HELD)
    bot.tick(coins={(0, 0): 1})
    bot.reload(HELD.replace("weight: 2", "weight: 7"))
    assert bot.tick()[0].at((0, 0)) == 7


def test_memory_that_holds_a_deleted_map_goes_back_to_its_initial_value(make):
    bot = make(HELD)
    bot.tick(coins={(0, 0): 1})
    bot.reload(HELD.replace("two", "other"))
    assert bot.tick()[0].at((0, 0)) == 1


def test_a_map_in_a_newly_used_trees_memory_is_the_same_map(make):
    text = """
        maps: {one: {layers: [{from: coins}]}}
        trees: {same: {memory: {goal: one}, do: {check: goal == one}}}
        tree: """
    bot = make(text + "idle")
    bot.reload(text + "same")
    assert bot.statuses(1) == "S"


def test_a_map_that_several_weights_read_is_gathered_once(make):
    chain = "".join(
        f"\n  m{n + 1}: {{layers: [{{from: coins, weight: best(m{n}) + here(m{n})}}]}}" for n in range(40)
    )
    bot = make(f"maps:\n  m0: {{layers: [{{from: coins}}]}}{chain}\ntree: {{watch: m40}}")
    assert bot.tick(coins={(0, 0): 1})[0].best() == 2**40


def test_a_grid_may_be_made_from_a_set_of_walls_that_the_game_goes_on_changing(make):
    host, walls = Host("changing"), set()
    host.layer(toy.coins)
    host.action(toy.watch)
    host.grid(lambda me: (Grid(3, 1, walls), me.tile))
    bot = make("maps: {loot: {layers: [{from: coins, radius: 3}]}}\ntree: {watch: loot}", host, strict=True)
    [before] = bot.tick(coins={(0, 0): 4})
    walls.add((1, 0))
    [after] = bot.tick()
    assert (before.at((2, 0)), after.at((2, 0))) == (2, 0)
