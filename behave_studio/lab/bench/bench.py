"""A bot on stubs, driven by hand. Each change becomes a step of a script, which can be played again."""

from collections.abc import Mapping, Sequence
from typing import Any

from behave_studio.debugger.debugger import Debugger
from behave_studio.explain.frame import Frame
from behave_studio.lab.bench.observations import Observation, observe
from behave_studio.lab.scenarios.file_format import LONGEST_TEST, Step
from behave_studio.lab.scenarios.file_place import FilePlace
from behave_studio.lab.scenarios.file_writing import flow_text
from behave_studio.lab.scenarios.scenario import ScenarioBot, ScriptStep
from behave_studio.lab.scenarios.script_player import TIME_DIGITS, ScriptPlayer
from behave_studio.lab.scenarios.stubs import read_step
from behave_studio.lab.scenarios.things import ScriptedThings
from behave_studio.language.data import read_data
from behave_studio.language.diagnostics import BehaviourError, Report
from behave_studio.language.expressions.templates import TOLERANCE
from behave_studio.language.program import Behaviour
from behave_studio.language.source import Source
from behave_studio.runtime.reload.result import Reload

PlainStep = Mapping[str, Any]
"""A step of a scripted test as plain data, with `at` in seconds and no `expect`."""

USUAL_TICK = 0.1
AGENT_KEY = 0


class Bench:
    """It decides when a scripted test would: every `tick`, and at each step."""

    def __init__(
        self, bot: ScenarioBot, steps: Sequence[PlainStep], tick: float = USUAL_TICK, seed: int = 0
    ) -> None:
        """The bot's host must be from `with_stubs`. The first step is at 0. Raises ValueError."""
        self.bot, self.steps, self.tick, self.seed = bot, list(steps), tick, seed
        self.debugger = Debugger(max(1, round(1 / tick)))
        self.debugger.playback.paused = True
        self.play_again(until=0)

    @property
    def time(self) -> float:
        return self._player.body.time

    @property
    def frame(self) -> Frame:
        """The latest decision."""
        return self._traced.latest.frame

    def in_force(self, key: str) -> dict[str, Any]:
        """The `senses` or `actions` as the steps so far have left them."""
        return {name: value for step in self.steps[: self.taken] for name, value in step.get(key, {}).items()}

    def advance(self) -> None:
        """Makes the next decision. Raises ValueError for a step that no longer suits the bot."""
        self._decide(_within_limit(self._next_time()))

    def advance_to(self, time: float) -> None:
        while self._next_time() <= time + TOLERANCE:
            self.advance()

    def step_second(self) -> None:
        """Through the debugger's clock, so that a breakpoint stops it."""
        for _ in range(round(1 / self.tick) or 1):
            self.debugger.playback.step_tick()

    def change(self, changes: Mapping[str, Any]) -> None:
        """Takes a step with these keys at the next tick, and drops any still to come. Raises ValueError."""
        step = {**changes, "at": _within_limit(self._next_tick())}
        _checked_step(step, self.bot.behaviour, ScriptedThings())
        self.steps[self.taken :] = [step]
        self.advance()

    def start_over(self) -> None:
        """From 0, with the senses and actions as they are now."""
        self.steps = [{"at": 0.0, "senses": self.in_force("senses"), "actions": self.in_force("actions")}]
        self.play_again(until=0)

    def take_back(self) -> None:
        """Goes back to just before the latest step."""
        if self.taken < 2 or not (at := self.steps[self.taken - 1]["at"]):
            raise ValueError("there is no step to take back")
        del self.steps[self.taken - 1 :]
        self.play_again(until=at - 2 * TOLERANCE)

    def play_again(self, until: float) -> None:
        """From the start, with the bot as it is now. Steps after `until` are still to come."""
        self._player, self._things = ScriptPlayer(self.bot, self.seed), ScriptedThings()
        self.taken = 0
        """How many of `steps` lie in the past."""
        self.observations: list[Observation] = []
        """One for each decision that followed a step, or differed from the one before."""
        self.senses_read: set[str] = set()
        self.was_edited = False
        """Since the start, so a test might not go the same way."""
        name = self.bot.behaviour.name
        self.debugger.agents.clear()
        self._traced = self.debugger.add(self._player.agent, AGENT_KEY, name, name, 0)
        self.debugger.update(0)  # so that params from the sliders count from the first decision
        self._decide(0.0)
        self.advance_to(until)

    def reload(self, reload: Reload) -> None:
        """Its behaviour must have been loaded with this bench's host."""
        if (reload := reload.for_preset(self.bot.preset)).behaviour:
            self._player.agent.reload(reload.behaviour)
            self.bot, self.was_edited = self.bot._replace(behaviour=reload.behaviour), True
        self.debugger.reloaded(reload, self.bot.preset)

    def _next_tick(self) -> float:
        return round((int((self.time + TOLERANCE) / self.tick) + 1) * self.tick, TIME_DIGITS)

    def _next_time(self) -> float:
        return min([self._next_tick(), *(step["at"] for step in self.steps[self.taken : self.taken + 1])])

    def _decide(self, time: float) -> None:
        due = [step for step in self.steps[self.taken :] if step["at"] <= time + TOLERANCE]
        for step in due:
            self._player.apply(_checked_step(step, self.bot.behaviour, self._things))
            self.taken += 1
        self._player.decide(time)
        self.senses_read.update(self.frame.senses)
        seen = observe(self.frame)
        if due or not seen.is_like(self.observations[-1]):
            self.observations.append(seen)
        self.debugger.revision += 1


def _within_limit(time: float) -> float:
    if time > LONGEST_TEST:
        raise ValueError(f"{LONGEST_TEST} s have passed, which is as long as a test can last: start over")
    return time


def _checked_step(step: PlainStep, bot: Behaviour, things: ScriptedThings) -> ScriptStep:
    """It goes through a test file's reader, so that the bench takes just what a test can hold."""
    try:
        document, report = read_data(Source("step", flow_text(step)), Step), Report()
        checked = read_step(document.value, FilePlace(document.top, report, document.top.span, things), bot)
        report.raise_errors()
    except BehaviourError as error:
        first = error.diagnostics[0]
        raise ValueError("; ".join(filter(None, (first.message, first.help)))) from error
    return checked
