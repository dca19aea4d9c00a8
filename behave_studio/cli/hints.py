"""Hints for a command that was given the wrong kind of file, or that lacks `--host`."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from behave_studio.cli.file_check import kind_of
from behave_studio.cli.lineup import DEFAULT_HOST, Lineup, optional_host
from behave_studio.file_names import split_preset
from behave_studio.host import Host
from behave_studio.language.diagnostics import BehaviourError, short_path
from behave_studio.match.game import WrongCallError
from behave_studio.match.hosts import game_of
from behave_studio.match.seats import HUMAN, take_seats
from behave_studio.registry import working_hosts

_CALLED = {"rules": "a rules file", "test": "a file of tests"}


@contextmanager
def adding_hints(lineup: Lineup) -> Iterator[None]:
    """An error raised in the block gets the hints as notes."""
    try:
        yield
    except (BehaviourError, WrongCallError) as error:
        with suppress(WrongCallError):  # a game that cannot be imported must not hide the first error
            for hint in dict.fromkeys((*_wrong_kinds(lineup), *_other_hosts(lineup))):
                error.add_note(hint)
        raise


def wrong_kind(file: Path, host: Host | None, expected: str) -> str:
    """A hint if the file's keys are those of another kind of file, or else an empty string."""
    if (kind := kind_of(file, host, expected)[1]) == expected:
        return ""
    found, wanted = (_CALLED.get(each, f"a {each}") for each in (kind, expected))
    return f"`{short_path(str(file))}` looks like {found}, not {wanted}"


def _wrong_kinds(lineup: Lineup) -> Iterator[str]:
    host = optional_host(lineup.host)
    bots = ((split_preset(bot)[0], "behaviour") for bot in lineup.bots)
    for name, expected in (*bots, (lineup.level or "", "level"), (lineup.rules or "", "rules")):
        is_file = os.path.isfile(name)  # noqa: PTH113 - Path.is_file raises on too long a name
        if is_file and (hint := wrong_kind(Path(name), host, expected)):
            yield hint


def _other_hosts(lineup: Lineup) -> Iterator[str]:
    names_nothing = set(lineup.bots) <= {HUMAN} and not (lineup.level or lineup.rules)
    names_a_file = any(Path(split_preset(bot)[0]).suffix for bot in lineup.bots)
    if lineup.host or names_nothing or names_a_file:
        return
    for host in working_hosts():
        if host.name != DEFAULT_HOST and _fits(replace(lineup, host=host.name), host):
            yield f"for the game `{host.name}`, add `--host {host.name}`"


def _fits(lineup: Lineup, host: Host) -> bool:
    try:
        game = game_of(host)
        bots = lineup.seated().bots or game.default_seats
        game.stage(len(bots), lineup.level, lineup.rules)
        take_seats(bots, host)
    except (BehaviourError, WrongCallError):
        return False
    return True
