"""Hosts as programmers write them: what works, and what is refused where it is declared."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial, wraps
from operator import attrgetter
from typing import Annotated, Any, NewType, Protocol, TypedDict, runtime_checkable

import numpy as np
import numpy.typing as npt
import pytest

import language_support as toy
from behave_studio import BehaviourError, Context, Host, Status
from behave_studio.cli.file_check import read_tests
from behave_studio.lab.scenarios.coverage import Coverage
from behave_studio.lab.scenarios.runner import run_scenario
from runtime_support import FAILURE, SUCCESS


@pytest.fixture
def host():
    host = Host("written")
    host.action(toy.say)
    return host


def decorated(function):
    @wraps(function)
    def wrapper(*arguments, **named):
        return function(*arguments, **named)

    return wrapper


async def awaited(me) -> bool:
    return False


async def streamed(me) -> bool:
    yield False


def generated(me) -> bool:
    yield False


def nothing(me) -> None: ...
def named_body(*, me) -> bool: ...
def needs_more(me, extra): ...
def unknown_argument(me, target: "Later") -> bool: ...  # noqa: F821
def unknown_result(me) -> "Later": ...  # noqa: F821
def listed(me) -> set[int]: ...


@pytest.mark.parametrize(
    ("kind", "function", "words"),
    [
        *(
            (kind, function, f"`{function.__name__}` cannot be async")
            for kind in ("sense", "action", "layer", "grid")
            for function in (awaited, streamed)
            if (kind, function) != ("action", awaited)
        ),
        *((kind, generated, "`generated` cannot be a generator") for kind in ("sense", "grid")),
        *((kind, named_body, "`named_body` needs a first") for kind in ("sense", "action", "layer", "grid")),
        *((kind, needs_more, "`needs_more` is given only the") for kind in ("layer", "grid")),
        *((kind, partial(toy.x), "has no name") for kind in ("sense", "action", "layer")),
        ("sense", nothing, "`nothing` must return a value"),
        ("sense", unknown_argument, "`target` of `unknown_argument`.*Later"),
        ("sense", unknown_result, "result of `unknown_result`.*Later"),
        ("sense", listed, "result of `listed`.*class of its own"),
    ],
)
def test_what_cannot_work_is_refused_where_it_is_declared(host, kind, function, words):
    with pytest.raises(TypeError, match=words):
        getattr(host, kind)(function)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("kind", "function"),
    [
        ("sense", awaited),
        ("sense", streamed),
        ("sense", generated),
        ("action", streamed),
    ],
)
def test_what_a_decorator_hides_is_a_fault_and_never_true(make, host, kind, function):
    getattr(host, kind)(decorated(function))
    bot = make(
        f"tree: {{check: {function.__name__}}}" if kind == "sense" else f"tree: {function.__name__}", host
    )
    assert bot.statuses(1) == "F"
    assert "in place of a result" in bot.agent.faults[0].message


def test_a_layer_may_yield_its_pairs(host):
    @host.layer
    def coins(me):
        yield (0, 0), 1

    assert list(host.layers) == ["coins"]


def walk(me):
    try:
        yield
        yield
    finally:
        me.log.append("stopped")
    return False


def handed_on(me):
    return walk(me)


def annotated(me) -> Iterator[None]:
    return walk(me)


def quoted(me) -> "Iterator[None]":
    return walk(me)


@pytest.mark.parametrize("action", [decorated(decorated(walk)), handed_on, annotated])
def test_a_generator_runs_and_is_halted_however_the_action_comes_by_it(make, host, action):
    host.action(action)
    bot = make(f"tree: {action.__name__}", host)
    assert bot.statuses(4) == "RRFR"
    assert (bot.stop(), bot.agent.faults) == (["stopped"], [])


@pytest.mark.parametrize("action", [walk, annotated, quoted])
def test_an_action_known_to_keep_running_is_refused_in_enter(make, host, action):
    host.action(action)
    with pytest.raises(BehaviourError, match=action.__name__):
        make(f"machine: {{states: {{s: {{enter: {action.__name__}}}}}}}", host)


def drained(function):
    @wraps(function)
    def wrapper(me):
        list(function(me))

    return wrapper


@pytest.mark.parametrize(("decorator", "faults"), [(drained, 0), (decorated, 1)])
def test_a_decorated_generator_in_enter_is_warned_of_and_faults_only_if_it_runs_on(
    make, host, decorator, faults
):
    host.action(decorator(walk))
    bot = make("machine: {states: {s: {enter: [walk]}}}", host)
    assert [warning.code for warning in bot.agent.behaviour.warnings] == ["keeps-running"]
    assert (bot.tick(), len(bot.agent.faults)) == (["stopped"], faults)


def test_the_stub_of_a_decorated_generator_succeeds_unless_the_test_says_otherwise(host, tmp_path):
    host.action(drained(walk))
    (tmp_path / "bot.yaml").write_text(
        "machine: {states: {a: {do: walk, transitions: [{on: success, to: b}]}, b: {}}}"
    )
    (file := tmp_path / "bot.test.yaml").write_text(
        "bot: bot.yaml\ntests:\n"
        "  ends: {duration: 1s, expect: {state: b}}\n"
        "  runs on: {duration: 1s, actions: {walk: running}, expect: {state: a}}\n"
    )
    assert [run_scenario(each, 0, Coverage()).failures for each in read_tests(file, host)] == [[], []]


def test_a_sense_that_is_declared_iterable_may_be_a_generator(make, host):
    @host.sense
    def foes(me) -> Iterable:
        yield "wolf"

    @host.action
    def hit(me, targets: Iterable):
        me.log.extend(targets)

    assert make("tree: {hit: foes}", host).tick() == ["wolf"]


def test_a_grid_may_be_a_built_in_that_has_no_signature(host):
    assert host.grid(attrgetter("place")) is host.locate


def test_an_action_that_turns_out_to_keep_running_in_enter_is_halted_with_a_fault(make, host):
    host.action(handed_on)
    bot = make("machine: {states: {s: {enter: [handed_on, {say: never}]}}}", host)
    assert bot.tick() == ["stopped"]
    assert "`handed_on` failed" in bot.agent.faults[0].message


@pytest.mark.parametrize(
    ("yielded", "statuses", "faults"),
    [
        (Status.FAILURE, "RFRF", 0),
        (Status.SUCCESS, "RSRS", 0),
        (Status.INVALID, "RFRF", 1),
        *((other, "RRRS", 0) for other in (Status.RUNNING, None, False, np.zeros(2))),
    ],
)
def test_yielding_a_finished_status_ends_the_action_and_cleans_up(make, host, yielded, statuses, faults):
    cleaned = []

    @host.action
    def act(me):
        try:
            yield
            yield yielded
            yield
        finally:
            cleaned.append(True)

    bot = make("tree: act", host)
    assert (bot.statuses(4), len(bot.agent.faults)) == (statuses, faults)
    assert len(cleaned) == 4 - statuses.count("R")


@pytest.mark.parametrize(("value", "status"), [(np.True_, SUCCESS), (np.False_, FAILURE)])
@pytest.mark.parametrize("node", ["at_once", "at_last", "{check: seen}", "{check: flag}", "{check: heard}"])
def test_numpys_booleans_are_booleans_everywhere(make, host, node, value, status):
    host.event("noise", loud=bool)

    @host.action
    def at_once(me):
        return value

    @host.action
    def at_last(me):
        return value
        yield

    @host.sense
    def seen(me) -> np.bool_:
        return value

    names = "memory: {flag: false}\nterms: {heard: \"event('noise', 'loud')\"}"
    bot = make(f"{names}\ntree: {node}", host, strict=True)
    bot.agent.memory["flag"] = value
    bot.agent.send("noise", loud=value)
    bot.tick()
    assert bot.status is status


@pytest.mark.parametrize("annotation", [np.ndarray, np.ndarray | None, npt.NDArray[np.float64]])
@pytest.mark.parametrize(
    ("here", "there", "is_same"),
    [
        (np.zeros(2), None, False),
        (None, None, True),
        (np.zeros(2), np.zeros(2), True),
        (np.zeros(2), np.arange(2), False),
        (np.zeros(2), np.zeros(3), False),
        (np.zeros(2), np.zeros(1), False),
    ],
)
def test_arrays_compare_with_none_and_with_each_other(make, host, annotation, here, there, is_same):
    @host.sense
    def spot(me) -> annotation:
        return here

    @host.sense
    def goal(me) -> annotation:
        return there

    expected = {"spot == none": here is None, "none != spot": here is not None}
    for condition, holds in (expected | {"spot == goal": is_same, "goal != spot": not is_same}).items():
        assert make(f"tree: {{check: {condition}}}", host, strict=True).statuses(1) == "FS"[holds]


class Target(Protocol):
    name: str

    def hit(self) -> None: ...


@runtime_checkable
class Checkable(Protocol):
    name: str


class Entry(TypedDict):
    name: str


@dataclass
class Crate:
    name: str

    def hit(self): ...


@pytest.mark.parametrize(
    ("annotation", "name", "value"),
    [
        (Target, "target", Crate("box")),
        (Target | None, "target", Crate("box")),
        (Checkable, "checkable", Crate("box")),
        (NewType("Prize", Crate), "prize", Crate("box")),
        (NewType("Cell", tuple[int, int]), "cell", (1, 2)),
        (Entry, "entry", {"name": "box"}),
        (Any, "any", Crate("box")),
    ],
)
def test_a_type_of_the_hosts_own_passes_from_a_sense_through_memory(make, host, annotation, name, value):
    @host.sense
    def found(me) -> annotation:
        return value

    @host.action
    def take(me, thing: annotation):
        me.log.append(thing)

    text = f"memory: {{kept: {{type: {name}}}}}\ntree: [{{set: {{kept: found}}}}, {{take: kept}}]"
    assert make(text, host, strict=True).tick() == [value]


def test_a_protocol_takes_a_class_that_has_its_members_and_no_other(make, host):
    @host.sense
    def crate(me) -> Crate:
        return Crate("box")

    @host.sense
    def place(me) -> toy.Place: ...

    @host.action
    def strike(me, target: Target):
        me.log.append(target.name)

    bot = make("memory: {kept: {type: target}}\ntree: {strike: crate}", host)
    assert bot.tick() == ["box"]
    with pytest.raises(TypeError, match="expected a target"):
        bot.agent.memory["kept"] = object()
    with pytest.raises(BehaviourError, match="wrong-type"):
        make("tree: {strike: place}", host)


@pytest.mark.parametrize(
    ("annotation", "given"),
    [
        (NewType("Metres", float), 3.5),
        (NewType("Id", NewType("Count", int)) | None, 3),
        (Annotated[int, "Steps."] | None, 3),
        (np.float32, 3.5),
        (np.int64, 3),
    ],
)
def test_another_name_for_a_number_is_a_number(make, host, annotation, given):
    @host.sense
    def size(me) -> annotation:
        return np.int64(3)

    @host.action
    def use(me, amount: annotation):
        me.log.append(amount)

    assert make("tree: {use: size + 0.5}", host, strict=True).tick() == [given]


def test_annotations_that_are_not_needed_may_name_what_is_not_defined_yet(make, host):
    @host.sense
    def near(me: "Later", reach: "float") -> "bool":  # noqa: F821
        return reach > 1

    @host.action
    def wave(me: "Later", context: "Context | None" = None) -> "Steps":  # noqa: F821
        me.log.append(context.time)

    assert make("tree: {wave: , when: near(2)}", host, strict=True).tick() == [0]
