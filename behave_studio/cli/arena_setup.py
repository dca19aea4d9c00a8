"""What `arena` and `tune` need before they can play."""

from importlib.util import find_spec

from behave_studio.cli.lineup import Lineup
from behave_studio.lab.arena import Contest, Entrant
from behave_studio.match.game import WrongCallError
from behave_studio.match.hosts import game_of
from behave_studio.match.seats import HUMAN, Seat, take_seats


def require_extra(extra: str, module: str, wanted_by: str) -> None:
    if find_spec(module) is None:
        raise WrongCallError(f"{wanted_by} needs the `{extra}` extra: pip install 'behave-studio[{extra}]'")


def enter(lineup: Lineup, seats_a_round: int, seed: int) -> tuple[Contest, list[Seat]]:
    if HUMAN in lineup.bots:
        raise WrongCallError("the arena is for bots only; a person can take a seat in `play`")
    host = lineup.find_host()
    stage = game_of(host).stage(seats_a_round, lineup.level, lineup.rules)
    seats = take_seats(lineup.bots, host)
    entrants = tuple(Entrant.of(behaviour, preset) for behaviour, preset, _ in seats if behaviour)
    return Contest(lineup.host or host.name, entrants, stage, seed), seats
