"""The keys of the two keyboard sets, the volume and full screen."""

from collections.abc import Sequence
from functools import partial

import pygame

from behave_bomberman.menus.settings import ACTIONS, KeySet, Options, reserved_keys
from behave_bomberman.menus.toolkit.focus import MenuInput
from behave_bomberman.menus.toolkit.screen import Menus, Screen
from behave_bomberman.menus.toolkit.sheet import WIDTH, Sheet
from behave_bomberman.menus.toolkit.widgets import Button, Stepper, Widget
from behave_bomberman.view.input.devices import KeyboardDevice
from behave_bomberman.view.palette import ACCENT, ALARM, DIM_TEXT
from behave_bomberman.view.sound import Speaker
from behave_studio.plugin import key_name, key_position

_COLUMNS = (48, 451, 854)
_TOP, _COLUMN_WIDTH, _PITCH = 100, 378, 56
_VOLUME_STEP = 10
_OTHER_CONTROLS = (
    ("Gamepad", "Stick or D-pad moves", "A lays a bomb, B throws, X calls"),
    ("Mouse", "Hold the left button to walk", "Right bombs, middle throws, wheel calls"),
)


class OptionsScreen(Screen):
    title = "Options"

    def __init__(self, menus: Menus) -> None:
        super().__init__(menus)
        self.refusal = ""
        self._awaited: tuple[int, str] | None = None
        """The set and action that the next key is for."""
        self._speaker = Speaker(0)

    @property
    def _options(self) -> Options:
        return self.menus.settings.options

    def build(self) -> Sequence[Widget]:
        options, x = self._options, _COLUMNS[2] + 170
        return [
            *(self._key_button(which, row, action) for which in (0, 1) for row, action in enumerate(ACTIONS)),
            Stepper(
                "Volume",
                (x, _row_top(0), 184, 46),
                f"{options.volume}%" if options.volume else "Off",
                self._step_volume,
            ),
            Stepper(
                "Full screen",
                (x, _row_top(1), 184, 46),
                "On" if options.full_screen else "Off",
                self._switch_full_screen,
                hint="F11 does this at any time",
            ),
            Button("Reset keys", (48, 620, 220, 52), self._reset_keys),
            Button("Done", (1012, 620, 220, 52), self.back, primary=True),
        ]

    def draw(self, sheet: Sheet) -> None:
        actions = [action.title() for action in ACTIONS]
        columns = ("Keyboard 1", actions), ("Keyboard 2", actions), ("Game", ["Volume", "Full screen"])
        for x, (heading, labels) in zip(_COLUMNS, columns, strict=True):
            sheet.panel((x, _TOP, _COLUMN_WIDTH, 78 + len(labels) * _PITCH))
            sheet.text(heading, 22, ACCENT, midleft=(x + 24, _TOP + 36))
            for row, label in enumerate(labels):
                sheet.text(label, 19, bold=False, midleft=(x + 24, _row_top(row) + 23))
        x = _COLUMNS[2]
        sheet.panel((x, 314, _COLUMN_WIDTH, 256))
        for y, (device, *lines) in zip((358, 468), _OTHER_CONTROLS, strict=True):
            sheet.text(device, 19, ACCENT, midleft=(x + 24, y))
            for index, line in enumerate(lines):
                sheet.text(line, 16, DIM_TEXT, bold=False, midleft=(x + 24, y + 30 + 24 * index))
        if self._awaited:
            words = self.refusal or f"Press the key for {self._awaited[1]}, or Esc to keep it as it is"
            sheet.text(words, 19, ALARM if self.refusal else ACCENT, center=(WIDTH / 2, 595))

    def handle(self, event: pygame.Event, move: MenuInput | None, sheet: Sheet) -> None:
        if self._awaited is None:
            super().handle(event, move, sheet)
        elif move is MenuInput.BACK or event.type == pygame.MOUSEBUTTONDOWN:
            self._await(None)
        elif event.type == pygame.KEYDOWN and (position := key_position(event)) != pygame.K_UNKNOWN:
            self._bind(*self._awaited, position)

    def _key_button(self, which: int, row: int, action: str) -> Button:
        waiting = self._awaited == (which, action)
        return Button(
            "Press a key" if waiting else key_name(getattr(self._options.keys[which], action)),
            (_COLUMNS[which] + 140, _row_top(row), 214, 46),
            partial(self._await, (which, action)),
            name=f"keyboard {which + 1} {action}",
            primary=waiting,
        )

    def _await(self, awaited: tuple[int, str] | None) -> None:
        self._awaited, self.refusal = awaited, ""
        self.menus.refresh()

    def _bind(self, which: int, action: str, key: int) -> None:
        key_sets = list(self._options.keys)
        other = 1 - which
        uses = {key_position(taken): f"Keyboard {other + 1}: {does}" for does, taken in key_sets[other]}
        uses |= reserved_keys()
        if key in uses:
            self.refusal = f"{key_name(key)} is taken ({uses[key]}). Try another."
            return
        keyboard = KeyboardDevice(key_sets[which].bindings())
        keyboard.rebind(ACTIONS[action], key)
        key_sets[which] = KeySet.from_bindings(keyboard.bindings)
        self._options.keys = key_sets[0], key_sets[1]
        self._await(None)

    def _reset_keys(self) -> None:
        self._options.keys = Options().keys
        self.menus.refresh()

    def _step_volume(self, way: int) -> None:
        self._options.volume = min(100, max(0, self._options.volume + way * _VOLUME_STEP))
        self._speaker.volume = self._options.volume / 100
        self._speaker.play(["item"])
        self.menus.refresh()

    def _switch_full_screen(self, _way: int) -> None:
        self._options.full_screen = not self._options.full_screen
        self.menus.refresh()


def _row_top(row: int) -> int:
    return _TOP + 70 + row * _PITCH
