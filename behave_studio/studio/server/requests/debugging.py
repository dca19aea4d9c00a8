"""Requests that join what runs to the text that is being edited."""

from itertools import takewhile
from pathlib import Path
from typing import Any

from behave_studio.explain.naming import family_of
from behave_studio.language.editing import text_with_param
from behave_studio.language.loader import load
from behave_studio.language.program import Behaviour, Part
from behave_studio.studio.server.document.offsets import PageOffsets
from behave_studio.studio.server.document.running_parts import RunningParts, running_parts
from behave_studio.studio.server.refusal import RequestError
from behave_studio.studio.server.requests.runs import refusing_mistakes
from behave_studio.studio.server.session import PageSession


def locate(session: PageSession, file: str, version: int) -> RunningParts:
    """In the file as this page last had it drawn. A version never changes, so any thread may read it."""
    path = session.workspace.readable(file)
    if (running := session.runs.running().debugger.versions.by_number.get(version)) is None:
        raise RequestError("not-running", "that version is no longer kept")
    return _locate(session, path, running)


def waiting_breakpoints(session: PageSession, bot: str, file: str) -> dict[str, bool]:
    """While nothing runs: the drawn parts of `file` at which `bot` has one, and whether each is on."""
    with session.runs.between_runs() as points:
        if all(point.file != str(session.workspace.readable(bot)) for point in points):
            return {}
        version, ids = _drawn_ids(session, bot, file)
        return {id: point.is_on for part, id in ids.items() if (point := points.on_part(version, part.path))}


def toggle_breakpoint(session: PageSession, bot: str, file: str, part: str) -> None:
    """While nothing runs. `part` is the id of a drawn part of `file`."""
    version, ids = _drawn_ids(session, bot, file)
    if not (parts := [each for each, id in ids.items() if id == part]):
        raise RequestError("refused", f"`{version.name}` never runs this part")
    with session.runs.between_runs() as points:
        points.toggle_parts(version, parts)


def param_change(
    session: PageSession, file: str, text: str, name: str, value: bool | float | str, preset: str | None
) -> dict[str, Any]:
    """The one change to `text` that gives the param this value. It writes nothing."""
    path = session.workspace.writable(file)
    with refusing_mistakes(session, {**session.unsaved, path: text}):
        new = text_with_param(load(path, session.project.host_of_file(str(path))), name, value, preset)
    same_start = _shared_length(text, new)
    same_end = _shared_length(text[same_start:][::-1], new[same_start:][::-1])
    start, end = PageOffsets(text).range(same_start, len(text) - same_end)
    return {"from": start, "to": end, "insert": new[same_start : len(new) - same_end]}


def _locate(session: PageSession, path: Path, version: Behaviour) -> RunningParts:
    drawn = session.ids[path].last if path in session.ids else None
    return running_parts(version, path, drawn, session.workspace.read_saved)


def _drawn_ids(session: PageSession, bot: str, file: str) -> tuple[Behaviour, dict[Part, str]]:
    """The bot as the page has it, and the id of each of its parts that `file` draws."""
    path = session.workspace.readable(bot)
    with refusing_mistakes(session, session.unsaved):
        version = load(path, session.project.host_of_file(str(path)))
    ids = _locate(session, session.workspace.readable(file), version).ids
    return version, {part: id for part, id in zip(family_of(version).parts, ids, strict=True) if id}


def _shared_length(one: str, other: str) -> int:
    return sum(1 for _ in takewhile(bool, map(str.__eq__, one, other)))
