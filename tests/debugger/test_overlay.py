from pathlib import Path

import pygame
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from behave_studio import Grid
from behave_studio.overlay.actions.keymap import RESERVED_SHORTCUTS, SHORTCUTS
from behave_studio.overlay.drawing import theme
from behave_studio.overlay.layout import TABS
from behave_studio.overlay.panels.bars.notices import NoticesPanel
from behave_studio.overlay.panels.detail import DetailPanel
from behave_studio.overlay.panels.keys import KeysPanel
from behave_studio.overlay.panels.log import LogPanel
from behave_studio.overlay.panels.machine import MachinePanel
from behave_studio.overlay.panels.maps import MapsPanel
from behave_studio.overlay.panels.memory import MemoryPanel
from behave_studio.overlay.panels.tree import TreePanel
from debugger_support import OwnLoop

GUARD = """
params: {earshot: 4}
memory: {scares: 0}
terms:
  loud: noise > earshot
maps:
  wealth:
    layers:
      - {from: coins, weight: 10}
      - {from: traps, weight: -3}
machine:
  interrupts:
    - {on: alarm, to: hide}
  states:
    duty:
      states:
        calm:
          do:
            selector:
              - {name: listen, when: noise > 1, patrol: }
              - climb: wealth
          transitions:
            - {when: loud, to: wary}
        wary:
          enter: {set: {scares: scares + 1}}
          do:
            utility:
              - {name: search, score: noise / 10, patrol: }
              - {name: freeze, score: 0.25, wait: 9s}
    hide:
      do: idle
      transitions:
        - {after: 1s, to: previous}
"""


@pytest.fixture
def game(tmp_path):
    return OwnLoop(tmp_path, GUARD)


def after(words, first, count):
    start = words.index(first) + 1
    return words[start : start + count]


def pixels(game):
    return pygame.image.tobytes(game.surface, "RGB")


def test_the_diagram_shows_nested_states_and_the_last_transition_with_its_cause(game):
    game.body.noise = 7
    game.tick()
    words = game.words(MachinePanel)
    assert {"duty", "calm", "wary", "hide"} <= set(words)
    assert after(words, "calm → wary", 2) == ["when loud", "noise 7, earshot 4"]


def test_the_last_transition_stays_lit_through_a_reload(game):
    def diagram():
        (panel,) = (panel for panel in game.overlay.layout.visible if isinstance(panel, MachinePanel))
        return pygame.image.tobytes(game.surface.subsurface(panel.area), "RGB")

    game.body.noise = 7
    game.tick()
    before = diagram()
    game.rewrite("wait: 9s", "wait: 8s")
    assert diagram() == before


def test_a_guard_is_shown_with_its_value_and_what_it_read(game):
    assert after(game.words(TreePanel), "listen", 4) == ["false", "when", "noise > 1", "noise 0"]
    game.body.noise = 2
    game.tick()
    assert after(game.words(TreePanel), "listen", 4) == ["true", "when", "noise > 1", "noise 2"]


def test_utility_scores_are_shown(game):
    game.body.noise = 7
    game.tick()
    assert after(game.words(TreePanel), "utility", 4) == ["0.7", "search", "0.25", "freeze"]


def test_a_bot_carries_a_label_with_its_state(game):
    game.agent.send("alarm")
    game.tick()
    x, y = game.find("hide")
    assert game.tile_rect((0, 0)).move(0, -30).collidepoint(x, y)


def test_clicking_a_row_shows_its_line_and_why_it_did_not_run(game):
    game.click(game.find("listen", TreePanel))
    line = GUARD.split("name: listen")[0].count("\n") + 1
    assert game.words(DetailPanel)[:3] == [f"guard.yaml:{line}", "listen", "stopped by when"]
    assert "noise > 1 is false: noise 0" in game.words(DetailPanel)


def test_a_row_folds_by_mouse_and_unfolds_by_keys(game):
    x, y = game.find("duty", TreePanel)
    game.click((x - 27, y))
    assert "wary" not in game.words(TreePanel) + game.words(MachinePanel)
    game.press(pygame.K_RIGHTBRACKET, pygame.K_RIGHTBRACKET, pygame.K_F6)
    assert "wary" in game.words(TreePanel)


def test_a_large_machine_opens_only_its_active_states(tmp_path):
    states = "".join(f"    s{n}: {{do: {{name: job {n}, patrol: }}}}\n" for n in range(30))
    words = OwnLoop(tmp_path, f"machine:\n  initial: s2\n  states:\n{states}").words(TreePanel)
    assert [word for word in words if word.startswith("job")] == ["job 2"]


def test_a_selection_outlasts_a_reload(game):
    game.click(game.find("listen", TreePanel))
    game.rewrite("noise > 1", "noise > 3")
    assert "noise > 3 is false: noise 0" in game.words(DetailPanel)


def test_a_tree_of_200_nodes_follows_what_runs_and_can_be_panned_and_zoomed(tmp_path):
    rows = "".join(f"    - {{name: step {n}, check: noise == {n + 1}}}\n" for n in range(200))
    game = OwnLoop(tmp_path, f"tree:\n  selector:\n{rows}    - patrol\n")
    at_first, middle = game.words(TreePanel), game.find("step 190", TreePanel)
    assert "patrol" in at_first
    game.drag(middle, (middle[0], middle[1] + 210))
    game.tick()
    assert "patrol" not in game.words(TreePanel)
    assert game.state.part is None
    game.wheel(middle, 200)
    assert "step 0" in game.words(TreePanel)
    game.press(pygame.K_F9)
    assert game.words(TreePanel) == at_first
    game.wheel(middle, 200)
    game.press(pygame.K_F7, pygame.K_F7)
    assert len(game.words(TreePanel)) > len(at_first) * 1.2
    game.click(game.find("Follow"))
    assert game.words(TreePanel) == at_first


def test_pointing_at_a_tile_shows_what_each_layer_added(game):
    game.point(game.tile_rect((3, 1)).center)
    assert after(game.words(), "wealth at 3, 1", 5) == ["7", "coins", "+10", "traps", "-3"]
    game.frame(5)
    assert "wealth at 3, 1" not in game.words()


def test_a_map_is_yellow_above_zero_and_blue_below(game):
    reward, danger = (
        game.surface.get_at(game.tile_rect(tile).move(3, 0).midleft) for tile in ((3, 1), (5, 3))
    )
    assert reward.r > 100 > reward.b
    assert danger.b > 100 > danger.r
    game.press(pygame.K_F3)
    assert game.surface.get_at(game.tile_rect((3, 1)).center) == pygame.Color("black")


@pytest.mark.parametrize("grid", [Grid(6, 4), Grid(32, 24)])
def test_only_tiles_with_a_value_have_a_number(game, grid):
    game.body.yard = grid
    game.tick()
    empty, full = (game.surface.subsurface(game.tile_rect(tile)) for tile in ((4, 2), (3, 1)))
    assert not any(pygame.image.tobytes(empty, "RGB"))
    assert pygame.mask.from_threshold(full, theme.TEXT, (9, 9, 9)).count()


def test_on_small_tiles_the_strongest_colour_is_less_than_half_opaque(game):
    game.tile = 10
    game.press(pygame.K_F4)
    assert 60 < game.surface.get_at(game.tile_rect((3, 1)).center).r < 128


def test_a_bot_out_of_play_keeps_its_last_decision_but_leaves_no_map_on_the_board(game):
    game.debugger.agents.retire(0)
    assert "running" in game.words(DetailPanel)
    assert game.surface.get_at(game.tile_rect((3, 1)).center) == pygame.Color("black")


def test_the_route_is_drawn_until_it_is_turned_off(game):
    on_route = game.tile_rect((1, 0)).midright
    assert game.surface.get_at(on_route)[:3] == theme.TEXT
    game.press(pygame.K_F4)
    assert game.surface.get_at(on_route) == pygame.Color("black")


def test_maps_and_layers_are_chosen_by_key_or_from_the_list(game):
    shown = []
    for _ in range(4):
        game.press(pygame.K_m)
        shown.append(game.state.map and game.state.map.name)
    assert shown == ["coins", "traps", None, "wealth"]
    game.press(*[pygame.K_t] * 4)
    game.click(game.find("traps", MapsPanel))
    assert game.state.map_values.as_layer() == {(3, 1): 1, (5, 3): 1}


def test_a_layer_that_raises_is_reported_and_the_game_goes_on(game):
    del game.body.coins
    game.press(pygame.K_m)
    assert "coins" in game.text(NoticesPanel)
    assert game.state.map_values is None


@pytest.mark.parametrize("coins", [{(1, 1): "many"}, {(1, 1): None}, {7: 1.0}, {(1, 1, 1): 1.0}])
def test_a_layer_of_the_wrong_shape_is_reported_too(game, coins):
    game.press(pygame.K_m)
    game.body.coins = coins
    assert "Cannot show coins" in game.text(NoticesPanel)
    assert game.state.map_values is None


def test_the_memory_tab_shows_memory_and_the_log(game):
    game.body.noise = 7
    game.tick()
    game.agent.send("alarm")
    game.tick()
    game.state.show_tab("Memory")
    assert game.words(MemoryPanel)[:3] == ["scares", "Reset", "1"]
    assert game.words(LogPanel)[1:7] == [
        "0.2 s",
        "state",
        "wary → hide: on alarm",
        "0.2 s",
        "event",
        "alarm",
    ]


def test_a_changed_initial_value_is_kept_until_the_offered_reset(game):
    game.rewrite("scares: 0", "scares: 5")
    assert "scares" in game.text(NoticesPanel)
    assert game.agent.memory["scares"] == 0
    game.click(game.find("Reset (F5)"))
    assert game.agent.memory["scares"] == 5
    assert not game.words(NoticesPanel)


def test_a_fault_is_shown_with_its_line_and_as_plain_text(tmp_path):
    game = OwnLoop(tmp_path, "tree:\n  selector:\n    - stumble\n    - patrol\n")
    assert "guard.yaml:3:7" in game.words(NoticesPanel)
    assert "a loose <b>stone</b>" in game.text(NoticesPanel)


def test_a_fault_that_was_dismissed_does_not_come_back(tmp_path):
    game = OwnLoop(tmp_path, "tree: stumble\n")
    _, y = game.find("A fault in guard: it plays on")
    game.click((1260, y))
    game.tick()
    assert not game.words(NoticesPanel)


def test_a_livelock_is_flagged_with_its_cycle(tmp_path):
    source = """
machine:
  states:
    ping: {transitions: [{when: noise == 0, to: pong}]}
    pong: {transitions: [{when: noise == 0, to: ping}]}
"""
    assert "Livelock in guard ping to pong to ping" in OwnLoop(tmp_path, source).text(NoticesPanel)


def test_without_a_match_the_keys_that_rewind_are_unlisted_and_left_to_the_game(game):
    game.press(pygame.K_F1, pygame.K_COMMA)
    listed = game.words(KeysPanel)
    assert all((command.description in listed) != command.needs_match for command in SHORTCUTS)
    assert [event.key for event in game.unused if event.type == pygame.KEYDOWN] == [pygame.K_COMMA]


def test_the_manual_lists_every_key():
    manual = (Path(__file__).parents[2] / "docs" / "debugger.md").read_text(encoding="utf-8")
    for command in SHORTCUTS:
        keys = " ".join(f"`{key}`" for key in command.cap.split())
        assert f"| {keys} | {command.description} |" in manual


def test_no_key_has_two_commands_or_belongs_to_the_game():
    keys = [key for command in SHORTCUTS for key in command.keys]
    names = ["up", "down", "left", "right", "w", "a", "s", "d", "space", "return", "left shift", "left ctrl"]
    assert len(keys) == len(set(keys))
    assert not set(keys) & set(map(pygame.key.key_code, names))


@pytest.mark.parametrize("tab", TABS)
def test_a_cached_picture_is_the_one_that_a_redraw_would_give(game, tab):
    game.state.show_tab(tab)
    game.tick()
    game.body.noise, game.body.coins = 7, {(1, 1): 2.0}
    game.rewrite("weight: 10", "weight: 20")
    cached = pixels(game)
    game.written()
    assert pixels(game) == cached


def test_odd_characters_in_a_name_are_drawn(tmp_path):
    game = OwnLoop(tmp_path, 'name: "\\u0301"\ntree: {name: "<i>%{x} \\0 \\U0001F4A3 爆弾", patrol: }\n')
    assert "<i>%{x} \0 \U0001f4a3 爆弾" in game.words(TreePanel)


POINTS = st.tuples(st.integers(0, 1279), st.integers(0, 719))
INPUTS = st.one_of(
    st.tuples(
        st.just("press"), st.sampled_from([key for command in RESERVED_SHORTCUTS for key in command.keys])
    ),
    st.tuples(st.just("click"), POINTS),
    st.tuples(st.just("drag"), POINTS, POINTS),
    st.tuples(st.just("wheel"), POINTS, st.integers(-20, 20)),
)


@settings(max_examples=15, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.tuples(st.integers(1, 1280), st.integers(1, 720)), st.lists(INPUTS, min_size=8, max_size=20))
def test_any_input_at_any_size_leaves_the_board_uncovered_and_the_agent_alone(tmp_path, size, inputs):
    game = OwnLoop(tmp_path, GUARD, size)
    for name, *arguments in inputs:
        getattr(game, name)(*arguments)
        game.tick()
        board = game.overlay.board_area(game.surface)
        assert not any(panel.area.colliderect(board) for panel in game.overlay.layout.visible)
    assert game.agent.active_states == ("duty", "calm")


@pytest.mark.parametrize("node", ["{patrol: , when: GUARD}", "{check: GUARD}"])
def test_a_condition_too_long_for_its_row_still_shows_what_settled_it(tmp_path, node):
    guard = " and ".join([*(f"time > -{number}" for number in range(1, 9)), "noise > 5"])
    game = OwnLoop(tmp_path, f"tree: {node.replace('GUARD', guard)}")
    assert "noise 0" in game.words(TreePanel)
