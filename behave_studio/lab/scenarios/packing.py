"""The two keys of a test that only a program writes: `saved`, and a person's `moves`."""

import base64
import json
import textwrap
import zlib
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from behave_studio.match.game import Command

Moves = list[tuple[int, Command]]
"""(for how many ticks, the command or None)."""

_LINE = 100
_MOST_BYTES = 32 * 2**20


def pack_saved(by_actor: Mapping[int, Any]) -> str:
    packed = zlib.compress(json.dumps(by_actor, separators=(",", ":")).encode(), 9)
    text = base64.b64encode(packed).decode()
    return "".join(line + "\n" for line in textwrap.wrap(text, _LINE))


def unpack_saved(text: str) -> dict[int, dict[str, Any]]:
    """Raises ValueError."""
    try:
        data = zlib.decompressobj().decompress(base64.b64decode(text), _MOST_BYTES)
    except zlib.error as error:
        raise ValueError(str(error)) from error
    return TypeAdapter(dict[int, dict[str, Any]]).validate_json(data)


def pack_moves(commands: Iterable[Command]) -> str:
    return json.dumps([(len(list(run)), command) for command, run in groupby(commands)])


def unpack_moves(text: str) -> Moves:
    """Raises ValueError."""
    return TypeAdapter(list[tuple[Annotated[int, Field(ge=1)], Any]]).validate_json(text)


def move_at(moves: Moves, tick: int) -> Command:
    """Counted from the start of the test. None once they have run out."""
    for ticks, command in moves:
        if (tick := tick - ticks) < 0:
            return command
    return None
