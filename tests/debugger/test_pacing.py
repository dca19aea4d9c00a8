from itertools import count

import pygame
import pytest

from behave_studio.overlay import pacer
from behave_studio.overlay.pacer import Pacer
from debugger_support import FRAME
from editing_support import Watch


@pytest.fixture
def busy(monkeypatch):
    """A machine on which every frame is late before anything is drawn."""
    monkeypatch.setattr(pacer, "perf_counter", count().__next__)


def test_a_frame_with_time_to_spare_allows_every_job(monkeypatch):
    monkeypatch.setattr(pacer, "perf_counter", float)
    (quiet := Pacer()).begin(FRAME)
    assert all(map(quiet.allows, "abc"))


@pytest.mark.parametrize(("seconds", "is_allowed"), [(FRAME, False), (0.0, True)])
def test_jobs_give_way_to_a_load_unless_the_game_stands_still(monkeypatch, seconds, is_allowed):
    monkeypatch.setattr(pacer, "perf_counter", float)
    (quiet := Pacer()).begin(seconds)
    quiet.give_way()
    assert quiet.allows("a") is is_allowed


def test_jobs_take_turns_on_a_machine_that_is_always_busy(busy):
    late, done = Pacer(), []
    for _ in range(40):
        late.begin(FRAME)
        done.append("".join(filter(late.allows, "abcde")))
    assert done[:3] == [""] * 3
    assert max(map(len, done)) == 1
    assert "".join(done).startswith("abcde" * 5)


def test_in_a_busy_frame_the_panels_wait_for_the_game_but_not_for_the_user(busy, tmp_path):
    game = Watch(tmp_path)
    surface = game.window.surface

    def sidebar():
        return pygame.image.tobytes(surface.subsurface(800, 120, 480, 600), "RGB")

    before = sidebar()
    game.window.advance(25)
    game.frame(FRAME)
    assert sidebar() == before
    for _ in range(12):
        game.frame(FRAME)
    assert (later := sidebar()) != before
    game.post(pygame.KEYDOWN, key=pygame.K_y)
    game.frame(FRAME)
    assert sidebar() != later
