"""The gamepads that are plugged in."""

from contextlib import suppress
from dataclasses import dataclass, field

import pygame
from pygame._sdl2 import controller

from behave_bomberman.rules.board_text import MOST_SEATS

START_BUTTON = 7
_BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: 0,
    pygame.CONTROLLER_BUTTON_B: 1,
    pygame.CONTROLLER_BUTTON_X: 2,
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: 4,
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: 5,
    pygame.CONTROLLER_BUTTON_START: START_BUTTON,
}
_D_PAD = {
    pygame.CONTROLLER_BUTTON_DPAD_UP: (0, 1),
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: (0, -1),
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: (-1, 0),
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: (1, 0),
}
_FULL_TILT = 32768


@dataclass(eq=False)
class Pad:
    """SDL reports a pad's input only while its `joystick` and `mapping` are kept."""

    instance: int
    joystick: pygame.joystick.JoystickType
    mapping: controller.Controller | None
    """None if SDL does not know its layout."""
    d_pad: set[tuple[int, int]] = field(default_factory=set)


class Ports:
    """Each pad takes the lowest free port, and keeps it until pulled out. An event may be shown twice."""

    def __init__(self) -> None:
        pygame.joystick.init()
        controller.init()
        self.pads: list[Pad | None] = [None] * MOST_SEATS
        for index in range(pygame.joystick.get_count()):
            self._plug(index)

    def follow(self, event: pygame.Event) -> None:
        if event.type == pygame.JOYDEVICEADDED:
            self._plug(event.device_index)
        elif event.type == pygame.JOYDEVICEREMOVED and (pad := self._find(event.instance_id)):
            self.pads[self.pads.index(pad)] = None

    def standardise(self, event: pygame.Event) -> pygame.Event:
        """A known pad's input as joystick events in the Xbox layout, with the D-pad as the hat.

        SDL also reports such a pad in its maker's own numbering, and those events become NOEVENT.
        """
        pad = self._find(event.dict.get("instance_id"))
        if pad is None or pad.mapping is None:
            return event
        source = {"instance_id": pad.instance}
        if event.type == pygame.CONTROLLERAXISMOTION:
            return pygame.Event(pygame.JOYAXISMOTION, source, axis=event.axis, value=event.value / _FULL_TILT)
        if event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            is_down = event.type == pygame.CONTROLLERBUTTONDOWN
            if event.button in _D_PAD:
                (pad.d_pad.add if is_down else pad.d_pad.discard)(_D_PAD[event.button])
                tilt = sum(x for x, _ in pad.d_pad), sum(y for _, y in pad.d_pad)
                return pygame.Event(pygame.JOYHATMOTION, source, hat=0, value=tilt)
            if event.button in _BUTTONS:
                kind = pygame.JOYBUTTONDOWN if is_down else pygame.JOYBUTTONUP
                return pygame.Event(kind, source, button=_BUTTONS[event.button])
        return pygame.Event(pygame.NOEVENT)

    def _find(self, instance: int | None) -> Pad | None:
        return next((pad for pad in self.pads if pad and pad.instance == instance), None)

    def _plug(self, index: int) -> None:
        with suppress(pygame.error):  # Pulled out again before its event was read.
            joystick = pygame.joystick.Joystick(index)
            instance = joystick.get_instance_id()
            if None in self.pads and self._find(instance) is None:
                mapping = controller.Controller(index) if controller.is_controller(index) else None
                self.pads[self.pads.index(None)] = Pad(instance, joystick, mapping)
