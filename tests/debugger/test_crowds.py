import gc
import weakref

import pygame
import pytest

import toy_race
from behave_studio import Agent, load
from behave_studio.debugger import match_tracker
from behave_studio.debugger.agents.watched_agents import FOLLOWED_IN_A_CROWD
from behave_studio.debugger.clock import gc_scheduler, history
from behave_studio.debugger.match_player import MatchPlayer
from behave_studio.match.game import Actor
from behave_studio.match.match import Match
from behave_studio.match.seats import take_seats
from behave_studio.overlay.panels.bars.bots import BotsPanel
from behave_studio.overlay.panels.bars.census import CensusPanel
from behave_studio.overlay.panels.bars.legend import LegendPanel
from behave_studio.overlay.panels.bars.timeline import TimelinePanel
from behave_studio.overlay.panels.why import WhyPanel
from behave_studio.overlay.window.window import Window
from behave_studio.runtime.reload.result import Reload
from debugger_support import Driver, Guard, OwnLoop
from editing_support import notices, open_tab

RUNNER = """\
params: {pace: {default: 1, min: 0, max: 9}}
memory: {luck: 0}
machine:
  states:
    waiting:
      enter: {set: {luck: random()}}
      transitions: [{after: 300ms, when: luck < 0.5, to: running}]
    running:
      do: {run: pace}
"""
SIZE, LEAVES_AT, SPARE_IDS = 20, 8, 100


class Marathon(toy_race.Heat):
    """The first seat has a crowd, whose first runner and another drop out as two more join."""

    def __init__(self):
        super().__init__([0, 0], 0)
        self._actors = [Actor(id, int(id == SIZE), toy_race.Runner()) for id in range(SIZE + 1)]

    def step(self, commands):
        self.tick += 1
        self.distances[0] += sum(id * stride for id, stride in commands.items())
        if self.tick == LEAVES_AT:
            joining = [Actor(SPARE_IDS + n, 0, toy_race.Runner()) for n in range(2)]
            self._actors = [actor for actor in self._actors if actor.id not in (0, 15)] + joining
        return []

    def turns(self, bots):
        return (turn._replace(events=()) for turn in super().turns(bots))

    def result(self):
        return None

    def snapshot(self):
        return self._actors


class Road(toy_race.Race):
    happenings = ()

    def new_world(self, setup):
        return Marathon()

    def view(self, people):
        return self

    def draw(self, surface, area, snapshot, previous, blend):
        self.actors = snapshot

    def actor_rects(self):
        return {actor.id: pygame.Rect(20 + actor.id % 50 * 10, 200 + actor.id, 6, 6) for actor in self.actors}

    def colour(self, seat):
        return 200, 100 * seat, 0

    def handle(self, event):
        return False

    def announce(self, happenings):
        pass


class Crowd(Driver):
    def __init__(self, folder, source=RUNNER, coach="tree: {wait: 99s}\n"):
        self.file = folder / "runner.yaml"
        self.file.write_text(source)
        (folder / "coach.yaml").write_text(coach)
        self.seats = take_seats([str(self.file), str(folder / "coach.yaml")], toy_race.host)
        self.window = Window(Match(Road(), self.seats))
        super().__init__(self.window.overlay, self.window.frame)

    def advance(self, ticks):
        self.window.advance(ticks)
        self.frame(0)

    def runners(self):
        return {id: agent for id, agent in self.window.match.agents.items() if id != SIZE}

    def traced(self):
        return {id for id, agent in self.window.match.agents.items() if agent._run.traced}

    def pick(self, id):
        self.click(self.window.view.actor_rects()[id].center)

    def reload(self):
        behaviour = load(self.file, toy_race.host)
        self.window.match.reload(Reload(behaviour.file, behaviour, ()))


@pytest.fixture
def crowd(tmp_path):
    crowd = Crowd(tmp_path)
    crowd.advance(5)
    yield crowd
    crowd.window.close()


def test_only_the_latest_chosen_and_one_of_each_seat_are_traced_and_the_match_is_unchanged(crowd):
    for id in range(9, 15):
        crowd.pick(id)
        assert crowd.state.selected_key == id
    assert crowd.traced() == {10, 11, 12, 13, 14, SIZE}
    assert sum(bool(subject.history) for subject in crowd.state.agents.by_key.values()) <= FOLLOWED_IN_A_CROWD
    crowd.advance(5)
    unseen = Match(Road(), crowd.seats)
    for _ in range(10):
        unseen.step()
    assert crowd.window.match.world.state_hash() == unseen.world.state_hash()


def test_a_seat_that_only_idles_takes_no_chip_and_no_row(tmp_path):
    crowd = Crowd(tmp_path, coach="tree: idle\n")
    crowd.advance(1)
    assert crowd.traced() == set(range(FOLLOWED_IN_A_CROWD))
    assert "coach" not in crowd.words()


def test_a_crowd_starts_with_the_games_first_layer_on_the_board(tmp_path):
    game = OwnLoop(tmp_path, "maps: {wealth: {layers: [{from: traps}]}}\ntree: patrol\n")
    assert "wealth" in game.words(LegendPanel)
    for key in range(1, 10):
        game.debugger.add(Agent(game.agent.behaviour, Guard()), key, f"guard {key}", "guard", 0)
    assert "coins" in game.words(LegendPanel)


def test_the_panel_counts_each_state_and_a_click_chooses_an_agent_in_it(crowd):
    crowd.press(pygame.K_p)
    running = [id for id, agent in crowd.runners().items() if agent.active_states == ("running",)]
    counts = [str(SIZE), "runner", str(SIZE - len(running)), "waiting", str(len(running)), "running"]
    assert crowd.words(CensusPanel)[1:] == counts
    crowd.click(crowd.find("running", CensusPanel))
    first = crowd.state.selected_key
    crowd.press(pygame.K_g)
    assert crowd.state.selected_key == running[running.index(first) + 1]


def test_only_the_selected_agent_and_the_one_under_the_mouse_have_labels(crowd):
    crowd.point(crowd.window.view.actor_rects()[17].center)
    labels = [words for words in crowd.words() if words.startswith("runner") and ":" in words]
    assert [label.split(":")[0] for label in labels if ".yaml" not in label] == ["runner 0", "runner 17"]


def test_an_agent_chosen_while_paused_shows_its_state_and_is_traced_from_its_next_decision(crowd):
    crowd.press(pygame.K_p, pygame.K_y)
    crowd.pick(17)
    assert (crowd.state.shown.activity,) == crowd.runners()[17].active_states
    assert "N steps to that" in crowd.text(WhyPanel)
    crowd.press(pygame.K_n)
    assert "runner 17 is in" in crowd.text(WhyPanel)


def test_rewinding_shows_the_counts_of_then_and_playing_on_traces_the_chosen_agent(crowd):
    crowd.advance(5)
    assert 15 not in crowd.state.agents.by_key
    assert "runner 0" in crowd.words(BotsPanel)
    crowd.press(*[pygame.K_COMMA] * 8, pygame.K_y)
    assert crowd.state.debugger.census["runner"] == {"waiting": SIZE}
    crowd.pick(17)
    assert "not traced then" in crowd.text(WhyPanel)
    crowd.press(pygame.K_l)
    crowd.advance(1)
    assert {subject.key for subject in crowd.state.agents.in_play()} == set(range(SIZE + 1))
    assert "runner 17 is in waiting" in crowd.text(WhyPanel)
    assert len(crowd.traced()) == FOLLOWED_IN_A_CROWD


def test_a_breakpoint_watches_the_whole_crowd_for_as_long_as_it_is_on(crowd):
    crowd.state.part = "machine//waiting"
    crowd.press(pygame.K_b)
    assert "all that it watches are traced" in crowd.text(CensusPanel)
    crowd.advance(LEAVES_AT - 4)
    assert (crowd.state.is_paused, crowd.state.selected_key) == (True, SPARE_IDS)
    assert crowd.state.shown.frame.visits
    crowd.press(pygame.K_b)
    assert len(crowd.traced()) <= FOLLOWED_IN_A_CROWD


def test_a_slider_reaches_the_whole_seat_and_those_who_join(crowd):
    open_tab(crowd, "Tune")
    crowd.press(pygame.K_x)
    crowd.advance(5)
    assert [agent.params["pace"] for agent in crowd.runners().values()] == [2] * SIZE


def test_a_fault_of_an_agent_that_is_not_traced_gets_a_notice(tmp_path):
    crowd = Crowd(tmp_path, "memory: {n: 1}\ntree: {check: 1 / n > 0}\n")
    crowd.runners()[17].memory["n"] = 0
    crowd.advance(5)
    assert 17 not in crowd.traced()
    assert "division by zero" in notices(crowd)


def test_fewer_pictures_are_kept_of_more_actors_and_the_timeline_says_so(crowd, monkeypatch):
    monkeypatch.setattr(history, "KEPT_ACTOR_TICKS", (SIZE + 1) * 10)
    crowd.advance(20)
    assert "Drag to rewind, up to 1 s." in crowd.text(TimelinePanel)


def test_the_trees_that_reloads_discard_are_freed_within_the_round(crowd, monkeypatch):
    monkeypatch.setattr(gc_scheduler, "_FEWEST_DISCARDS", 1)
    crowd.advance(10)
    assert gc.get_freeze_count()
    tree = weakref.ref(crowd.runners()[17]._tree.root)
    for _ in range(5):
        crowd.reload()
    assert tree() is None


def test_a_reload_that_takes_several_frames_falls_between_two_ticks_and_replays_alike(crowd, monkeypatch):
    monkeypatch.setattr("behave_studio.match.match.SWAPS_A_FRAME", 7)
    window, match = crowd.window, crowd.window.match
    crowd.file.write_text(RUNNER.replace("run: pace", "run: pace * 2"))
    new = load(crowd.file, toy_race.host)
    window.player.tracker.replace_file(new.file, new)
    tick, changed = match.world.tick, []
    for _ in range(2):
        window.frame(0.1)
        changed.append(sum(agent.behaviour is new for agent in match.agents.values()))
    assert (changed, match.world.tick) == ([7, 14], tick)

    # A command finishes it, since the journal has the whole reload before it.
    assert window.debugger.do({"command": "pause"}) == {"error": ""}
    assert sum(agent.behaviour is new for agent in match.agents.values()) == SIZE
    crowd.advance(5)
    assert window.journal.rerun(0, match.world.tick).world.state_hash() == match.world.state_hash()


def test_versions_that_wait_behind_a_crowds_reload_give_way_to_the_newest(crowd):
    tracker, versions, given = crowd.window.player.tracker, [], []
    for factor in "234":
        crowd.file.write_text(RUNNER.replace("run: pace", f"run: pace * {factor}"))
        versions.append(load(crowd.file, toy_race.host))
        tracker.replace_file(str(crowd.file), versions[-1])
    assert list(map(tracker.has_version, versions)) == [False, False, True]
    while tracker.is_reloading:
        crowd.window.frame(0)
        given.append(tracker.match.seats[0].behaviour)
    assert list(dict.fromkeys(given)) == [versions[0], versions[2]]


def test_a_version_that_only_some_seats_still_run_counts_as_a_change(crowd, monkeypatch):
    """The Studio passes over an edit that gives a version which the match has, so it would lose an undo."""
    monkeypatch.setattr("behave_studio.match.match.SWAPS_A_FRAME", 7)
    player = MatchPlayer(Match(Road(), [crowd.seats[0]] * 2))
    crowd.file.write_text(RUNNER.replace("run: pace", "run: pace * 2"))
    new = load(crowd.file, toy_race.host)
    player.tracker.replace_file(new.file, new)
    while player.tracker.is_reloading:
        assert not player.tracker.has_version(crowd.seats[0].behaviour)
        player.tracker.update(0, print)
    assert player.tracker.has_version(new)


def test_going_on_with_another_file_does_not_give_way_to_a_save(crowd):
    tracker, file = crowd.window.player.tracker, str(crowd.file)
    (own := crowd.file.with_name("own.yaml")).write_text("extends: runner.yaml\n")
    for path in (file, own, file):
        tracker.replace_file(file, load(path, toy_race.host))
    while tracker.is_reloading:
        crowd.window.frame(0)
    assert tracker.match.seats[0].behaviour.file == str(own)


def test_the_history_is_bounded_by_the_size_of_decisions_too(crowd, monkeypatch):
    monkeypatch.setattr(match_tracker, "KEPT_DETAILS", 3 * FOLLOWED_IN_A_CROWD)
    crowd.advance(2)
    assert len(crowd.state.agents.by_key[SIZE].history) == 3  # the coach has one node


def test_one_that_joins_an_emptied_seat_is_numbered_like_those_before_it(crowd):
    world = crowd.window.match.world
    coach = world.actors()[SIZE]
    for actors in ([coach], [coach, Actor(SPARE_IDS, 0, toy_race.Runner())]):
        world.actors = lambda actors=actors: actors
        world.turns = lambda bots: ()
        crowd.advance(1)
    assert f"runner {SPARE_IDS}" in crowd.words(BotsPanel)


def test_two_crowds_of_one_bot_keep_the_seats_number_apart_from_the_actors(tmp_path):
    crowd = Crowd(tmp_path, coach=f"name: runner\n{RUNNER}")
    crowd.advance(3)
    assert "runner 1 #0" in crowd.words(BotsPanel)


def test_an_agent_with_regions_is_counted_in_a_state_of_each_and_once_in_all(tmp_path):
    source = "machine: {regions: {legs: {states: {stand: }}, arms: {states: {wave: }}}}"
    crowd = Crowd(tmp_path, source)
    crowd.advance(5)
    assert crowd.words(CensusPanel)[1:] == [str(SIZE), "runner", str(SIZE), "stand", str(SIZE), "wave"]
    before = crowd.state.selected_key
    crowd.click(crowd.find("stand", CensusPanel))
    assert crowd.state.selected_key != before
    crowd.window.close()
