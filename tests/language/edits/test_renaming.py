"""In these texts, `§` marks each place where the renamed name stands. Any other `x` must stay."""

from pathlib import Path

import pytest

from behave_ants import host as ants
from behave_bomberman import host
from behave_studio import load
from behave_studio.language.edits.apply import EditRefusedError, apply_edit, replaced
from behave_studio.language.edits.files import EditedFolder
from behave_studio.language.edits.names.references import mentions_in
from behave_studio.language.loader import load_bundle


def read(path):
    return path.read_bytes().decode() if path.is_file() else None


def renamed(folder, files, new="fresh", old="x"):
    for name, text in files.items():
        (folder / name).write_bytes(text.replace("§", old).encode())
    first, text = next(iter(files.items()))
    edit = {"edit": "rename", "offset": text.index("§"), "to": new}
    changes = apply_edit(folder / first, read, host, edit).changes
    return {name: replaced(read(folder / name), changes.get((folder / name).resolve(), [])) for name in files}


CASES = {
    "param": {
        "lib.yaml": "params: {§: 1}  # x\r\nterms:\r\n  t: >  # x\r\n    xx + a.x\r\n    + § + x(1)\r\n",
        "bot.yaml": "use: lib.yaml\nparams: {§: 2}\npresets: {x: {§: 3}}\n"
        "tree: [log: 'x {§} { § } {x + 1}', x: §, {move: x2, name: x}, wait: § +]\n",
        "other.yaml": "params: {x: 1}\ntree: {behaviour: bot.yaml, with: {§: x}}\n",
        "bot.test.yaml": "bot: bot.yaml@x\ntests:\n  x:\n    params: {§: 1}\n    others: [other.yaml]\n"
        "    expect: [always: § > 0, {holds: x > 0, seat: 2}]\n",
    },
    "hidden by local names": {
        "bot.yaml": "memory: {§: 0}\ntrees:\n  a: {args: {x: 1}, do: {wait: x}}\n"
        "  b: {memory: {x: 1}, do: {set: {x: x}}}\n"
        "tree: [a: {x: §}, set: {§: §}, {for_each: [§], as: x, do: {wait: x}, when: § > 0}, {z: , into: §}]\n"
    },
    "hidden by a choice or text": {
        "bot.yaml": "terms: {§: 1}\nmemory: {m: {choices: [x, y], default: x}, s: {type: text}}\n"
        "tree: [set: {m: x, s: x}, check: m == x and § > 'x', set: {m: x if § > 1 else y}]\n"
    },
    "map": {
        "bot.yaml": "maps:\n  §: {layers: [from: items]}\n  m: {layers: [{from: §, only: §}]}\n"
        "params: {p: §, q: {type: text, default: x}}\ntree: {follow: §, when: best(§) > 0}\n"
    },
    "query": {
        "bot.yaml": "queries:\n  §: {from: a, as: b, score: {x: b.x}}\ntree: {check: count(§) > §.x}\n"
    },
    "candidate": {
        "bot.yaml": "queries:\n  q: {as: §, from: x, where: [§.x], score: {x: §}}\nterms: {x: 1}\n"
    },
    "tree": {
        "bot.yaml": "trees: {§: idle}\ntree: [§, {§: , finally: §}, {if: x, then: §}]\n",
        "child.yaml": "extends: bot.yaml\ntrees: {§: fail}\n",
        "bot.test.yaml": "tests:\n  t: {bot: child.yaml, expect: {runs: §}}\n",
    },
    "arg": {"bot.yaml": "trees:\n  a: {args: {§: 1}, do: {b: {x: §}}}\ntree: [a: {§: x}]\n"},
    "state": {
        "bot.yaml": "machine:\n  initial: [§]\n  interrupts: [{when: \"in_state('§')\", to: §}]\n"
        "  regions: {§: {do: x}}\n",
        "child.yaml": "extends: bot.yaml\nmachine: {states: {x: }}\n",
        "bot.test.yaml": "bot: bot.yaml\ntests:\n  t: {steps: [expect: [state: §]]}\n",
    },
    "state of one machine": {"bot.yaml": "tree: [machine: {states: {§: }}, machine: {states: {x: }}]\n"},
    "event": {
        "bot.yaml": "events: {§: {x: number}}\ntree: [{emit: §, with: {x: 1}}, check: \"event('§', 'x')\"]\n",
        "mate.yaml": "events: [§]\nmachine: {interrupts: [on: [§]]}\n",
        "bot.test.yaml": "bot: bot.yaml\ntests:\n  t: {steps: [send: [§, §: {x: 1}]]}\n",
    },
    "field": {
        "bot.yaml": "events: {e: {§: number}, f: {x: number}}\ntree:\n  - {emit: e, with: {§: x}}\n"
        "  - {wait_for: e, where: event.§ > 0}\n  - {wait_for: f, where: event.x > 0}\n"
        "  - check: event('e', '§')\n"
    },
    "token": {"bot.yaml": "tokens: {§: x}\ntree: {idle: , token: §}\n"},
    "preset": {"bot.yaml": "presets: {§: }\n", "bot.test.yaml": "bot: bot.yaml@§\ntests: {}\n"},
    "anchored": {"bot.yaml": "params: {§: 1}\nterms: {a: &x § + 1, b: *x}\n"},
}


@pytest.mark.parametrize("files", CASES.values(), ids=CASES)
def test_a_name_changes_only_where_it_is_that_name(tmp_path, files):
    assert renamed(tmp_path, files) == {name: text.replace("§", "fresh") for name, text in files.items()}


def test_renaming_the_default_item_gives_it_an_as(tmp_path):
    after = renamed(tmp_path, {"bot.yaml": "tree: {for_each: [1], do: {wait: §}}"}, old="it")
    assert after["bot.yaml"] == "tree: {for_each: [1], as: fresh, do: {wait: fresh}}"


@pytest.mark.parametrize(
    ("text", "new", "words"),
    [
        ("params: {§: 1}\ntrees: {y: idle}", "y", "already the name of a tree"),
        ("params: {§: 1}", "in_danger", "a word of the game"),
        ("trees: {§: idle}", "when", "a word of the language"),
        ("params: {§: 1}", "2 b", "cannot be a name"),
        ("params: {§: 1}\ntrees: {t: {args: {y: 1}, do: {wait: x}}}", "y", "already means something else"),
        ("tree: {for_each: a, as: §, do: {wait: x + y}}", "y", "already means something else"),
        ("trees: {t: {args: {§: 1}, memory: {y: 1}, do: idle}}", "y", "already has a `y`"),
        ("machine: {states: {§: , a: {states: {y: }}}}", "y", "already means something else"),
        ("tree: {wait: §}", "y", "not a name that a behaviour declares"),
        ("params: {§: 1}\nterms: {a: &a x}\ntrees: {t: {args: {x: 1}, do: {wait: *a}}}", "y", "two things"),
    ],
)
def test_a_clash_is_refused(tmp_path, text, new, words):
    with pytest.raises(EditRefusedError, match=words):
        renamed(tmp_path, {"bot.yaml": text}, new)


def test_a_bundled_bots_name_is_not_renamed(tmp_path):
    with pytest.raises(EditRefusedError, match="outside this folder"):
        renamed(tmp_path, {"bot.yaml": "extends: raider\nparams: {§: 1}"}, old="greed")


def test_a_preset_that_is_handed_on_to_a_bundled_bot_is_not_renamed(tmp_path):
    with pytest.raises(EditRefusedError, match="outside this folder"):
        renamed(tmp_path, {"bot.yaml": "presets: {§: }\ntree: {behaviour: cautious}"}, old="beginner")


def test_a_file_that_has_the_name_but_is_not_yaml_stops_the_rename(tmp_path):
    with pytest.raises(EditRefusedError, match=r"of `child\.yaml` first"):
        renamed(tmp_path, {"bot.yaml": "params: {§: 1}", "child.yaml": "extends: bot.yaml\ntree: [wait: x\n"})


@pytest.mark.parametrize(("game", "bot"), [(host, "raider"), (host, "champion"), (ants, "ant")])
def test_a_bundled_bot_loads_as_cleanly_after_one_name_of_each_kind_is_changed(game, bot):
    behaviour = load(game.behaviours / f"{bot}.yaml", game)
    folder = EditedFolder(game.behaviours, read, game)
    files = folder.edited(Path(behaviour.file)).reached
    for each in {m.declares: m for file in files for m in mentions_in(file) if m.declares}.values():
        edit = {"edit": "rename", "offset": each.span[0], "to": "fresh"}
        texts = {Path(path): text for path, text in behaviour.bundle["files"].items()}
        changes = apply_edit(
            each.file.path, lambda p, t=texts: t.get(p) or read(p), game, edit, folder.path
        ).changes
        after = {str(path): replaced(text, changes.get(path, [])) for path, text in texts.items()}
        assert "fresh" in after[str(each.file.path)]
        assert len(load_bundle({**behaviour.bundle, "files": after}, game).warnings) == len(
            behaviour.warnings
        )


@pytest.mark.parametrize("installed", [".venv", "venv/site-packages"])
def test_a_package_installed_inside_the_folder_is_never_changed(tmp_path, installed):
    (tmp_path / installed).mkdir(parents=True)
    library = {f"{installed}/lib.yaml": "params: {§: 1}\nevents: [§]\n"}
    with pytest.raises(EditRefusedError, match="outside this folder"):
        renamed(tmp_path, {"bot.yaml": f"params: {{§: 2}}\nuse: {installed}/lib.yaml\n", **library})
    after = renamed(tmp_path, {"bot.yaml": "events: [§]\n", **library})
    assert ["fresh" in text for text in after.values()] == [True, False]
