"""The bots' side of one round: their bodies, when each decides, and what they ask of the next step."""

from collections.abc import Collection
from dataclasses import dataclass

from behave_bomberman.mind.body import Body
from behave_bomberman.mind.danger.escape import PAUSE
from behave_bomberman.mind.danger.forecast_cache import ForecastCache
from behave_bomberman.mind.events import HEARD, ROUND_STARTED, hear
from behave_bomberman.mind.habits import Habits
from behave_bomberman.rules.commands import Command
from behave_bomberman.rules.pieces import RoundEvent
from behave_bomberman.rules.round import Round
from behave_studio.plugin import Turn


@dataclass(slots=True)
class _Bot:
    body: Body
    heard: int
    """How many of the round's events it has been sent."""
    decided_at: int | None = None


class BotTurns:
    """A bot decides on reaching a tile's centre, and while it stands, on an event or after a pause."""

    def __init__(self, round: Round) -> None:
        self._round = round
        self._habits = Habits(round)
        forecasts = ForecastCache(round)
        self._bodies = [Body(round, player, forecasts, self._habits) for player in round.players]
        self._bots: dict[int, _Bot] = {}
        self._events: list[RoundEvent] = []

    def body(self, seat: int) -> Body:
        return self._bodies[seat]

    def turns(self, bots: Collection[int]) -> list[Turn]:
        tick, events, turns = self._round.tick, len(self._events), []
        for seat in bots:
            bot = self._bots.get(seat) or self._bots.setdefault(seat, _Bot(self._bodies[seat], events))
            player = bot.body.player
            if player.dx or player.dy or not player.alive:
                continue
            rested = bot.decided_at is None or tick - bot.decided_at >= PAUSE
            if rested or bot.heard < events or bot.body.motor.has_set_off:
                turns.append(self._turn(bot))
        return turns

    def commands(self) -> dict[int, Command]:
        return {seat: command for seat, bot in self._bots.items() if (command := bot.body.motor.command())}

    def observe(self) -> None:
        """Call after each step."""
        for event in self._round.events:
            if event.kind in HEARD:
                self._habits.note(event)
                self._events.append(event)

    def _turn(self, bot: _Bot) -> Turn:
        body = bot.body
        news = [ROUND_STARTED] if bot.decided_at is None else []
        for event in self._events[bot.heard :]:
            news.append(hear(event, body.board, body.player))
        bot.heard, bot.decided_at = len(self._events), self._round.tick
        body.motor.clear()
        return Turn(body.player.seat, news)
