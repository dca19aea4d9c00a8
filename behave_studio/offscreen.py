"""What the window and the Studio both need to draw a game's view, and to find an actor in the picture."""

import os
from collections.abc import Container, Mapping

import pygame

_REACH = 6
"""Pixels by which a click may miss, since an actor may be small and quick."""


def open_offscreen(size: tuple[int, int]) -> pygame.Surface:
    """A plain surface. Events and pygame_gui still need a video mode, so a hidden one is set."""
    if not pygame.display.get_init():
        os.environ["SDL_VIDEODRIVER"] = "dummy"
        os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"  # or SIGTERM would become an event that nobody reads
        pygame.display.init()
    if pygame.display.get_surface() is None:
        pygame.display.set_mode(size, pygame.HIDDEN)
    return pygame.Surface(size)


def actor_at(places: Mapping[int, pygame.Rect], pixel: tuple[int, int], among: Container[int]) -> int | None:
    """Where several overlap, the one whose middle is nearest."""
    keys, near = list(places), pygame.Rect(pixel, (1, 1)).inflate(2 * _REACH, 2 * _REACH)
    found = (keys[index] for index in near.collidelistall(list(places.values())) if keys[index] in among)
    return min(found, key=lambda key: pygame.Vector2(places[key].center).distance_to(pixel), default=None)
