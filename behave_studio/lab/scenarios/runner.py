"""Plays a scenario with each of its seeds, and collects its failures."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from behave_studio.lab.scenarios.checks import check_expectation, recent_states, seconds
from behave_studio.lab.scenarios.coverage import Coverage
from behave_studio.lab.scenarios.history import DecisionRecorder, SeatHistory
from behave_studio.lab.scenarios.scenario import GamePosition, Scenario, Script
from behave_studio.lab.scenarios.stubs import StubBody
from behave_studio.lab.scenarios.teammates import ScriptedTeammates
from behave_studio.lab.scenarios.things import apply_fields
from behave_studio.language.diagnostics import Diagnostic
from behave_studio.language.expressions.templates import TOLERANCE
from behave_studio.language.source import Source
from behave_studio.match.game import Actor, Command, Happening
from behave_studio.match.match import Match, Observer
from behave_studio.match.seats import Seat
from behave_studio.runtime.agent import Agent

# A position brings its own level and rules, and may have fewer seats than a staged match needs.
_NO_STAGE = (Source("level", ""), Source("rules", ""))
_TIME_DIGITS = 9


class ScenarioResult(NamedTuple):
    scenario: Scenario
    failed_seeds: list[int]
    failures: list[Diagnostic]
    """Those of the first failed seed."""


def run_scenario(scenario: Scenario, first_seed: int, coverage: Coverage) -> ScenarioResult:
    coverage.include(scenario.bots[0].behaviour)
    failed = {}
    for seed in range(first_seed, first_seed + scenario.seeds):
        histories = _play(scenario, seed, coverage)
        # What a bot does after a fault says little, so the fault is reported alone.
        if failures := list(_faults(histories)) or list(_unmet(scenario, histories)):
            failed[seed] = failures
    return ScenarioResult(scenario, list(failed), next(iter(failed.values()), []))


def _faults(histories: Sequence[SeatHistory]) -> Iterator[Diagnostic]:
    places = set()
    for history in histories:
        for time, fault in history.faults:
            if (place := (fault.file, fault.line, fault.column)) not in places:
                places.add(place)
                yield replace(
                    fault, message=f"at {seconds(time)}, {fault.message}", help=_lead_up(history, time)
                )


def _unmet(scenario: Scenario, histories: Sequence[SeatHistory]) -> Iterator[Diagnostic]:
    for expectation in scenario.expectations:
        seat, history = expectation.seat, histories[expectation.seat]
        who = f"seat {seat + 1}" if seat else scenario.bots[0].behaviour.name
        if unmet := check_expectation(expectation, history, who):
            yield Diagnostic.at(expectation.span, "test-failed", unmet.message, _lead_up(history, unmet.time))


def _lead_up(history: SeatHistory, time: float) -> str:
    states = recent_states(history, time)
    return f"leading up to it: {states}" if states else ""


def _play(scenario: Scenario, seed: int, coverage: Coverage) -> list[SeatHistory]:
    if isinstance(scenario.setting, Script):
        return [_play_script(scenario, scenario.setting, seed, coverage)]
    return _play_position(scenario, scenario.setting, seed, coverage)


def _play_script(scenario: Scenario, script: Script, seed: int, coverage: Coverage) -> SeatHistory:
    bot, body, history = scenario.bots[0], StubBody(), SeatHistory(ended_at=scenario.duration)
    agent = Agent(bot.behaviour, body, seed=seed, preset=bot.preset)
    DecisionRecorder(history, scenario.expectations, coverage, began=0, actor=0).watch(agent, bot)
    ticks = (index * script.tick for index in range(int(scenario.duration / script.tick) + 1))
    times = (*ticks, *(step.time for step in script.steps), scenario.duration)
    teammates = ScriptedTeammates(agent)
    waiting = list(reversed(script.steps))
    script.things.forget_fields()
    for body.time in sorted({round(time, _TIME_DIGITS) for time in times}):
        while waiting and waiting[-1].time <= body.time + TOLERANCE:
            step = waiting.pop()
            apply_fields(step.fields)
            body.senses.update(step.senses)
            body.actions.update(step.actions)
            teammates.act(step)
            for name, fields in step.events:
                agent.send(name, **fields)
        agent.tick(body.time)
    return history


def _play_position(
    scenario: Scenario, board: GamePosition, seed: int, coverage: Coverage
) -> list[SeatHistory]:
    seats = [Seat(bot.behaviour, bot.preset) for bot in scenario.bots]
    seats += [Seat()] * (board.seats - len(seats))
    match = Match(board.game, seats, seed=seed, stage=_NO_STAGE, position=board.position)
    recorder = _MatchRecorder(match, scenario, coverage)
    match.observe(recorder)
    recorder.sample()
    # The last step holds the decision that is made at the test's last moment.
    while match.result is None and recorder.time <= scenario.duration + TOLERANCE:
        match.step()
        recorder.sample()
    for seat, history in enumerate(recorder.histories):
        history.ended_at = min(recorder.time, scenario.duration)
        if (result := match.result) and recorder.time <= scenario.duration + TOLERANCE:
            history.result = "won" if seat in result.winners else "drew" if seat in result.drawn else "lost"
        # An action can also go wrong as it is halted, which is in no decision.
        traced = {fault for _, fault in history.faults}
        history.faults += ((history.ended_at, fault) for fault in match.faults(seat) if fault not in traced)
    return recorder.histories


class _MatchRecorder(Observer):
    def __init__(self, match: Match, scenario: Scenario, coverage: Coverage) -> None:
        self.histories = [SeatHistory() for _ in match.seats]
        self._match, self._scenario, self._coverage = match, scenario, coverage
        self._began = match.time
        self._seats: dict[int, int] = {}
        self._needs_counters = any(each.verb == "counters" for each in scenario.expectations)

    @property
    def time(self) -> float:
        return self._match.time - self._began

    def agent_added(self, actor: Actor, agent: Agent) -> None:
        own = [each for each in self._scenario.expectations if each.seat == actor.seat]
        recorder = DecisionRecorder(self.histories[actor.seat], own, self._coverage, self._began, actor.id)
        recorder.watch(agent, self._scenario.bots[actor.seat])

    def agent_removed(self, actor: Actor, agent: Agent) -> None:
        self.histories[actor.seat].left_at[actor.id] = self.time

    def stepped(self, commands: Mapping[int, Command], happenings: Sequence[Happening]) -> None:
        self._seats |= {actor.id: actor.seat for actor in self._match.world.actors()}
        for kind, actor in happenings:
            for seat, history in enumerate(self.histories):
                if actor is None or self._seats.get(actor) == seat:
                    history.happenings.append((self.time, kind))

    def sample(self) -> None:
        living = {actor.id: actor.seat for actor in self._match.actors.values()}
        self._seats |= living
        for seat, history in enumerate(self.histories):
            if history.died_at is None and seat not in living.values():
                history.died_at = self.time
            if self._needs_counters:
                history.counters.append((self.time, dict(self._match.world.counters()[seat])))
