"""Connects a Project to an editor, with pygls."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from operator import attrgetter
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from behave_studio.installation import installed_version
from behave_studio.language.diagnostics import printable
from behave_studio.language.edits.apply import EditRefusedError
from behave_studio.lsp.messages import Messages, path_of
from behave_studio.lsp.outline import outline
from behave_studio.lsp.project import Project
from behave_studio.lsp.refactoring import Refactoring

_PAUSE_IN_TYPING = 0.15
_TRIGGERS = [" ", "(", "'", "{", "[", "/"]
_IS_OWN_FILE = "behaveStudio/isOwnFile"
"""Our own request, by which the VS Code extension knows where to offer the Studio."""


class _Server(LanguageServer):
    def __init__(self, project: Project, sends_diagnostics: bool) -> None:
        # Files are small, and whole texts cannot drift from the editor's.
        super().__init__("behave-studio", installed_version(), types.TextDocumentSyncKind.Full)
        self.project, self.sends_diagnostics = project, sends_diagnostics
        self.uris: dict[str, str] = {}
        self.published: dict[str, list[types.Diagnostic]] = {}
        self.pending: asyncio.TimerHandle | None = None

    @property
    def messages(self) -> Messages:
        return Messages(self.workspace.position_codec, self.project.texts, self.uris)

    def open_path(self, document: types.TextDocumentIdentifier) -> str | None:
        path = path_of(document.uri)
        return path if path in self.project.texts else None

    def refactoring(self, document: types.TextDocumentIdentifier) -> Refactoring | None:
        uris = [*self.workspace.folders, self.workspace.root_uri or ""]
        path = self.open_path(document)
        return self.project.refactoring(path, filter(None, map(path_of, uris))) if path else None

    def publish_soon(self) -> None:
        if not self.sends_diagnostics:
            return
        if self.pending:
            self.pending.cancel()
        self.pending = asyncio.get_running_loop().call_later(_PAUSE_IN_TYPING, self.publish)

    def publish(self) -> None:
        messages, found = self.messages, self.project.diagnostics()
        paths = dict.fromkeys([*self.uris, *found])
        now = {messages.uri(path): list(map(messages.diagnostic, found.get(path, ()))) for path in paths}
        for uri in {**self.published, **now}:
            if now.get(uri, []) != self.published.get(uri):
                self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, now.get(uri, [])))
        self.published = now


def language_server(project: Project, *, sends_diagnostics: bool = True) -> LanguageServer:
    server = _Server(project, sends_diagnostics)
    completion_options = types.CompletionOptions(trigger_characters=_TRIGGERS)
    server.feature(types.INITIALIZED)(_watch_files)
    server.feature(types.TEXT_DOCUMENT_DID_OPEN)(_opened)
    server.feature(types.TEXT_DOCUMENT_DID_CHANGE)(_changed)
    server.feature(types.TEXT_DOCUMENT_DID_CLOSE)(_closed)
    server.feature(types.TEXT_DOCUMENT_DID_SAVE)(_disk_changed)
    server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)(_disk_changed)
    server.feature(types.TEXT_DOCUMENT_COMPLETION, completion_options)(_complete)
    server.feature(types.TEXT_DOCUMENT_HOVER)(_hover)
    server.feature(types.TEXT_DOCUMENT_DEFINITION)(_definition)
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION)(_code_actions)
    server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)(_symbols)
    server.feature(types.TEXT_DOCUMENT_REFERENCES)(_references)
    server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)(_prepare_rename)
    server.feature(types.TEXT_DOCUMENT_RENAME, types.RenameOptions(prepare_provider=True))(_rename)
    server.feature(_IS_OWN_FILE)(_is_own_file)
    return server


# pygls passes the server to a handler whose first parameter is called `ls`.
def _watch_files(ls: _Server, params: types.InitializedParams) -> None:
    workspace = ls.client_capabilities.workspace
    watching = workspace.did_change_watched_files if workspace else None
    if watching and watching.dynamic_registration:
        options = types.DidChangeWatchedFilesRegistrationOptions([types.FileSystemWatcher("**/*.{yaml,yml}")])
        registration = types.Registration("yaml-files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        ls.client_register_capability(types.RegistrationParams([registration]))


def _opened(ls: _Server, params: types.DidOpenTextDocumentParams) -> None:
    _edit(ls, params.text_document.uri, params.text_document.text)


def _changed(ls: _Server, params: types.DidChangeTextDocumentParams) -> None:
    uri = params.text_document.uri
    _edit(ls, uri, ls.workspace.get_text_document(uri).source)


def _edit(ls: _Server, uri: str, text: str) -> None:
    if path := path_of(uri):
        ls.uris[path] = uri
        ls.project.edit(path, text)
        # An editor moves or drops its marks as the text changes, so they are sent again even if the same.
        ls.published.pop(uri, None)
        ls.publish_soon()


def _closed(ls: _Server, params: types.DidCloseTextDocumentParams) -> None:
    if path := ls.open_path(params.text_document):
        del ls.uris[path]
        ls.project.close(path)
        ls.publish_soon()


def _disk_changed(ls: _Server, params: object) -> None:
    ls.project.disk_changed()
    ls.publish_soon()


def _complete(ls: _Server, params: types.CompletionParams) -> list[types.CompletionItem]:
    path, messages = ls.open_path(params.text_document), ls.messages
    offers = ls.project.completions(path, *messages.place(path, params.position)) if path else []
    as_markdown = _reads_markdown(ls, "completion.completion_item.documentation_format")
    return [messages.completion(offer, rank, as_markdown) for rank, offer in enumerate(offers)]


def _hover(ls: _Server, params: types.HoverParams) -> types.Hover | None:
    path = ls.open_path(params.text_document)
    found = ls.project.name_at(path, *ls.messages.place(path, params.position)) if path else None
    return ls.messages.hover(*found, _reads_markdown(ls, "hover.content_format")) if found else None


def _definition(ls: _Server, params: types.DefinitionParams) -> types.Location | None:
    path = ls.open_path(params.text_document)
    found = ls.project.name_at(path, *ls.messages.place(path, params.position)) if path else None
    definition = found[0].definition() if found else None
    return ls.messages.location(definition) if definition else None


def _fixes(ls: _Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    found = ls.project.diagnostics().get(ls.open_path(params.text_document) or "", ())
    near = (each for each in found if params.range.start.line <= each.line - 1 <= params.range.end.line)
    return [fix for each in near for fix in ls.messages.fixes(each)]


def _extractions(ls: _Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    kind, wanted = types.CodeActionKind.RefactorExtract, params.context.only
    # Editors ask at every move of the cursor, so it is worked out only for a selection, or on request.
    is_asked = bool(wanted) or params.context.trigger_kind == types.CodeActionTriggerKind.Invoked
    is_wanted = not wanted or any(kind.value.startswith(each) for each in wanted)
    if is_wanted and (is_asked or params.range.start != params.range.end):
        with suppress(EditRefusedError):
            if file := ls.refactoring(params.text_document):
                ends = (
                    ls.messages.offset(str(file.path), each)
                    for each in (params.range.start, params.range.end)
                )
                edit = ls.messages.workspace_edit(file.extract_tree(*ends), file.read)
                return [types.CodeAction("Extract a named tree", kind=kind, edit=edit)]
    return []


def _code_actions(ls: _Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    return _fixes(ls, params) + _extractions(ls, params)


def _symbols(
    ls: _Server, params: types.DocumentSymbolParams
) -> list[types.DocumentSymbol] | list[types.SymbolInformation]:
    """A flat list serves an editor that cannot nest them, and a file that is not valid YAML."""
    path = ls.open_path(params.text_document)
    if path and _capability(ls, "document_symbol.hierarchical_document_symbol_support"):
        with suppress(EditRefusedError):
            if file := ls.refactoring(params.text_document):
                return ls.messages.outline(path, outline(file.file()))
    return [ls.messages.symbol(*symbol) for symbol in ls.project.symbols(path)] if path else []


def _references(ls: _Server, params: types.ReferenceParams) -> list[types.Location]:
    with suppress(EditRefusedError):
        if file := ls.refactoring(params.text_document):
            offset = ls.messages.offset(str(file.path), params.position)
            return list(
                map(ls.messages.location, file.references(offset, params.context.include_declaration))
            )
    return []


def _prepare_rename(ls: _Server, params: types.PrepareRenameParams) -> types.Range | None:
    with _telling_refusals():
        file = ls.refactoring(params.text_document)
        span = file.name_to_rename(ls.messages.offset(str(file.path), params.position)) if file else None
        return ls.messages.range(span) if span else None


def _rename(ls: _Server, params: types.RenameParams) -> types.WorkspaceEdit | None:
    with _telling_refusals():
        if (file := ls.refactoring(params.text_document)) is None:
            return None
        changes = file.rename(ls.messages.offset(str(file.path), params.position), params.new_name)
        return ls.messages.workspace_edit(changes, file.read)


def _is_own_file(ls: _Server, document: types.TextDocumentIdentifier) -> bool:
    path = ls.open_path(document)
    return path is not None and ls.project.is_own_file(path)


@contextmanager
def _telling_refusals() -> Iterator[None]:
    try:
        yield
    except EditRefusedError as refusal:
        raise JsonRpcException(printable(str(refusal)), types.LSPErrorCodes.RequestFailed.value) from None


def _reads_markdown(ls: _Server, formats: str) -> bool:
    return types.MarkupKind.Markdown in (_capability(ls, formats) or ())


def _capability(ls: _Server, name: str) -> Any:
    """An editor may leave out any level of its capabilities."""
    try:
        return attrgetter(name)(ls.client_capabilities.text_document)
    except AttributeError:
        return None
