"""One live agent and its kept decisions. The debugger reads and changes agents only through this."""

import math
from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Callable, Mapping
from time import perf_counter
from typing import Any, NamedTuple, Protocol

from behave_studio.debugger.agents.frame_interner import FrameInterner
from behave_studio.debugger.agents.moment import Moment
from behave_studio.debugger.wording import state_path
from behave_studio.explain.frame import Frame
from behave_studio.language.diagnostics import Diagnostic
from behave_studio.language.program import Behaviour
from behave_studio.match.game import Death
from behave_studio.match.interventions import Intervention, intervene
from behave_studio.runtime.agent import Agent
from behave_studio.runtime.probe import Probe
from behave_studio.runtime.shortening import LONGEST_VALUE, frame_value
from behave_studio.spatial.maps import MapValues

_DEPTH, _MAPS_DEPTH = 300, 30
NO_STATE = "no state"


class MapChoice(NamedTuple):
    name: str
    is_layer: bool = False


class MapSample(NamedTuple):
    values: MapValues | None
    progress: float | None = None
    """From 0 to 1, while a map of the past is being worked out."""


def read_map(probe: Probe, choice: MapChoice) -> MapValues:
    return probe.layer(choice.name) if choice.is_layer else probe.map(choice.name)


class AgentOwner(Protocol):
    """An agent's match. It records each change in its journal, and knows the maps of the past."""

    def intervene(self, actor: int, kind: Intervention, name: str, value: Any) -> None: ...

    def replace_file(self, file: str, behaviour: Behaviour) -> None: ...

    def sample(self, traced: "TracedAgent", choice: MapChoice) -> MapSample: ...


class TracedAgent:
    def __init__(
        self,
        key: int,
        agent: Agent,
        name: str,
        group: str,
        seat: int,
        decided: Callable[["TracedAgent"], None],
    ) -> None:
        self.key = key
        """Its actor's id on the board."""
        self.agent = agent
        self.name = name
        self.group = group
        self.seat = seat
        """Its group's number, from which a view picks a colour."""
        self.probe = Probe(agent)
        self.latest = self._blank = Moment.before_any_decision(agent.behaviour)
        self.previous: Frame | None = None
        """The decision before the latest; at first, how the agent stood when tracing began."""
        self.history: deque[Moment] = deque()
        """Its decisions, oldest first."""
        self.depth = _DEPTH
        """How many of them are kept."""
        self.most_details = math.inf
        """And how many visits and senses in all, so that a large bot keeps fewer."""
        self._details = 0
        self.spans: deque[tuple[float, str]] = deque()
        """(from when, its activity), as far back as `history`."""
        self.recent_maps: deque[tuple[float, Mapping[str, MapValues]]] = deque(maxlen=_MAPS_DEPTH)
        """(when, the maps that it read), for its last decisions that read any. `history` has none."""
        self.in_play = True
        self.joined_at = 0.0
        """It was not in its match before this."""
        self.left_at: float | None = None
        """When it left a match."""
        self.death: Death | None = None
        self.owner: AgentOwner | None = None
        self.faults_seen = 0
        self.is_traced = False
        self._keeps_history = False
        self._interner = FrameInterner()
        self._decided = decided
        self._restorations = self.probe.restorations

    @property
    def behaviour(self) -> Behaviour:
        return self.agent.behaviour

    @property
    def preset(self) -> str | None:
        return self.agent.preset

    @property
    def faults(self) -> list[Diagnostic]:
        return self.agent.faults

    @property
    def memory(self) -> dict[str, Any]:
        """A copy, with the host's objects and lists as text. Text stays whole, to be edited."""
        host = self.behaviour.host
        return {
            name: value if isinstance(value, str) else frame_value(host, value, LONGEST_VALUE)
            for name, value in self.agent.memory.items()
        }

    @property
    def state_names(self) -> list[str]:
        """The innermost states that the live agent is in: one for each region. It needs no tracing."""
        return list(dict.fromkeys(self.probe.innermost_states())) or [NO_STATE]

    @property
    def state_path(self) -> str:
        """All the states that the live agent is in, in words."""
        return state_path(self.probe.states()) or NO_STATE

    def trace(self, is_on: bool, keeps_history: bool) -> None:
        if is_on and not self.is_traced:
            self.latest = Moment.as_it_stands(self.probe)
            self.probe.attach(self._record, perf_counter)
        elif self.is_traced and not is_on:
            self.probe.detach()
            self.latest, self.previous = self._blank, None
        if not keeps_history:
            self._forget_history()
        elif not self._keeps_history:
            decision, self.latest = self.latest.frame, Moment.as_it_stands(self.probe)
            if decision.visits and decision.behaviour is self.agent.behaviour:
                self.latest = self.latest.followed_by(self._interner.slim(decision))
                self._keep(self.latest)
        self.is_traced, self._keeps_history = is_on, keeps_history

    def _forget_history(self) -> None:
        self.history.clear()
        self._details = 0
        self.spans.clear()
        self.recent_maps.clear()
        self._interner = FrameInterner()

    def compact(self) -> None:
        self._interner.compact()

    def retire(self) -> None:
        self.in_play = False
        self.probe.detach()

    def intervene(self, kind: Intervention, name: str, value: Any = None) -> None:
        """Change the live agent between ticks. Raises KeyError, TypeError or ValueError if refused."""
        if self.owner:
            self.owner.intervene(self.key, kind, name, value)
        else:
            intervene(self.agent, kind, name, value)

    def last_decision(self, time: float) -> Moment:
        """The one made at that time, or else the latest before it."""
        count = bisect_right(self.history, time, key=_time_of)
        return self.history[count - 1] if count else self._blank

    def next_decision(self, time: float) -> Moment | None:
        count = bisect_right(self.history, time, key=_time_of)
        return self.history[count] if count < len(self.history) else None

    def resume(self, agent: Agent, time: float) -> None:
        """Forgets the decisions from `time` on, and switches to `agent`, which was rerun up to then."""
        self.probe.detach()
        for _ in range(len(self.history) - bisect_left(self.history, time, key=_time_of)):
            self._details -= _details_of(self.history.pop())
        while self.spans and self.spans[-1][0] >= time:
            self.spans.pop()
        self.recent_maps.clear()
        self.latest = self.last_decision(time)
        self.agent, self.probe = agent, Probe(agent)
        self._restorations = self.probe.restorations
        self.in_play, self.left_at, self.death = True, None, None
        if self.is_traced:
            self.latest = self.latest if self.history else Moment.as_it_stands(self.probe)
            self.probe.attach(self._record, perf_counter)

    def sample(self, choice: MapChoice) -> MapSample:
        """The map at the moment that is shown. An agent that is out of play then has none."""
        if self.owner:
            return self.owner.sample(self, choice)
        return MapSample(read_map(self.probe, choice) if self.in_play else None)

    def _record(self, frame: Frame) -> None:
        if self._restorations != self.probe.restorations:  # what is kept belongs to another game
            self._restorations = self.probe.restorations
            self._forget_history()
            self.latest = Moment(self.latest.frame, entered_at=self.probe.entered_at())
        self.previous = self.latest.frame
        if self._keeps_history:
            self.latest = self.latest.followed_by(self._interner.slim(frame))
            self._keep(self.latest)
            if frame.maps:
                self.recent_maps.append((frame.time, frame.maps))
        else:
            self.latest = Moment(frame)  # enough for breakpoints, and no view shows it
        self._decided(self)

    def _keep(self, moment: Moment) -> None:
        self.history.append(moment)
        self._details += _details_of(moment)
        while len(self.history) > (1 if self._details > self.most_details else self.depth):
            self._details -= _details_of(self.history.popleft())
        if not self.spans or self.spans[-1][1] != moment.activity:
            self.spans.append((moment.frame.time, moment.activity))
        while len(self.spans) > 1 and self.spans[1][0] <= self.history[0].frame.time:
            self.spans.popleft()


def _details_of(moment: Moment) -> int:
    return len(moment.frame.visits) + len(moment.frame.senses)


def _time_of(moment: Moment) -> float:
    return moment.frame.time
