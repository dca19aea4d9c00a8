"""The job that runs scenario tests."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from behave_studio.lab.scenarios.coverage import Coverage
from behave_studio.lab.scenarios.reader import read_scenarios
from behave_studio.lab.scenarios.runner import ScenarioResult, run_scenario
from behave_studio.lab.scenarios.scenario import Scenario, Script
from behave_studio.language.diagnostics import BehaviourError, Diagnostic
from behave_studio.language.storage.reading import reading_unsaved
from behave_studio.studio.server.document.records import ShownMistake
from behave_studio.studio.server.document.view import shown_mistake
from behave_studio.studio.server.evidence.jobs import Updates
from behave_studio.studio.server.evidence.shading import shading_of
from behave_studio.studio.server.session import PageSession


@dataclass(frozen=True)
class ShownTest:
    name: str
    file: str
    line: int
    is_scripted: bool
    seeds: int
    failed_seeds: list[int]
    failures: list[ShownMistake]


def run_tests(about: Path | None, session: PageSession) -> Updates:
    """All of the folder's, or else those in that file, or those whose bot is made from it."""
    scenarios: list[Scenario] = []
    mistakes: dict[Diagnostic, None] = {}
    for file in _test_files(session, about):
        looked_at: set[Path] = set()
        try:
            with reading_unsaved(partial(_read_and_note, session, looked_at)):
                found = scenarios_in(session, file)
        except BehaviourError as error:
            # A file that is too broken to name a bot may be about this one.
            if about is None or about in looked_at or looked_at <= {file}:
                mistakes |= dict.fromkeys(each for each in error.diagnostics if each.severity == "error")
            continue
        scenarios += (each for each in found if about in (None, file) or _is_about(each, about))
    yield {"total": len(scenarios), "mistakes": [shown_mistake(each, None) for each in mistakes]}
    coverage = Coverage()
    for scenario in scenarios:
        yield {"test": _shown(run_scenario(scenario, 0, coverage))}
    yield {"shading": shading_of(coverage.bots())}


def scenarios_in(session: PageSession, file: Path) -> list[Scenario]:
    """Call it inside `session.reading`. Raises BehaviourError."""
    chosen = session.workspace.toolchain.chosen
    return read_scenarios(file, chosen, lambda _: session.project.host_of_file(str(file)))


def _read_and_note(session: PageSession, looked_at: set[Path], file: Path) -> bytes | None:
    looked_at.add(Path(os.path.realpath(file)))
    return session.read(file)


def _test_files(session: PageSession, about: Path | None) -> Iterator[Path]:
    """Bundled tests are only for a bundled bot."""
    workspace = session.workspace
    if about and workspace.kind_of(about) == "test":
        yield about
        return
    owners = (None, workspace.entry(about).bundled_with if about else None)
    for file in dict.fromkeys([*workspace.files(), *session.unsaved]):
        if (entry := workspace.entry(file)).kind == "test" and entry.bundled_with in owners:
            yield file


def _is_about(scenario: Scenario, file: Path | None) -> bool:
    return str(file) in scenario.bots[scenario.tested_seat].behaviour.files


def _shown(result: ScenarioResult) -> ShownTest:
    scenario = result.scenario
    return ShownTest(
        scenario.name,
        scenario.span.source.path,
        scenario.span.line,
        isinstance(scenario.setting, Script),
        scenario.seeds,
        result.failed_seeds,
        [shown_mistake(each, None) for each in result.failures],
    )
