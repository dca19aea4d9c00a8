"""A whole debugging session with no window. `test_model.py` runs it in a process of its own."""

import json
import sys

from behave_bomberman import host
from behave_studio.debugger.debugger import Debugger
from behave_studio.debugger.match_tracker import MatchTracker
from behave_studio.match.hosts import game_of
from behave_studio.match.match import Match
from behave_studio.match.seats import take_seats

match = Match(game_of(host), take_seats([sys.argv[1], "dummy"], host), seed=4)
debugger = Debugger(match.game.ticks_per_second)
tracker = MatchTracker(match, debugger, lambda rerun: None)


def through_json(data):
    return json.loads(json.dumps(data, allow_nan=False))


def do(command, **arguments):
    assert through_json(debugger.do(through_json({"command": command, **arguments}))) == {"error": ""}


def view(name, **arguments):
    return through_json(debugger.view(through_json({"view": name, **arguments})))


def step_match(seconds):
    for _ in debugger.playback.ticks(seconds):
        tracker.match.step()


def run(frames):
    for _ in range(frames):
        tracker.update(0.1, step_match)
        debugger.update(0.1)
    return {"status": view("status"), "why": view("why", agent=0), "notices": view("notices")}


do("break_on_state", agent=0, name="on_watch")
seen = {"stopped": run(20)}
do("seek", tick=6)
seen["rewound"] = run(1)
seen["refusal"] = debugger.do({"command": "set_memory", "agent": 0, "name": "shifts", "value": 2})
do("to_present")
do("set_param", agent=0, name="nap", value="1500ms")
do("seek", tick=6)
do("play_on")
seen["played_on"] = run(40)
print(json.dumps({**seen, "has_pygame": "pygame" in sys.modules}))
