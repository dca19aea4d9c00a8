"""Which mentions, across a folder, are of one and the same name."""

import re
from itertools import islice

from behave_studio.file_names import is_test_name, own_yaml_files
from behave_studio.language import models
from behave_studio.language.edits.files import EditedFile
from behave_studio.language.edits.names.in_behaviours import mentions_in_behaviour
from behave_studio.language.edits.names.in_tests import mentions_in_test
from behave_studio.language.edits.names.mentions import Mention
from behave_studio.language.kinds import KINDS
from behave_studio.language.yaml.editable.replacements import normalised
from behave_studio.language.yaml.editable.tree import EditRefusedError, text_of, value_under

MOST_FILES = 2_000
_OUR_KEYS = re.compile(r"^(?:host|extends|use|trees?|machine|bot|params|terms):", re.MULTILINE)
_RUNS_A_FILE = [name for name, kind in KINDS.items() if kind.shape is models.FILE]
_LINKS = re.compile(rf"\b(?:use|extends|{'|'.join(_RUNS_A_FILE)})\W*:")


def mentions_in(file: EditedFile) -> list[Mention]:
    return mentions_in_test(file) if is_test_name(file.path) else mentions_in_behaviour(file)


def mention_at(file: EditedFile, offset: int) -> Mention | None:
    """`offset` is in the text as it was given."""
    index = len(normalised(file.document.given[:offset]))
    near = (m for m in mentions_in(file) if m.scalar.start <= index <= m.scalar.start + len(m.scalar.raw))
    return next((mention for mention in near if mention.span[0] <= index <= mention.span[1]), None)


def files_about(start: EditedFile, *names: str) -> tuple[list[EditedFile], list[EditRefusedError]]:
    """Those that could have these names, or join files that do. Also, why any of ours could not be read."""
    folder, files, unreadable = start.folder, [start], []
    paths = [path.resolve() for path in islice(own_yaml_files(folder.path), MOST_FILES + 1)]
    if len(paths) > MOST_FILES:
        raise EditRefusedError(f"This folder has over {MOST_FILES:,} YAML files. Open a smaller one.")
    for path in paths:
        text = folder.read(path) or ""
        has_name = any(name in text for name in names)
        if has_name or _LINKS.search(text):
            if file := folder.open(path):
                files += [file] * (text_of(value_under(file.root.value, "host")) in ("", start.host.name))
            elif has_name and _OUR_KEYS.search(normalised(text)):
                unreadable.append(folder.unreadable[path])
    bots = [m.home for file in dict.fromkeys(files) for m in mentions_in(file) if m.home is not file]
    bots += [run for file in dict.fromkeys(files + bots) for run in _run_by(file)]
    return list(
        dict.fromkeys(each for file in dict.fromkeys(files + bots) for each in file.reached)
    ), unreadable


def _run_by(file: EditedFile) -> set[EditedFile]:
    """The files that it runs as nodes, and those that they do."""
    found, pending = set[EditedFile](), [file]
    while pending:
        for each in pending.pop().reached:
            named = (each.follow(text_of(e.value)) for e in each.root.walk() if e.name in _RUNS_A_FILE)
            new = {other for other in named if other} - found
            found |= new
            pending += new
    return found


def _root_file(file: EditedFile) -> EditedFile | None:
    has_root = (
        f for f in file.reached if value_under(f.root.value, "tree") or value_under(f.root.value, "machine")
    )
    return next(has_root, None)


def _is_teams(mention: Mention) -> bool:
    """Teammates in other files know it by this name."""
    if mention.declares == "memory key" and (entry := mention.file.own("memory").get(mention.name)):
        return text_of(value_under(entry.value, "shared")).lower() in ("true", "yes")
    return mention.declares in ("event", "field", "token") and mention.file.is_own


def same_name(target: Mention, mentions: list[Mention], files: list[EditedFile]) -> list[Mention]:
    """Empty if no behaviour declares it, as with a host's word."""
    alike = [m for m in mentions if (m.kind, m.name, m.of) == (target.kind, target.name, target.of)]
    if target.kind == "value":
        alike = [mention for mention in alike if mention.owner is target.owner]
        if target.owner:
            return alike
    groups = [{m for m in alike if m.owner is owner} for owner in {m.owner for m in alike} if owner]
    groups.append(set(filter(_is_teams, alike)))
    # A preset reaches the files that a bot runs, and a test sees their states and trees.
    outer = [m for m in alike if m.kind == "preset" or (m.kind != "value" and is_test_name(m.file.path))]
    runs = {home: _run_by(home) for home in {mention.home for mention in outer}}
    for file in files:
        root = _root_file(file)
        seen = {mention for mention in outer if file in runs[mention.home]}
        for mention in alike:
            is_reached = (
                mention.home in file.reached if mention.home is mention.file else mention.home is file
            )
            if is_reached and (not mention.in_root or mention.home is root):
                seen.add(mention)
        if any(mention.declares for mention in seen) and any(mention.owner is None for mention in seen):
            groups.append(seen)
    joined, count = (
        {m for m in alike if (m.scalar, m.start, m.owner) == (target.scalar, target.start, target.owner)},
        0,
    )
    while count != len(joined):
        count = len(joined)
        joined = joined.union(*(group for group in groups if not group.isdisjoint(joined)))
    return [mention for mention in alike if mention in joined] if any(m.declares for m in joined) else []


def references_to(target: Mention) -> list[Mention]:
    files, _ = files_about(target.file, target.name)
    return same_name(target, [mention for file in files for mention in mentions_in(file)], files)
