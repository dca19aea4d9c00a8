"""The ant colony, as `behave-studio` drives it. The world is imported late: checking files needs no numpy."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from behave_ants.hidden import Hidden
from behave_ants.level import Level, Position
from behave_ants.settings import TICKS_PER_SECOND, Rules
from behave_studio.plugin import (
    Game,
    Mistake,
    PositionError,
    Setup,
    Source,
    View,
    WrongCallError,
    find_file,
    read_file,
    read_position,
)

if TYPE_CHECKING:
    from behave_ants.world import AntsWorld

_HERE = Path(__file__).parent
_ROLES = ("ant", "spider", "colony")


class AntsGame(Game):
    ticks_per_second = TICKS_PER_SECOND
    roles = _ROLES
    default_seats = (*_ROLES, "human")
    understudy = "bystander"
    happenings = ("alarm", "delivery", "pickup", "bite", "death")

    def stage(self, seats: int, level: str | None, rules: str | None) -> tuple[Source, Source]:
        if seats > len(self.default_seats):
            raise WrongCallError(
                f"there are seats for ants, spiders, a colony and one person, not for {seats}"
            )
        level_source = find_file(level or "garden", _HERE / "levels", "level or file")
        rules_source = find_file(rules or "default", _HERE / "rules", "rules file")
        read_file(level_source, Level, Level.mistakes)
        read_file(rules_source, Rules)
        return level_source, rules_source

    def new_world(self, setup: Setup) -> "AntsWorld":
        from behave_ants.meadow.setup import from_level
        from behave_ants.world import AntsWorld

        level, rules = read_file(setup.level, Level, Level.mistakes), read_file(setup.rules, Rules)
        seats = len(setup.names)
        return AntsWorld(from_level(level, rules, setup.seed, seats), seats)

    def position(self, description: Mapping[str, Any], seed: int) -> "AntsWorld":
        from behave_ants.meadow.exact import make_exact
        from behave_ants.meadow.setup import from_position
        from behave_ants.world import AntsWorld

        position = read_position(description, Position, Position.mistakes)
        meadow = from_position(position, seed)
        if not position.hidden:
            return AntsWorld(meadow, len(_ROLES))
        try:
            hidden = Hidden.unpack(position.hidden)
            make_exact(meadow, position, hidden.meadow)
            return AntsWorld(meadow, len(_ROLES), hidden.turns)
        except ValueError as error:
            help = "remove it, and the round starts from the rounded numbers"
            raise PositionError([Mistake(("hidden",), "wrong-value", "`hidden` is damaged", help)]) from error

    def schemas(self) -> Mapping[str, dict[str, Any]]:
        return {
            "level": Level.model_json_schema(),
            "rules": Rules.model_json_schema(),
            "position": Position.model_json_schema(),
        }

    def view(self, people: int = 1) -> View:
        from behave_ants.view import AntsView

        return AntsView(people)
