"""The format of `Scheduler.save`."""

from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, Field, FiniteFloat, ValidationError

Key = int | str
Positive = Annotated[FiniteFloat, Field(gt=0)]


class SavedMember(NamedTuple):
    key: Key
    period: Positive
    priority: Positive
    phase: Annotated[float, Field(ge=0, le=1)]
    due_at: FiniteFloat
    stretch: Annotated[FiniteFloat, Field(ge=1)]
    tag: FiniteFloat | None


class SavedTurns(BaseModel, extra="forbid"):
    format: Literal[1]
    members: list[SavedMember]
    """In the order that settles ties."""
    woken: list[Key]
    woken_go_next: bool
    served_tag: FiniteFloat
    arrivals: Annotated[int, Field(ge=0, lt=2**53)]
    now: FiniteFloat | None
    origin: FiniteFloat
    frame: Positive | None


def read_turns(data: Any) -> SavedTurns:
    """Raises ValueError."""
    try:
        return SavedTurns.model_validate(data)
    except ValidationError as invalid:
        first = invalid.errors()[0]
        place = ".".join(map(str, first["loc"])) or "data"
        raise ValueError(f"this is not a scheduler's saved data: `{place}`: {first['msg']}") from None
