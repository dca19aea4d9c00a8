import sys

import pytest

import behave_bomberman
from behave_studio import load, loads
from behave_studio.cli.terminal import command_line
from behave_studio.lab.tuning import search as tuning
from behave_studio.lab.tuning.space import search_space
from cli_support import RACE, ROOT, studio
from match_support import write
from toy_race import host

PUPIL = """# Mine.
params:
  pace: {default: 1, min: 0, max: 6}
  nerve: {default: 0, min: 0, max: 1}
  shoes: {default: flat, choices: [flat, spiked]}
  luck: 3
presets:
  lucky: {luck: 7}
tree: {run: "pace + nerve * 0 + luck * 0 + (4 if shoes == 'spiked' else 0)"}
"""


@pytest.fixture(autouse=True)
def pupil(tmp_path):
    write(tmp_path, "hare.yaml", "tree: {run: 3}\n")
    return write(tmp_path, "pupil.yaml", PUPIL)


def tune(*words, bot="pupil.yaml"):
    small = ["--trials", 8, "--rounds", 2, "--confirm", 8, "--jobs", 1]
    return studio("tune", bot, "--against", "hare.yaml", *small, *words, *RACE)


def test_better_values_are_found_confirmed_and_saved(pupil):
    result = tune("--save", "fast", bot="pupil.yaml@lucky")
    fast = load(pupil, host).definitions.presets["fast"]
    assert (result.exit_code, result.stderr, set(fast)) == (0, "", {"luck", "pace", "nerve"})
    assert (fast["luck"], fast["pace"] in (4, 5, 6), 0 < fast["nerve"] < 1) == (7, True, True)
    assert "untuned 0% 0-32% 0-0-8 fast 100% 68-100% 8-0-0" in " ".join(result.stdout.split())
    assert "is better" in result.stdout
    printed = result.stdout.partition("presets:\n")[2].partition("\n\n")[0]
    assert pupil.read_text() == PUPIL.replace("tree:", f"{printed}\ntree:")


def test_difficulty_and_a_seats_abilities_are_searched_only_when_named():
    giant = loads(
        "extends: champion\nparams: {seat_lives: {default: 2, min: 1, max: 9}}", behave_bomberman.host
    )
    start = {name: param.default for name, param in giant.definitions.params.items()}
    usual = set(search_space(giant, start, named=()))
    assert "caution" in usual
    assert usual.isdisjoint({"reaction", "hesitation", "foresight", "outlook", "seat_lives"})
    assert set(search_space(giant, start, ["reaction", "seat_lives"])) == {"reaction", "seat_lives"}


def test_the_seed_decides_the_search_and_nothing_is_written_unasked(pupil):
    assert tune().stdout == tune().stdout != tune("--seed", 1).stdout
    assert pupil.read_text() == PUPIL


def test_a_choice_is_searched_when_named():
    assert "presets:\n  tuned:\n    shoes: spiked\n\n" in tune("--param", "shoes").stdout


def test_a_param_that_changes_nothing_gives_no_preset(pupil):
    assert "No trial did better" in tune("--param", "nerve", "--save", "fast").stdout
    assert pupil.read_text() == PUPIL


def test_a_lead_that_luck_could_explain_is_not_called_better():
    assert "no better" in tune("--confirm", 3).stdout


def test_a_fault_that_only_the_tuned_bot_has_is_mentioned(pupil):
    pupil.write_text(PUPIL.partition("tree:")[0] + "tree: [{run: pace}, {when: pace > 3, sequence: [trip]}]")
    assert "a loose lace" in tune().stdout


def test_trials_share_their_rounds_and_the_confirmation_has_others(monkeypatch):
    seeds = []
    start = sys.modules["toy_race"].Race.new_world
    monkeypatch.setattr("toy_race.Race.new_world", lambda *a: seeds.append(a[1].seed) or start(*a))
    tune()
    assert seeds[:16] == seeds[:2] * 8
    assert seeds[16::2] == seeds[17::2]
    assert len(set(seeds)) == 2 + 8


def test_ctrl_c_gives_the_best_so_far_and_saves_nothing(pupil, monkeypatch):
    search = tuning.ParamSearch.search

    def interrupted(self, trials, rounds):
        yield from search(self, trials - 1, rounds)
        raise KeyboardInterrupt

    monkeypatch.setattr(tuning.ParamSearch, "search", interrupted)
    result = tune("--save", "fast")
    assert (result.exit_code, pupil.read_text()) == (130, PUPIL)
    assert "Stopped after 7 of 8 trials" in result.stderr
    assert "not confirmed" in result.stdout
    assert "    pace: " in result.stdout


@pytest.mark.parametrize(
    ("bot", "words", "cause"),
    [
        ("hare.yaml", [], "nothing to tune"),
        ("pupil.yaml", ["--param", "pase"], "did you mean `pace`?"),
        ("pupil.yaml", ["--param", "luck"], "`luck` needs"),
        ("pupil.yaml", ["--save", "a/b"], "could not be chosen"),
    ],
)
def test_a_search_that_cannot_start_says_why(bot, words, cause):
    result = tune(*words, bot=bot)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "optuna", None)
    assert command_line(["pip", "install", "--editable", f"{ROOT}[tune]"]) in tune().stderr


def test_installed_from_a_wheel_it_says_where_to_install_the_extra(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "optuna", None)
    monkeypatch.setattr(
        "behave_studio.cli.arena_setup.__file__", str(tmp_path / "behave_studio/cli/arena_setup.py")
    )
    advice = tune().stderr
    assert "in the folder that you installed from" in advice
    assert command_line(["pip", "install", ".[tune]"]) in advice


@pytest.mark.parametrize(("low", "high"), [("-1e308", "1e308"), (0, "1e308"), (0, "1e18"), (0, "5e-324")])
def test_bounds_that_cannot_be_searched_are_refused(tmp_path, low, high):
    write(
        tmp_path, "wide.yaml", f"params:\n  pace: {{default: 0, min: {low}, max: {high}}}\ntree: {{run: 1}}\n"
    )
    result = tune(bot="wide.yaml")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "`pace` needs a `min` and a `max` between -1e+12 and 1e+12" in result.stderr


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize(("low", "high"), [("-1e12", "1e12"), (0, "1e-12")])
def test_the_widest_and_narrowest_bounds_are_searched(tmp_path, low, high):
    write(
        tmp_path, "wide.yaml", f"params:\n  pace: {{default: 0, min: {low}, max: {high}}}\ntree: {{run: 1}}\n"
    )
    assert "No trial did better" in tune("--trials", 14, bot="wide.yaml").stdout


@pytest.mark.parametrize(
    ("gained", "lost", "verdict"),
    [(0, 0, "unproven"), (5, 0, "unproven"), (6, 0, "better"), (60, 40, "unproven"), (39, 61, "worse")],
)
def test_the_sign_test_has_its_known_thresholds(gained, lost, verdict):
    assert tuning.sign_test(gained, lost) == verdict


def test_a_bundled_bot_is_saved_as_a_file_that_extends_it(tmp_path, monkeypatch):
    (tmp_path / "package").mkdir()
    bundled = write(tmp_path / "package", "runner.yaml", PUPIL)
    monkeypatch.setattr(host, "behaviours", bundled.parent)
    monkeypatch.setattr("behave_studio.language.extending.host_names", lambda: [host.name])
    assert "It plays as my-runner.yaml@fast." in tune("--save", "fast", bot="runner").stdout
    assert bundled.read_text() == PUPIL
    assert set(load(tmp_path / "my-runner.yaml", host).definitions.presets) == {"lucky", "fast"}
