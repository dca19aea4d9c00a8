"""`explain --as-test`: finds the bot and the tick, and keeps that moment as a test."""

import os
from pathlib import Path

from behave_studio.cli.recordings.chosen_bots import chosen_bots
from behave_studio.cli.recordings.deaths import examine, victims_in
from behave_studio.cli.recordings.decisions import latest_decisions
from behave_studio.cli.terminal import command_line, program, say
from behave_studio.debugger.past.jobs import finish
from behave_studio.file_names import is_test_name
from behave_studio.lab.moments.keeping import keep_moment
from behave_studio.match.game import WrongCallError
from behave_studio.match.recording.replay import Recording

_SECONDS_BEFORE_A_DEATH = 2
"""Where the game names no last chance."""


def write_test(recording: Recording, round: int, at: float | None, bot: str | None, file: Path) -> None:
    """With no `at`, the moment is the bot's last chance."""
    if not is_test_name(file):
        raise WrongCallError(f"a test's name ends in `.test.yaml`, and `{file}` does not")
    if os.path.lexists(file):
        raise WrongCallError(f"`{file}` exists, so it is left alone; choose another name")
    actor, time = _last_chance(recording, round, bot) if at is None else _decision(recording, round, at, bot)
    tick = int(time * recording.game.ticks_per_second + 0.5)
    try:
        kept = finish(keep_moment(recording.replay(round), actor, tick, file))
    except ValueError as error:
        raise WrongCallError(str(error)) from error
    say(f"Wrote {file}, which starts at {kept.starts_at:.2f} s.")
    say(kept.words)
    say(f"To watch it: {command_line([program(), 'test', str(file), '--debug'])}")


def _decision(recording: Recording, round: int, at: float, bot: str | None) -> tuple[int, float]:
    replay = recording.replay(round)
    times = latest_decisions(replay, at, *chosen_bots(replay, bot))
    if len(times) != 1:
        raise _not_one(len(times), bot, f"decided by {at:g} s")
    return times.popitem()


def _last_chance(recording: Recording, round: int, bot: str | None) -> tuple[int, float]:
    if len(victims := victims_in(recording, round, bot)) != 1:
        raise _not_one(len(victims), bot, f"died in round {round + 1}")
    report = examine(recording, round, victims)[actor := victims[0].actor]
    if report.last_chance:
        return actor, report.last_chance.time
    return actor, max(0, report.time - _SECONDS_BEFORE_A_DEATH)


def _not_one(count: int, bot: str | None, did: str) -> WrongCallError:
    if not count:
        return WrongCallError(f"`{bot}` has not {did}" if bot else f"no bot has {did}")
    return WrongCallError(
        f"a test is about one bot, and several {did}: choose with `--bot`, as `explain` names them"
    )
