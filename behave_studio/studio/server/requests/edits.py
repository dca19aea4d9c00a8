"""The one request for every structural edit. It writes nothing: the page applies what comes back."""

from pathlib import Path
from typing import Any

from behave_studio.language.diagnostics import BehaviourError
from behave_studio.language.edits.apply import EditRefusedError, EditResult, Replacement, apply_edit
from behave_studio.language.storage.reading import read_source
from behave_studio.studio.server.document.offsets import PageOffsets
from behave_studio.studio.server.refusal import RequestError
from behave_studio.studio.server.session import PageSession


def edit(session: PageSession, file: str, text: str, edit: dict[str, Any]) -> dict[str, Any]:
    """`edit` is a row of `language.edits.table.EDITS`, with its fields."""
    workspace = session.workspace
    result, texts = worked_out(session, workspace.readable(file), text, edit)
    changes = [
        {
            "file": str(workspace.writable(changed)),
            "before": texts[changed],
            "changes": _for_page(texts[changed], replacements),
        }
        for changed, replacements in result.changes.items()
    ]
    return {"files": changes, "select": result.select, "notes": result.notes, "clipboard": result.clipboard}


def worked_out(
    session: PageSession, path: Path, text: str, edit: dict[str, Any]
) -> tuple[EditResult, dict[Path, str]]:
    """Also gives the text of each file that was read."""
    texts: dict[Path, str] = {}

    def read(other: Path) -> str | None:
        try:
            return texts.setdefault(other, read_source(other).text)
        except BehaviourError:
            return None

    with session.reading(path, text):
        host = session.project.host_of_file(str(path))
        try:
            return apply_edit(path, read, host, edit, session.workspace.folder), texts
        except EditRefusedError as error:
            raise RequestError("edit-refused", str(error)) from error


def _for_page(text: str, replacements: list[Replacement]) -> list[dict[str, Any]]:
    offsets = PageOffsets(text)
    ranges = ((offsets.range(each.start, each.end), each.text) for each in replacements)
    return [{"from": start, "to": end, "insert": new} for (start, end), new in ranges]
