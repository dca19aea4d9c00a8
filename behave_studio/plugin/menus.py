"""What a game's own menus need to offer bots and to save settings."""

from os import PathLike
from pathlib import Path

from behave_studio import writing
from behave_studio.host import Host
from behave_studio.language.diagnostics import BehaviourError
from behave_studio.language.program import Behaviour, why_unplayable
from behave_studio.match.game import WrongCallError
from behave_studio.match.seats import take_seats


def load_bot(bot: str, host: Host) -> tuple[Behaviour, str | None]:
    """The behaviour and preset for a `BOT` of the command line. Raises WrongCallError or BehaviourError."""
    (seat,) = take_seats([bot], host)
    if seat.behaviour is None:
        raise WrongCallError(f"`{bot}` is a person's seat, not a bot")
    return seat.behaviour, seat.preset


def presets_of(behaviour: Behaviour) -> tuple[str, ...]:
    """The presets that it can play with. Raises BehaviourError for a library, which cannot play."""
    if obstacle := why_unplayable(behaviour, None):
        raise BehaviourError([obstacle])
    return tuple(behaviour.definitions.presets)


def write_file(path: str | PathLike[str], text: str) -> None:
    """Writes UTF-8 text, whole or not at all. Raises OSError."""
    writing.write_file(Path(path), text)
