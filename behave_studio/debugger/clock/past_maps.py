"""Maps and layers as they were at a past tick."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from time import perf_counter
from typing import Any

from behave_studio.debugger.agents.traced_agent import MapChoice, read_map
from behave_studio.match.interventions import intervene
from behave_studio.match.recording.checkpoints import Checkpoints
from behave_studio.match.recording.replay import Replay
from behave_studio.runtime.copying.discarding import discard
from behave_studio.runtime.probe import Probe
from behave_studio.spatial.maps import MapValues

_MOST_TRACKS = 4
_MOST_TILES = 500_000
"""In all the layers of one track."""
_SECONDS_A_FRAME = 0.06
_TICKS_BEFORE = 10


class PastMaps:
    """Keeps those that were on the board. Any other is read from a second match, run from a checkpoint."""

    def __init__(self, checkpoints: Checkpoints, kept_ticks: int) -> None:
        self._checkpoints, self._kept_ticks = checkpoints, kept_ticks
        self._tracks: dict[tuple[int, MapChoice], dict[int, MapValues | None]] = {}
        self._rerun: Replay | None = None
        self._rerun_ends = 0
        self._postponed: int | None = None
        """The tick that needs a new rerun, which starts on the next call."""
        self._shown: MapValues | None = None
        self._params: Mapping[str, Any] = {}

    def use_params(self, params: Mapping[str, Any]) -> None:
        """Maps are read with these from now on. The round itself still runs as it did."""
        if params != self._params:
            self._params = params
            self._tracks.clear()

    def keep(self, actor: int, choice: MapChoice, tick: int, values: MapValues | None) -> None:
        track = self._track(actor, choice)
        # A copy holds only the layers, and not the values that are worked out from them.
        before = track.get(tick - 1)
        track[tick] = before if before == values else values and replace(values)
        tiles = sum(len(ingredient.layer) for ingredient in values.ingredients) if values else 0
        while len(track) > max(1, min(self._kept_ticks, _MOST_TILES // max(1, tiles))):
            del track[next(iter(track))]

    def nearest(self, actor: int, choice: MapChoice, tick: int, slack: int) -> int:
        """The latest tick that is kept, up to `slack` before this one; or else this one."""
        track = self._track(actor, choice)
        return next((kept for kept in range(tick, tick - slack - 1, -1) if kept in track), tick)

    def read(self, actor: int, choice: MapChoice, tick: int) -> MapValues | None:
        kept = self._track(actor, choice).get(tick)
        if kept != self._shown:
            self._shown = kept and replace(kept)
        return self._shown

    def work_towards(self, actor: int, choice: MapChoice, tick: int, present: int) -> float | None:
        """One frame's work. Returns how far it has come, or None once `read` has the answer."""
        track = self._track(actor, choice)
        if tick in track:
            self._postponed = None
            return None
        start = self._checkpoints.start_for(tick)
        if self._rerun is None or not start <= self._rerun.world.tick <= tick <= self._rerun_ends:
            # Starting a rerun is slow, so wait a frame: a drag backwards then starts none.
            if self._postponed is None or tick < self._postponed:
                self._postponed = tick
                return 0.0
            if self._rerun:
                discard(self._rerun.agents.values())
                self._rerun = None
            self._rerun, self._rerun_ends, self._postponed = self._checkpoints.replay(tick), present, None
        rerun, deadline = self._rerun, perf_counter() + _SECONDS_A_FRAME
        while True:
            # Those on the way are kept for stepping back, unless a checkpoint can give them as quickly.
            if (now := rerun.world.tick) not in track and (not start or tick - now <= _TICKS_BEFORE):
                self.keep(actor, choice, now, _read(rerun, actor, choice, self._params))
            if now >= tick or rerun.result is not None:
                return None
            if perf_counter() > deadline:
                return max(0, now - start) / (tick - start or 1)
            rerun.run_to(now + 1)

    def _track(self, actor: int, choice: MapChoice) -> dict[int, MapValues | None]:
        track = self._tracks[actor, choice] = self._tracks.pop((actor, choice), {})
        if len(self._tracks) > _MOST_TRACKS:
            del self._tracks[next(iter(self._tracks))]
        return track


def _read(match: Replay, actor: int, choice: MapChoice, params: Mapping[str, Any]) -> MapValues | None:
    agent = match.agents.get(actor)
    if agent is None or not (choice.is_layer or choice.name in agent.behaviour.maps):
        return None
    with (probe := Probe(agent)).restoring_params():
        for name, value in params.items():
            with suppress(KeyError, TypeError, ValueError):  # the version of that time may not take it
                intervene(agent, "param", name, value)
        return read_map(probe, choice)
