"""The bots on offer: the bundled ones, and the user's own files."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from behave_bomberman.menus.choices.folders import files_nearby, listing
from behave_bomberman.mind import host
from behave_bomberman.mind.words import BUNDLED_BOTS
from behave_studio import BehaviourError, load
from behave_studio.plugin import presets_of

_HAS_ROOT = re.compile(r"^(tree|machine|extends)\s*:", re.MULTILINE)


class Profile(NamedTuple):
    description: str = ""
    presets: tuple[str, ...] = ()
    error: BehaviourError | None = None
    """Why it cannot play."""


class Roster:
    """A bot is a bundled name or an absolute path. `files` is the remembered list, and is added to."""

    def __init__(self, files: list[str]) -> None:
        self._files = files
        self._bundled = {file.stem: file for file in listing(BUNDLED_BOTS) if file.suffix == ".yaml"}
        self._nearby: list[str] = []
        self._profiles: dict[str, Profile] = {}
        self.look_again()

    @property
    def bots(self) -> list[str]:
        # Path.is_file raises for a folder that may no longer be entered.
        own = dict.fromkeys([*self._nearby, *filter(os.path.isfile, self._files)])
        return [*self._bundled, *(file for file in own if Path(file) not in self._bundled.values())]

    def look_again(self) -> None:
        self._profiles.clear()
        self._nearby = files_nearby(_HAS_ROOT)

    def add(self, file: Path) -> str:
        bot = str(file.absolute())
        self._profiles.pop(bot, None)
        if bot not in self._files:
            self._files.append(bot)
        return bot

    def is_bundled(self, bot: str) -> bool:
        return bot in self._bundled

    def title(self, bot: str) -> str:
        return bot.title() if self.is_bundled(bot) else Path(bot).name

    def profile(self, bot: str) -> Profile:
        if bot not in self._profiles:
            self._profiles[bot] = _profile(self._bundled.get(bot, Path(bot)))
        return self._profiles[bot]


def _profile(file: Path) -> Profile:
    try:
        behaviour = load(file, host)
        return Profile(behaviour.description, presets_of(behaviour))
    except BehaviourError as error:
        return Profile(error=error)
