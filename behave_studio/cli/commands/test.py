"""`behave-studio test`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from behave_studio.cli.options import HostOption, JsonOption
from behave_studio.cli.terminal import FILES_HAVE_ERRORS, print_diagnostics
from behave_studio.file_names import is_test_name
from behave_studio.installation import require_drawing
from behave_studio.language.diagnostics import BehaviourError, Diagnostic
from behave_studio.match.game import WrongCallError


def test(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[PATH]...", help="Test files, or folders of them. By default, this folder."),
    ] = None,
    seed: Annotated[int, typer.Option("--seed", metavar="N", help="The first seed of each test.")] = 0,
    in_full: Annotated[bool, typer.Option("--coverage", help="List all that was never reached.")] = False,
    debug: Annotated[
        bool, typer.Option("--debug", help="Open the first failing test in the debugger.")
    ] = False,
    as_json: JsonOption = False,
    host: HostOption = None,
) -> None:
    """Run the scenario tests in *.test.yaml files."""
    from behave_studio.cli.file_check import read_tests
    from behave_studio.cli.hints import wrong_kind
    from behave_studio.cli.input_files import scenario_files
    from behave_studio.cli.lineup import optional_host
    from behave_studio.cli.reports import scenario_results
    from behave_studio.lab.scenarios.coverage import Coverage
    from behave_studio.lab.scenarios.runner import ScenarioResult, run_scenario

    if debug:
        require_drawing("`test --debug`")
        if as_json:
            raise WrongCallError("`--debug` opens a window, so it does not go with `--json`")
    chosen = optional_host(host)
    coverage = Coverage()
    results: list[ScenarioResult] = []
    mistakes: dict[Diagnostic, None] = {}
    for file in scenario_files(paths or [Path()]):
        try:
            scenarios = read_tests(file, chosen)
        except BehaviourError as error:
            if not is_test_name(file) and (hint := wrong_kind(file, chosen, "test")):
                raise WrongCallError(f"{hint}, whose name ends in `.test.yaml`") from error
            mistakes |= dict.fromkeys(error.diagnostics)
            continue
        of_file = [run_scenario(scenario, seed, coverage) for scenario in scenarios]
        results += of_file
        if not as_json:
            scenario_results.show_file(file, of_file)
    if as_json:
        print(json.dumps(scenario_results.as_data(results, mistakes, coverage), indent=2))
    else:
        scenario_results.show_coverage(coverage, in_full)
        print_diagnostics(mistakes)
        scenario_results.show_totals(results, mistakes)
    if debug:
        from behave_studio.cli.recordings.debugging_tests import open_in_debugger

        open_in_debugger(results, seed)
    if mistakes or any(result.failures for result in results):
        raise typer.Exit(FILES_HAVE_ERRORS)
