"""From the devices' presses to each person's command for a tick."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

import pygame

from behave_bomberman.rules.commands import BOMB, CALL, STAY, THROW, Command, Direction
from behave_bomberman.view.input.devices import Action, ControlChange, Device, GamepadDevice, Pixel
from behave_bomberman.view.input.ports import Ports

_TAPS_KEPT = 4
"""Limits the queue, so that keys typed during a pause do not steer for long afterwards."""


@dataclass(eq=False)
class _Press:
    device: Device
    control: Hashable
    action: Action
    held: bool = True
    used: bool = False

    @property
    def is_button(self) -> bool:
        return self.action in (BOMB, THROW, CALL)


def every_gamepad(ports: Ports) -> list[GamepadDevice]:
    return [GamepadDevice(ports, port) for port in range(len(ports.pads))]


def share(people: int, keyboards: Sequence[Device], pads: Sequence[Device]) -> list[list[Device]]:
    """Each person's devices. A lone person has them all; the first pads go to those who have no keys."""
    if people == 1:
        return [[*keyboards, *pads]]
    return [
        [*keyboards[person : person + 1], pads[(person - len(keyboards)) % people]]
        for person in range(people)
    ]


class PlayerControls:
    """`devices` has each person's."""

    def __init__(self, devices: Sequence[Sequence[Device]]) -> None:
        self._assigned = devices
        self._devices = [device for own in devices for device in own]
        self._presses: list[_Press] = []
        """Oldest first: those still held, and taps that no tick has used yet."""

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.WINDOWFOCUSLOST:
            self._presses.clear()
        for device in self._devices:
            if (changes := device.read(event)) is not None:
                for change in changes:
                    self._apply(device, change)
                return True
        return False

    def command(self, person: int, steer: Callable[[Pixel], Direction]) -> Command:
        """The last direction pressed wins, after any taps; a button acts once for each press."""
        presses = self._presses_of(person)
        buttons = [press for press in presses if press.is_button and not press.used]
        moves = [press for press in presses if not press.is_button]
        moves = [press for press in moves if not press.held][:1] or moves
        self._use(buttons + moves)
        command = STAY
        for press in buttons + moves[-1:]:
            command |= press.action if isinstance(press.action, int) else steer(press.action)
        return command

    def discard(self, person: int) -> None:
        """Drop the presses of a person who is out of play, so that they lay no bomb in the next round."""
        self._use(self._presses_of(person))

    def keys(self, person: int) -> Sequence[tuple[str, str]]:
        devices = self._devices_of(person)
        return devices[0].keys() if devices else ()

    def _devices_of(self, person: int) -> Sequence[Device]:
        return self._assigned[person] if person < len(self._assigned) else ()

    def _presses_of(self, person: int) -> list[_Press]:
        devices = self._devices_of(person)
        return [press for press in self._presses if press.device in devices]

    def _use(self, presses: Sequence[_Press]) -> None:
        for press in presses:
            press.used = True
        self._presses = [press for press in self._presses if press.held or not press.used]

    def _apply(self, device: Device, change: ControlChange) -> None:
        own = [press for press in self._presses if press.device is device]
        for press in own:
            if press.held and press.control == change.control:
                # Key repeat, a stick's wobble and a dragged pointer are all one press going on.
                dragged = isinstance(press.action, tuple)
                if change.action is not None and (dragged or press.action == change.action):
                    press.action = change.action
                    return
                press.held = False
        if change.action is not None:
            self._presses.append(_Press(device, change.control, change.action))
        taps = [press for press in own if not press.held and not press.used]
        self._use(taps[:-_TAPS_KEPT])
