"""Runs a round again, and takes down one moment of it and what came next."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from behave_studio.debugger.past.jobs import Job, run_to
from behave_studio.explain.frame import Frame
from behave_studio.lab.scenarios.scenario import seats_in
from behave_studio.match.game import Command, Happening, deaths_among
from behave_studio.match.match import Observer
from behave_studio.match.progress import progress_of
from behave_studio.match.recording.entries import RecordingError
from behave_studio.match.recording.replay import Replay
from behave_studio.match.seats import Seat
from behave_studio.runtime.agent import Agent
from behave_studio.runtime.probe import Probe

SECONDS_FOLLOWED = 10
"""A death that comes later than this is not the moment's doing."""
SECONDS_AFTER = 3
"""A test looks this far past a death, so that putting it off is no cure. With no death, it is this long."""


class AgentStart(NamedTuple):
    seat: int
    states: tuple[str, ...]
    """The innermost that are active."""
    params: dict[str, Any]
    memory: dict[str, Any]
    """Both hold only what differs from the file."""


class Course(Observer):
    """What happens from a moment on, up to one actor's death."""

    def __init__(self, replay: Replay, actor: int) -> None:
        self.commands: list[Mapping[int, Command]] = []
        self.death_words = ""
        self.first_decision: Frame | None = None
        self._replay, self._actor = replay, actor
        replay.observe(self)
        if agent := replay.agents.get(actor):
            Probe(agent).attach(self._decided)

    @property
    def own_commands(self) -> list[Command]:
        return [commands.get(self._actor) for commands in self.commands]

    def follow(self, ticks: int) -> Job[None]:
        """Or as far as the recording goes."""
        replay = self._replay
        with suppress(RecordingError):
            for share in run_to(replay, replay.world.tick + ticks):
                if self.death_words:
                    break
                yield share
        replay.raise_problem()

    def stepped(self, commands: Mapping[int, Command], happenings: Sequence[Happening]) -> None:
        if not self.death_words:
            self.commands.append(commands)
            own = (death for death in deaths_among(happenings) if death.actor == self._actor)
            self.death_words = next((death.words for death in own), "")

    def _decided(self, frame: Frame) -> None:
        self.first_decision = self.first_decision or frame


@dataclass
class Capture:
    actor: int
    name: str
    time: float
    ticks_per_second: int
    position: Mapping[str, Any]
    seats: list[Seat]
    """As many as the position has."""
    agents: dict[int, AgentStart]
    people: dict[int, int]
    """The actor of each seat that a person plays."""
    course: Course
    is_doomed: bool
    """The game saw no way out for it, already."""
    saved: dict[int, Any] = field(default_factory=dict)
    why_unsaved: str = ""
    decides_by: float = 0.0
    """When the test's bot first decides, if the game has it wait longer than it did in the match."""

    @property
    def seat(self) -> int:
        return self.agents[self.actor].seat

    def actors_of(self, seat: int) -> list[int]:
        return [actor for actor, start in self.agents.items() if start.seat == seat]


def capture(replay: Replay, actor: int, ticks: Sequence[int]) -> Job[list[Capture]]:
    """Before the decisions of each tick, which come in order. Raises ValueError or RecordingError.

    The last must find the actor in play. Any other is left out if it does not.
    """
    taken = []
    if not hasattr(replay.world, "describe"):
        raise ValueError("this game cannot write a moment down as a position: its World has no `describe`")
    for tick in sorted({max(replay.world.tick, tick) for tick in ticks}):
        yield from run_to(replay, tick)
        if actor in replay.agents and replay.result is None:
            taken.append((yield from _take(replay, actor)))
    if not taken or taken[-1].time != replay.time:
        raise ValueError(f"that bot is out of play at {replay.time:.2f} s")
    for _ in taken[-1].course.follow(SECONDS_FOLLOWED * replay.game.ticks_per_second):
        yield 1.0
    return taken


def _take(replay: Replay, actor: int) -> Job[Capture]:
    world: Any = replay.world
    position, seat = world.describe(), replay.actors[actor].seat
    seats = seats_in(replay.game.position(position, 0))
    is_alone = sum(each.seat == seat for each in replay.actors.values()) == 1
    taken = Capture(
        actor,
        replay.names[seat] + ("" if is_alone else f" #{actor}"),
        replay.time,
        replay.game.ticks_per_second,
        position,
        replay.seats[:seats],
        {id: _start_of(agent, replay.actors[id].seat) for id, agent in replay.agents.items()},
        {each.seat: id for id, each in replay.actors.items() if id not in replay.agents},
        Course(replay, actor),
        is_doomed=hasattr(world, "outlook") and not world.outlook(actor).can_escape,
    )
    for id, agent in replay.agents.items():
        try:
            taken.saved[id] = progress_of(agent)
        except ValueError as error:
            taken.why_unsaved = str(error)
        yield 1.0
    return taken


def _start_of(agent: Agent, seat: int) -> AgentStart:
    probe, keys = Probe(agent), agent.behaviour.definitions.memory
    active = [state for state in probe.states() if state.parent]
    innermost = (state.name for state in active if not any(other.parent is state for other in active))
    params = {name: agent.params[name] for name in probe.file_scopes()[""].overrides}
    memory = {name: value for name, value in agent.memory.items() if value != keys[name].default}
    return AgentStart(seat, tuple(dict.fromkeys(innermost)), params, memory)
