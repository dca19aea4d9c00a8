"""Prints what a comparison found."""

import tempfile
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from behave_studio.cli.recordings.chosen_bots import crowd_name
from behave_studio.cli.reports.tables import print_table
from behave_studio.cli.terminal import command_line, counted, program, say
from behave_studio.lab.comparison.comparison import Comparison
from behave_studio.lab.comparison.findings import FigureChange, Findings, PartingGroup
from behave_studio.lab.comparison.pairs import Parting
from behave_studio.language.diagnostics import short_path
from behave_studio.match.recording.journal import Journal
from behave_studio.match.recording.writer import RecordingWriter
from behave_studio.writing import as_write_error

_MOST_GROUPS = 8
_MOST_EXAMPLES = 2
_PAST = {"win": "won", "draw": "drew", "loss": "lost"}


def print_findings(
    findings: Findings, comparison: Comparison, versions: tuple[str, str], opponents: Sequence[str]
) -> None:
    against = f" with {', '.join(opponents)}" if opponents else ""
    say(f"{counted(findings.rounds, 'round')} each{against}, on the same seeds and seats. Won-drew-lost:")
    width = max(map(len, versions))
    for side, version, standings in zip(
        ("old", "new"), versions, (comparison.old, comparison.new), strict=True
    ):
        say(f"  {side}  {version:<{width}}  {standings.bots[0].won_drew_lost}")
    say()
    if findings.verdict == "identical":
        say("Identical: every round went the very same way. Whatever differs never came into play.")
        return
    _print_verdict(findings)
    rows = [_row(each.name, each) for each in findings.counters]
    if rows := rows + [_row(f"deaths: {each.name}", each) for each in findings.deaths]:
        print_table(rows)
    else:
        say()
    _print_groups(findings.groups)


def print_examples(findings: Findings, comparison: Comparison, host: str | None) -> None:
    """Each is recorded, so that its command still works after an edit, and for a git revision."""
    if not findings.groups:
        return
    with as_write_error(Path(tempfile.gettempdir())):
        folder = Path(tempfile.mkdtemp(prefix="behave-compare-"))
    for number, group in enumerate(findings.groups[:_MOST_EXAMPLES], 1):
        example, parting = group.example, group.example.parting
        say()
        say(f"Example: {group.words}. The old {_PAST[example.old]}, and the new {_PAST[example.new]}.")
        for param in parting.params:
            say(f"  {param}")
        explanations = (parting.old_explanation, parting.new_explanation)
        shared = set.intersection(*({tuple(line.split()) for line in lines} for lines in explanations))
        parts = (parting.blame.old_part, parting.blame.new_part)
        journals = comparison.record(example)
        for side, lines, part, journal in zip(("old", "new"), explanations, parts, journals, strict=True):
            say(f"  {side}" + (f", at {short_path(part.file)}:{part.line}" if part else ""))
            for line in lines:
                say(f"  {' ' if tuple(line.split()) in shared else '>'} {line}")
            say(f"    {_save_for_replay(journal, folder / f'{number}-{side}.jsonl', parting, host)}")


def _print_verdict(findings: Findings) -> None:
    score = findings.score
    interval = (
        f" (95% interval {score.interval[0] * 100:+.0f} to {score.interval[1] * 100:+.0f})"
        if score.interval
        else ""
    )
    change = f"{(score.new - score.old) * 100:+.0f} points{interval}"
    say(f"{findings.verdict.capitalize()}: its score went from {score.old:.0%} to {score.new:.0%}, {change}.")
    say("A win scores 1, and a draw a half.")
    if findings.more_rounds:
        more, size = findings.more_rounds
        rounds = counted(more, "more round")
        say(f"It would take about {rounds} to tell a change of {round(size * 100, 1):g} points from luck.")


def _print_groups(groups: Sequence[PartingGroup]) -> None:
    say(f"{counted(sum(group.rounds for group in groups), 'round')} went differently. Where they parted:")
    for group in groups[:_MOST_GROUPS]:
        say(f"  {group.words} in {counted(group.rounds, 'round')}: {group.outcomes_text}")
    if rest := groups[_MOST_GROUPS:]:
        rounds = counted(sum(group.rounds for group in rest), "round")
        say(f"  and {rounds} in {counted(len(rest), 'other way')}")


def _row(name: str, figure: FigureChange) -> dict[str, str]:
    return {
        "mean": name,
        "old": f"{figure.old:.2f}",
        "new": f"{figure.new:.2f}",
        "change": f"{figure.new - figure.old:+z.2f}",
        "95% interval": "{:+z.2f} to {:+z.2f}".format(*figure.interval) if figure.interval else "",
        "": ("up" if figure.new > figure.old else "down") if figure.is_clear else "",
    }


def _save_for_replay(journal: Journal, file: Path, parting: Parting, host: str | None) -> str:
    """Gives the command that opens it at the parting, with that bot selected."""
    assert journal.host is not None
    with closing(RecordingWriter(file, journal.host.name)) as writer:
        journal.record(writer)
    at = f"{parting.time_to_show(journal.game.ticks_per_second):.3f}"
    name = journal.header.names[parting.seat]
    bot = str(parting.seat + 1) if parting.actor is None else crowd_name(name, parting.actor)
    words = [program(), "replay", str(file), "--at", at, "--bot", bot]
    return command_line([*words, *(("--host", host) if host else ())])
