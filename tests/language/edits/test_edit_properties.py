"""Random edits to every bundled file and to random ones. Another YAML reader judges what the results mean."""

import copy
import random
import re
from collections import Counter
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from behave_ants import host as ants
from behave_bomberman import host
from behave_studio.language.edits.apply import EditRefusedError, Replacement, apply_edit, replaced
from behave_studio.language.edits.files import EditedFolder
from behave_studio.language.edits.places import role_of

BUNDLED = [
    (game, path) for game in (host, ants) for path in sorted(game.behaviours.resolve().rglob("*.yaml"))
]
WORDS = ["a", "min(a, b)", "a: b", "it's", '"so"', "null", "é 😀", "two\nlines", "*x", "", "- a", "[a]", "3s"]


def data_of(text):
    return YAML(typ="base", pure=True).load(text.removeprefix("\ufeff"))


def at(data, path):
    for step in path:
        data = data[step]
    return data


def comments(text):
    return Counter(re.findall(r"(?:^|[ \ufeff])(# [^\r\n]*)", text, re.MULTILINE))


class RandomBot:
    def __init__(self, seed):
        self.random, self.count = random.Random(seed), 0
        self.step, self.list_step = self.random.choice([(2, 2), (2, 0), (4, 4), (4, 2), (3, 3)])
        self.flow_share, self.anchors = self.random.choice([0, 0.15, 0.5]), []
        self.anchor_share = self.random.choice([0, 0, 0.1])

    def node(self, depth):
        form = self.random.randrange(6 if depth else 3)
        if form < 3:
            return ["wander", {"wait": "1s"}, {"chase": {"caution": "2"}, "when": "in_danger"}][form]
        children = [self.node(depth - 1) for _ in range(self.random.randint(1, 3))]
        return [children, {"selector": children}, {"if": "in_danger", "then": children[0]}][form - 3]

    def text(self):
        states = {
            name: {"do": self.node(2), "transitions": [{"when": "t", "to": to} for to in "ab"]}
            for name in "abc"
        }
        bot = {
            "params": {"p": "1", "q": {"default": "2"}},
            "terms": {"t": "p > 0"},
            "trees": {"u": self.node(2)},
        }
        bot |= self.random.choice([{"tree": self.node(3)}, {"machine": {"states": states}}])
        text = "\n".join(self.block(bot, 0)) + self.random.choice(["\n", "\n", ""])
        return self.random.choice(["", "\ufeff"]) + text.replace("\n", self.random.choice(["\n", "\r\n"]))

    def comment(self, before):
        self.count += 1
        return f"{before}# c{self.count}" if self.random.random() < 0.2 else ""

    def flow(self, data, indent):
        if isinstance(data, str):
            if self.random.random() >= self.anchor_share:
                return self.random.choice(["{}", "{}", "'{}'"]).format(data)
            if data in self.anchors:
                return f"*a{self.anchors.index(data)} "
            self.anchors.append(data)
            return f"&a{len(self.anchors) - 1} {data}"
        pairs = data.items() if isinstance(data, dict) else [(None, each) for each in data]
        parts = [(f"{key}: " if key else "") + self.flow(value, indent) for key, value in pairs]
        inside, line = ", ".join(parts), "\n" + " " * (indent + self.step)
        if self.random.random() < 0.2:
            inside = (
                "".join(f"{self.comment(line)}{line}{part},{self.comment('  ')}" for part in parts) + line
            )
        return f"{{{inside}}}" if isinstance(data, dict) else f"[{inside}]"

    def block(self, data, indent):
        lines = []
        for key, value in data.items() if isinstance(data, dict) else [(None, each) for each in data]:
            lines += [""] * (self.random.random() < 0.1) + list(filter(None, [self.comment(" " * indent)]))
            start = " " * indent + (f"{key}:" if key else "-")
            if key == "when" and self.random.random() < 0.2:
                lines += [f"{start} >-{self.comment('  ')}", " " * (indent + self.step) + value]
            elif isinstance(value, str) or self.random.random() < self.flow_share:
                lines.append(f"{start} {self.flow(value, indent)}{self.comment('  ')}")
            elif key:
                step = self.step if isinstance(value, dict) else self.list_step
                lines += [start + self.comment("  "), *self.block(value, indent + step)]
            else:
                first, *rest = self.block(value, indent + 2)
                is_content = first.strip() and not first.strip().startswith("#")
                lines += [f"{start} {first.lstrip()}", *rest] if is_content else [start, first, *rest]
        return lines


def random_edit(chance, file, data):
    """An edit, the entries that it may touch, those that it deletes, and the data that it should give."""
    entries = list(file.root.walk())[1:]
    roles = {entry: role_of(file, entry) for entry in entries}
    nodes = [entry for entry in entries if roles[entry] == "node"]
    items = [node for node in nodes if not node.key]
    states = [entry for entry in entries if roles[entry] == "state"]
    name = chance.choice(
        ["set", "comment"]
        + ["wrap", "disable", "extract_tree"] * bool(nodes)
        + ["insert_node", "delete_nodes", "move_nodes", "move_nodes", "duplicate", "paste"] * bool(items)
        + ["add_transition", "move_states", "set_history"] * bool(states)
    )
    if name == "set":
        entry = chance.choice([each for each in entries if isinstance(at(data, each.path), str)])
        word = at(data, entry.path[:-1])[entry.path[-1]] = chance.choice(WORDS)
        return {"edit": name, "at": entry.path, "value": word}, [entry], []
    if name == "comment":
        entry = chance.choice([each for each in entries if not each.above])
        return {"edit": name, "at": entry.path, "text": "new"}, [entry], []
    if name in ("add_transition", "move_states", "set_history"):
        return state_edit(name, chance, chance.choice(states), data)
    node = chance.choice(nodes if name in ("wrap", "disable", "extract_tree") else items)
    path = node.path
    owner, step, old = at(data, path[:-1]), path[-1], at(data, path)
    edit, kept = {"edit": name, "paths": [path]}, {}
    if name in ("wrap", "extract_tree") and isinstance(old, dict):
        kept = {key: old.pop(key) for key in ("score", "weight") if key in old}
    if name == "wrap":
        owner[step] = {"sequence": [old], **kept}
        return edit | {"kind": "sequence"}, [node], []
    if name == "extract_tree":
        owner[step] = {"made": "", **kept} if kept else "made"
        data.setdefault("trees", {})["made"] = old
        return edit | {"name": "made"}, [file.root], []
    if name == "disable":
        grown = {old: ""} if isinstance(old, str) else {"sequence": old} if isinstance(old, list) else old
        owner[step] = grown | {"disabled": "true"}
        return edit, [node], []
    if name == "delete_nodes":
        del owner[step]
        return edit, [node.parent], [node]
    if name == "duplicate":
        owner.insert(step, old)
        return edit, [node.parent], []
    if name == "insert_node":
        new = {"selector": ["idle", {"log": chance.choice(WORDS)}]}
        owner.insert(step, new)
        return {"edit": name, "at": path, "node": new}, [node.parent], []
    other = chance.choice([each for each in items if node not in each.ancestors()])
    there = at(data, other.path[:-1])
    if name == "paste":
        copied = apply_edit(file.path, file.folder.read, file.host, {"edit": "copy", "paths": [path]})
        there.insert(other.index, copy.deepcopy(old))
        return {"edit": name, "at": other.path, "yaml": copied.clipboard}, [other.parent], []
    owner[step] = None
    there.insert(other.index, old)
    owner.remove(None)
    return edit | {"at": other.path}, [node.parent, other.parent], []


def state_edit(name, chance, state, data):
    siblings = at(data, state.path[:-1])
    if name == "move_states":
        if state.index == 0 and len(siblings) > 1:
            at(data, state.path[:-2]).setdefault("initial", state.name)
        return {"edit": name, "paths": [state.path], "into": state.path[:-2]}, [state.parent.parent], []
    fields = siblings[state.name] = siblings[state.name] or {}
    if name == "set_history":
        fields["history"] = "deep"
        return {"edit": name, "at": state.path, "history": "deep"}, [state], []
    when = chance.choice(WORDS)
    fields.setdefault("transitions", []).append({"when": when, "to": "back"})
    return {"edit": name, "source": state.path, "to": "back", "fields": {"when": when}}, [state], []


def comparable(data):
    """`chase:` alone means `chase`, and the line end after a block of text does not count."""
    if isinstance(data, dict):
        return (
            next(iter(data)) if list(data.values()) == [""] else {k: comparable(v) for k, v in data.items()}
        )
    return [comparable(each) for each in data] if isinstance(data, list) else data.rstrip("\n")


def unshared(data):
    if isinstance(data, dict):
        return {key: unshared(value) for key, value in data.items()}
    return [unshared(each) for each in data] if isinstance(data, list) else data


def lines_outside(file, touched):
    """The lines before and after the entries, their comments, and any brackets around them."""
    text, lines = file.document.text, file.document.given.removeprefix("\ufeff").splitlines(keepends=True)
    if file.root in touched:
        return "", ""
    widest = [next((e for e in [*entry.ancestors()][::-1] if e.value.is_flow), entry) for entry in touched]
    first = text.count("\n", 0, min(entry.start for entry in widest))
    last = text.count("\n", 0, max(entry.end for entry in widest)) + 1
    while first and re.match(r"\s*(#|$)|[- ]+\s$", lines[first - 1]):
        first -= 1
    while last < len(lines) and re.match(r"\s*(#|$)", lines[last]):
        last += 1
    return "".join(lines[:first]), "".join(lines[last:])


def check_edits(game, path, text, seed, count):
    def read(asked):
        return text if asked == path else asked.read_text(encoding="utf-8")

    chance, before, made = random.Random(seed), data_of(text), 0
    for _ in range(count):
        file, expected = EditedFolder(path.parent, read, game).edited(path), unshared(before)
        edit, touched, deleted = random_edit(chance, file, expected)
        try:
            replacements = apply_edit(path, read, game, edit).changes.get(path, [])
        except EditRefusedError as refusal:
            assert re.search(r"`[&*]a\d|could not see", str(refusal)), (text, edit)
            continue
        after, made = replaced(text, replacements), made + 1
        if edit["edit"] != "extract_tree" or "args" not in data_of(after)["trees"]["made"]:
            assert comparable(data_of(after)) == comparable(expected), (text, edit, after)
        head, tail = lines_outside(file, touched)
        assert after.removeprefix("\ufeff").startswith(head) and after.endswith(tail), (text, edit, after)
        assert after.startswith("\ufeff") == text.startswith("\ufeff")
        assert after.count("\r\n") == after.count("\n") * ("\r\n" in text)
        lost = comments(text) - comments(after)
        assert lost <= Counter(line.text for entry in deleted for line in entry.comments()), (
            text,
            edit,
            after,
        )
        assert replaced(after, inverse(text, replacements)) == text
    return made


def inverse(text, replacements):
    shift = 0
    for start, end, new in replacements:
        yield Replacement(start + shift, start + shift + len(new), text[start:end])
        shift += len(new) - (end - start)


@pytest.mark.parametrize(("game", "path"), BUNDLED, ids=[path.name for _, path in BUNDLED])
def test_edits_to_a_bundled_file_change_only_what_was_meant(game, path):
    text = path.read_text(encoding="utf-8")
    assert check_edits(game, path, text, path.name, 1 if ".test." in path.name else 4)


@pytest.mark.parametrize("seed", range(40))
def test_edits_to_a_random_file_change_only_what_was_meant(seed):
    assert check_edits(host, Path("/bots/bot.yaml").resolve(), RandomBot(seed).text(), seed, 5)
