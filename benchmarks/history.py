"""What the debugger's history of one round of eight bots costs: memory, rewinding, and playing on."""

import resource
from random import Random
from statistics import median
from time import process_time

from behave_bomberman import host
from behave_bomberman.game import BombermanGame
from behave_studio.debugger import rewinding
from behave_studio.debugger.window import Window
from behave_studio.match.match import Match
from behave_studio.match.seats import take_seats

BOTS = ("champion", "adaptive") * 4
JUMPS = 100


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    match = Match(BombermanGame(), take_seats(BOTS, host), seed=1)
    window = Window(match, offscreen=True)
    state = window.overlay.state
    window.frame(0, ())
    before = peak_megabytes()
    while match.result is None:
        window.advance(1)
    kept = sum(len(subject.history) for subject in state.subjects.values())
    print(f"{match.time:.0f} s, {kept} of {match.decisions} decisions: {peak_megabytes() - before:.0f} MB")

    state.show_map(None)
    costs = []
    for tick in Random(0).sample(range(window.history.last), JUMPS):
        began = process_time()
        rewinding.seek(state, tick)
        window.frame(0, ())
        costs.append((process_time() - began) * 1000)
    print(f"jumping to a tick and drawing it: median {median(costs):.0f} ms, worst {max(costs):.0f} ms")

    rewinding.seek(state, window.history.last - 1)
    rewinding.play_on(state)
    began = process_time()
    while window.match is match:
        window.frame(0, ())
    print(f"playing on from the last tick: {process_time() - began:.1f} s")


if __name__ == "__main__":
    main()
