"""Runs a recording to one moment, and prints each bot's latest decision."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress

from behave_studio.cli.recordings.chosen_bots import MOST_OF_A_SEAT, chosen_bots, crowd_name
from behave_studio.cli.terminal import say
from behave_studio.explain.frame import Frame
from behave_studio.explain.naming import family_of
from behave_studio.explain.report import LatestDecision, seconds_text
from behave_studio.language.diagnostics import did_you_mean
from behave_studio.match.game import Actor, WrongCallError
from behave_studio.match.match import Observer
from behave_studio.match.recording.entries import RecordingError
from behave_studio.match.recording.replay import Replay
from behave_studio.runtime.agent import Agent
from behave_studio.runtime.probe import Probe

_LONGER_THAN_ANY_ROUND = 1e9


class _ActorDecision(LatestDecision):
    def __init__(self, seat: int) -> None:
        super().__init__()
        self.seat = seat
        self.left_at: float | None = None


class _DecisionTracer(Observer):
    """Traces one actor, or else the first few of each seat, since a seat may be a crowd."""

    def __init__(self, replay: Replay, seats: Sequence[int], only: int | None) -> None:
        self.replay, self.seats, self.only = replay, seats, only
        self.by_actor: dict[int, _ActorDecision] = {}
        self.sizes: Counter[int] = Counter()

    def agent_added(self, actor: Actor, agent: Agent) -> None:
        if actor.seat not in self.seats:
            return
        self.sizes[actor.seat] += 1
        if actor.id == self.only or (self.only is None and self.sizes[actor.seat] <= MOST_OF_A_SEAT):
            last = self.by_actor[actor.id] = _ActorDecision(actor.seat)
            Probe(agent).attach(last.update)

    def agent_removed(self, actor: Actor, agent: Agent) -> None:
        if actor.id in self.by_actor:
            self.by_actor[actor.id].left_at = self.replay.time
            Probe(agent).detach()


def latest_decisions(replay: Replay, at: float, seats: Sequence[int], only: int | None) -> dict[int, float]:
    """When each of those bots had last decided, by actor."""
    tracer = _trace(replay, at, seats, only)
    return {actor: each.frame.time for actor, each in tracer.by_actor.items() if each.frame}


def _trace(replay: Replay, at: float, seats: Sequence[int], only: int | None) -> _DecisionTracer:
    replay.observe(tracer := _DecisionTracer(replay, seats, only))
    _run_through(replay, round(min(at, _LONGER_THAN_ANY_ROUND) * replay.game.ticks_per_second))
    return tracer


def print_explanations(replay: Replay, at: float, bot: str | None, about: str | None) -> None:
    seats, only = chosen_bots(replay, bot)
    tracer = _trace(replay, at, seats, only)
    frames = {actor: each.frame for actor, each in tracer.by_actor.items() if each.frame}
    if not frames:
        nobody = "no bot" if only is None else f"no `{crowd_name(replay.names[seats[0]], only)}`"
        raise WrongCallError(f"{nobody} has made a decision by {at:g} s")
    if about is not None:
        frames = frames_that_have(about, frames)
    for index, actor in enumerate(frames):
        last = tracer.by_actor[actor]
        name = replay.names[last.seat]
        if tracer.sizes[last.seat] > 1:
            name = crowd_name(name, actor)
        if index:
            say()
        for line in last.lines(name, about):
            say(line)
        if last.left_at is not None:
            say(f"  That was its last decision: it was out at {seconds_text(last.left_at)}.")
    if only is None:
        print_left_out(tracer.sizes, replay.names, "more")
    if replay.result is not None and replay.time < at:
        say()
        say(f"The round ended at {seconds_text(replay.time)}.")


def print_left_out(sizes: Mapping[int, int], names: Sequence[str], more: str) -> None:
    """`sizes` and `names` are by seat. `more` follows the number that were left out."""
    for seat, size in sizes.items():
        if size > MOST_OF_A_SEAT:
            name, option = names[seat], f'--bot "{crowd_name(names[seat], "NUMBER")}"'
            say()
            say(f"{name} has {size - MOST_OF_A_SEAT:,} {more}. For one of them: {option}")


def _run_through(replay: Replay, tick: int) -> None:
    """A tick's decisions are made in the next step, so run that too, if it was recorded."""
    replay.run_to(tick)
    with suppress(RecordingError):
        replay.run_to(tick + 1)
    replay.raise_problem()


def frames_that_have(name: str, frames: dict[int, Frame]) -> dict[int, Frame]:
    """Raises WrongCallError if none has a part of that name."""
    if found := {
        actor: frame
        for actor, frame in frames.items()
        if name in _names(frame) or family_of(frame.behaviour).named(name)
    }:
        return found
    known = sorted({each for frame in frames.values() for each in _names(frame)})
    advice = did_you_mean(name, known)
    raise WrongCallError(f"there is no state or node called `{name}`{f': {advice}' if advice else ''}")


def _names(frame: Frame) -> set[str]:
    return family_of(frame.behaviour).names() | {query.name for query in frame.behaviour.queries}
