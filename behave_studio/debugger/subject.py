"""The debugger's hold on one live agent. Panels see only the moments that it collects."""

from collections.abc import Callable
from typing import NamedTuple

from behave_studio.debugger.moment import Moment
from behave_studio.debugger.theme import Colour
from behave_studio.runtime.agent import Agent
from behave_studio.runtime.probe import Probe
from behave_studio.runtime.trace import Frame
from behave_studio.spatial.maps import MapValues


class MapChoice(NamedTuple):
    name: str
    is_layer: bool = False


class Subject:
    def __init__(
        self, key: int, agent: Agent, name: str, colour: Colour, decided: Callable[["Subject"], None]
    ) -> None:
        self.key = key
        """Its actor's id on the board."""
        self.agent = agent
        self.name = name
        self.colour = colour
        self.latest = Moment.before_any_decision(agent.behaviour)
        self.in_play = True
        self.probe = Probe(agent)
        self._decided = decided
        self.probe.attach(self._record)

    def retire(self) -> None:
        self.in_play = False
        self.probe.detach()

    def sample(self, choice: MapChoice) -> MapValues | None:
        """The map as it is now. An agent that is out of play has none: the board has moved on without it."""
        if not self.in_play:
            return None
        return self.probe.layer(choice.name) if choice.is_layer else self.probe.map(choice.name)

    def _record(self, frame: Frame) -> None:
        self.latest = self.latest.followed_by(frame)
        self._decided(self)
