"""What a key or a gamepad means in a menu, and where the focus goes."""

from collections.abc import Sequence
from enum import Enum

import pygame

from behave_bomberman.menus.toolkit.sheet import Box

_STICK_PUSHED, _STICK_RELEASED = 0.6, 0.3


class Move(Enum):
    UP = (0, -1)
    DOWN = (0, 1)
    LEFT = (-1, 0)
    RIGHT = (1, 0)
    NEXT = "next"
    PREVIOUS = "previous"
    ACCEPT = "accept"
    BACK = "back"


_KEYS = {
    pygame.K_UP: Move.UP,
    pygame.K_DOWN: Move.DOWN,
    pygame.K_LEFT: Move.LEFT,
    pygame.K_RIGHT: Move.RIGHT,
    pygame.K_TAB: Move.NEXT,
    pygame.K_RETURN: Move.ACCEPT,
    pygame.K_KP_ENTER: Move.ACCEPT,
    pygame.K_SPACE: Move.ACCEPT,
    pygame.K_ESCAPE: Move.BACK,
}
_PAD_BUTTONS = {0: Move.ACCEPT, 1: Move.BACK, 4: Move.PREVIOUS, 5: Move.NEXT}
_HAT = {(0, 1): Move.UP, (0, -1): Move.DOWN, (-1, 0): Move.LEFT, (1, 0): Move.RIGHT}
_AXES = ((Move.LEFT, Move.RIGHT), (Move.UP, Move.DOWN))


class Navigator:
    def __init__(self) -> None:
        self._pushed: set[tuple[int, int]] = set()

    def read(self, event: pygame.Event) -> Move | None:
        if event.type == pygame.KEYDOWN:
            backwards = event.key == pygame.K_TAB and event.dict.get("mod", 0) & pygame.KMOD_SHIFT
            return Move.PREVIOUS if backwards else _KEYS.get(event.key)
        if event.type == pygame.JOYBUTTONDOWN:
            return _PAD_BUTTONS.get(event.button)
        if event.type == pygame.JOYHATMOTION:
            return _HAT.get(event.value)
        if event.type == pygame.JOYAXISMOTION and event.axis < len(_AXES):
            return self._stick(event)
        return None

    def _stick(self, event: pygame.Event) -> Move | None:
        """One step for each push, however the stick wobbles."""
        axis = (event.instance_id, event.axis)
        if abs(event.value) < _STICK_RELEASED:
            self._pushed.discard(axis)
        elif abs(event.value) > _STICK_PUSHED and axis not in self._pushed:
            self._pushed.add(axis)
            backward, forward = _AXES[event.axis]
            return forward if event.value > 0 else backward
        return None


def neighbour(boxes: Sequence[Box], current: int, move: Move) -> int:
    """The box that `move` leads to. With none that way, up and down go on in the order of Tab."""
    if move in (Move.NEXT, Move.PREVIOUS):
        return (current + (1 if move is Move.NEXT else -1)) % len(boxes)
    here = pygame.FRect(boxes[current])
    costs = {}
    for index, there in enumerate(map(pygame.FRect, boxes)):
        gaps = {
            Move.UP: here.top - there.bottom,
            Move.DOWN: there.top - here.bottom,
            Move.LEFT: here.left - there.right,
            Move.RIGHT: there.left - here.right,
        }
        if gaps[move] >= 0:
            aside = max(0, *(gap for way, gap in gaps.items() if way is not move))
            costs[index] = (gaps[move] + 2 * aside, pygame.Vector2(here.center).distance_to(there.center))
    onward = {Move.UP: -1, Move.DOWN: 1}.get(move, 0)
    return min(costs, key=costs.__getitem__, default=(current + onward) % len(boxes))
