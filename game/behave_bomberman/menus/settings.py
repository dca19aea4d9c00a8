"""What the menus remember: the options and the last set-up. Change them, then `SettingsFile.save`."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Literal, Self, get_args

import platformdirs
import pygame
from pydantic import BaseModel, ConfigDict, Field, model_validator
from pydantic_core import from_json

from behave_bomberman.rules.board_text import FEWEST_SEATS, MOST_SEATS
from behave_bomberman.rules.commands import BOMB, CALL, DOWN, LEFT, RIGHT, THROW, UP, Command
from behave_bomberman.rules.settings import Lives
from behave_bomberman.view.input.devices import ARROWS, WASD
from behave_studio.plugin import PositionError, debugger_keys, key_position, read_position, write_file

FORMAT = 1
MOST_ROUNDS = 15
MOST_TEAMS = 4
LONGEST_NAME = 16

# fmt: off
DeviceName = Literal[
    "keyboard 1", "keyboard 2", "mouse",
    "gamepad 1", "gamepad 2", "gamepad 3", "gamepad 4", "gamepad 5", "gamepad 6", "gamepad 7", "gamepad 8",
]
# fmt: on
DEVICES: tuple[DeviceName, ...] = get_args(DeviceName)
Size = Literal["small", "medium", "large"]
SIZES: tuple[Size, ...] = get_args(Size)

ACTIONS = {"up": UP, "down": DOWN, "left": LEFT, "right": RIGHT, "bomb": BOMB, "throw": THROW, "call": CALL}
FULL_SCREEN_KEY = pygame.K_F11
_GAMES_KEYS = {
    FULL_SCREEN_KEY: "Full screen",
    # While one of these is down, the keyboard's other keys do not play.
    **dict.fromkeys((pygame.K_LCTRL, pygame.K_LALT, pygame.K_LGUI), "Shortcuts"),
    **dict.fromkeys((pygame.K_RCTRL, pygame.K_RALT, pygame.K_RGUI), "Shortcuts"),
}

Key = Annotated[int, Field(gt=0, lt=2**31)]
"""A position, from `key_position`. Earlier releases stored the key code of a character, which still works."""


def reserved_keys() -> dict[int, str]:
    """The positions that no player can bind on this keyboard, and what each does."""
    debuggers = {key_position(key): f"Debugger: {use.lower()}" for key, use in debugger_keys().items()}
    return _GAMES_KEYS | debuggers


class _Stored(BaseModel):
    model_config = ConfigDict(extra="forbid")


class KeySet(_Stored):
    up: Key
    down: Key
    left: Key
    right: Key
    bomb: Key
    throw: Key
    call: Key | None = None
    """Earlier releases stored none. `Options` fills it in."""

    @classmethod
    def from_bindings(cls, bindings: Mapping[int, Command]) -> Self:
        """An action that has several keys keeps its first."""
        keys = {command: key for key, command in reversed(list(bindings.items()))}
        return cls(**{action: keys[command] for action, command in ACTIONS.items()})

    def bindings(self) -> dict[int, Command]:
        return {key: ACTIONS[action] for action, key in self if key}


_WASD_BY_CHARACTER = KeySet(
    up=pygame.K_w, down=pygame.K_s, left=pygame.K_a, right=pygame.K_d, bomb=pygame.K_f, throw=pygame.K_g
)
"""The second set, as earlier releases stored it until a player changed it."""


def _default_keys() -> tuple[KeySet, KeySet]:
    return KeySet.from_bindings(ARROWS), KeySet.from_bindings(WASD)


class Options(_Stored):
    keys: tuple[KeySet, KeySet] = Field(default_factory=_default_keys)
    volume: int = Field(default=50, ge=0, le=100)
    full_screen: bool = False

    @model_validator(mode="after")
    def _each_key_has_one_use(self) -> Self:
        keys = [key for key_set in self.keys for _, key in key_set if key]
        # A file must load under every layout, so only the keys that no layout moves are checked.
        unmoved = {key for key in debugger_keys() if key_position(key) == key}
        if len(set(keys) - unmoved - _GAMES_KEYS.keys()) < len(keys):
            raise ValueError("a key has two uses")
        return self

    @model_validator(mode="after")
    def _move_unchanged_wasd_to_positions(self) -> Self:
        by_position = KeySet.from_bindings(WASD).model_copy(update={"call": None})
        first_keys = self.keys[0].bindings().keys()
        if self.keys[1] == _WASD_BY_CHARACTER and first_keys.isdisjoint(by_position.bindings()):
            self.keys = self.keys[0], by_position
        return self

    @model_validator(mode="after")
    def _fill_in_call_keys(self) -> Self:
        """Each set gets its usual key, or a free letter if the player has given that another use."""
        for key_set, usual in zip(self.keys, _default_keys(), strict=True):
            if key_set.call is None:
                bound = {key_position(key) for each in self.keys for key in each.bindings()}
                taken = bound | reserved_keys().keys()
                letters = map(key_position, range(pygame.K_a, pygame.K_z + 1))
                key_set.call = next(key for key in (usual.call, *letters) if key not in taken)
        return self


class SeatChoice(_Stored):
    """A person on a `device`, or else a `bot`: a bundled name or a path."""

    name: str = Field(default="", max_length=LONGEST_NAME)
    """If blank, the match names the seat after its bot or its number."""
    device: DeviceName | None = None
    bot: str | None = None
    preset: str | None = None
    team: int | None = Field(default=None, ge=1, le=MOST_TEAMS)

    @model_validator(mode="after")
    def _is_person_or_bot(self) -> Self:
        if (self.device is None) == (self.bot is None):
            raise ValueError("a seat has either a device or a bot")
        return self


def _default_seats() -> list[SeatChoice]:
    return [SeatChoice(device="keyboard 1"), *(SeatChoice(bot="classic") for _ in range(3))]


class MatchChoice(_Stored):
    seats: list[SeatChoice] = Field(
        default_factory=_default_seats, min_length=FEWEST_SEATS, max_length=MOST_SEATS
    )
    files: list[str] = []
    """The user's own behaviour files, to offer beside the bundled bots."""
    rounds: int = Field(default=3, ge=1, le=MOST_ROUNDS)
    level: str = "classic"
    """A bundled name, which may be "random", or the path of a level in the current folder."""
    size: Size = "medium"
    """Of the random level."""
    lives: Lives = 1
    friendly_fire: bool = True

    @property
    def teams(self) -> list[int] | None:
        """None if nobody has a team. Otherwise a seat that has none is on one of its own."""
        teams = [seat.team or MOST_TEAMS + number for number, seat in enumerate(self.seats, 1)]
        return teams if any(seat.team for seat in self.seats) else None

    def allies_of(self, seat: int) -> list[int]:
        team = self.seats[seat].team
        return [
            index for index, other in enumerate(self.seats) if team and other.team == team and index != seat
        ]


class Settings(_Stored):
    format: int = Field(default=FORMAT, ge=1, le=FORMAT)
    options: Options = Field(default_factory=Options)
    match: MatchChoice = Field(default_factory=MatchChoice)


def usual_file() -> Path:
    folder = os.environ.get("BEHAVE_STUDIO_CONFIG_DIR")
    return Path(folder or platformdirs.user_config_dir("behave-studio", appauthor=False), "bomberman.json")


class SettingsFile:
    """The settings and their file. A file that cannot be read is left as it is, and defaults stand in."""

    def __init__(self, file: Path | None = None) -> None:
        self.file = file or usual_file()
        self.settings = Settings()
        self.problem = ""
        """Why settings are not being remembered, to show on screen."""
        self._may_write = True
        if cause := self._read():
            self._may_write = False
            self.problem = f"{self.file} {cause}. "
            self.problem += "Defaults are in use. To save changes, mend or remove it and start again."

    def save(self) -> None:
        if not self._may_write:
            return
        try:
            write_file(self.file, self.settings.model_dump_json(indent=2) + "\n")
            self.problem = ""
        except OSError as error:
            self.problem = f"Settings are not saved: {error}."

    def _read(self) -> str:
        """Gives what is wrong with the file, if anything."""
        try:
            self.settings = read_position(from_json(self.file.read_text("utf-8-sig")), Settings)
        except FileNotFoundError:
            pass
        except OSError as error:
            return f"cannot be read: {error.strerror}"
        except PositionError as error:
            if any(mistake.code == "newer-format" for mistake in error.mistakes):
                return "needs a newer Behave Studio"
            first = error.mistakes[0]
            where = ".".join(map(str, first.path))
            return f"is damaged ({': '.join(filter(None, (where, first.message)))})"
        except ValueError as error:
            return f"is damaged (Invalid JSON: {error})"
        return ""
