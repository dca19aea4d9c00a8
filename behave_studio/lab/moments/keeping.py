"""Writes a moment as a test, runs it, and compares that run with what happened."""

from collections.abc import Iterator
from pathlib import Path

from behave_studio.debugger.past.jobs import Job, in_thread
from behave_studio.debugger.past.kept_test import KeptTest, Likeness
from behave_studio.lab.moments.capture import SECONDS_AFTER, Capture, Course, capture
from behave_studio.lab.moments.file_text import text_of
from behave_studio.lab.scenarios.coverage import Coverage
from behave_studio.lab.scenarios.reader import read_scenarios
from behave_studio.lab.scenarios.runner import scenario_job
from behave_studio.lab.scenarios.scenario import Scenario
from behave_studio.language.diagnostics import BehaviourError
from behave_studio.match.recording.replay import Replay
from behave_studio.writing import write_file, write_new_file

_SECONDS_EARLIER = (0, 0.2, 0.5, 1, 2)
"""A host's action that is under way starts afresh in a test. An earlier start may find none that minds."""
_BEST_FIRST = ("exactly", "roughly", "no")


def keep_moment(replay: Replay, actor: int, tick: int, file: Path) -> Job[KeptTest]:
    """Raises ValueError, RecordingError, or WriteError, which it is if the file exists."""
    ticks = [tick - round(seconds * replay.game.ticks_per_second) for seconds in _SECONDS_EARLIER]
    *earlier, moment = yield from capture(replay, actor, ticks)
    write_new_file(file, text_of(moment, file.parent))
    best = yield from _try(moment, file)
    if moment.decides_by and not moment.course.death_words:
        write_file(file, text_of(moment, file.parent))
        return (yield from _try(moment, file))
    for other in reversed(earlier) if moment.course.death_words else ():
        if best.reproduces == "exactly":
            break
        write_file(file, text_of(other, file.parent))
        kept = yield from _try(other, file)
        if _BEST_FIRST.index(kept.reproduces) < _BEST_FIRST.index(best.reproduces):
            best, moment = kept, other
        else:
            write_file(file, text_of(moment, file.parent))
    return best


def _try(moment: Capture, file: Path) -> Job[KeptTest]:
    """It runs the file itself, so that the answer is that of `test`."""
    behaviour, rate = moment.seats[moment.seat].behaviour, moment.ticks_per_second
    assert behaviour is not None
    host = behaviour.host
    try:
        (scenario,) = yield from in_thread(lambda: read_scenarios(file, host, lambda _: host))
    except BehaviourError as error:
        first = next(found for found in error.diagnostics if found.severity == "error")
        words = f"It cannot run as it is: {first.file}:{first.line}: {first.message}."
        return KeptTest(file, moment.time, "no", words)
    yield 1.0
    result = yield from scenario_job(scenario, 0, Coverage(), keeps_recording=True)
    assert result.recording is not None
    yield 1.0
    replay, then = result.recording.replay(), moment.course
    began, now = replay.time, Course(replay, moment.actor)
    ticks = len(then.commands) if then.death_words else min(len(then.commands), SECONDS_AFTER * rate)
    yield from now.follow(round(scenario.duration * rate) if then.death_words else ticks)
    moment.decides_by = now.first_decision.time - began if now.first_decision else 0.0
    likeness, words = _compare(moment, now, ticks, has_passed=not result.failures)
    outcome = f"The test {'fails' if result.failures else 'passes'}."
    return KeptTest(
        file, moment.time, likeness, " ".join([words, outcome, *_remarks(moment, scenario, likeness)])
    )


def _compare(moment: Capture, now: Course, ticks: int, has_passed: bool) -> tuple[Likeness, str]:
    """The first `ticks` of the match's course are those that the test is about."""
    then, rate, name = moment.course, moment.ticks_per_second, moment.name
    pairs = enumerate(zip(then.own_commands[:ticks], now.own_commands, strict=False))
    parted = next((tick for tick, (old, new) in pairs if old != new), None)
    after, has_same_fate = (
        f"{len(now.commands) / rate:.2f} s",
        bool(now.death_words) == bool(then.death_words),
    )
    if has_same_fate and parted is None and len(now.commands) == ticks:
        same = f"dies after {after}, as it did" if now.death_words else f"does just what it did, for {after}"
        return "exactly", f"It reproduces what happened: {name} {same}."
    moves = "its moves are the same" if parted is None else f"its moves differ from {parted / rate:.2f} s on"
    fate = f"dies after {after}" if now.death_words else "lives"
    if has_same_fate and (then.death_words or has_passed):
        was = f" ({ticks / rate:.2f} s in the match)" if then.death_words else ""
        return "roughly", f"It roughly reproduces what happened: {name} {fate}{was}, and {moves}."
    return "no", f"It does not reproduce what happened: {name} {fate}, and {moves}."


def _remarks(moment: Capture, scenario: Scenario, likeness: Likeness) -> Iterator[str]:
    if moment.is_doomed:
        yield "It had no way out by then, so a test from its last chance would be fairer."
    if likeness == "exactly":
        return
    recorded = {seat: each.behaviour for seat, each in enumerate(moment.seats) if each.behaviour}
    bots = {seat: bot.behaviour for seat, bot in scenario.bots.items()}
    if edited := next((bot for seat, bot in bots.items() if bot.bundle != recorded[seat].bundle), None):
        yield f"{edited.name} has been edited since."
    if moment.why_unsaved:
        yield f"Some progress was left out: {moment.why_unsaved}."
