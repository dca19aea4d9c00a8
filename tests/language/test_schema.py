from pathlib import Path

import pytest
from jsonschema import Draft7Validator
from ruamel.yaml import YAML

from behave_studio import registry
from behave_studio.language.schema import behaviour_schema
from language_support import host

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
        "params: {n: [1]}",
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
