import pytest

from behave_studio import Agent, Host, Status, load
from language_support import Body, behaviour, write

REGIONS = "machine: {states: {both: {transitions: [%s], regions: {r: {states: {f: {final: success}}}, q: }}}}"
DETOURS = """
machine:
  interrupts: [{when: a, to: hide}, {when: b, to: flee}]
  states: {calm: , flee: {transitions: [{when: not b, to: %s}]}, hide: {transitions: [{when: not a, to: %s}]}}
"""
WARNINGS = [
    ("unreachable-state", "`t`", "machine: {states: {s: , t: {states: {u: }}}}"),
    ("never-runs", "never fails", "tree: {selector: [{log: hi}, work]}"),
    ("never-runs", "never succeeds", "tree: [idle, work]"),
    ("never-runs", "never succeeds", "trees: {t: {work: , repeat: forever}}\ntree: [t, work]"),
    ("never-runs", "comes first", "machine: {states: {s: {transitions: [{to: t}, {when: a, to: t}]}, t: }}"),
    ("never-runs", "never ends in success", "machine: {states: {s: {transitions: [{on: success, to: s}]}}}"),
    ("not-filled-in", "`{x + 1}`", "tree: {log: 'next is {x + 1}'}"),
    ("not-filled-in", "`{x:.2f}`", "tree: {say: 'at {x} or {x:.2f}, {no names} {} {1}'}"),
    ("never-runs", "never ends in success", REGIONS % "{on: success, to: both}"),
    ("never-runs", "comes first", REGIONS % "{on: [ping, noise], to: both}, {on: [noise], to: both}"),
    ("unreachable-state", "`t`", "machine: {states: {s: {transitions: [{to: t, disabled: yes}]}, t: }}"),
    ("unreachable-state", "`s`", "machine: {initial: t, regions: {r: {states: {s: , t: }}, q: }}"),
    ("previous-loop", "can swap for ever", DETOURS % ("previous", "previous")),
    ("unused", "param `n`", "params: {n: 1}\ntree: work"),
    ("unused", "memory key `n`", "memory: {n: 1}\ntree: work"),
    ("unused", "term `t`", "terms: {t: a}\ntree: work"),
    ("unused", "tree `t`", "trees: {t: work}\ntree: work"),
    ("unused", "map `m`", "maps: {m: {layers: [{from: coins}]}}\ntree: work"),
    ("unused", "event `e`", "events: [e]\ntree: work"),
    ("hidden-name", "host's `x`", "params: {x: 1}\ntree: {wait: x}"),
    ("hidden-name", "built-in `max`", "params: {max: 1}\ntree: {wait: max}"),
    ("hidden-name", "built-in `wait`", "trees: {wait: work}\ntree: wait"),
]


@pytest.mark.parametrize(("code", "words", "text"), WARNINGS)
def test_a_doubtful_file_loads_with_one_warning(tmp_path, code, words, text):
    [warning] = behaviour(tmp_path, text).warnings
    assert (warning.severity, warning.code) == ("warning", code)
    assert words in warning.message


@pytest.mark.parametrize(
    "text",
    [
        "tree: {selector: [{idle: , when: a}, {wait: 1s, timeout: x}, work]}",
        "tree: [{fail: , result: invert}, work]",
        "machine: {states: {s: {transitions: [{on: ping, to: u}]}, t: {states: {u: }}}}",
        "machine: {states: {s: {states: {f: {final: success}}, transitions: [{on: success, to: s}]}}}",
        "params: {n: 1}\nterms: {t: x > n}",
        REGIONS % "{on: ping, to: both}, {on: [ping, noise], to: both}",
        REGIONS % "{on: ping, to: both, disabled: true}, {on: ping, to: both}",
        "machine: {initial: t, states: {p: {regions: {r: {states: {t: }}, q: {states: {u: }}}}}}",
        DETOURS % ("back", "back"),
        DETOURS % ("previous", "back"),
        """
        machine:
          states:
            calm: {transitions: [{on: ping, to: eat}, {on: noise, to: nap}]}
            eat: {transitions: [{after: 1s, to: previous}]}
            nap: {transitions: [{after: 1s, to: previous}]}""",
    ],
)
def test_a_sound_file_gets_no_warning(tmp_path, text):
    assert behaviour(tmp_path, text).warnings == ()


def test_a_definition_wins_over_the_word_it_hides(tmp_path):
    agent = Agent(behaviour(tmp_path, "params: {x: 7}\ntrees: {work: {say: '{x}'}}\ntree: work"), Body())
    agent.tick(0)
    assert agent.body.log == ["7"]


def test_a_hosts_word_wins_over_a_built_in_with_a_warning(tmp_path):
    host = Host("own")

    @host.action
    def idle(me):
        return False

    loaded = load(write(tmp_path, "tree: idle"), host)
    assert [warning.code for warning in loaded.warnings] == ["hidden-name"]
    assert Agent(loaded, None).tick(0) is Status.FAILURE


@pytest.mark.parametrize("word", ["count", "age", "ranked", "without", "value_at", "for_each", "wait_for"])
def test_a_word_that_came_after_the_first_release_is_hidden_with_no_warning(tmp_path, word):
    for text in (f"params: {{{word}: 1}}\ntree: {{wait: {word}}}", f"trees: {{{word}: idle}}\ntree: {word}"):
        assert behaviour(tmp_path, text).warnings == ()

    def own(me) -> bool:
        return True

    own.__name__ = word
    for declare, text in (("sense", f"tree: {{check: {word}}}"), ("action", f"tree: {word}")):
        getattr(host := Host("own"), declare)(own)
        assert load(write(tmp_path, text), host).warnings == ()
