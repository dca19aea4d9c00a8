"""Gives the mouse's clicks, drags and wheel to the panel that they are meant for."""

import pygame
from pygame import Vector2

from behave_studio.overlay.layout import PanelLayout
from behave_studio.overlay.panels.base import BasePanel, Slide
from behave_studio.overlay.view_state import ViewState

_DRAG_DISTANCE = 4
_POINTING_SECONDS = 4.0
"""A mouse left lying on the board must not keep a card over the play."""


class Mouse:
    def __init__(self, state: ViewState, layout: PanelLayout) -> None:
        self.position: tuple[int, int] | None = None
        self._state, self._layout = state, layout
        self._rested = 0.0
        self._held: BasePanel | None = None
        self._slide: Slide | None = None
        self._pressed_at: Vector2 | None = None
        """Until the press turns into a drag."""

    def rest(self, seconds: float) -> None:
        self._rested += seconds

    def pointing_in(self, area: pygame.Rect) -> tuple[int, int] | None:
        is_pointing = self._state.is_paused or self._rested < _POINTING_SECONDS
        return self.position if is_pointing and self.position and area.collidepoint(self.position) else None

    def track(self, event: pygame.Event) -> None:
        """Show it every event, whoever is to use it."""
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.position, self._rested = event.pos, 0.0
        elif event.type == pygame.WINDOWLEAVE:
            self.position = None
        # The release went elsewhere, such as to a text box, or came while the debugger was closed.
        if event.type == pygame.MOUSEMOTION and not event.buttons[0]:
            self._held = None

    def use(self, event: pygame.Event) -> bool:
        """True if the event was a panel's."""
        panel = self._layout.panel_at(self.position)
        if event.type == pygame.MOUSEWHEEL and panel and self.position:
            self._focus(panel)
            panel.wheel(Vector2(event.x, event.y), self.position)
        elif is_left(event, pygame.MOUSEBUTTONDOWN):
            self._held, self._pressed_at = panel, Vector2(event.pos)
            self._slide = panel.grip(event.pos) if panel else None
            if self._slide:
                self._slide(event.pos)
            return panel is not None
        elif self._held and event.type == pygame.MOUSEMOTION:
            self._drag(self._held, event)
        elif self._held and is_left(event, pygame.MOUSEBUTTONUP):
            self._focus(self._held)
            if self._pressed_at is not None and self._slide is None:
                self._held.click(event.pos)
            self._held = None
        else:
            return False
        return True

    def _focus(self, panel: BasePanel) -> None:
        self._state.viewport = panel.viewport or self._state.viewport

    def _drag(self, panel: BasePanel, event: pygame.Event) -> None:
        if self._pressed_at is not None and self._pressed_at.distance_to(event.pos) > _DRAG_DISTANCE:
            self._pressed_at = None
        if self._slide:
            self._slide(event.pos)
        elif self._pressed_at is None:
            panel.drag(Vector2(event.rel))


def is_left(event: pygame.Event, kind: int) -> bool:
    return event.type == kind and event.button == pygame.BUTTON_LEFT
