"""Runs a round of a recording, and prints why each bot died."""

from collections import Counter
from typing import NamedTuple

from behave_studio.cli.recordings.chosen_bots import MOST_OF_A_SEAT, chosen_bots, crowd_name
from behave_studio.cli.recordings.decisions import frames_that_have, print_left_out
from behave_studio.cli.terminal import say
from behave_studio.debugger.past.deaths import DeathReport, DeathWitness
from behave_studio.explain.report import LatestDecision
from behave_studio.match.game import deaths_among
from behave_studio.match.recording.replay import Recording


class Victim(NamedTuple):
    actor: int
    seat: int
    name: str
    gone_at: int
    """The first tick without it."""


def victims_in(recording: Recording, round: int, bot: str | None) -> list[Victim]:
    """Among the bots that `--bot` means, in order of time."""
    replay = recording.replay(round)
    seats, only = chosen_bots(replay, bot)
    seat_of: dict[int, int] = {}
    deaths = []
    while replay.result is None and not replay.has_stopped and replay.round == round:
        seat_of |= {actor: replay.actors[actor].seat for actor in replay.agents.keys() - seat_of.keys()}
        deaths += [(death.actor, replay.world.tick) for death in deaths_among(replay.step())]
        replay.raise_problem()
    sizes, names = Counter(seat_of.values()), replay.names
    return [
        Victim(actor, seat, crowd_name(names[seat], actor) if sizes[seat] > 1 else names[seat], tick)
        for actor, tick in deaths
        if actor is not None and only in (None, actor) and (seat := seat_of.get(actor, -1)) in seats
    ]


def examine(recording: Recording, round: int, victims: list[Victim]) -> dict[int, DeathReport]:
    replay = recording.replay(round)
    replay.observe(witness := DeathWitness(replay, {victim.actor: victim.gone_at for victim in victims}))
    replay.run_to(max(victim.gone_at for victim in victims))
    return witness.reports


def print_deaths(recording: Recording, round: int, bot: str | None, about: str | None) -> None:
    sizes: Counter[int] = Counter()
    shown = []
    for victim in victims_in(recording, round, bot):
        sizes[victim.seat] += 1
        if sizes[victim.seat] <= MOST_OF_A_SEAT:
            shown.append(victim)
    if not shown:
        say(f"{f'`{bot}` did not die' if bot else 'No bot died'} in round {round + 1}.")
        return
    reports = examine(recording, round, shown)
    frames = {actor: report.last_decision for actor, report in reports.items() if report.last_decision}
    if about is not None and frames:
        having = frames_that_have(about, frames)
        shown = [victim for victim in shown if victim.actor in having]
    for index, victim in enumerate(shown):
        if index:
            say()
        _print_death(victim.name, reports[victim.actor], about)
    print_left_out(sizes, recording.header.names, "more deaths")


def _print_death(name: str, report: DeathReport, about: str | None) -> None:
    say(f"{name} died at {report.time:.1f} s: {report.words}.")
    if frame := report.last_chance or report.last_decision:
        say("  Its last chance:" if report.last_chance else "  Its last decision:")
        (decision := LatestDecision()).update(frame)
        for line in decision.lines(name, about):
            say(f"  {line}")
