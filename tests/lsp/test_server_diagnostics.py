import sys
from pathlib import Path

import pytest
from lsprotocol import types
from markdown_it import MarkdownIt
from pygls.workspace import PositionCodec

from behave_studio.cli.file_check import check_file
from behave_studio.cli.schemas import schemas_by_kind
from behave_studio.lsp.messages import Messages
from behave_studio.lsp.project import Project
from behave_studio.match.hosts import game_of
from behave_studio.registry import installed_host
from cli_support import ROOT
from lsp_support import new_project, place_cursor

BOT = "host: bomberman\nuse: [lib.yaml]\ntree: hide\n"


def codes(project):
    found = project.diagnostics().items()
    return {Path(path).name: [each.code for each in mistakes] for path, mistakes in found}


def test_an_edit_reaches_the_files_that_use_it_and_only_those(tmp_path):
    checked = []
    project = new_project(check=lambda path, host: checked.append(path.name) or check_file(path, host))
    (tmp_path / "lib.yaml").write_text("trees: {hide: take_cuver}")
    project.edit(str(tmp_path / "bot.yaml"), BOT)
    project.edit(str(tmp_path / "other.yaml"), "tree: idle")
    assert codes(project) == {"lib.yaml": ["unknown-action"]}
    checked.clear()
    project.edit(str(tmp_path / "lib.yaml"), "trees: {duck: take_cover}")
    assert codes(project) == {"bot.yaml": ["unknown-action"]}
    assert sorted(checked) == ["bot.yaml", "lib.yaml"]
    project.close(str(tmp_path / "lib.yaml"))
    assert codes(project) == {"lib.yaml": ["unknown-action"]}
    (tmp_path / "lib.yaml").write_text("trees: {hide: take_cover}")
    project.disk_changed()
    assert codes(project) == {}


@pytest.mark.parametrize(
    ("file", "right", "wrong"),
    [
        ("behaviours/bomberman/tests/dummy.test.yaml", "expect:", "expcet:"),
        ("game/behave_bomberman/levels/duel.yaml", "#", "?"),
        ("game/behave_bomberman/rules/default.yaml", "fuse", "fuze"),
        ("game/behave_ants/rules/default.yaml", "speed", "sped"),
    ],
)
def test_an_unsaved_test_level_or_rules_file_gets_what_check_would_give(tmp_path, file, right, wrong):
    text = (ROOT / file).read_text().split("\n", 1)[1].replace("../dummy.yaml", "dummy")
    path, project = tmp_path / (ROOT / file).name, new_project()
    path.write_text(text)
    project.edit(str(path), text.replace(right, wrong))
    found = project.diagnostics()[str(path)]
    path.write_text(text.replace(right, wrong))
    assert found == list(check_file(path, None))


@pytest.mark.parametrize(
    "text",
    ["name: CI\non: push\njobs: {a: [", "host: db.local\nport: 1", "- a\n- b", "", "name: x\ndescription: y"],
)
def test_yaml_that_is_not_ours_gets_no_noise(tmp_path, text):
    project = new_project()
    project.edit(str(tmp_path / "any.yaml"), text)
    assert codes(project) == {}


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("tree: " + "[" * 100_000, "limit"),
        ("tree:\n  " + "- " * 400, "limit"),
        ("tree: idle\n#" + "x" * 140_000, "limit"),
        ("tree: \ud800", "not-utf8"),
    ],
    ids=["flow", "block", "long", "surrogate"],
)
def test_text_past_a_limit_is_refused_as_check_refuses_it(tmp_path, text, code):
    project = new_project()
    project.completions(*place_cursor(project, tmp_path / "bot.yaml", text + "§"))
    assert codes(project) == {"bot.yaml": [code]}


def test_a_file_cannot_have_a_module_imported(tmp_path, monkeypatch):
    (tmp_path / "planted.py").write_text("host = None")
    monkeypatch.syspath_prepend(tmp_path)
    project = new_project()
    project.completions(*place_cursor(project, tmp_path / "bot.yaml", "host: planted:host\ntree: idle§"))
    assert codes(project) == {"bot.yaml": ["unknown-host"]}
    assert "planted" not in sys.modules


def test_a_fault_in_a_hosts_code_is_shown_on_the_file(tmp_path):
    project = new_project(check=lambda path, host: 1 / 0)
    project.edit(str(tmp_path / "bot.yaml"), BOT)
    assert codes(project) == {"bot.yaml": ["check-failed"]}


def test_a_designers_text_stays_text_in_a_hover(tmp_path):
    words = "# <img src=x> [a](b) *c* `d` &amp; \\"
    project = new_project()
    text = f"params:\n  _x§_: {{default: 1, description: '{words}'}}"
    found = project.name_at(*place_cursor(project, tmp_path / "bot.yaml", text))
    hover = Messages(PositionCodec(), {}, {}).hover(*found, as_markdown=True)
    paragraphs = [token.children for token in MarkdownIt().parse(hover.contents.value) if token.children]
    assert "_x_" in [part.content for part in paragraphs[0]]
    assert [(part.type, part.content) for part in paragraphs[1]] == [("text", words)]


@pytest.mark.parametrize(("encoding", "start"), [("utf-16", 21), ("utf-8", 26), ("utf-32", 20)])
def test_positions_count_a_bom_and_wide_characters_as_the_editor_does(tmp_path, encoding, start):
    path, project = str(tmp_path / "bot.yaml"), new_project()
    project.edit(path, "\ufefftree: [log: é😀ab, 'idel']\r\n")
    messages = Messages(PositionCodec(encoding), project.texts, {})
    [fix] = messages.fixes(*project.diagnostics()[path])
    [[edit]] = fix.edit.changes.values()
    assert (edit.range.start.character, edit.range.end.character, edit.new_text) == (start, start + 4, "idle")
    assert messages.place(path, types.Position(0, start)) == (1, 20)


def test_a_game_whose_schemas_are_empty_still_gets_checks_and_completion(tmp_path, monkeypatch):
    host = installed_host("bomberman")
    monkeypatch.setattr(
        type(game_of(host)), "schemas", lambda self: {"level": {}, "rules": {}, "position": {}}
    )
    project = Project(host, lambda: host, check_file, schemas_by_kind)
    place = place_cursor(project, tmp_path / "bot.yaml", "tree: take_c§")
    assert codes(project) == {"bot.yaml": ["unknown-action"]}
    assert "take_cover" in [offer.text for offer in project.completions(*place)]


def test_a_line_separator_in_a_comment_hides_no_file_and_moves_no_mistake(tmp_path):
    project = new_project()
    project.edit(str(tmp_path / "bot.yaml"), "# a\u2028b: 1\x85c: 2\ntree:\twrok\t# d")
    [[found]] = project.diagnostics().values()
    assert (found.code, found.line, found.column) == ("unknown-action", 2, 7)
