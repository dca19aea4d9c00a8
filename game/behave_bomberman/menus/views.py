"""A match's view, with the remembered keys and volume."""

import sys
from collections.abc import Sequence

from behave_bomberman.menus.settings import DEVICES, DeviceName, Options, SettingsFile
from behave_bomberman.view import BoardView
from behave_bomberman.view.input.controls import every_gamepad, share
from behave_bomberman.view.input.devices import Device, KeyboardDevice, MouseDevice
from behave_bomberman.view.input.ports import Ports


def shared_view(people: int) -> BoardView:
    """For `play`, where nobody has chosen a device."""
    store = SettingsFile()
    if store.problem:
        # It may quote the file, whose control characters must not reach the terminal.
        problem = "".join(letter if letter.isprintable() else "\ufffd" for letter in store.problem)
        print(f"warning: {problem}", file=sys.stderr)
    options = store.settings.options
    return BoardView(share(people, _keyboards(options), every_gamepad(Ports())), options.volume / 100)


def chosen_view(chosen: Sequence[DeviceName], options: Options, ports: Ports) -> BoardView:
    devices: list[Device] = [*_keyboards(options), MouseDevice(), *every_gamepad(ports)]
    return BoardView([[devices[DEVICES.index(name)]] for name in chosen], options.volume / 100)


def _keyboards(options: Options) -> list[KeyboardDevice]:
    return [KeyboardDevice(key_set.bindings()) for key_set in options.keys]
