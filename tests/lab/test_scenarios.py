import json
import re
import sys
import textwrap
from functools import cache

import jsonschema
import pytest
from ruamel.yaml import YAML

from behave_studio.cli.schemas import schemas_by_kind
from behave_studio.registry import host_names, installed_host
from cli_support import ROOT, studio

FROZEN = ROOT / "tests/frozen/scenarios-1.test.yaml"
BUNDLED = [
    (name, file)
    for name in host_names()
    if (folder := installed_host(name).behaviours)
    for file in sorted(folder.rglob("*.test.yaml"))
]
BOT = """\
host: bomberman
params: {nerve: {default: 1, max: 5}}
memory: {scares: 0}
machine:
  states:
    calm:
      do: {drop_bomb: , when: nerve > 3}
      transitions:
        - {when: in_danger, to: flee}
    flee:
      enter: {set: {scares: scares + 1}}
      do: take_cover
      transitions:
        - {on: success, to: calm}
"""
SCRIPT = "senses: {in_danger: false}\nsteps: [{at: 1s, senses: {in_danger: true}}]\n"
TRAPPED = """\
position:
  board: |
    ######
    #1.#2#
    ######
  bombs: [{at: [2, 1], fuse: 1s}]
  time: 30s
"""


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))


@pytest.fixture
def run(tmp_path):
    def run(test, *options, bot=BOT):
        (tmp_path / "bot.yaml").write_text(bot)
        (tmp_path / "a.test.yaml").write_text(
            "bot: bot.yaml\ntests:\n  it:\n" + textwrap.indent(test, "    ")
        )
        result = studio("test", "--json", *options)
        report = json.loads(result.stdout)
        report["found"] = report["errors"] + [f for each in report["tests"] for f in each["failures"]]
        assert result.exit_code == bool(report["found"])
        return report

    return run


@cache
def validator_of(host):
    schema = schemas_by_kind(installed_host(host))["test"]
    return jsonschema.validators.validator_for(schema)(schema)


@pytest.mark.parametrize(
    ("host", "file"), [*BUNDLED, ("bomberman", FROZEN)], ids=lambda x: getattr(x, "name", x)
)
def test_every_bundled_and_frozen_file_passes_and_fits_the_schema(host, file):
    result = studio("test", file, "--host", host)
    assert result.exit_code == 0, result.output
    validator_of(host).validate(YAML(typ="safe").load(file))


@pytest.mark.parametrize(
    "test", [{"expect": [{"entres": "x"}]}, {"senses": {"x": 1}}, {"position": {"bord": ""}}]
)
def test_the_schema_rejects_mistakes(test):
    with pytest.raises(jsonschema.ValidationError):
        validator_of("bomberman").validate({"tests": {"it": test}})


def test_the_manuals_examples_pass(tmp_path):
    examples = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/testing.md").read_text("utf-8"), re.DOTALL)
    for index, example in enumerate(examples):
        (tmp_path / f"{index}.test.yaml").write_text(example)
    assert "2 tests: 2 passed, 0 failed." in studio("test").stdout


@pytest.mark.parametrize(
    ("setting", "expect", "message"),
    [
        (
            SCRIPT,
            "{enters: flee, within: 300ms}",
            "bot should enter `flee` within 0.3s, but did so only at 1s",
        ),
        (SCRIPT, "never_enters: flee", "should never enter `flee`, but did at 1s"),
        (SCRIPT, "runs: drop_bomb", "at 0.9s it was stopped by `when` (nerve is 1)"),
        (SCRIPT, "never_runs: take_cover", "but did at 1s"),
        (SCRIPT, "always: scares == 0", "at 1s it was false (scares is 1)"),
        (SCRIPT, "eventually: scares > 1", "never did: at 10s it was false (scares is 1)"),
        (SCRIPT, "holds: 1 / (scares - 1) > 0", "division by zero"),
        (SCRIPT, "{state: flee, at: 0.5s}", "should be in `flee` at 0.5s, but was in `calm`"),
        (SCRIPT, "running: chase", "was running `take_cover`"),
        (SCRIPT, "memory: {scares: 2}", "`scares` should be 2 at 10s, but was 1"),
        ("", "state: calm", "the test does not say what `in_danger` is"),
        (TRAPPED, "survives: 5s", "bot should survive for 5s, but died at 1s"),
        (TRAPPED, "wins", "but lost at 1"),
        (TRAPPED, "{dies: , seat: 2}", "seat 2 should die, but was alive at the end"),
        (TRAPPED, "happens: bomb", "but never did; bot died at 1s"),
        (TRAPPED, "never_happens: death", "but did at 1s"),
        (TRAPPED, "counters: {bombs: {at_least: 1}}", "`bombs` should be at least 1"),
        (TRAPPED, "{never_runs: chase, after: 4s}", "this looks from 4s on, but bot died at 1s"),
        (TRAPPED, "{state: flee, at: 4s}", "but bot died at 1s"),
    ],
)
def test_a_failure_says_what_happened_instead_and_when(run, setting, expect, message):
    (test,) = run(f"expect:\n  - {expect}\n{setting}")["tests"]
    (failure,) = test["failures"]
    assert message in failure["message"]
    assert (failure["file"], failure["line"]) == (("a.test.yaml", 5) if setting else ("bot.yaml", 9))
    # Nobody plays seat 2, so it has no states to show.
    assert (" at 0s" in failure["help"]) == ("seat: 2" not in expect)


@pytest.mark.parametrize(
    ("test", "line", "words"),
    [
        ("expect: {never_enters: fle}", 4, "did you mean `flee`?"),
        ("expect: {never_runs: drop_bom}", 4, "did you mean `drop_bomb`?"),
        ("expect: {never_enter: flee}", 4, "did you mean `never_enters`?"),
        ("expect: [survive]", 4, "did you mean `survives`?"),
        ("expect: {never_enters: }", 4, "should be text"),
        ("expect: {always: scare < 1}", 4, "did you mean `scares`?"),
        ("expect: {memory: {scare: 1}}", 4, "did you mean `scares`?"),
        ("expect: {memory: {}}", 4, "is empty"),
        ("expect: {within: 1s}", 4, "expects nothing"),
        ("expect: {state: calm, within: 1s}", 4, "use `at`"),
        ("expect: survives", 4, "needs a game"),
        ("expect: {enters: flee, within: 3s}\nduration: 2s", 4, "the test ends at 2s"),
        ("expect: {enters: flee, after: 3s, within: 1s}", 4, "`after` is past the end"),
        ("senses: {in_danger: true}", 3, "expects nothing"),
        ("expect: {state: calm}\nsenses: {in_dangr: true}", 5, "did you mean `in_danger`?"),
        ("expect: {state: calm}\nsenses: {in_danger: 3}", 5, "should be true or false"),
        ("expect: {state: calm}\nactions: {drop_bomb: running}", 5, "always ends at once"),
        ("expect: {state: calm}\nsteps: [{at: 1, send: bomb_plced}]", 5, "did you mean `bomb_placed`?"),
        ("expect: {state: calm}\nsteps: [{at: 2}, {at: 1}]", 5, "later than the one before"),
        ("expect: {state: calm}\nparams: {nerve: 9}", 5, "at most 5"),
        ("expect: {state: calm}\nbot: bott.yaml", 5, "did you mean `bot.yaml`?"),
        ("expect: {state: calm}\nbot: raider@timd", 5, "did you mean `timid`?"),
        ("expect: {never_happens: bom}\n" + TRAPPED, 4, "did you mean `bomb`?"),
        ("expect: {counters: {kils: 0}}\n" + TRAPPED, 4, "did you mean `kills`?"),
        ("expect: {state: calm, seat: 2}\n" + TRAPPED, 4, "no bot plays seat 2"),
        ("expect: dies\nothers: [dummy, dummy]\n" + TRAPPED, 5, "the position seats 2"),
        ("expect: dies\n" + TRAPPED.replace("1.#", "1x#"), 8, "`x` is not a tile"),
        ("expect: dies\n" + TRAPPED.replace("fuse", "fuze"), 10, "did you mean `fuse`?"),
    ],
)
def test_a_mistake_is_reported_at_its_line_by_test_and_by_check(run, test, line, words):
    report = run(test)
    (error,) = report["errors"]
    assert (error["file"], error["line"], report["tests"]) == ("a.test.yaml", line, [])
    assert words in f"{error['message']} {error['help']}"
    assert [found["line"] for found in json.loads(studio("check", "a.test.yaml", "--json").stdout)] == [line]


def test_a_newer_format_is_refused(tmp_path):
    (tmp_path / "a.test.yaml").write_text("format: 2\ntests: {}\n")
    result = studio("test")
    assert (result.exit_code, "needs a newer Behave Studio" in result.stderr) == (1, True)


def test_finding_no_tests_is_a_wrong_call():
    assert studio("test").exit_code == 2


def test_what_was_never_reached_is_listed_with_its_line(run):
    (bot,) = run("senses: {in_danger: false}\nexpect: {state: calm}")["coverage"]
    assert bot["states"] == {"reached": 1, "total": 2}
    assert [gap["line"] for gap in bot["never_reached"]] == [7, 9, 10, 11, 12, 14]
    concise = studio("test").stdout
    assert "bot.yaml:10  state flee" in concise and "and 3 more" in concise
    assert "bot.yaml:12  node take_cover" in studio("test", "--coverage").stdout


def test_a_failing_seed_fails_again_when_given_alone(run):
    bot = "tree: {drop_bomb: , chance: 0.5}\n"
    test = "duration: 0s\nexpect: {runs: drop_bomb}\n"
    failed = run(test + "seeds: 12", bot=bot)["tests"][0]["failed_seeds"]
    assert 0 < len(failed) < 12
    assert [seed for seed in range(12) if run(test, "--seed", seed, bot=bot)["found"]] == failed


def test_an_action_that_fails_on_the_spot_has_not_run(run):
    test = "actions: {chase: failure}\nexpect: {never_runs: chase, runs: wander}"
    assert run(test, bot="tree: {selector: [chase, wander]}\n")["found"] == []


def test_a_script_can_give_a_hosts_own_objects_by_name(run):
    bot = """\
machine:
  states:
    watch: {transitions: [{on: noise, when: "event('noise', 'where') == post", to: alert}]}
    alert: {do: idle}
"""
    test = """\
senses: {post: gate}
steps:
  - {at: 1s, send: {noise: {where: yard}}, expect: {state: watch}}
  - {at: 2s, send: {noise: {where: gate}}, expect: {state: alert}}
"""
    assert run(test, "--host", "scenario_support:guard", bot=bot)["found"] == []


def test_a_position_works_for_another_game_and_a_fault_fails_it(run):
    test = "position: {distances: [20, 0]}\nexpect: {wins: 2s}"
    assert run(test, "--host", "scenario_support:race", bot="tree: jog\n")["found"] == []
    (fault,) = run(test, "--host", "scenario_support:race", bot="tree: {selector: [trip, jog]}\n")["found"]
    assert "at 0s, `trip` failed: RuntimeError: a loose lace" in fault["message"]


def test_a_failure_gives_the_numbers_that_a_map_had(run):
    bot = "maps: {loot: {layers: [from: items]}}\ntree: {check: here(loot) > 0}\n"
    (failure,) = run("expect: {holds: here(loot) < best(loot)}", bot=bot)["found"]
    assert "(here(loot) is 0, best(loot) is 0)" in failure["message"]


def test_regions_are_scripted_and_covered_and_a_disabled_transition_is_not_counted(run):
    bot = """\
host: bomberman
machine:
  regions:
    legs:
      states:
        calm: {transitions: [{when: in_danger, to: flee}, {to: flee, disabled: true}]}
        flee: {transitions: [{when: not in_danger, to: back}]}
    arms: {states: {ready: {}}}
"""
    script = "senses: {in_danger: false}\nsteps: [{at: 1s, senses: {in_danger: true}}]\n"
    report = run(script + "expect: [{state: flee}, {state: ready}]", bot=bot)
    (covered,) = report["coverage"]
    assert report["found"] == []
    assert (covered["states"], covered["transitions"]) == (
        {"reached": 5, "total": 5},
        {"reached": 1, "total": 2},
    )


def test_a_text_longer_than_a_trace_keeps_can_still_be_expected(run):
    bot = "host: bomberman\nmemory: {note: ''}\ntree: idle\n"
    test = "memory: {{note: {}}}\nduration: 1s\nexpect: {{memory: {{note: {}}}}}"
    assert run(test.format("x" * 3000, "x" * 3000), bot=bot)["found"] == []
    assert run(test.format("x" * 3000, "x" * 3001), bot=bot)["found"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs links")
def test_a_bot_that_is_also_tested_through_a_symlink_has_one_coverage(run, tmp_path):
    (tmp_path / "link.yaml").symlink_to("bot.yaml")
    (tmp_path / "b.test.yaml").write_text(
        "bot: link.yaml\ntests: {calm: {senses: {in_danger: false}, duration: 1s, expect: {state: calm}}}"
    )
    (coverage,) = run(SCRIPT + "expect: {enters: flee}", "--coverage")["coverage"]
    assert coverage["states"] == {"reached": 2, "total": 2}
