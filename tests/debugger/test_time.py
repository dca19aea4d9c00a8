import json
from functools import partial

import pygame
import pytest

from behave_bomberman import host
from behave_studio import load
from behave_studio.debugger import match_tracker
from behave_studio.debugger.agents.traced_agent import MapChoice
from behave_studio.debugger.clock import history
from behave_studio.match.recording.journal import Journal
from behave_studio.match.recording.reader import read_recording
from behave_studio.match.recording.writer import RecordingWriter
from behave_studio.overlay.panels.bars.legend import LegendPanel
from behave_studio.overlay.panels.bars.notices import NoticesPanel
from behave_studio.overlay.panels.bars.timeline import TimelinePanel
from behave_studio.overlay.panels.tree import TreePanel
from behave_studio.runtime.reload.result import Reload
from window_support import Hashes, bomberman_match, open_on

RASH = """\
host: bomberman
machine:
  states:
    waking:
      transitions:
        - {after: 1s, to: rash}
    rash:
      do: drop_bomb
"""
TICK = 1 / 30


new_match = partial(bomberman_match, seed=4)


def play_on(window, user):
    user.press(pygame.K_l)
    while window.history.wants_to_play_on:
        window.frame(0)


def rewind(user, ticks):
    for _ in range(ticks):
        user.post(pygame.KEYDOWN, key=pygame.K_COMMA)
    user.frame(0)


def settled_map(window):
    window.frame(0)
    while window.overlay.state.map_progress is not None:
        window.frame(0)
    return window.overlay.state.map_values


def on_axis(user, seconds):
    (zero, y), (six, _) = (user.find(words, TimelinePanel) for words in ("0 s", "6 s"))
    return round(zero - 4 + (six - zero) * seconds / 6), y + 20


def save(window, file, text):
    file.write_text(text)
    behaviour = load(file, host)
    window.match.reload(Reload(behaviour.file, behaviour, ()))


@pytest.fixture(scope="module")
def unwatched():
    hashes = Hashes(match := new_match())
    for _ in range(240):
        match.step()
    return hashes.by_tick


@pytest.fixture
def rash(tmp_path):
    file = tmp_path / "rash.yaml"
    file.write_text(RASH)
    return file


@pytest.mark.parametrize(
    ("is_open", "keys"), [(False, []), (True, []), (True, ["home", "m", "n", "end", "page up"])]
)
def test_the_hashes_are_the_same_closed_open_and_after_rewinding(is_open, keys, unwatched):
    hashes = Hashes(match := new_match())
    window, user = open_on(match)
    user.state.is_open = is_open
    for _ in range(4):
        window.advance(60)
        user.press(*map(pygame.key.key_code, keys))
        settled_map(window)
    assert hashes.by_tick == unwatched


def test_playing_on_with_unchanged_files_repeats_the_match(unwatched):
    window, user = open_on(first := new_match(), 150)
    decisions = [moment.frame.time for moment in user.state.selected.history]
    for back in (70, 25):
        rewind(user, back)
        play_on(window, user)
        assert window.match.world.tick == 150 - back
        assert window.match is not first
        assert not user.state.debugger.is_rewound
        assert not user.state.is_paused
        window.advance(back)
    assert [moment.frame.time for moment in user.state.selected.history] == decisions
    assert not any(mark.kind == history.RELOAD for mark in window.history.marks)
    window.advance(90)
    assert window.match.world.state_hash() == unwatched[240]


def test_dragging_the_timeline_rewinds_board_and_panels_together(rash):
    window, user = open_on(new_match(str(rash), "raider", "dummy"), 15)
    places = dict(window.view.actor_rects())
    window.advance(75)
    user.press(pygame.K_p)
    assert dict(window.view.actor_rects()) != places
    assert user.state.shown.activity == "rash"
    user.drag(on_axis(user, 2.5), on_axis(user, 0.5))
    assert window.history.cursor == 15
    assert user.state.shown.activity == "waking"
    assert "2.50 s ago" in user.words()
    assert window.view.actor_rects()[1].colliderect(places[1])
    user.point(on_axis(user, 2))
    assert window.history.cursor == 15
    user.click(user.find("Back to now", TimelinePanel))
    assert user.state.shown.activity == "rash"
    assert window.match.world.tick == 90


def test_keys_move_by_ticks_and_decisions_and_play_runs_into_the_present():
    window, user = open_on(new_match(), 90)
    ticks = [round(moment.frame.time * 30) for moment in user.state.selected.history]
    visited = []
    for key in ("page up", "page up", "page down", "home", ",", ".", "n"):
        user.press(pygame.key.key_code(key))
        visited.append(window.history.cursor)
    assert visited == [ticks[-1], ticks[-2], ticks[-1], 0, 0, 1, next(tick for tick in ticks if tick > 1)]
    user.press(pygame.K_END)
    rewind(user, 3)
    user.press(pygame.K_p)
    for _ in range(5):
        window.frame(TICK)
    assert not user.state.debugger.is_rewound
    assert 90 < window.match.world.tick <= 93


def test_the_wheel_zooms_the_timeline():
    _, user = open_on(new_match(), 60)
    assert "1.5 s" not in user.words(TimelinePanel)
    user.wheel(on_axis(user, 1), 4)
    assert "1.5 s" in user.words(TimelinePanel)


def test_a_death_is_offered_and_one_key_shows_the_last_decision(rash):
    window, user = open_on(new_match("dummy", str(rash), "dummy"), 200)
    assert "Why did rash die?" in user.words(TimelinePanel)
    user.press(pygame.K_F2)
    assert "rash died: K shows why" in user.words()
    user.press(pygame.K_k)
    dead = user.state.selected
    assert (dead.name, user.state.is_open, user.state.debugger.is_in_play(dead)) == ("rash", True, True)
    assert (user.state.tab, user.state.shown) == ("Why", dead.latest)
    assert 1 in window.view.actor_rects()
    assert {"bomb", "death"} <= {mark.kind for mark in window.history.marks if mark.actor == 1}


def test_the_chosen_bots_death_comes_first_and_then_the_others(rash):
    _, user = open_on(new_match(str(rash), str(rash), "dummy", "dummy"), 200)
    user.press(pygame.K_2)
    assert "Why did rash 2 die?" in user.words(TimelinePanel)
    for name in ("rash 2", "rash 1", "rash 2"):
        user.press(pygame.K_k)
        assert (user.state.selected.name, user.state.shown) == (name, user.state.selected.latest)


def test_asking_for_a_death_before_there_is_one_says_so():
    _, user = open_on(new_match(), 10)
    user.press(pygame.K_k)
    assert "No bot has died in this round" in user.words()
    assert not user.state.debugger.is_rewound


def test_a_fix_played_on_from_before_the_mistake_saves_the_bot_and_reopens_the_round(rash):
    window, user = open_on(new_match(str(rash), "dummy"), 200)
    assert window.match.scores == [0, 1]
    user.click(on_axis(user, 0.5))
    rash.write_text(RASH.replace("drop_bomb", "{wait: 1s}"))
    play_on(window, user)
    window.advance(200)
    assert (window.match.result, window.match.scores) == (None, [0, 0])
    assert user.state.selected.in_play
    assert "Why did rash die?" not in user.words(TimelinePanel)
    assert list(window.history.marks) == [(15, history.RELOAD, 0)]


def test_playing_on_with_a_broken_file_keeps_the_last_good_version(rash):
    window, user = open_on(new_match(str(rash), "dummy"), 20)
    save(window, rash, RASH.replace("1s", "9s"))
    rash.write_text(RASH.replace("drop_bomb", "drop_bom"))
    rewind(user, 10)
    play_on(window, user)
    window.advance(60)
    assert "Not loaded" in user.text(NoticesPanel)
    assert user.state.shown.activity == "waking"


def test_a_reload_with_a_breakpoint_set_and_the_timeline_rewound_is_safe(rash):
    window, user = open_on(new_match(str(rash), "dummy"), 20)
    user.click(user.find("rash", TreePanel))
    user.press(pygame.K_b)
    rewind(user, 10)
    save(window, rash, RASH.replace("waking", "dozing"))
    for tab in user.state.tabs:
        user.state.show_tab(tab)
        window.frame(TICK)
    assert user.state.shown.activity == "waking"
    play_on(window, user)
    for _ in range(30):
        window.frame(0.1)
    assert user.state.is_paused
    assert [activity for _, activity in user.state.selected.spans] == ["waking", "dozing", "rash"]


@pytest.mark.parametrize("choice", [MapChoice("loot"), MapChoice("blast_times", is_layer=True)])
def test_a_map_that_was_never_on_the_board_is_shown_as_it_was_then(choice):
    live, watcher = open_on(new_match(), 50)
    watcher.state.show_map(choice)
    then = settled_map(live).as_layer()
    window, user = open_on(new_match(), 140)
    user.state.show_map(choice)
    assert settled_map(window).as_layer() != then
    rewind(user, 90)
    assert then
    assert settled_map(window).as_layer() == then
    assert choice.name in user.words(LegendPanel)


def test_blast_times_count_down_to_the_explosion(rash):
    window, user = open_on(new_match(str(rash), "dummy"), 45)
    user.state.show_map(MapChoice("blast_times", is_layer=True))
    (seconds,) = set(settled_map(window).as_layer().values())
    window.advance(120)
    exploded = next(mark.tick + 1 for mark in window.history.marks if mark.kind == "explosion")
    assert 0 <= seconds - (exploded - 45) / 30 < 0.1


def test_a_fault_is_marked(rash):
    rash.write_text("host: bomberman\nmemory: {n: 0}\ntree: {set: {n: 1 / n}}\n")
    window, _ = open_on(new_match(str(rash), "dummy"), 1)
    assert list(window.history.marks) == [(0, history.FAULT, 0)]


def test_the_history_is_bounded(monkeypatch):
    monkeypatch.setattr(history, "KEPT_SECONDS", 2)
    monkeypatch.setattr(match_tracker, "KEPT_DECISIONS", 20)
    window, user = open_on(new_match(), 150)
    user.press(pygame.K_HOME)
    assert window.history.cursor == 90
    assert [len(subject.history) for subject in user.state.agents.by_key.values()] == [5] * 4


def record(file, match, ticks):
    tape = RecordingWriter(file, host.name)
    Journal(match).record(tape)
    for _ in range(ticks):
        match.step()
    tape.close()


def test_a_recording_plays_rewinds_and_can_be_taken_over(rash, tmp_path):
    record(file := tmp_path / "match.jsonl", new_match(str(rash), "dummy"), 60)
    window, user = open_on(read_recording(file).replay(), 90)
    assert "The recording ends at 2.00 s" in user.text(NoticesPanel)
    user.click(on_axis(user, 0.5))
    assert user.state.shown.activity == "waking"
    rash.write_text(RASH.replace("1s", "9s"))
    play_on(window, user)
    window.advance(90)
    assert (window.match.world.tick, user.state.shown.activity) == (105, "waking")
    assert "The recording ends" not in user.text(NoticesPanel)
    user.post(pygame.QUIT)
    window.run()


def test_a_rerun_that_differs_is_refused_and_the_match_goes_on():
    window, user = open_on(match := new_match(), 80)
    lines = window.journal.chapters[0].lines
    recorded = json.loads(lines.splitlines()[60])["hash"]  # after the last checkpoint
    lines[:] = lines.replace(recorded.encode(), b"0" * len(recorded))
    rewind(user, 10)
    play_on(window, user)
    assert "Cannot play on from here" in user.text(NoticesPanel)
    assert (window.match, window.history.last) == (match, 80)


def test_playing_on_keeps_a_persons_moves_and_gives_them_time_to_get_ready():
    hashes = Hashes(match := new_match("human", "dummy"))
    window, user = open_on(match, 5)
    start = window.view.actor_rects()[0].copy()
    user.post(pygame.KEYDOWN, key=pygame.K_RIGHT, scancode=pygame.KSCAN_RIGHT)
    window.frame(0)
    window.advance(25)
    rewind(user, 10)
    play_on(window, user)
    assert window.view.actor_rects()[0].x > start.x
    assert window.match.world.state_hash() == hashes.by_tick[20]
    assert "Get ready" in user.words()


def test_a_key_that_a_player_has_bound_is_theirs_until_the_game_is_paused():
    window, user = open_on(new_match("human", "dummy"), 10)
    window.view.handle = lambda event: getattr(event, "key", None) == pygame.K_COMMA
    user.press(pygame.K_COMMA)
    assert not user.state.debugger.is_rewound
    user.press(pygame.K_p, pygame.K_COMMA)
    assert user.state.debugger.is_rewound
