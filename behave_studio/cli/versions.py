"""Turns the OLD and NEW of a command line into a comparison."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from behave_studio.cli.arena_setup import enter
from behave_studio.cli.hints import adding_hints
from behave_studio.cli.lineup import Lineup
from behave_studio.file_names import split_preset
from behave_studio.host import Host
from behave_studio.lab.arena.rounds import Entrant
from behave_studio.lab.comparison.comparison import Comparison
from behave_studio.lab.comparison.revisions import load_revision, split_revision
from behave_studio.language.program import why_unplayable
from behave_studio.match.game import WrongCallError
from behave_studio.match.hosts import game_of
from behave_studio.match.seats import HUMAN, Seat, default_opponents, take_seats
from behave_studio.registry import bundled_behaviours


def set_up_comparison(
    old: str, new: str, opponents: Lineup, seed: int, duels: bool
) -> tuple[Comparison, Sequence[str]]:
    """Also gives the opponents, which by default are those that the game's first seat meets in `play`."""
    # The host and the seats go by a file as it is now, if there is one.
    names = [split_preset(split_revision(version)[1])[0] for version in (new, old)]
    on_disk = [version for version in (new, old) if split_revision(version)[0] is None]
    stand_in = on_disk[0] if on_disk else names[0]
    lineup = replace(opponents, bots=[stand_in, *opponents.bots])
    with adding_hints(lineup):
        host = replace(lineup, bots=[*on_disk, *names, *lineup.bots]).find_host()
        seats = [_seat_of(version, host) for version in (old, new)]
    # One version may be a bundled bot's name, which does not say whose it is.
    lineup, game = replace(lineup, host=lineup.host or host.name), game_of(host)
    if not (opponents.bots or game.roles):
        lineup = replace(lineup, bots=[stand_in, *default_opponents(game)])
    if duels and len(lineup.bots) < 2 and not game.roles:
        raise WrongCallError("duels need an opponent: add --against BOT")
    contest, _, filled = enter(lineup, seed, duels)
    if len({replace(lineup, bots=[bot, *lineup.bots[1:]]).fill_roles()[1] for bot in on_disk}) > 1:
        error = WrongCallError(f"`{old}` and `{new}` play different seats, so they cannot be compared")
        error.add_note("a file takes the seat of the bot that it `extends`, or else the first that is free")
        raise error
    before, after = (Entrant.of(behaviour, preset) for behaviour, preset, _ in seats if behaviour)
    return Comparison(contest, before, after, (seats[0].title, seats[1].title), duels), filled.bots[1:]


def _seat_of(version: str, host: Host) -> Seat:
    revision, bot = split_revision(version)
    if bot == HUMAN:
        raise WrongCallError("only bots can be compared; a person can take a seat in `play`")
    if revision is None:
        return take_seats([bot], host)[0]
    name, preset = split_preset(bot)
    behaviour = load_revision(bundled_behaviours(host).get(name, Path(name)), revision, host)
    if obstacle := why_unplayable(behaviour, preset):
        raise WrongCallError("; ".join(filter(None, (f"at `{revision}`, {obstacle.message}", obstacle.help))))
    return Seat(behaviour, preset)
