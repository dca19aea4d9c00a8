"""The changes that the set-up screen makes to the seats. None of them gives a device to two people."""

from collections.abc import Sequence
from typing import TypeVar

from behave_bomberman.menus.choices.bots import BotList
from behave_bomberman.menus.settings import DEVICES, DeviceName, SeatChoice
from behave_bomberman.view.input.ports import Ports
from behave_studio import BehaviourError

T = TypeVar("T")
_NEW_SEAT_BOT = "classic"
_USUAL_PRESET = "experienced"
_PADS = [device for device in DEVICES if device.startswith("gamepad")]


def stepped(choices: Sequence[T], current: T, step: int) -> T:
    return choices[(choices.index(current) + step) % len(choices) if current in choices else 0]


class Seating:
    def __init__(self, seats: list[SeatChoice], bot_list: BotList, ports: Ports) -> None:
        self.seats = seats
        self._bot_list = bot_list
        self._ports = ports

    def is_unplugged(self, device: DeviceName) -> bool:
        return device in _PADS and self._ports.pads[_PADS.index(device)] is None

    def add(self) -> None:
        self.seats.append(SeatChoice(bot=_NEW_SEAT_BOT))

    def step_player(self, index: int, step: int) -> None:
        seat = self.seats[index]
        current = seat.device or seat.bot or ""
        devices = self._devices_for(seat)
        chosen = stepped([*devices, *self._bot_list.bots], current, step)
        device = next((device for device in devices if device == chosen), None)
        if device:
            seat.device, seat.bot, seat.preset = device, None, None
        else:
            self.give_bot(index, chosen)

    def give_bot(self, index: int, bot: str) -> None:
        seat = self.seats[index]
        seat.device, seat.bot = None, bot
        if seat.preset not in self._bot_list.summary(bot).presets:
            seat.preset = None

    def presets(self, index: int) -> list[str | None]:
        """None means the file's own values. A bundled bot omits it, since its usual preset is the same."""
        bot = self.seats[index].bot
        presets = self._bot_list.summary(bot).presets if bot else ()
        is_bundled_with_usual = (
            _USUAL_PRESET in presets and bot is not None and self._bot_list.is_bundled(bot)
        )
        return [*presets] if is_bundled_with_usual else [None, *presets]

    def preset(self, index: int) -> str | None:
        return self.seats[index].preset or (None if None in self.presets(index) else _USUAL_PRESET)

    def step_preset(self, index: int, step: int) -> None:
        self.seats[index].preset = stepped(self.presets(index), self.preset(index), step)

    def repair(self) -> None:
        """Fixes stale settings: drops a preset that has gone, and moves the second user of a device."""
        taken: set[DeviceName | None] = set()
        for index, seat in enumerate(self.seats):
            if seat.bot and not self.error(index):
                self.give_bot(index, seat.bot)
            elif seat.device in taken - {None}:
                seat.device = self._devices_for(seat)[0]
            taken.add(seat.device)

    def error(self, index: int) -> BehaviourError | None:
        bot = self.seats[index].bot
        return self._bot_list.summary(bot).error if bot else None

    def _devices_for(self, seat: SeatChoice) -> list[DeviceName]:
        """The free ones, with one pad that is yet to be plugged in."""
        taken = {other.device for other in self.seats if other is not seat}
        free = [device for device in DEVICES if device not in taken]
        spare = [device for device in free if self.is_unplugged(device)][1:]
        return [device for device in free if device not in spare or device == seat.device]
