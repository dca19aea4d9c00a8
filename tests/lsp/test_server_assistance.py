from pathlib import Path
from typing import Literal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from behave_studio import Host
from behave_studio.language.kinds import KINDS
from cli_support import ROOT
from lsp_support import new_project, place_cursor

host = Host("guard")
host.event("noise", "Something was heard.", loudness=float)


@host.sense
def mood(me) -> Literal["calm", "angry"]:
    """How it feels."""


@host.sense
def sees(me, what: Literal["thief", "cat"]) -> bool: ...


@host.action
def walk(me, speed: float = 1, gait: Literal["stroll", "march"] = "stroll"): ...


@host.action
def shout(me, words: str): ...


@host.layer
def light(me): ...


LIBRARY = """\
params:
  nerve: {default: 3, max: 9, description: How much it takes.}
memory: {seen: false}
terms: {bold: nerve > 2}
events: [bored]
maps: {bright: {layers: [from: light]}}
trees:
  rounds:
    args: {laps: 2}
    do: walk
"""
HEAD = "host: guard\nuse: [lib/base.yaml]\n"
STATES = "machine:\n  states:\n    post:\n      states: {alert: , dozing: }\n    chase:\n"
RAIDER = ROOT / "behaviours/bomberman/raider.yaml"


@pytest.fixture(scope="module")
def bot(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bots")
    (folder / "lib").mkdir()
    (folder / "lib/base.yaml").write_text(LIBRARY)
    return folder / "bot.yaml"


@pytest.fixture(scope="module")
def project():
    return new_project(host)


@pytest.fixture(scope="module")
def bomberman():
    return new_project()


def offers(project, path, text):
    return {offer.name.text: offer for offer in project.completions(*place_cursor(project, path, text))}


@pytest.mark.parametrize(
    ("text", "offered", "withheld"),
    [
        ("ma§", "machine maps", "host walk"),
        ("tree: §", "walk rounds idle", "selector shout when"),
        ("tree:\n  - §", f"walk shout rounds when {' '.join(KINDS)}", "score nerve"),
        ("tree:\n- walk\n- sh§\n- walk", "shout", "nerve"),
        ("tree:\n- walk\n§", "params", "walk"),
        ("tree:\n  selector: [walk]\n  §", "reactive timeout", "walk until selector"),
        ("tree:\n  §\n  when: bold", "walk sequence", "when"),
        ("tree:\n  utility:\n    - walk:\n      §", "score", "weight"),
        ("tree:\n  walk:\n    §", "speed gait", "when"),
        ("tree: {walk: {speed: 1, §}}", "gait", "speed"),
        ("tree: {walk: {gait: §", "stroll march", "calm"),
        ("tree: [walk, rounds: {§}]", "laps", "speed"),
        ("tree:\n  walk: 2 * §", "nerve", "speed"),
        ("tree:\n  set: {§}", "seen", "nerve"),
        (
            "tree:\n  check: not b§ and seen",
            "bold seen nerve mood sees time clamp bright",
            "walk rounds laps",
        ),
        ("tree:\n  check: seen and\n    b§", "bold", "when"),
        ("tree:\n  check: >\n    seen and\n    b§", "bold", "when"),
        ("tree:\n  check: mood == §", "calm angry", "stroll"),
        ("tree:\n  check: sees('§", "thief cat", "nerve"),
        ("tree:\n  check: event('§')", "noise bored", "nerve"),
        ("tree: {check: \"event('noise', '§')\"}", "loudness", "noise"),
        ("tree:\n  log: I am {§", "mood", "walk"),
        ("tree:\n  log: I am §", "", "mood"),
        ("tree:\n  check: seen # §", "", "mood"),
        ("tree:\n  emit: §", "bored", "success"),
        ("tokens: {attack: 2}\ntree: {walk: , token: §}", "attack", "nerve"),
        ("tokens: {attack: §}", "nerve", "walk"),
        ("tree: {walk: , into: §}", "seen", "nerve"),
        ("tree: {walk: , finally: §}", "walk", "nerve"),
        ("tree: {parallel: [walk], until: §}", "any all", "walk"),
        ("tree:\n  sequence: [walk]\n  §", "resume disabled token finally", "as where"),
        ("memory: {mine: {default: 1, §}}", "shared lasts", "nerve"),
        ("memory: {mine: {default: 1, lasts: §}}", "match", "nerve"),
        ("params: {mine: {default: 1, §}}", "max", "shared"),
        ("events: {help: {size: §}}", "number text", "nerve"),
        ("events: {help: {size: number}}\ntree: {emit: help, with: {§}}", "size", "nerve"),
        ("tree: {emit: bored, to: §}", "team self", "post"),
        ("tree: {wait_for: noise, where: event.§}", "loudness", "nerve"),
        ("tree: {wait_for: §}", "bored noise", "success"),
        ("tree: {for_each: [1], as: lap, do: {wait: §}}", "lap nerve", "it"),
        ("tree: {walk: , result: §}", "invert", "walk"),
        ("tree:\n  if: bold\n  then: §", "walk", "nerve"),
        ("tree:\n  behaviour: §", "lib/base.yaml", "bot.yaml"),
        ("tree:\n  behaviour: lib/base.yaml\n  with: {§}", "nerve", "seen"),
        ("extends: lib/§", "lib/base.yaml", ""),
        ("trees:\n  t:\n    args: {far: 1}\n    memory: {n: 0}\n    do: {wait: §}", "far n nerve", "laps"),
        ("trees:\n  t:\n    args: {far: 1}\n    §", "do memory", "walk args"),
        ("params:\n  ne§", "nerve", "ne"),
        ("params:\n  x: {§", "default min", "nerve"),
        ("params:\n  x: {type: §", "number", "nerve"),
        ("presets:\n  easy: {§}", "nerve", "seen"),
        ("maps:\n  m:\n    layers:\n      - {from: §}", "light bright", "nerve"),
        (STATES + "      transitions:\n        - to: §", "post alert chase previous back", "walk"),
        (
            STATES + "      regions: {legs: , arms: }\n      transitions:\n        - to: [legs, §]",
            "arms",
            "walk",
        ),
        (STATES + "      regions:\n        legs:\n          §", "states regions transitions", "walk"),
        (STATES + "      transitions:\n        - on: [bored, §]", "noise success", "post"),
        (STATES + "      transitions:\n        - disabled: §", "true false", "post"),
        (STATES + "      transitions: [{on: §, to: post}]", "noise bored success", "post"),
        (STATES + "      do: {check: in_state('§')}", "dozing", "previous"),
        (STATES + "      do:\n        machine: {states: {a: {transitions: [to: §]}}}", "a", "post"),
        (STATES + "      states: {near: }\n      initial: §", "near", "post previous"),
        (STATES + "  interrupts:\n    - {when: bold, to: §", "chase", "previous"),
        ("terms:\n  - \n  late: time > 9\ntree: {check: §}", "late", ""),
        ("machine:\n  - \n  initial: §\n  states: {a: }", "a", ""),
        ("tree:\n  x: [\n  - check: §", "bold", ""),
        ("tree:\n  selector:\n  - walk\n  - walk\n  - check: §\n  when: seen", "bold", ""),
        ("terms: {late: [time >\n" + STATES + "      do: {check: §}", "late bold", ""),
        ("machine:\n  initial: §\nx\n  states:\n    a: 'open\n    b:\n", "a b", ""),
    ],
)
def test_completion_offers_what_can_stand_there_and_nothing_else(project, bot, text, offered, withheld):
    found = offers(project, bot, HEAD + text).keys()
    assert found >= set(offered.split())
    assert not found & set(withheld.split())


@pytest.mark.parametrize(
    ("text", "chosen", "result"),
    [
        ("tree: [sel§]", "selector", "tree: [selector: ]"),
        ("tree: [wa§x]", "walk", "tree: [walk]"),
        ("tree: {wa§: 1}", "walk", "tree: {walk: 1}"),
        ("tree: {check: 'not bo§ or seen'}", "bold", "tree: {check: 'not bold or seen'}"),
        ("extends: lib/b§", "lib/base.yaml", "extends: lib/base.yaml"),
        (
            "machine: {initial: §, states: {'a: b': }}",
            "a: b",
            "machine: {initial: 'a: b', states: {'a: b': }}",
        ),
    ],
)
def test_a_completion_replaces_the_word_being_typed(project, bot, text, chosen, result):
    offer = offers(project, bot, HEAD + text)[chosen]
    line, start = text.replace("§", ""), offer.replaces.column - 1
    assert line[:start] + offer.text + line[start + offer.replaces.length :] == result


@pytest.mark.parametrize(
    ("text", "help", "defined"),
    [
        ("tree: {wait: 1 + §nerve}", "How much it takes. default 3, max 9", ("base.yaml", 2)),
        ("params: {nerve: 5}\ntree: {wait: ner§ve}", "default 5, max 9", ("bot.yaml", 3)),
        ("tree: {check: bold§}", "nerve > 2", ("base.yaml", 4)),
        ("tree:\n  - rou§nds: {laps: 1", "laps: arg, a number; default 2", ("base.yaml", 8)),
        ("tree: {rounds: {la§ps: 1}}", "default 2", ("base.yaml", 9)),
        (STATES + "  initial: do§zing", "", ("bot.yaml", 6)),
        (STATES + "      reg§ions: {legs: }", "all active together", None),
        (STATES + "      regions: {legs: }\n      initial: [le§gs]", "", ("bot.yaml", 8)),
        (STATES + "      transitions: [to: ba§ck]", "Detours unwind.", None),
        ("extends: lib/ba§se.yaml", "", ("base.yaml", 1)),
        ("tree:\n  §selector: [walk]", KINDS["selector"].help, None),
        ("tokens: {attack: nerve}\ntree: {walk: , token: att§ack}", "nerve", ("bot.yaml", 3)),
        ("tree: {for_each: [1], as: lap, do: {wait: la§p}}", "Each item", ("bot.yaml", 3)),
        ("tree: {walk: , fin§ally: walk}", "is halted", None),
        ("tree: {walk: , time§out: 1}", "halted", None),
        (STATES + "  interrupts: [on: no§ise]", "Something was heard.", None),
    ],
)
def test_a_name_gives_its_help_and_its_definition(project, bot, text, help, defined):
    name, _ = project.name_at(*place_cursor(project, bot, HEAD + text))
    where = name.definition()
    assert help in " ".join(name.help)
    assert (where and (Path(where.source.path).name, where.line)) == defined


def test_a_hosts_word_leads_to_its_python_function(project, bot):
    where = project.name_at(*place_cursor(project, bot, HEAD + "tree: {check: mo§od}"))[0].definition()
    assert (where.source.path, where.line) == (__file__, mood.__code__.co_firstlineno)


def test_a_broken_unsaved_library_still_gives_its_names(bot):
    project = new_project(host)
    project.edit(str(bot.parent / "lib/base.yaml"), "terms: {fresh: 1 +\nparams:\n  newer: 2\n")
    assert {"fresh", "newer"} <= offers(project, bot, HEAD + "tree: {check: §}").keys()


def test_a_file_lists_only_its_own_symbols(project, bot):
    project.edit(str(bot), HEAD + "terms: {late: time > 9}\n" + STATES)
    assert [name.text for name, _ in project.symbols(str(bot))] == [
        "late",
        "post",
        "alert",
        "dozing",
        "chase",
    ]


def test_tests_and_new_files_are_completed_but_other_yaml_is_not(bomberman, tmp_path):
    assert "enters" in offers(bomberman, tmp_path / "a.test.yaml", "tests:\n  t:\n    expect:\n      - §")
    assert "host" in offers(bomberman, tmp_path / "new.yaml", "name: x\nho§")
    assert not offers(bomberman, tmp_path / "ci.yaml", "name: x\non: push\njobs: {a: b}\n§")


def test_a_broken_line_anywhere_leaves_help_on_every_other(bomberman):
    lines = RAIDER.read_text().replace("not in_danger, to: back", "not enemy_§close").split("\n")
    for row in range(5, len(lines) - 2, 4):
        half_typed = (
            " " * (len(lines[row]) - len(lines[row].lstrip())) + ("- {when: 'a", "x: [", "wo")[row % 3]
        )
        text = "\n".join([*lines[:row], half_typed, *lines[row:]])
        name, _ = bomberman.name_at(*place_cursor(bomberman, RAIDER, text))
        assert name.summary == "term", text


@settings(max_examples=15)
@given(st.data())
def test_a_bot_cut_anywhere_gets_offers_that_lie_at_the_cursor(bomberman, data):
    text = RAIDER.read_text()
    start = data.draw(st.integers(0, len(text)))
    end = data.draw(st.integers(start, len(text)) | st.just(len(text)))
    typed = data.draw(st.text(" \n\t:-,#&*'\"[]{}|>(a😀", max_size=4))
    path, line, column = place_cursor(bomberman, RAIDER, f"{text[:start]}{typed}§{text[end:]}")
    for offer in bomberman.completions(path, line, column):
        assert 1 <= offer.replaces.column <= column <= offer.replaces.column + offer.replaces.length
    if found := bomberman.name_at(path, line, column):
        name, span = found
        assert span.source.line(line)[span.column - 1 :][: span.length] == name.text
    assert all(each.code != "check-failed" for each in bomberman.diagnostics().get(path, ()))
