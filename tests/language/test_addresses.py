"""A part's path outlasts edits to its siblings, and `successors` follows the part through other edits."""

import json
from random import Random

import pytest

from behave_studio.language.addresses import current_path, pair_by_keys, successors
from behave_studio.language.program import Node, State, Transition, walk
from language_support import behaviour


@pytest.fixture
def tree(tmp_path):
    return lambda text: behaviour(tmp_path, f"tree: {text}\n")


def sibling(number):
    """Many share a kind or an action, but no two numbers give the same node."""
    say = {"say": f"word {number}"}
    return [
        say,
        {"work": None, "when": f"x > {number}"},
        {"sequence": [say, "work"]},
        {"sequence": ["work", "idle"], "when": f"x > {number}"},
        {"sequence": ["work"], "name": f"step{number}"},
        {"if": f"x > {number}", "then": "work", "else": "work"},
        {"machine": {"states": {f"first{number}": {"do": "work"}, "second": None}}},
    ][number % 7]


def paths_by_number(tree, numbers):
    root = tree(json.dumps({"selector": [sibling(number) for number in numbers]})).root
    return {number: [part.path for part in walk(n)] for number, n in zip(numbers, root.children, strict=True)}


@pytest.mark.parametrize("seed", range(8))
def test_inserting_deleting_and_reordering_siblings_changes_no_other_path(tree, seed):
    random = Random(seed)
    before, after = (paths_by_number(tree, random.sample(range(21), 14)) for _ in range(2))
    kept = before.keys() & after.keys()
    assert {number: before[number] for number in kept} == {number: after[number] for number in kept}
    every_path = [path for paths in (before | after).values() for path in paths]
    assert len(set(every_path)) == len(every_path)


def test_transitions_to_one_state_keep_their_paths_when_reordered(tmp_path):
    def paths(*causes):
        listed = ", ".join(f"{{to: two, when: {cause}}}" for cause in causes)
        bot = behaviour(tmp_path, f"machine: {{states: {{one: {{transitions: [{listed}]}}, two: }}}}")
        return {part.label: part.path for part in walk(bot.root) if isinstance(part, Transition)}

    assert paths("a", "b").items() < paths("x > 1", "b", "a").items()


@pytest.mark.parametrize(
    ("group", "edited"),
    [
        ("{name: plan, sequence: [work, idle]}", "{name: plan, sequence: [fail, work]}"),
        ("{when: a, sequence: [work, idle]}", "{when: a, sequence: [fail, work]}"),
        ("{sequence: [work, idle]}", "{sequence: [work, fail, succeed]}"),
        ("{say: hi, when: x>1}", "{when: x > 1, say: 'hi'}"),
    ],
)
def test_a_path_outlasts_edits_below_it_and_changes_of_layout(tree, group, edited):
    before, after = (tree(f"{{selector: [{each}]}}").root.children[0] for each in (group, edited))
    assert before.path == after.path


def test_groups_that_start_alike_keep_their_paths_when_reordered(tree):
    before, after = tree("[[work, idle], [work, fail]]"), tree("[[work, fail], [work], [work, idle]]")
    assert [child.path for child in before.root.children] == [c.path for c in after.root.children[::-2]]


def test_paths_are_the_same_in_every_process_and_release(tree):
    machine = "{machine: {states: {one: {do: work, transitions: [{to: one, after: 1s}]}}}}"
    bot = tree(f"[work, work, {{name: plan, if: a, then: idle}}, {machine}]")
    assert [part.path for part in walk(bot.root)] == [
        "sequence",
        "sequence/work~4ecf",
        "sequence/work~4ecf#2",
        "sequence/@plan",
        "sequence/@plan/then:idle",
        "sequence/machine~e480",
        "sequence/machine~e480/",
        "sequence/machine~e480//one",
        "sequence/machine~e480//one/do:work",
        "sequence/machine~e480//one/->one~5633",
    ]


def moves(old, new):
    """For each child of the old root, its index under the new root."""
    found, places = successors(old, new), {child.path: n for n, child in enumerate(new.root.children)}
    return [places.get(found.get(child.path)) for child in old.root.children]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("[say: a, say: b]", "[say: c, say: a, say: b]", [1, 2]),
        ("[say: a, say: b]", "[say: b]", [None, 0]),
        ("[say: a, idle, say: b]", "[say: new, say: a, idle, say: edited]", [1, 2, 3]),
        ("[fail, work, idle, work]", "[work, fail, work, idle, work]", [1, 2, 3, 4]),
        ("[fail, work, idle, work]", "[fail, idle, work]", [0, None, 1, 2]),
        ("[work, idle]", "[work, fail, work, idle]", [2, 3]),
        ("[work, work]", "[work: other, work]", [0, 1]),
        ("[[say: a, work], [say: b, idle]]", "[[fail], [say: c, idle], [say: a, fail]]", [2, 1]),
        ("[{name: old, say: a}, say: b]", "[say: c, say: b, {name: new, say: a}]", [2, 1]),
        ("[work, idle]", "{selector: [work, idle]}", [0, 1]),
        ("[work, idle]", "[fail, idle]", [None, 1]),
    ],
)
def test_successors_follow_edited_nodes_and_tell_twins_by_their_neighbours(tree, old, new, expected):
    assert moves(tree(old), tree(new)) == expected


def test_successors_follow_a_wrapped_node_and_a_moved_or_renamed_state(tree):
    old = tree("{machine: {states: {one: {do: [say: a, work]}, two: {do: idle}, three: {do: fail}}}}")
    new = tree(
        "{machine: {states: {one: {do: [say: a, {selector: [work]}]}, outer: {states: {two: }}, "
        "renamed: {do: fail}}}}"
    )
    parts = {part.path: part for bot in (old, new) for part in walk(bot.root)}
    pairs = [(parts[before], parts[after]) for before, after in successors(old, new).items()]
    states = {before.name: after.name for before, after in pairs if isinstance(before, State)}
    assert states == {"": "", "one": "one", "two": "two", "three": "renamed"}
    assert ["selector" in b.path for a, b in pairs if isinstance(a, Node) and a.subject == "work"] == [True]


@pytest.mark.parametrize("seed", range(8))
def test_successors_pair_every_untouched_node_and_never_two_with_one(tree, seed):
    random = Random(seed)
    numbers = [random.sample(range(21), 10) for _ in range(2)]
    old, new = (tree(json.dumps([sibling(number) for number in each])) for each in numbers)
    found = successors(old, new)
    assert len(set(found.values())) == len(found)
    for number, child in zip(numbers[0], old.root.children, strict=True):
        assert number not in numbers[1] or all(found[part.path] == part.path for part in walk(child))
    assert successors(old, old) == {part.path: part.path for part in walk(old.root)}


def test_a_numbered_path_of_the_first_release_still_finds_its_state(tree):
    machine = "{machine: {states: {one: , two: }}}"
    bot = tree(f"{{parallel: [{machine}, work, {machine}, {{if: a, then: {machine}, else: {machine}}}]}}")
    states = [part.path for part in walk(bot.root) if isinstance(part, State) and part.name == "two"]
    released = ["machine", "machine#2", "if/machine", "if/machine#2"]
    assert [current_path(bot, f"parallel/{path}//two") for path in released] == states
    assert [current_path(bot, path) for path in states] == states
    assert current_path(bot, "parallel/machine#3//two") == "parallel/machine#3//two"


def test_each_key_pairs_in_order_what_the_keys_before_it_left():
    keys = (lambda word: word[1:] or None, lambda word: word[0])
    assert pair_by_keys(["a", "ax", "ay", "c"], ["az", "bx", "aw", "d"], keys) == {
        "ax": "bx",
        "a": "az",
        "ay": "aw",
    }


def test_successors_follow_an_edited_node_by_its_guard_past_a_new_sibling_of_its_kind(tree):
    old, new = tree("[{wait: 2s, when: a}]"), tree("[{wait: 5s}, {wait: 3s, when: a}]")
    assert successors(old, new)[old.root.children[0].path] == new.root.children[1].path
