"""Plays a scenario with each of its seeds, and collects its failures."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from behave_studio.debugger.past.jobs import Job, finish
from behave_studio.lab.scenarios.checks import check_expectation, recent_states, seconds
from behave_studio.lab.scenarios.coverage import Coverage
from behave_studio.lab.scenarios.history import DecisionRecorder, SeatHistory
from behave_studio.lab.scenarios.packing import move_at
from behave_studio.lab.scenarios.scenario import GamePosition, Scenario, Script
from behave_studio.lab.scenarios.script_player import TIME_DIGITS, ScriptPlayer
from behave_studio.lab.scenarios.starting import set_up
from behave_studio.language.diagnostics import Diagnostic
from behave_studio.language.expressions.templates import TOLERANCE
from behave_studio.language.source import Source
from behave_studio.match.game import Actor, Command, Happening
from behave_studio.match.interventions import intervene
from behave_studio.match.match import Match, Observer
from behave_studio.match.recording.journal import Journal
from behave_studio.match.recording.replay import Recording
from behave_studio.match.seats import Seat
from behave_studio.runtime.agent import Agent

# A position brings its own level and rules, and may have fewer seats than a staged match needs.
_NO_STAGE = (Source("level", ""), Source("rules", ""))


class ScenarioResult(NamedTuple):
    scenario: Scenario
    failed_seeds: list[int]
    failures: list[Diagnostic]
    """Those of the first failed seed."""
    failed_at: float = 0.0
    """When the earliest of those came, in seconds since the test began."""
    recording: Recording | None = None
    """Of a test on a board, if it was asked for: the first failed seed, or else the first."""


_Failure = tuple[float, Diagnostic]


def run_scenario(
    scenario: Scenario, first_seed: int, coverage: Coverage, *, keeps_recording: bool = False
) -> ScenarioResult:
    return finish(scenario_job(scenario, first_seed, coverage, keeps_recording=keeps_recording))


def scenario_job(
    scenario: Scenario, first_seed: int, coverage: Coverage, *, keeps_recording: bool = False
) -> Job[ScenarioResult]:
    """On a board it yields before each tick, with how far that seed has come."""
    coverage.include(scenario.bots[scenario.tested_seat].behaviour)
    result = ScenarioResult(scenario, [], [])
    for seed in range(first_seed, first_seed + scenario.seeds):
        if isinstance(scenario.setting, Script):
            histories, recording = [_play_script(scenario, scenario.setting, seed, coverage)], None
        else:
            board = scenario.setting
            histories, recording = yield from _play_position(scenario, board, seed, coverage, keeps_recording)
        # What a bot does after a fault says little, so the fault is reported alone.
        failures = list(_faults(histories)) or list(_unmet(scenario, histories))
        if not result.failures and (failures or seed == first_seed):
            earliest = min((time for time, _ in failures), default=0.0)
            result = ScenarioResult(scenario, [], [found for _, found in failures], earliest, recording)
        if failures:
            result.failed_seeds.append(seed)
    return result


def _faults(histories: Sequence[SeatHistory]) -> Iterator[_Failure]:
    places = set()
    for history in histories:
        for time, fault in history.faults:
            if (place := (fault.file, fault.line, fault.column)) not in places:
                places.add(place)
                message = f"at {seconds(time)}, {fault.message}"
                yield time, replace(fault, message=message, help=_lead_up(history, time))


def _unmet(scenario: Scenario, histories: Sequence[SeatHistory]) -> Iterator[_Failure]:
    for expectation in scenario.expectations:
        seat, history = expectation.seat, histories[expectation.seat]
        who = scenario.bots[seat].behaviour.name if seat == scenario.tested_seat else f"seat {seat + 1}"
        if unmet := check_expectation(expectation, history, who):
            help = _lead_up(history, unmet.time)
            yield unmet.time, Diagnostic.at(expectation.span, "test-failed", unmet.message, help)


def _lead_up(history: SeatHistory, time: float) -> str:
    states = recent_states(history, time)
    return f"leading up to it: {states}" if states else ""


def failing_moment(result: ScenarioResult) -> tuple[Recording, float, int | None]:
    """For a test on a board that kept its recording: that, the time to look at, and the tested actor."""
    recording, board = result.recording, result.scenario.setting
    assert recording is not None
    assert isinstance(board, GamePosition)
    start = recording.replay()
    own = (actor.id for actor in start.actors.values() if actor.seat == board.tested_seat)
    actor = next(own, None) if board.tested_actor is None else board.tested_actor
    # Half a tick more takes in the decision that is made at that moment.
    return recording, start.time + result.failed_at + 0.5 / recording.game.ticks_per_second, actor


def _play_script(scenario: Scenario, script: Script, seed: int, coverage: Coverage) -> SeatHistory:
    player, history = ScriptPlayer(scenario.bots[0], seed), SeatHistory(ended_at=scenario.duration)
    DecisionRecorder(history, scenario.expectations, coverage, began=0, actor=0).watch(player.agent)
    ticks = (index * script.tick for index in range(int(scenario.duration / script.tick) + 1))
    times = (*ticks, *(step.time for step in script.steps), scenario.duration)
    waiting = list(reversed(script.steps))
    script.things.forget_fields()
    for time in sorted({round(time, TIME_DIGITS) for time in times}):
        while waiting and waiting[-1].time <= time + TOLERANCE:
            player.apply(waiting.pop())
        player.decide(time)
    return history


def _play_position(
    scenario: Scenario, board: GamePosition, seed: int, coverage: Coverage, keeps_recording: bool
) -> Job[tuple[list[SeatHistory], Recording | None]]:
    bots = map(scenario.bots.get, range(board.seats))
    seats = [Seat(bot.behaviour, bot.preset) if bot else Seat() for bot in bots]
    match = Match(board.game, seats, seed=seed, stage=_NO_STAGE, position=board.position)
    journal, first_tick = Journal(match) if keeps_recording else None, match.world.tick
    recorder = _MatchRecorder(match, scenario, board, coverage, journal)
    yield 0.0
    match.observe(recorder)
    recorder.sample()
    # The last step holds the decision that is made at the test's last moment.
    while match.result is None and recorder.time <= scenario.duration + TOLERANCE:
        yield recorder.time / (scenario.duration + TOLERANCE)
        try:
            match.step(_people(match, board, match.world.tick - first_tick))
        except Exception as error:  # a game may raise anything for a command that is not its own
            if not board.moves:
                raise
            recorder.fail(f"the game refused the `moves`: {error}")
            break
        recorder.sample()
    for seat, history in enumerate(recorder.histories):
        history.ended_at = min(recorder.time, scenario.duration)
        if (result := match.result) and recorder.time <= scenario.duration + TOLERANCE:
            history.result = "won" if seat in result.winners else "drew" if seat in result.drawn else "lost"
        # An action can also go wrong as it is halted, which is in no decision.
        traced = {fault for _, fault in history.faults}
        history.faults += ((history.ended_at, fault) for fault in match.faults(seat) if fault not in traced)
    return recorder.histories, journal.as_recording() if journal else None


def _people(match: Match, board: GamePosition, tick: int) -> dict[int, Command]:
    people = (actor for actor in match.actors.values() if actor.seat in board.moves) if board.moves else ()
    moves = {actor.id: move_at(board.moves[actor.seat], tick) for actor in people}
    return {actor: move for actor, move in moves.items() if move is not None}


class _MatchRecorder(Observer):
    def __init__(
        self,
        match: Match,
        scenario: Scenario,
        board: GamePosition,
        coverage: Coverage,
        journal: Journal | None,
    ) -> None:
        self._board, self._journal = board, journal
        self.histories = [SeatHistory() for _ in match.seats]
        self._match, self._scenario, self._coverage = match, scenario, coverage
        self._began = match.time
        self._seats: dict[int, int] = {}
        self._needs_counters = any(each.verb == "counters" for each in scenario.expectations)

    @property
    def time(self) -> float:
        return self._match.time - self._began

    def fail(self, message: str) -> None:
        fault = Diagnostic.at(self._scenario.span, "wrong-value", message)
        self.histories[self._board.tested_seat].faults.append((self.time, fault))

    def _counts(self, actor: Actor) -> bool:
        """False for the rest of the crowd, in a test about one of it."""
        return actor.seat != self._board.tested_seat or self._board.tested_actor in (None, actor.id)

    def agent_added(self, actor: Actor, agent: Agent) -> None:
        bot, journal = self._scenario.bots[actor.seat], self._journal
        bot = bot if self._counts(actor) else bot._replace(memory={}, states=())
        change = partial(journal.intervene, actor.id) if journal else partial(intervene, agent)
        try:
            set_up(agent, bot, None if self.time else self._board.saved.get(actor.id), change)
        except (TypeError, ValueError) as error:
            self.fail(f"{bot.behaviour.name} cannot be set up: {error}")
        if not self._counts(actor):
            return
        own = [each for each in self._scenario.expectations if each.seat == actor.seat]
        recorder = DecisionRecorder(self.histories[actor.seat], own, self._coverage, self._began, actor.id)
        recorder.watch(agent)

    def agent_removed(self, actor: Actor, agent: Agent) -> None:
        self.histories[actor.seat].left_at[actor.id] = self.time

    def stepped(self, commands: Mapping[int, Command], happenings: Sequence[Happening]) -> None:
        self._seats |= {actor.id: actor.seat for actor in self._match.world.actors() if self._counts(actor)}
        for kind, actor in happenings:
            for seat, history in enumerate(self.histories):
                if actor is None or self._seats.get(actor) == seat:
                    history.happenings.append((self.time, kind))

    def sample(self) -> None:
        living = {actor.id: actor.seat for actor in self._match.actors.values() if self._counts(actor)}
        self._seats |= living
        for seat, history in enumerate(self.histories):
            if history.died_at is None and seat not in living.values():
                history.died_at = self.time
            if self._needs_counters:
                history.counters.append((self.time, dict(self._match.world.counters()[seat])))
