import io
import os
import stat

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

from behave_studio import BehaviourError, load
from behave_studio.language.editing import set_param, set_preset
from toy_race import host

TREE = "tree: idle\n"
PARENT = "params: {a: {default: 1, min: 0, max: 9}, b: 2}\npresets: {p: {a: 3, b: 4}}\n" + TREE


def bot(folder, text, name="bot.yaml"):
    (folder / name).write_bytes(text.encode())
    return load(folder / name, host)


def text_of(folder):
    return (folder / "bot.yaml").read_bytes().decode()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("params:\n    a:   1  # é\n", "params:\n    a:   5  # é\n"),
        ("params: {a: {min: 0, default: '1' }}\n", "params: {a: {min: 0, default: 5 }}\n"),
        ("params: {a: 300ms}\n", "params: {a: 5000ms}\n"),
        ("params:\n  a: >\n    1\n\n", "params:\n  a: 5\n\n"),
        ("params: {b: &x 1, a: *x}\n", "params: {b: &x 1, a: 5}\n"),
        ("params: {a: &x 1, b: *x, c: *x}\n", "params: {a: 5, b: &x 1, c: *x}\n"),
        ("params: {b: &x {default: 1}, a: *x}\n", "params: {b: &x {default: 1}, a: {<<: *x, default: 5}}\n"),
        (
            "params:\n  a: &x\n    default: 1\n  b: {<<: *x}\n",
            "params:\n  a:\n    default: 5\n  b: {<<: &x {default: 1}}\n",
        ),
        ("extends: parent.yaml\n", "extends: parent.yaml\nparams:\n  a: 5\n"),
        ("extends: parent.yaml\nparams: # none\n", "extends: parent.yaml\nparams: # none\n  a: 5\n"),
        ("extends: parent.yaml\nparams: {a: 2}", "extends: parent.yaml\nparams: {a: 5}"),
        ("extends: parent.yaml\nparams: {b: 2,}", "extends: parent.yaml\nparams: {b: 2, a: 5,}"),
    ],
)
def test_a_default_is_set_with_the_least_change(tmp_path, before, after):
    bot(tmp_path, PARENT, "parent.yaml")
    set_param(bot(tmp_path, TREE + before), "a", 5)
    assert (text_of(tmp_path), (tmp_path / "parent.yaml").read_text()) == (TREE + after, PARENT)


def test_an_inherited_preset_keeps_its_other_values(tmp_path):
    bot(tmp_path, PARENT, "parent.yaml")
    edited = set_param(bot(tmp_path, "extends: parent.yaml\n"), "a", 5, preset="p")
    assert edited.definitions.presets == {"p": {"a": 5, "b": 4}}


def test_a_preset_keeps_the_comments_between_its_values(tmp_path):
    text = TREE + "params: {a: 1, b: 2}\npresets:\n p:\n  a: 1.0 # one\n  # two\n  b: 2\n"
    set_preset(bot(tmp_path, text), "p", {"a": 1, "b": 7})
    assert text_of(tmp_path) == text.replace("  b: 2", "  b: 7")


@pytest.mark.parametrize("words", ["", "no", "3", "a, b: #c", 'it\'s "so"\n', "é\x1b", "null", "*x"])
def test_any_text_reads_back_as_it_was_given(tmp_path, words):
    edited = set_param(bot(tmp_path, TREE + "params: {a: {default: x, type: text}}"), "a", words)
    assert edited.definitions.params["a"].default == words


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (("a", 10), "out-of-range"),
        (("a", "fast"), "wrong-type"),
        (("z", 1), "unknown-param"),
        (("a", 1, "q"), "unknown-preset"),
    ],
)
def test_an_edit_that_would_not_load_is_refused(tmp_path, arguments, code):
    with pytest.raises(BehaviourError, match=code):
        set_param(bot(tmp_path, PARENT), *arguments)
    assert text_of(tmp_path) == PARENT


def test_a_file_saved_since_it_was_loaded_is_left_alone(tmp_path):
    stale = bot(tmp_path, PARENT)
    bot(tmp_path, PARENT + "# mine\n")
    with pytest.raises(BehaviourError, match="file-changed"):
        set_param(stale, "a", 5)
    assert text_of(tmp_path) == PARENT + "# mine\n"


def test_a_write_that_fails_leaves_the_file_whole_and_no_litter(tmp_path, monkeypatch):
    def full_disk(handle):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(BehaviourError, match="No space left"):
        set_param(bot(tmp_path, PARENT), "a", 5)
    assert [file.read_text() for file in tmp_path.iterdir()] == [PARENT]


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX links and modes")
def test_a_link_stays_a_link_and_the_mode_is_kept(tmp_path):
    bot(tmp_path, PARENT)
    (tmp_path / "bot.yaml").chmod(0o664)
    (link := tmp_path / "link.yaml").symlink_to("bot.yaml")
    set_param(load(link, host), "b", 5)
    assert link.is_symlink()
    assert (text_of(tmp_path), stat.S_IMODE(link.stat().st_mode)) == (PARENT.replace("b: 2", "b: 5"), 0o664)


NUMBERS = st.integers(0, 36).map(lambda quarters: quarters / 4)
PARAMS = st.sampled_from("abc")
VALUES = st.dictionaries(PARAMS, NUMBERS)


@st.composite
def files(draw):
    """Any layout of one bot. An object that is used twice is dumped as an anchor and an alias."""
    declarations = draw(st.lists(NUMBERS | NUMBERS.map(lambda n: {"default": n, "max": 9}), min_size=1))
    presets = draw(st.lists(VALUES | st.none(), min_size=1, max_size=2))
    sections = {"tree": "idle", "params": {name: draw(st.sampled_from(declarations)) for name in "abc"}}
    sections["memory"] = {"m": draw(st.sampled_from(declarations))}
    if draw(st.booleans()):
        sections["presets"] = draw(
            st.none() | st.dictionaries(st.sampled_from("pq"), st.sampled_from(presets))
        )
    yaml, out = YAML(typ="safe", pure=True), io.StringIO()
    yaml.sort_base_mapping_type_on_output = False
    yaml.default_flow_style = draw(st.sampled_from([False, False, None, True]))
    yaml.indent(mapping=draw(st.integers(2, 6)))
    yaml.dump(dict(draw(st.permutations(list(sections.items())))), out)
    text = out.getvalue().replace(": null\n", draw(st.sampled_from([":\n", ": ~\n"])))
    text = text.replace("\n", draw(st.sampled_from(["\n", "  # é\n", "\n\n# note\n"])))
    text = text.rstrip() if draw(st.booleans()) else text
    return draw(st.sampled_from(["", "\ufeff"])) + text.replace("\n", draw(st.sampled_from(["\n", "\r\n"])))


def meaning(behaviour):
    found = behaviour.definitions
    variables = {name: (each.default, each.max) for name, each in {**found.params, **found.memory}.items()}
    return variables, {name: dict(values) for name, values in found.presets.items()}


def is_within(few, many):
    rest = iter(many)
    return all(character in rest for character in few)


@settings(max_examples=60)
@given(files(), st.sampled_from(["default", "in preset", "preset"]), PARAMS, NUMBERS, VALUES)
def test_an_edit_changes_what_was_asked_and_nothing_else(tmp_path_factory, text, kind, name, value, values):
    folder = tmp_path_factory.mktemp("edit")
    behaviour = bot(folder, text)
    variables, presets = meaning(behaviour)
    drops_values = False
    if kind == "default":
        variables[name] = (value, variables[name][1])
        edited = set_param(behaviour, name, value)
    elif kind == "in preset" and "p" in presets:
        presets["p"][name] = value
        edited = set_param(behaviour, name, value, "p")
    else:
        drops_values = not presets.get("p", {}).keys() <= values.keys()
        presets["p"] = values
        edited = set_preset(behaviour, "p", values)

    after = text_of(folder)
    assert meaning(load(folder / "bot.yaml", host)) == meaning(edited) == (variables, presets)
    assert after.startswith("\ufeff") == text.startswith("\ufeff")
    assert after.count("\r\n") == after.count("\n") * ("\r\n" in text)
    if not drops_values and "&" not in text:
        assert is_within([c for c in text.replace("null", "") if c not in "0123456789.~"], after)
