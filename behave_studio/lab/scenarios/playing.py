"""Plays a scenario once, into a history for each seat."""

from collections.abc import Mapping, Sequence

from behave_studio.lab.scenarios.coverage import Coverage
from behave_studio.lab.scenarios.history import History, Witness
from behave_studio.lab.scenarios.scenario import Board, Scenario, Script
from behave_studio.lab.scenarios.scripts import Puppet
from behave_studio.language.expressions.templates import TOLERANCE
from behave_studio.language.source import Source
from behave_studio.match.game import Actor, Command, Happening
from behave_studio.match.match import Match, Observer
from behave_studio.match.seats import Seat
from behave_studio.runtime.agent import Agent

# A position brings its own level and rules, and may have fewer seats than a staged match needs.
_NO_STAGE = (Source("level", ""), Source("rules", ""))
_TIME_DIGITS = 9


def play(scenario: Scenario, seed: int, coverage: Coverage) -> list[History]:
    if isinstance(scenario.setting, Script):
        return [_play_script(scenario, scenario.setting, seed, coverage)]
    return _play_board(scenario, scenario.setting, seed, coverage)


def _play_script(scenario: Scenario, script: Script, seed: int, coverage: Coverage) -> History:
    bot, puppet, history = scenario.bots[0], Puppet(), History(ended_at=scenario.duration)
    agent = Agent(bot.behaviour, puppet, seed=seed, preset=bot.preset)
    Witness(history, scenario.expectations, coverage, began=0, actor=0).watch(agent, bot)
    ticks = (index * script.tick for index in range(int(scenario.duration / script.tick) + 1))
    times = (*ticks, *(cue.time for cue in script.cues), scenario.duration)
    waiting = list(reversed(script.cues))
    for puppet.time in sorted({round(time, _TIME_DIGITS) for time in times}):
        while waiting and waiting[-1].time <= puppet.time + TOLERANCE:
            cue = waiting.pop()
            puppet.senses.update(cue.senses)
            puppet.actions.update(cue.actions)
            for name, fields in cue.events:
                agent.send(name, **fields)
        agent.tick(puppet.time)
    return history


def _play_board(scenario: Scenario, board: Board, seed: int, coverage: Coverage) -> list[History]:
    seats = [Seat(bot.behaviour, bot.preset) for bot in scenario.bots]
    seats += [Seat()] * (board.seats - len(seats))
    match = Match(board.game, seats, seed=seed, stage=_NO_STAGE, position=board.position)
    scribe = _Scribe(match, scenario, coverage)
    match.observe(scribe)
    scribe.look()
    # The last step holds the decision that is made at the test's last moment.
    while match.result is None and scribe.time <= scenario.duration + TOLERANCE:
        match.step()
        scribe.look()
    for seat, history in enumerate(scribe.histories):
        history.ended_at = min(scribe.time, scenario.duration)
        if (result := match.result) and scribe.time <= scenario.duration + TOLERANCE:
            history.result = "won" if seat in result.winners else "drew" if seat in result.drawn else "lost"
        # An action can also go wrong as it is halted, which is in no decision.
        traced = {fault for _, fault in history.faults}
        history.faults += ((history.ended_at, fault) for fault in match.faults(seat) if fault not in traced)
    return scribe.histories


class _Scribe(Observer):
    def __init__(self, match: Match, scenario: Scenario, coverage: Coverage) -> None:
        self.histories = [History() for _ in match.seats]
        self._match, self._scenario, self._coverage = match, scenario, coverage
        self._began = match.time
        self._seats: dict[int, int] = {}
        self._needs_counters = any(each.verb == "counters" for each in scenario.expectations)

    @property
    def time(self) -> float:
        return self._match.time - self._began

    def agent_added(self, actor: Actor, agent: Agent) -> None:
        own = [each for each in self._scenario.expectations if each.seat == actor.seat]
        witness = Witness(self.histories[actor.seat], own, self._coverage, self._began, actor.id)
        witness.watch(agent, self._scenario.bots[actor.seat])

    def agent_removed(self, actor: Actor, agent: Agent) -> None:
        self.histories[actor.seat].left_at[actor.id] = self.time

    def stepped(self, commands: Mapping[int, Command], happenings: Sequence[Happening]) -> None:
        self._seats |= {actor.id: actor.seat for actor in self._match.world.actors()}
        for kind, actor in happenings:
            for seat, history in enumerate(self.histories):
                if actor is None or self._seats.get(actor) == seat:
                    history.happenings.append((self.time, kind))

    def look(self) -> None:
        living = {actor.id: actor.seat for actor in self._match.actors.values()}
        self._seats |= living
        for seat, history in enumerate(self.histories):
            if history.died_at is None and seat not in living.values():
                history.died_at = self.time
            if self._needs_counters:
                history.counters.append((self.time, dict(self._match.world.counters()[seat])))
