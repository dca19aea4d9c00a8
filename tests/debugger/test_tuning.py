import json
import sys
import time

import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from behave_studio.debugger.values.value_editing import Scale
from behave_studio.language.program import Variable
from behave_studio.match.recording.reader import read_recording
from behave_studio.match.recording.writer import RecordingWriter
from behave_studio.overlay.panels.memory import MemoryPanel
from behave_studio.overlay.panels.params import ParamsPanel
from behave_studio.overlay.panels.tree import TreePanel
from behave_studio.overlay.window.window import Window
from behave_studio.vocabulary import NUMBER
from debugger_support import Driver, OwnLoop
from editing_support import SENTRY, Watch, enter, notices, open_tab


@pytest.fixture
def game(tmp_path):
    game = Watch(tmp_path)
    open_tab(game, "Tune")
    return game


def type_value(game, text):
    game.press(pygame.K_e)
    enter(game, text)


def test_a_slider_acts_on_every_agent_of_the_file_and_stops_at_its_bounds(game):
    x, y = game.find("nap", ParamsPanel)
    game.drag((x + 250, y), (x + 900, y + 200))
    assert game.param("nap") == [2, 2]
    game.click((x + 280, y))
    assert 0.5 < game.param("nap")[0] < 1.5
    game.click(game.find("Undo", ParamsPanel))
    assert game.param("nap") == [0.5, 0.5]
    assert game.file.read_text() == SENTRY


@pytest.mark.parametrize("key", [pygame.K_F2, pygame.K_e])
def test_a_slider_that_is_let_go_while_closed_or_typing_does_not_follow_the_mouse_later(game, key):
    x, y = game.find("nap", ParamsPanel)
    game.post(pygame.MOUSEBUTTONDOWN, pos=(x + 250, y), button=1)
    game.press(key)
    game.post(pygame.MOUSEBUTTONUP, pos=(x + 250, y), button=1)
    game.press(pygame.K_F2 if key == pygame.K_F2 else pygame.K_ESCAPE)
    held = game.param("nap")
    game.point((x + 400, y))
    assert game.param("nap") == held != [2, 2]


def test_every_type_of_param_is_set_by_mouse(game):
    game.click(game.find("true", ParamsPanel))
    game.click(game.find("wild", ParamsPanel))
    game.click(game.find("steady", ParamsPanel))
    enter(game, "go on")
    assert dict(game.match.agents[1].params) == {"nap": 0.5, "keen": False, "mood": "wild", "motto": "go on"}


def test_every_type_of_param_is_set_by_keys(game):
    down = pygame.K_RIGHTBRACKET
    game.press(pygame.K_x, pygame.K_x, pygame.K_z, down, pygame.K_x, down, pygame.K_x, down)
    type_value(game, "3")
    assert dict(game.match.agents[1].params) == {"nap": 0.6, "keen": False, "mood": "wild", "motto": "3"}


@pytest.mark.parametrize(
    ("text", "complaint"), [("3", "at most 2"), ("1e999", "a number"), ("x", "a number")]
)
def test_a_wrong_value_is_refused_in_the_box(game, text, complaint):
    type_value(game, text)
    assert complaint in game.text()
    assert game.param("nap") == [0.5, 0.5]


def test_a_live_value_outlasts_a_reload_and_a_round(game):
    type_value(game, "750ms")
    game.edit("steady", "ready")
    game.reload()
    game.match.next_round()
    game.frame(0)
    assert game.param("nap") == [0.75, 0.75]


def test_saving_writes_one_value_and_later_edits_are_not_masked(game):
    type_value(game, "0.8")
    game.click(game.find("Save", ParamsPanel))
    assert game.file.read_text() == SENTRY.replace("default: 500ms", "default: 800ms")
    assert game.param("nap") == [0.8, 0.8]
    game.press(pygame.K_x, pygame.K_F12)  # again, before the reload has come
    assert game.file.read_text() == SENTRY.replace("default: 500ms", "default: 900ms")
    game.edit("900ms", "100ms")
    game.reload()
    assert game.param("nap") == [0.1, 0.1]


def test_a_value_that_came_from_a_preset_is_saved_there(tmp_path):
    game = Watch(tmp_path, seats=("{}@sleepy", "{}"))
    open_tab(game, "Tune")
    type_value(game, "1.5")
    assert game.param("nap") == [1.5, 1.5]
    game.press(pygame.K_F12)
    assert game.file.read_text() == SENTRY.replace("nap: 1s", "nap: 1500ms")
    assert game.param("nap") == [1.5, 0.5]


def test_an_inherited_param_is_saved_in_the_bots_own_file(tmp_path):
    (tmp_path / "base.yaml").write_text(SENTRY)
    game = Watch(tmp_path, "extends: base.yaml\n")
    open_tab(game, "Tune")
    game.press(pygame.K_x, pygame.K_F12)
    assert (tmp_path / "base.yaml").read_text() == SENTRY
    assert "nap: 600ms" in game.file.read_text()


def test_a_file_changed_on_disk_is_kept_and_so_is_the_value(game):
    game.press(pygame.K_x)
    game.edit("steady", "ready")
    game.press(pygame.K_F12)
    assert "has changed since it was loaded" in notices(game)
    assert game.file.read_text() == SENTRY.replace("steady", "ready")
    game.reload()
    game.press(pygame.K_F12)
    assert game.file.read_text() == SENTRY.replace("steady", "ready").replace("t: 500ms", "t: 600ms")


@pytest.mark.parametrize(("old", "new", "value"), [("t: 500ms", "t: 200ms", 0.2), ("max: 2", "max: 1", 0.5)])
def test_an_edit_of_the_param_itself_replaces_the_unsaved_value_and_says_so(game, old, new, value):
    type_value(game, "1.5")
    game.edit(old, new)
    game.reload()
    assert game.param("nap") == [value, value]
    assert "nap: 1.5" in notices(game)


def test_undo_from_another_tab_shows_the_sliders_and_changes_nothing_unseen(game):
    type_value(game, "1.5")
    game.press(pygame.K_y, pygame.K_u)
    assert (game.state.tab, game.param("nap")) == ("Tune", [1.5, 1.5])
    game.press(pygame.K_u)
    assert 1.5 not in game.param("nap")


def test_playing_on_from_the_past_uses_the_sliders_as_they_are_now(game):
    type_value(game, "2")
    game.play(0.3)
    game.press(pygame.K_u, pygame.K_RIGHTBRACKET, pygame.K_x, pygame.K_COMMA, pygame.K_COMMA)
    before = game.match
    game.press(pygame.K_l)
    while game.state.debugger.is_rewound:
        game.frame(0)
    assert game.match is not before
    assert (game.param("nap"), game.param("keen")) == ([0.5, 0.5], [False, False])


def test_memory_is_edited_for_one_agent_and_shown_at_once(game):
    open_tab(game, "Memory")
    game.press(pygame.K_p)
    game.click(game.find("0", MemoryPanel))
    enter(game, "41")
    game.press(pygame.K_x)
    assert "42" in game.words(MemoryPanel)
    assert game.each(lambda agent: agent.memory["shifts"]) == [42, 0]
    game.click(game.find("Reset", MemoryPanel))
    assert game.each(lambda agent: agent.memory["shifts"]) == [0, 0]


def test_a_state_is_forced_by_key_or_by_mouse_and_its_enter_runs(game):
    game.play(0.1)
    open_tab(game, "Mind")
    game.click(game.find("on_watch", TreePanel))
    game.press(pygame.K_v)
    assert game.each(lambda agent: (agent.active_states, agent.memory["shifts"])) == [
        (("on_watch",), 1),
        (("asleep",), 0),
    ]
    game.click(game.find("asleep", TreePanel))
    game.click(game.find("Force", TreePanel))
    assert game.match.agents[0].active_states == ("asleep",)


def test_a_machine_that_is_not_running_cannot_be_forced(tmp_path):
    game = OwnLoop(tmp_path, "tree:\n  sequence: [patrol, {machine: {states: {late: {do: idle}}}}]")
    game.click(game.find("late", TreePanel))
    game.press(pygame.K_v)
    assert "is not running" in notices(game)


def test_a_rerun_repeats_every_change(game):
    game.play(0.1)
    type_value(game, "2")
    open_tab(game, "Memory")
    type_value(game, "7")
    open_tab(game, "Mind")
    game.click(game.find("on_watch", TreePanel))
    game.press(pygame.K_v)
    game.play(0.2)
    agent = game.window.journal.rerun(0, game.match.world.tick).agents[0]
    assert (agent.params["nap"], agent.memory["shifts"], agent.active_states) == (2, 8, ("on_watch",))


def test_a_refusal_names_no_key_since_other_views_show_it_too(game):
    force = {"command": "force_state", "agent": 0, "path": ""}
    game.play(0.2)
    assert game.debugger.do(force)["error"] == "Only a state can be forced."
    game.press(pygame.K_COMMA)
    assert game.debugger.do(force)["error"] == "This is the past. Go back to now, or play on from here."
    game.debugger.is_replay = True
    assert game.debugger.do(force)["error"] == "This is a recording. Play on from here to make it live."


@pytest.mark.parametrize("when", ["the past", "a recording"])
def test_only_params_are_changed_in_the_past_and_nothing_in_a_recording(game, when, tmp_path):
    game.play(0.2)
    if when == "the past":
        game.press(pygame.K_COMMA)
        driver, match = game, game.match
    else:
        tape = RecordingWriter(tmp_path / "match.jsonl", "bomberman")
        game.window.journal.record(tape)
        tape.close()
        window = Window(match := read_recording(tmp_path / "match.jsonl").replay())
        driver = Driver(window.overlay, window.frame)
        driver.frame(0.1)
    driver.state.part = "machine//on_watch"
    tuning = [] if when == "the past" else [("Tune", pygame.K_x), ("Tune", pygame.K_e)]
    for tab, key in [*tuning, ("Memory", pygame.K_x), ("Memory", pygame.K_e), ("Mind", pygame.K_v)]:
        driver.state.debugger.notices.age(60)
        open_tab(driver, tab)
        driver.press(key)
        assert f"This is {when}" in notices(driver)
    driver.press(pygame.K_END)
    agent = match.agents[0]
    assert (agent.params["nap"], agent.memory["shifts"], agent.active_states) == (0.5, 0, ("asleep",))


@settings(derandomize=True, deadline=None)
@given(st.floats(-1e6, 1e6), st.none() | st.floats(0, 1e6), st.none() | st.floats(0, 1e6), st.floats(-1, 2))
def test_a_slider_never_leaves_the_params_bounds(value, below, above, share):
    low, high = None if below is None else value - below, None if above is None else value + above
    slid = Scale.of(Variable("x", NUMBER, value, None, low, high), value).at(share)
    assert (low is None or slid >= low) and (high is None or slid <= high)


class FakeEditor:
    """A script that writes down its arguments, and then stays open until it is told to end."""

    def __init__(self, folder, name, status=0):
        self.path, self._log, self._end = folder / "my tools" / name, folder / "log", folder / "end"
        self.path.parent.mkdir()
        self.path.write_text(
            f"#!{sys.executable}\nimport json, os, sys, time\n"
            f"open({str(self._log)!r}, 'w').write(json.dumps(sys.argv[1:]))\n"
            f"for _ in range(1000):\n    if os.path.exists({str(self._end)!r}): break\n    time.sleep(0.02)\n"
            f"sys.exit({status})\n"
        )
        self.path.chmod(0o755)

    def arguments(self, game):
        wait_for(game, lambda: self._log.exists() and self._log.read_text())
        return json.loads(self._log.read_text())

    def end(self):
        self._end.touch()


def wait_for(game, condition):
    give_up = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < give_up
        game.frame(0)
        time.sleep(0.02)


@pytest.fixture
def guard(tmp_path, monkeypatch):
    for name in ("VISUAL", "EDITOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("PATH", str(tmp_path / "my tools"))
    (folder := tmp_path / "a $HOME; {b}").mkdir()
    return OwnLoop(folder, "tree:\n  sequence:\n    - patrol\n    - stumble\n")


@pytest.mark.skipif(sys.platform != "linux", reason="the fake editor is a script, and the opener is Linux's")
@pytest.mark.parametrize(
    ("variable", "name", "flags", "expected"),
    [
        ("VISUAL", "code", " --wait", ["--wait", "--goto", "FILE:4:7"]),
        ("EDITOR", "vim", "", ["+4", "FILE"]),
        ("EDITOR", "subl", "", ["FILE:4:7"]),
        ("EDITOR", "unheard-of", "", ["FILE"]),
        ("UNREAD", "xdg-open", "", ["FILE"]),
    ],
)
def test_a_node_opens_at_its_line_and_the_game_goes_on(
    guard, tmp_path, monkeypatch, variable, name, flags, expected
):
    editor = FakeEditor(tmp_path, name, status=3)
    monkeypatch.setenv(variable, f"'{editor.path}'{flags}" if flags else str(editor.path))
    guard.click(guard.find("stumble", TreePanel))
    guard.click(guard.find("Open in editor", TreePanel))
    assert editor.arguments(guard) == [each.replace("FILE", str(guard.file)) for each in expected]
    assert "Opening guard.yaml:4" in notices(guard)
    editor.end()
    wait_for(guard, lambda: f"{name} ended with status 3" in notices(guard))


@pytest.mark.parametrize(
    ("setting", "complaint"), [("no-such", "no program called no-such"), ("'ed", "quotation")]
)
def test_an_editor_that_cannot_start_gets_a_notice(guard, monkeypatch, setting, complaint):
    monkeypatch.setenv("VISUAL", setting)
    guard.press(pygame.K_o)
    assert complaint in notices(guard)


def test_the_params_of_an_inner_behaviour_are_tuned_through_reloads_and_saved_in_its_file(tmp_path):
    inner = tmp_path / "inner.yaml"
    inner.write_text(SENTRY)
    outer = "host: bomberman\ntree: [{wait: 200ms}, {behaviour: inner.yaml, with: {keen: true}}]\n"
    game = Watch(tmp_path, outer)
    open_tab(game, "Tune")
    assert [name in game.words(ParamsPanel) for name in ("nap", "mood", "keen")] == [True, True, False]
    type_value(game, "0")
    game.edit("200ms", "100ms")
    game.reload()
    game.window.advance(9)
    assert game.each(lambda agent: agent.active_states) == [("on_watch",)] * 2
    rerun = game.window.journal.rerun(0, 9)
    assert [agent.active_states for agent in rerun.agents.values()] == [("on_watch",)] * 2
    game.press(pygame.K_x, pygame.K_F12)
    assert inner.read_text() == SENTRY.replace("default: 500ms", "default: 100ms")
    inner.write_text(SENTRY + "# edited\n")
    game.press(pygame.K_x, pygame.K_F12)
    assert ("Not saved" in notices(game), inner.read_text()) == (True, SENTRY + "# edited\n")
