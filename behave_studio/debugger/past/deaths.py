"""Why a bot died: the game's cause, and the last decision at which the game still saw a way out."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from behave_studio.debugger.past.jobs import Job, run_to
from behave_studio.explain.frame import Frame
from behave_studio.explain.report import seconds_text
from behave_studio.explain.summary import headline
from behave_studio.match.game import Command, Death, Happening, Outlook, deaths_among
from behave_studio.match.match import Observer
from behave_studio.match.recording.replay import Replay
from behave_studio.runtime.probe import Probe

EXPLAINING = "explain the death"
SECONDS_JUDGED = 10


class DeathReport(NamedTuple):
    death: Death
    time: float
    last_decision: Frame | None
    last_chance: Frame | None
    """The last decision at which it had a way out."""
    way_out: str
    """When that closed, or why it is not known, in words."""

    @property
    def words(self) -> str:
        """What follows the victim's name."""
        return f"{self.death.words}; {self.way_out}"

    @property
    def choice(self) -> str:
        """What it chose at its last chance, in words."""
        frame = self.last_chance
        return f"Its last chance was at {seconds_text(frame.time)}: it {headline(frame)}." if frame else ""


def examine_death(
    rerun: Callable[[int], Replay], actor: int, tick: int, ticks_per_second: int
) -> Job[DeathReport]:
    """`tick` is the first without the actor. Raises RecordingError."""
    yield 0.0
    replay = rerun(tick - SECONDS_JUDGED * ticks_per_second)
    replay.observe(witness := DeathWitness(replay, {actor: tick}))
    yield from run_to(replay, tick)
    return witness.reports[actor]


class DeathWitness(Observer):
    """Traces the last seconds of some bots, given the tick at which each is gone."""

    def __init__(self, replay: Replay, gone_at: Mapping[int, int]) -> None:
        self.reports: dict[int, DeathReport] = {}
        self._replay, self._gone_at = replay, gone_at
        self._judge: Callable[[int], Outlook] | None = getattr(replay.world, "outlook", None)
        self._frames: dict[int, list[Frame]] = {}
        self._outlooks: dict[int, dict[float, Outlook]] = {actor: {} for actor in gone_at}
        self.stepped({}, ())

    def stepped(self, commands: Mapping[int, Command], happenings: Sequence[Happening]) -> None:
        replay = self._replay
        for death in deaths_among(happenings):
            if death.actor is not None and self._gone_at.get(death.actor) == replay.world.tick:
                self.reports[death.actor] = self._report(death, death.actor)
        for actor, gone_at in self._gone_at.items():
            if 0 < gone_at - replay.world.tick <= SECONDS_JUDGED * replay.game.ticks_per_second:
                self._watch(actor)

    def _watch(self, actor: int) -> None:
        if (agent := self._replay.agents.get(actor)) is None:
            return
        if actor not in self._frames:
            Probe(agent).attach(self._frames.setdefault(actor, []).append)
        if self._judge:
            self._outlooks[actor][self._replay.time] = self._judge(actor)

    def _report(self, death: Death, actor: int) -> DeathReport:
        frames, outlooks, now = self._frames.get(actor, []), self._outlooks[actor], self._replay.time
        open_until = max((time for time, outlook in outlooks.items() if outlook.can_escape), default=None)
        if not self._judge:
            way_out = "this game does not say whether it had a way out"
        elif open_until is None:
            way_out = f"it had no way out in its last {now - min(outlooks, default=now):.1f} s"
        else:
            closed_at = next((time for time in outlooks if time > open_until), now)
            doing = outlooks[closed_at].doing if closed_at in outlooks else ""
            way_out = f"its last way out closed at {closed_at:.1f} s{', while it ' * bool(doing)}{doing}"
        chances = [frame for frame in frames if frame.time in outlooks and outlooks[frame.time].can_escape]
        return DeathReport(
            death, now, frames[-1] if frames else None, chances[-1] if chances else None, way_out
        )
