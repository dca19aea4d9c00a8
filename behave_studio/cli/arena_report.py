"""Shows an arena's progress and standings."""

from collections.abc import Iterable, Iterator

from rich import progress
from rich.console import Console

from behave_studio.cli.lineup import Lineup
from behave_studio.cli.tables import print_table
from behave_studio.cli.terminal import counted, say
from behave_studio.lab.arena import Contest, Round, seated
from behave_studio.lab.arena_standings import Standings, wilson_interval

_MOST_SIGHTS = 6


def with_progress(rounds: Iterable[Round], total: int) -> Iterator[Round]:
    console = Console(stderr=True)
    columns = (progress.BarColumn(), progress.MofNCompleteColumn(), "rounds", progress.TimeRemainingColumn())
    with progress.Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        yield from bar.track(rounds, total)


def print_standings(standings: Standings, wall_seconds: float, contest: Contest, lineup: Lineup) -> None:
    rounds = standings.rounds
    rows = []
    for bot in standings.bots:
        wins = bot.outcomes["win"]
        low, high = wilson_interval(wins, rounds)
        rows.append(
            {
                "bot": bot.name,
                "win rate": f"{wins / rounds:.0%}",
                "95% interval": f"{low * 100:.0f}-{high:.0%}",
                "won-drew-lost": f"{wins}-{bot.outcomes['draw']}-{bot.outcomes['loss']}",
                **{name: f"{total / rounds:.2f}" for name, total in bot.counters.items()},
            }
        )
    print_table(rows)
    speed = standings.game_seconds / wall_seconds
    say(f"{counted(rounds, 'round')} in {wall_seconds:.1f} s, {speed:,.0f} times real time.")
    if standings.bots[0].counters:
        say("The game's own figures are means for a round.")
    if standings.sights:
        say()
        say("Worth watching:")
    # The first bot named is usually the one being worked on.
    sights = sorted(standings.sights, key=lambda sight: (sight.what != "fault", sight.entrant))
    for index, entrant, what in sights[:_MOST_SIGHTS]:
        seat = seated(range(len(lineup.bots)), index).index(entrant)
        say(f"  {standings.bots[entrant].name} in seat {seat + 1}: {what}")
        say(f"    {lineup.play_command(seated(lineup.bots, index), contest.seed_of(index), rounds=1)}")
