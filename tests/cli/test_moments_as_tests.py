"""A moment becomes a test, and a test opens in the debugger."""

import json
import re
from pathlib import Path

import pygame
import pytest

import behave_ants
from behave_bomberman import host
from behave_bomberman.game import BombermanWorld
from behave_bomberman.rules.commands import BOMB, RIGHT
from behave_studio.debugger.past.jobs import finish
from behave_studio.lab.moments.keeping import keep_moment
from behave_studio.match.hosts import game_of
from behave_studio.match.match import Match
from behave_studio.match.recording.journal import Journal
from behave_studio.match.recording.writer import RecordingWriter
from behave_studio.match.seats import take_seats
from behave_studio.overlay.window.window import Window
from cli_support import studio
from debugger_support import Driver

NAPPER = """
params: {nap: 3}
memory: {naps: 0, mood: 'calm: "so far"'}
machine:
  states:
    awake:
      do: idle
      transitions: [{after: 500ms, to: asleep}]
    asleep:
      enter: {set: {naps: naps + 1, mood: "wary: {naps}"}}
      do: idle
      transitions: [{after: nap, to: fleeing}]
    fleeing:
      do: take_cover
"""
BOARD = "#########\n#1.2....#\n#.#####.#\n#.......#\n#########"
OUT = Path("kept.test.yaml")


@pytest.fixture
def ambush(in_an_empty_folder):
    """The person in seat 1 lays a bomb after a second, and leaves. The napper wakes too late."""
    Path("napper.yaml").write_text(NAPPER, encoding="utf-8")
    position = {"board": BOARD, "players": [{"reach": 3}], "rules": {"fuse": 2}}
    match = Match(game_of(host), take_seats(["human", "napper.yaml"], host), position=position)
    Journal(match).record(writer := RecordingWriter(Path("a.rec"), host.name))
    for command in [0] * 30 + [BOMB] + [3] * 16 + [RIGHT] * 16 + [0] * 60:
        match.step({0: command})
    writer.close()


def keep(*words):
    return studio("explain", "a.rec", "--as-test", OUT, *words)


def test_a_death_becomes_a_failing_test_that_a_mend_passes(ambush):
    assert "It reproduces what happened: napper dies after 2.23 s, as it did." in keep("--at", 0.8).stdout
    text = OUT.read_text(encoding="utf-8")
    for line in ("bot: napper.yaml", "state: asleep", 'memory: {naps: 1, mood: "wary: 1"}', "- survives: 6s"):
        assert f"  {line}\n" in text
    assert "should survive for 6s, but died at 2.23s" in studio("test", OUT).stdout
    Path("napper.yaml").write_text(NAPPER.replace("after: nap,", "when: in_danger,"), encoding="utf-8")
    assert studio("test", OUT).exit_code == 0


def test_timers_carry_on_and_what_is_written_goes_on_top_of_what_was_saved(ambush):
    keep("--at", 0.8)
    text = OUT.read_text(encoding="utf-8").replace("naps: 1,", "naps: 5,")
    expect = "- {holds: naps == 5 and abs(state_time - 0.3) < 0.01, at: 0s}"
    OUT.write_text(text.replace("- survives: 6s", expect), encoding="utf-8")
    assert studio("test", OUT).exit_code == 0


def test_the_state_that_a_kept_test_starts_in_counts_as_reached(ambush):
    keep("--at", 0.8)
    printed = studio("test", OUT, "--coverage").stdout
    assert "state awake" in printed
    assert "state asleep" not in printed


def test_a_death_is_explained_and_kept_from_its_last_chance(ambush):
    printed = studio("explain", "a.rec", "--death").stdout
    assert printed.startswith(
        "napper died at 3.0 s: killed by a bomb that player 1 laid at 1.0 s; its last way"
    )
    chance = re.search(r"Its last chance:\n +([\d.]+) s  napper is in asleep", printed)[1]
    assert f"starts at {float(chance):.2f} s" in keep("--death").stdout


def test_a_death_is_asked_about_only_by_a_name_that_the_bot_has(ambush):
    assert "not reached" in studio("explain", "a.rec", "--death", "--about", "take_cover").stdout
    result = studio("explain", "a.rec", "--death", "--about", "fleing")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "did you mean `fleeing`?" in result.stderr
    assert "takes no `--about`" in keep("--death", "--about", "fleeing").stderr


def test_the_command_that_watches_a_kept_test_works_off_the_path(ambush, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr("sys.argv", [str(launcher := Path("tools", "behave-studio"))])
    assert f"To watch it: {launcher} test" in keep("--death").stdout


def test_a_test_that_does_not_reproduce_says_so_and_why(ambush):
    Path("napper.yaml").write_text(NAPPER.replace("after: nap,", "when: in_danger,"), encoding="utf-8")
    printed = keep("--at", 0.8).stdout
    assert "It does not reproduce what happened: napper lives" in printed
    assert "napper has been edited since" in printed


def test_no_file_is_written_over_or_left_behind(ambush, monkeypatch):
    OUT.write_text("mine", encoding="utf-8")
    assert "exists" in keep("--at", 1).stderr
    assert OUT.read_text(encoding="utf-8") == "mine"
    OUT.unlink()
    Path("napper.yaml").unlink()
    assert "no longer a bot at" in keep("--at", 1).stderr
    monkeypatch.delattr(BombermanWorld, "describe")
    assert "its World has no `describe`" in keep("--at", 1).stderr
    assert not OUT.exists()


@pytest.fixture
def display(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr("behave_studio.overlay.window.display.has_display", lambda: True)
    monkeypatch.setattr("behave_studio.cli.recordings.debugging_tests.has_display", lambda: True)
    yield
    pygame.display.quit()


def test_a_failing_test_opens_at_its_failure_and_one_key_keeps_another(ambush, display, monkeypatch):
    def use(window):
        driver = Driver(window.overlay, window.frame)
        assert "napper died at 3.0 s" in driver.words()
        for key in (pygame.K_i, pygame.K_r, pygame.K_r):
            driver.press(key)
            while window.debugger.jobs.progress:
                driver.frame(0)
        assert window.debugger.view({"view": "kept_test"})["reproduces"] == "exactly"
        window.close()

    keep("--at", 0.8)
    monkeypatch.setattr(Window, "run", use)
    assert "The test's 0s is 0.80 s on the timeline" in studio("test", OUT, "--debug").stdout
    names = sorted(file.name for file in Path().glob("napper-at-*"))
    assert names == ["napper-at-3s-2.test.yaml", "napper-at-3s.test.yaml"]


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ("state: aslep", "did you mean `asleep`?"),
        ("state: [awake, asleep]", "`asleep` cannot be active along with `awake`"),
        ("seat: 3", "there is no seat 3"),
        ("actor: 1", "seat 1 has no actor 1"),
        ("saved: AAAA", "`saved` is damaged"),
        ("others: [{moves: left}]", "`moves` should be JSON"),
        ("others: [{moves: '[[1, 999]]'}]", "the game refused the `moves`"),
    ],
)
def test_a_wrong_start_is_reported(ambush, keys, complaint):
    case = f"bot: napper.yaml, position: {{board: {json.dumps(BOARD)}}}, expect: survives"
    OUT.write_text(f"tests:\n  wrong: {{{case}, {keys}}}\n", encoding="utf-8")
    result = studio("test", OUT)
    assert result.exit_code == 1
    assert complaint in result.stdout + result.stderr


def test_a_scripted_test_starts_in_a_state_of_each_region(in_an_empty_folder):
    regions = "{legs: {states: {stand: {}, run: {}}}, arms: {states: {rest: {}, aim: {}}}}"
    Path("two.yaml").write_text(f"machine: {{states: {{up: {{regions: {regions}}}}}}}", encoding="utf-8")
    expect = "[{state: run}, {state: aim}, {never_enters: stand}, {never_enters: rest}]"
    OUT.write_text(
        f"tests: {{both: {{bot: two.yaml, state: [run, aim], expect: {expect}}}}}", encoding="utf-8"
    )
    assert studio("test", OUT).exit_code == 0


@pytest.mark.parametrize("seed", range(2))
def test_a_described_round_of_bomberman_goes_on_as_the_round_itself(seed, tmp_path):
    rules = "{can_kick: true, can_throw: true, bombs: 3, sudden_death: 6s, round_time: 40s, item_rain: 2s}"
    (tmp_path / "rules.yaml").write_text(rules, encoding="utf-8")
    game, seats = game_of(host), take_seats(["aggressive"] * 4, host)
    match = Match(game, seats, seed=seed, stage=game.stage(4, "courtyard", str(tmp_path / "rules.yaml")))
    copies = []
    while match.result is None and match.time < 15:
        if match.world.tick % 7 == 0:
            copies = [*copies[-3:], game.position(match.world.describe(), 0)]
        world, step = match.world, match.world.step
        world.step = lambda commands, step=step, copies=copies: (
            [each.step(commands) for each in copies] and step(commands)
        )
        match.step()
        del world.step
        assert seen(copies[0]) == seen(world)


@pytest.mark.parametrize(("event", "x", "lives"), [("near_miss", 5, 1), ("life_lost", 4, 2)])
def test_a_kept_decision_still_hears_the_event_that_it_answered(in_an_empty_folder, event, x, lives):
    answer = f"{{on: {event}, when: event.where.x > 0 and not event.who.is_ally, to: cross}}"
    states = f"{{calm: {{do: idle, transitions: [{answer}]}}, cross: {{do: idle}}}}"
    Path("touchy.yaml").write_text(f"machine: {{states: {states}}}", encoding="utf-8")
    bomb = {"at": [x, 1], "fuse": "0.5s", "reach": 1, "owner": 1}
    position = {"board": BOARD, "players": [{}, {"lives": lives}], "bombs": [bomb]}
    match = Match(game_of(host), take_seats(["human", "touchy.yaml"], host), position=position)
    Journal(match).record(writer := RecordingWriter(Path("a.rec"), host.name))
    for _ in range(40):
        match.step()
    writer.close()
    assert "The test passes." in keep("--at", 0.5).stdout
    text = OUT.read_text(encoding="utf-8")
    assert "state: calm" in text
    assert "- {state: cross, at: 0s}" in text


def seen(world):
    """Without the bots' side, since a copy has none."""
    position = dict(world.describe())
    hidden = position.pop("hidden")
    flames = sorted(map(str, position.pop("flames", ())))
    return position, flames, hidden["draws"], world.round.buried, world.round.closing


def test_one_ant_of_a_crowd_becomes_a_test_that_passes(in_an_empty_folder):
    match = Match(game_of(behave_ants.host), take_seats(["ant", "spider", "colony"], behave_ants.host))
    journal = Journal(match)
    while match.time < 10:
        match.step()
    ants = [actor.id for actor in match.actors.values() if actor.seat == 0]
    assert len(ants) < max(ants), "some must have died, so that ids have gaps"
    kept = finish(keep_moment(journal.replay(), ants[-1], match.world.tick - 30, OUT))
    assert (kept.reproduces, kept.words.endswith("The test passes.")) == ("exactly", True)
    assert f"    actor: {ants[-1]}\n" in OUT.read_text(encoding="utf-8")
    copy = match.game.position(match.world.describe(), 0)
    assert [actor[:2] for actor in copy.actors()] == [actor[:2] for actor in match.world.actors()]


def test_keeping_a_moment_never_plays_two_ticks_without_giving_way(in_an_empty_folder, monkeypatch):
    match = Match(game_of(host), take_seats(["classic", "classic"], host))
    journal, ticks, step = Journal(match), [0], type(match.world).step
    for _ in range(10):
        match.step()

    def counting_step(world, commands):
        ticks[-1] += 1
        return step(world, commands)

    monkeypatch.setattr(type(match.world), "step", counting_step)
    for _ in keep_moment(journal.replay(), 0, 5, OUT):
        ticks.append(0)
    assert max(ticks) == 1 and sum(ticks) > 15
