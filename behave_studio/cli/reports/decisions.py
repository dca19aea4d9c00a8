"""Runs a recording to one moment, and prints each bot's latest decision."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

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

_MOST_OF_A_SEAT = 4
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
        if actor.id == self.only or (self.only is None and self.sizes[actor.seat] <= _MOST_OF_A_SEAT):
            last = self.by_actor[actor.id] = _ActorDecision(actor.seat)
            Probe(agent).attach(last.update)

    def agent_removed(self, actor: Actor, agent: Agent) -> None:
        if actor.id in self.by_actor:
            self.by_actor[actor.id].left_at = self.replay.time
            Probe(agent).detach()


def print_explanations(replay: Replay, at: float, bot: str | None, about: str | None) -> None:
    bot, only = _one_of_a_crowd(bot, replay.names)
    tracer = _DecisionTracer(replay, _chosen_seats(replay, bot), only)
    replay.observe(tracer)
    _run_through(replay, round(min(at, _LONGER_THAN_ANY_ROUND) * replay.game.ticks_per_second))
    frames = {actor: each.frame for actor, each in tracer.by_actor.items() if each.frame}
    if not frames:
        nobody = "no bot" if only is None else f"no `{bot} #{only}`"
        raise WrongCallError(f"{nobody} has made a decision by {at:g} s")
    if about is not None:
        frames = _that_have(about, frames)
    for index, actor in enumerate(frames):
        last = tracer.by_actor[actor]
        name = replay.names[last.seat] + (f" #{actor}" if tracer.sizes[last.seat] > 1 else "")
        if index:
            say()
        for line in last.lines(name, about):
            say(line)
        if last.left_at is not None:
            say(f"  That was its last decision: it was out at {seconds_text(last.left_at)}.")
    for seat, size in tracer.sizes.items():
        if only is None and size > _MOST_OF_A_SEAT:
            name = replay.names[seat]
            say()
            say(f'{name} has {size - _MOST_OF_A_SEAT:,} more. For one of them: --bot "{name} #NUMBER"')
    if replay.result is not None and replay.time < at:
        say()
        say(f"The round ended at {seconds_text(replay.time)}.")


def _one_of_a_crowd(bot: str | None, names: Sequence[str]) -> tuple[str | None, int | None]:
    """Splits `ant #7` into name and actor. The debugger's label `ant 7` works if a seat is called `ant`."""
    one = re.fullmatch(r"(.+?)( ?#| )(\d{1,9})", bot) if bot and bot not in names else None
    if one and ("#" in one[2] or one[1] in names):
        return one[1], int(one[3])
    return bot, None


def _run_through(replay: Replay, tick: int) -> None:
    """A tick's decisions are made in the next step, so run that too, if it was recorded."""
    replay.run_to(tick)
    with suppress(RecordingError):
        replay.run_to(tick + 1)
    replay.raise_problem()


def _chosen_seats(replay: Replay, bot: str | None) -> list[int]:
    bots = {index: seat.behaviour for index, seat in enumerate(replay.seats) if seat.behaviour}
    if not bots:
        raise WrongCallError("only people play in this recording")
    chosen = [
        seat
        for seat, behaviour in bots.items()
        if bot in (None, replay.names[seat], behaviour.name, str(seat + 1))
    ]
    if not chosen:
        listed = ", ".join(f"{seat + 1} (`{replay.names[seat]}`)" for seat in bots)
        raise WrongCallError(f"there is no bot `{bot}` in this recording: choose from {listed}")
    return chosen


def _that_have(name: str, frames: dict[int, Frame]) -> dict[int, Frame]:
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
