"""A captured moment as the text of a `*.test.yaml` file."""

import math
from pathlib import Path
from typing import Any

from behave_studio.lab.moments.capture import SECONDS_AFTER, Capture
from behave_studio.lab.scenarios.file_format import NOBODY
from behave_studio.lab.scenarios.file_writing import bot_reference, file_text, plain_values
from behave_studio.lab.scenarios.packing import pack_moves, pack_saved
from behave_studio.lab.scenarios.scenario import names_of
from behave_studio.language.program import Node


def text_of(moment: Capture, folder: Path) -> str:
    """Bots are named from `folder`. Raises ValueError if one's file is gone, or the text is too large."""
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
    return file_text(behaviour.host.name, name, case)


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
    behaviour, preset, _ = moment.seats[seat]
    assert behaviour is not None
    bot: dict[str, Any] = {
        "bot": bot_reference(behaviour, preset, folder),
        "params": plain_values(start.params),
    }
    if seat == moment.seat or len(actors) == 1:
        bot["state"] = start.states[0] if len(start.states) == 1 else start.states
        bot["memory"] = plain_values(start.memory)
    return {key: value for key, value in bot.items() if value}
