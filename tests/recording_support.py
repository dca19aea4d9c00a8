import toy_race
from behave_studio.language.diagnostics import Diagnostic
from behave_studio.language.loader import load_bundle
from behave_studio.match.match import Match, Observer
from behave_studio.match.recording.journal import Journal
from behave_studio.match.recording.writer import RecordingWriter
from behave_studio.match.seats import Seat
from behave_studio.runtime.reload.result import Reload

ROUNDS = 3
RUNNER = """\
description: {description}
params: {{pace: 1}}
memory: {{extra: 0}}
machine:
  initial: running
  states:
    running:
      do: {{run: '({stride}) * pace + extra'}}
      transitions: [{{when: pace > 50, to: resting}}]
    resting:
      do: jog
      transitions: [{{after: 0.4s, to: running}}]
"""


def bot(text, host=toy_race.host, file="runner.yaml"):
    """No file stands behind it, so whatever plays it again has only the journal."""
    return load_bundle({"root": file, "files": {file: text}, "links": {}}, host)


def runner():
    return Seat(bot(RUNNER.format(description="first", stride="random() * 2")))


def saved(description, stride):
    behaviour = bot(RUNNER.format(description=description, stride=stride))
    return Reload(behaviour.file, behaviour, behaviour.warnings)


def race(rounds=ROUNDS):
    return Match(toy_race.Race(), [runner(), Seat()], seed=5, rounds=rounds)


class Hashes(Observer):
    def __init__(self, match):
        self.match, self.seen = match, {}
        match.observe(self)

    def stepped(self, commands, happenings):
        self.seen[self.match.round, self.match.world.tick] = self.match.world.state_hash()


def step(match, ticks):
    for _ in range(ticks):
        match.step({actor: match.world.tick % 3 for _, actor in match.people()})


def play_out(match):
    while not match.finished:
        if match.result is not None:
            match.next_round()
        step(match, 1)


def eventful_match(file=None):
    """Three rounds with a person, every kind of intervention, a good save and a broken one."""
    match = race()
    journal, hashes = Journal(match), Hashes(match)
    writer = file and RecordingWriter(file, "race")
    if writer:
        journal.record(writer)
    step(match, 2)
    journal.intervene(0, "param", "pace", 3)
    journal.intervene(0, "param", "pace")
    step(match, 2)
    journal.intervene(0, "param", "pace", 0.5)
    journal.intervene(0, "memory", "extra", 0.25)
    match.reload(saved("second", stride="random() * 3"))
    step(match, 3)
    journal.intervene(0, "reset_memory", "")
    journal.intervene(0, "force", "machine//resting")
    step(match, 3)
    match.reload(Reload("runner.yaml", None, (Diagnostic("error", "syntax", "a slip", "runner.yaml"),)))
    play_out(match)
    if writer:
        writer.close()
    return match, journal, hashes
