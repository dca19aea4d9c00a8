"""Plays the four characters' figures against their targets: python benchmarks/characters.py [BOT...]

Exits 1 if a target is missed or a bot has a fault. Seats rotate from match to match. `difficulty.py`
measures their difficulty levels.
"""

import argparse
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import ceil, inf

from bots import share
from verdict import Verdict, report

from behave_bomberman import host
from behave_bomberman.game import BombermanGame, BombermanWorld
from behave_bomberman.mind.geometry.masks import nearest_of
from behave_bomberman.rules.pieces import EventKind, Player, RoundEvent
from behave_bomberman.rules.round import Round
from behave_studio.match.match import Match, derive_seed
from behave_studio.match.seats import take_seats

CLASSICS = ("classic",) * 3
AMBUSH_SECONDS = 5
ROUNDS_A_MATCH = 5
BEYOND_REACH = 2
"""A bomb is an attack on the nearest opponent within its reach and this many more steps."""


@dataclass
class Sample:
    rounds: int
    seed: int
    faults: int = 0

    def play(
        self, bots: Sequence[str], teams: Sequence[int] = (), rounds_a_match: int = 1
    ) -> Iterator[tuple[Match, Round, Player]]:
        """Each round at its start, with the first bot's player. The caller plays it."""
        seats = take_seats(bots, host)
        for index in range(ceil(self.rounds / rounds_a_match)):
            order = [(seat - index) % len(seats) for seat in range(len(seats))]
            match = Match(
                BombermanGame(),
                [seats[each] for each in order],
                seed=derive_seed(self.seed, "characters", index),
                teams=[teams[each] for each in order] if teams else None,
            )
            for number in range(rounds_a_match):
                if number:
                    match.next_round()
                assert isinstance(match.world, BombermanWorld)
                yield match, match.world.round, match.world.round.players[order.index(0)]
            for fault in {fault for seat in order for fault in match.faults(seat)}:
                print(f"MISSED  a fault at {fault.file}:{fault.line}: {fault.message}", flush=True)
                self.faults += 1


def steps(match: Match, round: Round) -> Iterator[Sequence[RoundEvent]]:
    while match.result is None:
        match.step()
        yield round.events


def ambusher(sample: Sample) -> Iterator[Verdict]:
    """An ambush is the moment that it goes from `lurk` to `spring`."""
    kills = ambush_kills = 0
    for match, round, player in sample.play(["ambusher", *CLASSICS]):
        agent, sprang_at, was_springing = match.agents[player.seat], -inf, False
        for events in steps(match, round):
            is_springing = "spring" in agent.active_states
            if is_springing and not was_springing:
                sprang_at = match.time
            was_springing = is_springing
            if not player.alive and not player.bombs_out and not round.blasts and not events:
                break
            for event in events:
                if event.kind is EventKind.PLAYER_DIED and event.by == player.seat != event.seat:
                    kills += 1
                    ambush_kills += match.time - sprang_at <= AMBUSH_SECONDS
    yield share(f"ambusher, kills within {AMBUSH_SECONDS} s of an ambush", ambush_kills, kills, least=50)


def grudge(sample: Sample) -> Iterator[Verdict]:
    """Attacks count while it has a choice: a living rival, and at least one other opponent."""
    attacks, on_rival, even_share = 0, 0, 0.0
    for match, round, player in sample.play(["grudge", *CLASSICS], rounds_a_match=ROUNDS_A_MATCH):
        memory = match.agents[player.seat].memory
        for events in steps(match, round):
            if not any(each.kind is EventKind.BOMB_PLACED and each.seat == player.seat for each in events):
                continue
            rival, opponents = memory["rival"], [other for other in round.living if other is not player]
            if rival and not rival.is_gone and len(opponents) > 1 and (targets := _targets(round, player)):
                attacks += 1
                on_rival += (rival.seat in targets) / len(targets)
                even_share += 1 / len(opponents)
    ratio = on_rival / even_share if attacks else 0
    measured = f"{on_rival:.0f} of {attacks}, where an even share is {even_share:.0f}: {ratio:.2f} times"
    yield Verdict("grudge, attacks on its rival", measured, "2 or more", ratio >= 2)


def _targets(round: Round, attacker: Player) -> list[int]:
    """The seats of the nearest opponents by walking, if they are near enough to be attacked."""
    board, others = round.board, [other for other in round.living if other is not attacker]
    goals = sum({1 << other.cell for other in others})
    gap, nearest = nearest_of(board.width, attacker.cell, goals, board.floor)
    is_attack = gap <= attacker.reach + BEYOND_REACH
    return [other.seat for other in others if is_attack and nearest >> other.cell & 1]


def buddy(sample: Sample) -> Iterator[Verdict]:
    won = lost = ally_kills = 0
    for match, round, player in sample.play(["buddy", "buddy", "champion", "champion"], teams=(1, 1, 2, 2)):
        winners = match.play_round().winners
        won += player.seat in winners
        lost += bool(winners) and player.seat not in winners
        ally_kills += sum(each.ally_kills for each in round.players if each.team == player.team)
    yield share("buddy, rounds in which each kills its ally", ally_kills, 2 * sample.rounds, most=1)
    yield share("two buddy against two champion, decided rounds", won, won + lost, least=55)


def boss(sample: Sample) -> Iterator[Verdict]:
    reached = 0
    for match, round, player in sample.play(["boss", *CLASSICS]):
        agent = match.agents[player.seat]
        reached += any("desperate" in agent.active_states for _ in steps(match, round))
    what = "boss against three classic"
    yield Verdict(
        f"{what}, last phase", f"{reached} of {sample.rounds}", "over half", 2 * reached > sample.rounds
    )


FIGURES: dict[str, Callable[[Sample], Iterator[Verdict]]] = {
    figure.__name__: figure for figure in (ambusher, grudge, buddy, boss)
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bots", nargs="*", metavar="BOT", help=f"{', '.join(FIGURES)}; by default all")
    parser.add_argument("--rounds", type=int, default=200, help="for each bot; by default 200")
    parser.add_argument("--seed", type=int, default=0, help="by default 0")
    options = parser.parse_args()
    if unknown := [name for name in options.bots if name not in FIGURES]:
        parser.error(f"no figures for {unknown[0]}; choose from {', '.join(FIGURES)}")
    if options.rounds < 1:
        parser.error("--rounds must be 1 or more")
    sample = Sample(options.rounds, options.seed)
    print(f"{sample.rounds} rounds for each bot, seed {sample.seed}", flush=True)
    missed = sum(report(FIGURES[name](sample)) for name in options.bots or FIGURES)
    return 1 if missed or sample.faults else 0


if __name__ == "__main__":
    sys.exit(main())
