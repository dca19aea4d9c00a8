"""A captured moment as the text of a `*.test.yaml` file."""

import math
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from behave_studio.debugger.recorded_files import is_behaviour_file
from behave_studio.lab.moments.capture import SECONDS_AFTER, Capture
from behave_studio.lab.scenarios.file_format import NOBODY
from behave_studio.lab.scenarios.packing import pack_moves, pack_saved
from behave_studio.lab.scenarios.scenario import names_of
from behave_studio.language.program import Node
from behave_studio.language.yaml.editable.building import needs_quotes_in_flow, quoted, scalar
from behave_studio.match.seats import Seat
from behave_studio.registry import bundled_behaviours

_WIDTH = 110
_COMMENTS = {"saved": "The bots' timers, progress and random streams. Without it, those start afresh."}


def text_of(moment: Capture, folder: Path) -> str:
    """Bots are named from `folder`. Raises ValueError if one's file is not there to be named."""
    own, behaviour = moment.seat, moment.seats[moment.seat].behaviour
    assert behaviour is not None
    others = [_player(moment, seat, folder) for seat in range(len(moment.seats)) if seat != own]
    while others and others[-1] == NOBODY:
        others.pop()
    time, death = f"{round(moment.time, 2):g} s", moment.course.death_words
    lived = round(len(moment.course.commands) / moment.ticks_per_second, 2)
    case = {
        "description": death and f"In the match it died {lived:g} s later: {death}.",
        **_bot(moment, own, folder),
        "seat": own and own + 1,
        "actor": str(moment.actor) if len(moment.actors_of(own)) > 1 else "",
        "expect": _expectations(moment, lived),
        "others": others,
        "position": moment.position,
        "saved": moment.saved and pack_saved(moment.saved),
    }
    name = f"{moment.name} {'survives from' if death else 'at'} {time}"
    tests = {name: {key: value for key, value in case.items() if value}}
    return "".join(
        f"{line}\n" for line in _lines({"format": 1, "host": behaviour.host.name, "tests": tests}, 0)
    )


def _expectations(moment: Capture, lived: float) -> list[dict[str, str]]:
    if moment.course.death_words:
        return [{"survives": f"{math.ceil(lived) + SECONDS_AFTER}s"}]
    expect = []
    if frame := moment.course.first_decision:
        by = f"{math.ceil(round(max(frame.time - moment.time, moment.decides_by) * 100, 6)) / 100:g}s"
        expect += [{"state": state.name, "at": by} for state in frame.states[-1:] if state.parent]
        ran = (part for part, visit in frame.visits.items() if visit.outcome in ("running", "success"))
        actions = (name for part in ran if isinstance(part, Node) and part.action for name in names_of(part))
        expect += [{"runs": name, "within": by} for name in sorted(set(actions))]
    return [*expect, {"survives": f"{min(lived, SECONDS_AFTER):g}s"}]


def _player(moment: Capture, seat: int, folder: Path) -> dict[str, Any] | str:
    if moment.actors_of(seat):
        bot = _bot(moment, seat, folder)
        return bot if len(bot) > 1 else bot["bot"]
    moves = [commands.get(moment.people.get(seat, -1)) for commands in moment.course.commands]
    return {"moves": pack_moves(moves)} if any(moves) else NOBODY


def _bot(moment: Capture, seat: int, folder: Path) -> dict[str, Any]:
    """The state and memory of the rest of a crowd are in `saved` alone."""
    actors = moment.actors_of(seat)
    start = moment.agents[moment.actor if seat == moment.seat else actors[0]]
    bot = {"bot": _reference(moment.seats[seat], folder), "params": _plain(start.params)}
    if seat == moment.seat or len(actors) == 1:
        bot["state"] = start.states[0] if len(start.states) == 1 else start.states
        bot["memory"] = _plain(start.memory)
    return {key: value for key, value in bot.items() if value}


def _plain(values: Mapping[str, Any]) -> dict[str, Any]:
    """The host's things and lists have no text, and are in `saved` alone."""
    return {
        name: value
        for name, value in values.items()
        if isinstance(value, str) or (isinstance(value, int | float) and math.isfinite(value))
    }


def _reference(seat: Seat, folder: Path) -> str:
    assert seat.behaviour is not None
    file, preset = seat.behaviour.file, f"@{seat.preset}" if seat.preset else ""
    for name, path in bundled_behaviours(seat.behaviour.host).items():
        if str(path.resolve()) == file:
            return name + preset
    if not is_behaviour_file(file):
        raise ValueError(f"a test names each bot's file, and there is no longer a bot at `{file}`")
    with suppress(ValueError):  # on Windows, it may be on another drive
        file = os.path.relpath(file, os.path.realpath(folder))
    return Path(file).as_posix() + preset


def _lines(mapping: Mapping[Any, Any], depth: int) -> Iterator[str]:
    """Whatever fits goes on one line, and so does each item of a longer list."""
    margin = "  " * depth
    for key, value in mapping.items():
        head = f"{margin}{_flow(key)}:"
        if key in _COMMENTS and depth == 2:
            yield f"{margin}# {_COMMENTS[key]}"
        if isinstance(value, str) and value.endswith("\n") and depth > 1:
            yield f"{head} |"
            yield from (f"{margin}  {line}" for line in value.splitlines())
        elif isinstance(value, Mapping) and value and (depth < 2 or _needs_lines(head, value)):
            yield head
            yield from _lines(value, depth + 1)
        elif isinstance(value, list | tuple) and any(isinstance(item, Mapping) for item in value):
            yield head
            for item in value:
                is_one_pair = isinstance(item, Mapping) and len(item) == 1
                yield f"{margin}  - {_flow(item)[1:-1] if is_one_pair else _flow(item)}"
        else:
            yield f"{head} {_flow(value)}"


def _needs_lines(head: str, value: Mapping[Any, Any]) -> bool:
    return len(line := f"{head} {_flow(value)}") > _WIDTH or "\\n" in line


def _flow(value: Any) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_flow(key)}: {_flow(inner)}" for key, inner in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_flow, value)) + "]"
    if isinstance(value, str):
        return (quoted if needs_quotes_in_flow(value) else scalar)(value).raw
    if isinstance(value, bool) or value is None:
        return {True: "true", False: "false", None: "null"}[value]
    return repr(value).removesuffix(".0")
