"""Searches for the param values with which a bot wins most. It needs the `tune` extra."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple

import optuna

from behave_studio.lab.arena.rounds import ArenaContest, Entrant, plan_rounds, play_planned, play_rounds
from behave_studio.lab.arena.standings import Standing, Standings
from behave_studio.lab.tuning.space import search_space, tidy
from behave_studio.language.diagnostics import Diagnostic
from behave_studio.language.editing import with_preset
from behave_studio.language.program import Behaviour
from behave_studio.match.match import derive_seed

Verdict = Literal["better", "worse", "unproven"]

_SIGNIFICANCE = 0.05


class Trial(NamedTuple):
    number: int
    """From 1, which is the untuned bot."""
    values: Mapping[str, Any]
    """A whole preset."""
    standing: Standing

    @property
    def score(self) -> float:
        """Wins, with draws only to break ties, so that stalling does not pay."""
        outcomes = self.standing.outcomes
        return outcomes["win"] + outcomes["draw"] / (outcomes.total() + 1)


class ParamSearch:
    """Tunes the contest's first entrant, which is `behaviour`, into the preset called `name`."""

    def __init__(
        self, contest: ArenaContest, behaviour: Behaviour, params: Sequence[str], name: str, jobs: int | None
    ) -> None:
        self._contest, self._behaviour, self._name, self._jobs = contest, behaviour, name, jobs
        definitions = behaviour.definitions
        self._base = definitions.presets.get(contest.entrants[0].preset or "", {})
        self._start = {key: self._base.get(key, param.default) for key, param in definitions.params.items()}
        self.space = search_space(behaviour, self._start, params)
        self.trials: list[Trial] = []
        self.faults: dict[tuple[str, int, int], Diagnostic] = {}
        self.untuned, self.tuned = Standing("untuned"), Standing(name)
        """On the fresh rounds."""
        self.tuned_faults: set[str] = set()
        self._gained = self._lost = 0
        # A name that cannot be used is refused now, not after the search.
        with_preset(behaviour, name, self._base)

    @property
    def best(self) -> Trial:
        """The earliest among equals, so a tie goes to the untuned bot."""
        return max(self.trials, key=lambda trial: trial.score)

    def search(self, trials: int, rounds: int) -> Iterator[Trial]:
        """Every trial plays the same rounds, so that luck does not decide between them."""
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        sampler = optuna.samplers.TPESampler(seed=derive_seed(self._contest.seed, "sampler"))
        study = optuna.create_study(direction="maximize", sampler=sampler)
        study.enqueue_trial({name: self._start[name] for name in self.space})
        for number in range(1, trials + 1):
            asked = study.ask(self.space)
            chosen = {name: tidy(asked.params[name], kind) for name, kind in self.space.items()}
            values = {**self._base, **chosen}
            standings = Standings([self._name] * len(self._contest.entrants))
            for played in play_rounds(
                self._with(values if number > 1 else None, "search"), rounds, self._jobs
            ):
                standings.add(played)
            if number == 1:
                # Later trials play patched text, whose lines are not the file's.
                self.faults = standings.faults
            self.trials.append(trial := Trial(number, values, standings.bots[0]))
            study.tell(asked, trial.score)
            yield trial

    def confirm(self, rounds: int) -> Iterator[int]:
        """Plays the untuned bot and the best on the same fresh rounds, yielding each round's index."""
        contests = [self._with(values, "confirm") for values in (None, self.best.values)]
        results = play_planned(plan_rounds(contests, rounds), 2 * rounds, self._jobs)
        for untuned, tuned in zip(results, results, strict=True):
            before, after = untuned.entrant_results[0].outcome, tuned.entrant_results[0].outcome
            self.untuned.outcomes[before] += 1
            self.tuned.outcomes[after] += 1
            self._gained += after == "win" != before
            self._lost += before == "win" != after
            self.tuned_faults |= {fault.message for fault in tuned.entrant_results[0].faults}
            yield tuned.index

    @property
    def verdict(self) -> Verdict:
        return sign_test(self._gained, self._lost)

    def _with(self, values: Mapping[str, Any] | None, purpose: str) -> ArenaContest:
        """The values are played as a preset, exactly as it would be saved."""
        bot, *opponents = self._contest.entrants
        if values is not None:
            bot = Entrant.of(with_preset(self._behaviour, self._name, values), self._name)
        seed = derive_seed(self._contest.seed, purpose)
        return replace(self._contest, entrants=(bot, *opponents), seed=seed)


def sign_test(gained: int, lost: int) -> Verdict:
    """From the rounds that only the tuned bot won, and those that only the untuned one did."""
    differing = gained + lost
    as_uneven = 2 * sum(math.comb(differing, fewer) for fewer in range(min(gained, lost) + 1))
    if as_uneven / (1 << differing) > _SIGNIFICANCE:
        return "unproven"
    return "better" if gained > lost else "worse"
