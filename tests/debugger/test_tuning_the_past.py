"""Sliders while the timeline is rewound."""

import pygame
import pytest

from behave_studio.overlay.panels.bars.legend import LegendPanel
from behave_studio.overlay.panels.params import ParamsPanel
from editing_support import Watch, enter, open_tab

DIGGER = """\
host: bomberman
params: {greed: {default: 2, min: -9, max: 9}}
maps: {wealth: {layers: [{from: bricks, weight: greed, radius: 3}]}}
tree: {selector: [{follow: wealth}, wander]}
"""


@pytest.fixture(params=["its own file", "an inner file"])
def game(tmp_path, request):
    (tmp_path / "inner.yaml").write_text(DIGGER)
    game = Watch(tmp_path, DIGGER if "own" in request.param else "tree: {behaviour: inner.yaml}")
    open_tab(game, "Tune")
    game.play(2)
    game.state.do("seek", tick=20)
    return game


def tiles(game):
    game.frame(0)
    while game.state.map_progress is not None:
        game.frame(0)
    return dict(game.state.map_values.as_layer())


def set_greed(game, value):
    game.press(pygame.K_e)
    enter(game, str(value))


def test_a_slider_redraws_the_past_map_without_changing_what_happened(game):
    then = tiles(game)
    game.state.do("seek", tick=50)
    later = tiles(game)
    game.state.do("seek", tick=20)
    set_greed(game, -4)
    assert tiles(game) == pytest.approx({tile: -2 * value for tile, value in then.items()}) != {}
    assert "RETUNED MAP" in game.words(LegendPanel)
    game.state.do("seek", tick=50)
    assert tiles(game) == pytest.approx({tile: -2 * value for tile, value in later.items()})
    game.press(pygame.K_END)
    assert max(tiles(game).values()) < 0
    game.state.do("seek", tick=20)
    assert (tiles(game), "MAP" in game.words(LegendPanel)) == (then, True)


def test_a_slider_that_was_moved_in_the_past_holds_when_playing_on(game):
    set_greed(game, -4)
    game.press(pygame.K_l)
    while game.debugger.is_rewound:
        game.frame(0)
    assert game.match.world.tick == 20
    assert max(tiles(game).values()) < 0
    game.play(1)
    game.window.journal.rerun(0, game.match.world.tick)


def test_a_row_gives_the_value_that_the_past_decision_had(tmp_path):
    game = Watch(tmp_path, DIGGER)
    open_tab(game, "Tune")
    game.play(0.5)
    game.press(pygame.K_COMMA)
    set_greed(game, 5)
    assert {"5", "was 2 then"} <= set(game.words(ParamsPanel))
