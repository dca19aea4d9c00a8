import inspect
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pygame
import pytest
from pygame_gui import UIManager
from pygame_gui.core import utility

from behave_studio import Agent, Overlay, Watcher, load
from behave_studio.overlay.panels.bars.legend import LegendPanel
from behave_studio.overlay.panels.bars.notices import NoticesPanel
from debugger_support import Driver, Guard, guards
from match_support import eventually

ROOT = Path(__file__).parents[2]
MEADOW = ROOT / "examples" / "meadow"
WATCHMAN = """
params: {earshot: 4}
presets: {deaf: {earshot: 99}}
maps:
  wealth: {layers: [{from: coins, weight: 10}]}
machine:
  states:
    calm: {do: {climb: wealth}, transitions: [{when: noise > earshot, to: wary}]}
    wary: {do: patrol}
"""


class Game(Driver):
    """A loop that uses only what is public."""

    def __init__(self, folder, preset=None, **places):
        self.file = folder / "guard.yaml"
        self.file.write_text(WATCHMAN)
        self.agents = [Agent(load(self.file, guards), Guard(), preset=preset)]
        self.watcher, self.screen, self.ticks, self.keys = Watcher(), pygame.Surface((1280, 720)), 0, []
        self.public = Overlay(self.watcher, **places)
        super().__init__(self.public._view, self._frame)
        self.frame(0)

    def _frame(self, seconds):
        unused = [event for event in pygame.event.get() if not self.public.handle(event)]
        self.keys += [event.key for event in unused if event.type == pygame.KEYDOWN]
        self.watcher.update(self.agents)
        if not self.public.is_paused:
            self.ticks += 1
            for agent in self.agents:
                agent.tick(self.ticks / 60)
        self.screen.fill("black")
        self.public.draw(self.screen, self.agents)


@pytest.fixture
def start(tmp_path):
    games = []
    yield lambda **options: games.append(Game(tmp_path, **options)) or games[-1]
    for game in games:
        game.watcher.close()


def test_the_example_plays_takes_input_and_follows_good_and_broken_saves(tmp_path, monkeypatch):
    folder = shutil.copytree(MEADOW, tmp_path / "meadow")
    file, text = folder / "sheep.yaml", (MEADOW / "sheep.yaml").read_text()

    def post(kind, **fields):
        pygame.event.post(pygame.Event(kind, **fields))

    def until(condition):
        for _ in range(600):
            if condition():
                return
            yield
        pytest.fail("it never happened")

    def person(game):
        def notices():
            return [notice.title for notice in game()["overlay"]._view.state.debugger.notices]

        first = game()["flock"][0]
        post(pygame.KEYDOWN, key=pygame.K_SPACE)
        post(
            pygame.MOUSEMOTION, pos=(int(first.body.x) + 40, int(first.body.y)), rel=(0, 0), buttons=(0, 0, 0)
        )
        yield
        assert (len(game()["flock"]), first.active_states) == (6, ("flee",))
        file.write_text(text.replace("bolt:", "blot:"))
        yield from until(lambda: notices() == ["Not loaded: the last good version plays on"])
        file.write_text(text.replace("default: 35", "default: 50"))
        yield from until(lambda: notices() == ["Reloaded sheep"])
        post(pygame.KEYDOWN, key=pygame.K_SPACE)
        yield
        assert [agent.params["pace"] for agent in game()["flock"]] == [50] * 7
        game()["watcher"].close()
        post(pygame.QUIT)
        yield
        pytest.fail("it did not quit")

    loops = []
    steps = person(lambda: loops[-1].f_locals)
    monkeypatch.setattr(pygame.display, "flip", lambda: (loops.append(sys._getframe(1)), next(steps)))
    runpy.run_path(str(folder / "meadow.py"), run_name="__main__")
    assert len(loops) > 3


def test_the_example_is_short_and_the_guide_quotes_it_truly():
    source = (MEADOW / "meadow.py").read_text()
    guide = (ROOT / "docs" / "embedding.md").read_text(encoding="utf-8")
    quoted = re.findall(r"```python\n(.*?)```", guide.split("## Reloading")[0], re.DOTALL)
    lines = {line.split("  # ")[0].strip() for block in quoted for line in block.splitlines()} - {"..."}
    assert len(source.splitlines()) < 80
    assert quoted and lines <= {line.split("  # ")[0].strip() for line in source.splitlines()}


def test_pygame_is_loaded_only_when_the_overlay_is_asked_for():
    code = "import sys; from behave_studio import Agent, Watcher; sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize("public", [Overlay, Watcher])
def test_no_internal_type_is_in_a_public_signature(public):
    members = [value for name, value in vars(public).items() if name[0] != "_" or name == "__init__"]
    written = " ".join(str(inspect.signature(getattr(member, "fget", member))) for member in members)
    assert set(re.findall(r"behave_studio[\w.]*\.(\w+)", written)) <= {
        "Agent",
        "Behaviour",
        "Diagnostic",
        "Watcher",
    }
    assert [name for name in vars(public()) if name[0] != "_"] == []


def test_the_overlay_has_only_the_members_that_the_manual_lists():
    section = (ROOT / "docs" / "python.md").read_text(encoding="utf-8").split("## Overlay")[1]
    listed = re.findall(r"^\| `(\w+)", section.split("\n## ")[0], re.MULTILINE)
    assert {name for name in dir(Overlay()) if name[0] != "_"} == set(listed)


def test_closing_it_over_a_text_box_gives_back_the_keyboard(start):
    game = start()
    game.press(pygame.K_INSERT)
    assert game.public.is_typing
    game.public.is_open = False
    assert (game.public.is_typing, pygame.key.get_repeat()) == (False, (0, 0))


def test_it_leaves_the_games_own_pygame_gui_its_default_manager_and_its_language(start, monkeypatch):
    monkeypatch.setattr(utility, "__default_manager", None)
    pygame.font.init()
    own = UIManager((100, 100), starting_language="de")
    try:
        start()
        assert (utility.get_default_manager(), utility.translate("pygame-gui.Cancel")) == (own, "Abbrechen")
    finally:
        own.set_locale("en")


def test_pausing_stops_the_loop_and_a_step_lets_one_frame_through(start):
    game = start()
    game.press(pygame.K_p)
    assert game.ticks == 1
    for key, ticks in ((pygame.K_PERIOD, 2), (pygame.K_n, 3)):
        game.press(key)
        for _ in range(3):
            game.frame(0)
        assert (game.ticks, game.public.is_paused) == (ticks, True)
    assert "Back one tick" not in game.words()


def test_a_breakpoint_pauses_the_loop_on_the_agent_that_came_later(start):
    game = start()
    game.state.part = next(row.part.path for row in game.state.rows if row.part.path.endswith("wary"))
    game.press(pygame.K_b)
    game.agents.append(Agent(game.agents[0].behaviour, Guard()))
    game.frame(0)
    game.agents[1].body.noise = 9
    game.frame(0)
    assert (game.public.is_paused, game.state.selected.name) == (True, "guard 2")


def test_the_agents_of_a_loaded_game_take_the_places_of_those_that_they_replace(start):
    game = start()
    game.agents.append(Agent(game.agents[0].behaviour, Guard()))
    game.frame(0)
    game.press(pygame.K_2)
    game.agents = [Agent(agent.behaviour, Guard(noise=9)) for agent in game.agents]
    game.frame(0), game.frame(0)
    assert [each.name for each in game.state.agents.followed] == ["guard 1", "guard 2"]
    assert (game.state.selected.name, game.state.selected.state_path) == ("guard 2", "wary")


def test_it_follows_an_agent_that_is_restored_to_an_earlier_time(start):
    game = start()
    data, (agent,) = game.agents[0].save(), game.agents
    agent.body.noise = 9
    game.frame(0), game.frame(0)
    agent.restore(data)
    agent.body.noise, game.ticks = 0, 1
    for _ in game.state.tabs:
        game.press(pygame.K_t)
    assert [state.name for state in game.state.debugger.moment_of(game.state.selected).frame.states] == [
        "calm"
    ]


def test_an_agent_that_has_gone_is_no_longer_traced(start):
    game = start()
    gone = game.agents.pop()
    game.frame(0)
    decisions = len(game.state.selected.history)
    gone.tick(9)
    assert len(game.state.selected.history) == decisions


def test_closed_it_leaves_the_game_every_key_but_f2_and_the_whole_screen(start):
    game = start()
    game.public.is_open = False
    game.press(pygame.K_p, pygame.K_m, pygame.K_1)
    assert game.keys == [pygame.K_p, pygame.K_m, pygame.K_1]
    assert game.public.game_area(game.screen) == game.screen.get_rect()
    game.press(pygame.K_F2)
    assert game.public.is_open


def test_maps_are_drawn_only_where_the_game_says_that_its_tiles_are(start):
    without, tiled = start(), start(tile_rect=lambda tile: (tile[0] * 60, tile[1] * 60, 60, 60))
    assert "wealth" not in without.words(LegendPanel)
    assert tiled.screen.get_at((183, 90)).r > 100


def test_a_save_that_loses_an_agents_preset_is_shown_as_an_error(start):
    game = start(preset="deaf")
    game.file.write_text(WATCHMAN.replace("deaf", "daft"))
    eventually(lambda: game.frame(0) or game.watcher.diagnostics)
    assert "Not loaded" in game.text(NoticesPanel)


def test_an_agent_restored_to_an_earlier_time_keeps_no_decisions_from_the_future(start):
    game = start()
    game.frame(0)
    traced = game.state.selected
    traced.agent.tick(10)
    saved, entered_at = traced.agent.save(), traced.probe.entered_at()
    traced.agent.tick(20)
    traced.agent.restore(saved)
    traced.agent.tick(10)
    assert [moment.frame.time for moment in traced.history] == [10]
    assert traced.latest.entered_at == entered_at
