import io
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import numpy
import pygame
import pytest

from behave_studio import Agent, Host, Overlay, Studio, Watcher, load
from behave_studio.offscreen import open_offscreen
from behave_studio.runtime.probe import Probe
from behave_studio.studio.page_build import PageBuildError, built_page
from behave_studio.studio.server import background
from behave_studio.studio.server.run import joined
from studio_support import JoinedPage, RefusedError

pytestmark = pytest.mark.usefixtures("page_is_built")

EXAMPLES = Path(__file__).parents[2] / "examples"
WALKER = """\
params:
  stride: 1
machine:
  states:
    near:
      do: {walk: stride}
      transitions: [{when: is_called, to: far}]
    far:
      do: {walk: stride}
"""
host = Host("walkers")


@host.action
def walk(me, by: float):
    me.strides.append(by)


@host.sense
def is_called(me) -> bool:
    return me.is_called


class Game:
    def __init__(self, file, count):
        self.file, self.watcher, self.now, self.picture, self.overlay = file, Watcher(), 0, None, None
        behaviour = load(file, host)
        self.agents = [Agent(behaviour, SimpleNamespace(strides=[], is_called=False)) for _ in range(count)]
        self.strides = self.agents[0].body.strides
        self.studio = Studio(self.watcher)
        self.frames(1)

    def frames(self, count=1):
        for _ in range(count):
            self.watcher.update(self.agents)
            if not self.studio.is_paused:
                self.now += 1
                for agent in self.agents:
                    agent.tick(self.now)
            if self.overlay:
                self.overlay.draw(open_offscreen((1280, 720)), self.agents)
            self.studio.update(self.agents, self.picture)

    def until(self, is_so):
        deadline = time.monotonic() + 30
        while not is_so():
            assert time.monotonic() < deadline
            self.frames()
            time.sleep(0.005)

    def page(self):
        return JoinedPage(self.studio.url, self.frames)


@pytest.fixture
def start(tmp_path, monkeypatch):
    monkeypatch.setenv("BEHAVE_STUDIO_CONFIG_DIR", str(tmp_path / "settings"))
    monkeypatch.setattr(joined, "GRACE_SECONDS", 0)
    (file := tmp_path.resolve() / "walker.yaml").write_text(WALKER)
    games = []
    yield lambda count=1: games.append(Game(file, count)) or games[-1]
    for game in games:
        game.studio.close()
        game.watcher.close()


def test_a_page_pauses_steps_tunes_and_breaks(start):
    game = start()
    with game.page() as page:
        assert page.ask("start")["asked"] == str(game.file)
        page.do("pause")
        paused_at = game.now
        page.do("set_param", agent=0, name="stride", value=3)
        page.do("step_tick")
        game.frames(5)
        assert (game.now, game.strides[-2:]) == (paused_at + 1, [1, 3])
        page.do("break_on_expression", agent=0, text="is_called")
        page.do("play")
        game.agents[0].body.is_called = True
        game.until(lambda: game.studio.is_paused)
        assert "far" in game.agents[0].active_states


def test_agents_are_traced_paused_and_edited_only_while_a_page_is_open(start, monkeypatch):
    traced, attach, detach = set(), Probe.attach, Probe.detach
    monkeypatch.setattr(Probe, "attach", lambda me, *rest: (traced.add(me.agent), attach(me, *rest)))
    monkeypatch.setattr(Probe, "detach", lambda me: (traced.discard(me.agent), detach(me)))
    game = start()
    for _ in range(2):
        game.frames(3)
        assert not traced
        with game.page() as page:
            page.ask("apply_edits", unsaved={str(game.file): WALKER.replace("stride: 1", "stride: 7")})
            page.ask("apply_edits", unsaved={str(game.file): WALKER + "half typed"})
            game.until(lambda: game.strides[-1] == 7)
            page.do("pause")
            assert traced and game.studio.is_paused and not game.watcher.diagnostics
        game.until(lambda: not game.studio.is_paused and game.strides[-1] == 1)


def test_an_unsaved_edit_reads_no_file_outside_the_folder(start, tmp_path_factory):
    (outside := tmp_path_factory.mktemp("outside") / "lib.yaml").write_text("trees: {leap: {walk: 9}}")
    game = start()
    with game.page() as page:
        page.ask("apply_edits", unsaved={str(game.file): f"use: ['{outside}']\ntree: leap\n"})
        game.frames(3)
        assert game.strides[-1] == 1


def test_a_page_that_stalls_is_sent_nothing_more_and_the_game_goes_on(start):
    game = start()
    with game.page() as page:
        page.ask("watch", views={1: {"request": {"view": "why", "agent": 0}}}, room=None)
        page.next_event("push")
        game.until(lambda: game.now > 60)
        page.do("play")
        assert not page.events


def test_a_crowd_is_counted_by_state_and_what_needs_a_match_says_why_not(start):
    game = start(20)
    for agent in game.agents[:5]:
        agent.body.is_called = True
    with game.page() as page:
        game.until(lambda: page.view("status")["census"] == {"walker": {"far": 5, "near": 15}})
        assert page.ask("debug", command={"command": "play_on"})["error"] == "only a match can be rewound"
        with pytest.raises(RefusedError, match="joined to a running game"):
            page.ask("stop_run")
        with pytest.raises(RefusedError, match="would start your game again"):
            page.ask("run_tests", number=1, about=None)


def test_a_surface_an_array_and_plain_bytes_arrive_as_their_pixels(start):
    game, pixels = start(), numpy.random.default_rng(0).integers(256, size=(3, 20, 30, 3), dtype="uint8")
    pictures = (
        pygame.image.frombytes(pixels[0].tobytes(), (30, 20), "RGB"),
        pixels[1].transpose(1, 0, 2).copy().transpose(1, 0, 2),
        memoryview(pixels[2].tobytes()).cast("B", (20, 30, 3)),
    )
    with game.page() as page:
        page.ask("watch", views={}, room=(100, 100))
        for game.picture, wanted in zip(pictures, pixels, strict=True):
            shown = pygame.image.load(io.BytesIO(page.next_event("push")["jpeg"]))
            assert pygame.image.tobytes(shown, "RGB") == wanted.tobytes()
            page.ask("shown")
    for wrong in ("screen", numpy.zeros((4, 4, 3)), numpy.zeros((4, 4), "uint8")):
        with pytest.raises(TypeError, match="a pygame Surface or a uint8 array"):
            game.studio.update(game.agents, wrong)


def test_an_overlay_on_the_same_watcher_pauses_and_steps_with_the_page(start):
    game = start()
    game.overlay = Overlay(game.watcher)
    game.overlay.is_open = False
    with game.page() as page:
        page.do("pause")
        paused_at = game.now
        page.do("step_tick")
        game.frames(4)
        assert game.overlay.is_paused and game.now == paused_at + 1


@pytest.mark.parametrize(
    ("script", "bot"), [("stealth/stealth.py", "guard"), ("mountain_car/mountain_car.py", "driver")]
)
def test_an_example_shows_its_agents_and_its_picture(script, bot, tmp_path, monkeypatch):
    monkeypatch.setenv("BEHAVE_STUDIO_CONFIG_DIR", str(tmp_path))
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    command = [sys.executable, EXAMPLES / script, "--studio"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as game:
        try:
            with JoinedPage(game.stdout.readline().strip()) as page:
                page.ask("watch", views={}, room=(300, 300))
                assert page.next_event("push")["jpeg"].startswith(b"\x89PNG")
                assert page.view("status")["agents"][0]["group"] == bot
        finally:
            game.kill()


def test_a_studio_with_no_page_says_what_is_missing(tmp_path, monkeypatch):
    monkeypatch.setattr(background, "built_page", lambda: built_page(tmp_path))
    with Watcher() as watcher, pytest.raises(PageBuildError, match=r"the Studio has no page to show: \w"):
        Studio(watcher)
