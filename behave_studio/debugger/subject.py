"""The debugger's hold on one live agent. Panels see only the moments that it collects."""

from bisect import bisect_left
from collections import deque
from collections.abc import Callable
from time import perf_counter
from typing import Any, NamedTuple

from behave_studio.debugger.moment import Moment
from behave_studio.debugger.theme import Colour
from behave_studio.runtime.agent import Agent
from behave_studio.runtime.probe import Probe
from behave_studio.runtime.trace import Frame
from behave_studio.spatial.maps import MapValues

_DEPTH = 300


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
        self.history: deque[Moment] = deque()
        """Its decisions, oldest first."""
        self.depth = _DEPTH
        """How many of them are kept."""
        self.in_play = True
        self.journal: Callable[[str, str, Any], object] | None = None
        """In a match, changes go through this, so that the match can be run again."""
        self._blank = self.latest
        self.probe = Probe(agent)
        self._decided = decided
        self.probe.attach(self._record, perf_counter)

    def retire(self) -> None:
        self.in_play = False
        self.probe.detach()

    def intervene(self, kind: str, name: str, value: Any = None) -> None:
        """Change the live agent between ticks: a "param", "memory", "force" or "reset_memory"."""
        if self.in_play and self.journal:
            self.journal(kind, name, value)

    def decisions_before(self, time: float) -> int:
        """How many moments of `history` came before that time."""
        return bisect_left(self.history, time, key=lambda moment: moment.frame.time)

    def before(self, time: float) -> Moment:
        count = self.decisions_before(time)
        return self.history[count - 1] if count else self._blank

    def sample(self, choice: MapChoice) -> MapValues | None:
        """The map as it is now. An agent that is out of play has none: the board has moved on without it."""
        if not self.in_play:
            return None
        return self.probe.layer(choice.name) if choice.is_layer else self.probe.map(choice.name)

    def _record(self, frame: Frame) -> None:
        self.latest = self.latest.followed_by(frame)
        self.history.append(self.latest)
        while len(self.history) > self.depth:
            self.history.popleft()
        self._decided(self)
