"""What a frame of the window costs with 500 ants and the debugger open, and what its history holds."""

import os
import resource
from statistics import mean, quantiles
from time import process_time

from behave_ants import host
from behave_studio import load
from behave_studio.debugger.window import Window
from behave_studio.match.hosts import game_of
from behave_studio.match.match import Match
from behave_studio.match.reload import Reload
from behave_studio.match.seats import take_seats

FRAMES = 600
SECONDS = 60


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def time_frames(window: Window, title: str) -> None:
    costs = []
    for _ in range(FRAMES):
        window.playback.paused = False
        began = process_time()
        window.frame(1 / 60, ())
        costs.append((process_time() - began) * 1000)
    late = sum(cost > 1000 / 60 for cost in costs) / FRAMES
    worst = quantiles(costs, n=100)[-1]
    print(f"{title}: mean {mean(costs):.1f} ms, 99% within {worst:.1f} ms, {late:.1%} late")


def main() -> None:
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    game, seats = game_of(host), take_seats(("ant", "spider", "colony"), host)
    match = Match(game, seats, seed=1, stage=game.stage(len(seats), "meadow", None))
    window = Window(match, offscreen=True)
    state = window.overlay.state
    window.advance(10 * game.ticks_per_second)
    window.frame(0, ())
    before, began = peak_megabytes(), match.time
    time_frames(window, "open")
    state.toggle_open()
    time_frames(window, "closed")
    state.toggle_open()
    window.advance(round((SECONDS - match.time) * game.ticks_per_second))
    print(f"{match.time - began:.0f} s of history and journal: {peak_megabytes() - before:.0f} MB")
    ant = load(state.roster.groups["ant"].behaviour.file, host)
    began = process_time()
    match.reload(Reload(ant.file, ant, ()))
    print(f"reloading every ant: {(process_time() - began) * 1000:.0f} ms")
    state.workbench.breakpoints[0].is_on = True
    time_frames(window, "open, with every agent traced for a breakpoint")


if __name__ == "__main__":
    main()
