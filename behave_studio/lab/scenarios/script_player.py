"""Plays a bot by a script's steps, which also stand in for the rest of its team."""

from dataclasses import dataclass, field
from functools import partial

from behave_studio.lab.scenarios.scenario import ScenarioBot, ScriptStep
from behave_studio.lab.scenarios.starting import set_up
from behave_studio.lab.scenarios.stubs import StubBody
from behave_studio.lab.scenarios.things import apply_fields
from behave_studio.language.program import Behaviour
from behave_studio.match.interventions import intervene
from behave_studio.runtime.agent import Agent
from behave_studio.runtime.probe import Probe
from behave_studio.runtime.teams.state import QueuedEvent

TIME_DIGITS = 9


class ScriptPlayer:
    def __init__(self, bot: ScenarioBot, seed: int) -> None:
        """The bot must have been loaded with a host from `with_stubs`."""
        self.body = StubBody()
        self.agent = Agent(bot.behaviour, self.body, seed=seed, preset=bot.preset)
        set_up(self.agent, bot, None, partial(intervene, self.agent))
        self._teammates = _ScriptedTeammates(self.agent)

    def apply(self, step: ScriptStep) -> None:
        apply_fields(step.fields)
        self.body.senses.update(step.senses)
        self.body.actions.update(step.actions)
        self.body.endings.update(step.endings)
        self._teammates.act(step)
        for name, fields in step.events:
            self.agent.send(name, **fields)

    def decide(self, time: float) -> None:
        self.body.time = time
        self.agent.tick(time)
        self.body.endings.clear()


@dataclass(eq=False)
class _TokenHolder:
    name: str
    behaviour: Behaviour
    inbox: list[QueuedEvent] = field(default_factory=list)
    body: object = None
    team_events: int = 0


class _ScriptedTeammates:
    def __init__(self, agent: Agent) -> None:
        self._agent, self._team = agent, agent.team._state
        self._holders: dict[str, list[_TokenHolder]] = {}

    def act(self, step: ScriptStep) -> None:
        for token, count in step.tokens_held.items():
            holders = self._holders.setdefault(token, [])
            while len(holders) > count:
                self._team.give_back_token(token, holders.pop())
            while len(holders) < count:
                holders.append(_TokenHolder(f"teammate {len(holders) + 1}", self._agent.behaviour))
                self._team.take_token(token, holders[-1], number=float("inf"))
        for scope in Probe(self._agent).file_scopes().values():
            for name, key in scope.definitions.memory.items():
                if key.is_shared and name in step.shared_memory:
                    scope.memory[name], scope.written_at[name] = step.shared_memory[name], step.time
