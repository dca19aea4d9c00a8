"""Finds or opens the surface to draw on."""

import math
import os
import sys
from contextlib import suppress

import pygame

from behave_studio.overlay import sdl

_HEADLESS_DRIVERS = ("dummy", "offscreen")
_TITLE_BAR, _BORDER = 40, 8
"""Room for the window's frame, whose size pygame does not tell."""


def has_display() -> bool:
    """Whether a window would be visible."""
    if pygame.display.get_init():
        return pygame.display.get_driver() not in _HEADLESS_DRIVERS
    # Asking SDL here would make its Wayland driver print an error.
    if sys.platform == "linux" and not any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"))
    ):
        return False
    try:
        pygame.display.init()
        return pygame.display.get_driver() not in _HEADLESS_DRIVERS
    except pygame.error:
        return False
    finally:
        pygame.display.quit()


def open_window(size: tuple[int, int]) -> pygame.Surface:
    """The window that is already open, or else a new one, made smaller if the desktop has no room."""
    if existing := pygame.display.get_surface():
        return existing
    pygame.display.init()
    pygame.display.set_caption("Behave Studio")
    surface = pygame.display.set_mode(size, pygame.RESIZABLE)
    if not has_display():
        return surface
    # pygame chooses the screen, so which one it is can only be seen now.
    opened = pygame.Rect(pygame.display.get_window_position(), size)
    desktop = max(sdl.usable_desktops(), key=lambda each: math.prod(each.clip(opened).size))
    area = fit_window(size, desktop)
    if area.size != size:
        surface = pygame.display.set_mode(area.size, pygame.RESIZABLE)
        with suppress(pygame.error):  # Wayland places windows itself
            pygame.display.set_window_position(area.topleft)
    return surface


def fit_window(size: tuple[int, int], desktop: pygame.Rect) -> pygame.Rect:
    """Where a window's contents go so that its frame is on the desktop too."""
    room = desktop.inflate(-2 * _BORDER, -_TITLE_BAR - _BORDER).move_to(top=desktop.top + _TITLE_BAR)
    return pygame.Rect((0, 0), size).move_to(center=room.center).clip(room)
