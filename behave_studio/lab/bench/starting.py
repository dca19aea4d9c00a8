"""Puts a bot, or a scripted test, on a bench."""

from pathlib import Path

from behave_studio.host import Host
from behave_studio.lab.bench.bench import Bench
from behave_studio.lab.bench.controls import blank_senses
from behave_studio.lab.scenarios.file_format import ScenarioFile, Step
from behave_studio.lab.scenarios.runner import ScenarioResult
from behave_studio.lab.scenarios.scenario import ScenarioBot
from behave_studio.lab.scenarios.stubs import with_stubs
from behave_studio.language.data import plain, read_data
from behave_studio.language.loader import load
from behave_studio.language.program import why_unplayable
from behave_studio.match.game import WrongCallError

_CHANGES = Step.model_fields.keys() - {"at", "expect"}


def bench_of_bot(file: Path, host: Host) -> Bench:
    """Every sense starts at its type's blank value. Raises BehaviourError or WrongCallError."""
    bot = load(file, with_stubs(host))
    if obstacle := why_unplayable(bot, None):
        raise WrongCallError(f"{obstacle.message}; {obstacle.help}")
    return Bench(ScenarioBot(bot, None, {}, {}), [{"at": 0.0, "senses": blank_senses(host)}])


def bench_of_test(result: ScenarioResult) -> Bench:
    """A scripted test, played up to its first failure, or else at its start. Its later steps are to come."""
    scenario = result.scenario
    document = read_data(scenario.span.source, ScenarioFile)
    case, written = document.value.tests[scenario.name], plain(document.top)["tests"][scenario.name]
    steps = [
        {key: value for key, value in step.items() if key in _CHANGES and value} | {"at": time}
        for time, step in zip(
            (0.0, *(each.at for each in case.steps)), (written, *written.get("steps", ())), strict=True
        )
    ]
    bench = Bench(scenario.bots[0], steps, case.tick, next(iter(result.failed_seeds), 0))
    bench.advance_to(result.failed_at)
    return bench
