"""From the designer's choice of bots, teams, level, rules and seed to a match."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from behave_studio.host import Host
from behave_studio.language.source import Source
from behave_studio.match.hosts import game_of
from behave_studio.match.match import Match, fresh_seed
from behave_studio.match.roles import assign_roles
from behave_studio.match.seats import default_opponents, take_seats
from behave_studio.match.teams import with_own_teams
from behave_studio.registry import bundled_behaviours
from behave_studio.studio.server.workspace import Workspace

_MOST_SEATS = 16


class SeatChoice(BaseModel):
    model_config = ConfigDict(extra="forbid")

    file: str
    preset: str | None = None
    team: Annotated[int, Field(ge=1, le=_MOST_SEATS)] | None = None
    """With none, it is a team of its own."""


class MatchSetup(BaseModel):
    model_config = ConfigDict(extra="forbid")

    seats: Annotated[list[SeatChoice], Field(min_length=1, max_length=_MOST_SEATS)]
    """The first is the bot that is being worked on."""
    level: str | None = None
    rules: str | None = None
    seed: Annotated[int, Field(ge=0, lt=2**53)] | None = None


def usual_opponents(bot: Path, host: Host) -> list[Path]:
    """As for `play` with no arguments, but with this bot in the first seat and no people."""
    game, bundled = game_of(host), bundled_behaviours(host)
    names = assign_roles([str(bot)], game.roles, host).bots[1:] if game.roles else default_opponents(game)
    return [bundled[name] for name in names]


class ChosenLineup(NamedTuple):
    bots: Sequence[str]
    """The chosen ones, then any that fill the game's empty roles."""
    seating: tuple[int, ...] | None
    """If the game has roles: for each seat, an index into `bots`."""
    teams: tuple[int, ...] | None
    """One for each of `bots`."""
    stage: tuple[Source, Source]


def lineup_of(setup: MatchSetup, host: Host, workspace: Workspace) -> ChosenLineup:
    """Raises WrongCallError, BehaviourError or RequestError."""
    game = game_of(host)
    named = [
        "@".join(filter(None, (str(workspace.readable(each.file)), each.preset))) for each in setup.seats
    ]
    bots, seating = assign_roles(named, game.roles, host) if game.roles else (tuple(named), None)
    chosen = {index: each.team for index, each in enumerate(setup.seats) if each.team is not None}
    level, rules = (file and str(workspace.readable(file)) for file in (setup.level, setup.rules))
    stage = game.stage(len(bots), level, rules)
    return ChosenLineup(bots, seating, with_own_teams(chosen, len(bots)) if chosen else None, stage)


def new_match(setup: MatchSetup, host: Host, workspace: Workspace) -> tuple[Match, int]:
    """Also gives the seat of the first bot. Raises WrongCallError, BehaviourError or RequestError."""
    bots, roles, teams, stage = lineup_of(setup, host, workspace)
    seating = roles or range(len(bots))
    match = Match(
        game_of(host),
        take_seats([bots[index] for index in seating], host),
        seed=fresh_seed() if setup.seed is None else setup.seed,
        stage=stage,
        teams=teams and [teams[index] for index in seating],
    )
    return match, seating.index(0)
