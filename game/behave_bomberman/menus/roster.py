"""The bots on offer: the bundled ones, and the user's own files."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from behave_bomberman.mind import host
from behave_studio.language.diagnostics import BehaviourError, Diagnostic
from behave_studio.language.files import read_source
from behave_studio.language.loader import load
from behave_studio.match.seats import why_unplayable
from behave_studio.registry import bundled_behaviours

SUFFIXES = (".yaml", ".yml")
# By its text, not by parsing, so that a bot with a slip in its YAML is still found.
_HAS_ROOT = re.compile(r"^(tree|machine|extends)\s*:", re.MULTILINE)


class Profile(NamedTuple):
    description: str = ""
    presets: tuple[str, ...] = ()
    mistakes: tuple[Diagnostic, ...] = ()


class Roster:
    """A bot is a bundled name or an absolute path. `files` is the remembered list, and is added to."""

    def __init__(self, files: list[str]) -> None:
        self._files = files
        self._bundled = bundled_behaviours(host)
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
        self._nearby = [str(path) for path in listing(Path().absolute()) if _looks_like_bot(path)]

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


def listing(folder: Path) -> list[Path]:
    """Its folders, then the YAML files that are not tests. Nothing hidden, and nothing if unreadable."""
    with suppress(OSError):
        shown = sorted(path for path in folder.iterdir() if path.name[0] != "." and path.name.isprintable())
        files = [path for path in shown if path.suffix in SUFFIXES and not path.stem.endswith(".test")]
        return [*filter(Path.is_dir, shown), *filter(Path.is_file, files)]
    return []


def _looks_like_bot(path: Path) -> bool:
    try:
        return bool(_HAS_ROOT.search(read_source(path).text))
    except BehaviourError:
        return False


def _profile(file: Path) -> Profile:
    try:
        behaviour = load(file, host)
    except BehaviourError as error:
        return Profile(mistakes=tuple(each for each in error.diagnostics if each.severity == "error"))
    obstacle = why_unplayable(behaviour, None)
    return Profile(
        behaviour.description, tuple(behaviour.definitions.presets), (obstacle,) if obstacle else ()
    )
