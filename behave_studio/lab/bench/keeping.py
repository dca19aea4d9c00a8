"""Writes a bench's steps as a scripted test that expects what happened, and runs it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from behave_studio.lab.bench.bench import USUAL_TICK, Bench
from behave_studio.lab.bench.observations import Observation, observe, writable_values
from behave_studio.lab.scenarios.coverage import Coverage
from behave_studio.lab.scenarios.file_writing import bot_reference, file_text, plain_values
from behave_studio.lab.scenarios.reader import read_scenarios
from behave_studio.lab.scenarios.runner import ScenarioResult, run_scenario
from behave_studio.writing import write_new_file

_MOST_UNPROMPTED = 4
"""Of the changes that came by themselves after a step, only this many are expected."""


def keep_as_test(bench: Bench, name: str, file: Path) -> ScenarioResult:
    """Raises ValueError, BehaviourError, or WriteError, as when the file exists."""
    write_new_file(file, script_text(bench, name, file.parent))
    host = bench.bot.behaviour.host
    (scenario,) = read_scenarios(file, host, lambda _: host)
    return run_scenario(scenario, 0, Coverage())


def script_text(bench: Bench, name: str, folder: Path) -> str:
    """Of the senses that it started with, only those that were read are written. Raises ValueError."""
    bot, start, steps = bench.bot, bench.steps[0], list(_steps(bench))
    if not any("expect" in step for step in steps):
        raise ValueError("it has entered no state and run no action, so a test would have nothing to expect")
    declared = bot.behaviour.definitions
    written = {key: each.default for key, each in declared.params.items()} | dict(
        declared.presets.get(bot.preset or "", {})
    )
    case = {
        "bot": bot_reference(bot.behaviour, bot.preset, folder),
        "params": {
            key: value
            for key, value in writable_values(bench.frame.params, declared.params).items()
            if value != written.get(key)
        },
        "memory": plain_values(bot.memory),
        "state": list(bot.states),
        "senses": {key: value for key, value in start.get("senses", {}).items() if key in bench.senses_read},
        "actions": start.get("actions"),
        "teammates": start.get("teammates"),
        "tick": bench.tick != USUAL_TICK and _seconds(bench.tick),
        "steps": steps,
        "duration": _seconds(bench.time),
    }
    return file_text(bot.behaviour.host.name, name, case)


def _steps(bench: Bench) -> Iterator[dict[str, Any]]:
    changes = {step["at"]: step for step in bench.steps[1 : bench.taken]}
    by_time = {each.time: each for each in (*bench.observations, observe(bench.frame))}
    memory = {name: key.default for name, key in bench.bot.behaviour.definitions.memory.items()}
    unprompted = 0
    for time, seen in by_time.items():
        unprompted = 0 if time in changes or not time else unprompted + 1
        if unprompted > _MOST_UNPROMPTED and time != bench.time:
            continue
        expect = _expectations(
            seen, {key: value for key, value in seen.memory.items() if value != memory.get(key)}
        )
        memory = dict(seen.memory)
        step = {**changes.get(time, {}), "expect": expect}
        if step := {key: value for key, value in step.items() if value and key != "at"}:
            yield {"at": _seconds(time), **step}


def _expectations(seen: Observation, new_memory: dict[str, Any]) -> list[dict[str, Any]] | dict[str, Any]:
    """One mapping, unless a key comes twice."""
    verbs = {
        "state": seen.states,
        "running": seen.running,
        "runs": seen.succeeded,
        "tells_team": seen.told_team,
    }
    pairs: list[tuple[str, Any]] = [(verb, name) for verb, names in verbs.items() for name in names]
    pairs += [("memory", new_memory)] if new_memory else []
    return dict(pairs) if len(dict(pairs)) == len(pairs) else [{verb: value} for verb, value in pairs]


def _seconds(time: float) -> str:
    return f"{time:.9g}s"
