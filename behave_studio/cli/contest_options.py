"""The options that `arena` and `compare` have in common, declared once."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import wraps
from typing import TYPE_CHECKING, Annotated, Any

import typer

from behave_studio.cli.options import (
    HostOption,
    JobsOption,
    JsonOption,
    LevelOption,
    RulesOption,
    SeedOption,
    TeamsOption,
    parse_teams,
)

if TYPE_CHECKING:
    from behave_studio.cli.lineup import Lineup


@dataclass(frozen=True, kw_only=True)
class ContestOptions:
    rounds: Annotated[int, typer.Option(min=1, metavar="N", help="How many rounds to play.")] = 100
    seed: SeedOption = 0
    jobs: JobsOption = None
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on the workers of this Dask scheduler.")
    ] = None
    level: LevelOption = None
    rules: RulesOption = None
    teams: TeamsOption = None
    as_json: JsonOption = False
    host: HostOption = None

    def lineup(self, bots: Sequence[str]) -> "Lineup":
        from behave_studio.cli.lineup import Lineup

        return Lineup(bots, self.host, self.level, self.rules, parse_teams(self.teams))


def with_contest_options(command: Callable[..., None]) -> Callable[..., None]:
    """Typer has no groups of options, so this shows it the fields in place of the command's `options`."""
    shared = inspect.signature(ContestOptions).parameters
    own = [each for each in inspect.signature(command).parameters.values() if each.name != "options"]

    @wraps(command)
    def run(**given: Any) -> None:
        options = ContestOptions(**{name: given.pop(name) for name in shared})
        command(**given, options=options)

    parameters = [*own, *shared.values()]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run
