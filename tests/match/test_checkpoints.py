"""A match that goes on from a checkpoint must be the match that was never interrupted."""

from contextlib import suppress
from functools import cache
from random import Random

import pytest

import behave_ants
import behave_bomberman
from behave_bomberman.rules.commands import BOMB, CALL
from behave_studio import load
from behave_studio.language.loader import load_bundle
from behave_studio.language.program import why_unplayable
from behave_studio.match.hosts import game_of
from behave_studio.match.match import Match, Observer
from behave_studio.match.recording.checkpoints import Checkpoints
from behave_studio.match.recording.journal import Journal
from behave_studio.match.seats import take_seats
from behave_studio.registry import bundled_behaviours
from behave_studio.runtime.probe import Probe
from behave_studio.runtime.reload.result import Reload
from recording_support import race, step


class Course(Observer):
    """By tick: the state's hash, the commands, and each decision of every other agent, in full."""

    def __init__(self, match):
        self.match, self.ticks, self._decisions = match, {}, []
        match.observe(self)

    def agent_added(self, actor, agent):
        if actor.id % 2:
            Probe(agent).attach(self._decided)

    def _decided(self, frame):
        visits = [(part.path, visit.outcome, visit.reason) for part, visit in frame.visits.items()]
        values = [each.value for visit in frame.visits.values() for each in visit.evaluations]
        self._decisions.append((visits, values, frame.memory, frame.params, frame.events, frame.tokens))

    def stepped(self, commands, happenings):
        self._commands = dict(commands)

    def between_steps(self):
        world = self.match.world
        self.ticks[world.tick] = world.state_hash(), self._commands, self._decisions
        self._decisions = []
        # A trace is no part of a checkpoint, and a forced state's nodes would wait in it for the next frame.
        for actor, agent in self.match.agents.items():
            if actor % 2:
                agent._run.recorder.clear()


def meddle(journal, random, kind):
    """A slider, a forced state or result, a write to memory or a reload. Some are refused."""
    match = journal.match
    actor, agent = random.choice(list(match.agents.items()))
    with suppress(IndexError, ValueError):
        if kind == "reload":
            bundle = agent.behaviour.bundle
            files = {name: text + "\n" for name, text in bundle["files"].items()}
            edited = load_bundle({**bundle, "files": files}, agent.behaviour.host)
            match.reload(Reload(edited.file, edited, ()))
        elif kind == "result":
            nodes = [runner.node for runner in agent._tree.root.iterate() if runner.node.action]
            journal.intervene(actor, "result", random.choice(nodes).path, "failure")
        elif kind == "force":
            states = [state for top in Probe(agent).states()[:1] for state in top.parent.walk()]
            journal.intervene(actor, "force", random.choice(states[1:]).path)
        else:
            values = agent.params if kind == "param" else agent.memory
            name = random.choice([name for name, value in values.items() if isinstance(value, float)])
            journal.intervene(actor, kind, name, values[name] + random.choice([-1, 1]))


def play(journal, random, ticks):
    """The reload comes just after a checkpoint has begun, and so do some of the rest."""
    for tick in range(ticks):
        is_due = tick == 91 or random.random() < (0.5 if tick % 90 < 5 else 0.03)
        if is_due and journal.match.result is None:
            kinds = ["reload"] if tick == 91 else ["param", "memory", "force", "result"]
            meddle(journal, random, random.choice(kinds))
        journal.match.step()


def assert_each_goes_on_alike(checkpoints, course, ticks):
    for checkpoint in checkpoints.kept:
        replay = checkpoints.replay(checkpoint.tick)
        assert replay.world.tick == checkpoint.tick
        again = Course(replay)
        end = course.match.world.tick
        replay.run_to(min(end, checkpoint.tick + ticks))
        assert again.ticks
        for tick, seen in again.ticks.items():
            assert seen == course.ticks[tick], f"at tick {tick}, from {checkpoint.tick}"


@cache
def playable_bots():
    host = behave_bomberman.host
    return [
        name for name, file in bundled_behaviours(host).items() if not why_unplayable(load(file, host), None)
    ]


def bomberman(seed):
    """Every bundled bot plays under some seed, so a new one's senses and actions are tried too."""
    bots = playable_bots()[seed % 3 :: 3][:8]
    seats = take_seats(bots, behave_bomberman.host)
    teams = [seat % 2 for seat in range(len(seats))] if seed % 3 else None
    return Match(game_of(behave_bomberman.host), seats, seed=seed, rounds=2, teams=teams)


def ants(seed):
    game = game_of(behave_ants.host)
    return Match(game, take_seats(game.roles, behave_ants.host), seed=seed, rounds=2)


@pytest.mark.parametrize(("new_match", "seed"), [(bomberman, 0), (bomberman, 1), (bomberman, 2), (ants, 0)])
def test_from_any_checkpoint_the_hashes_and_decisions_are_those_of_the_whole_match(new_match, seed, caplog):
    match, random = new_match(seed), Random(seed)
    journal = Journal(match)
    checkpoints = Checkpoints(journal, match, seconds_apart=1.5)
    play(journal, random, 30)
    match.next_round()
    course = Course(match)
    play(journal, random, 520)
    assert len(checkpoints.kept) >= 4
    assert_each_goes_on_alike(checkpoints, course, ticks=60)

    # Played on from a copy, it is copied again, and a run from the very start agrees with all of it.
    match = checkpoints.replay(300)
    journal.play_on(match)
    checkpoints.play_on(journal, match)
    earlier, course = len(checkpoints.kept), Course(match)
    play(journal, random, 140)
    assert journal.rerun(1, match.world.tick).world.state_hash() == match.world.state_hash()
    del checkpoints.kept[:earlier]
    assert checkpoints.kept
    assert_each_goes_on_alike(checkpoints, course, ticks=60)
    assert "checkpoint" not in caplog.text


def test_in_sudden_death_after_a_lost_life_and_a_call_for_help_it_goes_on_to_the_same_end(tmp_path, caplog):
    (rules := tmp_path / "short.yaml").write_text("lives: 2\nsudden_death: 4s\nround_time: 9s\n", "utf-8")
    game, bots = game_of(behave_bomberman.host), ["buddy", "human", "boss", "tactician"]
    seats = take_seats(bots, behave_bomberman.host)
    match = Match(game, seats, teams=[0, 0, 1, 1], stage=game.stage(4, None, str(rules)))
    checkpoints, course = Checkpoints(Journal(match), match, seconds_apart=2.1), Course(match)
    while match.result is None:
        match.step({actor: {0: BOMB, 120: CALL}.get(match.world.tick, 0) for _, actor in match.people()})

    late = checkpoints.replay(126)
    seen = late.world.snapshot()
    assert (seen.tick, seen.sudden_death, seen.players[1].lives) == (126, True, 1)
    assert "On my way!" in dict(seen.speech).values()
    assert_each_goes_on_alike(checkpoints, course, ticks=90)
    assert late.play_round() == match.result
    assert "checkpoint" not in caplog.text


def test_a_world_that_does_not_ask_for_checkpoints_is_run_from_the_start():
    match = race()
    match.world.constants = {"laps": 3}
    checkpoints = Checkpoints(Journal(match), match, seconds_apart=0)
    step(match, 9)
    assert checkpoints.kept == []
    assert checkpoints.replay(9).world.tick == 0


def test_what_cannot_be_copied_is_reported_once_and_the_match_goes_on(caplog):
    match = race()
    match.world.checkpoint_constants = tuple
    match.world.whistle = lambda: match.world.tick
    checkpoints = Checkpoints(Journal(match), match, seconds_apart=0)
    step(match, 9)
    assert (checkpoints.kept, match.world.tick) == ([], 9)
    assert caplog.text.count("uses an outer function's variables") == 1


@pytest.mark.parametrize("faulty", [lambda: 1 / 0, lambda: None, ("terrain",)])
def test_a_fault_in_a_worlds_constants_costs_only_the_checkpoint(faulty, caplog):
    match = race()
    match.world.checkpoint_constants = faulty
    checkpoints = Checkpoints(Journal(match), match, seconds_apart=0)
    step(match, 9)
    assert (checkpoints.kept, match.world.tick) == ([], 9)
    assert caplog.text.count("`checkpoint_constants` failed") == 1


class Unopenable:
    def __reduce__(self):
        return int, ("no number",)


def test_a_replay_begins_at_the_start_if_a_checkpoint_cannot_be_opened(caplog):
    match = Match(game_of(behave_bomberman.host), take_seats(["dummy", "dummy"], behave_bomberman.host))
    match.world.extra = Unopenable()
    checkpoints = Checkpoints(Journal(match), match, seconds_apart=0.5)
    step(match, 60)
    assert checkpoints.start_for(60) > 0
    assert checkpoints.replay(60).world.tick == checkpoints.start_for(60) == 0
    assert "it cannot be opened: ValueError" in caplog.text


def test_spare_time_finishes_one_before_the_next_step():
    match = Match(game_of(behave_bomberman.host), take_seats(["dummy", "dummy"], behave_bomberman.host))
    checkpoints = Checkpoints(Journal(match), match, seconds_apart=0.5)
    step(match, 15)
    checkpoints.use_spare_time(lambda: False)
    assert checkpoints.start_for(15) == 0
    checkpoints.use_spare_time(lambda: True)
    assert checkpoints.replay(15).world.state_hash() == match.world.state_hash()


def test_a_crowd_gets_none():
    game = game_of(behave_ants.host)
    match = Match(game, take_seats(game.roles, behave_ants.host), stage=game.stage(2, "meadow", None))
    checkpoints = Checkpoints(Journal(match), match, seconds_apart=0)
    step(match, 2)
    assert not any(agent._before_change for agent in match.agents.values())
    assert checkpoints.kept == []


def test_over_the_limit_they_thin_out_and_the_latest_stays():
    match = Match(game_of(behave_bomberman.host), take_seats(["dummy", "dummy"], behave_bomberman.host))
    checkpoints = Checkpoints(Journal(match), match, seconds_apart=0.25, limit=80_000)
    step(match, 610)
    ticks = [each.tick for each in checkpoints.kept]
    assert sum(len(each.match.data) for each in checkpoints.kept) <= 80_000
    assert ticks[-1] == 600
    assert ticks[-1] - ticks[-2] < ticks[1] - ticks[0]
