"""Plays one round with each version, and finds the decision at which they parted."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from behave_studio.explain.explanation import Explanation
from behave_studio.explain.frame import Frame
from behave_studio.explain.report import LatestDecision
from behave_studio.lab.arena.rounds import ArenaContest, ArenaRound, RoundResult
from behave_studio.lab.comparison.blame import (
    Blame,
    PartAddress,
    are_in_same_states,
    blame_node,
    blame_sharing,
    blame_transition,
    changed_params,
    do_the_same,
)
from behave_studio.language.program import Node
from behave_studio.match.game import Actor, Command, Happening
from behave_studio.match.match import Match, Observer
from behave_studio.runtime.agent import Agent
from behave_studio.runtime.probe import Probe


class Pairing(NamedTuple):
    """Two contests that differ only in their first entrant."""

    old: ArenaContest
    new: ArenaContest


class Parting(NamedTuple):
    """The decision that made a round go differently."""

    seconds: float
    seat: int
    actor: int | None
    """None if the seat had no other actor, or none at all."""
    blame: Blame
    old_explanation: tuple[str, ...] = ()
    new_explanation: tuple[str, ...] = ()
    params: tuple[str, ...] = ()
    """Those whose change made a difference to it, in words."""

    def time_to_show(self, ticks_per_second: int) -> float:
        """A tick's decision is made in the step after it, so a replay must go a little further."""
        return self.seconds + 0.25 / ticks_per_second


class RoundPair(NamedTuple):
    old: RoundResult
    new: RoundResult
    parting: Parting | None
    """None if both played the very same round."""


def play_pair(pairing: Pairing, index: int) -> RoundPair:
    """Tracing is slow, so the rounds are played without it, and only their shared start is traced."""
    old, new = (ArenaRound(contest, index) for contest in pairing)
    parting = _different_start(old.match, new.match, old.first_seat)
    if parting is None and (split := _play_until_split(old.match, new.match, old.first_seat)):
        parting = _trace_parting(pairing, index, split)
    return RoundPair(old.finish(), new.finish(), parting)


def _different_start(old: Match, new: Match, seat: int) -> Parting | None:
    """A game may read params such as `seat_lives` itself, and then the rounds differ before any decision."""
    before, after = old.seats[seat].params, new.seats[seat].params
    if before == after or old.world.state_hash() == new.world.state_hash():
        return None
    names = sorted(name for name in {*before, *after} if before.get(name) != after.get(name))
    return Parting(0.0, seat, None, Blame(f"it began with other {', '.join(f'`{name}`' for name in names)}"))


class _Split(NamedTuple):
    """The step after which the two worlds differed."""

    tick: int
    actor: int | None
    """One of the compared seat's: if possible, one whose commands differed."""
    is_one_of_many: bool
    is_own: bool
    """If not, only another seat's commands differed, as a teammate's do on what was shared with it."""


class _LatestCommands(Observer):
    def __init__(self, match: Match) -> None:
        self.commands: Mapping[int, Command] = {}
        match.observe(self)

    def stepped(self, commands: Mapping[int, Command], happenings: Sequence[Happening]) -> None:
        self.commands = commands


def _play_until_split(old: Match, new: Match, seat: int) -> _Split | None:
    before, after = _LatestCommands(old), _LatestCommands(new)
    while old.result is None and new.result is None:
        actors = old.actors.values()
        old.step()
        new.step()
        # Commands may differ to no effect, as when one walks into a wall.
        if before.commands != after.commands and old.world.state_hash() != new.world.state_hash():
            ours = [actor.id for actor in actors if actor.seat == seat]
            differing = [id for id in ours if before.commands.get(id) != after.commands.get(id)]
            return _Split(old.world.tick, next(iter(differing + ours), None), len(ours) > 1, bool(differing))
    return None


class _TracedActor(Observer):
    def __init__(self, match: Match, actor: int | None) -> None:
        self.match, self._actor = match, actor
        self.latest = LatestDecision()
        match.observe(self)

    def agent_added(self, actor: Actor, agent: Agent) -> None:
        if actor.id == self._actor:
            Probe(agent).attach(self.latest.update)

    def explanation(self, seat: int, blamed: PartAddress | None) -> tuple[str, ...]:
        """A blamed action's arguments come last, since they may be all that differs."""
        lines = list(self.latest.lines(self.match.names[seat]))
        if blamed and self.latest.frame:
            why = Explanation(self.latest.frame)
            if isinstance(part := why.family.by_path[blamed.path], Node) and part.action:
                lines += (f"  {words}" for words in why.further_evaluations(part))
        return tuple(lines)


def _trace_parting(pairing: Pairing, index: int, split: _Split) -> Parting:
    rounds = [ArenaRound(contest, index) for contest in pairing]
    seat = rounds[0].first_seat
    old, new = (_TracedActor(each.match, split.actor) for each in rounds)

    def parting(blame: Blame, before: Frame, after: Frame) -> Parting:
        explanations = old.explanation(seat, blame.old_part), new.explanation(seat, blame.new_part)
        actor = split.actor if split.is_one_of_many else None
        seconds, params = max(before.time, after.time), tuple(changed_params(before, after))
        return Parting(seconds, seat, actor, blame, *explanations, params)

    by_transition: Parting | None = None
    by_sharing: Parting | None = None
    were_together = True
    last_shared: Blame | None = None
    while old.match.world.tick < split.tick:
        old.match.step()
        new.match.step()
        if (before := old.latest.frame) and (after := new.latest.frame):
            are_together = are_in_same_states(before, after)
            if are_together:
                by_transition = None
            elif were_together and (blame := blame_transition(before, after)):
                by_transition = parting(blame, before, after)
            shared = None if split.is_own else blame_sharing(before, after)
            if shared and not (last_shared and last_shared.words == shared.words):
                by_sharing = parting(shared, before, after)
            were_together, last_shared = are_together, shared

    before, after = old.latest.frame, new.latest.frame
    if before is None or after is None:
        return Parting(old.match.time, seat, None, Blame("the others played differently once it was out"))
    # Two states may do the same for a long time, so the transition that matters may be long past.
    if by_transition and not do_the_same(before, after):
        return by_transition
    if by_sharing:
        return by_sharing
    if not split.is_own and do_the_same(before, after):
        return by_transition or parting(Blame("another bot acted differently"), before, after)
    return parting(blame_node(before, after), before, after)
