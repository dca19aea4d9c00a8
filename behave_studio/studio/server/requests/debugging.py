"""Requests that join what runs to the text that is being edited."""

from itertools import takewhile
from typing import Any

from behave_studio.language.editing import text_with_param
from behave_studio.language.loader import load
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
    drawn = session.ids[path].last if path in session.ids else None
    return running_parts(running, path, drawn, session.workspace.read_saved)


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


def _shared_length(one: str, other: str) -> int:
    return sum(1 for _ in takewhile(bool, map(str.__eq__, one, other)))
