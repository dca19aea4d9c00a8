"""The bots' side of one round: their bodies, when each decides, and what they ask of the next step."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import cast

from behave_bomberman.mind.body import Body, Peak
from behave_bomberman.mind.danger.escape import PAUSE
from behave_bomberman.mind.danger.forecast_cache import ForecastCache
from behave_bomberman.mind.events import (
    HEARD,
    NOTICED,
    ROUND_STARTED,
    Heard,
    describe_notice,
    hear,
    notice,
    restore_notice,
)
from behave_bomberman.mind.habits import Habits
from behave_bomberman.rules.commands import DIRECTION_NAMES, Command
from behave_bomberman.rules.pieces import RoundEvent
from behave_bomberman.rules.positions.describing import player_number
from behave_bomberman.rules.positions.hidden import Hidden, HiddenPlayer, LeftPeak, UnheardEvent, Way
from behave_bomberman.rules.round import Round
from behave_bomberman.rules.units import TICKS_PER_SECOND, ticks
from behave_studio.plugin import Turn


@dataclass(slots=True)
class _Bot:
    body: Body
    heard: int
    """How many of the round's events it has been sent."""
    decided_at: int | None = None
    notices: Sequence[Heard] = ()
    """Those of its latest turn."""
    next_notices: list[Heard] = field(default_factory=list)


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

    def notices(self, seat: int) -> Sequence[Heard]:
        """They prompt no decision, so a bot that does not name them is not affected by them."""
        bot = self._bots[seat]
        return bot.notices if bot.body.player.alive else bot.next_notices

    def commands(self) -> dict[int, Command]:
        return {seat: command for seat, bot in self._bots.items() if (command := bot.body.motor.command())}

    def observe(self) -> None:
        """Call after each step."""
        for event in self._round.events:
            if event.kind in HEARD:
                self._habits.note(event)
                self._events.append(event)
            if event.kind in NOTICED:
                for bot in self._bots.values():
                    if noticed := notice(event, bot.body, self._round.blasts):
                        bot.next_notices.append(noticed)

    def describe(self) -> tuple[list[HiddenPlayer], list[UnheardEvent]]:
        players = [self._describe(body) for body in self._bodies]
        events = self._events[len(self._events) - max(player.unheard for player in players) :]
        tile = self._round.board.tile
        return players, [
            UnheardEvent(
                kind=kind, at=tile(cell), player=player_number(seat), item=item, by=player_number(by)
            )
            for kind, cell, seat, item, by in events
        ]

    def restore(self, hidden: Hidden) -> None:
        """The reverse of `describe`, before the first turn."""
        cell = self._round.board.cell
        self._events = [
            RoundEvent(
                each.kind, cell(each.at), each.player and each.player - 1, each.item, each.by and each.by - 1
            )
            for each in hidden.events
            if each.kind in HEARD and max(each.player or 0, each.by or 0) <= len(self._bodies)
        ]
        for seat, (body, player) in enumerate(zip(self._bodies, hidden.players, strict=False)):
            self._habits.restore(seat, player.habits)
            body.peaks = {
                map: Peak(cell(peak.at), peak.tick / TICKS_PER_SECOND, peak.bombs_left)
                for map, peak in player.peaks.items()
            }
            if player.decided is not None:
                body.motor.plan = (
                    DIRECTION_NAMES.index(player.going or "stay"),
                    player.sets_off,
                    player.throws,
                )
                body.motor.tried = player.tried and (
                    cell(player.tried[0]),
                    DIRECTION_NAMES.index(player.tried[1]),
                )
                heard = max(0, len(self._events) - player.unheard)
                notices = [restore_notice(each, body) for each in player.notices]
                self._bots[seat] = _Bot(body, heard, player.decided, next_notices=notices)

    def _describe(self, body: Body) -> HiddenPlayer:
        habits, bot = self._habits.of(body.player.seat), self._bots.get(body.player.seat)
        if bot is None or not body.player.alive:
            return HiddenPlayer(habits=habits)
        direction, sets_off, throws = body.motor.plan
        tried = body.motor.tried
        return HiddenPlayer(
            habits=habits,
            decided=bot.decided_at,
            unheard=len(self._events) - bot.heard,
            notices=tuple(map(describe_notice, bot.next_notices)),
            going=cast(Way, DIRECTION_NAMES[direction]) if direction else None,
            sets_off=sets_off,
            throws=throws,
            tried=tried and (body.board.tile(tried[0]), cast(Way, DIRECTION_NAMES[tried[1]])),
            peaks={
                map: LeftPeak(at=body.board.tile(cell), tick=ticks(time), bombs_left=bombs_left)
                for map, (cell, time, bombs_left) in body.peaks.items()
            },
        )

    def _turn(self, bot: _Bot) -> Turn:
        body = bot.body
        news = [ROUND_STARTED] if bot.decided_at is None else []
        for event in self._events[bot.heard :]:
            if heard := hear(event, body):
                news.append(heard)
        if bot.notices or bot.next_notices:
            bot.notices, bot.next_notices = bot.next_notices, []
        bot.heard, bot.decided_at = len(self._events), self._round.tick
        body.motor.start_decision()
        return Turn(body.player.seat, news)
