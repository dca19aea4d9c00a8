import ast
import inspect
from itertools import islice
from pathlib import Path
from random import Random

import pytest

import behave_ants
import behave_bomberman
from behave_studio.runtime.copying.generators import NotCopyableError, PausePoint, check_pause
from behave_studio.runtime.copying.pickling import pickled


def copy_of(value):
    return pickled(value).copy()


def countdown(left):
    while left:
        yield left
        left -= 1
    return "gone"


def winding(seen):
    seen.append("once")
    turn = 0
    while (turn := turn + 1) < 7:
        if turn == 2:
            yield "skips"
            continue
        elif turn % 3 == 0:
            seen.append(turn)
            answer = yield from countdown(turn // 3)
            yield answer
        else:
            try:
                yield [turn * each for each in range(2)]
            finally:
                seen.append("tidied")
    else:
        yield tuple(seen)
    return (yield from countdown(2))


def test_a_copy_goes_on_from_each_yield_as_the_original_does_and_so_does_a_copy_of_that():
    whole = list(winding([]))
    for taken in range(1, len(whole) + 1):
        original = winding([])
        list(islice(original, taken))
        assert list(copy_of(copy_of(original))) == whole[taken:]
        second = copy_of(original)
        if list(islice(second, 1)):
            assert list(copy_of(second)) == whole[taken + 1 :]
        assert list(original) == whole[taken:]


def holding(seen, name, inner=None):
    try:
        if inner:
            yield from holding(seen, inner)
        yield
    finally:
        seen.append(name)


def test_a_copy_that_is_halted_before_its_next_step_cleans_up():
    next(original := holding(seen := [], "outer", "inner"))
    copied_seen, copied = copy_of(copy_of((seen, original)))
    assert copied_seen == []
    copied.close()
    assert (copied_seen, seen) == (["inner", "outer"], [])


class Walker:
    def __init__(self):
        self.__left, self.has_tidied = 3, False

    def walk(self):
        try:
            while self.__left:
                self.__left -= 1
                yield self.__left
            yield from iter("ab")
        finally:
            self.has_tidied = True


@pytest.mark.parametrize("taken", [1, 4])
def test_a_method_that_its_own_object_holds_is_copied_once_with_its_private_names(taken):
    walker = Walker()
    walker.steps = walker.walk()
    list(islice(walker.steps, taken))
    steps, copied = copy_of((walker.steps, walker))
    assert (copied.steps, copied.has_tidied) == (steps, False)
    assert list(steps) == list(walker.steps) == [2, 1, 0, "a", "b"][taken:]


def along_a_tuple():
    yield from (1, 2, 3)


def test_a_place_in_a_sequence_is_copied_or_else_refused_by_a_python_that_hides_it():
    next(steps := along_a_tuple())
    if isinstance(steps.gi_yieldfrom, tuple):
        with pytest.raises(NotCopyableError, match="`along_a_tuple` has `yield from` on a tuple"):
            copy_of(steps)
    else:
        assert list(copy_of(steps)) == [2, 3]


def test_a_lambda_that_has_bound_an_object_is_refused_since_the_copy_would_change_the_original():
    with pytest.raises(NotCopyableError, match="uses an outer function's variables"):
        copy_of(lambda walker=Walker(): walker.walk())  # noqa: B008


def test_a_random_stream_goes_on_alike():
    (random := Random(1)).gauss()
    copied = copy_of(random)
    assert [copied.gauss() for _ in range(700)] == [random.gauss() for _ in range(700)]


def in_a_for_loop():
    for step in range(3):  # noqa: UP028
        yield step


def inside_an_expression():
    print(1, (yield))


@pytest.mark.parametrize("function", [in_a_for_loop, inside_an_expression])
def test_a_yield_that_keeps_a_value_in_no_variable_is_refused_with_its_place(function):
    next(generator := function())
    with pytest.raises(
        NotCopyableError, match=rf"`{function.__name__}`, at .*generators.py:\d+: its `yield`"
    ):
        copy_of(generator)


def test_a_function_whose_file_has_changed_is_refused(tmp_path):
    (file := tmp_path / "walks.py").write_text("def walk():\n    yield\n    yield 2\n")
    exec(compile(file.read_text().replace("2", "1"), str(file), "exec"), module := {})
    next(generator := module["walk"]())
    with pytest.raises(NotCopyableError, match="its source is not at hand"):
        copy_of(generator)


@pytest.mark.parametrize("host", [behave_bomberman.host, behave_ants.host], ids=lambda host: host.name)
def test_every_bundled_action_can_be_copied_at_each_of_its_yields(host):
    assert not [word.name for word in host.actions.values() if word.runs_as == "task"]
    functions = [
        word.function for word in host.actions.values() if inspect.isgeneratorfunction(word.function)
    ]
    assert functions
    for code in (function.__code__ for function in functions):
        module = ast.parse(Path(code.co_filename).read_text(encoding="utf-8"))
        (written,) = (each for each in module.body if getattr(each, "name", "") == code.co_name)
        for node in ast.walk(written):
            if isinstance(node, ast.Yield | ast.YieldFrom):
                check_pause(PausePoint(code, node.lineno))
