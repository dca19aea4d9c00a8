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


class BotSummary(NamedTuple):
    description: str = ""
    presets: tuple[str, ...] = ()
    error: BehaviourError | None = None
    """Why it cannot play."""


class BotList:
    """A bot is a bundled name or an absolute path. `files` is the remembered list, and is added to."""

    def __init__(self, files: list[str]) -> None:
        self._files = files
        self._bundled = {file.stem: file for file in listing(BUNDLED_BOTS) if file.suffix == ".yaml"}
        self._nearby: list[str] = []
        self._summaries: dict[str, BotSummary] = {}
        self.rescan()

    @property
    def bots(self) -> list[str]:
        # Path.is_file raises for a folder that may no longer be entered.
        own = dict.fromkeys([*self._nearby, *filter(os.path.isfile, self._files)])
        return [*self._bundled, *(file for file in own if Path(file) not in self._bundled.values())]

    def rescan(self) -> None:
        self._summaries.clear()
        self._nearby = files_nearby(_HAS_ROOT)

    def add(self, file: Path) -> str:
        bot = str(file.absolute())
        self._summaries.pop(bot, None)
        if bot not in self._files:
            self._files.append(bot)
        return bot

    def is_bundled(self, bot: str) -> bool:
        return bot in self._bundled

    def title(self, bot: str) -> str:
        return bot.title() if self.is_bundled(bot) else Path(bot).name

    def summary(self, bot: str) -> BotSummary:
        if bot not in self._summaries:
            self._summaries[bot] = _summarise(self._bundled.get(bot, Path(bot)))
        return self._summaries[bot]


def _summarise(file: Path) -> BotSummary:
    try:
        behaviour = load(file, host)
        return BotSummary(behaviour.description, presets_of(behaviour))
    except BehaviourError as error:
        return BotSummary(error=error)
