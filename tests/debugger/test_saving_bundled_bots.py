"""Saving a slider never writes to a game's package."""

import shutil

import pygame
import pytest

from behave_bomberman import host
from behave_studio import Agent, Host, Watcher, load
from behave_studio.debugger.debugger import Debugger
from behave_studio.language.extending import bundled_name
from behave_studio.overlay.panels.bars.notices import NoticesPanel
from editing_support import SENTRY, Watch, notices, open_tab
from match_support import eventually
from window_support import bomberman_match, open_on, play

LIBRARY = "params: {haste: 1}\n"


@pytest.fixture(autouse=True)
def package(tmp_path, monkeypatch):
    """Stands in for the installed bots, and must end as it began."""
    (folder := tmp_path / "package" / "lib").mkdir(parents=True)
    files = {folder / "pace.yaml": LIBRARY, folder.parent / "warden.yaml": SENTRY + "use: lib/pace.yaml\n"}
    for file, text in files.items():
        file.write_text(text)
    monkeypatch.setattr(host, "behaviours", folder.parent)
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    yield folder.parent
    assert {file: file.read_text() for file in folder.parent.rglob("*.yaml")} == files


@pytest.fixture
def own(tmp_path):
    return tmp_path / "work" / "my-warden.yaml"


def save(user, name, value):
    user.state.do_to_selected("set_param", name=name, value=value)
    user.state.do_to_selected("save_param", name=name)
    user.frame(0)


def playing(window, name):
    return [(agent.behaviour.name, agent.params[name]) for agent in window.match.agents.values()]


def test_the_match_goes_on_with_a_file_that_extends_the_bundled_bot(own):
    match = bomberman_match("warden", "warden")
    with Watcher(match.seats[0].behaviour) as watcher:
        window, user = open_on(match, 20, watcher)
        user.state.do_to_selected("set_param", name="mood", value="wild")
        user.state.do_to_selected("break_on_state", name="asleep")
        open_tab(user, "Tune")
        user.state.point_at("Tune", 1)
        user.press(pygame.K_x, pygame.K_F12)
        assert ("warden is bundled" in notices(user), own.exists()) == (True, False)
        user.click(user.find("Make the file (F5)", NoticesPanel))
        assert own.read_text() == "host: bomberman\nextends: warden\nparams:\n  nap: 600ms\n"
        assert playing(window, "nap") == [("my-warden", 0.6)] * 2
        assert playing(window, "mood") == [("my-warden", "wild")] * 2
        assert match.agents[0].active_states == ("on_watch",)
        play(window, 1)
        assert "Break: " in notices(user)
        user.state.do_to_selected("save_param", name="mood")
        assert "mood: wild" in own.read_text()
        own.write_text(own.read_text().replace("600ms", "700ms"))
        eventually(lambda: user.frame(0) or playing(window, "nap") == [("my-warden", 0.7)] * 2)
    window.advance(1)
    assert window.journal.rerun(0, match.world.tick).agents[0].params["nap"] == 0.7


def test_playing_on_from_before_the_save_uses_the_new_file():
    window, user = open_on(bomberman_match("warden", "warden"), 20)
    user.state.do("seek", tick=5)
    save(user, "haste", 3)
    user.press(pygame.K_F5, pygame.K_l)
    while window.debugger.is_rewound:
        user.frame(0)
    assert playing(window, "haste") == [("my-warden", 3)] * 2


def test_a_presets_value_goes_to_that_preset_in_a_file_that_replaces_no_other(own):
    own.write_text("mine")
    _, user = open_on(bomberman_match("warden@sleepy", "warden"))
    save(user, "nap", 2)
    user.press(pygame.K_F5)
    definitions = load(own.with_name("my-warden-2.yaml")).definitions
    assert (definitions.presets["sleepy"], definitions.params["nap"].default) == ({"nap": 2}, 0.5)
    assert own.read_text() == "mine"


def test_a_link_to_a_bundled_bot_is_bundled_too(tmp_path, package, own):
    try:
        (tmp_path / "link.yaml").symlink_to(package / "warden.yaml")
    except OSError:
        pytest.skip("a link needs privileges")
    window, user = open_on(bomberman_match(str(tmp_path / "link.yaml"), "warden"))
    save(user, "haste", 3)
    user.press(pygame.K_F5)
    assert playing(window, "haste") == [("my-warden", 3), ("warden", 1)]


def test_a_param_of_a_bundled_library_is_overridden_in_the_designers_file(tmp_path):
    game = Watch(tmp_path, "host: bomberman\nuse: lib/pace\ntree: {wait: haste}\n")
    save(game, "haste", 3)
    assert load(game.file).definitions.params["haste"].default == 3


def test_a_bundled_bot_in_a_behaviour_node_gets_a_file_and_stays_tuned(tmp_path, own):
    game = Watch(tmp_path, "host: bomberman\ntree: {behaviour: warden}\n")
    save(game, "warden.haste", 3)
    game.press(pygame.K_F5)
    assert load(own).definitions.params["haste"].default == 3
    assert "in place of `warden`" in notices(game)
    assert game.debugger.tuning.value(game.state.selected, "warden.haste") == 3


def test_a_loop_of_ones_own_is_told_to_load_the_new_file(package, own):
    debugger, agent = Debugger(60), Agent(load(package / "warden.yaml"), None)
    debugger.add(agent, 0, "warden", "warden", 0)
    haste = {"agent": 0, "name": "haste"}
    debugger.do({"command": "set_param", "value": 3, **haste})
    assert "is bundled" in debugger.do({"command": "save_param", **haste})["error"]
    assert debugger.do({"command": "save_param_in_own_file", **haste}) == {"error": ""}
    assert (agent.params["haste"], load(own).definitions.params["haste"].default) == (3, 3)
    assert "have your game load it" in next(iter(debugger.notices)).text


def test_no_file_is_made_among_the_bundled_ones(package, monkeypatch):
    monkeypatch.chdir(package)
    window, user = open_on(bomberman_match("warden", "warden"))
    save(user, "haste", 3)
    user.press(pygame.K_F5)
    assert ("Not saved" in notices(user), playing(window, "haste")) == (True, [("warden", 3)] * 2)


def test_a_copy_and_the_bots_of_a_host_that_is_not_installed_are_the_designers_own(package, own):
    shutil.copy(package / "warden.yaml", own)
    assert bundled_name(package / "lib" / "pace.yaml", host) == "lib/pace"
    assert bundled_name(own, host) is None
    assert bundled_name(package / "warden.yaml", Host("mine", behaviours=package)) is None
