"""Renames a name wherever it is that name, across the folder's behaviours and tests."""

import re

from behave_studio.language import models
from behave_studio.language.compile.linking import SECTIONS
from behave_studio.language.compile.machines import RESULTS
from behave_studio.language.edits import node_forms
from behave_studio.language.edits.files import EditedFile
from behave_studio.language.edits.names.in_behaviours import ITEM_KEY
from behave_studio.language.edits.names.mentions import VALUE_SECTIONS, Mention
from behave_studio.language.edits.names.references import files_about, mention_at, mentions_in, same_name
from behave_studio.language.edits.table import edit
from behave_studio.language.expressions.functions import CLOCKS, FUNCTIONS
from behave_studio.language.expressions.syntax import is_name
from behave_studio.language.kinds import KINDS, MODIFIERS, OPTION_KEYS
from behave_studio.language.yaml.editable.building import pair, replace_in_scalar, scalar
from behave_studio.language.yaml.editable.tree import (
    EditRefusedError,
    KeyPath,
    YamlCollection,
    YamlEntry,
    fields_of,
    target_of,
    value_under,
)

_LABEL = re.compile(r"[\w-]+(?: [\w-]+)*")
"""What a state or a preset may be called."""


@edit("rename")
def rename(
    file: EditedFile,
    *,
    to: str,
    at: KeyPath | None = None,
    name: str | None = None,
    offset: int | None = None,
) -> YamlEntry | None:
    """Renames any name `to` another, in all the folder's behaviours and tests.

    `at` is where it is declared or used. If several names are written there, `name` says which. Or give its
    `offset` in the text.
    """
    entry = None if at is None else file.find(at)
    target = _mention_in(file, entry, name) if entry else None if offset is None else mention_at(file, offset)
    if target is None:
        raise EditRefusedError("There is no name here to rename.")
    if to != target.name:
        _rename(target, to)
    return entry


def _mention_in(file: EditedFile, entry: YamlEntry, name: str | None) -> Mention | None:
    found = [mention for mention in mentions_in(file) if name in (None, mention.name)]
    inside = (each for inner in entry.walk() if name for each in (inner.key, inner.value))
    written = [entry.key, target_of(entry.value), *inside]
    return next((mention for each in written for mention in found if mention.scalar is each), None)


def renamable(target: Mention, group: list[Mention]) -> list[Mention]:
    """Raises EditRefusedError unless all these mentions are the designer's to change."""
    if not group:
        raise EditRefusedError(
            f"`{target.name}` is not a name that a behaviour declares, so it cannot be renamed."
        )
    for mention in group:
        if not mention.file.is_own:
            raise EditRefusedError(
                f"`{target.name}` is also in `{mention.file.path.name}`, outside this folder's own files."
            )
    return group


def _rename(target: Mention, new: str) -> None:
    files, unreadable = files_about(target.file, target.name, new)
    if unreadable:
        raise unreadable[0]
    mentions = [mention for file in files for mention in mentions_in(file)]
    group = renamable(target, same_name(target, mentions, files))
    _check_free(target, group, files, new)
    _check_unambiguous(target, group, mentions)
    changed = list(dict.fromkeys(mention.file for mention in group))
    for file in changed:
        file.folder.edited(file.path).document.aliases_follow = True
    for node, start in sorted({(each.scalar, each.start) for each in group}, key=lambda place: -place[1]):
        replace_in_scalar(node, start, target.name, new)
    for file in files:
        file.forget_tree_names()
    declared = next((mention.scalar for mention in group if mention.declares), None)
    expected = len(group) + (declared is None)
    if declared is None:
        # The item's name was the default one, and now needs its `as`.
        assert isinstance(target.owner, YamlCollection)
        declared = scalar(new)
        target.owner.insert(pair(ITEM_KEY, declared), 1)
    # A clash of any kind shows as the name having more mentions, or fewer.
    mentions = [mention for file in files for mention in mentions_in(file)]
    renamed = next((each for each in mentions if each.scalar is declared and each.name == new), None)
    if renamed is None or len(same_name(renamed, mentions, files)) != expected:
        raise EditRefusedError(f"`{new}` already means something else where `{target.name}` is used.")
    if others := [f"`{file.path.name}`" for file in changed if file is not target.file]:
        target.file.note(f"Also renamed in {', '.join(others)}.")


def _reserved(target: Mention) -> dict[str, str]:
    host = target.file.host
    hosts = {
        "value": [*host.senses, *host.layers],
        "arg": [*host.senses],
        "tree": [*host.actions],
        "event": [*host.events],
    }
    languages = {
        "value": [*CLOCKS, *FUNCTIONS, "forever"],
        "arg": [*CLOCKS, *FUNCTIONS, "forever"],
        "tree": [*KINDS, *MODIFIERS, *OPTION_KEYS, node_forms.BODY_KEY, "args", "memory"],
        "event": [*RESULTS],
        "state": list(models.RETURN_TARGETS),
    }
    return dict.fromkeys(hosts.get(target.kind, ()), "the game") | dict.fromkeys(
        languages.get(target.kind, ()), "the language"
    )


def check_spelling(name: str, *, is_label: bool) -> None:
    if not (_LABEL.fullmatch(name) if is_label else is_name(name)):
        raise EditRefusedError(
            f"`{name}` cannot be a name. Use letters, digits and _, and start with a letter."
        )


def _check_free(target: Mention, group: list[Mention], files: list[EditedFile], new: str) -> None:
    check_spelling(new, is_label=target.kind in ("state", "preset"))
    if whose := _reserved(target).get(new):
        raise EditRefusedError(f"`{new}` is already a word of {whose}.")
    declaring = {mention.file for mention in group if mention.declares}
    for file in files if target.kind in ("value", "tree") and not target.owner else ():
        for section, kind in SECTIONS.items() if not declaring.isdisjoint(file.reached) else ():
            for other, _ in file.definitions(section, new):
                raise EditRefusedError(f"`{new}` is already the name of a {kind}, in `{other.path.name}`.")
    trees = [target.owner, *(each.value for file in declaring if (each := file.own("trees").get(target.of)))]
    for tree in trees if target.kind in ("value", "arg") else ():
        if any(new in fields_of(value_under(tree, key)) for key in ("args", "memory")):
            raise EditRefusedError(f"This tree already has a `{new}`.")


def _check_unambiguous(target: Mention, group: list[Mention], mentions: list[Mention]) -> None:
    places, members = {(mention.scalar, mention.start) for mention in group}, set(group)
    for mention in mentions:
        if mention not in members and (mention.scalar, mention.start) in places:
            line = mention.file.document.text.count("\n", 0, mention.scalar.start) + 1
            where = f"On line {line} of `{mention.file.path.name}`"
            raise EditRefusedError(
                f"{where}, `{target.name}` stands for two things at once. Change it in the text."
            )
    if target.kind in ("value", "tree") and not target.owner and target.name in _reserved(target):
        for mention in group:
            if target.name not in mention.home.names("trees", *VALUE_SECTIONS):
                raise EditRefusedError(
                    f"`{mention.file.path.name}` also uses `{target.name}` as the game's own word."
                )
