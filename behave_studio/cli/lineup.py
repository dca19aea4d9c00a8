"""Turns a command line's host, bots, level and rules into what a match needs."""

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from behave_studio.cli.terminal import command_line, counted, program
from behave_studio.file_names import split_preset
from behave_studio.host import Host
from behave_studio.installation import full_package
from behave_studio.language.diagnostics import BehaviourError, Diagnostic
from behave_studio.language.loader import load
from behave_studio.language.program import Behaviour
from behave_studio.match.game import WrongCallError
from behave_studio.match.hosts import game_of
from behave_studio.match.roles import assign_roles
from behave_studio.match.teams import with_own_teams
from behave_studio.registry import find_host, host_names

DEFAULT_HOST = "bomberman"
_UNKNOWN_TO_THE_HOST = ("unknown-action", "unknown-event", "unknown-layer", "unknown-name")


def named_host(reference: str | None) -> Host:
    """For a `--host` value. As with `python -m`, a module may be in the current folder."""
    if reference and ":" in reference and str(Path.cwd()) not in sys.path:
        sys.path.insert(0, str(Path.cwd()))
    if not reference and DEFAULT_HOST not in host_names():
        error = WrongCallError("there is no default host here, so add `--host module:attribute`")
        error.add_note(f"the bundled games need {full_package()}")
        raise error
    return find_host(reference or DEFAULT_HOST)


def default_or_empty_host() -> Host:
    """For telling a file's kind, which must also work where the games are not installed."""
    return named_host(None) if DEFAULT_HOST in host_names() else Host("none")


def optional_host(reference: str | None) -> Host | None:
    return named_host(reference) if reference else None


def load_by_own_host(path: Path) -> Behaviour:
    """With the host that the file names or inherits, or else the default one."""
    try:
        return load(path)
    except BehaviourError as error:
        if all(diagnostic.code != "missing-host" for diagnostic in error.diagnostics):
            raise
    try:
        return load(path, named_host(None))
    except BehaviourError as error:
        raise BehaviourError(map(_name_default_host, error.diagnostics), error.files) from None


def _name_default_host(found: Diagnostic) -> Diagnostic:
    if found.help or found.code not in _UNKNOWN_TO_THE_HOST:
        return found
    return replace(found, help=f"with no `host:`, the file is read as a {DEFAULT_HOST} bot")


@dataclass(frozen=True)
class Lineup:
    """The words of a command line that, with a seed, decide a match."""

    bots: Sequence[str]
    host: str | None
    level: str | None
    rules: str | None
    teams: tuple[int, ...] | None = None
    """One for each of `bots`, or for each of the game's default seats if there are none."""

    def _check_teams(self, seats: int) -> None:
        if self.teams is not None and len(self.teams) != seats:
            given, needed = counted(len(self.teams), "number"), counted(seats, "seat")
            raise WrongCallError(f"--teams has {given} for {needed}: give one for each")

    def find_host(self) -> Host:
        """`--host`, or else that of the first bot that is a file."""
        paths = [path for bot in self.bots if (path := Path(split_preset(bot)[0])).suffix]
        first_file = None if self.host else next(filter(os.path.isfile, paths), None)
        return load_by_own_host(first_file).host if first_file else named_host(self.host)

    def fill_roles(self) -> tuple["Lineup", tuple[int, ...] | None]:
        """Adds a bot, on a team of its own, for each empty role.

        Also gives each seat's bot, or None if the game has no roles.
        """
        host = self.find_host()
        self._check_teams(len(self.bots or game_of(host).default_seats))
        if not (self.bots and (roles := game_of(host).roles)):
            return self, None
        bots, seating = assign_roles(self.bots, roles, host)
        teams = self.teams and with_own_teams(dict(enumerate(self.teams)), len(bots))
        return replace(self, bots=bots, teams=teams), seating

    def seated(self) -> "Lineup":
        """The same lineup, with its bots in seat order."""
        lineup, seating = self.fill_roles()
        return lineup.reordered(seating) if seating else self

    def reordered(self, order: Sequence[int]) -> "Lineup":
        """The bots with these indexes, each keeping its team."""
        teams = self.teams and tuple(self.teams[bot] for bot in order)
        return replace(self, bots=[self.bots[bot] for bot in order], teams=teams)

    def play_command(self, bots: Sequence[str], seed: int, rounds: int) -> str:
        words = [program(), "play", *bots, "--seed", str(seed), "--rounds", str(rounds)]
        teams = ",".join(map(str, self.teams or ()))
        flags = {"--teams": teams, "--level": self.level, "--rules": self.rules, "--host": self.host}
        for flag, value in flags.items():
            words += (flag, value) if value else ()
        return command_line(words)

    def round_command(self, players: Sequence[int], seed: int) -> str:
        """Plays one round of an arena again. `players` has an index into `bots` for each seat."""
        seated = self.reordered(players)
        return seated.play_command(seated.bots, seed, rounds=1)
