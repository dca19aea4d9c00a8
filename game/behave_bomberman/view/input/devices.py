"""What people play with. A device turns pygame's events into changes of its controls."""

from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple, Protocol

import pygame

from behave_bomberman.rules.commands import BOMB, CALL, DIRECTION_NAMES, DOWN, LEFT, RIGHT, THROW, UP, Command
from behave_bomberman.view.input.ports import Ports
from behave_studio.plugin import key_name, key_position

Pixel = tuple[int, int]
Action = Command | Pixel
"""A direction, BOMB, THROW, CALL, or a place on screen to walk to."""


class ControlChange(NamedTuple):
    control: Hashable
    action: Action | None
    """None when the control is let go."""


class Device(Protocol):
    def read(self, event: pygame.Event) -> Sequence[ControlChange] | None:
        """None if the event is not this device's."""

    def keys(self) -> Sequence[tuple[str, str]]:
        """(control, what it does), for the list on screen."""


ARROWS: Mapping[int, Command] = {
    pygame.K_UP: UP,
    pygame.K_LEFT: LEFT,
    pygame.K_DOWN: DOWN,
    pygame.K_RIGHT: RIGHT,
    pygame.K_SPACE: BOMB,
    pygame.K_RETURN: THROW,
    pygame.K_RSHIFT: THROW,
    pygame.K_BACKSPACE: CALL,
}
WASD: Mapping[int, Command] = {
    key_position(pygame.Event(pygame.KEYDOWN, scancode=scancode)): action
    for scancode, action in (
        (pygame.KSCAN_W, UP),
        (pygame.KSCAN_A, LEFT),
        (pygame.KSCAN_S, DOWN),
        (pygame.KSCAN_D, RIGHT),
        (pygame.KSCAN_F, BOMB),
        (pygame.KSCAN_G, THROW),
        (pygame.KSCAN_H, CALL),
    )
}
"""By position, so it is Z Q S D on a French keyboard."""
SHORTCUT_MODIFIERS = pygame.KMOD_CTRL | pygame.KMOD_ALT | pygame.KMOD_GUI


class KeyboardDevice:
    """One person's part of the keyboard. A key is bound by its position, or by its key code."""

    def __init__(self, bindings: Mapping[int, Command]) -> None:
        self.bindings = dict(bindings)

    def rebind(self, action: Command, key: int) -> None:
        """Make `key` the only one for `action`. If the key had another use here, the two swap keys."""
        key = self._key_at(key_position(key)) or key
        old_keys = self._keys_for(action)
        displaced = self.bindings.get(key, action)
        for old_key in old_keys:
            del self.bindings[old_key]
        if displaced != action:
            self.bindings.update(dict.fromkeys(old_keys, displaced))
        self.bindings[key] = action

    def read(self, event: pygame.Event) -> Sequence[ControlChange] | None:
        if event.type not in (pygame.KEYDOWN, pygame.KEYUP):
            return None
        position = key_position(event)
        bound = event.key if event.key in self.bindings else self._key_at(position)
        if bound is None:
            return None
        if event.type == pygame.KEYUP:
            return [ControlChange(position, None)]
        if event.dict.get("mod", 0) & SHORTCUT_MODIFIERS:
            return None
        return [ControlChange(position, self.bindings[bound])]

    def keys(self) -> Sequence[tuple[str, str]]:
        moves = (UP, LEFT, DOWN, RIGHT)
        names = [self._name(direction) for direction in moves]
        arrows = names == [DIRECTION_NAMES[direction].title() for direction in moves]
        return [
            ("Arrows" if arrows else " ".join(names), "move"),
            (self._name(BOMB), "bomb"),
            (self._name(THROW), "throw"),
            (self._name(CALL), "call"),
        ]

    def _key_at(self, position: int) -> int | None:
        return next((key for key in self.bindings if key_position(key) == position), None)

    def _keys_for(self, action: Command) -> list[int]:
        return [key for key, bound in self.bindings.items() if bound == action]

    def _name(self, action: Command) -> str:
        return "".join(map(key_name, self._keys_for(action)[:1]))


_MOUSE_BUTTONS = {
    pygame.BUTTON_RIGHT: BOMB,
    pygame.BUTTON_MIDDLE: THROW,
    pygame.BUTTON_WHEELUP: CALL,
    pygame.BUTTON_WHEELDOWN: CALL,
}


class MouseDevice:
    """The player walks toward the pointer while the left button is down."""

    def read(self, event: pygame.Event) -> Sequence[ControlChange] | None:
        if event.type == pygame.MOUSEMOTION and event.buttons[0]:
            return [ControlChange(pygame.BUTTON_LEFT, event.pos)]
        if event.type not in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            return None
        action = event.pos if event.button == pygame.BUTTON_LEFT else _MOUSE_BUTTONS.get(event.button)
        if action is None:
            return None
        return [ControlChange(event.button, action if event.type == pygame.MOUSEBUTTONDOWN else None)]

    def keys(self) -> Sequence[tuple[str, str]]:
        return [
            ("Hold left button", "move"),
            ("Right button", "bomb"),
            ("Middle button", "throw"),
            ("Wheel", "call"),
        ]


_PAD_BUTTONS = {0: BOMB, 1: THROW, 2: CALL}
_PAD_CONTROLS = (*_PAD_BUTTONS, "stick", "hat across", "hat down")
_DEAD_ZONE = 0.45


class GamepadDevice:
    """Whichever pad is in one port, counted from 0."""

    def __init__(self, ports: Ports, port: int) -> None:
        self._ports, self._port = ports, port
        self._pad = ports.pads[port]
        self._stick = [0.0, 0.0]

    def read(self, event: pygame.Event) -> Sequence[ControlChange] | None:
        self._ports.follow(event)
        before, self._pad = self._pad, self._ports.pads[self._port]
        if before and before is not self._pad:
            self._stick = [0.0, 0.0]
            return [ControlChange(control, None) for control in _PAD_CONTROLS]
        if self._pad is None or event.dict.get("instance_id") != self._pad.instance:
            return None
        event = self._ports.standardise(event)
        if event.type == pygame.JOYHATMOTION:
            x, y = event.value
            return [
                ControlChange("hat across", _direction(x, 0)),
                ControlChange("hat down", _direction(0, -y)),
            ]
        if event.type == pygame.JOYAXISMOTION and event.axis < len(self._stick):
            self._stick[event.axis] = event.value
            return [ControlChange("stick", _direction(*self._stick))]
        if event.type in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP) and event.button in _PAD_BUTTONS:
            is_down = event.type == pygame.JOYBUTTONDOWN
            return [ControlChange(event.button, _PAD_BUTTONS[event.button] if is_down else None)]
        return None

    def keys(self) -> Sequence[tuple[str, str]]:
        return [("Stick or D-pad", "move"), ("A", "bomb"), ("B", "throw"), ("X", "call")]


def _direction(x: float, y: float) -> Command | None:
    if max(abs(x), abs(y)) < _DEAD_ZONE:
        return None
    if abs(x) > abs(y):
        return RIGHT if x > 0 else LEFT
    return DOWN if y > 0 else UP
