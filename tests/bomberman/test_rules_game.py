from pathlib import Path

import jsonschema
import pytest
from ruamel.yaml import YAML

from behave_bomberman.game import BombermanGame
from behave_bomberman.levels import bundled_levels
from behave_bomberman.rules.commands import BOMB
from behave_bomberman.rules.match import read_rules
from behave_bomberman.rules.settings import Rules
from behave_studio.language.diagnostics import BehaviourError
from behave_studio.match.game import Happening, Setup, WrongCallError
from rules_support import FUSE, walled

game = BombermanGame()
load_yaml = YAML(typ="safe").load
FROZEN = Path(__file__).parents[1] / "frozen"


@pytest.mark.parametrize(("seats", "size"), [(2, (15, 13)), (4, (15, 13)), (5, (19, 15)), (8, (19, 15))])
def test_more_seats_than_the_default_level_has_get_a_larger_one(seats, size):
    world = game.new_world(Setup(("bot",) * seats, 0, *game.stage(seats, None, None)))
    rows = world.snapshot().rows
    assert (len(rows[0]), len(rows)) == size
    assert [actor.seat for actor in world.actors()] == list(range(seats))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ((9, None, None), "2 to 8 seats, not 9"),
        ((1, None, None), "2 to 8 seats, not 1"),
        ((5, "duel", None), "for 5 seats there are citadel, random, stadium"),
        ((2, "clasic", None), "did you mean `classic`"),
        ((2, "x" * 5000, None), "the bundled ones are"),
        ((2, None, "nowhere.yaml"), "no rules file called `nowhere.yaml`"),
    ],
)
def test_what_cannot_be_set_up_is_a_wrong_call(call, message):
    with pytest.raises(WrongCallError, match=message):
        game.stage(*call)


def test_a_level_file_with_too_few_starts_for_the_seats_gets_a_diagnostic():
    with pytest.raises(BehaviourError, match="3 players need 3 starts, but the board has 2"):
        game.stage(3, str(FROZEN / "bomberman-level-1.yaml"), None)


def test_the_default_rules_file_states_every_default():
    rules = read_rules(game.stage(2, None, None)[1])
    assert rules.model_dump() == Rules().model_dump()
    assert rules.model_fields_set == set(Rules.model_fields)


def test_a_world_reports_happenings_and_drops_the_dead_from_its_actors():
    world = game.position({"board": walled("1..2")}, 0)
    actors = world.actors()
    assert list(world.step({0: BOMB})) == [Happening("bomb", 0)]
    assert world.actors() is actors
    assert world.result() is None
    happenings = [happening for _ in range(FUSE) for happening in world.step({})]
    assert happenings == [Happening("explosion", 0), Happening("death", 0)]
    assert [actor.id for actor in world.actors()] == [1]
    assert world.result().winner == 1


def test_the_schemas_accept_the_bundled_files():
    schemas = game.schemas()
    for path in [*bundled_levels().values(), FROZEN / "bomberman-level-1.yaml"]:
        jsonschema.validate(load_yaml(path), schemas["level"])
    for path in [Path(game.stage(2, None, None)[1].path), FROZEN / "bomberman-rules-1.yaml"]:
        jsonschema.validate(load_yaml(path), schemas["rules"])
    assert all("description" in key for schema in schemas.values() for key in schema["properties"].values())


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("rules", "fuze: 1"),
        ("rules", "fuse: 0"),
        ("rules", "items: {kik: 1}"),
        ("rules", "sudden_death: soon"),
        ("level", "spots: {ambush: [[1]]}"),
    ],
)
def test_the_schemas_reject_mistakes(kind, text):
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(load_yaml(text), game.schemas()[kind])
