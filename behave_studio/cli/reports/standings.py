"""Shows an arena's progress and standings."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from rich import progress
from rich.console import Console

from behave_studio.cli.reports.tables import print_table
from behave_studio.cli.terminal import counted, say
from behave_studio.lab.arena.duels import RoundRobin
from behave_studio.lab.arena.standings import Standing, Standings, wilson_interval
from behave_studio.lab.arena.watching import RoundToWatch

Item = TypeVar("Item")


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
        **({} if bot.team is None else {"team": str(bot.team)}),
        "win rate": f"{wins / rounds:.0%}",
        "95% interval": f"{low * 100:.0f}-{high:.0%}",
        "won-drew-lost": bot.won_drew_lost,
        **{name: f"{total / rounds:.2f}" for name, total in bot.counters.items()},
    }


def print_standings(standings: Standings, wall_seconds: float, watch: Sequence[RoundToWatch]) -> None:
    print_table([standing_row(bot) for bot in standings.bots if bot.outcomes])
    speed = standings.game_seconds / wall_seconds
    say(f"{counted(standings.rounds, 'round')} in {wall_seconds:.1f} s, {speed:,.0f} times real time.")
    if standings.bots[0].counters:
        say("The game's own figures are means for a round.")
    _print_deaths(standings.bots[0])
    if watch:
        say()
        say("Worth watching:")
    for each in watch:
        for reason in each.reasons:
            say(f"  {reason}")
        say(f"    {each.command}")


def print_duels(duels: RoundRobin) -> None:
    bots = duels.overall.bots
    rows = [
        {"bot": f"{number} {bot.name}", **{str(other + 1): "" for other in range(len(bots))}}
        for number, bot in enumerate(bots, 1)
    ]
    for pair, duel in duels.by_pair.items():
        for mine, theirs, bot in zip(pair, reversed(pair), duel.bots, strict=True):
            rows[mine][str(theirs + 1)] = bot.won_drew_lost
    say("Won-drew-lost by each row's bot against each column's:")
    print_table(rows)


def _print_deaths(bot: Standing) -> None:
    if bot.deaths.has_causes:
        causes = "; ".join(f"{cause} ({count:,})" for cause, count in bot.deaths.causes.most_common())
        say()
        say(f"What killed {bot.name}: {causes}.")
