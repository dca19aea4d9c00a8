"""A file is parsed a top-level key at a time, unless it has a `---`. Both ways must read it the same."""

from pathlib import Path
from random import Random

import pytest

from behave_studio import BehaviourError, load
from behave_studio.language.diagnostics import Report
from behave_studio.language.source import Source
from behave_studio.language.yaml.reader import read_yaml
from behave_studio.language.yaml.values import Entries, Items
from language_support import host, write

SAMPLE = (Path(__file__).parents[1] / "frozen" / "behaviour-1.yaml").read_text()
SLIPS = (*"\"'{}[]|>#:- \t\n", "\nkey: ", "\n  ", "&a ", "*a", "? ", "!x ", ": |+\n", ": >\n", "\n\n")


def outline(value):
    place = value.span[1:], value.range.text
    if isinstance(value, Entries):
        return place, [(outline(value.keys[key]), outline(inner)) for key, inner in value.values.items()]
    if isinstance(value, Items):
        return place, [outline(item) for item in value.items]
    return place, getattr(value, "text", None)


def reading_of(text):
    report = Report()
    try:
        return outline(read_yaml(Source("bot.yaml", text), report)), report.diagnostics()
    except BehaviourError as error:
        return error.diagnostics


@pytest.mark.parametrize("seed", range(4))
def test_any_edit_reads_the_same_in_sections_as_whole(seed):
    random, lines = Random(seed), SAMPLE.splitlines(keepends=True)
    for _ in range(25):
        text = "".join(lines[: random.randint(5, 40)])
        for _ in range(random.randint(1, 3)):
            at = random.choice(
                [random.randrange(len(text)), text.index("\n", random.randrange(len(text) - 1))]
            )
            text = text[:at] + random.choice(SLIPS) + text[at + random.randint(0, 1) :] + "\n"
        assert reading_of(f"# a\n{text}") == reading_of(f"---\n{text}"), text


@pytest.mark.parametrize(
    "text",
    [
        'description: "one\ntree: two"\n',
        "tree: [a,\nother: b]\n",
        "  indented: 1\ntree: a\n",
        "a: &shared [1]\nb: *shared\n",
        "a: |+\n  kept\n\nb: 1\n",
        "a: 1\na: 1\n",
        "a:\nb:\n- 1\nc:",
    ],
)
def test_what_runs_across_keys_reads_the_same(text):
    assert reading_of(f"# a\n{text}") == reading_of(f"---\n{text}")


def test_a_mistake_in_an_unchanged_section_moves_with_it(tmp_path):
    for above in (0, 3, 1):
        path = write(tmp_path, "description: a\n" + "\n" * above + "tree: serch\n")
        with pytest.raises(BehaviourError) as raised:
            load(path, host)
        assert [(found.line, found.column) for found in raised.value.diagnostics] == [(2 + above, 7)]
