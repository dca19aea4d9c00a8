import json
from pathlib import Path

import pytest
from jsonschema import Draft7Validator, Draft202012Validator
from ruamel.yaml import YAML

from behave_studio import registry
from behave_studio.cli.schemas import schemas_by_kind
from behave_studio.language.schema import behaviour_schema
from language_support import behaviour, host

SCHEMA = behaviour_schema(host)
BUNDLED = [
    (name, path)
    for name in registry.host_names()
    for path in sorted(registry.installed_host(name).behaviours.rglob("*.yaml"))
    if not path.name.endswith(".test.yaml")
]


def complaints(schema, text):
    return [error.message for error in Draft7Validator(schema).iter_errors(YAML(typ="safe").load(text))]


def test_the_schema_is_itself_valid_and_accepts_every_key():
    Draft7Validator.check_schema(SCHEMA)
    assert complaints(SCHEMA, (Path(__file__).parents[1] / "frozen/behaviour-1.yaml").read_text()) == []


@pytest.mark.parametrize(("name", "path"), BUNDLED, ids=lambda value: getattr(value, "name", value))
def test_every_bundled_behaviour_fits_its_hosts_schema(name, path):
    assert complaints(behaviour_schema(registry.installed_host(name)), path.read_text()) == []


@pytest.mark.parametrize(
    "text",
    [
        "parms: {}",
        "format: 2",
        "params: {n: [[1]]}",
        "params: {n: {defualt: 1}}",
        "memory: {m: {type: plase}}",
        "tree: {work: {tikcs: 1}}",
        "tree: {work: {ticks: true}}",
        "tree: {say: }",
        "tree: {sequence: work}",
        "tree: {sequnce: [work]}",
        "tree: {if: a}",
        "tree: {work: , result: invrt}",
        "tree: {work: , timout: 2s}",
        "tree: {work: , say: hi}",
        "tree: {when: a}",
        "machine: {states: {s: {history: wide}}}",
        "machine: {states: {s: {transitions: [{when: a}]}}}",
        "maps: {m: {layers: [{weight: 1}]}}",
        "tree: work\nmachine: {states: {s: }}",
    ],
)
def test_the_schema_rejects_a_mistake(text):
    assert complaints(SCHEMA, text)


def test_the_schema_carries_the_hosts_own_help_and_arguments():
    bare, _, mapping = SCHEMA["definitions"]["node"]["anyOf"]
    assert mapping["properties"]["say"]["description"] == "Says something."
    assert list(mapping["properties"]["face"]["anyOf"][0]["properties"]) == ["way", "times"]
    assert "work" in [option.get("const") for option in bare["anyOf"]]


@pytest.mark.parametrize(
    "node",
    [
        {"sequence": ["work"], "reactive": "Yes"},
        {"selector": ["work"], "reactive": "FALSE", "name": True},
        {"<<": {"when": "a"}, "work": None},
        {"<<": [{"when": "a"}, {"timeout": 1}], "if": "b", "then": "work"},
        {"machine": {"states": {"s": {"<<": {"do": "work"}}}}},
    ],
)
def test_the_schema_accepts_what_loads_even_where_an_editor_leaves_merge_keys_in(tmp_path, node):
    assert behaviour(tmp_path, f"tree: {json.dumps(node)}".replace('"<<"', "<<")).root
    Draft7Validator(SCHEMA).validate({"tree": node})


@pytest.mark.parametrize(("word", "is_valid"), [("Yes", True), ("off", True), (True, True), ("maybe", False)])
def test_the_schema_of_a_data_file_takes_the_words_for_true_and_false(word, is_valid):
    schema = schemas_by_kind(registry.installed_host("ants"))["test"]
    test = {"position": {"ants": [{"at": [5, 5], "defending": word}]}}
    assert Draft202012Validator(schema).is_valid({"tests": {"it": test}}) == is_valid


def test_the_schema_accepts_a_bare_list_after_a_named_tree(tmp_path):
    text = (
        "trees: {pauses: {args: {times: [1]}, do: {for_each: times, do: {wait: it}}}}\ntree: {pauses: [2, x]}"
    )
    assert behaviour(tmp_path, text).root
    assert complaints(SCHEMA, text) == []
