"""The frozen samples are whole, and stand alone. Each format's own tests check what its sample means."""

import json
import shutil
from pathlib import Path

import pytest
from ruamel.yaml import YAML

import team_support
from behave_studio import Agent, Host, Status, Team, load
from behave_studio.cli.schemas import schemas_by_kind
from behave_studio.language.schema import behaviour_schema
from behave_studio.registry import installed_host
from cli_support import studio
from language_support import Body, Place, host

FROZEN = Path(__file__).parent / "frozen"
SAMPLES = {
    ("bomberman", "level"): "bomberman-level-*",
    ("bomberman", "rules"): "bomberman-rules-*",
    ("bomberman", "test"): "scenarios-*.test.yaml",
    ("ants", "level"): "ants-level-*",
    ("ants", "rules"): "ants-rules-*",
    ("ants", "test"): "*scenarios-*.test.yaml",
}


def parts_of(data):
    yield data
    for inner in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
        yield from parts_of(inner)


def keys_left_out(schema, pattern):
    parts = [part for file in FROZEN.glob(pattern) for part in parts_of(YAML(typ="safe").load(file))]
    written = {key for part in parts for key in (part if isinstance(part, dict) else [str(part)])}
    forms = [part for part in parts_of(schema) if isinstance(part, dict) and part.get("type")]
    keys = {key for form in forms for key in form.get("properties", ())}
    assert "format" in keys
    return keys - written


def test_the_behaviours_hold_every_key_of_the_language():
    assert keys_left_out(behaviour_schema(Host("bare")), "behaviour-*") == set()


@pytest.mark.parametrize(("name", "kind"), SAMPLES)
def test_a_games_samples_hold_every_key_of_their_format(name, kind):
    game = installed_host(name)
    schemas = schemas_by_kind(game)
    # A test can also hold the host's words, and rules, which have samples of their own.
    elsewhere = {*game.senses, *game.actions, *schemas["rules"]["properties"]} if kind == "test" else set()
    assert keys_left_out(schemas[kind], SAMPLES[name, kind]) - elsewhere == set()


def test_the_behaviour_that_extends_and_runs_another_plays_as_it_always_did():
    agent = Agent(load(FROZEN / "behaviour-1-heir.yaml", host), Body(), strict=True)
    statuses = [agent.tick(tick / 2) for tick in range(4)]
    assert statuses == [Status.RUNNING] * 3 + [Status.SUCCESS]
    assert agent.body.log == ["enter busy", "hello world 1", ("up", 1), "exit busy", "beaten", "done after 1"]


def test_the_random_level_is_still_played():
    still, level = FROZEN / "scenarios-1-still.yaml", FROZEN / "bomberman-level-1-random.yaml"
    rules = FROZEN / "bomberman-rules-1.yaml"
    result = studio("arena", still, still, "--level", level, "--rules", rules, "--rounds", 1, "--json")
    assert json.loads(result.stdout)["rounds"] == 1


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("bomberman", ["test", "scenarios-1.test.yaml"]),
        ("bomberman", ["test", "scenarios-1-teams.test.yaml"]),
        ("bomberman", ["test", "scenarios-1-lives.test.yaml"]),
        ("bomberman", ["test", "scenarios-1-moments.test.yaml"]),
        ("bomberman", ["test", "scenarios-1-saved.test.yaml"]),
        ("bomberman", ["test", "scenarios-1-notices.test.yaml"]),
        ("ants", ["test", "ants-scenarios-1-moments.test.yaml"]),
        ("ants", ["test", "ants-scenarios-1-exact.test.yaml"]),
        ("bomberman", ["replay", "recording-1.jsonl"]),
        ("bomberman", ["replay", "recording-1-lives.jsonl"]),
        ("bomberman", ["replay", "recording-1-call.jsonl"]),
        ("bomberman", ["replay", "recording-1-coins.jsonl"]),
        ("bomberman", ["test", "scenarios-1-coins.test.yaml"]),
        ("bomberman", ["test", "scenarios-1-steps.test.yaml"]),
        ("bomberman", ["test", "scenarios-1-finish.test.yaml"]),
        ("ants", ["test", "ants-scenarios-1.test.yaml"]),
        ("ants", ["replay", "ants-recording-1.jsonl"]),
    ],
)
def test_a_sample_needs_no_bundled_bot(tmp_path, monkeypatch, name, words):
    monkeypatch.setattr(installed_host(name), "behaviours", None)
    monkeypatch.chdir(shutil.copytree(FROZEN, tmp_path / "frozen"))
    result = studio(*words)
    assert result.exit_code == 0, result.output


def test_the_machine_with_regions_plays_as_it_always_did():
    agent = Agent(load(FROZEN / "behaviour-1-regions.yaml", host), body := Body(), strict=True)
    seen = []
    for tick, senses in enumerate(({}, {"b": True}, {"a": True}, {"a": False}, {"b": False}, {"x": 1})):
        vars(body).update(senses)
        agent.tick(tick)
        seen.append(" ".join(agent.active_states))
    on_duty = "duty legs run arms aim"
    assert seen == [on_duty, "flee", "hide", "flee", on_duty, "duty legs run arms hit"]
    agent.send("ping")
    assert agent.tick(6) is Status.SUCCESS


def test_the_behaviour_for_a_team_plays_as_it_always_did():
    behaviour, team = load(FROZEN / "behaviour-1-teams.yaml", team_support.host), Team()
    leader, helper = (Agent(behaviour, Body(place=Place("gate")), team=team, strict=True) for _ in range(2))
    statuses = [leader.tick(0), helper.tick(0), leader.tick(1)]
    assert statuses == [Status.RUNNING, Status.SUCCESS, Status.SUCCESS]
    assert (leader.body.log, helper.body.log) == (["done"], ["heard 2 in round 0"])
    assert leader.memory["found"] == Place("gate")


def test_the_scenario_whose_action_gives_a_value_passes():
    result = studio("test", FROZEN / "scenarios-1-values.test.yaml", "--host", "team_support:host")
    assert result.exit_code == 0, result.output


def test_the_param_that_is_kept_from_tuning_still_is():
    assert not load(FROZEN / "behaviour-1-tuning.yaml", host).definitions.params["pause"].is_tunable
