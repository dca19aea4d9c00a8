"""Listing, saving and creating files, and starting the server."""

import json
import shutil
import socket
from pathlib import Path

import pytest

from behave_studio import load
from behave_studio.studio.page_build import PageBuildError, built_page, files_for_wheel
from cli_support import studio
from studio_support import BOT, RefusedError, StudioClient

FROZEN = Path(__file__).parents[1] / "frozen"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (b"host: ants\r\ntree: idle\r\n", b"host: ants\r\nname: x\r\ntree: idle\r\n"),
        (b"\xef\xbb\xbfhost: ants\ntree: idle", b"\xef\xbb\xbfhost: ants\nname: x\ntree: idle"),
        (b"host: ants\r\ntree: idle\n#\r\n", b"host: ants\r\nname: x\r\ntree: idle\n#\r\n"),
    ],
)
def test_a_save_keeps_line_ends_and_a_byte_order_mark(served, client, before, after):
    file = served.folder / "kept.yaml"
    file.write_bytes(before)
    stored = client.ask("read", file=file.name)
    assert stored["text"].startswith("host: ants\ntree")
    client.ask(
        "save", file=file.name, text=stored["text"].replace("tree", "name: x\ntree"), base=stored["version"]
    )
    assert file.read_bytes() == after


def test_a_save_never_goes_over_an_outside_edit(served, client):
    version = client.ask("read", file="bot.yaml")["version"]
    (served.folder / "bot.yaml").write_text(BOT + "# theirs\n")
    client.next_event("disk_changed")
    with pytest.raises(RefusedError, match="changed-outside"):
        client.ask("save", file="bot.yaml", text=BOT + "# mine\n", base=version)
    assert (served.folder / "bot.yaml").read_text() == BOT + "# theirs\n"


def test_the_list_has_every_kind_of_bundled_file(client):
    listed = {(each["bundledWith"], each["name"]): each["kind"] for each in client.ask("list")}
    assert listed[None, "bot.yaml"] == listed["bomberman", "lib/skill.yaml"] == "behaviour"
    assert listed["ants", "tests/ant.test.yaml"] == "test"
    assert listed["bomberman", "levels/duel.yaml"] == "level"


@pytest.mark.parametrize("how", ["starter", "extend", "copy"])
def test_a_new_file_loads_and_never_overwrites(client, how):
    champion = next(each["file"] for each in client.ask("list") if each["name"] == "champion.yaml")
    asked = {"name": "deep/mine", "how": how, "source": "ants" if how == "starter" else champion}
    assert load(client.ask("create", **asked)).host.name == ("ants" if how == "starter" else "bomberman")
    with pytest.raises(RefusedError, match="exists"):
        client.ask("create", **asked)


def test_a_frozen_draft_is_offered_whole(served, client):
    sample = json.loads((FROZEN / "studio-draft-1.json").read_text(encoding="utf-8"))
    drafts = served.folder.parent / "settings" / "drafts"
    drafts.mkdir(parents=True)
    file = str(served.folder / "bot.yaml")
    (drafts / "sample.json").write_text(json.dumps({**sample, "file": file}))
    (drafts / "damaged.json").write_text("{")
    assert client.ask("start")["drafts"] == [{"file": file, "text": sample["text"], "base": sample["base"]}]


def test_a_draft_of_a_file_that_is_read_only_here_is_left_for_the_folder_that_holds_it(served, client):
    drafts = served.folder.parent / "settings" / "drafts"
    drafts.mkdir(parents=True)
    draft = {"format": 1, "file": client.ask("showcase"), "text": BOT, "base": ""}
    (drafts / "bundled.json").write_text(json.dumps(draft))
    assert client.ask("start")["drafts"] == []
    assert (drafts / "bundled.json").exists()


def test_a_new_bot_cannot_take_a_name_that_is_for_tests(client):
    with pytest.raises(RefusedError, match="bad-name"):
        client.ask("create", name="mine.test", how="starter")


def test_it_serves_a_host_of_ones_own_with_no_pygame_or_numpy(folder, start_studio):
    (folder / "sentry.py").write_text(
        "from behave_studio import Host\nhost = Host('sentry')\n"
        "@host.action\ndef shout(me, loud: bool): ...\n"
    )
    prelude = (
        "import sys, importlib.metadata as found; sys.modules.update(pygame=None, numpy=None, shapely=None);"
        "found.entry_points = lambda **_: found.EntryPoints()"
    )
    with start_studio("--host", "sentry:host", prelude=prelude).connect() as connection:
        client = StudioClient(connection)
        assert client.ask("start")["hosts"] == ["sentry"]
        file = client.ask("create", name="guard", how="starter")
        assert "guard.yaml" in [each["name"] for each in client.ask("list")]
        view = client.ask("view", file=file, text="tree: {shout: true}\n")
    assert view["mistakes"] == []
    assert view["palette"][0]["arguments"][0]["key"] == "loud"


def test_a_busy_port_or_a_missing_path_is_a_clear_error(page_is_built, folder):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = studio("studio", str(folder), "--port", str(taken.getsockname()[1]))
    assert result.exit_code == 2 and "in use" in result.output
    assert "neither a folder nor a file" in studio("studio", str(folder / "nowhere")).output


def test_a_wheel_whose_page_could_not_be_built_says_why(tmp_path):
    (tmp_path / "package.json").write_text("{")
    warnings = []
    (in_wheel,) = files_for_wheel(warnings.append, tmp_path)
    shutil.copytree(in_wheel, tmp_path / "installed" / "dist")
    with pytest.raises(PageBuildError, match=r"not built when this package was installed.*deno"):
        built_page(tmp_path / "installed")
    assert len(warnings) == 1


def test_a_copy_in_another_folder_names_the_same_bots_with_their_presets(served, client):
    text = "bot: bot.yaml@timid\ntests:\n  a: {others: [&b bot.yaml, *b, raider]}\n"
    (served.folder / "bot.test.yaml").write_text(text)
    copy = client.ask("create", name="deep/copy.test.yaml", how="copy", source="bot.test.yaml")
    assert Path(copy).read_text() == text.replace("bot.yaml", "../bot.yaml")


def test_saving_twice_in_a_row_is_no_clash(client):
    base = client.ask("read", file="bot.yaml")["version"]
    first, second = (client.ask("save", file="bot.yaml", text=BOT + "#\n", base=base) for _ in range(2))
    assert first == second != base


def test_an_empty_folder_opens_on_a_bundled_machine_with_few_transitions(client):
    text = client.ask("read", file=client.ask("showcase"))["text"]
    assert "\nmachine:" in text
    assert 0 < text.count(" to: ") <= 3
