"""Plays for a long time, and looks for faults, hangs, crashes and leaks. Exits 1 if it finds any."""

import argparse
import os
import sys

from verdict import machine, report

PARTS = ("rounds", "debugger", "studio")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; by default all")
    parser.add_argument("--rounds", type=int, default=5000, help="how many to play unseen; by default 5,000")
    parser.add_argument("--jobs", type=int, help="processes for those rounds; by default one for each core")
    parser.add_argument("--minutes", type=int, default=60, help="of game time on screen; by default 60")
    options = parser.parse_args()
    parts = options.parts or PARTS
    if unknown := [part for part in parts if part not in PARTS]:
        parser.error(f"no part called {unknown[0]}; choose from {', '.join(PARTS)}")
    if any(number is not None and number < 1 for number in (options.rounds, options.jobs, options.minutes)):
        parser.error("--rounds, --jobs and --minutes must be 1 or more")

    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    print(machine(), flush=True)
    missed = 0
    # This one first, so that the memory that it reads is all its own.
    if "debugger" in parts:
        import soak_debugger

        missed += report(soak_debugger.measure(options.minutes))
    if "studio" in parts:
        import soak_studio

        missed += report(soak_studio.measure(options.minutes))
    if "rounds" in parts:
        import soak_rounds

        missed += report(soak_rounds.measure(options.rounds, options.jobs))
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
