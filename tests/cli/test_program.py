import json

import jsonschema
import pytest

from cli_support import ROOT, studio, studio_process
from match_support import write


def test_with_no_arguments_it_lists_the_commands():
    result = studio()
    assert result.exit_code == 0
    assert all(command in result.stdout for command in ("play", "check", "arena", "schema"))


def test_an_unknown_command_is_a_wrong_call():
    assert studio("chek").exit_code == 2


@pytest.mark.parametrize(
    "words", [["check", "rash.yaml"], ["arena", "rash.yaml", "dummy", "--rounds", 1]], ids=["check", "arena"]
)
def test_commands_with_no_window_load_no_pygame(tmp_path, words):
    write(tmp_path, "rash.yaml", "tree: drop_bomb\n")
    result = studio_process(*words, cwd=tmp_path, python_options=("-X", "importtime"))
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in result.stderr.splitlines()}
    assert result.returncode == 0
    assert "ruamel" in imported
    assert "pygame" not in imported


def test_the_schemas_in_the_repository_are_valid_and_fresh(tmp_path):
    def schemas_in(folder):
        return {file.name: json.loads(file.read_bytes()) for file in folder.iterdir()}

    assert studio("schema").exit_code == 0
    fresh = schemas_in(tmp_path / "schemas")
    for schema in fresh.values():
        jsonschema.validators.validator_for(schema).check_schema(schema)
    assert "bomberman.schema.json" in fresh
    is_fresh = fresh == schemas_in(ROOT / "schemas")
    assert is_fresh, "schemas/ is stale: run `python3 run.py schema`"


def test_a_schema_for_ones_own_host_has_its_actions(tmp_path):
    studio("schema", "out", "--host", "toy_race:host")
    assert '"jog"' in (tmp_path / "out/race.schema.json").read_text()


def test_a_folder_that_cannot_be_written_is_a_wrong_call(tmp_path):
    result = studio("schema", write(tmp_path, "taken", "mine"))
    assert (result.exit_code, (tmp_path / "taken").read_text()) == (2, "mine")
    assert "cannot write" in result.stderr
