"""A game's files count their own versions, whatever the language's is."""

import pytest
from pydantic import Field

from behave_studio import BehaviourError
from behave_studio.plugin import DataModel, PositionError, Source, read_file, read_position


class Rules(DataModel):
    format: int = Field(default=1, ge=1, le=2)


class PlainRules(DataModel):
    format: int = 2


class Position(DataModel):
    rules: Rules


@pytest.mark.parametrize("model", [Rules, PlainRules])
@pytest.mark.parametrize("version", [1, 2])
def test_a_game_reads_every_version_up_to_its_own(model, version):
    assert read_file(Source("rules.yaml", f"format: {version}"), model).format == version


@pytest.mark.parametrize("model", [Rules, PlainRules])
@pytest.mark.parametrize(
    ("version", "message"),
    [
        (3, "format `3` needs a newer Behave Studio, or a newer version of the game"),
        (0, "`format` should be from 1 to 2, not `0`"),
    ],
)
def test_any_other_version_is_the_only_mistake_reported(model, version, message):
    with pytest.raises(BehaviourError) as refusal:
        read_file(Source("rules.yaml", f"holograms: true\nformat: {version}"), model)
    assert [(found.line, found.message) for found in refusal.value.diagnostics] == [(2, message)]


def test_newer_rules_inside_a_position_are_refused_as_newer():
    with pytest.raises(PositionError) as refusal:
        read_position({"rules": {"format": "3"}}, Position)
    assert [(each.path, each.code) for each in refusal.value.mistakes] == [
        (("rules", "format"), "newer-format")
    ]
