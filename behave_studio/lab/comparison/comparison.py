"""Adds up the rounds of two versions of a bot."""

from collections import Counter, defaultdict
from collections.abc import Generator, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from behave_studio.lab.arena.duels import duel_of
from behave_studio.lab.arena.rounds import ArenaContest, ArenaRound, Entrant, RoundOutcome, run_in_workers
from behave_studio.lab.arena.standings import Standings
from behave_studio.lab.comparison.differences import PairedDifference
from behave_studio.lab.comparison.findings import (
    ChangedRound,
    ComparisonVerdict,
    FigureChange,
    Findings,
    PartingGroup,
)
from behave_studio.lab.comparison.pairs import Pairing, RoundPair, play_pair
from behave_studio.match.recording.journal import Journal
from behave_studio.match.recording.replay import Recording

_SCORES: Mapping[RoundOutcome, float] = {"win": 1.0, "draw": 0.5, "loss": 0.0}
_ONE_GAIN_AND_ONE_LOSS = 2.0
"""With these added, it takes six changed rounds to be sure, as it does in an exact sign test."""
_SMALL_CHANGE = 0.05
"""What to look for, when the rounds so far show even less."""


class Comparison:
    """`contest` has the opponents, after a first entrant whose place each version takes.

    Either iterate over `play`, or run `play_pair` on `plan` elsewhere and `add` the results in order.
    `findings` may be asked for at any time.
    """

    def __init__(
        self, contest: ArenaContest, old: Entrant, new: Entrant, names: tuple[str, str], duels: bool = False
    ) -> None:
        """With `duels`, they meet each opponent alone. Raises BehaviourError if teammates' keys disagree."""
        opponents = range(1, len(contest.entrants))
        contests = [duel_of(contest, (0, opponent)) for opponent in opponents] if duels else [contest]
        self.pairings = [
            Pairing(*(replace(each, entrants=(version, *each.entrants[1:])) for version in (old, new)))
            for each in contests
        ]
        for each in self.pairings[0]:
            ArenaRound(each, 0)  # so that a round that cannot start fails here, and not in a worker
        self.old, self.new = (Standings([name] * len(contests[0].entrants), contest.teams) for name in names)
        self.changed: list[ChangedRound] = []
        self._score = PairedDifference(_ONE_GAIN_AND_ONE_LOSS)
        self._counters = _Figures()
        self._deaths = _Figures(_ONE_GAIN_AND_ONE_LOSS)

    @property
    def rounds(self) -> int:
        """Those that both versions have played."""
        return self._score.rounds

    def plan(self, rounds: int) -> Iterator[tuple[Pairing, int]]:
        """That many rounds of each pairing."""
        return ((pairing, index) for index in range(rounds) for pairing in self.pairings)

    def play(self, rounds: int, jobs: int | None = None) -> Generator[int, None, None]:
        """Yields the number finished, after each round. Close it to stop the workers."""
        for pair in run_in_workers(play_pair, self.plan(rounds), rounds * len(self.pairings), jobs):
            self.add(pair)
            yield self.rounds

    def add(self, pair: RoundPair) -> None:
        old, new = pair.old.entrant_results[0], pair.new.entrant_results[0]
        if pair.parting:
            which, index = self.rounds % len(self.pairings), pair.old.index
            seed = self.pairings[which].old.seed_of(index)
            self.changed.append(ChangedRound(which, index, seed, old.outcome, new.outcome, pair.parting))
        self.old.add(pair.old)
        self.new.add(pair.new)
        self._counters.add(old.counters, new.counters)
        self._deaths.add(*(Counter(death.cause for death in each.deaths) for each in (old, new)))
        self._score.add(_gain(old.outcome, new.outcome))

    @property
    def verdict(self) -> ComparisonVerdict:
        if self.rounds and not self.changed:
            return "identical"
        if not self._score.is_clear:
            return "unclear"
        return "better" if self._score.mean > 0 else "worse"

    def findings(self) -> Findings:
        rounds, old, new = max(1, self.rounds), self.old.bots[0], self.new.bots[0]
        scores = [sum(_SCORES[each] * bot.outcomes[each] for each in _SCORES) / rounds for bot in (old, new)]
        interval = self._score.interval
        interval = interval and (max(-1.0, interval[0]), min(1.0, interval[1]))
        has_causes = old.deaths.has_causes or new.deaths.has_causes
        return Findings(
            rounds=self.rounds,
            verdict=self.verdict,
            score=FigureChange("score", scores[0], scores[1], interval, self._score.is_clear),
            more_rounds=self._more_rounds() if self.verdict == "unclear" else None,
            counters=self._counters.changes(),
            deaths=sorted(self._deaths.changes(), key=lambda each: -each.old - each.new)
            if has_causes
            else [],
            groups=_groups(self.changed),
        )

    def record(self, changed: ChangedRound) -> tuple[Journal, Journal]:
        """Plays that round again with the old version and the new, for a debugger or a file."""
        old, new = (_recorded(contest, changed.index) for contest in self.pairings[changed.pairing])
        return old, new

    def as_json(self) -> dict[str, Any]:
        changed = [
            {"seed": each.seed, "parted_at": round(each.parting.seconds, 3), "old": each.old, "new": each.new}
            for each in self.changed
        ]
        totals = {"old": self.old.bots[0].as_json(), "new": self.new.bots[0].as_json()}
        return {"rounds": self.rounds, "verdict": self.verdict, **totals, "changed": changed}

    def _more_rounds(self) -> tuple[int, float]:
        change = max(abs(self._score.mean), _SMALL_CHANGE)
        while (more := self._score.rounds_to_show(change) - self.rounds) <= 0:
            change /= 2  # there are enough for that size already
        return int(float(f"{more:.2g}")), change  # it is a rough guess, and should look like one


@dataclass
class _Figures:
    """Named figures of each round. One that a round lacks counts as 0."""

    extra_squares: float = 0.0
    rounds: int = 0
    old_totals: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    differences: dict[str, PairedDifference] = field(default_factory=dict)

    def add(self, old: Mapping[str, float], new: Mapping[str, float]) -> None:
        for name in (*old, *new):
            self.differences.setdefault(name, PairedDifference(self.extra_squares, self.rounds))
        for name, difference in self.differences.items():
            self.old_totals[name] += old.get(name, 0)
            difference.add(new.get(name, 0) - old.get(name, 0))
        self.rounds += 1

    def changes(self) -> list[FigureChange]:
        means = {name: total / self.rounds for name, total in self.old_totals.items()}
        return [
            FigureChange(name, means[name], means[name] + each.mean, each.interval, each.is_clear)
            for name, each in self.differences.items()
        ]


def _gain(old: RoundOutcome, new: RoundOutcome) -> float:
    return _SCORES[new] - _SCORES[old]


def _groups(changed: list[ChangedRound]) -> list[PartingGroup]:
    by_words = defaultdict(list)
    for each in changed:
        by_words[each.parting.blame.words].append(each)
    groups = [_group(words, rounds) for words, rounds in by_words.items()]
    return sorted(groups, key=lambda each: (-sum(count for *_, count in each.outcome_changes), -each.rounds))


def _group(words: str, rounds: list[ChangedRound]) -> PartingGroup:
    """The example went the way that the group did. The later it parted, the less luck has had a say."""
    counts = Counter((each.old, each.new) for each in rounds if each.old != each.new)
    changes = [(old, new, counts[old, new]) for old, new in sorted(counts, key=lambda each: -_gain(*each))]
    gain = sum(_gain(each.old, each.new) for each in rounds)
    way = 1 if gain > 0 else -1
    example = max(rounds, key=lambda each: (way * _gain(each.old, each.new), each.parting.seconds))
    return PartingGroup(words, len(rounds), changes, example, gain)


def parting_moment(contest: ArenaContest, changed: ChangedRound) -> tuple[Recording, float, int | None]:
    """Plays one version's round again. Gives its recording, the time to look at, and the actor."""
    recording, parting = _recorded(contest, changed.index).as_recording(), changed.parting
    own = (actor.id for actor in recording.replay().actors.values() if actor.seat == parting.seat)
    actor = next(own, None) if parting.actor is None else parting.actor
    return recording, parting.time_to_show(recording.game.ticks_per_second), actor


def _recorded(contest: ArenaContest, index: int) -> Journal:
    match = ArenaRound(contest, index).match
    journal = Journal(match)
    match.play_round()
    return journal
