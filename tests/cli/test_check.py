import json

import pytest

from cli_support import ROOT, studio, studio_process
from match_support import write

GOOD = "host: bomberman\ntree: take_cover\n"
TYPO = "host: bomberman\ntree: take_cuver\n"


def found(*words):
    return json.loads(studio("check", "--json", *words).stdout)


def test_a_good_file_passes(tmp_path):
    result = studio("check", write(tmp_path, "bot.yaml", GOOD))
    assert (result.exit_code, result.stdout) == (0, "Checked 1 file: no mistakes.\n")


def test_a_mistake_is_shown_with_its_place_and_a_remedy(tmp_path):
    result = studio("check", write(tmp_path, "bot.yaml", TYPO))
    assert result.exit_code == 1
    assert "--> bot.yaml:2:7" in result.stdout
    assert "did you mean `take_cover`?" in result.stdout


def test_a_word_of_another_game_says_which_host_was_assumed(tmp_path):
    unnamed = studio("check", write(tmp_path, "bot.yaml", "tree:\n  selector: [graze, take_cuver]\n")).stdout
    assert unnamed.count("with no `host:`, the file is read as a bomberman bot") == 1
    assert "did you mean `take_cover`?" in unnamed
    named = studio("check", write(tmp_path, "named.yaml", "host: bomberman\ntree: graze\n")).stdout
    assert "`graze`" in named
    assert "no `host:`" not in named


def test_json_has_the_fixed_fields_and_nothing_else(tmp_path):
    result = studio("check", "--json", write(tmp_path, "bot.yaml", TYPO))
    (record,) = json.loads(result.stdout)
    assert "take_cuver" in record.pop("message")
    assert record == {
        "file": "bot.yaml",
        "line": 2,
        "column": 7,
        "severity": "error",
        "code": "unknown-action",
    }
    assert result.exit_code == 1


def test_a_warning_alone_does_not_fail(tmp_path):
    file = write(tmp_path, "bot.yaml", GOOD + "params: {unused: 1}\n")
    assert [record["severity"] for record in found(file)] == ["warning"]
    assert studio("check", file).exit_code == 0


def test_a_file_that_names_no_host_is_checked_for_the_one_that_would_play_it(tmp_path):
    assert found(write(tmp_path, "bot.yaml", "tree: take_cover\n")) == []


def test_a_folder_is_searched_in_depth_but_not_what_is_hidden_or_installed(tmp_path):
    for name in (
        "a.yaml",
        "deep/b.yml",
        ".github/c.yaml",
        "env/site-packages/e.yaml",
        "d.test.yaml",
        "notes.txt",
    ):
        write(tmp_path, f"bots/{name}", TYPO)
    assert [record["file"].replace("\\", "/") for record in found("bots")] == [
        "bots/a.yaml",
        "bots/d.test.yaml",
        "bots/deep/b.yml",
    ]


def test_a_mistake_in_a_shared_library_is_reported_once(tmp_path):
    write(tmp_path, "lib.yaml", "host: bomberman\ntrees: {hide: take_cuver}\n")
    for name in ("a.yaml", "b.yaml"):
        write(tmp_path, name, "host: bomberman\nuse: [lib.yaml]\ntree: hide\n")
    assert [(record["file"], record["line"]) for record in found(".")] == [("lib.yaml", 2)]


def test_the_bundled_behaviours_and_levels_have_no_mistakes():
    assert found(ROOT / "behaviours", ROOT / "game") == []


def test_levels_and_rules_are_known_by_their_keys_even_misspelt(tmp_path):
    write(tmp_path, "good.yaml", "fuse: 2s\n")
    write(tmp_path, "level.yaml", "name: ragged\nboard: |\n  #####\n  #1.2#\n  ####\n")
    write(tmp_path, "rules.yaml", "fuze: 2s\n")
    assert [(record["file"], record["line"]) for record in found(".")] == [
        ("level.yaml", 5),
        ("rules.yaml", 1),
    ]
    assert "did you mean `fuse`?" in studio("check", "rules.yaml").stdout


@pytest.mark.parametrize("content", [b"", b"\xff\xfe\x00", b"- a list\n", b"tree: [\n", b"zzz: 1\n"])
def test_a_file_of_no_kind_gets_a_diagnostic(tmp_path, content):
    (tmp_path / "odd.yaml").write_bytes(content)
    assert {(record["file"], record["severity"]) for record in found("odd.yaml")} == {("odd.yaml", "error")}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["nothing.yaml"], "no file or folder called `nothing.yaml`"),
        (["."], "there is no YAML file in `.`"),
        ([".", "--host", "chess"], "no host called `chess`"),
        ([".", "--host", "json:loads"], "not a Host"),
        ([".", "--host", "no_such_module:host"], "cannot import"),
    ],
)
def test_a_wrong_call_exits_with_2_and_leaves_standard_output_empty(words, cause):
    result = studio("check", "--json", *words)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_a_host_is_found_in_the_current_folder(tmp_path):
    module = "from behave_studio import Host\nhost = Host('yard')\n@host.action\ndef bark(me): ...\n"
    write(tmp_path, "my_yard.py", module)
    write(tmp_path, "dog.yaml", "tree: bakr\n")
    result = studio_process("check", "dog.yaml", "--host", "my_yard:host", cwd=tmp_path)
    assert result.returncode == 1
    assert "did you mean `bark`?" in result.stdout


def test_a_plug_in_that_cannot_be_imported_troubles_only_its_own_files(tmp_path, monkeypatch):
    write(tmp_path, "site/broken-1.dist-info/METADATA", "Name: broken\nVersion: 1\n")
    write(tmp_path, "site/broken-1.dist-info/entry_points.txt", "[behave_studio.hosts]\nbroken = gone:host\n")
    monkeypatch.syspath_prepend(tmp_path / "site")
    assert [each["code"] for each in found(write(tmp_path, "bot.yaml", TYPO))] == ["unknown-action"]
    (mistake,) = found(write(tmp_path, "other.yaml", "host: broken\ntree: idle\n"))
    assert (mistake["line"], mistake["message"]) == (
        1,
        "cannot import the host `broken`: No module named 'gone'",
    )


def test_a_joined_emoji_is_shown_as_written(tmp_path):
    family = "\U0001f469\u200d\U0001f467"
    assert family in studio("check", write(tmp_path, "bot.yaml", f"tree: take_cuver  # {family}\n")).stdout
