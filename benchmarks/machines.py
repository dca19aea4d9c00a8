"""Times a YAML machine against the same chart in sismic.

Both sides must end in the same states, having entered and left each as often.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from race import FRAME_SECONDS, agent_of, race, require_same_work
from sismic.interpreter import Interpreter
from sismic.io import import_from_yaml
from verdict import Verdict

from behave_studio import Host

OURS = """
machine:
  states:
    calm:
      enter: {note: enter calm}
      exit: {note: exit calm}
      transitions:
        - {when: distance < 5, to: fight}
      states:
        patrol:
          transitions:
            - {on: whistle, to: rest}
            - {when: health < 20, to: rest}
        rest:
          enter: {note: enter rest}
          transitions:
            - {on: whistle, to: patrol}
    fight:
      enter: {note: enter fight}
      exit: {note: exit fight}
      transitions:
        - {when: distance > 8, to: calm}
"""

THEIRS = """
statechart:
  name: guard
  root state:
    name: root
    initial: calm
    states:
      - name: calm
        initial: patrol
        on entry: note(me, 'enter calm')
        on exit: note(me, 'exit calm')
        transitions:
          - {guard: me.distance < 5, target: fight}
        states:
          - name: patrol
            transitions:
              - {event: whistle, target: rest}
              - {guard: me.health < 20, target: rest}
          - name: rest
            on entry: note(me, 'enter rest')
            transitions:
              - {event: whistle, target: patrol}
      - name: fight
        on entry: note(me, 'enter fight')
        on exit: note(me, 'exit fight')
        transitions:
          - {guard: me.distance > 8, target: calm}
"""

OUR_REGIONS = """
machine:
  states:
    duty:
      regions:
        legs:
          states:
            walk: {enter: {note: enter walk}, transitions: [{on: whistle, to: run}]}
            run: {transitions: [{on: whistle, to: walk}]}
        arms:
          states:
            aim: {exit: {note: exit aim}, transitions: [{on: whistle, to: fire}]}
            fire: {transitions: [{on: whistle, to: aim}]}
"""

THEIR_REGIONS = """
statechart:
  name: soldier
  root state:
    name: root
    initial: duty
    states:
      - name: duty
        parallel states:
          - name: legs
            initial: walk
            states:
              - {name: walk, on entry: "note(me, 'enter walk')", transitions: [{event: whistle, target: run}]}
              - {name: run, transitions: [{event: whistle, target: walk}]}
          - name: arms
            initial: aim
            states:
              - {name: aim, on exit: "note(me, 'exit aim')", transitions: [{event: whistle, target: fire}]}
              - {name: fire, transitions: [{event: whistle, target: aim}]}
"""


@dataclass
class Body:
    distance: float = 10.0
    health: float = 100.0
    notes: Counter[str] = field(default_factory=Counter)


host = Host("benchmark")
host.event("whistle")


@host.sense
def distance(me: Body) -> float:
    return me.distance


@host.sense
def health(me: Body) -> float:
    return me.health


@host.action
def note(me: Body, text: str) -> None:
    me.notes[text] += 1


Recording = Callable[[int, Body, Callable[[str], object]], None]
"""What happens before a frame, given its number, the body and a way to send an event."""


def quiet(frame: int, body: Body, send: Callable[[str], object]) -> None:
    pass


def comings_and_goings(frame: int, body: Body, send: Callable[[str], object]) -> None:
    body.distance = 2.0 if frame % 2 else 10.0


def whistling(frame: int, body: Body, send: Callable[[str], object]) -> None:
    send("whistle")


def compare(what: str, script: Recording, least: float, texts: tuple[str, str] = (OURS, THEIRS)) -> Verdict:
    our_body, their_body = Body(), Body()
    agent = agent_of(texts[0], host, our_body)
    interpreter = Interpreter(import_from_yaml(texts[1]), initial_context={"me": their_body, "note": note})
    agent.tick(0)
    interpreter.execute_once()

    def ours(frame: int) -> None:
        script(frame, our_body, agent.send)
        agent.tick(frame * FRAME_SECONDS)

    def theirs(frame: int) -> None:
        script(frame, their_body, interpreter.queue)
        # One step is the least that sismic can do: it does not look for a further transition, as a tick does.
        interpreter.execute_once()

    verdict = race(what, ours, "sismic", theirs, frames=401, least=least)
    their_states = set(interpreter.configuration[1:])
    require_same_work(what, (our_body, set(agent.active_states)), (their_body, their_states))
    return verdict


def measure() -> Iterator[Verdict]:
    yield compare("an idle machine", quiet, 3)
    yield compare("a machine that changes state on a condition in every tick", comings_and_goings, 1)
    yield compare("a machine that changes state on an event in every tick", whistling, 1)
    yield compare("two regions that both change in every tick", whistling, 1, (OUR_REGIONS, THEIR_REGIONS))
