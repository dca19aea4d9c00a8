"""Each thing that the Studio's server refuses."""

import http.client
import json
import os

import pytest
from websockets.exceptions import ConnectionClosedError, InvalidStatus
from websockets.sync.client import connect

from studio_support import BOT, RefusedError

SECRET = "host: bomberman\nparams: {hidden_word: [}\n"


def fetch(studio, path, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", studio.port, timeout=30)
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    response.read()
    connection.close()
    return response


@pytest.fixture
def outside(served):
    file = served.folder.parent / "outside.yaml"
    file.write_text(SECRET)
    return file


def test_the_page_is_served_on_loopback_with_a_policy_that_admits_no_other_server(served):
    response = fetch(served, served.path)
    assert served.url.startswith("http://127.0.0.1:")
    assert response.status == 200
    policy = response.headers["Content-Security-Policy"]
    assert "default-src 'none'; script-src 'self';" in policy and "frame-ancestors 'none'" in policy
    assert response.headers["Referrer-Policy"] == "no-referrer"


def test_each_run_has_its_own_token(served, start_studio):
    assert start_studio().path != served.path and len(served.path) > 32


@pytest.mark.parametrize("path", ["/", "/index.html", "/socket", "/wrong/", "//", "{token}x/", "{token}"])
def test_a_request_without_the_token_is_refused(served, path):
    assert fetch(served, path.format(token=served.path.rstrip("/"))).status == 403


@pytest.mark.parametrize("header", [{"Host": "other.test"}, {"Host": "127.0.0.1"}, {"Origin": "null"}])
def test_another_host_or_origin_is_refused_even_with_the_token(served, header):
    assert fetch(served, served.path, **header).status == 403


@pytest.mark.parametrize("origin", [None, "http://other.test", "http://127.0.0.1"])
def test_a_websocket_from_another_origin_is_refused(served, origin):
    with pytest.raises(InvalidStatus, match="403"), connect(served.socket_url, origin=origin, proxy=None):
        pass


def test_a_websocket_without_the_token_is_refused(served):
    url = served.socket_url.replace(served.path, "/wrong/")
    with pytest.raises(InvalidStatus, match="403"), connect(url, origin=served.origin, proxy=None):
        pass


def test_only_the_built_page_is_served_over_http(served):
    assert fetch(served, served.path + "licences.txt").status == 200
    assert fetch(served, served.path + "../package.json").status == 404


def test_a_message_past_the_limit_closes_the_connection(client):
    with pytest.raises(ConnectionClosedError):
        client.ask("view", file="bot.yaml", text="#" * 2**20)


def test_a_malformed_request_is_refused_and_the_next_is_answered(client):
    client.socket.send("[")
    assert "bad-request" in next(message for message in client.socket if "error" in json.loads(message))
    for method, params in (("unknown", {}), ("read", {}), ("read", {"file": 3})):
        with pytest.raises(RefusedError, match="bad-request"):
            client.ask(method, **params)
    assert client.ask("read", file="bot.yaml")["text"] == BOT


@pytest.mark.parametrize("name", ["../outside.yaml", "notes.txt", "other.yaml", ".git/a.yaml", "a\0.yaml"])
def test_only_our_own_kinds_of_file_inside_the_folder_can_be_reached(served, client, outside, name):
    (served.folder / "notes.txt").write_text(BOT)
    (served.folder / "other.yaml").write_text("services:\n  web: {image: web}\n")
    for method, params in {
        "read": {},
        "save": {"text": BOT, "base": ""},
        "keep_draft": {"text": BOT, "base": ""},
        "view": {"text": BOT},
        "complete": {"text": BOT, "edit": {"edit": "set", "at": ["tree"]}, "field": "value"},
        "read_layout": {},
        "save_layout": {"machine": "machine", "layout": {}, "replaces": "machine"},
        "edit": {"text": BOT, "edit": {"edit": "remove", "paths": [["host"]]}},
    }.items():
        with pytest.raises(RefusedError, match="not-allowed"):
            client.ask(method, file=name, **params)
    assert [each["name"] for each in client.ask("list") if not each["bundledWith"]] == ["bot.yaml"]
    assert outside.read_text() == SECRET


def test_a_file_cannot_be_created_outside_the_folder_or_copied_from_there(client, outside):
    with pytest.raises(RefusedError, match="not-allowed"):
        client.ask("create", name="../new", how="starter")
    with pytest.raises(RefusedError, match="not-allowed"):
        client.ask("create", name="new", how="copy", source=str(outside))


@pytest.mark.skipif(os.name == "nt", reason="making a link needs a privilege")
def test_a_link_that_leads_out_of_the_folder_is_not_followed(served, client, outside):
    (served.folder / "link.yaml").symlink_to(outside)
    with pytest.raises(RefusedError, match="not-allowed"):
        client.ask("read", file="link.yaml")
    (served.folder / "up").symlink_to(outside.parent)
    with pytest.raises(RefusedError, match="not-allowed"):
        client.ask("create", name="up/new", how="starter")
    view = client.ask("view", file="bot.yaml", text="host: bomberman\nuse: up/outside.yaml\n")
    assert [each["code"] for each in view["mistakes"]] == ["unreadable-file"]


@pytest.mark.parametrize(
    "line", ["use: ../outside.yaml", "extends: ../outside.yaml", "tree: {behaviour: ../outside.yaml}"]
)
def test_a_behaviour_cannot_name_a_file_outside_the_folder(client, outside, line):
    view = client.ask("view", file="bot.yaml", text=f"host: bomberman\n{line}\n")
    assert [each["code"] for each in view["mistakes"]] == ["unreadable-file"]


def test_the_language_server_reads_and_names_nothing_outside_the_folder(served, client, outside):
    outside.write_text("host: bomberman\ntrees: {hidden_word: idle}\n")
    client.lsp("initialize", {"capabilities": {}}, 1)
    document = {"uri": outside.as_uri(), "languageId": "yaml", "version": 1}
    with pytest.raises(RefusedError, match="not-allowed"):
        client.lsp("textDocument/didOpen", {"textDocument": {**document, "text": BOT}})
    document["uri"] = (served.folder / "bot.yaml").as_uri()
    text = "host: bomberman\nuse: ../outside.yaml\ntree: i"
    client.lsp("textDocument/didOpen", {"textDocument": {**document, "text": text}})

    def offered(line, character):
        place = {"textDocument": {"uri": document["uri"]}, "position": {"line": line, "character": character}}
        return [each["label"] for each in client.lsp("textDocument/completion", place, 2)]

    assert "idle" in offered(2, 7) and "hidden_word" not in offered(2, 7)
    assert "../outside.yaml" not in offered(1, 8)


def test_an_edit_takes_nothing_from_outside_the_folder(client, outside):
    outside.write_text("host: bomberman\ntrees: {hidden_word: idle}\n")
    edit = {"edit": "override", "at": ["trees", "hidden_word"]}
    with pytest.raises(RefusedError, match="inherits no"):
        client.ask("edit", file="bot.yaml", text="extends: ../outside.yaml\n", edit=edit)


def test_the_language_server_cannot_end_the_process(client):
    with pytest.raises(RefusedError, match="not-allowed"):
        client.lsp("exit", None)


def test_a_bundled_file_can_be_read_but_not_written(client):
    file = client.ask("showcase")
    stored = client.ask("read", file=file)
    with pytest.raises(RefusedError, match="read-only"):
        client.ask("save", file=file, text=stored["text"], base=stored["version"])
    with pytest.raises(RefusedError, match="read-only"):
        client.ask("edit", file=file, text=stored["text"], edit={"edit": "set", "at": ["name"], "value": "x"})


def test_no_mistake_tells_which_files_are_outside_the_folder_or_hidden(served, client, outside):
    (served.folder / ".hidden.yaml").write_text(BOT)
    a_test = "host: bomberman\nbot: {}\ntests: {{idles: {{expect: {{runs: idle}}}}}}\n".format
    a_bot = "host: bomberman\nuse: {}\ntree: idle\n".format

    def told(file, text):
        mistakes = client.ask("view", file=file, text=text)["mistakes"]
        return " ".join(f"{each['code']} {each['message']} {each['help']}" for each in mistakes)

    assert "did you mean `bot.yaml`" in told("a.test.yaml", a_test("bott.yaml"))
    assert "did you mean `bot.yaml`" in told("a.yaml", a_bot("bott.yaml"))
    for file, text in (("a.test.yaml", a_test), ("a.yaml", a_bot)):
        assert "outside.yaml" not in told(file, text("outsid.yaml"))
        assert ".hidden.yaml" not in told(file, text("hidden.yaml"))
        for way in ("../{}.yaml", str(outside.with_name("{}"))):
            there, absent = (told(file, text(way.format(name))) for name in ("outside", "outsidx"))
            assert there and there == absent.replace("outsidx", "outside")
