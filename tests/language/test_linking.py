import json

import pytest

from behave_studio import Agent, BehaviourError, load
from behave_studio.language.loader import load_bundle
from language_support import Body, behaviour, errors_of, host, write

LIBRARY = """\
    params: {n: {default: 1, max: 9}}
    trees: {greet: {say: "hello {n}"}}
    """


def said(loaded, **options):
    agent = Agent(loaded, Body(), **options)
    agent.tick(0)
    return agent.body.log


@pytest.fixture
def folder(tmp_path):
    write(tmp_path, LIBRARY, "lib/common.yaml")
    write(tmp_path, "use: [lib/common.yaml]\npresets: {loud: {n: 9}}\ntree: greet", "parent.yaml")
    return tmp_path


def test_a_child_inherits_everything_but_the_name(folder):
    child = behaviour(folder, "extends: parent.yaml")
    assert (child.name, said(child), said(child, preset="loud")) == ("bot", ["hello 1"], ["hello 9"])


def test_an_entry_replaces_the_parents_wherever_it_is_used(folder):
    assert said(behaviour(folder, "extends: parent.yaml\ntrees: {greet: {say: hi}}")) == ["hi"]


def test_a_root_replaces_the_root(folder):
    text = "extends: parent.yaml\nmachine: {states: {s: {do: {say: own}}}}"
    assert said(behaviour(folder, text)) == ["own"]


@pytest.mark.parametrize("start", ["extends: parent.yaml", "use: [lib/common.yaml]\ntree: greet"])
def test_a_bare_value_changes_only_the_default(folder, start):
    assert said(behaviour(folder, f"{start}\nparams: {{n: 5}}")) == ["hello 5"]
    [error] = errors_of(write(folder, f"{start}\nparams: {{n: 50}}"))
    assert (error.code, error.file) == ("out-of-range", str(folder / "bot.yaml"))


def test_a_file_reached_twice_counts_once(folder):
    write(folder, "use: [common.yaml]\nparams: {n: 4}", "lib/tuned.yaml")
    text = "extends: parent.yaml\nuse: [lib/tuned.yaml, lib/../lib/common.yaml]"
    assert said(behaviour(folder, text)) == ["hello 4"]


def test_a_clash_with_a_library_names_both_places(folder):
    [error] = errors_of(write(folder, "use: [lib/common.yaml]\ntrees: {greet: idle}"))
    assert (error.file, error.line) == (str(folder / "bot.yaml"), 2)
    assert "common.yaml:2" in error.message


def test_using_a_file_with_a_root_is_an_error(folder):
    assert [error.code for error in errors_of(write(folder, "use: [parent.yaml]"))] == ["not-a-library"]


@pytest.mark.parametrize("broken", ["trees: {greet: sya}", "trees: {greet: [}"])
def test_a_mistake_in_a_library_is_reported_there_alone(folder, broken):
    library = write(folder, f"params: {{n: 1}}\n{broken}", "lib/common.yaml")
    errors = errors_of(write(folder, "extends: parent.yaml"))
    assert [(error.file, error.line) for error in errors] == [(str(library), 2)]


def test_a_failed_load_lists_the_files_it_looked_for(folder):
    with pytest.raises(BehaviourError) as raised:
        behaviour(folder, "use: [later.yaml]")
    assert str(folder / "later.yaml") in raised.value.files


def test_a_bundle_loads_with_its_files_gone(folder):
    bundle = json.dumps(behaviour(folder, "tree: {behaviour: parent.yaml, with: {n: 3}}").bundle)
    for file in folder.rglob("*.yaml"):
        file.unlink()
    assert said(load_bundle(json.loads(bundle), host)) == ["hello 3"]


def test_the_host_is_inherited_from_a_bundled_bot(tmp_path):
    assert load(write(tmp_path, "extends: dummy")).host.name == "bomberman"


@pytest.mark.parametrize(
    ("text", "code"), [("tree: idle", "missing-host"), ("host: os:system", "unknown-host")]
)
def test_a_file_can_name_only_an_installed_host(tmp_path, text, code):
    with pytest.raises(BehaviourError) as raised:
        load(write(tmp_path, text))
    assert [found.code for found in raised.value.diagnostics] == [code]
