import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import toy_race
from behave_studio.match.match import Match
from behave_studio.match.recording.entries import RecordingError
from behave_studio.match.recording.journal import Journal
from recording_support import ROUNDS, Hashes, eventful_match, play_out, race, runner, saved


def test_any_moment_of_an_eventful_match_can_be_run_again():
    match, journal, hashes = eventful_match()

    @given(st.sampled_from(sorted(hashes.seen)))
    @settings(derandomize=True, max_examples=60, deadline=None, database=None)
    def check(moment):
        assert journal.rerun(*moment).world.state_hash() == hashes.seen[moment]

    check()
    assert {round for round, _ in hashes.seen} == set(range(ROUNDS))
    assert journal.rerun(ROUNDS - 1, 10**6).scores == match.scores


def test_a_rerun_has_the_agents_as_they_were():
    _, journal, _ = eventful_match()
    before, after = journal.rerun(0, 1).agents[0], journal.rerun(0, 9).agents[0]
    assert (before.params["pace"], before.memory["extra"], before.active_states) == (1, 0, ("running",))
    assert (after.params["pace"], after.memory["extra"], after.active_states) == (0.5, 0.25, ("resting",))
    assert (before.behaviour.description, after.behaviour.description) == ("first", "second")


def test_a_rerun_shows_a_failed_save_and_plays_the_last_good_version():
    _, journal, _ = eventful_match()
    assert [found.code for found in journal.rerun(0, 12).diagnostics(0)] == ["syntax"]


def test_keeping_a_journal_does_not_change_the_match():
    plain, journalled = race(), race()
    Journal(journalled)
    seen = [Hashes(match) for match in (plain, journalled)]
    play_out(plain)
    play_out(journalled)
    assert seen[0].seen == seen[1].seen


@pytest.mark.parametrize(
    "change",
    [
        (0, "param", "pace", "fast"),
        (0, "param", "speed", 1),
        (0, "memory", "extra", object()),
        (0, "force", "nowhere"),
        (1, "param", "pace", 1),
    ],
)
def test_a_refused_change_is_not_journalled(change):
    journal = Journal(race())
    size = journal.size
    with pytest.raises((KeyError, TypeError, ValueError)):
        journal.intervene(*change)
    assert journal.size == size


def test_playing_on_drops_the_later_part_and_forgets_the_old_match():
    old, journal, hashes = eventful_match()
    match = journal.rerun(1, 4)
    journal.play_on(match)
    new = Hashes(match)
    assert list(journal.chapters) == [0, 1]
    assert match.people() == [(0, 1), (0, 101)]
    old.next_round()
    match.reload(saved("third", stride="2"))
    play_out(match)
    assert new.seen[1, 6] != hashes.seen[1, 6]
    assert all(journal.rerun(*moment).world.state_hash() == seen for moment, seen in new.seen.items())
    assert journal.rerun(0, 7).world.state_hash() == hashes.seen[0, 7]


def test_the_oldest_rounds_go_when_the_journal_is_full():
    match = race(rounds=30)
    journal = Journal(match, limit=6000)
    play_out(match)
    assert 3000 < sum(len(log.lines) for log in journal.chapters.values()) == journal.size <= 6000
    assert journal.rerun(29, 10**6).scores == match.scores
    with pytest.raises(RecordingError, match=r"there is no round 1: it holds rounds 2[0-9] to 30"):
        journal.rerun(0, 1)


def test_a_round_too_long_for_the_journal_keeps_its_beginning():
    match = race(rounds=1)
    journal = Journal(match, limit=1200)
    play_out(match)
    assert journal.size <= 1200
    assert journal.rerun(0, 3).world.tick == 3
    with pytest.raises(RecordingError, match="the recording ends at"):
        journal.rerun(0, match.world.tick)


def test_a_match_from_a_described_position_can_be_run_again():
    match = Match(toy_race.Race(), [runner()], position={"distances": [20]})
    journal = Journal(match)
    match.play_round()
    assert journal.rerun(0, 10**6).world.distances == match.world.distances
