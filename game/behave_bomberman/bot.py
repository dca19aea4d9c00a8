"""A bot for a game that runs elsewhere: describe the position, and get its next command."""

from collections.abc import Mapping
from os import PathLike, fspath
from typing import Any, NamedTuple

from behave_bomberman.mind import host
from behave_bomberman.mind.body import Body
from behave_bomberman.mind.danger.forecast_cache import ForecastCache
from behave_bomberman.mind.events import HEARD, NOTICED, ROUND_STARTED, hear, notice
from behave_bomberman.mind.habits import Habits
from behave_bomberman.rules.commands import BOMB, DIRECTION_BITS, DIRECTION_NAMES, THROW
from behave_bomberman.rules.positions.changes import PositionHistory
from behave_bomberman.rules.positions.position import round_from
from behave_bomberman.rules.round import Round
from behave_bomberman.rules.units import TICKS_PER_SECOND, ticks, tiles_a_second
from behave_studio import Agent, Team
from behave_studio.plugin import WrongCallError, carry_memory, load_bot


class Order(NamedTuple):
    move: str
    """`up`, `right`, `down`, `left` or `stay`. Walking into a bomb kicks it."""
    bomb: bool
    """Lay a bomb before moving."""
    throw: bool
    """Throw a bomb the way that `move` points, instead of walking."""


class Bot:
    """One player's bot. Its states, memory and running actions carry on from call to call.

    `behaviour` is a path or a bundled name, with an optional `@preset`; `player` counts from 1.
    Allies that are given the same `team` share memory, events and tokens.
    """

    def __init__(
        self, behaviour: str | PathLike[str], *, player: int = 1, seed: int = 0, team: Team | None = None
    ) -> None:
        self._behaviour, self._preset = load_bot(fspath(behaviour), host)
        self._player, self._seed, self._team = player, seed, team
        self._playing: tuple[Agent, PositionHistory] | None = None
        self._last_rounds_agent: Agent | None = None
        self._time = self._next_time = 0.0

    def decide(self, position: Mapping[str, Any]) -> Order:
        """Raises ValueError, with a line for each mistake in the position.

        The bot's clock is the position's `time`. Without one, each call is one tile's walk after the last.
        It hears the events that explain how this position differs from the last.
        """
        round = round_from(position, self._seed)
        if not 1 <= self._player <= len(round.players):
            raise WrongCallError(f"the position has no player {self._player}")
        now = round.tick / TICKS_PER_SECOND if "time" in position else self._next_time
        if self._playing:
            self._catch_up(*self._playing, round, max(0, ticks(now) - ticks(self._time)))
        agent, _ = self._playing = self._playing or self._start(round)
        body: Body = agent.body
        body.motor.start_decision()
        self._time, self._next_time = now, now + 1 / tiles_a_second(body.player.speed)
        agent.tick(now)
        command = body.motor.command()
        return Order(DIRECTION_NAMES[command & DIRECTION_BITS], bool(command & BOMB), bool(command & THROW))

    def next_round(self, *, team: Team | None = None) -> None:
        """The next position is a new round's first. Only the memory keys with `lasts: match` are kept."""
        if self._playing:
            self._last_rounds_agent = self._playing[0]
            self._last_rounds_agent.stop()
        self._playing, self._team, self._next_time = None, team, 0.0

    def _start(self, round: Round) -> tuple[Agent, PositionHistory]:
        body = Body(round, round.players[self._player - 1], ForecastCache(round), Habits(round))
        agent = Agent(self._behaviour, body, self._seed, preset=self._preset, strict=True, team=self._team)
        if self._last_rounds_agent:
            carry_memory(self._last_rounds_agent, agent)
        agent.send(ROUND_STARTED[0])
        return agent, PositionHistory(round)

    def _catch_up(self, agent: Agent, history: PositionHistory, round: Round, elapsed: int) -> None:
        body: Body = agent.body
        events = history.advance(round, elapsed)
        body.habits.enter(round, elapsed)
        body.enter(round, round.players[self._player - 1], ForecastCache(round), body.habits)
        for event in events:
            body.habits.note(event)
        news = [hear(event, body) for event in events if event.kind in HEARD and body.player.alive]
        notices = [notice(event, body, history.blasts) for event in events if event.kind in NOTICED]
        for name, fields in filter(None, [*news, *notices]):
            agent.send(name, **fields)
