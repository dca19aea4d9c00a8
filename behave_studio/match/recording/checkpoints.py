"""Copies of a match every second or two, so that a replay need not begin at the start of the round."""

import logging
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from behave_studio.interpreter import interpreter_settings
from behave_studio.match.game import Result
from behave_studio.match.match import Match, Observer
from behave_studio.match.recording.replay import Recording, Replay
from behave_studio.runtime.copying.generators import NotCopyableError
from behave_studio.runtime.copying.pickling import Pickled, Pickling
from behave_studio.runtime.reload.result import Reload

BYTES_KEPT = 24 * 2**20
MOST_AGENTS = 50
"""Each is copied before it next decides, so a larger crowd would make several frames late."""

_log = logging.getLogger("behave_studio")


class Checkpoint(NamedTuple):
    tick: int
    played: int
    """How many bytes of the round's entries came before it."""
    match: Pickled


class Checkpoints(Observer):
    """Those of the round that a match is in. A crowd gets none, nor a world with no `checkpoint_constants`.

    `match` is the one that `recording` follows, or a Replay of it.
    """

    def __init__(
        self, recording: Recording, match: Match, *, seconds_apart: float = 1.5, limit: int = BYTES_KEPT
    ) -> None:
        self.kept: list[Checkpoint] = []
        """Oldest first."""
        self._recording, self._match, self._limit = recording, match, limit
        self._round, self._seconds_apart = match.round, seconds_apart
        self._taking: Iterator[None] | None = None
        self._pickling: Pickling | None = None
        self._had_spare_time = False
        """Since the last step."""
        self._obstacles: set[str] = set()
        match.observe(self)

    @property
    def is_copying(self) -> bool:
        return bool(self._pickling and self._pickling.is_copying)

    def start_for(self, tick: int) -> int:
        """The tick at which `replay` would stand, or 0 for the start of the round."""
        return max((each.tick for each in self.kept if each.tick <= tick), default=0)

    @interpreter_settings(gc_paused=True)
    def replay(self, tick: int = 0) -> Replay:
        """A new match, as near before that tick of the round as can be had at once. Raises RecordingError."""
        if checkpoint := next((each for each in reversed(self.kept) if each.tick <= tick), None):
            try:
                return Replay.from_state(self._recording, checkpoint.match.copy(), checkpoint.played)
            except Exception as error:  # a host's `__setstate__` or `__hash__` may raise anything
                self._report(f"it cannot be opened: {type(error).__name__}: {error}")
                self.kept = []  # or `start_for` would go on offering them
        return self._recording.replay(self._round)

    def play_on(self, recording: Recording, match: Match) -> None:
        """Follow a replay that has become the live match. Later checkpoints are dropped."""
        self._match.ignore(self)
        self.kept = [each for each in self.kept if each.tick <= match.world.tick]
        self._recording, self._match = recording, match
        match.observe(self)

    def round_started(self) -> None:
        self._stop_taking()
        if self._round != self._match.round:
            self._round, self.kept = self._match.round, []
        self._last_tried = self.kept[-1].tick if self.kept else self._match.world.tick

    def saved(self, reload: Reload) -> None:
        """Otherwise every agent that is still waiting would be copied in the reload's frame."""
        if self.is_copying:
            self._stop_taking()
            self._last_tried = self.kept[-1].tick if self.kept else 0

    def round_ended(self, result: Result) -> None:
        self._stop_taking()

    def between_steps(self) -> None:
        match, had_spare_time, self._had_spare_time = self._match, self._had_spare_time, False
        if self._taking is None:
            if match.world.tick - self._last_tried < self._seconds_apart * match.game.ticks_per_second:
                return
            self._taking, self._last_tried = self._take(), match.world.tick
        elif had_spare_time:
            return
        self._do_a_part(self._taking)

    def use_spare_time(self, has_time: Callable[[], bool]) -> None:
        """Goes on with the one that is being taken, or else agents that decide together fill one frame."""
        while self._taking and has_time():
            self._had_spare_time = True
            self._do_a_part(self._taking)

    def _do_a_part(self, taking: Iterator[None]) -> None:
        try:
            next(taking)
        except StopIteration:
            self._stop_taking()
        except NotCopyableError as error:
            self._stop_taking()
            self._report(str(error))

    def _take(self) -> Iterator[None]:
        """In small parts, so that no frame is long."""
        match, played = self._match, self._recording.played_by(self._match)
        if played is None or match.result is not None or len(match.agents) > MOST_AGENTS:
            return
        if not hasattr(match.world, "checkpoint_constants"):
            return
        try:
            constants = [match.game, *self._host_functions(), *match.world.checkpoint_constants()]
        except Exception as error:  # a host's method may raise anything
            raise NotCopyableError(
                f"`checkpoint_constants` failed: {type(error).__name__}: {error}"
            ) from error
        tick = match.world.tick
        self._pickling = Pickling(match.state(), constants)
        yield
        pickled = yield from self._pickling.finish()
        self.kept.append(Checkpoint(tick, played, pickled))
        while sum(len(each.match.data) for each in self.kept) > self._limit:
            self._drop_one()

    def _drop_one(self) -> None:
        """The one that leaves the smallest gap for its age, so that the recent past keeps the most."""
        ticks, now = [0, *(each.tick for each in self.kept)], self._match.world.tick
        gaps = [(after - before) / (now - before) for before, after in zip(ticks, ticks[2:], strict=False)]
        del self.kept[gaps.index(min(gaps)) if gaps else 0]

    def _host_functions(self) -> Iterator[Any]:
        """Those that nodes hold. They belong to no match, even if they are closures."""
        for word in self._recording.host.actions.values() if self._recording.host else ():
            yield word.function
            yield from (parameter.to_python for parameter in word.parameters if parameter.to_python)

    def _stop_taking(self) -> None:
        if self._pickling:
            self._pickling.release_agents()
        self._taking = self._pickling = None

    def _report(self, obstacle: str) -> None:
        if obstacle not in self._obstacles:
            self._obstacles.add(obstacle)
            _log.warning("a checkpoint is left out, so playing on may take longer: %s", obstacle)
