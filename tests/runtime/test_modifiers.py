import pytest

from runtime_support import FAILURE


@pytest.mark.parametrize(
    ("keys", "statuses"),
    [
        ("wait: 1s, cooldown: 3s", "RSFFRS"),
        ("check: time >= 2, cooldown: 9s", "FFSF"),
        ("wait: 2s, when: time == 1", "FRRSF"),
        ("wait: 9s, while: time != 2", "RRFR"),
        ("wait: 1s, chance: 1", "RSRS"),
        ("wait: 1s, chance: 0", "FF"),
        ("wait: 2s, chance: 1 - time", "RRSF"),
        ("wait: 1s, result: invert", "RF"),
        ("check: time > 0, result: invert", "SF"),
        ("check: time > 0, result: success", "SS"),
        ("check: time > 0, result: failure", "FF"),
        ("wait: 2s, timeout: 2s", "RRFRRF"),
        ("wait: 1s, timeout: 2s", "RSRS"),
        ("log: hi, repeat: 3", "RRSRRS"),
        ("log: hi, repeat: 2.9", "RS"),
        ("log: hi, repeat: 2 + time", "RSRRRS"),
        ("check: time < 4, repeat: forever", "RRRRF"),
        ("check: time == 4, attempts: 3", "RRFRS"),
    ],
)
def test_a_modifier_gives_these_results_a_second_apart(make, keys, statuses):
    assert make(f"tree: {{{keys}}}").statuses(len(statuses)) == statuses


@pytest.mark.parametrize(
    ("outer", "inner", "statuses"),
    [
        ("cooldown: 2s", "result: success", "SFS"),
        ("when: a", "result: invert", "FF"),
        ("chance: 0", "result: invert", "FF"),
        ("result: success", "timeout: 0", "SS"),
        ("timeout: 2s", "attempts: 9", "RRF"),
        ("when: time == 0", "attempts: 3", "RRF"),
        ("repeat: 9", "attempts: 2", "RF"),
    ],
)
def test_modifiers_nest_in_one_order_however_they_are_written(make, outer, inner, statuses):
    for keys in (f"{outer}, {inner}", f"{inner}, {outer}"):
        assert make(f"tree: {{check: a, {keys}}}").statuses(len(statuses)) == statuses


def test_a_timeout_halts_its_node_unticked(make):
    bot = make("tree: {work: {ticks: 2}, timeout: 2s}")
    assert (bot.logs(3), bot.status) == ([["start work"], [], ["halt work"]], FAILURE)


def test_a_cooldown_outlasts_halts_and_changes_of_state(make):
    bot = make("""
        machine:
          states:
            one: {do: {say: hi, cooldown: 3s}, transitions: [{on: ping, to: two}]}
            two: {transitions: [{on: ping, to: one}]}""")
    assert [bot.tick(), bot.tick("ping"), bot.tick("ping"), bot.stop(), bot.tick()] == [
        ["hi"],
        [],
        [],
        [],
        ["hi"],
    ]


def test_chance_is_drawn_each_time_the_node_would_start(make):
    assert make("tree: {log: hi, chance: 0.25}").statuses(2000).count("S") == pytest.approx(500, abs=80)


def test_with_every_a_draw_stands_for_that_long(make):
    statuses = make("tree: {log: hi, chance: 0.5, every: 4s}").statuses(200)
    assert {statuses[start : start + 4] for start in range(0, 200, 4)} == {"SSSS", "FFFF"}
