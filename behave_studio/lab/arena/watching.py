"""Picks the rounds of an arena that are worth watching."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from behave_studio.lab.arena.duels import RoundRobin
from behave_studio.lab.arena.rounds import ArenaContest
from behave_studio.lab.arena.standings import NotableRound, Standings

_MOST_LOSSES = 8
_MOST_NOTABLE = 6


class RoundToWatch(NamedTuple):
    reasons: tuple[str, ...]
    command: str


def rounds_to_watch(
    tally: Standings | RoundRobin, contest: ArenaContest, command_for: Callable[[Sequence[int], int], str]
) -> list[RoundToWatch]:
    """The first bot is the one being worked on: its losses come first, one for each cause.

    `command_for` takes the entrants by seat, and the seed.
    """
    standings = tally.overall if isinstance(tally, RoundRobin) else tally

    def listing(index: int, players: Sequence[int], bot: int, what: str) -> tuple[str, str]:
        seats = contest.seated(players, index)
        why = f"{standings.bots[bot].name} in seat {seats.index(bot) + 1}: {what}"
        return why, command_for(seats, contest.seed_of(index))

    ranked = sorted(
        _notable_rounds(tally), key=lambda each: (each[0].what != "fault", each[1][each[0].entrant])
    )
    # A bot that is named twice plays some duels twice.
    unique = dict.fromkeys(
        listing(index, players, players[at], what) for (index, at, what), players in ranked
    )
    notable = list(unique)[:_MOST_NOTABLE]

    losses, bot = [], standings.bots[0]
    for cause, count in bot.loss_causes.most_common(_MOST_LOSSES):
        index, players, death = bot.first_losses[cause]
        what = f"lost at {death.seconds:.1f} s, {death.words}" if death else "lost without being put out"
        why, command = listing(index, players, 0, what + f" (one of {count:,} like it)" * (count > 1))
        same_round = [each for each in notable if each[1] == command][:1]
        notable = [each for each in notable if each not in same_round]
        losses.append(RoundToWatch((why, *(reason for reason, _ in same_round)), command))
    return losses + [RoundToWatch((why,), command) for why, command in notable]


def _notable_rounds(tally: Standings | RoundRobin) -> Iterator[tuple[NotableRound, Sequence[int]]]:
    """Each with the entrants that played it."""
    if isinstance(tally, RoundRobin):
        return ((notable, pair) for pair, duel in tally.by_pair.items() for notable in duel.notable_rounds)
    return ((notable, range(len(tally.bots))) for notable in tally.notable_rounds)
