"""Requests about the file beside a behaviour that holds where its states were dragged to."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from behave_studio.language import limits
from behave_studio.studio.server.refusal import RequestError
from behave_studio.studio.server.session import PageSession
from behave_studio.writing import write_file

FORMAT = 1
_Coordinate = Annotated[int, Field(ge=-1_000_000, le=1_000_000)]


class MachineLayout(BaseModel):
    """Top left corners, by name."""

    states: dict[str, tuple[_Coordinate, _Coordinate]] = {}
    labels: dict[str, tuple[_Coordinate, _Coordinate]] = {}


class _LayoutVersion(BaseModel):
    format: int


class _LayoutFile(_LayoutVersion):
    machines: dict[str, MachineLayout]
    """By each machine's key path, joined with `/`."""


def read_layout(session: PageSession, file: str) -> dict[str, object]:
    """A file that is missing, damaged or newer has no places."""
    behaviour = session.workspace.readable(file)
    with suppress(RequestError, OSError):
        return {key: layout.model_dump() for key, layout in _machines_in(_beside(behaviour)).items()}
    return {}


def save_layout(
    session: PageSession, file: str, machine: str, layout: MachineLayout | None, replaces: str
) -> None:
    """`replaces` is the key that the machine had. No `layout` forgets it, and an empty file goes."""
    place = _beside(session.workspace.writable(file))
    machines = {key: each for key, each in _machines_in(place).items() if key not in (machine, replaces)}
    if layout:
        machines[machine] = layout
    if machines:
        write_file(place, _text_of(machines))
    else:
        place.unlink(missing_ok=True)


def _beside(behaviour: Path) -> Path:
    place = behaviour.with_suffix(".layout.json")
    if place.is_symlink() or (place.exists() and not place.is_file()):
        raise RequestError("not-allowed", f"{place.name} is not a plain file, so positions are not saved")
    return place


def _machines_in(place: Path) -> dict[str, MachineLayout]:
    """A damaged file is refused, since it may hold a teammate's positions, as after a merge conflict."""
    try:
        with place.open(encoding="utf-8-sig", errors="replace") as stream:
            text = stream.read(limits.FILE_BYTES)
        if not text.strip():
            return {}
        if _LayoutVersion.model_validate_json(text).format > FORMAT:
            raise RequestError(
                "newer-format", f"{place.name} is from a newer version, so it is left as it is"
            )
        return _LayoutFile.model_validate_json(text).machines
    except FileNotFoundError:
        return {}
    except ValidationError as error:
        first = error.errors()[0]
        cause = ": ".join(filter(None, [" > ".join(map(str, first["loc"])), first["msg"]]))
        message = f"{place.name} is damaged ({cause}). Positions are not saved until you mend or delete it"
        raise RequestError("damaged", message) from error


def _text_of(machines: dict[str, MachineLayout]) -> str:
    """One line for each place, so that a move makes a small diff."""
    whole = _LayoutFile(format=FORMAT, machines=dict(sorted(machines.items()))).model_dump_json(indent=2)
    return re.sub(r"\[\n\s*(-?\d+),\n\s*(-?\d+)\n\s*\]", r"[\1, \2]", whole) + "\n"
