from pathlib import Path

import pygame
import pytest

from behave_bomberman.game import BombermanGame
from behave_studio.overlay.panels.detail import DetailPanel
from behave_studio.overlay.panels.profile import ProfilePanel
from behave_studio.overlay.panels.why import WhyPanel
from debugger_support import OwnLoop
from window_support import bomberman_match, open_on

GUARD = """\
params: {hearing: 3}
terms: {loud: noise > hearing}
machine:
  states:
    calm:
      do:
        selector:
          - {name: listen, wait: 1s, when: noise > 1}
          - patrol
      transitions:
        - {when: loud, to: alert}
    alert:
      do: {name: stare, idle: }
      transitions:
        - {when: not loud, to: calm}
"""


@pytest.fixture
def game(tmp_path):
    return OwnLoop(tmp_path, GUARD)


def open_profile(game, ticks=9):
    for _ in range(ticks):
        game.tick()
    while game.state.tab != "Profile":
        game.press(pygame.K_t)


def rows(game):
    """Each row of the table, by name: its figures from left to right."""
    written = game.written(ProfilePanel)
    top = game.find("name", ProfilePanel)[1]
    found = {}
    for y in sorted({at[1] for _, at in written if at[1] > top}):
        name, *rest = (words for _, words in sorted((at[0], words) for words, at in written if at[1] == y))
        found[name] = [words for words in rest if words[0].isdigit()]
    return found


def test_the_why_tab_sums_up_the_decision_and_a_click_selects_a_line(game):
    game.press(pygame.K_y)
    assert game.words(WhyPanel)[:8] == [
        "0.00 s",
        "guard is in calm, and runs patrol",
        "not listen",
        "noise 0 is not > 1",
        "runs patrol",
        "listen did not work",
        "not alert",
        "loud is false (noise 0 is not > hearing 3)",
    ]
    game.click(game.find("not listen"))
    assert game.words(WhyPanel)[4:6] == ["noise > 1 is false: noise 0", "guard.yaml:8"]
    game.press(pygame.K_t)
    assert game.words(DetailPanel)[:4] == ["guard.yaml:8", "listen", "stopped by when", "noise 0 is not > 1"]


def test_the_last_decisions_are_those_that_differ_each_with_when_it_began(game):
    for noise in (0, 2, 2, 2, 5, 5):
        game.body.noise = noise
        game.tick()
    game.press(pygame.K_y)
    words = game.words(WhyPanel)
    assert words[words.index("LAST DECISIONS") + 1 :] == [
        *("0.50 s", "in alert, and runs stare"),
        *("0.20 s", "in calm, and runs listen"),
        *("0.00 s", "in calm, and runs patrol"),
    ]


def test_keys_and_clicks_lead_from_a_death_to_its_cause():
    hasty = str(Path(__file__).parents[2] / "behaviours/bomberman/examples/hasty.yaml")
    duel = BombermanGame().stage(2, "duel", None)
    _, game = open_on(bomberman_match(hasty, hasty, seed=1, rounds=5, stage=duel), 2000)
    game.press(pygame.K_k, pygame.K_y)
    assert game.words(WhyPanel)[0] == "hasty 1 died at 25.7 s"
    assert "25.60 s hasty 1 is in dig, and does nothing" in game.text(WhyPanel)
    game.click(game.find("23.30 s", WhyPanel))
    game.press(pygame.K_PAGEUP)
    assert "23.20 s hasty 1 is in dig" in game.text(WhyPanel)
    assert "not hide event('bomb_placed', 'mine') is false" in game.text(WhyPanel)


def test_the_detail_of_a_node_that_was_not_reached_says_what_won(game):
    game.body.noise = 2
    game.tick()
    game.tick()
    game.click(game.find("patrol"))
    assert "listen comes first, and is running" in game.words(DetailPanel)


def test_the_profile_counts_runs_and_refusals_and_sorts_by_any_column(game):
    open_profile(game)
    assert "10 decisions since 0.0 s" in game.text(ProfilePanel)
    assert (rows(game)["patrol"][:2], rows(game)["listen"][:2]) == (["10", "0"], ["0", "10"])
    game.click(game.find("refused"))
    assert next(iter(rows(game))) == "listen"
    game.click(game.find("name"))
    assert list(rows(game)) == ["listen", "machine", "patrol", "selector"]
    game.click(game.find("name"))
    assert list(rows(game)) == ["selector", "patrol", "machine", "listen"]
    game.click(game.find("Senses  1"))
    assert rows(game)["noise"][0] == "10"


def test_what_never_ran_is_listed_until_it_does(game):
    open_profile(game)
    game.click(game.find("Never ran  3"))
    assert list(rows(game)) == ["listen", "to alert when loud", "alert"]
    game.click(game.find("alert", ProfilePanel))
    assert game.state.part.endswith("/alert")
    game.body.noise = 5
    game.tick()
    assert list(rows(game)) == ["listen", "to calm when not loud"]


def test_a_reload_keeps_the_figures_of_all_but_the_edited_node_and_reset_drops_them(game):
    open_profile(game)
    game.rewrite("noise > 1", "noise > 2")
    assert (rows(game)["patrol"][:2], rows(game)["listen"][:2]) == (["11", "0"], ["0", "1"])
    game.click(game.find("Reset"))
    game.tick()
    assert rows(game)["patrol"][0] == "1"
