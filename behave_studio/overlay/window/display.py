"""Finds or opens the surface to draw on."""

import os
import sys

import pygame

_HEADLESS_DRIVERS = ("dummy", "offscreen")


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
    """The window that is already open, or else a new one."""
    if existing := pygame.display.get_surface():
        return existing
    pygame.display.init()
    pygame.display.set_caption("Behave Studio")
    return pygame.display.set_mode(size, pygame.RESIZABLE)


def open_offscreen(size: tuple[int, int]) -> pygame.Surface:
    """A plain surface. Events and pygame_gui still need a video mode, so a hidden one is set."""
    if not pygame.display.get_init():
        os.environ["SDL_VIDEODRIVER"] = "dummy"
        pygame.display.init()
    if pygame.display.get_surface() is None:
        pygame.display.set_mode(size, pygame.HIDDEN)
    return pygame.Surface(size)
