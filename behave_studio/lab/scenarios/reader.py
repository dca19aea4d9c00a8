"""From a `*.test.yaml` file to checked Scenarios."""

import os
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import reduce
from pathlib import Path
from typing import Any

from behave_studio import registry
from behave_studio.explain.naming import family_of
from behave_studio.file_names import is_yaml_name, split_preset
from behave_studio.host import Host
from behave_studio.lab.scenarios.expectations import ExpectationReader
from behave_studio.lab.scenarios.file_format import (
    LONGEST_TEST,
    NOBODY,
    BotSetup,
    Case,
    OtherSetup,
    ScenarioFile,
)
from behave_studio.lab.scenarios.file_place import FilePlace
from behave_studio.lab.scenarios.packing import Moves, unpack_moves, unpack_saved
from behave_studio.lab.scenarios.scenario import (
    Expectation,
    GamePosition,
    Scenario,
    ScenarioBot,
    Script,
    seats_in,
)
from behave_studio.lab.scenarios.stubs import read_script, with_stubs
from behave_studio.lab.scenarios.things import ScriptedThings
from behave_studio.language.data import read_data
from behave_studio.language.diagnostics import BehaviourError, Report
from behave_studio.language.expressions.templates import TOLERANCE
from behave_studio.language.loader import load
from behave_studio.language.program import Behaviour, Node, why_unplayable
from behave_studio.language.storage.reading import (
    is_readable_file,
    may_read,
    read_source,
    readable_yaml_files,
)
from behave_studio.language.yaml.values import Scalar
from behave_studio.match.game import PositionError, WrongCallError
from behave_studio.match.hosts import game_of
from behave_studio.runtime.machine.routes import innermost_together

_USUAL_DURATION = 10.0
_JUST_BEFORE = 1e-6
_BOARD_KEYS = ("others", "seat", "actor", "saved")
_SCRIPT_KEYS = ("senses", "actions", "teammates", "steps", "tick")


def read_scenarios(file: Path, host: Host | None, host_of: Callable[[Path | None], Host]) -> list[Scenario]:
    """Raises BehaviourError with every mistake, the bots' included.

    With no `host` here or in the file, `host_of` is asked, with the first bot that is a file.
    """
    document = read_data(read_source(file), ScenarioFile)
    model, report = document.value, Report()
    top = FilePlace(document.top, report, document.top.span)
    if not model.tests:
        top["tests"].error("no-expectation", "there are no tests")
    if model.host and top["host"].knows("host", model.host, [host.name] if host else registry.host_names()):
        host = host or registry.installed_host(model.host)
    report.raise_errors()
    bots = (model.bot, *(case.bot for case in model.tests.values()))
    paths = (file.parent / split_preset(bot)[0] for bot in bots)
    reader = _ScenarioReader(
        file.parent, host or host_of(next(filter(is_readable_file, paths), None)), model, top
    )
    scenarios = [reader.scenario(name, case, top["tests"][name]) for name, case in model.tests.items()]
    report.raise_errors()
    return [scenario for scenario in scenarios if scenario]


class _ScenarioReader:
    def __init__(self, folder: Path, host: Host, model: ScenarioFile, top: FilePlace) -> None:
        self.folder, self.host, self.model, self.top = folder, host, model, top
        self.stubbed = with_stubs(host)
        self.loaded: dict[tuple[Path, Host], Behaviour | None] = {}
        if model.bot:
            self.behaviour(model.bot, top["bot"], host)

    def scenario(self, name: str, case: Case, place: FilePlace) -> Scenario | None:
        place = replace(place, things=ScriptedThings())
        is_scripted = "position" not in case.model_fields_set
        _check_keys(case, place, is_scripted)
        host = self.stubbed if is_scripted else self.host
        board = None if is_scripted else self.board(case, place)
        own = 0 if is_scripted else case.seat - 1
        players: dict[int, tuple[BotSetup, FilePlace]] = {own: (case, place)}
        for index, other in enumerate(case.others):
            seat, at = index + (index >= own), place["others"][index]
            if other.moves and board:
                board.moves[seat] = _moves(other, at)
            elif not other.moves and not self.is_nobody(other):
                players[seat] = other, at
        bots = {
            seat: bot for seat, (each, at) in players.items() if (bot := self.scenario_bot(each, at, host))
        }
        if len(bots) < len(players) or not (is_scripted or board):
            return None
        reader = ExpectationReader(bots, board)
        expectations = list(reader.read(case.expect, place["expect"]))
        for index, step in enumerate(case.steps):
            ends = [
                later.at - _JUST_BEFORE for later in case.steps[index + 1 : index + 2] if later.at > step.at
            ]
            expectations += reader.read(step.expect, place["steps"][index]["expect"], step.at, *ends)
        setting: GamePosition | Script = board or read_script(case, place, bots[0].behaviour)
        duration = _duration(case, place, expectations)
        return Scenario(name, place.key, bots, setting, duration, case.seeds, tuple(expectations))

    def scenario_bot(self, player: BotSetup, place: FilePlace, host: Host) -> ScenarioBot | None:
        bot, written = player.bot, place["bot"]
        if "bot" not in player.model_fields_set:
            if not (isinstance(player, Case) and self.model.bot):
                place.error("missing-key", "this needs a `bot`")
                return None
            bot, written = self.model.bot, self.top["bot"]
        behaviour = self.behaviour(bot, written, host)
        if behaviour is None:
            return None
        params, memory = (
            place[key].values(kind, getattr(behaviour.definitions, key), behaviour)
            if getattr(player, key)
            else {}
            for key, kind in (("params", "param"), ("memory", "memory key"))
        )
        _check_states(player.state, place["state"], behaviour)
        return ScenarioBot(behaviour, split_preset(bot)[1], params, memory, tuple(player.state))

    def is_nobody(self, other: OtherSetup) -> bool:
        """A bot that has that name still plays."""
        is_taken = NOBODY in registry.bundled_behaviours(self.host) or (self.folder / NOBODY).is_file()
        return other.bot == NOBODY and other.model_fields_set == {"bot"} and not is_taken

    def behaviour(self, bot: str, place: FilePlace, host: Host) -> Behaviour | None:
        name, preset = split_preset(bot)
        bundled = registry.bundled_behaviours(host)
        path = bundled.get(name, self.folder / name)
        in_bundle = host.behaviours and host.behaviours / f"{name}.yaml"  # such as `examples/hasty`
        path = next(filter(is_readable_file, [path, in_bundle or path]), path)
        if is_yaml_name(path) and not may_read(path):
            place.report.error(
                place.value.span, "unreadable-file", f"`{name}` is not one of the opened folder's own files"
            )
            return None
        if not is_readable_file(path):
            nearby = (os.path.relpath(file, self.folder) for file in self._files_near(path))
            place.knows("file or bundled bot", name, {*bundled, *nearby} - {name})
            return None
        path = path.resolve()  # so that a bot has one coverage, by whichever link it is named
        if (path, host) not in self.loaded:
            try:
                self.loaded[path, host] = load(path, host)
            except BehaviourError as error:
                self.loaded[path, host] = None
                for found in error.diagnostics:
                    place.report.add(found)
        behaviour = self.loaded[path, host]
        if behaviour and (obstacle := why_unplayable(behaviour, preset)):
            place.report.error(place.value.span, obstacle.code, obstacle.message, obstacle.help)
            return None
        return behaviour

    def _files_near(self, path: Path) -> list[Path]:
        folders = filter(os.path.isdir, (path.parent, self.folder, self.folder.parent))
        return [file for folder in folders for file in readable_yaml_files(folder)]

    def board(self, case: Case, place: FilePlace) -> GamePosition | None:
        position: Mapping[str, object] = case.position or {}
        try:
            game = game_of(self.host)
            world = game.position(position, 0)
        except PositionError as error:
            _report_position(error, place["position"])
        except WrongCallError as error:
            place["position"].error("unplayable", str(error))
        else:
            seats = seats_in(world)
            own = [actor.id for actor in world.actors() if actor.seat == case.seat - 1]
            if len(case.others) >= seats:
                message = f"there are {len(case.others) + 1} bots, but the position seats {seats}"
                place["others"].error("too-many-bots", message)
            elif case.seat > seats:
                place["seat"].error("wrong-value", f"there is no seat {case.seat}")
            elif case.actor not in (None, *own):
                place["actor"].error("wrong-value", f"seat {case.seat} has no actor {case.actor}")
            else:
                return GamePosition(game, position, seats, case.seat - 1, case.actor, _saved(case, place), {})
        return None


def _check_keys(case: Case, place: FilePlace, is_scripted: bool) -> None:
    for key in case.model_fields_set.intersection(_BOARD_KEYS if is_scripted else _SCRIPT_KEYS):
        place[key].error("wrong-key", f"`{key}` is for a test with {'a' if is_scripted else 'no'} `position`")
    if not case.expect and not any(step.expect for step in case.steps):
        place.error("no-expectation", "this test expects nothing, so it cannot fail", "add `expect`")


def _check_states(names: list[str], place: FilePlace, bot: Behaviour) -> None:
    known = [name for index, name in enumerate(names) if place[index].knows("state", name, bot.state_names())]
    for top in (part.chart for part in family_of(bot).parts if isinstance(part, Node) and part.chart):
        wanted = [state for state in top.walk() if state.name in known]
        together = {state for each in innermost_together(wanted) for state in each.lineage}
        if clash := next((state for state in wanted if state not in together), None):
            place.error("wrong-value", f"`{clash.name}` cannot be active along with `{wanted[0].name}`")


def _saved(case: Case, place: FilePlace) -> dict[int, dict[str, Any]]:
    try:
        return unpack_saved(case.saved) if case.saved else {}
    except ValueError:
        place["saved"].error("wrong-value", "`saved` is damaged", "remove it, and the bots start afresh")
        return {}


def _moves(other: OtherSetup, place: FilePlace) -> Moves:
    for key in other.model_fields_set - {"moves"}:
        place[key].error("wrong-key", f"`{key}` is for a bot, and `moves` are a person's")
    try:
        return unpack_moves(other.moves)
    except ValueError:
        place["moves"].error("wrong-value", "`moves` should be JSON, such as '[[10, 2], [5, null]]'")
        return []


def _report_position(error: PositionError, position: FilePlace) -> None:
    for mistake in error.mistakes:
        place = reduce(FilePlace.__getitem__, mistake.path, position)
        span = place.key if mistake.code == "unknown-key" else place.value.span
        if mistake.line is not None and isinstance(place.value, Scalar):
            above = place.value.text.split("\n")[: mistake.line]
            span = place.value.part(sum(len(row) + 1 for row in above) + mistake.column)
        place.report.error(span, mistake.code, mistake.message, mistake.help)


def _duration(case: Case, place: FilePlace, expectations: list[Expectation]) -> float:
    times = [(step.at, place["steps"][index]["at"].key) for index, step in enumerate(case.steps)]
    times += [(each.end or each.start, each.span) for each in expectations]
    limit = LONGEST_TEST if case.duration is None else case.duration
    for time, span in times:
        if time > limit + TOLERANCE:
            place.report.error(span, "too-late", f"this is at {time:g}s, but the test ends at {limit:g}s")
    if case.duration is not None:
        return case.duration
    is_open_ended = any(each.end is None for each in expectations)
    return max([_USUAL_DURATION * is_open_ended, *(time for time, _ in times)])
