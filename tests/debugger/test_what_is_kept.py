from itertools import count

from behave_bomberman import host
from behave_studio.debugger.agents.frame_interner import FrameInterner
from behave_studio.debugger.agents.packed_frames import skim
from behave_studio.debugger.agents.traced_agent import MapChoice
from behave_studio.debugger.debugger import Debugger
from behave_studio.debugger.match_tracker import MatchTracker
from behave_studio.match.hosts import game_of
from behave_studio.match.match import Match
from behave_studio.match.recording.replay import Recording
from behave_studio.match.seats import take_seats
from behave_studio.runtime.probe import Probe


def test_a_packed_frame_reads_as_it_was_recorded():
    match = Match(game_of(host), take_seats(["raider", "dummy"], host), seed=1)
    frames, interner = [], FrameInterner()
    # A clock of whole numbers, which packing keeps exactly.
    Probe(match.agents[0]).attach(frames.append, count().__next__)
    while len(frames) < 80:
        match.step()
    kept = [interner.slim(frame) for frame in frames]
    for frame, packed in zip(frames, kept, strict=True):
        assert list(packed.visits.items()) == list(frame.visits.items())
        assert list(packed.senses.items()) == list(frame.senses.items())
    skimmed = {part: visit._replace(evaluations=()) for part, visit in frames[0].visits.items()}
    assert dict(skim(kept[0].visits)) == skimmed


def test_a_past_map_a_death_and_playing_on_start_from_a_checkpoint(tmp_path, monkeypatch):
    (file := tmp_path / "rash.yaml").write_text("tree: {sequence: [{wait: 13s}, drop_bomb, idle]}")
    match = Match(game_of(host), take_seats([str(file), "dummy", "dummy"], host), seed=1)
    debugger = Debugger(match.game.ticks_per_second)
    tracker = MatchTracker(match, debugger, lambda rerun: None)
    while 0 in match.agents:
        match.step()
    monkeypatch.delattr(Recording, "replay")

    debugger.do({"command": "explain_death", "agent": 0})
    while debugger.jobs.progress:
        debugger.update(0.1)
    assert debugger.deaths[0].last_chance.time >= 13

    debugger.do({"command": "seek", "tick": 400})
    choice = MapChoice(next(iter(host.layers)), is_layer=True)
    while (sample := debugger.sample_map(debugger.agents.by_key[0], choice)).progress is not None:
        pass
    assert sample.values is not None

    debugger.do({"command": "play_on"})
    while tracker.match is match:
        tracker.update(0.1, lambda seconds: None)
    while 0 in tracker.match.agents:
        tracker.match.step()
    assert tracker.match.world.state_hash() == match.world.state_hash()
