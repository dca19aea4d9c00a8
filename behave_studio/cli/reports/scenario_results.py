"""What `behave-studio test` prints."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

from behave_studio.cli.terminal import as_record, counted, plural, say
from behave_studio.lab.scenarios.coverage import Coverage
from behave_studio.lab.scenarios.runner import ScenarioResult
from behave_studio.language.diagnostics import Diagnostic, short_path

_MOST_GAPS_SHOWN = 5


def show_file(file: Path, results: Sequence[ScenarioResult]) -> None:
    say(short_path(str(file)))
    for result in results:
        seeds = result.scenario.seeds
        failed = f"failed with {len(result.failed_seeds)} of " if result.failures else ""
        note = f" ({failed}{seeds} seeds)" if seeds > 1 else ""
        say(f"  {'FAIL' if result.failures else 'ok  '}  {result.scenario.name}{note}")
    say()
    for result in results:
        if result.failures:
            say(f"FAIL {result.scenario.name} ({_place(result)}, seed {result.failed_seeds[0]})")
            print(*result.failures, sep="\n\n", end="\n\n")


def show_coverage(coverage: Coverage, in_full: bool) -> None:
    for bot in coverage.bots():
        counts = (
            f"{reached} of {counted(total, kind)}" for kind, (reached, total) in bot.counts.items() if total
        )
        say(f"{bot.name}: reached {', '.join(counts)}")
        gaps = [gap for gap in bot.gaps if in_full or gap.is_outermost]
        shown = gaps if in_full else gaps[:_MOST_GAPS_SHOWN]
        for gap in shown:
            say(f"  never reached: {short_path(gap.file)}:{gap.line}  {gap.kind} {gap.label}")
        if len(shown) < len(bot.gaps):
            say(f"  and {len(bot.gaps) - len(shown):,} more, which --coverage lists")
    if coverage.bots():
        say()


def show_totals(results: Sequence[ScenarioResult], mistakes: Collection[Diagnostic]) -> None:
    failed = sum(bool(result.failures) for result in results)
    errors = sum(mistake.severity == "error" for mistake in mistakes)
    unrun = f" Files with errors were not run: {counted(errors, 'error')}." if errors else ""
    say(f"{counted(len(results), 'test')}: {len(results) - failed:,} passed, {failed:,} failed.{unrun}")


def as_data(
    results: Sequence[ScenarioResult], mistakes: Collection[Diagnostic], coverage: Coverage
) -> dict[str, Any]:
    tests = [
        {
            "name": result.scenario.name,
            "file": short_path(result.scenario.span.source.path),
            "line": result.scenario.span.line,
            "passed": not result.failures,
            "failed_seeds": result.failed_seeds,
            "failures": list(map(_record, result.failures)),
        }
        for result in results
    ]
    bots = [
        {
            "name": bot.name,
            "file": short_path(bot.file),
            **{plural(kind): {"reached": done, "total": total} for kind, (done, total) in bot.counts.items()},
            "never_reached": [
                {"kind": gap.kind, "label": gap.label, "file": short_path(gap.file), "line": gap.line}
                for gap in bot.gaps
            ],
        }
        for bot in coverage.bots()
    ]
    return {"tests": tests, "errors": list(map(_record, mistakes)), "coverage": bots}


def _place(result: ScenarioResult) -> str:
    span = result.scenario.span
    return f"{short_path(span.source.path)}:{span.line}"


def _record(found: Diagnostic) -> dict[str, Any]:
    return {**as_record(found), "help": found.help}
