import asyncio

from lsprotocol import types
from pygls.lsp.client import LanguageClient

from cli_support import PROGRAM

NOISY_HOST = '''\
import os
from behave_studio import Host

print("Content-Length: 9\\r\\n\\r\\n", flush=True)
os.write(1, b"Content-Length: 9\\r\\n\\r\\n")
host = Host("guard")

@host.action
def patrol(me):
    """Walks the wall."""
'''
BOT = "host: guard\r\nuse: [lïb.yaml]\r\ntree: [log: 😀, rounds]\r\n"


async def edit_a_library(folder):
    bot, library = ((folder / name).as_uri() for name in ("bot.yaml", "lïb.yaml"))
    client, published, watched = LanguageClient("test", "1"), asyncio.Queue(), []
    client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: published.put_nowait(params))
    client.feature(types.CLIENT_REGISTER_CAPABILITY)(lambda params: watched.extend(params.registrations))
    shown = {}

    async def until_shown(expected):
        while {uri: [each.code for each in found] for uri, found in shown.items() if found} != expected:
            params = await published.get()
            shown[params.uri] = params.diagnostics

    def open_file(uri, text):
        client.text_document_did_open(
            types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, "yaml", 1, text))
        )

    await client.start_io(*PROGRAM, "lsp", "--stdio", "--host", "noisy:host", cwd=folder)
    watching = types.DidChangeWatchedFilesClientCapabilities(dynamic_registration=True)
    can = types.ClientCapabilities(types.WorkspaceClientCapabilities(did_change_watched_files=watching))
    await client.initialize_async(types.InitializeParams(can))
    client.initialized(types.InitializedParams())
    open_file("untitled:new", "tree: nothing")
    open_file(bot, BOT)
    await until_shown({library: ["unknown-action"]})
    assert [each.method for each in watched] == [types.WORKSPACE_DID_CHANGE_WATCHED_FILES]

    open_file(library, "trees: {watch: patrol}")
    await until_shown({bot: ["unknown-action"]})
    assert shown[bot][0].range == types.Range(types.Position(2, 16), types.Position(2, 22))
    in_bot = types.TextDocumentIdentifier(bot), types.Position(2, 17)
    offers = await client.text_document_completion_async(types.CompletionParams(*in_bot))
    assert (offers[0].label, offers[0].text_edit.range) == ("watch", shown[bot][0].range)

    change = types.TextDocumentContentChangeWholeDocument("trees:\n  round: patrol")
    version = types.VersionedTextDocumentIdentifier(2, library)
    client.text_document_did_change(types.DidChangeTextDocumentParams(version, [change]))
    asked = types.CodeActionParams(in_bot[0], shown[bot][0].range, types.CodeActionContext([]))
    [fix] = await client.text_document_code_action_async(asked)
    assert fix.edit.changes[bot][0].new_text == "round"
    in_library = types.TextDocumentIdentifier(library), types.Position(1, 10)
    hover = await client.text_document_hover_async(types.HoverParams(*in_library))
    assert hover.contents.value == "patrol (action)\n\nWalks the wall."
    python = await client.text_document_definition_async(types.DefinitionParams(*in_library))
    assert (python.uri, python.range.start.line) == ((folder / "noisy.py").as_uri(), 7)
    [symbol] = await client.text_document_document_symbol_async(types.DocumentSymbolParams(in_library[0]))
    assert symbol.name == "round"
    past_the_end = types.HoverParams(in_bot[0], types.Position(99, 99))
    assert await client.text_document_hover_async(past_the_end) is None

    workflow = (folder / "ci.yaml").as_uri()
    open_file(workflow, "name: CI\non: push\njobs: {}")
    for uri, is_own in {bot: True, library: True, workflow: False, "untitled:new": False}.items():
        assert await client.protocol.send_request_async("behaveStudio/isOwnFile", {"uri": uri}) is is_own

    client.text_document_did_close(types.DidCloseTextDocumentParams(in_bot[0]))
    await until_shown({})
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()


def test_an_editor_is_served_over_stdio_even_by_a_host_that_prints(tmp_path):
    folder = tmp_path / "my bots é #1"
    folder.mkdir()
    (folder / "noisy.py").write_text(NOISY_HOST)
    (folder / "lïb.yaml").write_text("trees: {rounds: patorl}")
    asyncio.run(asyncio.wait_for(edit_a_library(folder), 30))
