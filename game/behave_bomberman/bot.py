"""A bot for a game that runs elsewhere: describe the position, and get its next command."""

from collections.abc import Mapping
from os import PathLike, fspath
from typing import Any, NamedTuple

from behave_bomberman.mind import host
from behave_bomberman.mind.body import Body
from behave_bomberman.mind.danger.forecast_cache import ForecastCache
from behave_bomberman.mind.events import ROUND_STARTED
from behave_bomberman.mind.habits import Habits
from behave_bomberman.rules.commands import BOMB, DIRECTION_BITS, DIRECTION_NAMES, THROW
from behave_bomberman.rules.positions.position import round_from
from behave_bomberman.rules.units import TICKS_PER_SECOND, tiles_a_second
from behave_studio import Agent
from behave_studio.plugin import WrongCallError, load_bot


class Order(NamedTuple):
    move: str
    """`up`, `right`, `down`, `left` or `stay`. Walking into a bomb kicks it."""
    bomb: bool
    """Lay a bomb before moving."""
    throw: bool
    """Throw a bomb the way that `move` points, instead of walking."""


class Bot:
    """One bot for one round. Its states, memory and running actions carry on from call to call.

    `behaviour` is a path or a bundled name, with an optional `@preset`; `player` counts from 1.
    A position has no past, so the bot hears no event but `round_started` and knows nobody's habits.
    """

    def __init__(self, behaviour: str | PathLike[str], *, player: int = 1, seed: int = 0) -> None:
        self._behaviour, self._preset = load_bot(fspath(behaviour), host)
        self._player, self._seed = player, seed
        self._playing: tuple[Agent, Body] | None = None
        self._next_time = 0.0

    def decide(self, position: Mapping[str, Any]) -> Order:
        """Raises ValueError, with a line for each mistake in the position.

        The bot's clock is the position's `time`. Without one, each call is one tile's walk after the last.
        """
        round = round_from(position, self._seed)
        if not 1 <= self._player <= len(round.players):
            raise WrongCallError(f"the position has no player {self._player}")
        player = round.players[self._player - 1]
        surroundings = round, player, ForecastCache(round), Habits(round)
        agent, body = self._playing = self._playing or self._start(Body(*surroundings))
        body.enter(*surroundings)
        now = round.tick / TICKS_PER_SECOND if "time" in position else self._next_time
        agent.tick(now)
        self._next_time = now + 1 / tiles_a_second(player.speed)
        command = body.motor.command()
        return Order(DIRECTION_NAMES[command & DIRECTION_BITS], bool(command & BOMB), bool(command & THROW))

    def _start(self, body: Body) -> tuple[Agent, Body]:
        agent = Agent(self._behaviour, body, seed=self._seed, preset=self._preset, strict=True)
        agent.send(ROUND_STARTED[0])
        return agent, body
