import pygame
import pytest

from behave_bomberman.menus.screens.main_menu import MainMenu
from behave_bomberman.menus.toolkit.widgets import Stepper
from menus_screen_support import Visitor


def test_three_presses_of_enter_start_a_match():
    visitor = Visitor()
    visitor.press(pygame.K_RETURN, pygame.K_RETURN)
    assert visitor.started == 0
    visitor.press(pygame.K_RETURN)
    assert visitor.started == 1


def test_escape_goes_back_and_stops_at_quit():
    visitor = Visitor()
    visitor.press(pygame.K_RETURN, pygame.K_RETURN, *[pygame.K_ESCAPE] * 4)
    assert isinstance(visitor.screen, MainMenu)
    assert visitor.focus == "Quit"
    visitor.press(pygame.K_RETURN)
    assert visitor.menus.screens == []


def test_tab_goes_round_both_ways():
    visitor = Visitor()
    visitor.press(pygame.K_TAB, mod=pygame.KMOD_LSHIFT)
    assert visitor.focus == "Quit"
    visitor.press(pygame.K_TAB, pygame.K_TAB)
    assert visitor.focus == "Options"


def test_a_gamepad_moves_once_for_each_push_and_chooses():
    visitor = Visitor()
    for value in (0.7, 0.9, 0.55, 1.0, 0.0):
        visitor.send(pygame.JOYAXISMOTION, instance_id=0, axis=1, value=value)
    assert visitor.focus == "Options"
    visitor.send(pygame.JOYHATMOTION, instance_id=0, hat=0, value=(0, 1))
    visitor.send(pygame.JOYBUTTONDOWN, instance_id=0, button=0)
    assert visitor.focus == "Next"
    visitor.send(pygame.JOYBUTTONDOWN, instance_id=0, button=1)
    assert visitor.focus == "Play"


@pytest.mark.parametrize("clicks", [["Play"], ["Play", *["Add a player"] * 4], ["Play", "Next"]])
def test_the_arrows_alone_reach_every_control(clicks):
    visitor = Visitor()
    visitor.click(*clicks)
    screen = visitor.screen
    reached = [screen.focus]
    for widget in reached:
        sideways = () if isinstance(widget, Stepper) else (pygame.K_LEFT, pygame.K_RIGHT)
        for key in (pygame.K_UP, pygame.K_DOWN, *sideways):
            screen.focus = widget
            visitor.press(key)
            if screen.focus not in reached:
                reached.append(screen.focus)
    assert set(reached) == {widget for widget in screen.widgets if widget.enabled}


@pytest.mark.parametrize("size", [(1920, 1080), (700, 900), (200, 120)])
def test_a_resized_window_keeps_the_focus_and_still_takes_clicks(size):
    visitor = Visitor()
    visitor.click("Play", "rounds")
    visitor.surface = pygame.display.set_mode(size)
    visitor.look()
    assert visitor.focus == "rounds"
    visitor.click("Next")
    visitor.look()
    visitor.click("Start")
    assert visitor.started == 1
