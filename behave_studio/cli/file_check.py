"""Tells what kind a YAML file is, and checks it as that."""

from pathlib import Path
from typing import TYPE_CHECKING

from behave_studio.cli.lineup import default_or_empty_host, load_by_own_host, named_host
from behave_studio.file_names import is_test_name
from behave_studio.host import Host
from behave_studio.language.diagnostics import BehaviourError, Diagnostic, Report
from behave_studio.language.loader import load
from behave_studio.language.storage.file_kinds import likeliest_kind
from behave_studio.language.storage.reading import read_source
from behave_studio.language.yaml.reader import read_yaml
from behave_studio.match.game import WrongCallError
from behave_studio.match.hosts import game_of
from behave_studio.registry import working_hosts

if TYPE_CHECKING:
    from behave_studio.lab.scenarios.scenario import Scenario

_FEWEST_SEATS = 2


def read_tests(file: Path, host: Host | None) -> list["Scenario"]:
    from behave_studio.lab.scenarios.reader import read_scenarios

    return read_scenarios(file, host, lambda bot: load_by_own_host(bot).host if bot else named_host(None))


def check_file(file: Path, host: Host | None) -> tuple[Diagnostic, ...]:
    if is_test_name(file):
        return _check_tests(file, host)
    # A behaviour comes first, so that checking a good one never waits for the game to be imported.
    try:
        return (load(file, host) if host else load_by_own_host(file)).warnings
    except BehaviourError as error:
        as_behaviour = error.diagnostics
    chosen, (host, kind) = host, kind_of(file, host, "behaviour")
    if kind == "test":
        return _check_tests(file, chosen)
    if kind == "behaviour":
        return as_behaviour
    level, rules = (str(file), None) if kind == "level" else (None, str(file))
    try:
        game_of(host).stage(_FEWEST_SEATS, level, rules)
    except BehaviourError as error:
        return error.diagnostics
    except WrongCallError as error:
        return (Diagnostic("error", "unplayable", str(error), str(file)),)
    return ()


def _check_tests(file: Path, host: Host | None) -> tuple[Diagnostic, ...]:
    try:
        read_tests(file, host)
    except BehaviourError as error:
        return error.diagnostics
    return ()


def kind_of(file: Path, chosen: Host | None, expected: str) -> tuple[Host, str]:
    """The host and kind whose schema best fits the file's keys. Ties favour `expected`."""
    from behave_studio.cli.schemas import schemas_by_kind

    hosts = [chosen] if chosen else list(dict.fromkeys([default_or_empty_host(), *working_hosts()]))
    try:
        keys = list(read_yaml(read_source(file), Report()).values)
    except BehaviourError:
        return hosts[0], expected
    kinds = {(host, kind): schema for host in hosts for kind, schema in schemas_by_kind(host).items()}
    return likeliest_kind(keys, dict(sorted(kinds.items(), key=lambda each: each[0][1] != expected)))
