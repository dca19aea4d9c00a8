"""Runs benchmarks on this checkout and on another revision, taking turns, and compares their figures.

Each revision runs its own benchmarks, so the figures are read from what those print.
"""

import io
import os
import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from verdict import Verdict, report

TOP = Path(__file__).parent.parent
LAPS = {
    "trees": 2,
    "machines": 2,
    "arena": 3,
    "saving": 2,
    "check": 2,
    "debugger": 1,
    "scaling": 1,
    "crowd": 2,
}
"""The benchmarks that can be compared. Each side's best lap counts."""
MOST_COST = 1.1
LEAST_ARENA_SPEED = 1.3

# What each pattern captures is a cost: less is better.
_COSTS = {
    "a tick": r"^([\d.]+) µs a tick",
    "mean": r"^mean ([\d.]+) ms",
    "99%": r"99% within ([\d.]+) ms",
    "median": r"^median ([\d.]+) ms",
    "the larger": r"^[\d.]+ times \(([\d.]+) against",
    "a frame": r"^([\d.]+) against [\d.]+ microseconds",
    "": r"^([\d.]+) (?:µs|ms|s|MB)\b(?! a tick)",
}
_SPEED = r"^([\d.]+) times real time"
_LINE = re.compile(r"(?:met|MISSED|) +(.+?): (.+?)(?:; target: .*)?")
_REWORDED = (", checkpoints included", ", which runs the round again")
_COUNTS = re.compile(r"[\d,]+ (?=lines|decisions|s and)")
"""These differ between revisions as the bundled bots do."""
_NOT_JUDGED = ("changes state", "both change")
"""A change of state does more than it did, and has its own target against sismic."""

Figures = dict[tuple[str, str], float]
"""By what was measured, and which of its figures it is."""


def compare(revision: str, names: Sequence[str]) -> int:
    """Returns how many targets were missed."""
    missed = 0
    with TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", "--format=zip", revision], cwd=TOP)
        with ZipFile(io.BytesIO(archive)) as files:
            files.extractall(folder)
        tops = (TOP, Path(folder))
        for top in tops:
            _python(top, "-m", "compileall", "-q", "-x", "node_modules", "behave_studio", "game")
        for name in names:
            print(f"\n{name}", flush=True)
            if name not in LAPS or not Path(folder, "benchmarks", f"{name}.py").exists():
                print(f"{'':8}{revision} has no such benchmark to compare with")
                continue
            laps = [[figures_in(_run(top, name)) for top in tops] for _ in range(LAPS[name])]
            ours, theirs = (_best(side) for side in zip(*laps, strict=True))
            missed += report(verdicts(ours, theirs))
    return missed


def figures_in(output: str) -> Figures:
    figures: Figures = {}
    for what, measured in (line.groups() for line in map(_LINE.fullmatch, output.splitlines()) if line):
        what = _COUNTS.sub("N ", what)
        for ending in _REWORDED:
            what = what.removesuffix(ending)
        for which, pattern in (_COSTS | {"speed": _SPEED}).items():
            if found := re.search(pattern, measured):
                figures[what, which] = float(found[1])
    return figures


def verdicts(ours: Figures, theirs: Figures) -> Iterator[Verdict]:
    for (what, which), before in theirs.items():
        title = f"{what} ({which})" if which else what
        if (now := ours.get((what, which))) is None or not before:
            yield Verdict(title, f"{before:g} then, and nothing to compare it with")
            continue
        ratio = now / before
        measured = f"{ratio:.2f} times ({now:g} against {before:g})"
        if which == "speed":
            yield Verdict(title, measured, f"{LEAST_ARENA_SPEED} or more", ratio >= LEAST_ARENA_SPEED)
        elif any(words in what for words in _NOT_JUDGED):
            yield Verdict(title, measured)
        else:
            yield Verdict(title, measured, f"{MOST_COST} or less", ratio <= MOST_COST)


def _best(laps: Sequence[Figures]) -> Figures:
    return {key: (max if key[1] == "speed" else min)(lap[key] for lap in laps) for key in laps[0]}


def _run(top: Path, name: str) -> str:
    """A missed target also exits 1, so a crash is told by its traceback."""
    done = _python(top, "benchmarks/run.py", name)
    if "Traceback" in done.stderr or done.returncode > 1:
        raise SystemExit(f"{name} failed in {top}:\n{done.stderr}")
    return done.stdout


def _python(top: Path, *arguments: str) -> subprocess.CompletedProcess[str]:
    variables = {"PYTHONPATH": os.pathsep.join((str(top), str(top / "game"))), "PYTHONUTF8": "1"}
    command = [sys.executable, *arguments]
    return subprocess.run(
        command, cwd=top, env=os.environ | variables, capture_output=True, encoding="utf-8", check=False
    )
