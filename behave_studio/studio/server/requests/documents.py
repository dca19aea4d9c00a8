"""Requests about a file's text, saved or not."""

from dataclasses import replace
from pathlib import Path

from behave_studio.host import Host
from behave_studio.language.diagnostics import Diagnostic
from behave_studio.language.storage.stores import Bundle, Disk
from behave_studio.studio.server.document.identity import PartIds
from behave_studio.studio.server.document.records import DocumentView
from behave_studio.studio.server.document.view import view_of
from behave_studio.studio.server.session import PageSession


def view(session: PageSession, file: str, text: str) -> DocumentView:
    workspace = session.workspace
    path = workspace.readable(file)
    with session.reading(path, text):
        host = session.project.host_of_file(str(path)) if workspace.kind_of(path) == "behaviour" else None
        found = _check(session, path, host)
    # An empty file is drawn as one with no keys, so that it has a palette to start from.
    drawn = (
        f"{text}\n{{}}"
        if any(each.code == "empty-file" and each.file == str(path) for each in found)
        else text
    )
    with session.reading(path, drawn):
        result = view_of(path, text, found, host)
    if result.top:
        session.ids.setdefault(path, PartIds()).assign(result.top)
        if result.palette == session.sent_palette:
            return replace(result, palette=[], forms={})
        session.sent_palette = result.palette
    return result


def _check(session: PageSession, path: Path, host: Host | None) -> list[Diagnostic]:
    """A match that follows the edits has just loaded the same texts, and once is enough."""
    tools, run = session.workspace.toolchain, session.runs.current
    bot = run.loaded_for_edit(path) if run else None
    if bot and bot.host is host and Bundle(bot.bundle).is_the_same_in(Disk(), host):
        return list(bot.warnings)
    return list(tools.check(path, tools.chosen))


def lsp(session: PageSession, message: str) -> None:
    """The answers come as `lsp` events."""
    session.language_server.receive(message)
