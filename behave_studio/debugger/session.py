"""The debugger's state: commands change it, and views read it."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypedDict
from weakref import WeakKeyDictionary

from behave_studio.debugger.agents.moment import Moment
from behave_studio.debugger.agents.profile import Profile
from behave_studio.debugger.agents.traced_agent import MapChoice, MapSample, TracedAgent
from behave_studio.debugger.agents.watched_agents import Census, WatchedAgents
from behave_studio.debugger.breakpoints import Breakpoint, Breakpoints
from behave_studio.debugger.clock.history import History
from behave_studio.debugger.clock.playback import Playback
from behave_studio.debugger.editor import Editor
from behave_studio.debugger.notices import Notices
from behave_studio.debugger.past.deaths import DeathReport
from behave_studio.debugger.past.jobs import Jobs
from behave_studio.debugger.past.kept_test import KeptTest, MomentKeeper
from behave_studio.debugger.past.retuned_queries import PastAgents, tables_with
from behave_studio.debugger.past.search import Search
from behave_studio.debugger.reporter import Reporter
from behave_studio.debugger.values.tuning import Tuning
from behave_studio.debugger.versions import Versions, path_in
from behave_studio.explain.frame import Frame
from behave_studio.explain.queries import LatestTables
from behave_studio.language.program import Behaviour, Query, Variable
from behave_studio.match.recording.replay import Replay
from behave_studio.spatial.maps import MapValues


class DebuggerEvent(TypedDict):
    event: Literal["agent_added", "stopped"]
    agent: int
    path: str | None
    """The part whose breakpoint stopped the game, in the version that made the decision."""


class Stop(NamedTuple):
    """What a breakpoint has paused the game for."""

    agent: TracedAgent
    frame: Frame
    point: Breakpoint
    path: str | None
    """Of the breakpoint's part, in the frame's version."""


class Session:
    def __init__(self, ticks_per_second: int) -> None:
        self.agents = WatchedAgents()
        self.versions = Versions()
        self.playback = Playback(ticks_per_second)
        self.history: History | None = None
        """Only a match can be rewound."""
        self.rerun: Callable[[int], Replay] | None = None
        """Gives a second match in this round, at that tick or before it: 0 is the start."""
        self.folder = Path()
        """Where new files go."""
        self.moment_keeper: MomentKeeper | None = None
        self.kept_test: KeptTest | None = None
        """The latest."""
        self.is_replay = False
        self.has_recorded_files = False
        """The bots' file names came from a recording. It stays true after playing on."""
        self.is_trying_params = False
        """A param was changed during this rewind, so past maps are worked out with the present params."""
        self.breakpoints = Breakpoints()
        self.tuning = Tuning()
        self.editor = Editor()
        self.notices = Notices()
        self.reporter = Reporter(self.notices)
        self.jobs = Jobs(self.notices)
        self.search: Search | None = None
        self.deaths: dict[int, DeathReport] = {}
        """By agent, those that have been explained."""
        self.stop: Stop | None = None
        """Until the game goes on."""
        self.revision = 0
        """Rises with each command and each breakpoint hit, so that every view knows to read again."""
        self.listeners: list[Callable[[DebuggerEvent], None]] = []
        self._past_agents = PastAgents(self.jobs)
        self._profiles: WeakKeyDictionary[TracedAgent, Profile] = WeakKeyDictionary()

    @property
    def is_rewound(self) -> bool:
        return self.history is not None and self.history.cursor is not None

    @property
    def census(self) -> Census:
        """At the tick that is shown."""
        if self.history and self.history.cursor is not None:
            return self.history.census_at(self.history.cursor)
        return self.agents.census

    def moment_of(self, agent: TracedAgent) -> Moment:
        """Its last decision, at the tick that is shown."""
        if self.history and self.history.cursor is not None:
            return agent.last_decision(self.history.seconds(self.history.cursor))
        return agent.latest

    def is_in_play(self, agent: TracedAgent) -> bool:
        """At the tick that is shown."""
        if self.history and agent.left_at is not None:
            return self.history.seconds(self.history.shown) < agent.left_at
        return agent.in_play

    def why_read_only(self, agent: TracedAgent | None = None) -> str:
        """Empty if agents can be changed now. Give `agent` for a change to that one alone."""
        if self.is_replay:
            return "This is a recording. Play on from here to make it live."
        if self.is_rewound:
            return "This is the past. Go back to now, or play on from here."
        return f"{agent.name} is out of play." if agent and not agent.in_play else ""

    def params_version(self, agent: TracedAgent) -> Behaviour:
        """The version whose params are shown."""
        return self.moment_of(agent).frame.behaviour if self.is_replay else self.tuning.version(agent)

    def memory_of(self, agent: TracedAgent) -> tuple[Mapping[str, Variable], Mapping[str, Any]]:
        """The keys and their values. In the present, these include edits made since the last decision."""
        if self.why_read_only(agent):
            frame = self.moment_of(agent).frame
            return frame.behaviour.definitions.memory, frame.memory
        return agent.behaviour.definitions.memory, agent.memory

    def forced_results(self, agent: TracedAgent) -> dict[str, str]:
        """By path in the decision that is shown. In the present, with those forced since that decision."""
        frame = self.moment_of(agent).frame
        if self.is_rewound or not agent.in_play:
            return {
                part.path: each.outcome for part, each in frame.visits.items() if each.refused_by == "forced"
            }
        forced = agent.probe.forced_results().items()
        moved = ((path_in(frame.behaviour, agent.behaviour, path), result) for path, result in forced)
        return {path: result for path, result in moved if path is not None}

    def fresh_tables(self, agent: TracedAgent, previewed: str | None) -> Mapping[Query, LatestTables]:
        """Its queries worked out again with the sliders' values: the one that is previewed, or all of them
        while the game is paused with values that its decision did not have.
        """
        frame, is_paused = self.moment_of(agent).frame, self.playback.paused
        queries = frame.behaviour.definitions.queries
        if not (queries and frame.visits and self.is_in_play(agent)) or (self.is_rewound and not is_paused):
            return {}
        is_tuned = self.is_trying_params if self.is_rewound else not self.is_replay
        params = self.tuning.values_for(agent) if is_tuned else {}
        is_retuned = is_paused and any(params.get(name, was) != was for name, was in frame.params.items())
        if not (wanted := [query for name, query in queries.items() if is_retuned or name == previewed]):
            return {}
        if not (self.is_rewound and self.history and self.rerun):
            return tables_with(agent.agent, {}, wanted, frame.time)  # it has the sliders' values already
        then = self._past_agents.at(self.rerun, self.history.tick_at(frame.time)).get(agent.key)
        return tables_with(then, params, wanted, frame.time) if then else {}

    def profile_of(self, agent: TracedAgent) -> Profile:
        """Counted up to its latest decision."""
        if agent not in self._profiles:
            self._profiles[agent] = Profile(agent.latest.frame.behaviour)
        self._profiles[agent].catch_up(agent.history)
        return self._profiles[agent]

    def sample_map(self, agent: TracedAgent, choice: MapChoice) -> MapSample:
        """The map's inputs at the tick that is shown. This is cheap, and `work_out_map` is not."""
        with self.reporter.catching_map_errors(choice.name):
            return agent.sample(choice)
        return MapSample(None)

    def work_out_map(self, values: MapValues | None, choice: MapChoice) -> MapValues | None:
        """Computes every tile. A layer of the wrong shape gets a notice here, and never reaches a view."""
        with self.reporter.catching_map_errors(choice.name):
            if values and not all(isinstance(tile, tuple) and len(tile) == 2 for tile in values.as_layer()):
                raise TypeError("a layer's keys must be (x, y)")
            return values
        return None
