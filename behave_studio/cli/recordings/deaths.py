"""Runs a round of a recording, and prints why each bot died."""

from collections import Counter
from typing import NamedTuple

from behave_studio.cli.recordings.chosen_bots import chosen_bots
from behave_studio.cli.terminal import say
from behave_studio.debugger.past.deaths import DeathReport, DeathWitness
from behave_studio.explain.report import LatestDecision
from behave_studio.match.game import deaths_among
from behave_studio.match.recording.replay import Recording

_MOST_OF_A_SEAT = 4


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
    sizes = Counter(seat_of.values())
    return [
        Victim(actor, seat, replay.names[seat] + f" #{actor}" * (sizes[seat] > 1), tick)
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
        if sizes[victim.seat] <= _MOST_OF_A_SEAT:
            shown.append(victim)
    if not shown:
        say(f"{f'`{bot}` did not die' if bot else 'No bot died'} in round {round + 1}.")
        return
    reports = examine(recording, round, shown)
    for index, victim in enumerate(shown):
        if index:
            say()
        _print_death(victim.name, reports[victim.actor], about)
    for seat, size in sizes.items():
        if size > _MOST_OF_A_SEAT:
            name = recording.header.names[seat]
            say()
            say(f'{name} has {size - _MOST_OF_A_SEAT:,} more deaths. For one: --bot "{name} #NUMBER"')


def _print_death(name: str, report: DeathReport, about: str | None) -> None:
    say(f"{name} died at {report.time:.1f} s: {report.words}.")
    if frame := report.last_chance or report.last_decision:
        say("  Its last chance:" if report.last_chance else "  Its last decision:")
        (decision := LatestDecision()).update(frame)
        for line in decision.lines(name, about):
            say(f"  {line}")
