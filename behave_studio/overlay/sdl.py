"""Two questions that SDL can answer, and that pygame has no call for."""

import ctypes
import sys
from collections.abc import Callable
from functools import cache

import pygame


def key_code(scancode: int) -> int:
    """What that key is on the user's keyboard layout, or 0 if that is not known."""
    ask = _function("SDL_GetKeyFromScancode")
    return ask(scancode) if ask and pygame.display.get_init() else 0


def usable_desktops() -> list[pygame.Rect]:
    """Each screen, less its task bar, dock or menu bar. The display must be initialised."""
    ask, desktops = _function("SDL_GetDisplayUsableBounds"), []
    for index, size in enumerate(pygame.display.get_desktop_sizes()):
        bounds = (ctypes.c_int * 4)(0, 0, *size)
        if ask:
            ask(index, bounds)  # a failure leaves the whole screen
        desktops.append(pygame.Rect(*bounds))
    return desktops


@cache
def _function(name: str) -> Callable[..., int] | None:
    """From the SDL that pygame has loaded. None if pygame was built with SDL inside it."""
    # Windows finds a loaded library by its name. Other systems also search what a library links to.
    library = "SDL2.dll" if sys.platform == "win32" else pygame.base.__file__
    try:
        return ctypes.CDLL(library)[name]
    except (OSError, AttributeError):
        return None
