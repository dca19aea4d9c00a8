"""Plays a journal again, as a Match."""

import io
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from behave_studio.host import Host
from behave_studio.language.diagnostics import BehaviourError
from behave_studio.language.loader import load_bundle
from behave_studio.language.program import Behaviour, why_unplayable
from behave_studio.match.game import Actor, Command, Game, Happening, World
from behave_studio.match.interventions import intervene
from behave_studio.match.match import Match, Observer
from behave_studio.match.recording.entries import (
    Header,
    InterventionEntry,
    RecordedBot,
    RecordingError,
    RoundStart,
    SaveEntry,
    StepEntry,
    decode,
    encode,
)
from behave_studio.match.seats import Seat
from behave_studio.runtime.reload.result import Reload

_BOTS_KEPT = 32
_CHANGED_SINCE = "the game's code has changed since it was recorded, or the recording was edited"


@dataclass
class RoundLog:
    """One round's entries, the first of which is its RoundStart."""

    lines: bytearray
    first_line: int = 1
    """The line number in the file, for messages."""


class Recording:
    """Rounds that can be played again: a live Journal's, or those read from a recording."""

    def __init__(self, name: str, game: Game, host: Host | None, header: Header) -> None:
        self.name = name
        self.host = host
        """None if only people play."""
        self.game = game
        self.header = header
        self.chapters: dict[int, RoundLog] = {}
        """By round, oldest first."""
        self.loaded: deque[Behaviour] = deque(maxlen=_BOTS_KEPT)
        """The latest bots to be used. Loading them again for each replay would freeze a window."""

    def replay(self, round: int = 0) -> "Replay":
        """A new match at the start of that round, which counts from 0. Raises RecordingError."""
        if round not in self.chapters:
            first, last = min(self.chapters) + 1, max(self.chapters) + 1
            held = f"only round {first}" if first == last else f"rounds {first} to {last}"
            raise RecordingError("not-recorded", f"there is no round {round + 1}: it holds {held}", self.name)
        return Replay(self, round)

    def played_by(self, match: Match) -> int | None:
        """How many bytes of its round's entries lead to where it stands. None if they do not."""
        return match.bytes_played if isinstance(match, Replay) and not match.problem else None

    def rerun(self, round: int, tick: int, observers: Iterable[Observer] = ()) -> "Replay":
        """A new match, run to that tick under these observers. Raises RecordingError if anything differs."""
        replay = self.replay(round)
        for observer in observers:
            replay.observe(observer)
        replay.run_to(tick)
        return replay


class Replay(Match):
    """A match that takes its commands, reloads and interventions from a recording, until `go_live`.

    The agents decide again, so that they can be traced, but the world gets the recorded commands.
    `step` raises nothing: if the recording ends or a hash differs, the match stops and sets `message`.
    """

    def __init__(self, recording: Recording, round: int) -> None:
        self._open(recording, round)
        header = recording.header
        super().__init__(
            recording.game,
            self._recorded_seats(),
            seed=header.seed,
            rounds=header.rounds,
            stage=(header.level, header.rules),
            position=header.position,
            teams=header.teams,
        )

    @classmethod
    def from_state(cls, recording: Recording, state: Mapping[str, Any], played: int) -> "Replay":
        """Goes on from a copy of `Match.state`, which that many bytes of the round's entries led to."""
        replay = cls.__new__(cls)
        vars(replay).update(state)
        replay._open(recording, replay.round)
        replay._line += replay._log.lines.count(b"\n", replay._reader.tell(), played)
        replay._reader.seek(played)
        return replay

    def _open(self, recording: Recording, round: int) -> None:
        self.script = recording
        self.is_live = False
        self.has_stopped = False
        self.problem: RecordingError | None = None
        """How this round differs from the recording. If only the bots differ, it plays on without them."""
        self._open_round(round)

    def state(self) -> dict[str, Any]:
        """Without the recording, which `from_state` opens again."""
        return super().state() | dict.fromkeys(("script", "_log", "_reader", "_start"))

    @property
    def message(self) -> str | None:
        """What a viewer should be told: why it has stopped, or why its bots were removed."""
        if self.problem:
            return self.problem.message
        return f"the recording ends {self._when()}" if self.has_stopped else None

    @property
    def played(self) -> bytearray:
        """This round's entries so far."""
        return self._log.lines[: self.bytes_played]

    @property
    def bytes_played(self) -> int:
        return self._reader.tell()

    def run_to(self, tick: int) -> None:
        """Step to that tick, or to the round's result if that is sooner. Raises RecordingError."""
        while self.world.tick < tick and self.result is None and not self.problem:
            if (step := self._next_step()) is None:
                raise self._error("not-recorded", f"the recording ends {self._when()}")
            self._play(step)
        self.raise_problem()

    def go_live(self) -> None:
        """From now on it is a Match like any other. Raises `problem`, if there is one."""
        self.raise_problem()
        self.is_live, self.has_stopped = True, False

    def raise_problem(self) -> None:
        if self.problem:
            raise self.problem

    def people(self) -> list[tuple[int, int]]:
        return super().people() if self.is_live else []

    def step(self, people: Mapping[int, Command] | None = None) -> Sequence[Happening]:
        if self.is_live:
            return super().step(people)
        if self.result is not None or self.has_stopped:
            return ()
        try:
            if step := self._next_step():
                return self._play(step)
        except RecordingError as error:
            self.problem, self.has_stopped = error, True
        else:
            self.next_round()
        return ()

    def next_round(self) -> None:
        if self.is_live:
            super().next_round()
        elif self.has_stopped or self.round + 1 not in self.script.chapters:
            self.has_stopped = True
        else:
            try:
                self._next_step()  # files may have been saved while the result was shown
                self._open_round(self.round + 1)
                self.seats, self.problem = self._recorded_seats(), None
                super().next_round()
            except RecordingError as error:
                self.problem, self.has_stopped = error, True

    def _open_round(self, round: int) -> None:
        self._log = self.script.chapters[round]
        self._reader = io.BytesIO(self._log.lines)
        self._line = self._log.first_line
        start = decode(self._reader.readline())
        assert isinstance(start, RoundStart)
        self._start = start

    def _recorded_seats(self) -> list[Seat]:
        bots = [self._load(bundle) for bundle in self._start.bots]
        seats = []
        for seat, name in zip(self._start.seats, self.script.header.names, strict=True):
            behaviour = None if seat.bot is None else bots[seat.bot]
            if behaviour and (obstacle := why_unplayable(behaviour, seat.preset)):
                raise self._error("damaged", f"the recording is damaged: {obstacle.message}")
            seats.append(Seat(behaviour, seat.preset, name))
        return seats

    def _load(self, bundle: RecordedBot) -> Behaviour:
        assert self.script.host is not None
        data, loaded = bundle.model_dump(), self.script.loaded
        try:
            if not (bot := next((bot for bot in loaded if bot.bundle == data), None)):
                loaded.append(bot := load_bundle(data, self.script.host))
            return bot
        except BehaviourError as error:
            first = next(found for found in error.diagnostics if found.severity == "error")
            message = f"a recorded bot does not load: {first.file}:{first.line}: {first.message}"
            raise self._error("differs", message, _CHANGED_SINCE) from error

    def _start_round(self, carried: Any) -> None:
        if not self.is_live:
            self.round, carried = self._start.round, self._start.carried
            self.scores = [seat.score for seat in self._start.seats]
            self.remembered = self._start.memory or {}
        super()._start_round(carried)

    def _new_world(self, carried: Any) -> World:
        try:
            return super()._new_world(carried)
        except Exception as error:  # a game may raise anything for a damaged set-up
            reason = error.diagnostics[0].message if isinstance(error, BehaviourError) else error
            raise self._error("damaged", f"the recorded round cannot be set up: {reason}") from error

    def _add_agent(self, actor: Actor) -> None:
        if not self.problem:
            super()._add_agent(actor)

    def _next_step(self) -> StepEntry | None:
        """First applies the reloads and interventions that were recorded before it."""
        for line in self._reader:
            self._line += 1
            if line.isspace():
                continue
            entry = decode(line)
            if isinstance(entry, StepEntry):
                return entry
            if isinstance(entry, SaveEntry):
                self.reload(
                    Reload(entry.file, self._load(entry.bot) if entry.bot else None, tuple(entry.diagnostics))
                )
            elif isinstance(entry, InterventionEntry) and not self.problem:
                self._intervene(entry)
        return None

    def _intervene(self, change: InterventionEntry) -> None:
        try:
            intervene(self.agents[change.actor], change.what, change.name, change.python_value)
        except (KeyError, TypeError, ValueError, OverflowError):
            self._remove_bots(f"the change to `{change.name}` cannot be made again")

    def _play(self, step: StepEntry) -> Sequence[Happening]:
        if not self.problem and not self._agree(self._decide(), step.commands):
            self._remove_bots("the bots decide otherwise than recorded")
        try:
            happenings = self.world.step(step.commands)
        except Exception as error:  # a game may raise anything for damaged commands
            raise self._error("damaged", f"the recording is damaged {self._when()}: {error}") from error
        if step.hash is not None and step.hash != self.world.state_hash():
            message = f"the game's state differs from the recorded hash {self._when()}"
            raise self._error("differs", message, _CHANGED_SINCE)
        self._follow_step(step.commands, happenings)
        return happenings

    def _agree(self, decided: dict[int, Command], recorded: Mapping[int, Command]) -> bool:
        people = {actor for _, actor in super().people()}
        ours, theirs = ({k: v for k, v in each.items() if k not in people} for each in (decided, recorded))
        # Through JSON, which has no tuples, and back, since the order of keys does not count.
        return ours == theirs or decode(encode(StepEntry(commands=ours))) == StepEntry(commands=theirs)

    def _remove_bots(self, reason: str) -> None:
        message = f"{reason} {self._when()}, so the rest of the round has no explanations"
        self.problem = self._error("differs", message, _CHANGED_SINCE)
        for actor in list(self.agents):
            self._remove_agent(self.actors[actor])

    def _when(self) -> str:
        return f"at {self.time:.2f} s of round {self.round + 1}"

    def _error(self, code: str, message: str, help: str = "") -> RecordingError:
        return RecordingError(code, message, self.script.name, self._line, help)
