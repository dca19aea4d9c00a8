"""Teams in a match, and memory that lasts from round to round."""

from dataclasses import dataclass
from pathlib import Path

import pytest

import toy_race
from behave_studio import BehaviourError, Host, load
from behave_studio.match.game import WrongCallError
from behave_studio.match.match import Match
from behave_studio.match.recording.journal import Journal
from behave_studio.match.recording.reader import read_recording
from behave_studio.match.recording.writer import RecordingWriter
from behave_studio.match.seats import Seat
from behave_studio.runtime.reload.result import Reload
from match_support import racer, write

SHARER = "memory: {n: {default: 0, shared: true}}\ntree: [set: {n: n + 1}, idle]"
LEARNER = """
memory: {pace: {default: 0, lasts: match%s}, fresh: 0}
tree: [set: {pace: pace + 1, fresh: fresh + 1}, {run: pace, repeat: forever}]
"""


def memories(match, key):
    return {actor: agent.memory[key] for actor, agent in match.agents.items()}


@pytest.mark.parametrize(("teams", "counts"), [(None, [2, 2, 2]), ([7, 7, 1], [4, 4, 2])])
def test_a_seats_actors_are_one_team_and_seats_can_be_joined(tmp_path, teams, counts):
    match = Match(toy_race.Race(), [racer(tmp_path, "sharer", SHARER)] * 3, teams=teams)
    match.play_round()
    assert list(memories(match, "n").values()) == counts
    match.next_round()
    assert set(memories(match, "n").values()) == {0}


def test_there_must_be_a_team_for_each_seat(tmp_path):
    with pytest.raises(WrongCallError, match="2 seats"):
        Match(toy_race.Race(), [Seat(), Seat()], teams=[1])


def test_a_save_that_disagrees_with_a_teammate_is_shown_and_the_old_version_plays_on(tmp_path):
    seats = [racer(tmp_path, name, SHARER) for name in ("one", "two")]
    match = Match(toy_race.Race(), seats, teams=[1, 1])
    edited = racer(tmp_path, "two", "memory: {n: {default: word, shared: true}}\ntree: {log: '{n}'}")
    match.reload(Reload(edited.behaviour.file, edited.behaviour, ()))
    assert [found.code for found in match.diagnostics(1)] == ["shared-type"]
    assert match.seats == seats
    with pytest.raises(BehaviourError):
        Match(toy_race.Race(), [seats[0], edited], teams=[1, 1])


@pytest.mark.parametrize(("beside", "paces"), [("", [0, 1, 2]), (", shared: true", [0, 2, 4])])
def test_a_key_that_lasts_the_match_is_carried_and_others_start_afresh(tmp_path, beside, paces):
    match = Match(toy_race.Race(), [racer(tmp_path, "learner", LEARNER % beside)], rounds=3)
    for pace in paces:
        assert (memories(match, "pace"), memories(match, "fresh")) == ({0: pace}, {0: 0})
        match.play_round()
        match.next_round()


def test_a_key_whose_type_was_edited_between_rounds_starts_afresh(tmp_path):
    match = Match(toy_race.Race(), [racer(tmp_path, "learner", LEARNER % "")])
    match.play_round()
    edited = racer(
        tmp_path, "learner", "memory: {pace: {default: slow, lasts: match}}\ntree: {log: '{pace}'}"
    )
    match.reload(Reload(edited.behaviour.file, edited.behaviour, ()))
    match.next_round()
    assert (memories(match, "pace"), match.faults(0)) == ({0: "slow"}, ())


@pytest.mark.parametrize("beside", ["", ", shared: true"])
def test_any_recorded_round_plays_without_those_before_it_and_can_be_played_on(tmp_path, beside):
    match = Match(toy_race.Race(), [racer(tmp_path, "learner", LEARNER % beside)] * 2, rounds=4, teams=[1, 1])
    journal, writer = Journal(match), RecordingWriter(tmp_path / "match.jsonl", "race")
    journal.record(writer)
    results = []
    for _ in range(4):
        results.append(match.play_round())
        match.next_round()
    writer.close()
    assert len({result.counters[0]["distance"] for result in results}) > 1
    for recording in (journal, read_recording(writer.file, toy_race.host)):
        assert [recording.rerun(round, 99).result for round in (3, 1, 2, 0)] == [
            results[r] for r in (3, 1, 2, 0)
        ]
    replay = journal.rerun(2, 1)
    journal.play_on(replay)
    replay.play_round(), replay.next_round()
    assert replay.play_round() == results[3]


@dataclass(frozen=True)
class Lane:
    number: int


def lane_host(**saving):
    host = Host("race", game="toy_race:Race")
    host.event("gun", loudness=float)
    host.type(Lane, **saving)

    @host.sense
    def lanes(me) -> list[Lane]:
        return [Lane(1), Lane(2)]

    return host


THINGS = """
memory:
  mine: {type: lane, lasts: match}
  seen: {type: list, of: lane, lasts: match}
tree: {set: {mine: 'lanes[0]', seen: lanes}}
"""


def second_round(tmp_path, host):
    match = Match(toy_race.Race(), [Seat(load(write(tmp_path, "bot.yaml", THINGS), host))])
    match.step(), match.next_round()
    return match


def test_a_hosts_things_are_carried_by_its_save_and_load(tmp_path):
    host = lane_host(
        save=lambda lane: (lane.number,), load=lambda me, data: Lane(11) if data == [1] else None
    )
    assert dict(second_round(tmp_path, host).agents[0].memory) == {"mine": Lane(11), "seen": (Lane(11),)}


@pytest.mark.parametrize(
    ("save", "verb"), [(lambda lane: lane, "saved"), (lambda lane: lane.number, "loaded")]
)
def test_a_save_or_load_that_goes_wrong_is_a_fault_and_the_key_starts_afresh(tmp_path, save, verb):
    match = second_round(tmp_path, lane_host(save=save, load=lambda me, data: 1 / 0))
    assert match.agents[0].memory["mine"] is None
    assert f"`mine` could not be {verb} between rounds" in match.faults(0)[0].message


def test_a_type_with_no_save_cannot_last_the_match(tmp_path):
    with pytest.raises(BehaviourError) as raised:
        second_round(tmp_path, lane_host())
    assert [(found.code, found.line) for found in raised.value.diagnostics] == [
        ("cannot-save", 3),
        ("cannot-save", 4),
    ]


def test_the_frozen_recording_of_a_team_plays_its_last_round_alone():
    replay = read_recording(Path(__file__).parents[1] / "frozen/recording-1-teams.jsonl").rerun(2, 30)
    assert (memories(replay, "rounds"), memories(replay, "calls")) == ({0: 3, 1: 3}, {0: 6, 1: 6})
