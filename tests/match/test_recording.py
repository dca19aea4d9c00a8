import json
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import toy_race
from behave_studio.match.game import WrongCallError
from behave_studio.match.recording.entries import RecordingError
from behave_studio.match.recording.journal import Journal
from behave_studio.match.recording.reader import read_recording
from behave_studio.match.recording.writer import RecordingWriter
from recording_support import Hashes, eventful_match, play_out, race, saved, step

FROZEN = Path(__file__).parent.parent / "frozen" / "recording-1.jsonl"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "match.jsonl"


def watch(file, host=toy_race.host):
    replay = read_recording(file, host).replay()
    hashes = Hashes(replay)
    while not replay.finished and not replay.has_stopped:
        if replay.result is None:
            replay.step()
        else:
            replay.next_round()
    return replay, hashes.seen


def edit(file, number, **fields):
    lines = file.read_text().splitlines()
    lines[number - 1] = json.dumps(json.loads(lines[number - 1]) | fields)
    file.write_text("\n".join(lines) + "\n")


def test_a_recording_plays_as_the_match_did(file):
    match, _, hashes = eventful_match(file)
    replay, seen = watch(file)
    assert (seen, replay.scores, replay.names) == (hashes.seen, match.scores, match.names)
    assert replay.message is None


def test_the_frozen_recording_still_plays():
    replay, seen = watch(FROZEN, host=None)
    assert (replay.problem, replay.finished, replay.names) == (None, True, ("sample", "human"))
    assert (len(seen), replay.scores) == (89, [0, 2])


def test_a_state_forced_by_a_numbered_path_of_the_first_release_is_forced_again():
    replay, _ = watch(FROZEN.with_name("recording-1-numbered-path.jsonl"), host=None)
    assert (replay.problem, replay.finished, replay.scores) == (None, True, [0, 1])


def test_every_step_is_in_the_file_before_it_is_closed(file):
    match, writer = race(), RecordingWriter(file, "race")
    Journal(match, limit=1).record(writer)
    step(match, 7)
    replay, _ = watch(file)
    writer.close()
    assert replay.world.state_hash() == match.world.state_hash()
    assert replay.message == "the recording ends at 0.70 s of round 1"


def test_a_recording_cut_anywhere_plays_up_to_the_cut(file):
    _, _, hashes = eventful_match(file)
    whole = file.read_bytes()

    @given(st.integers(1, len(whole) - 1))
    @settings(derandomize=True, max_examples=40, deadline=None, database=None)
    def check(length):
        file.write_bytes(kept := whole[:length])
        if whole[length:].startswith(b"\n"):  # a last line that lacks only its line end is whole
            kept += b"\n"
        if kept.count(b"\n") < 2:
            with pytest.raises(RecordingError, match="cut off before its first round"):
                watch(file)
            return
        replay, seen = watch(file)
        steps = kept[: kept.rindex(b"\n")].count(b'"kind":"step"')
        assert (replay.problem, seen) == (None, dict(list(hashes.seen.items())[:steps]))

    check()


def test_a_changed_byte_gets_a_message_or_changes_nothing_that_was_played(file):
    _, _, hashes = eventful_match(file)
    whole = file.read_bytes()

    @given(st.integers(0, len(whole) - 2), st.sampled_from(b'\x00\xff\n"09x{-'))
    @settings(derandomize=True, max_examples=120, deadline=None, database=None)
    def check(place, byte):
        file.write_bytes(whole[:place] + bytes([byte]) + whole[place + 1 :])
        try:
            recording = read_recording(file, toy_race.host)
            ends = [recording.rerun(round, 10**6) for round in recording.chapters]
        except (RecordingError, WrongCallError) as error:
            assert file.name in str(error)
        else:
            assert all(end.world.state_hash() == hashes.seen[end.round, end.world.tick] for end in ends)

    check()


@pytest.mark.parametrize(
    ("line", "fields", "words"),
    [
        (1, {"format": 2, "seed": "of a new kind"}, "format 2 needs a newer Behave Studio"),
        (1, {"names": ["one"]}, "wrong number of seats"),
        (2, {"bots": []}, "damaged"),
        (2, {"seats": [{"bot": 0, "preset": "lost", "score": 0}, {"score": 0}]}, "no preset called `lost`"),
        (2, {"bots": [{"root": "a", "files": {"a": "tree: fly"}, "links": {}}]}, "does not load: a:1"),
        (2, {"carried": "text"}, "cannot be set up"),
        (4, {"commands": 3}, "damaged: `step.commands` is wrong"),
        (4, {"kind": "exec"}, "damaged"),
    ],
)
def test_a_damaged_or_newer_recording_says_so(file, line, fields, words):
    eventful_match(file)
    edit(file, line, **fields)
    with pytest.raises(RecordingError, match=words):
        watch(file)


def test_a_hash_that_differs_stops_the_replay_there(file):
    eventful_match(file)
    edit(file, 4, hash="another")
    replay, _ = watch(file)
    assert (replay.world.tick, replay.problem.diagnostics[0].line) == (2, 4)
    assert replay.message == "the game's state differs from the recorded hash at 0.20 s of round 1"
    with pytest.raises(RecordingError, match="recorded hash"):
        read_recording(file, toy_race.host).rerun(0, 5)


def test_when_bots_decide_otherwise_the_board_plays_on_without_them(file):
    _, _, hashes = eventful_match(file)
    file.write_text(file.read_text().replace("random() * 2", "random() * 5"))
    replay = read_recording(file, toy_race.host).replay()
    assert replay.play_round() and replay.world.state_hash() == hashes.seen[0, replay.world.tick]
    assert not replay.agents
    assert replay.message.startswith("the bots decide otherwise than recorded at 0.00 s of round 1")
    with pytest.raises(RecordingError, match="decide otherwise"):
        Journal(replay)


def test_a_recording_cannot_name_code_to_import(file, tmp_path, monkeypatch):
    (tmp_path / "planted.py").write_text("host = None\n")
    monkeypatch.syspath_prepend(tmp_path)
    eventful_match(file)
    edit(file, 1, host="planted:host")
    with pytest.raises(RecordingError, match="no host called `planted:host`"):
        read_recording(file)
    assert "planted" not in sys.modules


def test_playing_on_rewrites_the_end_of_the_file(file):
    match, writer = race(), RecordingWriter(file, "race")
    journal, hashes = Journal(match), Hashes(match)
    journal.record(writer)
    play_out(match)
    for round in (1, 2):
        journal.play_on(match := journal.rerun(round, 4))
        later = Hashes(match)
        match.reload(saved("third", stride=round))
        play_out(match)
        hashes.seen = {moment: seen for moment, seen in hashes.seen.items() if moment <= (round, 4)}
        hashes.seen |= later.seen
    writer.close()
    replay, seen = watch(file)
    assert (replay.problem, seen) == (None, hashes.seen)


def test_playing_on_from_a_recording_leaves_it_alone(file):
    eventful_match(file)
    before = file.read_bytes()
    journal = Journal(match := read_recording(file, toy_race.host).rerun(1, 4))
    journal.intervene(0, "param", "pace", 4)
    play_out(match)
    assert journal.rerun(2, 10**6).world.state_hash() == match.world.state_hash()
    assert file.read_bytes() == before


def test_commands_that_the_game_refuses_are_damage(file):
    eventful_match(file)
    edit(file, 4, commands={"1": "leap"})
    assert watch(file)[0].message.startswith("the recording is damaged at 0.10 s of round 1")


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a limit on the size of files")
def test_a_full_disk_ends_the_recording_and_not_the_match(file):
    import resource

    match, writer = race(), RecordingWriter(file, "race")
    Journal(match).record(writer)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (file.stat().st_size + 300, limits[1]))
    try:
        play_out(match)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    replay, seen = watch(file)
    assert writer.failure and match.finished
    assert seen and replay.has_stopped and not replay.problem
