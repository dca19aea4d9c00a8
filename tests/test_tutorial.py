"""The tutorial is true: it lists the bundled files, they do what it says, and the last beats `classic`."""

import json
import re
from pathlib import Path

import pytest

from behave_studio import load
from cli_support import ROOT, studio

PAGE = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
FOLDER = ROOT / "behaviours/bomberman/tutorial"
STEPS = sorted(FOLDER.glob("[0-9]*.yaml"))
*BOTS, READERS_TEST = STEPS


def as_the_reader_has_it(step):
    return step.read_text(encoding="utf-8").replace(BOTS[-1].name, "mine.yaml")


def printed_after(command):
    return re.search(rf"\$ python3 run.py {command}\n(.*?)```", PAGE, re.DOTALL)[1]


@pytest.fixture
def mine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Path("mine.yaml")


def test_each_listing_is_the_file_that_its_step_names():
    listings = re.findall(r"/tutorial/(\S+?\.yaml)\)[^\n]*:\n\n```yaml\n(.*?)```", PAGE, re.DOTALL)
    assert listings == [(step.name, as_the_reader_has_it(step)) for step in STEPS]
    assert PAGE.count("```yaml") == len(STEPS)


@pytest.mark.parametrize("bot", BOTS, ids=lambda bot: bot.stem)
def test_a_step_loads_with_no_warning(bot):
    assert load(bot).warnings == ()


def test_every_step_does_what_it_sets_out_to_show():
    result = studio("test", FOLDER, "--json")
    assert result.exit_code == 0, result.output
    assert {each["name"] for each in json.loads(result.stdout)["coverage"]} == {bot.stem for bot in BOTS}


def test_the_typo_is_reported_as_shown(mine):
    mine.write_text(as_the_reader_has_it(BOTS[1]).replace("chase", "chace"))
    assert printed_after("check mine.yaml") in studio("check", mine).output


def test_the_readers_test_passes_and_then_fails_as_shown(mine):
    Path("mine.test.yaml").write_text(as_the_reader_has_it(READERS_TEST))
    mine.write_text(as_the_reader_has_it(BOTS[-1]))
    assert printed_after("test mine.test.yaml") in studio("test", "mine.test.yaml").output
    mine.write_text(mine.read_text().replace("< 10s", "< 1s"))
    assert re.search(r"error\[test-failed\].*", PAGE)[0] in studio("test", "mine.test.yaml").output


def test_the_last_bot_beats_classic():
    result = studio("arena", BOTS[-1], "classic", "--rounds", 4, "--seed", 77, "--jobs", 1, "--json")
    last, classic = json.loads(result.stdout)["bots"]
    assert last["wins"] >= 3 > classic["wins"]


def test_the_bot_in_the_readme_digs_through_and_wins(mine):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    mine.write_text(re.search(r"```yaml\n(.*?)```", readme, re.DOTALL)[1])
    assert load(mine).warnings == ()
    result = studio("arena", mine, "dummy", "--level", "duel", "--rounds", 1, "--jobs", 1, "--json")
    assert json.loads(result.stdout)["bots"][0]["kills"] == 1
