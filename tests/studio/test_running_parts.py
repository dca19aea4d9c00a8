"""Which drawn part each running part is, while the text is edited."""

import pytest

from behave_bomberman import host
from behave_studio import load
from behave_studio.explain.naming import family_of
from behave_studio.language.storage.reading import reading_unsaved
from behave_studio.studio.server.document.identity import PartIds, walk_parts
from behave_studio.studio.server.document.running_parts import running_parts
from behave_studio.studio.server.document.view import view_of

BOT = """\
use: library.yaml
description: "\N{BOMB} counts twice in the page"
tree:
  selector:
    - {name: first, rest: }
    - &nap {wait: 2s, when: in_danger}
    - sequence: [rest, *nap]
"""


@pytest.fixture
def drawn_as(folder):
    (folder / "library.yaml").write_text("trees:\n  rest: {log: resting}\n")
    (folder / "bot.yaml").write_text(BOT, encoding="utf-8")
    version = load(folder / "bot.yaml", host)

    def drawn_as(name, text):
        """The key path of each running part, the key paths of those edited, and the whole answer."""
        with reading_unsaved(lambda path: text.encode() if path == folder / name else None):
            PartIds().assign(top := view_of(folder / name, text, (), host).top)
        found = running_parts(version, folder / name, top, lambda path: None)
        paths = {
            part.id: "/".join(map(str, part.path)).removeprefix("tree/selector/") for part in walk_parts(top)
        }
        assert len(found.ids) == len(family_of(version).parts)
        return [paths.get(each) for each in found.ids], [paths[each] for each in found.edited], found

    return drawn_as


def test_each_part_is_found_where_it_is_drawn_and_an_alias_where_it_is_used(drawn_as):
    paths, edited, _ = drawn_as("bot.yaml", BOT)
    assert (paths, edited) == (["tree", "0", None, "1", "2", "2/sequence/0", None, "2/sequence/1"], [])


def test_a_librarys_node_stands_for_each_of_its_calls(drawn_as):
    paths, _, found = drawn_as("library.yaml", "trees:\n  rest: {log: resting}\n")
    assert [found.calls[index] for index, path in enumerate(paths) if path == "trees/rest"] == [1, 5]


def test_a_moved_part_is_followed_an_edited_one_is_marked_and_a_replaced_one_is_lost(drawn_as):
    text = BOT.replace("    - {name: first, rest: }\n", "    - no_such_word\n    - chase\n").replace(
        "2s", "3s"
    )
    paths, edited, _ = drawn_as("bot.yaml", text)
    assert (paths[1], paths[3], paths[5]) == (None, "2", "3/sequence/0")
    assert sorted(edited) == ["2", "3/sequence/1"]


def test_a_file_that_the_bot_was_not_made_from_has_none_of_its_parts(drawn_as, folder):
    (folder / "other.yaml").write_text(BOT, encoding="utf-8")
    paths, _, found = drawn_as("other.yaml", BOT)
    assert (set(paths), found.runs_file) == ({None}, False)
