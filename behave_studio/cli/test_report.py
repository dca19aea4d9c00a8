"""What `behave-studio test` prints."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

from behave_studio.cli.terminal import as_record, counted, say
from behave_studio.lab.scenarios.coverage import Coverage
from behave_studio.lab.scenarios.running import Verdict
from behave_studio.language.diagnostics import Diagnostic, short_path

_MOST_GAPS_SHOWN = 5


def show_file(file: Path, verdicts: Sequence[Verdict]) -> None:
    say(short_path(str(file)))
    for verdict in verdicts:
        seeds = verdict.scenario.seeds
        failed = f"failed with {len(verdict.failed_seeds)} of " if verdict.failures else ""
        note = f" ({failed}{seeds} seeds)" if seeds > 1 else ""
        say(f"  {'FAIL' if verdict.failures else 'ok  '}  {verdict.scenario.name}{note}")
    say()
    for verdict in verdicts:
        if verdict.failures:
            say(f"FAIL {verdict.scenario.name} ({_place(verdict)}, seed {verdict.failed_seeds[0]})")
            print(*verdict.failures, sep="\n\n", end="\n\n")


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


def show_totals(verdicts: Sequence[Verdict], mistakes: Collection[Diagnostic]) -> None:
    failed = sum(bool(verdict.failures) for verdict in verdicts)
    errors = sum(mistake.severity == "error" for mistake in mistakes)
    unrun = f" Files with errors were not run: {counted(errors, 'error')}." if errors else ""
    say(f"{counted(len(verdicts), 'test')}: {len(verdicts) - failed:,} passed, {failed:,} failed.{unrun}")


def as_data(
    verdicts: Sequence[Verdict], mistakes: Collection[Diagnostic], coverage: Coverage
) -> dict[str, Any]:
    tests = [
        {
            "name": verdict.scenario.name,
            "file": short_path(verdict.scenario.span.source.path),
            "line": verdict.scenario.span.line,
            "passed": not verdict.failures,
            "failed_seeds": verdict.failed_seeds,
            "failures": list(map(_record, verdict.failures)),
        }
        for verdict in verdicts
    ]
    bots = [
        {
            "name": bot.name,
            "file": short_path(bot.file),
            **{f"{kind}s": {"reached": done, "total": total} for kind, (done, total) in bot.counts.items()},
            "never_reached": [
                {"kind": gap.kind, "label": gap.label, "file": short_path(gap.file), "line": gap.line}
                for gap in bot.gaps
            ],
        }
        for bot in coverage.bots()
    ]
    return {"tests": tests, "errors": list(map(_record, mistakes)), "coverage": bots}


def _place(verdict: Verdict) -> str:
    span = verdict.scenario.span
    return f"{short_path(span.source.path)}:{span.line}"


def _record(found: Diagnostic) -> dict[str, Any]:
    return {**as_record(found), "help": found.help}
