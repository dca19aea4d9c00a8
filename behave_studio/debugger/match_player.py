"""Plays a match under a debugger, for a window or a page: its steps, and the snapshots to draw."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from time import perf_counter
from typing import Any, Self

from behave_studio.debugger.clock.gc_scheduler import GcScheduler
from behave_studio.debugger.debugger import Debugger
from behave_studio.debugger.match_tracker import MatchTracker
from behave_studio.interpreter import interpreter_settings
from behave_studio.match.game import Command, Happening
from behave_studio.match.match import Match, Observer

_THREAD_TURN_SECONDS = 0.001
"""While a save loads, drawing waits this long after each pygame call that lets other threads run."""
_LONGEST_CROWD_FRAME = 1 / 30
"""A crowd that is too much for the machine slows the game, and not the picture."""
_CHECKPOINT_SECONDS = 0.004
"""In one frame."""


class MatchPlayer(Observer):
    """Playing on replaces `match`, and `played_on` is told. In a `with` block it schedules the collector."""

    def __init__(self, match: Match, played_on: Callable[[Match], None] = lambda match: None) -> None:
        self.match = match
        self.debugger = Debugger(match.game.ticks_per_second)
        self.tracker = MatchTracker(match, self.debugger, self._change_match)
        self.history = self.tracker.history
        self.changes = 0
        """Rises whenever the present looks different."""
        self._decisions_before = 0
        """As the last frame ended."""
        self._snapshot: Any = None
        self._previous: Any = None
        self._played_on = played_on
        self._gc: GcScheduler | None = None
        self._cleanup = ExitStack()
        match.observe(self)

    def __enter__(self) -> Self:
        self._cleanup.enter_context(
            interpreter_settings(gc_seldom=True, gc_freezing=True, switch_interval=_THREAD_TURN_SECONDS)
        )
        # A checkpoint holds on to every object while it copies, and a collection would walk them all.
        self._gc = GcScheduler(self.match, lambda: self.tracker.checkpoints.is_copying)
        return self

    def __exit__(self, *exception: object) -> None:
        self.debugger.agents.clear()
        self._cleanup.close()

    @property
    def time(self) -> float:
        """Of the tick that is shown. It stops at the result, though the world plays on."""
        return self.history.seconds(self.history.shown)

    @property
    def snapshots(self) -> tuple[Any, Any]:
        """Of the tick that is shown, and of the one before."""
        if (tick := self.history.cursor) is None:
            return self._snapshot, self._previous
        return self.history.snapshot(tick), self.history.snapshot(tick - 1)

    def ticks(self, seconds: float) -> Iterator[None]:
        """Those that are due after that much real time."""
        is_crowd = self.debugger.agents.is_crowd
        return self.debugger.playback.ticks(min(seconds, _LONGEST_CROWD_FRAME) if is_crowd else seconds)

    def step(self, people: Mapping[int, Command]) -> Sequence[Happening]:
        self._previous = self._snapshot  # a recording that has ended makes no step, and must stand still
        return self.match.step(people)

    def step_ending(self) -> Sequence[Happening]:
        """The world plays on after the result, with no commands."""
        happenings = self.match.world.step({})
        self._take(self.match.world.snapshot())
        return happenings

    def use_spare_time(self, has_time: Callable[[], bool] = lambda: True) -> None:
        """Goes on with a checkpoint if no agent has just decided, and makes the kept decisions smaller."""
        if self.match.decisions == self._decisions_before:
            deadline = perf_counter() + _CHECKPOINT_SECONDS
            self.tracker.checkpoints.use_spare_time(lambda: perf_counter() < deadline and has_time())
        self._decisions_before = self.match.decisions
        if self._gc and self.tracker.is_reloading:  # or a crowd's new trees would pile up for one collection
            self._gc.freeze_young()
        for agent in self.debugger.agents.followed:
            if has_time():
                agent.compact()

    def collect_garbage(self, allows: Callable[[object], bool]) -> None:
        """Not while rewound: it would scan each match that is made for a map, and make it old."""
        if self._gc and self._gc.is_due and not self.debugger.is_rewound and allows(self._gc):
            self._gc.collect_young()

    def round_started(self) -> None:
        self._snapshot = self.match.world.snapshot()
        self._take(self._snapshot)

    def stepped(self, commands: Mapping[int, Command], happenings: Sequence[Happening]) -> None:
        self._take(self.history.snapshot(self.history.last))

    def _take(self, snapshot: Any) -> None:
        self._previous, self._snapshot = self._snapshot, snapshot
        self.changes += 1

    def _change_match(self, rerun: Match) -> None:
        self.match.ignore(self)
        self.match = rerun
        rerun.observe(self)
        if self._gc:
            self._gc.move_to(rerun)
        self._played_on(rerun)
