import pygame
import pytest

from behave_studio.overlay.panels.machine import MachinePanel
from behave_studio.overlay.panels.tree import TreePanel
from editing_support import Watch, notices

SOLDIER = """\
host: bomberman
machine:
  regions:
    legs:
      states:
        stand: {transitions: [{after: 500ms, to: kneel}]}
        kneel: {transitions: [{after: 500ms, to: back}]}
    arms:
      states:
        lower: {transitions: [{to: salute, disabled: true}]}
        salute: {}
"""


@pytest.fixture
def game(tmp_path):
    game = Watch(tmp_path, SOLDIER)
    game.play(0.1)
    return game


def test_regions_are_drawn_and_the_bot_is_named_by_a_state_of_each(game):
    assert {"legs", "stand", "arms", "salute"} <= set(game.words(MachinePanel))
    assert (game.words(TreePanel).count("region"), game.words(TreePanel).count("disabled")) == (2, 1)
    game.play(0.6)
    assert "kneel, lower" in game.words()


def test_forcing_a_state_leaves_the_other_region_where_it_is(game):
    game.play(0.6)
    game.click(game.find("salute", MachinePanel))
    game.press(pygame.K_v)
    assert game.match.agents[0].active_states == ("legs", "kneel", "arms", "salute")


def test_a_breakpoint_on_going_back_pauses_as_it_fires(game):
    game.play(0.6)
    game.click(game.find("to back", TreePanel))
    game.press(pygame.K_b)
    game.play(1)
    assert "Break: to back after 500ms fires" in notices(game)
    assert "kneel → stand" in game.words(MachinePanel)
