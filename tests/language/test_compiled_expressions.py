"""Expressions become Python functions: long and nested ones keep their values, and text stays text."""

import json
import operator
from random import Random

import pytest

from behave_studio import Agent, Context, Host, load
from behave_studio.runtime.probe import Probe
from language_support import write

host = Host("compiled")
OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul}


@host.sense
def digits(
    me, context: Context, a: int, b: int, c: int, d: int, e: int, f: int, g: int, h: int, key: int = 0
) -> int:
    me.append(context.time)
    return int("".join(map(str, (a, b, c, d, e, f, g, h, key))))


@host.sense
def doubled(me, x: float) -> float:
    return 2 * x


@pytest.fixture(params=["untraced", "traced"])
def value_of(request, tmp_path):
    def value_of(expression, initial=0, body=None):
        text = json.dumps({"memory": {"out": initial}, "tree": {"set": {"out": expression}}})
        agent = Agent(load(write(tmp_path, text), host), body, strict=True)
        if request.param == "traced":
            Probe(agent).attach(lambda frame: None)
        agent.tick(0)
        return agent.memory["out"]

    return value_of


def random_sum(random, depth):
    if not depth:
        number = random.randint(0, 3)
        return str(number), number
    (a, x), (b, y), (c, z) = (random_sum(random, random.randrange(depth)) for _ in range(3))
    symbol = random.choice(list(OPERATORS))
    apply = OPERATORS[symbol]
    return random.choice(
        [
            (f"({a} {symbol} {b} {symbol} {c})", apply(apply(x, y), z)),
            (f"min({a}, {b}, {c})", min(x, y, z)),
            (f"(doubled({a}) - doubled({b}))", 2 * x - 2 * y),
            (f"(1 if {a} <= {b} < {c} else 2)", 1 if x <= y < z else 2),
            (f"({c} if {a} == {b} else 3)", z if x == y else 3),
        ]
    )


def test_nested_operations_do_not_disturb_each_other(value_of):
    for seed in range(60):
        text, expected = random_sum(Random(seed), 5)
        assert value_of(text) == expected, text


def test_the_longest_sum_has_its_value(value_of):
    assert value_of("+".join("1" * 999)) == 999


EXTREMES = {
    "calls": ("doubled(" * 57 + "1" + ")" * 57, 2**57),
    "brackets": ("(" * 57 + "1" + " + 1)" * 57, 58),
    "signs": ("-" * 57 + "doubled(1)", -2),
    "choices": ("0 if false else " * 57 + "1", 1),
    "arguments": (f"min({','.join('1' * 990)})", 1),
    "comparisons": (f"1 if {'<='.join('1' * 660)} else 0", 1),
}


@pytest.mark.parametrize("shape", EXTREMES)
def test_an_expression_as_deep_or_wide_as_may_be_has_its_value(value_of, shape):
    text, expected = EXTREMES[shape]
    assert value_of(text) == expected


def test_a_sense_gets_each_of_many_arguments_and_is_called_once(value_of):
    call, calls = "digits(1, 2, 3, 4, 5, 6, 7, 8, doubled(4))", []
    assert value_of(f"{call} + {call}", body=calls) == 2 * 123456788
    assert calls == [0]


@pytest.mark.parametrize("text", ["{0} {1}", "') or scope or ('", '"""', "\\", "{{}} run LEFT"])
def test_text_that_looks_like_python_stays_text(value_of, text):
    assert value_of(text + " {time}", initial="nothing") == text + " 0"
