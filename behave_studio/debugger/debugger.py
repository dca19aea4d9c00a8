"""The Debugger: a game's loop feeds it, and any number of views command and read it."""

from collections.abc import Callable, Mapping
from functools import cache
from inspect import signature
from typing import Any, TypedDict

from behave_studio.debugger.agents.traced_agent import TracedAgent
from behave_studio.debugger.breakpoints import Breakpoint, PartBreakpoint
from behave_studio.debugger.commands.editing import RefusedError
from behave_studio.debugger.commands.table import COMMANDS
from behave_studio.debugger.notices import FOR_A_WHILE, Notice
from behave_studio.debugger.session import DebuggerEvent, Session, Stop
from behave_studio.debugger.views.table import VIEWS
from behave_studio.language.numbers import show
from behave_studio.language.program import Behaviour
from behave_studio.runtime.agent import Agent
from behave_studio.runtime.reload.result import Reload

_CROWD_CHECK_SECONDS = 0.2
"""While a crowd plays, its memory, faults and states are checked only this often."""
_JOB_SECONDS_PLAYING, _JOB_SECONDS_PAUSED = 0.006, 0.025
"""In each frame."""
_STOPPED = "stopped at a breakpoint"
"""Counts as a view, so that the agent that stopped the game keeps its decisions."""
_signature = cache(signature)


class Reply(TypedDict):
    error: str
    """Empty if the command was carried out."""


class Debugger(Session):
    """Views call `do` and `view`. The loop calls the rest. Use it from the game's thread, between ticks."""

    def __init__(self, ticks_per_second: int) -> None:
        super().__init__(ticks_per_second)
        self.checks = 0
        """How often `update` has checked every agent."""
        self.finish_reload: Callable[[], None] | None = None
        """Set while only part of a crowd has a new version. Nothing else may change the agents meanwhile."""
        self._since_check = 0.0

    def do(self, command: Mapping[str, Any]) -> Reply:
        """Carries out a row of `COMMANDS`, such as `{"command": "seek", "tick": 30}`."""
        self.revision += 1
        if self.finish_reload:
            self.finish_reload()
        try:
            self._call(COMMANDS, "command", command)
        except ValueError as error:
            if isinstance(error, RefusedError):
                self.notices.tell(error.level, error.title, str(error))
            return {"error": str(error)}
        self._update_agents()
        return {"error": ""}

    def view(self, request: Mapping[str, Any]) -> Any:
        """Gives a row of `VIEWS`, such as `{"view": "why", "agent": 0}`. Raises ValueError."""
        return self._call(VIEWS, "view", request)

    def add(self, agent: Agent, key: int, name: str, group: str, seat: int) -> TracedAgent:
        self.agents.add(traced := TracedAgent(key, agent, name, group, seat, self._decided))
        self._emit({"event": "agent_added", "agent": key, "path": None})
        return traced

    def reloaded(self, reload: Reload, preset: str | None = None) -> None:
        """Call it after the agents have been given a saved file, or the file was refused."""
        self.reporter.reloaded(reload, preset, self.playback.paused)
        if reload.behaviour:
            if reload.behaviour.file != reload.file:
                self._follow_file(reload.file, reload.behaviour.file)
            self._take_version(reload.behaviour)
            self.tuning.invalidate()
            self._update_agents()

    def update(self, seconds: float, has_time: Callable[[], bool] = lambda: True) -> None:
        """Call it once a frame, with the real time since the last. `has_time` can put off a crowd's check."""
        self.notices.age(seconds)
        if self.finish_reload:
            return
        self._since_check += seconds
        may_wait = self.agents.is_crowd and not self.playback.paused and seconds > 0
        if not may_wait or (self._since_check >= _CROWD_CHECK_SECONDS and has_time()):
            self._check_agents()
        playing = (group.behaviour for group in self.agents.groups.values() if group.members)
        for behaviour in {behaviour.file: behaviour for behaviour in playing}.values():
            self._take_version(behaviour)
        self._update_agents()
        if not self.playback.paused:
            self._forget_stop()
        if self.jobs.progress:
            self.revision += self.jobs.work(
                _JOB_SECONDS_PAUSED if self.playback.paused else _JOB_SECONDS_PLAYING
            )
        for failure in self.editor.failures():
            self.notices.tell("error", "Cannot open the editor", failure)

    def _call(self, table: Mapping[str, Callable[..., Any]], key: str, request: Mapping[str, Any]) -> Any:
        """Checks the request against the function's signature, and turns numbers into what they stand for."""
        arguments = dict(request)
        if (function := table.get(name := str(arguments.pop(key, None)))) is None:
            raise ValueError(f"there is no {key} called `{name}`")
        try:
            _signature(function).bind(self, **arguments)
        except TypeError as error:
            raise ValueError(f"`{name}`: {error}") from error
        numbered: dict[type, Mapping[int, Any]] = {
            TracedAgent: self.agents.by_key,
            Breakpoint: self.breakpoints.by_id,
            Behaviour: self.versions.by_number,
        }
        for argument, given in arguments.items():
            wanted = _signature(function).parameters[argument].annotation
            for kind, known in numbered.items():
                if issubclass(kind, wanted) and isinstance(given, int):
                    arguments[argument] = known.get(given, given)
            if not isinstance(arguments[argument], wanted):
                raise ValueError(f"`{name}`: `{argument}` cannot be {given!r}")
        return function(self, **arguments)

    def _emit(self, event: DebuggerEvent) -> None:
        for listener in self.listeners:
            listener(event)

    def _update_agents(self) -> None:
        if not self.why_read_only():
            self.is_trying_params = False
            self.tuning.apply(self.agents)
        self.agents.trace_files(self.breakpoints.watched_files())

    def _check_agents(self) -> None:
        self.checks, self._since_check = self.checks + 1, 0.0
        self.reporter.check_memory(self.agents.in_play())
        if self.agents.is_crowd:
            self.reporter.check_faults(self.agents.in_play())
            if self.playback.paused or self.history is None:  # a MatchTracker counts while its match plays
                self.agents.take_census()

    def _follow_file(self, old: str, new: str) -> None:
        self.tuning.follow_file(old, new)
        for point in self.breakpoints:
            if point.file == old:
                point.file = new

    def _take_version(self, version: Behaviour) -> None:
        if self.versions.newest.get(version.file) is version:
            return
        self.versions.newest[version.file] = version
        self.versions.changes += 1
        for point in self.breakpoints:
            if point.file == version.file:
                was_lost = point.lost
                point.move_to(version)
                if not point.lost:
                    self.notices.withdraw(point)
                elif not was_lost:
                    notice = Notice("warning", "A breakpoint has lost its place", f"{point}: {point.lost}")
                    self.notices.post(point, notice, FOR_A_WHILE)
        if replaced := self.tuning.take_version(version):
            values = ", ".join(f"{name}: {show(value)}" for name, value in replaced.items())
            notice = Notice("info", f"The new {version.name} replaces unsaved values", values)
            self.notices.post(("tuning", version.file), notice, FOR_A_WHILE)

    def _decided(self, agent: TracedAgent) -> None:
        frame = agent.latest.frame
        self.reporter.decided(frame)
        if self.search and self.search.key == agent.key:
            self.search.note_live(agent.probe, frame)
        if self.stop and self.stop.frame.time != frame.time:
            self._forget_stop()
        for point in self.breakpoints:
            applies = point.is_on and point.file in (None, frame.behaviour.file)
            if applies and (reason := point.trips(agent, frame, agent.previous)) is not None:
                point.hits += 1
                self.revision += 1
                if self.stop is None:  # of several hits in one tick, the first is shown
                    self._stop(agent, point, reason)
        self.playback.decided(agent.key)

    def _stop(self, agent: TracedAgent, point: Breakpoint, reason: str) -> None:
        frame = agent.latest.frame
        text = f"{agent.name} at {frame.time:.2f} s{': ' * bool(reason)}{reason}"
        self.notices.post("break", Notice("warning", f"Break: {point}", text))
        self.playback.paused = True
        self.playback.drop_steps()
        self.agents.look_at(_STOPPED, agent)
        path = point.path_in(frame.behaviour) if isinstance(point, PartBreakpoint) else None
        self.stop = Stop(agent, frame, point, path)
        self._emit({"event": "stopped", "agent": agent.key, "path": path})

    def _forget_stop(self) -> None:
        if self.stop:
            self.stop = None
            self.agents.look_at(_STOPPED, None)
            self.notices.withdraw("break")
