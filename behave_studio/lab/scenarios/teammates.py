"""The rest of the team in a scripted test."""

from dataclasses import dataclass, field

from behave_studio.lab.scenarios.scenario import ScriptStep
from behave_studio.language.program import Behaviour
from behave_studio.runtime.agent import Agent
from behave_studio.runtime.probe import Probe
from behave_studio.runtime.teams.state import QueuedEvent


@dataclass(eq=False)
class _TokenHolder:
    name: str
    behaviour: Behaviour
    inbox: list[QueuedEvent] = field(default_factory=list)
    body: object = None
    team_events: int = 0


class ScriptedTeammates:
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
