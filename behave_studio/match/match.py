"""The one match loop. It knows no game, no window and no clock: whoever calls `step` sets the pace."""

import hashlib
import secrets
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from behave_studio.interpreter import interpreter_settings
from behave_studio.language.diagnostics import Diagnostic
from behave_studio.language.program import Behaviour
from behave_studio.language.source import Source
from behave_studio.match.game import Actor, Command, Game, Happening, Result, Setup, World, WrongCallError
from behave_studio.match.lasting_memory import LastingMemory, Remembered
from behave_studio.match.seats import Seat, seat_names
from behave_studio.match.teams import position_teams, shared_result
from behave_studio.runtime.agent import Agent
from behave_studio.runtime.prepared_reload import SWAPS_A_FRAME, PreparedReload
from behave_studio.runtime.probe import Probe
from behave_studio.runtime.reload.result import Reload
from behave_studio.runtime.team import Team
from behave_studio.runtime.teams.state import SharedTypeError, clash_with


def fresh_seed() -> int:
    """For a match whose seed nobody chose. It is short enough to type again."""
    return secrets.randbelow(1_000_000)


def derive_seed(*parts: int | str) -> int:
    """The same on any machine, and unrelated for neighbouring parts."""
    return int.from_bytes(hashlib.blake2s(repr(parts).encode(), digest_size=4).digest(), "big")


class Observer:
    """Override what you need, and pass it to `Match.observe`."""

    def round_started(self) -> None:
        """`Match.world` is new, and its agents come next."""

    def agent_added(self, actor: Actor, agent: Agent) -> None:
        """Before its first decision."""

    def agent_removed(self, actor: Actor, agent: Agent) -> None:
        """Its actor or its round has gone, and it is about to be stopped."""

    def stepped(self, commands: Mapping[int, Command], happenings: Sequence[Happening]) -> None:
        """The world has made one step from these commands, people's and bots'."""

    def between_steps(self) -> None:
        """All that follows from a step has been done: agents have come and gone, and the round may end."""

    def saved(self, reload: Reload) -> None:
        """A file was saved. `reloaded` follows for each seat that runs it."""

    def reloaded(self, seat: int, reload: Reload) -> None:
        """The seat's file was saved. `reload.behaviour` is None if the old version plays on."""

    def round_ended(self, result: Result) -> None:
        """The scores include it."""


class Match:
    """Rounds between the same seats. Call `step` until there is a `result`, then `next_round`.

    Rounds start on `stage`, the level and rules from `Game.stage`, or else from a described `position`.
    `teams` has a number for each seat, and by default each seat is a team of its own. Raises
    WrongCallError if there are too few or many, or BehaviourError if teammates' shared keys disagree.
    """

    world: World
    result: Result | None
    """This round's, once it is over."""
    carried: Any
    """What this round took over from the last."""

    def __init__(
        self,
        game: Game,
        seats: Sequence[Seat],
        *,
        seed: int = 0,
        rounds: int = 1,
        stage: tuple[Source, Source] | None = None,
        position: Mapping[str, Any] | None = None,
        teams: Sequence[int] | None = None,
    ) -> None:
        self.game = game
        self.seats = list(seats)
        if teams is None and position is not None:
            teams = position_teams(game, position, len(seats))
        self.has_teams = teams is not None
        self.teams = tuple(range(len(seats)) if teams is None else teams)
        if len(self.teams) != len(seats):
            raise WrongCallError(f"there are {len(seats)} seats, but a team is given for {len(self.teams)}")
        for index, seat in enumerate(seats):
            if seat.behaviour and (clash := self._clash_with_team(index, seat.behaviour)):
                raise SharedTypeError([clash])
        self.names = seat_names(seats)
        self.seed = seed
        self.rounds = rounds
        self.stage = stage or game.stage(len(seats), None, None)
        self.round = 0
        """Counts from 0."""
        self.scores = [0] * len(seats)
        """Rounds won, by seat."""
        self.decisions = 0
        self.actors: dict[int, Actor] = {}
        self.agents: dict[int, Agent] = {}
        """By actor, for the bots that are alive."""
        self.position = position
        self._observers: list[Observer] = []
        self._reloading: Iterator[bool] | None = None
        self._file_diagnostics = [seat.behaviour.warnings if seat.behaviour else () for seat in seats]
        self._past_faults: list[dict[Diagnostic, None]] = [{} for _ in seats]
        self.remembered: Remembered = {}
        """The keys with `lasts: match`, as this round took them over."""
        self._start_round(carried=None)

    @property
    def time(self) -> float:
        """Game seconds into this round."""
        return self.world.tick / self.game.ticks_per_second

    @property
    def finished(self) -> bool:
        return self.result is not None and self.round + 1 >= self.rounds

    def people(self) -> list[tuple[int, int]]:
        """(person, actor) for each living actor that a person controls. People count from 0, by seat."""
        human = [index for index, seat in enumerate(self.seats) if seat.behaviour is None]
        return [(human.index(actor.seat), actor.id) for actor in self.actors.values() if actor.seat in human]

    def state(self) -> dict[str, Any]:
        """Its attributes, for a checkpoint: all of them, but for who is watching."""
        return vars(self) | {"_observers": []}

    def observe(self, observer: Observer) -> None:
        """The observer is told at once of the current round and its agents."""
        self._observers.append(observer)
        observer.round_started()
        for actor, agent in self.agents.items():
            observer.agent_added(self.actors[actor], agent)

    def ignore(self, observer: Observer) -> None:
        self._observers = [other for other in self._observers if other is not observer]

    def step(self, people: Mapping[int, Command] | None = None) -> Sequence[Happening]:
        """Play one tick, given people's commands by actor. Once the round is over, nothing happens."""
        if self.result is not None:
            return ()
        if self._reloading:
            self.finish_reload()
        decided = self._decide()
        commands = {**decided, **people} if people else decided
        happenings = self.world.step(commands)
        self._follow_step(commands, happenings)
        return happenings

    def _decide(self) -> dict[int, Command]:
        world, agents = self.world, self.agents
        for actor, events in world.turns(agents):
            agent = agents[actor]
            for name, fields in events:
                agent.send(name, **fields)
            if agent.behaviour.named_events:
                self._send_notices(actor, agent)
            agent.tick(self.time)
            self.decisions += 1
        return world.commands()

    def _send_notices(self, actor: int, agent: Agent) -> bool:
        """Whether there were any for it."""
        notices = self.world.notices(actor) if hasattr(self.world, "notices") else ()
        wanted = [notice for notice in notices if notice[0] in agent.behaviour.named_events]
        for name, fields in wanted:
            agent.send(name, **fields)
        return bool(wanted)

    def _give_last_turns(self, alive: Sequence[Actor]) -> None:
        staying = {actor.id for actor in alive}
        for actor, agent in self.agents.items():
            if actor not in staying and self._send_notices(actor, agent):
                agent.tick(self.time)
                self.decisions += 1

    def _follow_step(self, commands: Mapping[int, Command], happenings: Sequence[Happening]) -> None:
        for observer in self._observers:
            observer.stepped(commands, happenings)
        if (alive := self.world.actors()) is not self._alive:
            self._give_last_turns(alive)
            self._follow_actors(alive)
        if (result := self.world.result()) is not None:
            self._end_round(shared_result(result, self.teams) if self.has_teams else result)
        for observer in self._observers:
            observer.between_steps()

    def play_round(self) -> Result:
        """Step to the end of the round, with no commands from people."""
        while self.result is None:
            self.step()
        return self.result

    def next_round(self) -> None:
        """Leave this round, over or not, for a new one with fresh agents."""
        self.finish_reload()
        self._follow_actors(())
        self.remembered = self._lasting.finish()
        self._note_lasting_faults()
        self.round += 1
        self._start_round(self.result.carried if self.result else None)

    def reload(self, reload: Reload) -> None:
        """Give a saved file to every seat that runs it. Call it between steps."""
        prepared = PreparedReload(reload.behaviour) if reload.behaviour else None
        self.begin_reload(reload, prepared)
        self.finish_reload()
        while prepared and prepared.has_trees_to_free:
            prepared.free_some()

    def begin_reload(self, reload: Reload, prepared: PreparedReload | None) -> None:
        """As `reload`, but it leaves most of a crowd to `continue_reload`. A step first finishes it."""
        self.finish_reload()
        self._reloading = self._reload_in_parts(reload, prepared)
        self.continue_reload()

    @property
    def is_reloading(self) -> bool:
        return self._reloading is not None

    @interpreter_settings(gc_paused=True)  # a crowd's new trees hold no garbage
    def continue_reload(self) -> None:
        """One frame's share."""
        parts, self._reloading = self._reloading, None  # an observer may call `finish_reload`
        if parts and next(parts, False):
            self._reloading = parts

    def finish_reload(self) -> None:
        while self._reloading:
            self.continue_reload()

    def _reload_in_parts(self, reload: Reload, prepared: PreparedReload | None) -> Iterator[bool]:
        for observer in self._observers:
            observer.saved(reload)
        swaps = 0
        for index, seat in enumerate(self.seats):
            if seat.behaviour is None or seat.behaviour.file != reload.file:
                continue
            outcome = reload.for_preset(seat.preset)
            if outcome.behaviour is not None:
                outcome = outcome.refused(self._clash_with_team(index, outcome.behaviour))
            self._file_diagnostics[index] = outcome.diagnostics
            if outcome.behaviour is not None:
                self.seats[index] = seat._replace(behaviour=outcome.behaviour)
                assert prepared is not None
                for agent in self._agents_of(index):
                    if swaps and swaps % SWAPS_A_FRAME == 0:
                        yield True
                    prepared.apply(agent)
                    swaps += 1
            for observer in self._observers:
                observer.reloaded(index, outcome)

    def diagnostics(self, seat: int) -> tuple[Diagnostic, ...]:
        """The errors and warnings of the seat's file as last saved, then its faults so far."""
        return self._file_diagnostics[seat] + self.faults(seat)

    def faults(self, seat: int) -> tuple[Diagnostic, ...]:
        """All that has gone wrong while the seat's agents ran, in any round or version."""
        living = (fault for agent in self._agents_of(seat) for fault in agent.faults)
        return tuple(self._past_faults[seat] | dict.fromkeys(living))

    def _clash_with_team(self, seat: int, behaviour: Behaviour) -> Diagnostic | None:
        """Another seat that runs the same version of the same file is about to be reloaded as well."""
        playing = self.seats[seat].behaviour
        assert playing is not None
        team = (
            each.behaviour for each, at in zip(self.seats, self.teams, strict=True) if at == self.teams[seat]
        )
        return clash_with(behaviour, (other for other in team if other and other.bundle != playing.bundle))

    def _agents_of(self, seat: int) -> list[Agent]:
        return [agent for actor, agent in self.agents.items() if self.actors[actor].seat == seat]

    @interpreter_settings(gc_paused=True)
    def _start_round(self, carried: Any) -> None:
        self.world, self.carried, self.result = self._new_world(carried), carried, None
        self._teams = {number: Team() for number in self.teams}
        self._lasting = LastingMemory(self.remembered)
        self._agents_made: Counter[int] = Counter()
        for observer in self._observers:
            observer.round_started()
        self._follow_actors(self.world.actors())

    def _new_world(self, carried: Any) -> World:
        seed = derive_seed(self.seed, "round", self.round)
        if self.position is not None:
            return self.game.position(self.position, seed)
        setup = Setup(
            self.names,
            seed,
            *self.stage,
            carried,
            teams=self.teams if self.has_teams else (),
            people=frozenset(index for index, seat in enumerate(self.seats) if seat.behaviour is None),
            params=tuple(seat.params for seat in self.seats),
        )
        return self.game.new_world(setup)

    def _end_round(self, result: Result) -> None:
        self.result = result
        for seat in result.winners:
            self.scores[seat] += 1
        for observer in self._observers:
            observer.round_ended(result)

    def _follow_actors(self, alive: Sequence[Actor]) -> None:
        self._alive = alive
        before, self.actors = self.actors, {actor.id: actor for actor in alive}
        for actor in before.values():
            if actor.id not in self.actors and actor.id in self.agents:
                self._remove_agent(actor)
        for actor in alive:
            if actor.id not in before:
                self._add_agent(actor)

    def _add_agent(self, actor: Actor) -> None:
        behaviour, preset, _ = self.seats[actor.seat]
        if behaviour is None:
            return
        seed = derive_seed(self.seed, "agent", self.round, actor.id)
        seat, team = actor.seat, self.teams[actor.seat]
        agent = Agent(behaviour, actor.body, seed=seed, preset=preset, team=self._teams[team])
        self.agents[actor.id] = agent
        self._agents_made[seat] = number = self._agents_made[seat] + 1
        is_alone = number == 1 and sum(other.seat == seat for other in self.actors.values()) == 1
        Probe(agent).rename(self.names[seat] if is_alone else f"{self.names[seat]} {actor.id}")
        self._lasting.restore(agent, team, seat, number)
        self._note_lasting_faults()
        for observer in self._observers:
            observer.agent_added(actor, agent)

    def _remove_agent(self, actor: Actor) -> None:
        agent = self.agents.pop(actor.id)
        for observer in self._observers:
            observer.agent_removed(actor, agent)
        agent.stop()
        self._past_faults[actor.seat].update(dict.fromkeys(agent.faults))
        self._lasting.keep(agent)
        self._note_lasting_faults()

    def _note_lasting_faults(self) -> None:
        while self._lasting.faults:
            seat, fault = self._lasting.faults.pop(0)
            self._past_faults[seat][fault] = None
