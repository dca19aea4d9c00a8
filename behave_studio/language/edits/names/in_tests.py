"""Finds the mentions of its bots' names in a scenario test file."""

from dataclasses import replace

from behave_studio.file_names import split_preset
from behave_studio.language.edits.files import EditedFile
from behave_studio.language.edits.names.in_behaviours import constants
from behave_studio.language.edits.names.mentions import Mention, MentionScope, NameKind
from behave_studio.language.yaml.editable.tree import (
    YamlNode,
    YamlScalar,
    fields_of,
    items_of,
    text_of,
    value_under,
)

_NAMES: dict[str, NameKind] = {
    **dict.fromkeys(("enters", "never_enters", "state"), "state"),
    **dict.fromkeys(("runs", "never_runs", "running"), "tree"),
}
_CONDITIONS = ("eventually", "always", "holds")
_EVENTS = ("tells_team", "never_tells_team")


def mentions_in_test(file: EditedFile) -> list[Mention]:
    scope, top = MentionScope(file, file), file.root.value
    usual = _bot(scope, value_under(top, "bot"))
    for entry in file.own("tests").values():
        case, named = entry.value, value_under(entry.value, "bot")
        others = items_of(value_under(case, "others"))
        seats = [_bot(scope, named) if named else usual]
        seats += [_bot(scope, value_under(other, "bot") or other) for other in others]
        for seat, setup in zip(seats, [case, *others], strict=True):
            for key in ("params", "memory") if seat else ():
                constants(seat or scope, value_under(setup, key))
        for step in (case, *items_of(value_under(case, "steps"))):
            _step(seats, step)
    return scope.found


def _bot(scope: MentionScope, named: YamlNode | None) -> MentionScope | None:
    name, preset = split_preset(text_of(named))
    if not isinstance(named, YamlScalar) or (bot := scope.file.follow(name)) is None:
        return None
    scope = replace(scope, home=bot)
    if preset:
        scope.found.append(scope.at("preset", preset, named, len(name) + 1))
    return scope


def _step(seats: list[MentionScope | None], step: YamlNode) -> None:
    if own := seats[0]:
        _events(own, value_under(step, "send"))
        constants(own, value_under(step, "teammates", "write"))
        for held in fields_of(value_under(step, "teammates", "hold")).values():
            own.whole("token", held.key)
    by_number = {str(number): seat for number, seat in enumerate(seats, 1)}
    for expected in items_of(value_under(step, "expect")):
        if scope := by_number.get(text_of(value_under(expected, "seat")) or "1"):
            for key, entry in fields_of(expected).items():
                if key in _NAMES:
                    scope.whole(_NAMES[key], entry.value)
                elif key in _CONDITIONS:
                    scope.expression(entry.value)
                elif key in _EVENTS:
                    _events(scope, entry.value)
                elif key in ("memory", "chooses"):
                    constants(scope, entry.value)


def _events(scope: MentionScope, listed: YamlNode | None) -> None:
    scope.whole("event", listed)
    for item in items_of(listed):
        for name, event in fields_of(item).items():
            scope.whole("event", event.key)
            for each in fields_of(event.value).values():
                scope.whole("field", each.key, name)
