from pathlib import Path

import pytest

from behave_studio import Agent, load, registry
from cli_support import ROOT, studio
from language_support import Body
from language_support import host as toy

TOY = ("--host", "language_support:host")


def schema_of(file):
    return (file.parent / file.read_text().splitlines()[0].partition("$schema=")[2]).resolve()


def test_a_new_bot_has_no_warning_and_beats_a_dummy():
    assert studio("new", "bots/première").exit_code == 0
    assert load("bots/première.yaml").warnings == ()
    assert '"wins": 1' in studio("arena", "bots/première.yaml", "dummy", "--rounds", 1, "--json").stdout


def test_a_new_bot_names_the_nearest_schema_or_gets_one():
    studio("new", "first")
    studio("new", "deeper/second.yaml")
    assert schema_of(Path("first.yaml")) == schema_of(Path("deeper/second.yaml"))
    assert schema_of(Path("first.yaml")).is_file()


def test_a_new_bot_runs_on_any_host():
    studio("new", "mine", *TOY)
    agent = Agent(load("mine.yaml", toy), Body(), strict=True)
    for now in range(5):
        agent.tick(now)
    assert agent.memory["shifts"] == 2


def test_new_never_overwrites():
    Path("mine.yaml").write_text("my work")
    result = studio("new", "mine")
    assert (result.exit_code, Path("mine.yaml").read_text()) == (2, "my work")
    assert "already exists" in result.stderr


@pytest.mark.parametrize("name", ["", "a@b", "a.test", "a\nb", "x" * 300])
def test_a_name_that_could_not_be_played_is_a_wrong_call(name):
    assert studio("new", name).exit_code == 2
    assert list(Path().iterdir()) == []


def test_the_reference_comes_from_the_declarations():
    page = studio("reference", *TOY).stdout
    assert "- **`a`** (true or false): The first switch." in page
    assert "  - `way`: a choice (up, down); `up` by default." in page
    assert "  - `where`: a place." in page


def test_a_lists_default_is_written_in_the_language():
    assert "`avoid`: a list of `thing`; `[]` by default." in studio("reference", "go_to").stdout


def test_one_word_is_looked_up_or_suggested():
    assert studio("reference", "say", *TOY).stdout.splitlines()[:2] == [
        "Actions:",
        "- **`say`**: Says something.",
    ]
    missed = studio("reference", "sya", *TOY)
    assert missed.exit_code == 2
    assert "`say`" in missed.stderr


@pytest.mark.parametrize("name", registry.host_names())
def test_each_hosts_page_in_the_manual_is_fresh(name):
    page = ROOT / "docs" / f"{name}-vocabulary.md"
    advice = f"run `behave-studio reference --host {name} > docs/{page.name}`"
    assert page.read_text(encoding="utf-8") == studio("reference", "--host", name).stdout, advice


def test_advice_names_the_program_by_its_path_when_it_is_not_on_the_path(monkeypatch):
    monkeypatch.setattr("sys.argv", [str(Path.cwd() / ".venv/bin/behave-studio")])
    monkeypatch.setenv("PATH", "")
    assert f"{Path('.venv/bin/behave-studio')} play" in studio("new", "mine").stdout
