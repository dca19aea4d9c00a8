"""`behave-studio compare`."""

import json
from typing import Annotated

import typer

from behave_studio.cli.contest_options import ContestOptions, with_contest_options
from behave_studio.cli.options import BOT_HELP
from behave_studio.cli.terminal import print_diagnostics

_VERSION_HELP = f"{BOT_HELP} For a git revision, write it first: HEAD:mine.yaml."


@with_contest_options
def compare(
    old: Annotated[str, typer.Argument(metavar="OLD", help=_VERSION_HELP)],
    new: Annotated[str, typer.Argument(metavar="NEW", help="The version to judge, written the same way.")],
    against: Annotated[
        list[str] | None,
        typer.Option(
            metavar="BOT", help="An opponent. Repeat it for each seat. By default, those of `play`."
        ),
    ] = None,
    duels: Annotated[
        bool, typer.Option("--duels", help="Meet each opponent alone, for that many rounds.")
    ] = False,
    *,
    options: ContestOptions,
) -> None:
    """Play two versions of a bot on the same rounds: is the new one better, and what did it do otherwise?"""
    from behave_studio.cli.arena_setup import run_rounds, tally_until_stopped
    from behave_studio.cli.reports.comparisons import print_examples, print_findings
    from behave_studio.cli.versions import set_up_comparison
    from behave_studio.lab.comparison.pairs import play_pair

    lineup = options.lineup(against or ())
    comparison, opponents = set_up_comparison(old, new, lineup, options.seed, duels)
    total = options.rounds * len(comparison.pairings)
    results = run_rounds(play_pair, comparison.plan(options.rounds), total, options.jobs, options.cluster)
    ending = tally_until_stopped(results, total, comparison.add, lambda: comparison.rounds)

    print_diagnostics([*comparison.old.faults.values(), *comparison.new.faults.values()])
    if options.as_json:
        print(json.dumps(comparison.as_json(), indent=2))
    elif comparison.rounds:
        findings = comparison.findings()
        print_findings(findings, comparison, (old, new), opponents)
        print_examples(findings, comparison, options.host)
    if ending:
        raise ending
