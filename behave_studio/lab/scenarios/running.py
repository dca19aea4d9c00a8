"""Runs a scenario with each of its seeds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from behave_studio.lab.scenarios.coverage import Coverage
from behave_studio.lab.scenarios.history import History
from behave_studio.lab.scenarios.judging import judge, recent_states, seconds
from behave_studio.lab.scenarios.playing import play
from behave_studio.lab.scenarios.scenario import Scenario
from behave_studio.language.diagnostics import Diagnostic


class Verdict(NamedTuple):
    scenario: Scenario
    failed_seeds: list[int]
    failures: list[Diagnostic]
    """With the first of those seeds."""


def run_scenario(scenario: Scenario, first_seed: int, coverage: Coverage) -> Verdict:
    coverage.include(scenario.bots[0].behaviour)
    failed = {}
    for seed in range(first_seed, first_seed + scenario.seeds):
        histories = play(scenario, seed, coverage)
        # What a bot does after a fault says little, so the fault is reported alone.
        if failures := list(_faults(histories)) or list(_misses(scenario, histories)):
            failed[seed] = failures
    return Verdict(scenario, list(failed), next(iter(failed.values()), []))


def _faults(histories: Sequence[History]) -> Iterator[Diagnostic]:
    places = set()
    for history in histories:
        for time, fault in history.faults:
            if (place := (fault.file, fault.line, fault.column)) not in places:
                places.add(place)
                yield replace(
                    fault, message=f"at {seconds(time)}, {fault.message}", help=_trail(history, time)
                )


def _misses(scenario: Scenario, histories: Sequence[History]) -> Iterator[Diagnostic]:
    for expectation in scenario.expectations:
        seat, history = expectation.seat, histories[expectation.seat]
        who = f"seat {seat + 1}" if seat else scenario.bots[0].behaviour.name
        if miss := judge(expectation, history, who):
            yield Diagnostic.at(expectation.span, "test-failed", miss.message, _trail(history, miss.time))


def _trail(history: History, time: float) -> str:
    states = recent_states(history, time)
    return f"leading up to it: {states}" if states else ""
