"""Measures Behave Studio's speed, and holds each figure against its target.

Exits 1 if a target is missed. Run it on a machine that is doing nothing else.
"""

import argparse
import multiprocessing
import os
import sys
from importlib import import_module

import against
from verdict import machine, report

USUAL = (
    "trees",
    "machines",
    "queries",
    "arena",
    "saving",
    "edits",
    "debugger",
    "check",
    "scaling",
    "crowd",
    "routes",
    "any_loop",
    "studio",
    "studio_running",
)
NAMES = (*USUAL, "search")


def run(name: str) -> None:
    sys.exit(1 if report(import_module(name).measure()) else 0)


def run_apart(name: str) -> int:
    """In a new process, so that none inherits another's caches and garbage. Returns its exit status."""
    print(f"\n{name}", flush=True)
    process = multiprocessing.get_context("spawn").Process(target=run, args=(name,))
    process.start()
    process.join()
    return process.exitcode if process.exitcode in (0, 2) else 1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help=f"{', '.join(NAMES)}; by default all but search"
    )
    parser.add_argument("--against", metavar="REVISION", help="compare each figure with that git revision's")
    arguments = parser.parse_args()
    names = arguments.names or (list(against.LAPS) if arguments.against else USUAL)
    if unknown := [name for name in names if name not in NAMES]:
        parser.error(f"no benchmark called {unknown[0]}; choose from {', '.join(NAMES)}")
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    print(machine(), flush=True)
    if arguments.against:
        return 1 if against.compare(arguments.against, names) else 0
    return max(map(run_apart, names))


if __name__ == "__main__":
    sys.exit(main())
