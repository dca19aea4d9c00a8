"""`behave-studio tune`."""

from collections import deque
from pathlib import Path
from typing import Annotated

import typer

from behave_studio.cli.options import (
    BOT_HELP,
    HostOption,
    JobsOption,
    LevelOption,
    RulesOption,
    SeedOption,
    TeamsOption,
    parse_teams,
)
from behave_studio.cli.signals import exit_status, termination_as_interrupt
from behave_studio.cli.terminal import counted, print_diagnostics, say
from behave_studio.language.diagnostics import short_path
from behave_studio.match.game import WrongCallError

_VERDICTS = {
    "better": "The tuned bot is better, by more than luck explains.",
    "worse": "The tuned bot is worse: its lead in the search was luck.",
    "unproven": "The tuned bot is no better, as far as these rounds can tell.",
}


def tune(
    bot: Annotated[str, typer.Argument(metavar="BOT", help=BOT_HELP)],
    against: Annotated[
        list[str], typer.Option(metavar="BOT", help="Another seat's bot. Repeat it for each seat.")
    ],
    params: Annotated[
        list[str] | None,
        typer.Option(
            "--param",
            metavar="NAME",
            help="A param to search. By default, most with min and max.",
        ),
    ] = None,
    trials: Annotated[int, typer.Option(min=2, metavar="N", help="How many sets of values to try.")] = 40,
    rounds: Annotated[int, typer.Option(min=1, metavar="N", help="Rounds for each trial.")] = 40,
    confirm: Annotated[int, typer.Option(min=1, metavar="N", help="Fresh rounds to check the best.")] = 200,
    save: Annotated[
        str | None, typer.Option(metavar="NAME", help="Write the result into the bot's file as this preset.")
    ] = None,
    seed: SeedOption = 0,
    jobs: JobsOption = None,
    level: LevelOption = None,
    rules: RulesOption = None,
    teams: TeamsOption = None,
    host: HostOption = None,
) -> None:
    """Search for the params with which a bot wins most, and offer them as a preset."""
    from behave_studio.cli.arena_setup import enter, require_extra
    from behave_studio.cli.lineup import Lineup
    from behave_studio.cli.reports.standings import standing_row, with_progress
    from behave_studio.cli.reports.tables import print_table
    from behave_studio.file_names import split_preset
    from behave_studio.language.editing import preset_as_yaml, set_preset
    from behave_studio.language.extending import bundled_name, extension_path, write_extension

    require_extra("tune", "optuna", "tuning")
    from behave_studio.lab.tuning.search import ParamSearch

    name = "tuned" if save is None else save
    if not name or split_preset(f"bot@{name}") != ("bot", name):
        raise WrongCallError(f"`{name}` could not be chosen as BOT@{name}; use letters, digits and _")
    contest, seats, _ = enter(Lineup([bot, *against], host, level, rules, parse_teams(teams)), seed)
    behaviour = seats[0].behaviour
    assert behaviour is not None
    tuning = ParamSearch(contest, behaviour, params or (), name, jobs)

    say(f"Tuning {', '.join(tuning.space)}: {counted(trials, 'trial')} of {counted(rounds, 'round')}.")
    status = 0
    try:
        with termination_as_interrupt():
            deque(with_progress(tuning.search(trials, rounds), trials, "trials"), maxlen=0)
            if tuning.best.number > 1:
                deque(with_progress(tuning.confirm(confirm), confirm, "fresh rounds"), maxlen=0)
    except KeyboardInterrupt as stop:
        status = exit_status(stop)
        typer.echo(f"Stopped after {len(tuning.trials):,} of {trials:,} trials. Nothing is saved.", err=True)
    is_finished = status == 0

    print_diagnostics(tuning.faults.values())
    if tuning.trials and tuning.best.number > 1:
        best = tuning.best
        wins, before = (trial.standing.outcomes["win"] for trial in (best, tuning.trials[0]))
        say(f"Trial {best.number} did best: it won {wins} of {rounds}, and the untuned bot {before}.")
        if is_finished:
            say(f"On {counted(confirm, 'fresh round')}:")
            print_table([standing_row(tuning.untuned), standing_row(tuning.tuned)])
        say(_VERDICTS[tuning.verdict] if is_finished else "It is not confirmed, so its lead may be luck.")
        for message in sorted(tuning.tuned_faults):
            say(f"It had a fault while playing: {message}")
        for line in ("", *preset_as_yaml(behaviour, name, best.values), ""):
            say(line)
        if save and is_finished:
            played_as = split_preset(bot)[0]
            if bundled := bundled_name(behaviour.file, behaviour.host):
                own = extension_path(bundled, Path.cwd())
                behaviour, played_as = write_extension(bundled, behaviour.host, own), own.name
            set_preset(behaviour, name, best.values)
            say(f"Saved in {short_path(behaviour.file)}. It plays as {played_as}@{name}.")
    elif tuning.trials:
        say("No trial did better than the untuned bot, so there is no preset to offer.")
    if not is_finished:
        raise typer.Exit(status)
