"""A recording's entries. Each is one line of JSON, both in memory and in a file."""

import codecs
import json
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError, model_validator

from behave_studio.language.diagnostics import BehaviourError, Diagnostic
from behave_studio.language.validation import translate_errors
from behave_studio.match.interventions import Intervention
from behave_studio.match.recording.paths import RecordedDiagnostic, RecordedPath, RecordedSource

FORMAT = 1
_SIGNATURE = b'"kind":"behave-studio recording"'.replace(b" ", b"")


class RecordingError(BehaviourError):
    """A journal cannot be read, or cannot be played as far as was asked."""

    def __init__(self, code: str, message: str, file: str, line: int = 1, help: str = "") -> None:
        super().__init__([Diagnostic("error", code, message, file, line, help=help)])
        self.message = message


class _EntryModel(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class RecordedBot(_EntryModel):
    """`Behaviour.bundle`: the text of a bot's file, and of all that it extends and uses."""

    root: RecordedPath
    files: dict[RecordedPath, str]
    links: dict[RecordedPath, dict[str, RecordedPath]]

    @model_validator(mode="after")
    def _holds_its_root(self) -> Self:
        if self.root not in self.files:
            raise ValueError("the bot's own file is missing")
        return self


class Header(_EntryModel):
    """The first line: the settings of the whole match."""

    kind: Literal["behave-studio recording"] = "behave-studio recording"
    format: Literal[1] = 1
    host: str = ""
    seed: int
    rounds: int = Field(ge=1)
    names: list[str]
    level: RecordedSource
    rules: RecordedSource
    position: dict[str, Any] | None = None
    teams: list[int] | None = None
    """One for each seat. Left out in a match without teams."""

    @model_validator(mode="after")
    def _has_a_team_for_each_seat(self) -> Self:
        if self.teams is not None and len(self.teams) != len(self.names):
            raise ValueError("there must be one team for each seat")
        return self


class SeatStart(_EntryModel):
    bot: int | None = Field(default=None, ge=0)
    """Which of the round's `bots`. None is a person."""
    preset: str | None = None
    score: int = Field(ge=0)


class RoundStart(_EntryModel):
    """This and the header are enough to start the round without playing earlier ones."""

    kind: Literal["round"] = "round"
    round: int = Field(ge=0)
    seats: list[SeatStart]
    carried: Any = None
    memory: dict[str, tuple[str, Any]] | None = None
    """`Match.remembered`."""
    bots: list[RecordedBot]

    @model_validator(mode="after")
    def _holds_every_bot(self) -> Self:
        if any(seat.bot is not None and seat.bot >= len(self.bots) for seat in self.seats):
            raise ValueError("a seat's bot is missing")
        return self


class StepEntry(_EntryModel):
    kind: Literal["step"] = "step"
    commands: dict[int, Any]
    hash: str | None = None
    """Of the world after the step."""


class SaveEntry(_EntryModel):
    """A reload. One that failed has no bot."""

    kind: Literal["save"] = "save"
    file: RecordedPath
    diagnostics: list[RecordedDiagnostic]
    bot: RecordedBot | None = None


class InterventionEntry(_EntryModel):
    kind: Literal["change"] = "change"
    actor: int
    what: Intervention
    name: str
    value: Any = None

    @property
    def python_value(self) -> Any:
        """JSON has no tuples, which is what tiles are."""
        return tuple(self.value) if isinstance(self.value, list) else self.value


Entry = Header | RoundStart | StepEntry | SaveEntry | InterventionEntry
_ENTRY: TypeAdapter[Entry] = TypeAdapter(Annotated[Entry, Field(discriminator="kind")])


def begins_a_recording(first_line: bytes) -> bool:
    """Accepts any format version, spacing and order of keys, and a file cut off inside the signature."""
    start = first_line.removeprefix(codecs.BOM_UTF8).replace(b" ", b"")
    return (b"{" + _SIGNATURE).startswith(start) or (start.startswith(b"{") and _SIGNATURE in start)


def encode(entry: Entry) -> bytes:
    """Raises TypeError if it holds anything but plain data."""
    return json.dumps(entry.model_dump(exclude_none=True), separators=(",", ":")).encode() + b"\n"


def decode(line: bytes) -> Entry:
    """Raises ValueError, with a short reason."""
    try:
        return _ENTRY.validate_python(json.loads(line))
    except ValidationError as error:
        first = next(translate_errors(error))
        raise ValueError(f"`{'.'.join(map(str, first.path)) or 'kind'}` is wrong: {first.message}") from None
    except (ValueError, RecursionError):
        raise ValueError("this line is not JSON") from None
