"""Requests about a file's text, saved or not."""

from dataclasses import replace

from behave_studio.studio.server.document.identity import PartIds
from behave_studio.studio.server.document.records import DocumentView
from behave_studio.studio.server.document.view import view_of
from behave_studio.studio.server.session import PageSession


def view(session: PageSession, file: str, text: str) -> DocumentView:
    workspace = session.workspace
    path, tools = workspace.readable(file), workspace.toolchain
    with session.reading(path, text):
        host = session.project.host_of_file(str(path)) if workspace.kind_of(path) == "behaviour" else None
        found = list(tools.check(path, tools.chosen))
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


def lsp(session: PageSession, message: str) -> None:
    """The answers come as `lsp` events."""
    session.language_server.receive(message)
