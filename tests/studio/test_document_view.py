"""What the page is told about a text."""

import random

import pytest
from ruamel.yaml import YAML

from behave_studio.language.kinds import KINDS, MODIFIERS
from studio_support import BOT, RefusedError, parts_of

SELECTOR = "machine/states/calm/do/selector"


def parts(client, text):
    top = client.ask("view", file="bot.yaml", text=text)["top"]
    return {"/".join(map(str, part["path"])): part for part in reversed(list(parts_of(top)))}


def marked(text, span):
    return text.encode("utf-16-le")[2 * span[0] : 2 * span[1]].decode("utf-16-le")


def test_a_part_has_its_path_range_values_comment_and_target(served, client):
    text = "# 💣\n" + BOT
    found = parts(client, text)
    log = found[f"{SELECTOR}/1"]
    assert marked(text, log["range"]) == "{log: bored, when: nerve > 2}"
    assert [(each["group"], each["text"]) for each in log["values"]] == [
        ("argument", "bored"),
        ("modifier", "nerve > 2"),
    ]
    calm = found["machine/states/calm"]
    assert (calm["comment"], calm["isInitial"]) == ("Where it begins.", True)
    assert found["machine/states/calm/transitions/0"]["targets"] == ["flee"]
    assert found[f"{SELECTOR}/0"]["refersTo"] == {
        "file": str(served.folder / "bot.yaml"),
        "path": ["trees", "rest"],
    }


def test_every_key_path_in_every_bundled_behaviour_leads_somewhere(client):
    for entry in client.ask("list"):
        if entry["kind"] == "behaviour":
            text = client.ask("read", file=entry["file"])["text"]
            top = client.ask("view", file=entry["file"], text=text)["top"]
            data = YAML(typ="base").load(text)
            own = [part for part in parts_of(top) if part["file"] == entry["file"]]
            for each in (*own, *(value for part in own for value in part["values"])):
                place = data
                for step in each["path"]:
                    place = place[step]
            assert len(own) > 1 and all(part["category"] != "broken" for part in own), entry


def test_a_file_with_mistakes_is_drawn_with_each_on_its_part(client):
    found = parts(client, BOT.replace("selector", "selecter").replace("to: calm", "to: clam"))
    assert {path for path, part in found.items() if part["mistakes"]} == {
        "machine/states/calm/do",
        "machine/states/flee/transitions/0",
    }
    assert found["machine/states/calm/do/selecter/0"]["label"] == "rest"


@pytest.mark.parametrize("text", ["tree: [", "tree: idle\n" + "#" * 140_000], ids=len)
def test_text_that_cannot_be_drawn_gives_only_its_mistake(client, text):
    view = client.ask("view", file="bot.yaml", text=text)
    assert view["top"] is None and len(view["mistakes"]) == 1


@pytest.mark.parametrize("text", ["", "# Only a comment."], ids=len)
def test_an_empty_file_has_a_palette_to_start_from(client, text):
    view = client.ask("view", file="bot.yaml", text=text)
    assert view["top"]["children"] == [] and [each["code"] for each in view["mistakes"]] == ["empty-file"]
    assert "selector" in [entry["name"] for entry in view["palette"]]


def test_no_half_typed_text_breaks_the_view(client):
    dice = random.Random(1)
    for _ in range(120):
        start = dice.randrange(len(BOT))
        text = (
            BOT[:start] + dice.choice(["", "[]", "{}", "~", "\n", "- "]) + BOT[start + dice.randrange(30) :]
        )
        view = client.ask("view", file="bot.yaml", text=text)
        assert view["top"] or view["mistakes"], text


def test_ids_outlast_an_insertion_a_wrap_and_a_rename(client):
    before = parts(client, BOT)
    after = parts(client, BOT.replace("- rest", "- fail\n          - [rest]").replace("flee", "run"))
    assert after[f"{SELECTOR}/1/0"]["id"] == before[f"{SELECTOR}/0"]["id"]
    assert after[f"{SELECTOR}/2"]["id"] == before[f"{SELECTOR}/1"]["id"]
    assert after["machine/states/run"]["id"] == before["machine/states/flee"]["id"]
    assert after[f"{SELECTOR}/0"]["id"] not in {part["id"] for part in before.values()}


def test_what_is_inherited_names_its_file_and_follows_unsaved_edits(served, client):
    base = served.folder / "base.yaml"
    base.write_text(BOT)
    client.ask("keep_draft", file="base.yaml", text=BOT.replace("flee", "run"), base="")
    found = parts(client, "extends: base.yaml\nparams: {nerve: 5}\n")
    assert found["machine/states/run"]["file"] == found["trees/rest"]["file"] == str(base)
    assert (found["params/nerve"]["detail"], found["params/nerve"]["overrides"]["file"]) == ("5", str(base))


def test_the_palette_and_forms_come_from_the_declarations(client):
    view = client.ask("view", file="bot.yaml", text=BOT)
    assert {each["name"] for each in view["palette"]} > {*KINDS, "rest", "follow"}
    assert [each["key"] for each in view["forms"]["modifiers"]] == list(MODIFIERS)
    assert next(each for each in view["forms"]["state"] if each["key"] == "history")["choices"] == [
        "shallow",
        "deep",
    ]


def test_an_edit_comes_back_as_changes_in_the_pages_offsets(served, client):
    text = "# 💣\n" + BOT
    result = client.ask(
        "edit", file="bot.yaml", text=text, edit={"edit": "set", "at": ["params", "nerve"], "value": 7}
    )
    (change,) = result["files"][0]["changes"]
    assert (marked(text, (change["from"], change["to"])), change["insert"]) == ("3", "7")
    assert result["select"] == ["params", "nerve"]
    assert (served.folder / "bot.yaml").read_text() == BOT
    with pytest.raises(RefusedError, match="edit-refused"):
        client.ask("edit", file="bot.yaml", text=text, edit={"edit": "delete_nodes", "paths": [["nowhere"]]})


def test_the_palette_is_sent_again_only_when_it_changes(served, client):
    def names(text):
        view = client.ask("view", file=str(served.folder / "bot.yaml"), text=text)
        return [each["name"] for each in view["palette"]]

    assert "rest" in names(BOT)
    assert names(BOT + "    other:\n") == []
    assert "nap" in names(BOT.replace("rest", "nap"))
