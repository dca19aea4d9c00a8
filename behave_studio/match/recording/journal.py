"""Records a live match in memory, so that it can be replayed."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from behave_studio.language.program import Behaviour
from behave_studio.match.game import Command, Happening
from behave_studio.match.interventions import Intervention, intervene
from behave_studio.match.match import Match, Observer
from behave_studio.match.recording.entries import (
    Entry,
    Header,
    InterventionEntry,
    RecordedBot,
    RoundStart,
    SaveEntry,
    SeatStart,
    StepEntry,
    encode,
)
from behave_studio.match.recording.replay import Recording, Replay, RoundLog
from behave_studio.match.recording.writer import RecordingWriter
from behave_studio.runtime.reload.result import Reload

BYTES_KEPT = 32 * 2**20


class Journal(Recording, Observer):
    """Follows a match from the start of a round, or takes over a Replay from where it stands.

    It keeps at most `limit` bytes: the oldest rounds are dropped first. If one round is over the limit,
    only its beginning is kept. A RecordingWriter gets every entry regardless.
    """

    def __init__(self, match: Match, limit: int = BYTES_KEPT) -> None:
        level, rules = match.stage
        header = Header(
            seed=match.seed,
            rounds=match.rounds,
            names=list(match.names),
            level=level,
            rules=rules,
            position=None if match.position is None else dict(match.position),
            teams=list(match.teams) if match.has_teams else None,
        )
        host = next((seat.behaviour.host for seat in match.seats if seat.behaviour), None)
        super().__init__("the journal", match.game, host, header)
        self.match = match
        self.size = 0
        """The bytes that it holds."""
        self._limit = limit
        self._is_full = False
        self._writer: RecordingWriter | None = None
        self._is_joining = False
        if isinstance(match, Replay):
            self.play_on(match)
        else:
            match.observe(self)

    def record(self, writer: RecordingWriter) -> None:
        """Write the entries so far to a file, and each later one. Raises WriteError."""
        writer.start(self.header, {round: log.lines for round, log in self.chapters.items()})
        self._writer = writer

    def as_recording(self) -> Recording:
        """For a viewer, which would take a Journal for a live match's."""
        recording = Recording(self.name, self.game, self.host, self.header)
        recording.chapters, recording.loaded = self.chapters, self.loaded
        return recording

    def played_by(self, match: Match) -> int | None:
        if match is not self.match:
            return super().played_by(match)
        return None if self._is_full else len(self.chapters[match.round].lines)

    def intervene(self, actor: int, kind: Intervention, name: str, value: Any = None) -> None:
        """Change an agent between ticks. Raises KeyError, TypeError or ValueError, and changes nothing."""
        if actor not in self.match.agents:
            raise ValueError("that bot is out of play")
        change = InterventionEntry(actor=actor, what=kind, name=name, value=value)
        line = encode(change)
        intervene(self.match.agents[actor], kind, name, change.python_value)
        self._write(line)

    def play_on(self, replay: Replay) -> None:
        """Make a replay the live match. Later entries are dropped, from the file too."""
        replay.go_live()
        self.match.ignore(self)
        self.chapters = {round: log for round, log in self.chapters.items() if round < replay.round}
        self.chapters[replay.round] = RoundLog(replay.played)
        self.size = sum(len(log.lines) for log in self.chapters.values())
        if self._writer:
            self._writer.cut(replay.round, len(replay.played))
        self.match, self._is_full, self._is_joining = replay, False, True
        replay.observe(self)

    def round_started(self) -> None:
        if self._is_joining:
            self._is_joining = False
            return
        match = self.match
        self.chapters[match.round], self._is_full = RoundLog(bytearray()), False
        if self._writer:
            self._writer.mark(match.round)
        self._keep_loaded(seat.behaviour for seat in match.seats)
        self._add(_round_start(match))

    def stepped(self, commands: Mapping[int, Command], happenings: Sequence[Happening]) -> None:
        world = self.match.world
        is_due = world.tick % self.game.ticks_per_second == 0 or world.result() is not None
        self._add(StepEntry(commands=dict(commands), hash=world.state_hash() if is_due else None))

    def saved(self, reload: Reload) -> None:
        self._keep_loaded([reload.behaviour])
        bot = RecordedBot(**reload.behaviour.bundle) if reload.behaviour else None
        self._add(SaveEntry(file=reload.file, diagnostics=list(reload.diagnostics), bot=bot))

    def _keep_loaded(self, bots: Iterable[Behaviour | None]) -> None:
        self.loaded.extend([bot for bot in dict.fromkeys(bots) if bot and bot not in self.loaded])

    def _add(self, entry: Entry) -> None:
        self._write(encode(entry))

    def _write(self, line: bytes) -> None:
        if self._writer:
            self._writer.write(line)
        while self.size + len(line) > self._limit and len(self.chapters) > 1:
            self.size -= len(self.chapters.pop(min(self.chapters)).lines)
        lines = self.chapters[self.match.round].lines
        self._is_full |= bool(lines) and self.size + len(line) > self._limit
        if not self._is_full:
            lines += line
            self.size += len(line)


def _round_start(match: Match) -> RoundStart:
    bots = list(dict.fromkeys(seat.behaviour for seat in match.seats if seat.behaviour))
    seats = [
        SeatStart(bot=bots.index(seat.behaviour) if seat.behaviour else None, preset=seat.preset, score=score)
        for seat, score in zip(match.seats, match.scores, strict=True)
    ]
    bundles = [RecordedBot(**bot.bundle) for bot in bots]
    memory = dict(match.remembered) or None
    return RoundStart(round=match.round, seats=seats, carried=match.carried, memory=memory, bots=bundles)
