"""What a key or a gamepad means in a menu, and where the focus goes."""

from collections.abc import Sequence
from enum import Enum

import pygame

from behave_bomberman.menus.toolkit.sheet import Box
from behave_bomberman.view.input.devices import SHORTCUT_MODIFIERS

_STICK_PUSHED, _STICK_RELEASED = 0.6, 0.3


class MenuInput(Enum):
    UP = (0, -1)
    DOWN = (0, 1)
    LEFT = (-1, 0)
    RIGHT = (1, 0)
    NEXT = "next"
    PREVIOUS = "previous"
    ACCEPT = "accept"
    BACK = "back"


_KEYS = {
    pygame.K_UP: MenuInput.UP,
    pygame.K_DOWN: MenuInput.DOWN,
    pygame.K_LEFT: MenuInput.LEFT,
    pygame.K_RIGHT: MenuInput.RIGHT,
    pygame.K_TAB: MenuInput.NEXT,
    pygame.K_RETURN: MenuInput.ACCEPT,
    pygame.K_KP_ENTER: MenuInput.ACCEPT,
    pygame.K_SPACE: MenuInput.ACCEPT,
    pygame.K_ESCAPE: MenuInput.BACK,
}
_PAD_BUTTONS = {0: MenuInput.ACCEPT, 1: MenuInput.BACK, 4: MenuInput.PREVIOUS, 5: MenuInput.NEXT}
_HAT = {(0, 1): MenuInput.UP, (0, -1): MenuInput.DOWN, (-1, 0): MenuInput.LEFT, (1, 0): MenuInput.RIGHT}
_AXES = ((MenuInput.LEFT, MenuInput.RIGHT), (MenuInput.UP, MenuInput.DOWN))


class Navigator:
    def __init__(self) -> None:
        self._pushed: set[tuple[int, int]] = set()

    def read(self, event: pygame.Event) -> MenuInput | None:
        if event.type == pygame.KEYDOWN and not event.dict.get("mod", 0) & SHORTCUT_MODIFIERS:
            backwards = event.key == pygame.K_TAB and event.dict.get("mod", 0) & pygame.KMOD_SHIFT
            return MenuInput.PREVIOUS if backwards else _KEYS.get(event.key)
        if event.type == pygame.JOYBUTTONDOWN:
            return _PAD_BUTTONS.get(event.button)
        if event.type == pygame.JOYHATMOTION:
            return _HAT.get(event.value)
        if event.type == pygame.JOYAXISMOTION and event.axis < len(_AXES):
            return self._stick(event)
        return None

    def _stick(self, event: pygame.Event) -> MenuInput | None:
        """One step for each push, however the stick wobbles."""
        axis = (event.instance_id, event.axis)
        if abs(event.value) < _STICK_RELEASED:
            self._pushed.discard(axis)
        elif abs(event.value) > _STICK_PUSHED and axis not in self._pushed:
            self._pushed.add(axis)
            backward, forward = _AXES[event.axis]
            return forward if event.value > 0 else backward
        return None


def neighbour(boxes: Sequence[Box], current: int, move: MenuInput) -> int:
    """The box that `move` leads to. With none that way, up and down go on in the order of Tab."""
    if move in (MenuInput.NEXT, MenuInput.PREVIOUS):
        return (current + (1 if move is MenuInput.NEXT else -1)) % len(boxes)
    here = pygame.FRect(boxes[current])
    costs = {}
    for index, there in enumerate(map(pygame.FRect, boxes)):
        gaps = {
            MenuInput.UP: here.top - there.bottom,
            MenuInput.DOWN: there.top - here.bottom,
            MenuInput.LEFT: here.left - there.right,
            MenuInput.RIGHT: there.left - here.right,
        }
        if gaps[move] >= 0:
            aside = max(0, *(gap for way, gap in gaps.items() if way is not move))
            costs[index] = (gaps[move] + 2 * aside, pygame.Vector2(here.center).distance_to(there.center))
    onward = {MenuInput.UP: -1, MenuInput.DOWN: 1}.get(move, 0)
    return min(costs, key=costs.__getitem__, default=(current + onward) % len(boxes))
