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
        self._samples: dict[MapChoice, MapValues] = {}
        self.probe.attach(self._record)

    def retire(self) -> None:
        self.in_play = False
        self.probe.detach()

    def sample(self, choice: MapChoice) -> MapValues | None:
        """The map as it is now, or as it was last seen once the agent is out of play."""
        if self.in_play:
            look = self.probe.layer if choice.is_layer else self.probe.map
            self._samples[choice] = look(choice.name)
        return self._samples.get(choice)

    def _record(self, frame: Frame) -> None:
        self.latest = self.latest.followed_by(frame)
        self._samples.update((MapChoice(name), values) for name, values in frame.maps.items())
        self._decided(self)
