"""Requests that list, read and write files."""

import os
from pathlib import Path
from typing import Any, Literal

from behave_studio import registry
from behave_studio.file_names import is_test_name, is_yaml_name
from behave_studio.language.extending import extension_text, reference_to
from behave_studio.language.storage.reading import read_source, reading_unsaved
from behave_studio.language.yaml.values import Entries, Items, Value
from behave_studio.lsp.glossary import child, states_inside
from behave_studio.lsp.sketch import sketch
from behave_studio.studio.server.drafts import Draft
from behave_studio.studio.server.file_copy import copy_of
from behave_studio.studio.server.refusal import RequestError
from behave_studio.studio.server.session import PageSession
from behave_studio.studio.server.stored_text import read_stored, write_stored
from behave_studio.studio.server.workspace import FileEntry

_MOST_AT_A_GLANCE = 3
"""Transitions. The labels of more are too small to read in a laptop's window."""


def start(session: PageSession) -> dict[str, Any]:
    """What a page needs when it connects, with the unsaved edits that earlier pages left."""
    workspace = session.workspace
    drafts = [draft for draft in session.drafts if workspace.may_write(draft.file)]
    session.unsaved = {Path(draft.file): draft.text for draft in drafts}
    return {
        "folder": str(workspace.folder),
        "hosts": [host.name for host in dict.fromkeys([workspace.default_host, *workspace.hosts])],
        "asked": str(session.first) if session.first else None,
        "drafts": [draft.model_dump(exclude={"format"}) for draft in drafts],
    }


def list_files(session: PageSession) -> list[FileEntry]:
    """A file with unsaved edits is listed even if it has been deleted."""
    workspace = session.workspace
    return list(map(workspace.entry, dict.fromkeys([*workspace.files(), *session.unsaved])))


def read(session: PageSession, file: str) -> dict[str, Any]:
    path = session.workspace.readable(file)
    stored = read_stored(path)
    return {"entry": session.workspace.entry(path), "text": stored.text, "version": stored.version}


def save(session: PageSession, file: str, text: str, base: str) -> str:
    path = session.workspace.writable(file)
    version = write_stored(path, text, base)
    if path in session.unsaved:  # Any other draft is another page's.
        keep_draft(session, file, None, version)
    return version


def keep_draft(session: PageSession, file: str, text: str | None, base: str) -> None:
    """With no text, the file has no unsaved edits any more."""
    path = session.workspace.writable(file)
    if text is None:
        session.unsaved.pop(path, None)
        session.drafts.discard(path)
    else:
        session.unsaved[path] = text
        session.drafts.keep(Draft(file=str(path), text=text, base=base))


def create(
    session: PageSession, name: str, how: Literal["starter", "extend", "copy"], source: str | None = None
) -> str:
    """`source` is a host's name for a starter, and otherwise a file. Never overwrites."""
    workspace = session.workspace
    if not name.strip() or not name.isprintable() or set(name) & set('@<>:"|?*'):
        raise RequestError("bad-name", f"`{name}` cannot name a file: use letters, digits, - and _")
    path = workspace.writable(name if is_yaml_name(name) else f"{name}.yaml")
    if os.path.lexists(path):
        raise RequestError("exists", f"{path.name} already exists, and is left as it is")
    if is_test_name(path) and not (how == "copy" and is_test_name(source or "")):
        raise RequestError("bad-name", f"`{path.name}` is a name for tests, so it cannot name a bot")
    if how == "starter":
        host = next((host for host in workspace.hosts if host.name == source), None)
        text = workspace.toolchain.starter(host or workspace.default_host)
    else:
        original = workspace.readable(source or "")
        with reading_unsaved(session.read):
            host = session.project.host_of_file(str(original))
            if how == "copy":
                text = copy_of(original, path, host, workspace)
            else:
                text = extension_text(reference_to(original, path, host), host)
    write_stored(path, text, "")
    return str(path)


def showcase(session: PageSession) -> str | None:
    """The bundled bot to open on: of the machines that can be read at a glance, the fullest."""
    workspace = session.workspace

    def rank(bot: Path) -> tuple[bool, int, int, int]:
        machine = child(sketch(read_source(bot)), "machine")
        states, transitions = len(list(states_inside(machine))), _count_transitions(machine)
        return 0 < transitions <= _MOST_AT_A_GLANCE, transitions, states, bot.stat().st_size

    bots = filter(workspace.may_read, registry.bundled_behaviours(workspace.default_host).values())
    best = max(bots, key=rank, default=None)
    return str(workspace.readable(best)) if best else None


def _count_transitions(value: Value | None) -> int:
    if not isinstance(value, Entries):
        return 0
    lists = (child(value, "transitions"), child(value, "interrupts"))
    own = sum(len(each.items) for each in lists if isinstance(each, Items))
    return own + sum(map(_count_transitions, value.values.values()))
