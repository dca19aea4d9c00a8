"""A scripted test: a host whose senses and actions are stubs, and the steps that set them."""

from collections.abc import Callable, Generator, Iterator, Mapping
from copy import copy
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import partial
from typing import Any, TypeVar

from behave_studio.host import Host
from behave_studio.lab.scenarios.file_format import Case, Ending, Step, Stub
from behave_studio.lab.scenarios.file_place import FilePlace
from behave_studio.lab.scenarios.scenario import Script, ScriptStep
from behave_studio.lab.scenarios.things import NotScriptedError, tile_of_stub
from behave_studio.language.expressions.templates import TOLERANCE
from behave_studio.language.numbers import show
from behave_studio.language.program import Behaviour, Variable
from behave_studio.language.yaml.values import Entries
from behave_studio.spatial.grid import Grid
from behave_studio.vocabulary import NONE, Word

ActionResult = TypeVar("ActionResult", Stub, Ending)

_SUCCEEDS = Stub()
_KEEPS_RUNNING = Stub(result="running")


class _ByArgument(dict[str, Any]):
    """What a sense says for each value of its first argument."""


@dataclass
class StubBody:
    """The body in a scripted test."""

    time: float = 0.0
    senses: dict[str, Any] = field(default_factory=dict)
    actions: dict[str, Stub] = field(default_factory=dict)
    endings: dict[str, Ending] = field(default_factory=dict)
    """For this decision only."""


def with_stubs(host: Host) -> Host:
    """The same words, with none of the game's code behind them. Maps lie on one empty tile."""

    def stubbed(word: Word, stub: Callable[..., Any]) -> Word:
        return replace(word, function=partial(stub, word), context_parameter=None, runs_as="call")

    stub_host = copy(host)
    stub_host.senses = {name: stubbed(word, _sense) for name, word in host.senses.items()}
    stub_host.actions = {name: stubbed(word, _action_stub(word)) for name, word in host.actions.items()}
    stub_host.layers = {name: replace(word, function=lambda me: {}) for name, word in host.layers.items()}
    stub_host.locate = (lambda me: (Grid(1, 1), (0, 0))) if host.locate else None
    stub_host.declared_types = {
        name: replace(each, tile=tile_of_stub if each.tile else None)
        for name, each in host.declared_types.items()
    }
    return stub_host


def _sense(word: Word, me: StubBody, /, **arguments: Any) -> Any:
    name = word.name
    if name not in me.senses:
        raise NotScriptedError(f"the test does not say what `{name}` is: add it to `senses`")
    if not isinstance(scripted := me.senses[name], _ByArgument):
        return scripted
    first = arguments.get(word.parameters[0].name, word.parameters[0].default)
    if (key := first.name.lower() if isinstance(first, Enum) else show(first)) not in scripted:
        raise NotScriptedError(f"the test does not say what `{name}` is for `{key}`")
    return scripted[key]


def _action_stub(word: Word) -> Callable[..., Any]:
    if word.keeps_running:
        return partial(_lasting, _KEEPS_RUNNING)
    return partial(_lasting, _SUCCEEDS) if word.wraps_generator else _instant


def _instant(word: Word, me: StubBody, /, **arguments: Any) -> Any:
    return _outcome(me.actions.get(word.name, _SUCCEEDS))


def _outcome(stub: Stub | Ending) -> Any:
    return stub.result == "success" and (stub.gives is None or stub.gives)


def _lasting(default: Stub, word: Word, me: StubBody, /, **arguments: Any) -> Generator[None, None, Any]:
    began = me.time
    while True:
        stub = me.actions.get(word.name, default)
        if stub.result != "running" and me.time >= began + stub.takes - TOLERANCE:
            return _outcome(stub)
        yield
        if ending := me.endings.get(word.name):
            return _outcome(ending)


def read_script(case: Case, place: FilePlace, bot: Behaviour) -> Script:
    steps = [_script_step(0.0, case, place, bot)]
    for index, step in enumerate(case.steps):
        written = place["steps"][index]
        if index and step.at <= steps[-1].time:
            help = "`at` counts from the start of the test"
            written["at"].error("wrong-value", "each step must come later than the one before", help)
        steps.append(read_step(step, written, bot))
    return Script(tuple(steps), case.tick, place.things)


def read_step(step: Step, place: FilePlace, bot: Behaviour) -> ScriptStep:
    events = tuple(_events(step, place["send"], bot))
    endings = _results(step.finish, place["finish"], bot)
    return _script_step(step.at, step, place, bot)._replace(events=events, endings=endings)


def _results(given: Mapping[str, ActionResult], place: FilePlace, bot: Behaviour) -> dict[str, ActionResult]:
    results = dict(given)
    for name, outcome in given.items():
        written = place[name]
        if not written.knows("action", name, bot.host.actions, is_key=True):
            continue
        lasts = not isinstance(outcome, Stub) or outcome.takes or outcome.result == "running"
        if lasts and ends_at_once(bot.host.actions[name]):
            written.error("wrong-value", f"`{name}` always ends at once, so it cannot keep running")
        if "gives" in outcome.model_fields_set:
            gives = _given(bot.host.actions[name], written["gives"], bot)
            results[name] = outcome.model_copy(update={"gives": gives})
    return results


def _script_step(time: float, given: Case | Step, place: FilePlace, bot: Behaviour) -> ScriptStep:
    actions = _results(given.actions, place["actions"], bot)
    senses = {
        name: _sense_value(bot.host.senses[name], place["senses"][name], bot)
        for name in given.senses
        if place["senses"][name].knows("sense", name, bot.host.senses, is_key=True)
    }
    team, written = given.teammates, place["teammates"]
    for token in team.hold:
        written["hold"][token].knows("token", token, bot.token_names, is_key=True)
    shared = {key.name: key for key in bot.shared_keys}
    writes = written["write"].values("shared memory key", shared, bot) if team.write else {}
    return ScriptStep(time, senses, actions, team.hold, writes, fields=place.things.take_changes())


def _given(action: Word, place: FilePlace, bot: Behaviour) -> Any:
    if action.returns is NONE:
        place.error("no-value", f"`{action.name}` gives no value")
        return None
    return place.read(Variable("gives", action.returns, None, place.value.span), bot)


def _sense_value(word: Word, place: FilePlace, bot: Behaviour) -> Any:
    result = Variable(word.name, word.returns, None, place.value.span)
    if word.parameters and isinstance(place.value, Entries):
        return _ByArgument({key: place[key].read(result, bot) for key in place.value.values})
    return place.read(result, bot)


def ends_at_once(action: Word) -> bool:
    return not (action.keeps_running or action.wraps_generator)


def _events(step: Step, place: FilePlace, bot: Behaviour) -> Iterator[tuple[str, Mapping[str, Any]]]:
    for index, events in enumerate(step.send):
        for name in events:
            written = place[index][name]
            if written.knows("event", name, bot.events, is_key=True):
                types = {parameter.name: parameter.type for parameter in bot.events[name].parameters}
                yield name, written.values("field", types, bot)
