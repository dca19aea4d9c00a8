"""Who plays: turns each `BOT` of a command line into a seat."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from behave_studio.file_names import split_preset
from behave_studio.host import Host
from behave_studio.language.diagnostics import BehaviourError, Diagnostic, did_you_mean
from behave_studio.language.loader import load
from behave_studio.language.program import Behaviour, why_unplayable
from behave_studio.language.storage.reading import is_readable_file, readable_yaml_files
from behave_studio.match.game import Game, WrongCallError
from behave_studio.registry import bundled_behaviours

HUMAN = "human"


class Seat(NamedTuple):
    """A person's seat has no behaviour."""

    behaviour: Behaviour | None = None
    preset: str | None = None
    name: str = ""

    @property
    def title(self) -> str:
        if self.name or self.behaviour is None:
            return self.name or HUMAN
        return f"{self.behaviour.name}@{self.preset}" if self.preset else self.behaviour.name

    @property
    def params(self) -> dict[str, Any]:
        """Those of the host's `seat_params` that its bot declares, as its file and preset set them."""
        if self.behaviour is None:
            return {}
        declared = self.behaviour.definitions
        preset = declared.presets.get(self.preset or "", {})
        names = (name for name in self.behaviour.host.seat_params if name in declared.params)
        return {name: preset.get(name, declared.params[name].default) for name in names}


def take_seats(bots: Sequence[str], host: Host) -> list[Seat]:
    """Raises WrongCallError for a bot or preset that does not exist, or BehaviourError for all mistakes."""
    seats = {HUMAN: Seat()}
    mistakes: list[Diagnostic] = []
    for bot in dict.fromkeys(bots):
        try:
            seats[bot] = seats.get(bot) or _bot_seat(bot, host)
        except BehaviourError as error:
            mistakes += error.diagnostics
    if mistakes:
        raise BehaviourError(dict.fromkeys(mistakes))
    return [seats[bot] for bot in bots]


def default_opponents(game: Game) -> list[str]:
    """The bots that the first seat meets in `play` with no arguments."""
    return [game.understudy if bot == HUMAN else bot for bot in game.default_seats[1:]]


def seat_names(seats: Sequence[Seat]) -> tuple[str, ...]:
    """Titles, numbered where several seats share one."""
    totals = Counter(seat.title for seat in seats)
    seen: Counter[str] = Counter()
    names = []
    for seat in seats:
        seen[seat.title] += 1
        names.append(f"{seat.title} {seen[seat.title]}" if totals[seat.title] > 1 else seat.title)
    return tuple(names)


def _bot_seat(bot: str, host: Host) -> Seat:
    name, preset = split_preset(bot)
    behaviour = load(_find(name, host), host)
    if obstacle := why_unplayable(behaviour, preset):
        raise WrongCallError("; ".join(filter(None, (obstacle.message, obstacle.help))))
    return Seat(behaviour, preset)


def _find(name: str, host: Host) -> Path:
    bundled = bundled_behaviours(host)
    if name in bundled:
        return bundled[name]
    nearby = [*bundled, HUMAN]
    with suppress(OSError):  # such as a name too long for the system
        if is_readable_file(Path(name)):
            return Path(name)
        nearby += map(str, readable_yaml_files(Path(name).parent))
    help = did_you_mean(name, nearby) or f"the bundled bots are {', '.join(bundled) or 'none'}"
    raise WrongCallError(f"there is no file or bundled bot called `{name}`; {help}")
