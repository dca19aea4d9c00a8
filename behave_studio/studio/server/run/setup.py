"""From the designer's choice of bots, teams, level and seed to a match."""

import secrets
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from behave_studio.host import Host
from behave_studio.match.hosts import game_of
from behave_studio.match.match import Match
from behave_studio.match.roles import assign_roles
from behave_studio.match.seats import HUMAN, take_seats
from behave_studio.match.teams import with_own_teams
from behave_studio.registry import bundled_behaviours
from behave_studio.studio.server.workspace import Workspace

_FRESH_SEEDS = 1_000_000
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
    seed: Annotated[int, Field(ge=0, lt=2**53)] | None = None


def usual_opponents(bot: Path, host: Host) -> list[Path]:
    """As for `play` with no arguments, but with this bot in the first seat and no people."""
    game, bundled = game_of(host), bundled_behaviours(host)
    if game.roles:
        names = assign_roles([str(bot)], game.roles, host).bots[1:]
    else:
        names = tuple(game.understudy if name == HUMAN else name for name in game.default_seats[1:])
    return [bundled[name] for name in names]


def new_match(setup: MatchSetup, host: Host, workspace: Workspace) -> tuple[Match, int]:
    """Also gives the seat of the first bot. Raises WrongCallError, BehaviourError or RequestError."""
    game = game_of(host)
    bots = ["@".join(filter(None, (str(workspace.readable(each.file)), each.preset))) for each in setup.seats]
    seating = list(range(len(bots)))
    if game.roles:
        roles = assign_roles(bots, game.roles, host)
        bots, seating = list(roles.bots), list(roles.seating)
    chosen = {index: each.team for index, each in enumerate(setup.seats) if each.team is not None}
    teams = with_own_teams(chosen, len(bots))
    match = Match(
        game,
        take_seats([bots[index] for index in seating], host),
        seed=secrets.randbelow(_FRESH_SEEDS) if setup.seed is None else setup.seed,
        stage=game.stage(len(bots), setup.level and str(workspace.readable(setup.level)), None),
        teams=[teams[index] for index in seating] if chosen else None,
    )
    return match, seating.index(0)
