"""White space and colons that YAML 1.2 allows read the same in every format, and move no position."""

import re
from pathlib import Path

import pytest

from behave_bomberman.rules.level import Level
from behave_studio import BehaviourError
from behave_studio.language.data import plain, read_data
from behave_studio.language.diagnostics import Report
from behave_studio.language.source import Source
from behave_studio.language.yaml.reader import read_yaml

FROZEN = Path(__file__).parents[1] / "frozen"
SAMPLES = ["behaviour-1.yaml", "scenarios-1.test.yaml", "bomberman-level-1.yaml", "ants-rules-1.yaml"]
KEY_LINE = r"(?m)^([ -]*\w+:.*)$"
FORMS = {
    "tab after a colon": lambda text: re.sub(r"(?m)^([ -]*\w+): ", r"\1:\t", text),
    "tab after a dash": lambda text: re.sub(r"(?m)^( *-) ", r"\1\t", text) + "\t\n",
    "tab at a line's end": lambda text: re.sub(KEY_LINE, r"\1\t", text),
    "tab before a comment": lambda text: "\t# top\n" + re.sub(KEY_LINE, r"\1\t# note", text),
    "line separators in a comment": lambda text: re.sub(KEY_LINE, "\\1 # a\u2028b: [\u2029c\x85d", text),
}


def read(text):
    report = Report()
    top = read_yaml(Source("file.yaml", text), report)
    report.raise_errors()
    return top


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("form", FORMS)
def test_a_form_changes_no_value_and_moves_no_key(form, name):
    text = (FROZEN / name).read_text()
    clean, changed = read(text), read(FORMS[form](text))
    assert changed.span.source.text != text
    assert plain(changed) == plain(clean)
    added = changed.span.line - clean.span.line
    places = [(value.span.line + added, value.span.column) for value in clean.walk()]
    assert [value.span[1:3] for value in changed.walk()] == places


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("{drop_bomb:, when: x}", {"drop_bomb": None, "when": "x"}),
        ("{when: x, drop_bomb:}", {"when": "x", "drop_bomb": None}),
        ("{drop_bomb :, 'go':,}", {"drop_bomb": None, "go": None}),
        ("[idle:, work:]", [{"idle": None}, {"work": None}]),
        ("{sequence:[a], go:{to: b}}", {"sequence": ["a"], "go": {"to": "b"}}),
        ("{log: note:, at: 1:30, b: c:}", {"log": "note:", "at": "1:30", "b": "c:"}),
        ("{a:\tb,\tc: d\t}", {"a": "b", "c": "d"}),
        ("a\tand b", "a\tand b"),
        ("'a\t#\u2028b\x85'", "a\t#\u2028b\x85"),
        ("|\t# c\n  a\tb\t\n  \tc\u2029d\n", "a\tb\t\n\tc\u2029d\n"),
        ("a\t\n\t\n\t# c\n", "a"),
        ("a\u2028\n", "a"),
    ],
)
def test_a_value_reads_as_yaml_says(text, value):
    assert plain(read(f"key: {text}")) == {"key": value}


def test_a_key_with_a_bare_colon_has_its_own_range():
    entries = read("a: {drop_bomb:, when: x}").values["a"]
    assert (entries.keys["drop_bomb"].range.text, entries.ranges["drop_bomb"].text) == (
        "drop_bomb",
        "drop_bomb:",
    )


@pytest.mark.parametrize("row", ["\t#...#", "\t1...2"])
def test_a_row_of_a_level_that_is_indented_with_a_tab_is_not_dropped(row):
    with pytest.raises(BehaviourError) as raised:
        read_data(Source("level.yaml", f"board: |\n  #####\n{row}\n  #####\n"), Level)
    assert [(each.code, each.line, each.column) for each in raised.value.diagnostics] == [
        ("tab-indent", 3, 1)
    ]


def test_a_description_may_be_left_empty_as_in_a_behaviour():
    assert read_data(Source("level.yaml", "description:\nboard: '1.2'"), Level).value.description == ""
