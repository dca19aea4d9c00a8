"""The tutorial is true: it lists the bundled files, they do what it says, and the last beats `classic`."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest

from behave_studio import load
from cli_support import ROOT, studio

PAGE = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
FOLDER = ROOT / "behaviours/bomberman/tutorial"
STEPS = sorted(FOLDER.glob("[0-9]*.yaml"))
READERS_TEST = FOLDER / "8-walls.test.yaml"
BOTS = [step for step in STEPS if step != READERS_TEST]
TESTED_BOT = FOLDER / "7-walls.yaml"


def as_the_reader_has_it(step):
    return step.read_text(encoding="utf-8").replace(TESTED_BOT.name, "mine.yaml")


def printed_after(command):
    return re.search(rf"\$ python3 run.py {command}\n(.*?)```", PAGE, re.DOTALL)[1]


@pytest.fixture
def mine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Path("mine.yaml")


def changed_lines(diff, sign):
    return sorted(line[1:] for line in diff if line.startswith(sign))


def test_each_listing_is_its_steps_file_or_all_that_changes_in_it():
    listings = re.findall(r"/tutorial/(\S+?\.yaml)\)+:\n\n```(yaml|diff)\n(.*?)```", PAGE, re.DOTALL)
    assert [name for name, _, _ in listings] == [step.name for step in STEPS]
    for step, (_, form, listing) in zip(STEPS, listings, strict=True):
        if form == "yaml":
            assert listing == as_the_reader_has_it(step)
            continue
        old, new = (
            Counter(as_the_reader_has_it(bot).splitlines()) for bot in (BOTS[BOTS.index(step) - 1], step)
        )
        assert changed_lines(listing.splitlines(), "-") == sorted((old - new).elements())
        assert changed_lines(listing.splitlines(), "+") == sorted((new - old).elements())


@pytest.mark.parametrize("bot", BOTS, ids=lambda bot: bot.stem)
def test_a_step_loads_with_no_warning(bot):
    assert load(bot).warnings == ()


def test_every_step_does_what_it_sets_out_to_show():
    result = studio("test", FOLDER, "--json")
    assert result.exit_code == 0, result.output
    assert {each["name"] for each in json.loads(result.stdout)["coverage"]} == {bot.stem for bot in BOTS}


def test_the_readers_test_passes_as_shown_and_fails_with_a_late_interrupt(mine):
    Path("mine.test.yaml").write_text(as_the_reader_has_it(READERS_TEST))
    mine.write_text(as_the_reader_has_it(TESTED_BOT))
    assert printed_after("test mine.test.yaml") in studio("test", "mine.test.yaml").output
    mine.write_text(mine.read_text().replace("< 10s", "< 1s"))
    assert (
        "should enter `hold` within 1s, but did so only at 7.03s" in studio("test", "mine.test.yaml").output
    )


def test_the_comparison_runs_as_shown_and_both_versions_beat_classic(mine):
    mine.write_text(as_the_reader_has_it(BOTS[-1]))
    old, *words = re.search(r"run.py compare (.*) --rounds", PAGE)[1].split()
    result = json.loads(studio("compare", ROOT / old, *words, "--rounds", 2, "--jobs", 1, "--json").stdout)
    assert (result["old"]["wins"], result["new"]["wins"], len(result["changed"])) == (2, 2, 2)


def test_the_bot_in_the_readme_digs_through_and_wins(mine):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    mine.write_text(re.search(r"```yaml\n(.*?)```", readme, re.DOTALL)[1])
    assert load(mine).warnings == ()
    result = studio("arena", mine, "dummy", "--level", "duel", "--rounds", 1, "--jobs", 1, "--json")
    assert json.loads(result.stdout)["bots"][0]["kills"] == 1
