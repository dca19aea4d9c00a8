"""Checks an expectation against a history, and says what happened instead."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from behave_studio.lab.scenarios.history import Decision, SeatHistory, readings_text
from behave_studio.lab.scenarios.scenario import Expectation
from behave_studio.language.expressions.templates import TOLERANCE
from behave_studio.language.numbers import show

_RECENT_CHANGES = 6
_MOST_ROWS_TOLD = 4


@dataclass(frozen=True)
class Unmet:
    """`time` is when it failed."""

    time: float
    message: str


def seconds(time: float) -> str:
    return f"{round(time, 2):g}s"


def check_expectation(expectation: Expectation, history: SeatHistory, who: str) -> Unmet | None:
    """None if the expectation is met."""
    check: Callable[[], Unmet | None] = getattr(
        _ExpectationCheck(expectation, history, who), expectation.verb
    )
    return check()


def recent_states(history: SeatHistory, time: float) -> str:
    """The last changes of state up to `time`, or of what runs if the bot has no states."""
    changes: list[str] = []
    last: dict[int, str] = {}
    for decision in history.decisions:
        doing = "/".join(decision.states or decision.running) or "nothing"
        if decision.time <= time + TOLERANCE and last.get(decision.actor) != doing:
            last[decision.actor] = doing
            changes.append(f"{doing} at {seconds(decision.time)}")
    return ", ".join(changes[-_RECENT_CHANGES:])


class _ExpectationCheck:
    """One method for each verb."""

    def __init__(self, expectation: Expectation, history: SeatHistory, who: str) -> None:
        self.expected, self.history, self.who, self.name = expectation, history, who, expectation.name
        self.start = expectation.start
        self.end = history.ended_at if expectation.end is None else expectation.end

    def survives(self) -> Unmet | None:
        died = self.history.died_at
        if died is None or died > self.end + TOLERANCE:
            return None
        return Unmet(died, f"{self.who} should survive{self._period('for')}, but died at {seconds(died)}")

    def dies(self) -> Unmet | None:
        died = self.history.died_at
        return self._sometime("die", [] if died is None else [died], "was alive at the end")

    def wins(self) -> Unmet | None:
        result, ended = self.history.result, self.history.ended_at
        instead = f"{result} at {seconds(ended)}" if result else f"the round was still on at {seconds(ended)}"
        return self._sometime("win", [ended] if result == "won" else [], instead)

    def enters(self) -> Unmet | None:
        return self._sometime(f"enter `{self.name}`", self._times(lambda d: self.name in d.entered))

    def never_enters(self) -> Unmet | None:
        return self._never(f"enter `{self.name}`", self._times(lambda d: self.name in d.entered))

    def runs(self) -> Unmet | None:
        tried = [d for d in self.history.decisions if self.name in d.refused and self._is_inside(d.time)]
        why = f": at {seconds(tried[-1].time)} it {tried[-1].refused[self.name]}" if tried else ""
        return self._sometime(
            f"run `{self.name}`", self._times(lambda d: self.name in d.ran), f"never did{why}"
        )

    def never_runs(self) -> Unmet | None:
        return self._never(f"run `{self.name}`", self._times(lambda d: self.name in d.ran))

    def happens(self) -> Unmet | None:
        return self._sometime(f"have `{self.name}` happen", self._happenings())

    def never_happens(self) -> Unmet | None:
        return self._never(f"have `{self.name}` happen", self._happenings())

    def tells_team(self) -> Unmet | None:
        inside = (d for d in self.history.decisions if self._is_inside(d.time))
        others = [(d.time, event.fields) for d in inside for event in d.told_team if event.name == self.name]
        last = f": at {seconds(others[-1][0])} it had {_fields(others[-1][1])}" if others else ""
        return self._sometime(self._telling(), self._times(self._has_told), f"never did{last}")

    def never_tells_team(self) -> Unmet | None:
        return self._never(self._telling(), self._times(self._has_told))

    def _telling(self) -> str:
        wanted = self.expected.wanted
        return f"tell its team `{self.name}`" + (f" with {_fields(wanted)}" if wanted else "")

    def _has_told(self, decision: Decision) -> bool:
        wanted = self.expected.wanted
        return any(
            name == self.name and _fields({key: fields.get(key) for key in wanted}) == _fields(wanted)
            for name, fields in decision.told_team
        )

    def eventually(self) -> Unmet | None:
        inside = [d for d in self.history.decisions if self._is_inside(d.time)]
        last = f": at {seconds(inside[-1].time)} {self._why_false(inside[-1])}" if inside else ""
        times = self._times(lambda decision: not self._why_false(decision))
        return self._sometime(f"have `{self._text()}` hold", times, f"never did{last}")

    def always(self) -> Unmet | None:
        for decision in self.history.decisions:
            if self._is_inside(decision.time) and (why_false := self._why_false(decision)):
                claim = f"`{self._text()}` should always hold{self._period()}"
                return Unmet(decision.time, f"{claim}, but at {seconds(decision.time)} {why_false}")
        return self._starts_too_late()

    def state(self) -> Unmet | None:
        return self._at_moment(
            f"{self.who} should be in `{self.name}`",
            lambda d: "" if self.name in d.states else f"was in {_listed(d.states, 'no state')}",
        )

    def running(self) -> Unmet | None:
        def instead(decision: Decision) -> str:
            ended = f"; `{self.name}` ended in that decision" * (self.name in decision.ran)
            return (
                ""
                if self.name in decision.running
                else f"was running {_listed(decision.running, 'no action')}{ended}"
            )

        return self._at_moment(f"{self.who} should be running `{self.name}`", instead)

    def holds(self) -> Unmet | None:
        return self._at_moment(f"`{self._text()}` should hold", self._why_false)

    def memory(self) -> Unmet | None:
        wanted = show(self.expected.wanted)
        return self._at_moment(
            f"`{self.name}` should be {wanted}",
            lambda d: "" if (found := show(d.memory[self.name])) == wanted else f"was {found}",
        )

    def chooses(self) -> Unmet | None:
        is_ranking = isinstance(self.expected.wanted, list)
        wanted = self.expected.wanted if is_ranking else [self.expected.wanted]

        def instead(decision: Decision) -> str:
            table, rows = decision.choices[self.name]
            if table.fault:
                return f"had a fault: {table.fault}"
            ranking = [row.label for row in rows if row.score is not None]
            found = ranking if is_ranking else ranking[:1] or ["none"]
            more = f" and {table.passed - len(found):,} more" * (is_ranking and table.passed > len(found))
            if found == wanted and not more:
                return ""
            told = [row for row in rows if row.label in wanted or row.verdict == "chosen"][:_MOST_ROWS_TOLD]
            reasons = "".join(f"; {row.label} was {row.verdict}: {row.because}" for row in told)
            return f"gave {', '.join(found) or 'none'}{more}{reasons}"

        claim = f"`{self.name}` should {'rank' if is_ranking else 'choose'} {', '.join(wanted) or 'none'}"
        return self._at_moment(claim, instead)

    def counters(self) -> Unmet | None:
        low, high = self.expected.wanted.at_least, self.expected.wanted.at_most
        found = [each for time, each in self.history.counters if time <= self.end + TOLERANCE][-1][self.name]
        if (low is None or found >= low - TOLERANCE) and (high is None or found <= high + TOLERANCE):
            return None
        bounds = (
            f"at {word} {show(bound)}"
            for word, bound in (("least", low), ("most", high))
            if bound is not None
        )
        wanted = show(low) if low == high else " and ".join(bounds)
        return Unmet(
            self.end, f"`{self.name}` should be {wanted} at {seconds(self.end)}, but was {show(found)}"
        )

    def _sometime(self, claim: str, times: Sequence[float], instead: str = "never did") -> Unmet | None:
        if any(map(self._is_inside, times)):
            return None
        later = [time for time in times if time > self.end]
        if times:
            instead = f"did so only at {seconds(later[0] if later else times[-1])}"
        elif instead.startswith("never") and (stop := self._stop()):
            instead += f"; {stop}"
        return Unmet(
            later[0] if later else self.end, f"{self.who} should {claim}{self._period()}, but {instead}"
        )

    def _never(self, claim: str, times: Sequence[float]) -> Unmet | None:
        for time in filter(self._is_inside, times):
            return Unmet(time, f"{self.who} should never {claim}{self._period()}, but did at {seconds(time)}")
        return self._starts_too_late()

    def _starts_too_late(self) -> Unmet | None:
        """Fails a period that starts after the bot's death or the end, since it would check nothing."""
        over = min(self.history.ended_at, self.history.died_at or self.history.ended_at)
        if self.start <= over + TOLERANCE:
            return None
        return Unmet(over, f"this looks from {seconds(self.start)} on, but {self._stop()}")

    def _at_moment(self, claim: str, instead: Callable[[Decision], str]) -> Unmet | None:
        history, moment = self.history, self.end + TOLERANCE
        latest = {d.actor: d for d in history.decisions if d.time <= moment}
        living = [d for actor, d in latest.items() if history.left_at.get(actor, moment) >= moment]
        if living and self.end <= history.ended_at + TOLERANCE:
            found = next(filter(None, map(instead, living)), "")
        else:
            found = self._stop() or "it had not yet decided"
        return Unmet(self.end, f"{claim} at {seconds(self.end)}, but {found}") if found else None

    def _stop(self) -> str:
        history = self.history
        if history.died_at is not None:
            return f"{self.who} died at {seconds(history.died_at)}"
        return f"the round ended at {seconds(history.ended_at)}" if history.result else ""

    def _why_false(self, decision: Decision) -> str:
        assert self.expected.expression is not None
        found = decision.conditions[self.expected.expression]
        return (
            found if isinstance(found, str) else "" if found.value else f"it was false{readings_text(found)}"
        )

    def _text(self) -> str:
        return " ".join(self.expected.expression.text.split()) if self.expected.expression else ""

    def _times(self, test: Callable[[Decision], bool]) -> list[float]:
        return [decision.time for decision in self.history.decisions if test(decision)]

    def _happenings(self) -> list[float]:
        return [time for time, kind in self.history.happenings if kind == self.name]

    def _is_inside(self, time: float) -> bool:
        return self.start - TOLERANCE <= time <= self.end + TOLERANCE

    def _period(self, word: str = "within") -> str:
        if self.expected.end is None:
            return f" after {seconds(self.start)}" if self.start else ""
        return (
            f" between {seconds(self.start)} and {seconds(self.end)}"
            if self.start
            else f" {word} {seconds(self.end)}"
        )


def _fields(fields: Mapping[str, Any]) -> str:
    return ", ".join(f"{name} {show(value)}" for name, value in fields.items()) or "no fields"


def _listed(names: Iterable[str], otherwise: str) -> str:
    return ", ".join(f"`{name}`" for name in names) or otherwise
