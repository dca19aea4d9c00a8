"""A file as people really save it reads the same as a clean one, and no file gives a traceback."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from behave_studio import Agent, BehaviourError, Status, load
from behave_studio.registry import installed_host
from language_support import Body, Place, behaviour, errors_of, host, write

FROZEN = Path(__file__).parents[1] / "frozen"
SAMPLE = (FROZEN / "behaviour-1.yaml").read_text()
STORY = [
    *("enter busy", "hello world 1", ("down", 1), ("down", 1), "exit busy", "start search", "halt search"),
    *("enter busy", "hello world 2", ("down", 1), ("down", 1), "drawn", "drawn", "drawn", "exit busy"),
]


def story_of(path):
    agent = Agent(load(path, host), Body(), preset="hasty", strict=True)
    for tick in range(40):
        if tick == 2:
            agent.send("noise", where=Place("door"))
        if agent.tick(tick / 2) is not Status.RUNNING:
            break
    return agent.body.log


def saved(folder, data):
    write(folder, (FROZEN / "behaviour-1-library.yaml").read_text(), "behaviour-1-library.yaml")
    (folder / "bot.yaml").write_bytes(data)
    return folder / "bot.yaml"


def test_the_frozen_sample_of_format_1_plays_as_it_always_did():
    assert story_of(FROZEN / "behaviour-1.yaml") == STORY


FORMS = {
    "bom": lambda text: "\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "no final newline": str.rstrip,
    "document markers": lambda text: f"---\n{text}...\n",
    "yaml 1.1": lambda text: f"%YAML 1.1\n---\n{text}",
    "comments": lambda text: text.replace("\n", "  # note\n\n"),
    "indented": lambda text: re.sub("(?m)^", "   ", text),
    "quoted numbers": lambda text: re.sub(r": (\d+)([,}\n])", r": '\1'\2", text),
    "other booleans": lambda text: text.replace(": true", ": yes").replace(": false", ": False"),
    "spaced durations": lambda text: re.sub(r"(\d)(m?s)\b", r"\1 \2", text),
    "other alphabets": lambda text: text.replace("patience", "忍耐").replace("alert", "тревога"),
    "combining marks": lambda text: text.replace("patience", "धैर्य").replace("eager", "e\u0301ager"),
    "anchors": lambda text: text.replace("format: 1", "format: &one 1").replace("score: 1", "score: *one"),
    "merge keys": lambda text: text.replace(
        "{face: way, repeat: 2,", "{<<: {face: up, repeat: 2}, face: way,"
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_an_ordinary_form_reads_the_same(tmp_path, form):
    changed = FORMS[form](SAMPLE)
    assert changed != SAMPLE
    assert story_of(saved(tmp_path / "mappé 夹", changed.encode())) == STORY


def test_an_anchored_boolean_is_a_boolean(tmp_path):
    loaded = behaviour(tmp_path, "memory: {p: &on true, q: *on}\ntree: {check: p and q}")
    assert Agent(loaded, Body()).tick(0) is Status.SUCCESS


PIECES = re.findall(r"\w+|\s+|.", SAMPLE)
ODDITIES = [
    *"[]{}:,-&*!|>'\"#%@?\t\n\0\\",
    "",
    "null",
    "1e999",
    "<<: ",
    "&a ",
    "*a",
    "---",
    "\n  ",
    "- ",
    "é",
]
EDITS = st.lists(
    st.tuples(st.integers(0, len(PIECES) - 1), st.sampled_from([*ODDITIES, *sorted(set(PIECES))])),
    min_size=1,
    max_size=3,
)


@settings(derandomize=True, deadline=None, max_examples=250, database=None)
@given(EDITS)
def test_a_mutated_file_gives_diagnostics_or_plays_but_never_a_traceback(tmp_path_factory, edits):
    pieces = list(PIECES)
    for index, replacement in edits:
        pieces[index] = replacement
    text = "".join(pieces)
    try:
        loaded = load(saved(tmp_path_factory.getbasetemp() / "mutants", text.encode()), host)
    except BehaviourError as error:
        assert any(found.severity == "error" for found in error.diagnostics)
        assert all(
            1 <= found.line <= text.count("\n") + 2 and found.column >= 1 for found in error.diagnostics
        )
        assert "pydantic" not in str(error)
        return
    if loaded.root:
        agent = Agent(loaded, Body())
        assert all(agent.tick(now) in (Status.RUNNING, Status.SUCCESS, Status.FAILURE) for now in range(8))


@pytest.mark.parametrize("text", ['--- "\\UFFFFFFFF"', 'name: a\n---\n"\\U00110000"', 'name: "\\U00110000"'])
def test_an_impossible_escape_is_a_mistake_wherever_it_stands(tmp_path, text):
    assert [found.code for found in errors_of(write(tmp_path, text))] == ["yaml-syntax"]


@pytest.mark.parametrize(("first", "second"), [("yes", "no"), ("none", "true"), ("1", "2s")])
def test_a_choice_may_be_spelt_like_a_literal(tmp_path, first, second):
    text = f"""
        memory: {{vote: {{default: {first}, choices: [{first}, {second}]}}}}
        tree:
          - check: vote == {first} and ({second}) != vote
          - set: {{vote: {first} if a else {second}}}
          - say: now {{vote}}
    """
    agent = Agent(behaviour(tmp_path, text), Body())
    assert (agent.tick(0), agent.body.log) == (Status.SUCCESS, [f"now {second}"])


@pytest.mark.parametrize("name", ["champion.yaml", "lib/fighting.yaml"])
def test_a_copy_of_a_bundled_file_is_told_the_bundled_names_and_loads_with_them(tmp_path, name):
    game = installed_host("bomberman")
    text = (game.behaviours / name).read_text()
    with pytest.raises(BehaviourError) as raised:
        load(write(tmp_path, text), game)
    for found in raised.value.diagnostics:
        text = text.replace(found.message.split("`")[1], found.help.split("`")[1])
    copy, original = load(write(tmp_path, text), game), load(game.behaviours / name, game)
    assert copy.files[1:] == original.files[1:] != ()
