"""Shows an arena's progress and standings."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from rich import progress
from rich.console import Console

from behave_studio.cli.lineup import Lineup
from behave_studio.cli.reports.tables import print_table
from behave_studio.cli.terminal import counted, say
from behave_studio.lab.arena.duels import RoundRobin
from behave_studio.lab.arena.rounds import ArenaContest
from behave_studio.lab.arena.standings import NotableRound, Standing, Standings, wilson_interval

Item = TypeVar("Item")

_MOST_NOTABLE_ROUNDS = 6


def with_progress(items: Iterable[Item], total: int, unit: str = "rounds") -> Iterator[Item]:
    console = Console(stderr=True)
    if not console.is_terminal:  # even a disabled bar prints a blank line, in older versions of rich
        yield from items
        return
    columns = (progress.BarColumn(), progress.MofNCompleteColumn(), unit, progress.TimeRemainingColumn())
    with progress.Progress(*columns, console=console, transient=True) as bar:
        yield from bar.track(items, total)


def standing_row(bot: Standing) -> dict[str, str]:
    wins, rounds = bot.outcomes["win"], bot.outcomes.total()
    low, high = wilson_interval(wins, rounds)
    return {
        "bot": bot.name,
        "win rate": f"{wins / rounds:.0%}",
        "95% interval": f"{low * 100:.0f}-{high:.0%}",
        "won-drew-lost": _record(bot),
        **{name: f"{total / rounds:.2f}" for name, total in bot.counters.items()},
    }


def print_standings(standings: Standings, wall_seconds: float, contest: ArenaContest, lineup: Lineup) -> None:
    _print_totals(standings, wall_seconds)
    everyone = range(len(standings.bots))
    _print_notable_rounds(
        [(notable, everyone) for notable in standings.notable_rounds], standings, contest, lineup
    )


def print_duels(duels: RoundRobin, wall_seconds: float, contest: ArenaContest, lineup: Lineup) -> None:
    bots = duels.overall.bots
    rows = [
        {"bot": f"{number} {bot.name}", **{str(other + 1): "" for other in range(len(bots))}}
        for number, bot in enumerate(bots, 1)
    ]
    for pair, duel in duels.by_pair.items():
        for mine, theirs, bot in zip(pair, reversed(pair), duel.bots, strict=True):
            rows[mine][str(theirs + 1)] = _record(bot)
    say("Won-drew-lost by each row's bot against each column's:")
    print_table(rows)
    _print_totals(duels.overall, wall_seconds)
    notable_rounds = [
        (notable, pair) for pair, duel in duels.by_pair.items() for notable in duel.notable_rounds
    ]
    _print_notable_rounds(notable_rounds, duels.overall, contest, lineup)


def _record(bot: Standing) -> str:
    return "-".join(str(bot.outcomes[outcome]) for outcome in ("win", "draw", "loss"))


def _print_totals(standings: Standings, wall_seconds: float) -> None:
    print_table([standing_row(bot) for bot in standings.bots if bot.outcomes])
    speed = standings.game_seconds / wall_seconds
    say(f"{counted(standings.rounds, 'round')} in {wall_seconds:.1f} s, {speed:,.0f} times real time.")
    if standings.bots[0].counters:
        say("The game's own figures are means for a round.")


def _print_notable_rounds(
    notable_rounds: Sequence[tuple[NotableRound, Sequence[int]]],
    standings: Standings,
    contest: ArenaContest,
    lineup: Lineup,
) -> None:
    """Each round is paired with the lineup indexes of the bots that played it."""
    if notable_rounds:
        say()
        say("Worth watching:")
    # The first bot named is usually the one being worked on.
    ranked = sorted(notable_rounds, key=lambda each: (each[0].what != "fault", each[1][each[0].entrant]))
    # A bot that is named twice plays some duels twice.
    shown: dict[tuple[str, str], None] = {}
    for (index, entrant, what), players in ranked:
        seats, bot = contest.seated(players, index), players[entrant]
        words = [lineup.bots[player] for player in seats]
        why = f"{standings.bots[bot].name} in seat {seats.index(bot) + 1}: {what}"
        shown[why, lineup.play_command(words, contest.seed_of(index), rounds=1)] = None
    for why, command in list(shown)[:_MOST_NOTABLE_ROUNDS]:
        say(f"  {why}")
        say(f"    {command}")
