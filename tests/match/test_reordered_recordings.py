import json
from pathlib import Path

import pytest

from behave_studio.match.recording.reader import read_recording

FROZEN = Path(__file__).parents[1] / "frozen"


def end_of(file):
    replay = read_recording(file).replay()
    while replay.result is None and not replay.has_stopped:
        replay.step()
    return replay.problem, replay.world.tick, replay.world.state_hash()


@pytest.mark.parametrize("name", ["recording-1.jsonl", "ants-recording-1.jsonl"])
def test_a_recording_with_sorted_keys_plays_the_same(tmp_path, name):
    entries = map(json.loads, (FROZEN / name).read_bytes().splitlines())
    (copy := tmp_path / name).write_text("".join(json.dumps(each, sort_keys=True) + "\n" for each in entries))
    problem, *end = end_of(copy)
    assert (problem, *end) == (None, *end_of(FROZEN / name)[1:])
