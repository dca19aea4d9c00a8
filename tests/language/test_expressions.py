import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from behave_studio import Agent, Host, Status, load
from language_support import Body, Place, agent_of, behaviour, write


def value_of(folder, expression, blank, body=None):
    text = f'memory: {{m: {blank}}}\ntree:\n  set:\n    m: "{expression}"'
    agent = Agent(behaviour(folder, text), body or Body(), strict=True)
    agent.tick(10)
    return agent.memory["m"]


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("1 + 2 * 3 - 4 / 8", 6.5),
        ("10 - 3 - 2", 5),
        ("-(1 + 2) % 5", 2),
        ("2s + 500ms + 2 s + .5", 5),
        ("1 if false else 2 if true else 3", 2),
        ("min(3, 1, 2) + max(1, 5) + abs(-1)", 7),
        ("round(2.5) + round(-0.5) + round(0.26, 1)", 2.3),
        ("clamp(9, 0, 4)", 4),
        ("ramp(3, 2, 6)", 0.25),
        ("ramp(3, 6, 2)", 0.75),
        ("ramp(9, 2, 6) + ramp(0, 2, 6)", 1),
        ("triangle(1, 0, 2, 6) + triangle(5, 0, 2, 6) + triangle(7, 0, 2, 6)", 0.75),
        ("triangle(0, 0, 0, 1)", 1),
        ("blend(1, 10, 3, 20)", 17.5),
        ("blend(0, 10)", 0),
        ("time + dt + state_time", 10),
    ],
)
def test_numbers_work_out_as_written(tmp_path, expression, expected):
    assert value_of(tmp_path, expression, 0) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("not 1 > 2 and true", True),
        ("true or false and false", True),
        ("1 < 2 < 3", True),
        ("1 < 3 < 2", False),
        ("0.1 + 0.2 == 0.3", True),
        ("0.1 + 0.2 > 0.3", False),
        ("mood == 'calm' and 'angry' != mood and mood == calm", True),
        ("spot == none", True),
        ("above(-1) and not above(1)", True),
        ("false and 1 / 0 > 0", False),
        ("True and yes and not no", True),
    ],
)
def test_conditions_work_out_as_written(tmp_path, expression, expected):
    assert value_of(tmp_path, expression, "false") is expected


def test_a_sense_may_be_infinite(tmp_path):
    assert value_of(tmp_path, "min(x + 1, 5)", 0, Body(x=math.inf)) == 5


SUMS = st.recursive(
    st.integers(0, 9).map(str),
    lambda inner: st.tuples(inner, st.sampled_from("+-*"), inner).map(" ".join) | inner.map("(-{})".format),
    max_leaves=12,
)


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(SUMS)
def test_arithmetic_agrees_with_python(tmp_path_factory, expression):
    assert value_of(tmp_path_factory.getbasetemp(), expression, 0) == eval(expression)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("3", 3.0),
        ("'3'", 3.0),
        ("500ms", 0.5),
        ("2 s", 2.0),
        ("yes", True),
        ("False", False),
        ("'no'", "no"),
        ("2026-01-01", "2026-01-01"),
        ("{default: 3, type: text}", "3"),
        ("{default: up, choices: [up, down]}", "up"),
        ("{type: place}", None),
    ],
)
def test_a_default_decides_the_type(tmp_path, written, expected):
    value = agent_of(tmp_path, f"memory:\n  m: {written}\ntree: idle").memory["m"]
    assert (value, type(value)) == (expected, type(expected))


def test_text_is_taken_as_written_with_names_filled_in(tmp_path):
    agent = agent_of(tmp_path, "params: {n: 2}\ntree:\n  say: x + 1 is {n}, {a} {1 + 1} {}")
    agent.tick(0)
    assert agent.body.log == ["x + 1 is 2, false {1 + 1} {}"]


def test_a_choice_is_a_bare_word_and_an_int_argument_truncates(tmp_path):
    agent = agent_of(tmp_path, "tree: [face: down, face: {way: down if a else up, times: 2.9}, face]")
    agent.tick(0)
    assert agent.body.log == [("down", 1), ("up", 2), ("up", 1)]


def test_a_hosts_object_is_stored_compared_and_passed(tmp_path):
    text = """
        memory: {heard: {type: place}}
        tree:
          - set: {heard: "event('noise', 'where')"}
          - check: heard != none and heard == spot
          - go: heard
        """
    agent = agent_of(tmp_path, text)
    agent.body.place = Place("door")
    assert agent.tick(0) is Status.FAILURE
    agent.send("noise", where=Place("door"))
    assert agent.tick(1) is Status.SUCCESS
    assert agent.body.log == [Place("door")]


@pytest.mark.parametrize("reading", ["broken", "broken(1)"])
def test_a_sense_that_raises_is_still_called_once_between_actions(tmp_path, reading):
    host, calls = Host("own"), []

    @host.sense
    def broken(me, amount: float = 0) -> bool:
        calls.append(amount)
        raise OSError("unplugged")

    text = f"tree:\n  selector:\n    - check: {reading}\n    - check: {reading}"
    agent = Agent(load(write(tmp_path, text), host), None)
    assert agent.tick(0) is Status.FAILURE
    assert (len(calls), len(agent.faults)) == (1, 2)
