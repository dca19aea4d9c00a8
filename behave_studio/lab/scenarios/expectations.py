"""Reads an `expect` list, checking each name in it against the bot and the game."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from behave_studio.lab.scenarios.file_format import BARE_VERBS, Expect
from behave_studio.lab.scenarios.file_place import FilePlace
from behave_studio.lab.scenarios.scenario import Expectation, GamePosition, ScenarioBot, names_of
from behave_studio.lab.scenarios.things import ScriptedThings
from behave_studio.language.diagnostics import BehaviourError
from behave_studio.language.loader import load_expression
from behave_studio.language.program import Behaviour, Expression, Node, walk
from behave_studio.language.yaml.values import Scalar
from behave_studio.runtime.shortening import LONGEST_VALUE, frame_value
from behave_studio.runtime.trace.query_tables import MOST_ROWS
from behave_studio.vocabulary import BOOLEAN

_MODIFIERS = ("after", "within", "at", "seat")
_VERBS = tuple(key for key in Expect.model_fields if key not in _MODIFIERS)
_OF_A_MOMENT = ("state", "running", "holds", "memory", "chooses", "counters")
_OF_THE_GAME = (*BARE_VERBS, "happens", "never_happens", "counters")


@dataclass(frozen=True)
class ExpectationReader:
    bots: Mapping[int, ScenarioBot]
    board: GamePosition | None

    def read(
        self,
        listed: Sequence[Expect],
        place: FilePlace,
        step: float | None = None,
        until: float | None = None,
    ) -> Iterator[Expectation]:
        """For a script's step: times count from `step`, and a period with no end stops at `until`."""
        for index, expect in enumerate(listed):
            verbs = [verb for verb in _VERBS if verb in expect.model_fields_set]
            if not verbs:
                place[index].error(
                    "no-expectation", "this expects nothing", f"add one of {', '.join(_VERBS)}"
                )
            for verb in verbs:
                if self._applies(verb, expect, place[index]):
                    start, end = _period(verb, expect, place[index], step, until)
                    bare = Expectation(verb, place[index][verb].key, self._seat(expect), start, end)
                    yield from self._with_subjects(bare, expect, place[index][verb])

    def _seat(self, expect: Expect) -> int:
        if expect.seat is not None:
            return expect.seat - 1
        return self.board.tested_seat if self.board else 0

    def _applies(self, verb: str, expect: Expect, place: FilePlace) -> bool:
        if verb in _OF_THE_GAME and self.board is None:
            place[verb].error("needs-position", f"`{verb}` needs a game", "give the test a `position`")
        elif self._seat(expect) >= (self.board.seats if self.board else 1):
            place["seat"].error("wrong-value", f"there is no seat {expect.seat}")
        elif verb not in _OF_THE_GAME and self._seat(expect) not in self.bots:
            place["seat"].error("wrong-value", f"no bot plays seat {expect.seat}", "add one to `others`")
        else:
            return True
        return False

    def _with_subjects(self, bare: Expectation, expect: Expect, place: FilePlace) -> Iterator[Expectation]:
        verb, written = bare.verb, getattr(expect, bare.verb)
        if verb in BARE_VERBS:
            yield bare
        elif not written:
            place.error("no-expectation", f"`{verb}` is empty")
        elif verb in _OF_THE_GAME:
            yield from self._about_the_game(bare, expect, place)
        elif verb == "memory":
            bot = self.bots[bare.seat].behaviour
            place = replace(place, things=ScriptedThings())  # an expectation is no part of the script
            for name, value in place.values("memory key", bot.definitions.memory, bot).items():
                wanted = frame_value(bot.host, value, LONGEST_VALUE)
                yield replace(bare, span=place[name].key, name=name, wanted=wanted)
        elif verb == "chooses":
            known = self.bots[bare.seat].behaviour.definitions.queries
            for name, choice in expect.chooses.items():
                if isinstance(choice, list) and len(choice) > MOST_ROWS:
                    place[name].error("limit", f"a ranking may list at most {MOST_ROWS} things")
                elif place[name].knows("query", name, known, is_key=True):
                    yield replace(
                        bare, span=place[name].key, name=name, wanted="none" if choice is None else choice
                    )
        elif verb in ("tells_team", "never_tells_team"):
            bot = self.bots[bare.seat].behaviour
            for name in written:
                if place[name].knows("event", name, bot.events, is_key=True):
                    types = {field.name: field.type for field in bot.events[name].parameters}
                    fields = place[name].values("field", types, bot)
                    wanted = {key: frame_value(bot.host, value) for key, value in fields.items()}
                    yield replace(bare, name=name, wanted=wanted)
        elif verb in ("holds", "eventually", "always"):
            yield replace(bare, expression=_condition(self.bots[bare.seat].behaviour, place))
        else:
            bot = self.bots[bare.seat].behaviour
            if verb in ("state", "enters", "never_enters"):
                place.knows("state", written, bot.state_names())
            else:
                place.knows("action, tree or named node", written, _node_names(bot))
            yield replace(bare, name=written)

    def _about_the_game(self, bare: Expectation, expect: Expect, place: FilePlace) -> Iterator[Expectation]:
        assert self.board is not None
        game = self.board.game
        if bare.verb != "counters":
            place.knows("happening", name := getattr(expect, bare.verb), game.happenings)
            yield replace(bare, name=name)
            return
        known = game.position(self.board.position, 0).counters()[bare.seat]
        for name, bounds in expect.counters.items():
            place[name].knows("counter", name, known, is_key=True)
            if bounds.at_least is None and bounds.at_most is None:
                place[name].error("no-expectation", f"`{name}` needs a number, `at_least` or `at_most`")
            yield replace(bare, span=place[name].key, name=name, wanted=bounds)


def _period(
    verb: str, expect: Expect, place: FilePlace, step: float | None, until: float | None
) -> tuple[float, float | None]:
    origin, own = step or 0.0, getattr(expect, verb) if verb in BARE_VERBS else None
    allowed = ["at"] if verb in _OF_A_MOMENT else [] if verb == "survives" else ["after", "within"]
    for key in ("after", "within", "at"):
        if key in expect.model_fields_set and key not in allowed:
            help = (
                f"use {' or '.join(f'`{each}`' for each in allowed)}" if allowed else "write `survives: 5s`"
            )
            place[key].error("wrong-key", f"`{key}` does not go with `{verb}`", help)
        elif key in expect.model_fields_set and getattr(expect, key) is None:
            place[key].error("wrong-value", f"`{key}` needs a time, such as 2s")
    if verb in _OF_A_MOMENT:
        return 0.0, step if expect.at is None else origin + expect.at
    if own is not None and expect.within is not None:
        place["within"].error("wrong-key", f"`{verb}` already has a time")
    start, within = origin + (expect.after or 0), expect.within if own is None else own
    end = until if within is None else origin + within
    if end is not None and end < start:
        place["after"].error("wrong-value", "`after` is past the end of the time that this looks at")
    return start, end


def _node_names(bot: Behaviour) -> set[str]:
    """Includes all the host's actions, so that `never_runs` can name one that the bot does not use."""
    nodes = (part for part in (walk(bot.root) if bot.root else ()) if isinstance(part, Node))
    return set(bot.host.actions).union(*map(names_of, nodes))


def _condition(bot: Behaviour, place: FilePlace) -> Expression | None:
    written = place.value
    assert isinstance(written, Scalar)
    try:
        return load_expression(bot, written.text, BOOLEAN)
    except BehaviourError as error:
        lines = written.text.split("\n")
        for found in error.diagnostics:
            offset = sum(len(line) + 1 for line in lines[: found.line - 1]) + found.column - 1
            place.report.error(written.part(offset, found.length), found.code, found.message, found.help)
        return None
