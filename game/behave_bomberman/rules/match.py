"""The start and the end of a round, and what passes from one round of a match to the next."""

from functools import lru_cache
from pathlib import Path, PurePath
from typing import Annotated, Any

from pydantic import Field, ValidationError

from behave_bomberman.rules.board import Board
from behave_bomberman.rules.board_text import FEWEST_SEATS, LONGEST_SIDE, MOST_SEATS
from behave_bomberman.rules.level import read_level
from behave_bomberman.rules.phases.items import bury, open_gift
from behave_bomberman.rules.phases.sudden_death import plan_walls
from behave_bomberman.rules.pieces import Outcome
from behave_bomberman.rules.placed_items import lay_out
from behave_bomberman.rules.round import Round
from behave_bomberman.rules.seeded_random import SeededRandom
from behave_bomberman.rules.settings import Rules
from behave_bomberman.rules.starting import new_player
from behave_bomberman.rules.units import TICKS_PER_SECOND
from behave_studio.plugin import DataModel, Result, Setup, Source, WrongCallError, find_file, read_file


class CarriedOver(DataModel):
    """`Result.carried`: the rounds played so far, and each seat's wins and unopened gifts."""

    rounds: int
    wins: list[int]
    gifts: list[Annotated[int, Field(ge=0, le=LONGEST_SIDE**2)]]


@lru_cache(maxsize=32)
def read_rules(source: Source) -> Rules:
    return read_file(source, Rules)


def find_rules(wanted: str | None) -> Source:
    """A bundled name, a path, or None for the default. Raises WrongCallError or BehaviourError."""
    source = find_file("default" if wanted is None else wanted, Path(__file__).parent, "rules file")
    read_rules(source)
    return source


def check_seats(seats: int) -> None:
    if not FEWEST_SEATS <= seats <= MOST_SEATS:
        raise WrongCallError(f"Bomberman has {FEWEST_SEATS} to {MOST_SEATS} seats, not {seats}")


def start_round(setup: Setup) -> Round:
    seats = len(setup.names)
    check_seats(seats)
    level, rules = read_level(setup.level, seats), read_rules(setup.rules)
    layout = level.layout(seats, setup.seed)
    board = Board(layout.rows)
    players = [
        new_player(rules, seat, name, board.cell(start), setup.params[seat] if setup.params else None)
        for seat, (name, start) in enumerate(zip(setup.names, layout.starts, strict=False))
    ]
    for player in players:
        player.team = setup.teams[player.seat] if setup.teams else None
        player.is_human = player.seat in setup.people
    name = level.name or PurePath(setup.level.path).stem
    round = Round(board, rules, players, SeededRandom(setup.seed, "round"), name, level.spots)
    lay_out(round, level.items)
    bury(round)
    plan_walls(round)
    if setup.carried is not None:
        _carry_over(round, setup.carried)
    return round


def result_of(round: Round, outcome: Outcome) -> Result:
    players = round.players
    progress = CarriedOver(
        rounds=round.number,
        wins=[player.wins + outcome.is_won_by(player.seat) for player in players],
        gifts=[player.gifts for player in players],
    )
    counters = tuple(
        {
            "kills": player.kills,
            "self_kills": int(player.killed_self),
            **({"ally_kills": player.ally_kills} if round.has_teams else {}),
            "items": len(player.taken),
            **({"points": player.points} if round.has_points else {}),
            "bombs": player.bombs_laid,
            "survival_seconds": (player.died_at or outcome.tick) / TICKS_PER_SECOND,
        }
        for player in players
    )
    notable = (
        *((player.seat, "self-kill") for player in players if player.killed_self),
        *((player.seat, "ally killed") for player in players if player.ally_kills),
    )
    return Result(
        outcome.winner,
        outcome.drawn,
        counters,
        notable=notable,
        carried=progress.model_dump(),
        allies=outcome.allies,
    )


def _carry_over(round: Round, carried: Any) -> None:
    try:
        progress = CarriedOver.model_validate(carried)
    except ValidationError as error:
        raise WrongCallError("what is carried over is not from a round of Bomberman") from error
    if not len(progress.wins) == len(progress.gifts) == len(round.players):
        raise WrongCallError("what is carried over is from a round with another number of seats")
    round.number = progress.rounds + 1
    for player, wins, gifts in zip(round.players, progress.wins, progress.gifts, strict=True):
        player.wins = wins
        for _ in range(gifts):
            open_gift(round, player)
