"""The stored format of a saved agent and a saved team. Users keep these, so a change needs a new `format`."""

import math
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainSerializer, ValidationError

from behave_studio.language.storage.formats import NEWER_READER
from behave_studio.runtime.shortening import LONGEST_VALUE, shortened
from behave_studio.runtime.value_data import number_from_data, number_to_data

FORMAT = 1


def _whole(number: Any) -> Any:
    """Some JSON libraries read every number as a float."""
    return int(number) if isinstance(number, float) and number.is_integer() else number


Count = Annotated[int, BeforeValidator(_whole), Field(ge=0)]
Time = Annotated[float, Field(allow_inf_nan=False)]
Number = Annotated[
    float, BeforeValidator(number_from_data), PlainSerializer(number_to_data), Field(ge=-math.inf)
]
Attributes = dict[str, dict[str, bool | Number]]
"""By a modifier's key, or `node` for the node itself: its runner's attributes."""


class Stored(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, defer_build=True)

    def as_data(self) -> dict[str, Any]:
        return self.model_dump(exclude_defaults=True)


class SavedValue(Stored):
    type: str
    value: Any


class SavedKey(SavedValue):
    written_at: Time | None = None


class SavedEvent(Stored):
    name: str
    fields: dict[str, SavedValue]


class SavedOrder(Stored):
    """Where a sequence or selector has got to."""

    order: list[Count]
    """Places in the node's `children`."""
    resume_at: Count
    was_halted: bool


class SavedMachine(Stored):
    """A `MachineProgress`. Its clocks go by the state's name and the transition's step."""

    entered_at: dict[str, Time]
    unentered: list[str]
    answered: list[str]
    history: dict[str, list[str]]
    previous: dict[str, list[str]]
    trails: dict[str, list[list[str]]]
    after_seconds: dict[str, Number]
    for_seconds: dict[str, Number]
    held_since: dict[str, Time]


class SavedNode(Stored):
    """`slot`, `name`, `text` and `head` find it again when an edit has changed its path."""

    head: str
    text: str
    """A hash of what is written in it, without the nodes below."""
    name: str | None = None
    slot: str = ""
    """Its place in its parent, where that is not one in a list: `then`, `finally`, `search/do`."""
    children: list[str] = []
    """The rest of each one's path. Empty if none of them has anything to keep."""
    result: Literal["success", "failure"] | None = None
    running: Attributes = {}
    remembered: Attributes = {}
    place: SavedOrder | None = None
    items: SavedValue | None = None
    memory: dict[str, SavedKey] = {}
    params: dict[str, SavedValue] = {}
    machine: SavedMachine | None = None


class SavedAgent(Stored):
    format: Count
    kind: Literal["agent"]
    host: str
    preset: str | None
    time: Time
    dt: Time
    started_at: Time
    ticks: Count
    is_stopped: bool
    random: str
    params: dict[str, SavedValue]
    memory: dict[str, SavedKey]
    events: list[SavedEvent]
    root: str
    nodes: dict[str, SavedNode]
    """By path."""


class SavedTeam(Stored):
    format: Count
    kind: Literal["team"]
    memory: dict[str, SavedKey]


Saved = TypeVar("Saved", SavedAgent, SavedTeam)


def read_saved(model: type[Saved], kind: str, data: Any) -> Saved:
    """Raises ValueError. The format is checked first, since newer data may have any shape."""
    if not isinstance(data, dict):
        raise ValueError(f"a saved {kind} is the dictionary that `save` gave, not a {type(data).__name__}")
    written = _whole(data.get("format"))
    if type(written) is not int or written < 1:
        raise damaged(f"`format` should be {FORMAT}")
    if written > FORMAT:
        raise ValueError(f"the saved {kind} has format {written}, which needs {NEWER_READER}")
    if data.get("kind") in ("agent", "team") and data["kind"] != kind:
        raise ValueError(f"this is a saved {data['kind']}, not a saved {kind}")
    try:
        return model.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        raise damaged(f"`{'.'.join(map(str, first['loc']))}`: {first['msg'].lower()}") from None


def damaged(cause: str) -> ValueError:
    return ValueError(f"the saved data is damaged: {shortened(cause, LONGEST_VALUE)}")
