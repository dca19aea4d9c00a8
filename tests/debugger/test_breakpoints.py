import pygame
import pytest

from behave_studio.overlay.drawing import theme
from behave_studio.overlay.panels.breakpoints import BreakpointsPanel
from behave_studio.overlay.panels.machine import MachinePanel
from behave_studio.overlay.panels.tree import TreePanel
from debugger_support import OwnLoop
from editing_support import SENTRY, Watch, enter, notices, open_tab, type_in


@pytest.fixture
def game(tmp_path):
    return Watch(tmp_path)


def break_on(game, words):
    game.click(game.find(words, TreePanel))
    game.press(pygame.K_b)


def break_when(game, expression):
    game.press(pygame.K_INSERT)
    enter(game, expression)


def red_in(game, kind):
    area = next(panel.area for panel in game.overlay.layout.visible if isinstance(panel, kind))
    return pygame.mask.from_threshold(game.window.surface.subsurface(area), theme.BAD, (6, 6, 6)).count()


def test_a_state_breakpoint_pauses_on_the_decision_that_enters_it_and_says_why(game):
    break_on(game, "on_watch")
    game.press(*[pygame.K_EQUALS] * 3)
    game.play(0.3)
    frame = game.state.shown.frame
    assert game.state.is_paused
    assert [state.name for state in frame.changes[0].entered] == ["on_watch"]
    assert game.match.time == pytest.approx(frame.time + 1 / game.match.game.ticks_per_second)
    assert "Break: on_watch is entered" in notices(game)
    assert "nap 0.5" in notices(game)
    game.press(pygame.K_p)
    assert "Break" not in notices(game)


def test_a_click_in_the_margin_marks_the_tree_and_the_diagram(game):
    assert red_in(game, TreePanel) == red_in(game, MachinePanel) == 0
    x, y = game.find("on_watch", TreePanel)
    game.click((x - 42, y))
    assert red_in(game, TreePanel) > 20 < red_in(game, MachinePanel)
    game.click((x - 42, y))
    assert red_in(game, TreePanel) == red_in(game, MachinePanel) == 0


def test_a_node_trips_as_it_starts_and_not_while_it_runs_on(tmp_path):
    game = Watch(tmp_path, seats=("{}", "dummy"))
    break_on(game, "stare")
    game.press(pygame.K_TAB)
    game.play(0.8)
    assert game.state.selected_key == 0
    first = game.match.time
    game.press(pygame.K_p)
    game.play(1.5)
    assert "stare runs" in notices(game)
    assert game.match.time - first == pytest.approx(1, abs=0.15)


def test_a_refused_node_trips_only_when_the_trigger_asks_for_that(game):
    break_on(game, "panic")
    game.play(0.8)
    assert not game.state.is_paused
    open_tab(game, "Breaks")
    game.click(game.find("runs", BreakpointsPanel))
    game.play(0.2)
    assert "panic fails" in notices(game)
    assert "mood calm" in notices(game)


def test_an_expression_trips_as_it_becomes_true(game):
    break_when(game, "shifts >= 1 and keen")
    game.play(1)
    assert "shifts 1" in notices(game)
    game.press(pygame.K_p)
    game.play(0.2)
    if game.state.is_paused:  # the other sentry decides on a later tick
        game.press(pygame.K_p)
    game.play(0.5)
    assert not game.state.is_paused
    assert "2 hits" in game.words(BreakpointsPanel)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [("shfts > 1", "shifts"), ("shifts + 1", "true or false"), ("random() > 1", "random")],
)
def test_a_wrong_expression_stays_in_the_box_with_its_mistake(game, text, complaint):
    break_when(game, text)
    prompt = game.state.prompt
    assert prompt.text == text
    assert complaint in prompt.error
    assert prompt.error[:20] in game.text()
    assert len(list(game.state.debugger.breakpoints)) == 1


def test_typed_keys_reach_neither_the_debugger_nor_the_game(tmp_path):
    game = OwnLoop(tmp_path, "tree: patrol")
    game.post(pygame.KEYDOWN, key=pygame.K_e, mod=0, scancode=0, unicode="e")
    game.post(pygame.TEXTINPUT, text="e")
    game.frame(0)
    type_in(game, "wasd tm1 <b>")
    game.press(pygame.K_BACKSPACE, pygame.K_F2)
    assert game.overlay.is_typing
    assert game.state.prompt.text == "wasd tm1 <b"
    game.press(pygame.K_ESCAPE)
    assert (game.overlay.is_typing, game.state.is_open, game.state.tab) == (False, True, "Mind")
    assert not [event for event in game.unused if event.type in (pygame.KEYDOWN, pygame.TEXTINPUT)]
    assert pygame.key.get_repeat() == (0, 0)


def test_a_fault_breakpoint_names_the_fault_in_any_host(tmp_path):
    game = OwnLoop(tmp_path, "tree: {if: noise > 1, then: stumble}")
    open_tab(game, "Breaks")
    game.press(pygame.K_b)
    game.body.noise = 2
    game.tick()
    assert game.state.is_paused
    assert "Break: a fault" in notices(game)
    game.tick()
    assert "1 hit" in game.words(BreakpointsPanel)


def test_a_memory_breakpoint_gives_the_old_and_the_new_value(game):
    open_tab(game, "Memory")
    game.press(pygame.K_b)
    game.play(1)
    assert game.state.is_paused
    assert "from 0 to 1" in notices(game)


def test_breakpoints_are_switched_off_and_removed_by_keys_and_by_mouse(game):
    break_on(game, "on_watch")
    break_when(game, "time > 0.2")
    game.press(pygame.K_b, pygame.K_LEFTBRACKET, pygame.K_DELETE)
    game.play(0.8)
    assert not game.state.is_paused
    assert "on_watch" not in game.words(BreakpointsPanel)
    game.click((game.window.surface.width - 24, game.find("time > 0.2", BreakpointsPanel)[1]))
    assert "time > 0.2" not in game.words(BreakpointsPanel)


def test_a_breakpoint_outlasts_a_reload_while_rewound_and_a_new_round(game):
    break_on(game, "stare")
    game.play(0.3)
    game.press(pygame.K_HOME)
    game.edit("        selector:\n", "        selector:\n          - check: false\n")
    game.reload()
    game.press(pygame.K_END)
    game.match.next_round()
    game.press(pygame.K_p)
    game.play(1)
    assert "stare runs" in notices(game)


def test_a_breakpoint_says_when_it_has_lost_its_place_and_can_find_it_again(game):
    break_on(game, "stare")
    break_when(game, "shifts > 9")
    game.edit("{name: stare, wait: 9s}", "idle")
    game.edit("shifts", "turns")
    game.reload()
    assert "A breakpoint has lost its place" in notices(game)
    game.play(0.8)
    assert not game.state.is_paused
    game.state.debugger.notices.age(60)
    assert game.text(BreakpointsPanel).count("Lost its place") == 2
    game.file.write_text(SENTRY, encoding="utf-8")
    game.reload()
    game.play(1.5)
    assert "Lost" not in game.text(BreakpointsPanel)
    assert game.state.is_paused


def test_breakpoints_do_not_change_the_match(tmp_path):
    def hash_after(expression):
        game = Watch(tmp_path, seats=("raider", "classic"))
        if expression:
            break_when(game, expression)
        game.window.advance(120)
        return game.match.world.state_hash(), list(game.state.debugger.breakpoints)[-1].hits > 0

    assert hash_after("enemy_distance > 0 and time > 1") == (hash_after("")[0], True)
