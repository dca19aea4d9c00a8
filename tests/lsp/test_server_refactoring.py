import asyncio

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.client import LanguageClient

from cli_support import PROGRAM

BOT = (
    "\ufeffhost: bomberman\r\nuse: [../lib.yaml]\r\nmachine:\r\n  states:\r\n    roam:\r\n      do:\r\n"
    "        - log: 😀 {nerve}\r\n        - wait: nerve\r\n        - wander\r\n"
)


def span(line, start, end):
    return types.Range(types.Position(line, start), types.Position(line, end))


def applied(text, edits):
    lines = [line.encode("utf-16-le") for line in text.splitlines(keepends=True)]
    units = b"".join(lines)
    for edit in reversed(edits):
        start, end = (
            sum(map(len, lines[: p.line])) + 2 * p.character for p in (edit.range.start, edit.range.end)
        )
        units = units[:start] + edit.new_text.encode("utf-16-le") + units[end:]
    return units.decode("utf-16-le")


def titles(symbols):
    return {each.name: titles(each.children or []) for each in symbols}


async def refactor(folder):
    bot, library, test = ((folder / name).as_uri() for name in ("bots/bot.yaml", "lib.yaml", "bot.test.yaml"))
    client, document = LanguageClient("test", "1"), types.TextDocumentIdentifier(bot)
    client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: None)
    await client.start_io(*PROGRAM, "lsp", cwd=folder)
    nests = types.DocumentSymbolClientCapabilities(hierarchical_document_symbol_support=True)
    can = types.ClientCapabilities(text_document=types.TextDocumentClientCapabilities(document_symbol=nests))
    await client.initialize_async(types.InitializeParams(can, root_uri=folder.as_uri()))
    client.text_document_did_open(
        types.DidOpenTextDocumentParams(types.TextDocumentItem(bot, "yaml", 1, BOT))
    )
    place = {"text_document": document, "position": types.Position(6, 20)}

    assert await client.text_document_prepare_rename_async(types.PrepareRenameParams(**place)) == span(
        6, 19, 24
    )
    uses = await client.text_document_references_async(
        types.ReferenceParams(types.ReferenceContext(False), **place)
    )
    assert [(each.uri, each.range.start.line) for each in uses] == [(test, 2), (bot, 6), (bot, 7)]

    changes = (await client.text_document_rename_async(types.RenameParams(new_name="pluck", **place))).changes
    assert applied(BOT, changes[bot]) == BOT.replace("nerve", "pluck")
    assert applied((folder / "lib.yaml").read_text(), changes[library]) == "params: {pluck: 1}\n"
    assert changes.keys() == {bot, library, test}
    with pytest.raises(JsonRpcException, match="a word of the game"):
        await client.text_document_rename_async(types.RenameParams(new_name="in_danger", **place))
    with pytest.raises(JsonRpcException, match="`wander` is not a name that a behaviour declares"):
        await client.text_document_prepare_rename_async(
            types.PrepareRenameParams(document, types.Position(8, 12))
        )

    lines = types.Range(types.Position(7, 0), types.Position(9, 0))
    asked = types.CodeActionParams(document, lines, types.CodeActionContext([]))
    [extract] = await client.text_document_code_action_async(asked)
    tree = "trees:\r\n  new_tree:\r\n    sequence:\r\n      - wait: nerve\r\n      - wander\r\n"
    expected = BOT.replace("wait: nerve\r\n        - wander", "new_tree").replace(
        "machine:", tree + "machine:"
    )
    assert applied(BOT, extract.edit.changes[bot]) == expected

    symbols = await client.text_document_document_symbol_async(types.DocumentSymbolParams(document))
    assert titles(symbols) == {"machine": {"roam": {"sequence": {"log": {}, "wait": {}, "wander": {}}}}}
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()


def test_an_editor_can_rename_find_references_extract_and_outline(tmp_path):
    (tmp_path / "bots").mkdir()
    (tmp_path / "bots/bot.yaml").write_text("host: bomberman\n")
    (tmp_path / "lib.yaml").write_text("params: {nerve: 1}\n")
    (tmp_path / "bot.test.yaml").write_text("bot: bots/bot.yaml\ntests:\n  t: {params: {nerve: 2}}\n")
    asyncio.run(asyncio.wait_for(refactor(tmp_path.resolve()), 30))
