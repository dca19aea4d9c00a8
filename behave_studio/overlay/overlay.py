"""Overlay: the debugger in somebody's own pygame loop."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import pygame
from pygame.typing import Point, RectLike

from behave_studio.debugger.colours import group_colour
from behave_studio.debugger.loop_tracker import tracker_for
from behave_studio.overlay.board.board import around_points
from behave_studio.overlay.debugger_view import DebuggerView
from behave_studio.runtime.agent import Agent
from behave_studio.runtime.watcher import Watcher
from behave_studio.spatial.grid import Tile


class Overlay:
    """Shows what agents decide, and why, beside your game.

        overlay = Overlay(watcher, body_rect=lambda body: body.rect)
        events = [event for event in pygame.event.get() if not overlay.handle(event)]  # each frame
        overlay.draw(screen, agents)  # after drawing the game

    It shows what comes of each save that `watcher` takes up. `body_rect` gives the pixels of an agent's
    body, or None if it is not on screen, and `tile_rect` those of the tile `(x, y)`. With `to_screen`, from a
    point of the world to its pixel, sketches and queries' candidates are drawn on points instead of tiles.
    """

    def __init__(
        self,
        watcher: Watcher | None = None,
        *,
        body_rect: Callable[[Any], RectLike | None] | None = None,
        tile_rect: Callable[[tuple[int, int]], RectLike] | None = None,
        to_screen: Callable[[tuple[float, float]], Point] | None = None,
    ) -> None:
        self._loop = tracker_for(watcher, "overlay")
        self._view = DebuggerView(
            self._loop.debugger,
            group_colour,
            around_points(to_screen) if to_screen else None,
        )
        self._view.state.has_tiles = tile_rect is not None
        self._board = _Places(self._loop.keys, body_rect, tile_rect)

    @property
    def is_open(self) -> bool:
        """Closed, it is one line in a corner, and takes no input but F2."""
        return self._view.state.is_open

    @is_open.setter
    def is_open(self, is_open: bool) -> None:
        self._view.state.is_open = is_open
        if not is_open:
            self._view.stop_typing()

    @property
    def is_paused(self) -> bool:
        """The designer or a breakpoint wants the game to stand still. A step makes it false for a frame."""
        return self._loop.is_paused

    @property
    def is_typing(self) -> bool:
        """A text box has the keyboard. A game that polls for keys should ignore them meanwhile."""
        return self._view.is_typing

    def handle(self, event: pygame.Event) -> bool:
        """Offer it every event. True if it was meant for the overlay, and not for the game."""
        if not self.is_open and event.type == pygame.KEYDOWN and event.key != pygame.K_F2:
            return False
        return self._view.handle(event)

    def game_area(self, surface: pygame.Surface) -> pygame.Rect:
        """The part of the surface that the panels leave to the game."""
        return self._view.board_area(surface).copy()

    def draw(self, surface: pygame.Surface, agents: Iterable[Agent]) -> None:
        """Call it once a frame, after drawing the game, with the agents that are now in play."""
        seconds = self._loop.update(agents, "overlay")
        self._view.update()
        self._view.draw(surface, seconds, self._board)


class _Places:
    """The game's two functions as a BoardGeometry."""

    def __init__(
        self,
        keys: Mapping[Agent, int],
        body_rect: Callable[[Any], RectLike | None] | None,
        tile_rect: Callable[[Tile], RectLike] | None,
    ) -> None:
        self._keys, self._body_rect, self._tile_rect = keys, body_rect, tile_rect

    def tile_rect(self, tile: Tile) -> pygame.Rect:
        assert self._tile_rect is not None, "nothing is drawn on tiles unless `has_tiles`"
        return pygame.Rect(self._tile_rect(tile))

    def actor_rects(self) -> Mapping[int, pygame.Rect]:
        if (body_rect := self._body_rect) is None:
            return {}
        places = ((key, body_rect(agent.body)) for agent, key in self._keys.items())
        return {key: pygame.Rect(place) for key, place in places if place is not None}
