"""Bomberman, as `behave-studio` drives it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from behave_bomberman.levels import find_level
from behave_bomberman.mind.events import Heard
from behave_bomberman.mind.outlook import outlook_of
from behave_bomberman.mind.turns import BotTurns
from behave_bomberman.rules import simulation
from behave_bomberman.rules.commands import Command
from behave_bomberman.rules.death_causes import explain_death
from behave_bomberman.rules.level import Level
from behave_bomberman.rules.match import check_seats, find_rules, result_of, start_round
from behave_bomberman.rules.pieces import EventKind, Outcome, RoundEvent
from behave_bomberman.rules.positions.describing import describe_round
from behave_bomberman.rules.positions.hidden import Hidden
from behave_bomberman.rules.positions.position import Position, round_at
from behave_bomberman.rules.round import Round
from behave_bomberman.rules.settings import Rules
from behave_bomberman.rules.snapshot import Snapshot, take_snapshot
from behave_bomberman.rules.units import TICKS_PER_SECOND
from behave_studio.plugin import (
    Actor,
    Game,
    Happening,
    Outlook,
    Result,
    Setup,
    Source,
    Turn,
    View,
    read_position,
)

_HAPPENINGS = {
    EventKind.PLAYER_DIED: "death",
    EventKind.BOMB_PLACED: "bomb",
    EventKind.BOMB_KICKED: "kick",
    EventKind.BOMB_THROWN: "throw",
    EventKind.BOMB_EXPLODED: "explosion",
    EventKind.ITEM_TAKEN: "item",
    EventKind.SUDDEN_DEATH: "sudden_death",
    EventKind.WALL_CLOSED: "wall",
    EventKind.LIFE_LOST: "life_lost",
}


class BombermanWorld:
    """Joins a round to the bots' view of it. An actor's id is its seat."""

    def __init__(self, round: Round, hidden: Hidden | None = None) -> None:
        self.round = round
        self._turns = BotTurns(round)
        if hidden:
            self._turns.restore(hidden)
        self._actors = tuple(Actor(p.seat, p.seat, self._turns.body(p.seat)) for p in round.living)

    @property
    def tick(self) -> int:
        return self.round.tick

    def actors(self) -> Sequence[Actor]:
        return self._actors

    def turns(self, bots: Collection[int]) -> Iterable[Turn]:
        return self._turns.turns(bots)

    def notices(self, actor: int) -> Sequence[Heard]:
        return self._turns.notices(actor)

    def commands(self) -> dict[int, Command]:
        return self._turns.commands()

    def step(self, commands: Mapping[int, Command]) -> Sequence[Happening]:
        round = self.round
        simulation.step(round, commands)
        self._turns.observe()
        if not round.events:
            return ()
        if len(self._actors) != len(round.living):
            self._actors = tuple(actor for actor in self._actors if round.players[actor.seat].alive)
        return [self._happening(event) for event in round.events if event.kind in _HAPPENINGS]

    def _happening(self, event: RoundEvent) -> Happening:
        if event.kind is EventKind.PLAYER_DIED:
            return explain_death(self.round, event)
        return Happening(_HAPPENINGS[event.kind], event.seat)

    def describe(self) -> Mapping[str, Any]:
        return describe_round(self.round, *self._turns.describe())

    def checkpoint_constants(self) -> Iterable[object]:
        return self.round.rules, self.round.timing

    def outlook(self, actor: int) -> Outlook:
        return outlook_of(self._turns.body(actor))

    def result(self) -> Result | None:
        outcome = self.round.outcome
        return None if outcome is None else result_of(self.round, outcome)

    def counters(self) -> Sequence[Mapping[str, float]]:
        round = self.round
        as_if_stopped_now = Outcome(tick=round.tick, winner=None, drawn=frozenset())
        return result_of(round, round.outcome or as_if_stopped_now).counters

    def state_hash(self) -> str:
        return simulation.state_hash(self.round)

    def snapshot(self) -> Snapshot:
        return take_snapshot(self.round)


class BombermanGame(Game):
    ticks_per_second: int = TICKS_PER_SECOND
    default_seats: Sequence[str] = ("human", "raider", "classic", "classic")
    understudy: str = "classic"
    happenings: Collection[str] = tuple(_HAPPENINGS.values())

    def stage(self, seats: int, level: str | None, rules: str | None) -> tuple[Source, Source]:
        check_seats(seats)
        return find_level(level, seats), find_rules(rules)

    def new_world(self, setup: Setup) -> BombermanWorld:
        return BombermanWorld(start_round(setup))

    def position(self, description: Mapping[str, Any], seed: int) -> BombermanWorld:
        position = read_position(description, Position)
        return BombermanWorld(round_at(position, seed), position.hidden)

    def teams_in(self, description: Mapping[str, Any]) -> Sequence[int | None]:
        return [player.team for player in read_position(description, Position).players]

    def schemas(self) -> Mapping[str, dict[str, Any]]:
        return {
            "level": Level.model_json_schema(),
            "rules": Rules.model_json_schema(),
            "position": Position.model_json_schema(),
        }

    def view(self, people: int = 1) -> View:
        from behave_bomberman.menus.views import shared_view

        return shared_view(people)

    def open_menus(self) -> None:
        from behave_bomberman.menus.app import App

        App().run()
