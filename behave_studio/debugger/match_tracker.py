"""Joins a debugger to a match: keeps its history, replays it, and can make a past tick the present."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from time import perf_counter
from typing import Any

from behave_studio.debugger.agents.traced_agent import MapChoice, MapSample, TracedAgent, read_map
from behave_studio.debugger.clock.history import (
    FAULT,
    KEPT_DECISIONS,
    KEPT_DETAILS,
    KEPT_SECONDS,
    RELOAD,
    History,
)
from behave_studio.debugger.clock.past_maps import PastMaps
from behave_studio.debugger.debugger import Debugger
from behave_studio.debugger.notices import FOR_A_WHILE, Notice
from behave_studio.debugger.recorded_files import is_behaviour_file
from behave_studio.debugger.wording import sentence
from behave_studio.language.diagnostics import BehaviourError
from behave_studio.language.loader import load
from behave_studio.language.program import Behaviour
from behave_studio.match.game import Actor, Command, Happening, deaths_among
from behave_studio.match.interventions import Intervention
from behave_studio.match.match import Match, Observer
from behave_studio.match.recording.checkpoints import Checkpoints
from behave_studio.match.recording.entries import RecordingError
from behave_studio.match.recording.journal import Journal
from behave_studio.match.recording.replay import Recording, Replay
from behave_studio.runtime.agent import Agent
from behave_studio.runtime.prepared_reload import SaveQueue
from behave_studio.runtime.reload.result import Reload
from behave_studio.runtime.reload.unsaved import ALL_SAVED

_CENSUSES_A_SECOND = 3
_RERUN_SECONDS_A_FRAME = 0.1


class MatchTracker(Observer):
    """Playing on replaces `match`, and then calls `played_on` with the new one."""

    def __init__(self, match: Match, debugger: Debugger, played_on: Callable[[Match], None]) -> None:
        self.match = match
        self._recording: Recording = (
            match.script if isinstance(match, Replay) and not match.is_live else Journal(match)
        )
        self.checkpoints = Checkpoints(self._recording, match)
        self.history = debugger.history = History(match.game.ticks_per_second, match.game.happenings)
        self.unsaved = ALL_SAVED
        """Playing on loads these in place of their files."""
        self._debugger, self._played_on = debugger, played_on
        self._rerun: Replay | None = None
        """On its way to the tick from which to play on."""
        self._saves = SaveQueue()
        self._replay_message: str | None = None
        self._is_joining = False
        self._debugger.is_replay = not isinstance(self._recording, Journal)
        self._debugger.has_recorded_files = self._debugger.is_replay
        match.observe(self)

    @property
    def journal(self) -> Journal:
        if not isinstance(self._recording, Journal):
            raise ValueError("a recording cannot be changed")
        return self._recording

    @property
    def has_people(self) -> bool:
        return not self._debugger.is_replay and any(seat.behaviour is None for seat in self.match.seats)

    @property
    def rerun_progress(self) -> float | None:
        """From 0 to 1, while playing on is running the round again."""
        return self._rerun.world.tick / max(1, self.history.shown) if self._rerun else None

    @property
    def is_reloading(self) -> bool:
        """A crowd's reload takes many calls of `update`."""
        return bool(self._saves.saves) or self.match.is_reloading

    def has_version(self, version: Behaviour) -> bool:
        """Whether it is the last of its file's saves that wait, or else every seat of that file runs it."""
        waiting = [
            save.behaviour for save in self._saves.saves if save.file == version.file and save.behaviour
        ]
        playing = (seat.behaviour for seat in self.match.seats if seat.behaviour)
        newest = waiting[-1:] or [each for each in playing if each.file == version.file]
        return all(each.bundle == version.bundle for each in newest)

    def reload(self, saves: Iterable[Reload]) -> bool:
        """A few agents take them at once, which gives True. A crowd does over the next calls of `update`."""
        was_reloading = self.is_reloading
        self._saves.add(saves)
        return self.is_reloading and not was_reloading and self._work_on_reloads()

    def _work_on_reloads(self) -> bool:
        """One frame's share. True if any of a save was given to the match."""
        match, is_under_way = self.match, self.match.is_reloading
        due = [] if is_under_way else self._saves.advance(match.agents.values())
        if is_under_way:
            match.continue_reload()
        for save, prepared in due:
            match.begin_reload(save, prepared)
        self._debugger.finish_reload = match.finish_reload if match.is_reloading else None
        return is_under_way or bool(due)

    def update(self, seconds: float, play: Callable[[float], None]) -> None:
        """One frame of real time. It calls `play` to step the match, unless the past is being shown."""
        if self._work_on_reloads():
            return  # a crowd changes between two ticks, so the match stands still until it has
        if self.history.wants_to_play_on:
            self._work_towards_playing_on()
        else:
            self._rerun = None
            (play if self.history.cursor is None else self._play_history)(seconds)
        message = self.match.message if isinstance(self.match, Replay) else None
        if message != self._replay_message:
            self._replay_message = message
            self._debugger.notices.withdraw("replay")
            if message:
                self._debugger.notices.post("replay", Notice("warning", "Replay", sentence(message)))

    def _play_history(self, seconds: float) -> None:
        """If people are playing, it pauses on reaching the present, so that they can get ready."""
        history, playback = self.history, self._debugger.playback
        for _ in playback.ticks(seconds):
            history.seek(history.shown + 1)
            now = history.seconds(history.shown)
            if history.cursor is None:
                playback.paused |= self.has_people
                playback.drop_steps()
                return
            for traced in self._debugger.agents.followed:
                if traced.last_decision(now).frame.time == now:
                    playback.decided(traced.key)

    def _work_towards_playing_on(self) -> None:
        """A little each frame, so that the views still answer."""
        history, deadline = self.history, perf_counter() + _RERUN_SECONDS_A_FRAME
        try:
            if history.cursor is not None or self._debugger.is_replay:
                if self._rerun is None or self._rerun.world.tick > history.shown:
                    self._rerun = self.checkpoints.replay(history.shown)
                while self._rerun.world.tick < history.shown:
                    if perf_counter() > deadline:
                        return
                    self._rerun.run_to(self._rerun.world.tick + 1)
                self._play_on(self._rerun)
        except RecordingError as error:
            notice = Notice("error", "Cannot play on from here", error.message)
            self._debugger.notices.post("play on", notice, FOR_A_WHILE)
        history.wants_to_play_on, self._rerun = False, None

    def _play_on(self, rerun: Replay) -> None:
        """Make the rerun the live match, with the files as they are now. Raises RecordingError."""
        if self._debugger.is_replay:
            self._recording, self._debugger.is_replay = Journal(rerun), False
        else:
            self.journal.play_on(rerun)
        self.checkpoints.play_on(self._recording, rerun)
        self.match.ignore(self)
        abandoned, self.match = self.match, rerun
        self.history.cut(rerun.world.tick)
        agents = self._debugger.agents
        for traced in list(agents.by_key.values()):
            if traced.key in rerun.agents:
                traced.resume(rerun.agents[traced.key], rerun.time)
                agents.mark_in_play(traced)
        for traced in list(agents.by_key.values()):
            is_unborn = traced.left_at is None or traced.left_at > rerun.time
            if is_unborn and traced.key not in rerun.agents:
                agents.forget(traced.key)
        search, self._is_joining = self._debugger.search, True
        rerun.observe(self)
        self._is_joining = False
        self._load_files(abandoned)
        if search:
            self._debugger.do({"command": "search", "agent": search.key, "text": search.text})
        self._debugger.playback.drop_steps()
        self._debugger.playback.paused = False
        self._debugger.revision += 1
        self._played_on(rerun)

    def intervene(self, actor: int, kind: Intervention, name: str, value: Any) -> None:
        self.journal.intervene(actor, kind, name, value)

    def replace_file(self, file: str, behaviour: Behaviour) -> None:
        self.reload([Reload(file, behaviour, behaviour.warnings)])

    def may_load(self, file: str) -> bool:
        return is_behaviour_file(file) if self._debugger.has_recorded_files else Path(file).is_file()

    def sample(self, traced: TracedAgent, choice: MapChoice) -> MapSample:
        debugger, history = self._debugger, self.history
        if not debugger.is_in_play(traced):
            return MapSample(None)
        if history.cursor is None:
            values = read_map(traced.probe, choice)
            self._maps.keep(traced.key, choice, self.match.world.tick, values)
            return MapSample(values)
        if debugger.is_trying_params and not choice.is_layer:
            tried = self._tried_maps
            tried.use_params(debugger.tuning.values_for(traced))
            progress = tried.work_towards(traced.key, choice, history.cursor, history.last)
            return MapSample(tried.read(traced.key, choice, history.cursor), progress)
        for time, maps in () if choice.is_layer else traced.recent_maps:
            if history.tick_at(time) == history.cursor and choice.name in maps:
                return MapSample(maps[choice.name])
        # A crowd's map is read only a few times a second.
        slack = history.ticks_per_second // 2 if debugger.agents.is_crowd else 0
        tick = self._maps.nearest(traced.key, choice, history.cursor, slack)
        progress = self._maps.work_towards(traced.key, choice, tick, history.last)
        return MapSample(self._maps.read(traced.key, choice, tick), progress)

    def round_started(self) -> None:
        match = self.match
        kept_ticks = KEPT_SECONDS * match.game.ticks_per_second
        self._maps = PastMaps(self.checkpoints, kept_ticks)
        self._tried_maps = PastMaps(self.checkpoints, kept_ticks)
        self._saves.start_over()
        self._debugger.rerun = self.checkpoints.replay
        self._debugger.jobs.stop_all()
        self._debugger.deaths.clear()
        self._debugger.search = None
        if not self._is_joining:
            self._debugger.agents.clear()
            self.history.begin(match.world.tick, match.world.snapshot())

    def agent_added(self, actor: Actor, agent: Agent) -> None:
        if not (self._is_joining and actor.id in self._debugger.agents.by_key):
            seat = self.match.names[actor.seat]
            number = f"#{actor.id}" if seat[-1:].isdigit() else actor.id
            name = seat if self._is_alone(actor, seat) else f"{seat} {number}"
            traced = self._debugger.add(agent, actor.id, name, seat, actor.seat)
            traced.owner, traced.joined_at = self, 0.0 if self._is_joining else self.match.time

    def agent_removed(self, actor: Actor, agent: Agent) -> None:
        if traced := self._debugger.agents.by_key.get(actor.id):
            traced.left_at = self.match.time
        self._debugger.agents.retire(actor.id)

    def stepped(self, commands: Mapping[int, Command], happenings: Sequence[Happening]) -> None:
        history, agents = self.history, self._debugger.agents
        by_key = agents.by_key
        for kind, actor in happenings:
            history.mark(kind, actor)
        for death in deaths_among(happenings) if happenings else ():
            if death.actor in by_key:
                by_key[death.actor].death = death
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
        self._debugger.reloaded(reload, self.match.seats[seat].preset)
        for traced in self._debugger.agents.followed if reload.behaviour else ():
            if traced.in_play and traced.group == self.match.names[seat]:
                self.history.mark(RELOAD, traced.key)

    def _is_alone(self, actor: Actor, seat: str) -> bool:
        if (group := self._debugger.agents.groups.get(seat)) and group.most > 1:
            return False
        return not any(
            other.seat == actor.seat and other.id != actor.id for other in self.match.actors.values()
        )

    def _load_files(self, abandoned: Match) -> None:
        """A file that is unchanged is not reloaded, so that the match can repeat itself."""
        # By seat, since a seat may have gone on to another file after the tick that is played on from.
        versions = {
            then.behaviour.file: (then.behaviour, last.behaviour)
            for then, last in zip(self.match.seats, abandoned.seats, strict=True)
            if then.behaviour and last.behaviour
        }
        for file, (behaviour, last_good) in versions.items():
            newest, mistakes = last_good, None
            try:
                with self.unsaved.reading(newest.files):
                    newest = load(newest.file, newest.host) if self.may_load(newest.file) else newest
            except BehaviourError as error:
                mistakes = error.diagnostics
            if newest.bundle != behaviour.bundle:
                self.match.reload(Reload(file, newest, newest.warnings))
            if mistakes:
                self.match.reload(Reload(newest.file, None, mistakes))
