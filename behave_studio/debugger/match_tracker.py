"""Follows a match for the overlay: keeps its history, and can make a past tick the present."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from behave_studio.debugger.agents.traced_agent import MapChoice, TracedAgent, read_map
from behave_studio.debugger.clock.history import (
    DEATH,
    FAULT,
    KEPT_DECISIONS,
    KEPT_DETAILS,
    KEPT_SECONDS,
    RELOAD,
    History,
)
from behave_studio.debugger.clock.past_maps import PastMaps
from behave_studio.language.diagnostics import BehaviourError
from behave_studio.language.loader import load
from behave_studio.match.game import Actor, Command, Happening
from behave_studio.match.interventions import Intervention
from behave_studio.match.match import Match, Observer
from behave_studio.match.recording.journal import Journal
from behave_studio.match.recording.replay import Recording, Replay
from behave_studio.overlay.debugger_view import DebuggerView
from behave_studio.overlay.drawing.theme import Colour
from behave_studio.runtime.agent import Agent
from behave_studio.runtime.reload.result import Reload
from behave_studio.spatial.maps import MapValues

_CENSUSES_A_SECOND = 3


class MatchTracker(Observer):
    def __init__(self, match: Match, overlay: DebuggerView, colour: Callable[[int], Colour]) -> None:
        self.match = match
        self.script: Recording = (
            match.script if isinstance(match, Replay) and not match.is_live else Journal(match)
        )
        self.history = overlay.state.history = History(match.game.ticks_per_second, match.game.happenings)
        self._overlay, self._state, self._colour = overlay, overlay.state, colour
        self._is_joining = False
        self._state.is_replay = not isinstance(self.script, Journal)
        match.observe(self)

    @property
    def journal(self) -> Journal:
        if not isinstance(self.script, Journal):
            raise ValueError("a recording cannot be changed")
        return self.script

    def play_on(self, rerun: Replay) -> None:
        """Make the rerun the live match, with the files as they are now. Raises RecordingError."""
        if self._state.is_replay:
            self.script, self._state.is_replay = Journal(rerun), False
        else:
            self.journal.play_on(rerun)
        self.match.ignore(self)
        abandoned, self.match = self.match, rerun
        self.history.cut(rerun.world.tick)
        agents = self._state.agents
        for traced in list(agents.by_key.values()):
            if traced.key in rerun.agents:
                traced.resume(rerun.agents[traced.key], rerun.time)
                agents.enlist(traced)
        for traced in list(agents.by_key.values()):
            is_unborn = traced.left_at is None or traced.left_at > rerun.time
            if is_unborn and traced.key not in rerun.agents:
                agents.forget(traced.key)
        self._is_joining = True
        rerun.observe(self)
        self._is_joining = False
        self._load_files(abandoned)
        self._state.revision += 1

    def intervene(self, actor: int, kind: Intervention, name: str, value: Any) -> None:
        self.journal.intervene(actor, kind, name, value)

    def sample(self, traced: TracedAgent, choice: MapChoice) -> MapValues | None:
        state, history = self._state, self.history
        state.map_progress = None
        if not state.is_in_play(traced):
            return None
        if history.cursor is None:
            values = read_map(traced.probe, choice)
            self._maps.keep(traced.key, choice, self.match.world.tick, values)
            return values
        for time, maps in () if choice.is_layer else traced.recent_maps:
            if history.tick_at(time) == history.cursor and choice.name in maps:
                return maps[choice.name]
        # A crowd's map is read only a few times a second.
        slack = history.ticks_per_second // 2 if state.agents.is_crowd else 0
        tick = self._maps.nearest(traced.key, choice, history.cursor, slack)
        state.map_progress = self._maps.work_towards(traced.key, choice, tick, history.last)
        return self._maps.read(traced.key, choice, tick)

    def round_started(self) -> None:
        match = self.match
        self._maps = PastMaps(self.script, match.round, KEPT_SECONDS * match.game.ticks_per_second)
        if not self._is_joining:
            self._overlay.clear()
            self.history.begin(match.world.tick, match.world.snapshot())

    def agent_added(self, actor: Actor, agent: Agent) -> None:
        if not (self._is_joining and actor.id in self._state.agents.by_key):
            seat = self.match.names[actor.seat]
            number = f"#{actor.id}" if seat[-1:].isdigit() else actor.id
            name = seat if self._is_alone(actor, seat) else f"{seat} {number}"
            self._overlay.add(agent, actor.id, name, self._colour(actor.seat), seat)
            self._state.agents.by_key[actor.id].owner = self

    def agent_removed(self, actor: Actor, agent: Agent) -> None:
        if traced := self._state.agents.by_key.get(actor.id):
            traced.left_at = self.match.time
        self._overlay.retire(actor.id)

    def stepped(self, commands: Mapping[int, Command], happenings: Sequence[Happening]) -> None:
        history, agents = self.history, self._state.agents
        by_key = agents.by_key
        for kind, actor in happenings:
            history.mark(kind, actor)
            if kind == DEATH and actor in by_key:
                by_key[actor].has_died = True
        for traced in agents.followed:
            traced.depth = max(1, KEPT_DECISIONS // len(agents.followed))
            traced.most_details = KEPT_DETAILS / len(agents.followed)
            frame = traced.latest.frame
            if frame.faults and history.tick_at(frame.time) == history.last:
                history.mark(FAULT, traced.key)
        history.add(self.match.world.snapshot(), len(self.match.actors))
        pace = max(1, history.ticks_per_second // _CENSUSES_A_SECOND)
        # Between whole seconds, on which the journal takes its hash.
        if agents.is_crowd and (history.last % pace == pace // 2 or not history.censuses):
            agents.take_census()
            history.censuses.append((history.last, agents.census))

    def reloaded(self, seat: int, reload: Reload) -> None:
        self._overlay.reloaded(reload, self.match.seats[seat].preset)
        for traced in self._state.agents.followed if reload.behaviour else ():
            if traced.in_play and traced.group == self.match.names[seat]:
                self.history.mark(RELOAD, traced.key)

    def _is_alone(self, actor: Actor, seat: str) -> bool:
        if (group := self._state.agents.groups.get(seat)) and group.most > 1:
            return False
        return not any(
            other.seat == actor.seat and other.id != actor.id for other in self.match.actors.values()
        )

    def _load_files(self, abandoned: Match) -> None:
        """A file that is unchanged is not reloaded, so that the match can repeat itself."""
        running = {seat.behaviour.file: seat.behaviour for seat in self.match.seats if seat.behaviour}
        last_good = {seat.behaviour.file: seat.behaviour for seat in abandoned.seats if seat.behaviour}
        for file, behaviour in running.items():
            newest, mistakes = last_good[file], None
            try:
                newest = load(file, behaviour.host) if Path(file).is_file() else newest
            except BehaviourError as error:
                mistakes = error.diagnostics
            if newest.bundle != behaviour.bundle:
                self.match.reload(Reload(file, newest, newest.warnings))
            if mistakes:
                self.match.reload(Reload(file, None, mistakes))
