"""Each node, state and transition knows its whole range: that text, parsed alone, is that part."""

import io
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

from behave_studio import load, registry
from behave_studio.language.diagnostics import Report
from behave_studio.language.loader import load_bundle
from behave_studio.language.program import Node, State, Transition, walk
from behave_studio.language.source import Source, span_at
from behave_studio.language.yaml.reader import read_yaml
from language_support import behaviour, host


def parsed(part):
    """By ruamel.yaml's own loader, at the column where it stands. A state keeps the braces around it."""
    (source, start, _), text = part.range, part.range.text
    if isinstance(part, State) and part.parent and source.text[:start].rstrip().endswith(("{", ",")):
        text = f"{{{text} }}"
    return YAML(typ="safe", pure=True).load(" " * (span_at(source, start).column - 1) + text)


def root_of(text):
    return load_bundle({"root": "bot.yaml", "files": {"bot.yaml": text}, "links": {}}, host).root


def texts(root, kind):
    return [part.range.text for part in walk(root) if isinstance(part, kind)]


def test_a_range_has_the_modifiers_but_not_the_dash_or_the_comments_around_it():
    items = "- when: a  # c\n  work:  # d\n\n  # e\n- [check: b , {idle: }]"
    root = root_of(f"name: é𝄞\ntree:  # a\n  # b\n{items}  # f\n# g\n")
    assert texts(root, Node) == [
        items,
        "when: a  # c\n  work:",
        "[check: b , {idle: }]",
        "check: b",
        "{idle: }",
    ]


def test_a_state_runs_from_its_name_to_its_last_key():
    one = "one:\n      transitions:\n        - to: two\n          when: >\n            a"
    root = root_of(f"machine:\n  states:\n    {one}\n\n    two:  # empty\n    'the end': {{}}\nname: x\n")
    assert texts(root, State)[1:] == [one, "two:", "'the end': {}"]
    assert texts(root, Transition) == ["to: two\n          when: >\n            a"]
    assert root.range.text == f"machine:\n  {root.chart.range.text}"


def test_a_part_written_elsewhere_has_its_range_there(tmp_path):
    behaviour(tmp_path, "trees:\n  rest: {wait: 1}", "lib.yaml")
    behaviour(tmp_path, "tree: fail", "inner.yaml")
    root = behaviour(tmp_path, "use: lib.yaml\ntree: [rest, behaviour: inner.yaml]").root
    assert [(Path(part.range.source.path).stem, part.range.text) for part in walk(root)][1:] == [
        ("bot", "rest"),
        ("lib", "{wait: 1}"),
        ("bot", "behaviour: inner.yaml"),
        ("inner", "fail"),
    ]


def test_an_alias_has_the_anchored_range_and_the_tree_knows_both_places():
    text = "tree:\n- &job  # shared\n  work: dig\n- *job\nmachine: {states: {<<: &all {a: }, b: *all, c}}"
    top = read_yaml(Source("bot.yaml", text), Report())
    first, alias = top.values["tree"].written
    assert (first.range.text, alias.range.text) == ("work: dig", "*job")
    assert (alias.target, first.anchor.aliases, first.anchor.start) == (first, [alias], text.index("&job"))
    ranges = top.values["machine"].values["states"].ranges
    assert {name: found.text for name, found in ranges.items()} == {"a": "a:", "b": "b: *all", "c": "c"}
    assert texts(root_of(text.partition("machine")[0]), Node)[1:] == ["work: dig", "work: dig"]


WORDS = st.sampled_from(["hi", "it's: #1", "é𝄞 x", "two\nlines", "a long text that is folded " * 3 + "over"])
LEAVES = st.sampled_from(["work", "fail"]) | st.one_of(
    WORDS.map(lambda words: {"say": words}),
    WORDS.map(lambda words: {"when": "a or b", "work": {"job": words}}),
    st.builds(lambda: {"timeout": 2, "work": None}),
)


def groups(nodes):
    children = st.lists(nodes, min_size=1, max_size=3)
    ways_out = st.lists(st.builds(lambda: {"when": "a", "to": "one"}), max_size=2)
    state = st.none() | st.fixed_dictionaries({"do": nodes, "transitions": ways_out})
    return st.one_of(
        children,
        st.fixed_dictionaries({"selector": children}, optional={"cooldown": st.just("1s")}),
        st.fixed_dictionaries({"if": st.just("a"), "then": nodes}, optional={"else": nodes}),
        st.builds(lambda one, two: {"machine": {"states": {"one": one, "two": two}}}, state, state),
    )


def written_parts(node):
    """What each part was written as, in the order of `walk`."""
    yield node
    keys = node if isinstance(node, dict) else {"selector": node} if isinstance(node, list) else {}
    for child in (*keys.get("selector", ()), *(keys[side] for side in ("then", "else") if side in keys)):
        yield from written_parts(child)
    if "machine" in keys:
        yield keys["machine"]
        for name, state in keys["machine"]["states"].items():
            yield {name: state}
            yield from (*written_parts(state["do"]), *state["transitions"]) if state else ()


@settings(max_examples=80)
@given(st.recursive(LEAVES, groups, max_leaves=8), st.data())
def test_the_text_of_a_range_parses_to_its_part_in_any_layout(tree, data):
    def any_of(*options):
        return data.draw(st.sampled_from(options))

    yaml, out = YAML(typ="safe", pure=True), io.StringIO()
    yaml.default_flow_style, yaml.width = any_of(False, None, True), any_of(30, 4000)
    yaml.sort_base_mapping_type_on_output = False
    yaml.indent(*any_of((2, 2, 0), (4, 4, 2), (3, 6, 4)))
    yaml.representer.ignore_aliases = lambda value: True
    yaml.dump({"description": "é𝄞", "tree": tree, "name": "last"}, out)
    text = out.getvalue().replace(": null\n", ":\n")
    if yaml.width == 4000 and "lines" not in text:
        text = text.replace("\n", any_of("  # note\n", "\n\n   # note\n"))
    parts = list(walk(root_of(text)))
    assert list(map(parsed, parts)) == list(written_parts(tree))
    assert not any(part.range.text.endswith((" ", "\n", "note")) for part in parts)


@pytest.mark.parametrize("name", ["bomberman", "ants"])
def test_every_range_of_the_bundled_bots_parses_and_holds_its_key(name):
    game = registry.installed_host(name)
    roots = [load(path, game).root for path in registry.bundled_behaviours(game).values()]
    parts = {part.range: part for root in roots for part in walk(root)}
    assert len(parts) > 20
    for found, part in parts.items():
        first, last = (span_at(found.source, index)[1:3] for index in (found.start, found.end))
        assert first <= part.span[1:3] < last
        assert parsed(part)
