"""What each edit writes, to the byte."""

from pathlib import Path

import pytest

from behave_bomberman import host
from behave_studio.language.edits.apply import EDITS, EditRefusedError, apply_edit, replaced

BOT = Path("/bots/bot.yaml").resolve()
LIST = "tree:\n  selector:\n    # safety\n    - take_cover  # first\n    - chase\n    - wander\n"
S = ["tree", "selector"]
MACHINE = """\
machine:
  states:
    # calm
    roam:
      do: wander
      transitions:
        - {when: in_danger, to: flee}
    flee:
      do: take_cover
"""
M = ["machine", "states"]
QUERY = "queries:\n  q:\n    where: x\n    score: 2\n"
CALL = "trees:\n  t:\n    args: {n: 1}\n    do:\n      wait: n * 2\ntree:\n  t: 1 + 2\n  repeat: 2\n"


def result_of(text, name, others=None, /, **fields):
    texts = {BOT: text} | {BOT.with_name(file): each for file, each in (others or {}).items()}
    return apply_edit(BOT, texts.get, host, {"edit": name, **fields})


def edited(text, name, others=None, /, **fields):
    return replaced(text, result_of(text, name, others, **fields).changes.get(BOT, []))


def case(text, name, after, /, **fields):
    """`after` is the whole result, or a pair: what is replaced, and by what."""
    return pytest.param(
        text, name, fields, after if isinstance(after, str) else text.replace(*after), id=name
    )


EXAMPLES = [
    case("", "set", "params:\n  a: 3\n", at=["params", "a"], value=3),
    case("# mine\n", "insert_node", "# mine\ntree: chase\n", at=["tree"], node="chase"),
    case("tree: idle\n", "set", 'terms:\n  t: "a: b"\ntree: idle\n', at=["terms", "t"], value="a: b"),
    case("terms: {t: x}", "set", 'terms: {t: "min(a, b)"}', at=["terms", "t"], value="min(a, b)"),
    case("terms:\n  t: 'x'  # c\n", "set", ("'x'", "'y'"), at=["terms", "t"], value="y"),
    case("terms:\n  t: >  # c\n    x\n", "set", ("x", "y or z"), at=["terms", "t"], value="y or z"),
    case("params:\n  a: 3  # c\n", "set", ("3", "{default: 3, min: 0}"), at=["params", "a", "min"], value=0),
    case(
        "params:\n  a: {default: 3, min: 0}\n", "remove", "params:\n  a: 3\n", paths=[["params", "a", "min"]]
    ),
    case("events: [a]\n", "set", "events:\n  a: {n: number}\n", at=["events", "a", "n"], value="number"),
    case("tree: {move: up}\n", "set", ("up", "down"), at=["tree", "move", "direction"], value="down"),
    case("tree:\n  when: !x\n  idle:\n", "set", ("!x", "not x"), at=["tree", "when"], value="not x"),
    case(LIST, "set", ("- chase\n", "- chase:\n      timeout: 3s\n"), at=[*S, 1, "timeout"], value="3s"),
    case(LIST, "set", ("- chase\n", "- chase: {caution: 2}\n"), at=[*S, 1, "chase", "caution"], value=2),
    case(
        "tree:\n- chase: {caution: 2}\n",
        "remove",
        "tree:\n- chase\n",
        paths=[["tree", 0, "chase", "caution"]],
    ),
    case(
        "trees:\n  t: chase\n",
        "set",
        (" chase", "\n    args:\n      n: 1\n    do: chase"),
        at=["trees", "t", "args", "n"],
        value=1,
    ),
    case(
        "",
        "insert",
        "maps:\n  m:\n    layers:\n      - {from: items}\n",
        into=["maps", "m", "layers"],
        value={"from": "items"},
    ),
    case("use: a\n", "insert", "use: [a, b]\n", into=["use"], value="b"),
    case(
        "terms: {a: 1, b: 2}\n",
        "move",
        "terms: {b: 2, a: 1}\n",
        paths=[["terms", "b"]],
        into=["terms"],
        index=0,
    ),
    case("terms: {a: 1}\n", "set_key", "terms: {b: 1}\n", at=["terms", "a"], key="b"),
    case(LIST, "comment", ("# safety", "# one\n    # two"), at=[*S, 0], text="one\ntwo"),
    case(LIST, "replace_comment", LIST.replace("  # first", "").replace("safety", "x"), at=[*S, 0], text="x"),
    case("terms:\n  t: x  # old\n", "replace_comment", ("old", "new"), at=["terms", "t"], text="new"),
    case("tree: idle\n", "define", "params:\n  a: 0\ntree: idle\n", into=["params"], name="a"),
    case(CALL, "rename", CALL.replace("  t:", "  u:"), at=["tree"], name="t", to="u"),
    case("{}", "define", "{terms: {a: x > 1}}", into=["terms"], name="a", value="x > 1"),
    case(
        "{}",
        "define",
        "{params: {a: {default: 1, max: 2}}}",
        into=["params"],
        name="a",
        value="default: 1, max: 2",
    ),
    case(
        "host: x\n",
        "insert_node",
        "host: x\ntree:\n  selector:\n    - idle\n    - wait: min(1, 2)\n    - set: {a: 1, b: 2}\n",
        at=["tree"],
        node="selector",
        argument="idle, wait min(1, 2), set a: 1, b: 2",
    ),
    case("events: [a]\n", "define", "events: [a, b]\n", into=["events"], name="b"),
    case("events: [a]\n", "define", "events:\n  a: {n: number}\n", into=["events", "a"], name="n"),
    case("params: {a: 2s}\npresets: {p: {}}", "define", ("{}", "{a: 2s}"), into=["presets", "p"], name="a"),
    case(QUERY, "define", (" x", "\n      - x\n      - true"), into=["queries", "q", "where"]),
    case(QUERY, "define", (" 2", "\n      base: 2\n      b: 0"), into=["queries", "q", "score"], name="b"),
    case(LIST, "comment", ("  # first", ""), at=[*S, 0], text="", beside=True),
    case(LIST, "insert_node", ("- chase\n", "- if:\n      then:\n    - chase\n"), at=[*S, 1], node="if"),
    case(
        "tree: {selector: [a, b]}\n",
        "insert_node",
        ("b]", "b, idle]"),
        at=["tree"],
        side="inside",
        node="idle",
    ),
    case(
        "tree:\n  sequence: []\n",
        "insert_node",
        (" []", "\n    - idle"),
        at=["tree", "sequence", 0],
        node="idle",
    ),
    case("", "insert_node", "tree:\n  if: a < 3\n  then:\n", at=["tree"], node="if", argument="a < 3"),
    case("", "insert_node", "tree:\n  set: {a: 1, b: 2}\n", at=["tree"], node="set", argument="a: 1, b: 2"),
    case("", "insert_node", 'tree:\n  log: "a: b"\n', at=["tree"], node="log", argument="a: b"),
    case("tree: a\n", "wrap", "tree:\n  if: x\n  then: a\n", paths=[["tree"]], kind="if", argument="x"),
    case("tree: a\n", "change_kind", "tree:\n  wait: 2s\n", paths=[["tree"]], kind="wait", argument="2s"),
    case("tree: chase  # c\n", "insert_node", "tree:\n  - chase  # c\n  - idle\n", at=["tree"], node="idle"),
    case(
        LIST,
        "move_nodes",
        "tree:\n  selector:\n    - chase\n    - wander\n    # safety\n    - take_cover  # first\n",
        paths=[[*S, 0]],
        at=[*S, 3],
    ),
    case(
        "tree:\n  - a  # c\n  - selector: [b]\n",
        "move_nodes",
        "tree:\n  - selector:\n      - b\n      - a  # c\n",
        paths=[["tree", 0]],
        at=["tree", 1],
        side="inside",
    ),
    case(LIST, "delete_nodes", "tree:\n  selector:\n    - chase\n", paths=[[*S, 0], [*S, 2]]),
    case(
        LIST,
        "wrap",
        ("- chase\n    - wander", "- sequence:\n        - chase\n        - wander"),
        paths=[[*S, 1], [*S, 2]],
        kind="sequence",
    ),
    case(
        "tree:\n  utility:\n    - {chase: , score: 1}\n",
        "wrap",
        ("{chase: , score: 1}", "if:\n      then: chase\n      score: 1"),
        paths=[["tree", "utility", 0]],
        kind="if",
    ),
    case("tree:\n  - sequence: [a, b]  # c\n", "unwrap", "tree:\n  # c\n  - a\n  - b\n", paths=[["tree", 0]]),
    case(LIST, "change_kind", ("selector", "random"), paths=[["tree"]], kind="random"),
    case(
        "tree:\n  selector: [a, b]\n",
        "change_kind",
        "tree:\n  if:\n  then: a\n  else: b\n",
        paths=[["tree"]],
        kind="if",
    ),
    case(LIST, "duplicate", ("- chase\n", "- chase\n    - chase\n"), paths=[[*S, 1]]),
    case("tree: [a, b]\n", "disable", ("b]", "{b: , disabled: true}]"), paths=[["tree", 1]]),
    case(
        LIST,
        "paste",
        LIST + "    # c\n    - sequence:\n        - a\n",
        at=[*S, 3],
        yaml="# c\n- sequence:\n  - a\n",
    ),
    case(LIST, "copy", LIST, paths=[[*S, 0]]),
    case("", "add_state", "machine:\n  states:\n    new_state:\n", into=["machine"]),
    case(
        MACHINE,
        "add_state",
        ("  states:\n", "  initial: roam\n  states:\n    rest:\n"),
        into=["machine"],
        name="rest",
        index=0,
    ),
    case(
        MACHINE,
        "move_states",
        ("    flee:\n      do: take_cover\n", "      states:\n        flee:\n          do: take_cover\n"),
        paths=[[*M, "flee"]],
        into=[*M, "roam"],
    ),
    case(
        MACHINE,
        "group_states",
        (
            "    flee:\n      do: take_cover\n",
            "    g:\n      states:\n        flee:\n          do: take_cover\n",
        ),
        paths=[[*M, "flee"]],
        name="g",
    ),
    case(
        MACHINE,
        "delete_states",
        "machine:\n  states:\n    # calm\n    roam:\n      do: wander\n",
        paths=[[*M, "flee"]],
    ),
    case(
        MACHINE,
        "add_transition",
        MACHINE + "      transitions:\n        - {after: 1s, to: back}\n",
        source=[*M, "flee"],
        to="back",
        fields={"after": "1s"},
    ),
    case(
        MACHINE,
        "add_transition",
        ("machine:\n", "machine:\n  interrupts:\n    - {to: flee}\n"),
        source=["machine"],
        to="flee",
    ),
    case(
        MACHINE,
        "add_transition",
        MACHINE + "      transitions:\n        - {after: 1s, to: rest}\n    rest:\n",
        source=[*M, "flee"],
        to="rest",
        trigger="after 1s",
        new_state_in=["machine"],
    ),
    case(
        MACHINE,
        "set_trigger",
        ("to: flee}", "to: flee, do: {log: on for good}}"),
        at=[*M, "roam", "transitions", 0],
        trigger="in_danger do log on for good",
    ),
    *(
        case(
            MACHINE,
            "set_trigger",
            ("when: in_danger, ", new),
            at=[*M, "roam", "transitions", 0],
            trigger=typed,
        )
        for typed, new in {
            "in_danger for 1s": "when: in_danger, for: 1s, ",
            "on a or b when x == 'on for'": "on: [a, b], when: x == 'on for', ",
            "after: 2s": "after: 2s, ",
            "always": "",
        }.items()
    ),
    case(
        MACHINE,
        "delete_states",
        "machine:\n  states:\n    # calm\n    roam:\n      do: wander\n",
        paths=[[*M, "roam", "transitions", 0], [*M, "flee"]],
    ),
    case(MACHINE, "retarget", ("to: flee", "to: [a, b]"), at=[*M, "roam", "transitions", 0], to=["a", "b"]),
    case(MACHINE, "set_initial", ("machine:\n", "machine:\n  initial: flee\n"), at=[*M, "flee"]),
    case(
        MACHINE,
        "set_final",
        ("    flee:\n", "    flee:\n      final: success\n"),
        at=[*M, "flee"],
        result="success",
    ),
    case(
        MACHINE,
        "set_history",
        ("    roam:\n", "    roam:\n      history: deep\n"),
        at=[*M, "roam"],
        history="deep",
    ),
    case(MACHINE, "rename", ("flee", "run"), at=[*M, "flee"], to="run"),
    case(
        LIST,
        "extract_tree",
        "trees:\n  t:\n    selector:\n      # safety\n      - take_cover  # first\n      - chase\n"
        "tree:\n  selector:\n    - t\n    - wander\n",
        paths=[[*S, 0], [*S, 1]],
        name="t",
    ),
    case(CALL, "inline_tree", ("  t: 1 + 2\n", "  wait: (1 + 2) * 2\n"), at=["tree"]),
    case(
        CALL.replace("\n      wait: n * 2", " {wait: n * 2, timeout: 1}"),
        "inline_tree",
        ("  t: 1 + 2\n  repeat: 2\n", "  sequence:\n    - {wait: (1 + 2) * 2, timeout: 1}\n  repeat: 2\n"),
        at=["tree"],
    ),
    case(
        "tree: [follow]\n", "set", "tree: [{follow: loot}]\n", at=["tree", 0, "follow", "map"], value="loot"
    ),
    case(MACHINE, "set_regions", ("states", "regions"), at=["machine"]),
    case(
        "extends: champion\n",
        "override",
        "extends: champion\nparams:\n  ready_at: 3\n",
        at=["params", "ready_at"],
    ),
]


@pytest.mark.parametrize(("text", "name", "fields", "after"), EXAMPLES)
def test_an_edit_writes_what_a_person_would(text, name, fields, after):
    def read(path):
        return text if path == BOT else path.read_text(encoding="utf-8")

    assert replaced(text, apply_edit(BOT, read, host, {"edit": name, **fields}).changes.get(BOT, [])) == after


def test_every_edit_has_an_example_and_a_docstring():
    assert {example.values[1] for example in EXAMPLES} == {
        name for name, each in EDITS.items() if each.__doc__
    }


def test_the_selection_follows_a_moved_node():
    assert result_of(LIST, "move_nodes", paths=[[*S, 0]], at=[*S, 3]).select == [*S, 2]


def test_a_copy_has_its_comments_and_no_aliases():
    text = "terms: {t: &x in_danger}\ntree:\n  # why\n  - check: *x  # how\n"
    assert result_of(text, "copy", paths=[["tree", 0]]).clipboard == "# why\n- check: in_danger  # how\n"


def test_deleting_a_state_says_what_led_to_it():
    notes = result_of(MACHINE, "delete_states", paths=[[*M, "flee"]]).notes
    assert notes == ["A transition of `roam` led to `flee`, and was removed."]


def test_a_duplicated_state_leads_to_itself_where_the_original_did():
    text = "machine:\n  states:\n    a: {transitions: [{to: a}]}\n"
    assert edited(text, "duplicate", paths=[[*M, "a"]]) == text + "    a_2: {transitions: [{to: a_2}]}\n"


def test_an_overridden_tree_comes_with_its_comments_in_this_files_indentation():
    parent = {"parent.yaml": "trees:\n  # why\n  t:\n    selector:\n      - a\n"}
    text = "extends: parent.yaml\nterms:\n    x: 1\n"
    after = edited(text, "override", parent, at=["trees", "t"])
    assert after == text + "trees:\n    # why\n    t:\n        selector:\n            - a\n"


def test_inlining_fills_in_the_args_and_gives_each_use_its_own_memory():
    text = (
        "memory: {n: 5}\ntrees:\n  t:\n    args: {gap: 1, word: hi}\n    memory: {n: 0}\n"
        "    do: [set: {n: n + gap}, log: '{word} {gap} {n}']\ntree: t\n"
    )
    expected = text.replace("{n: 5}", "{n: 5, n_2: 0}")
    expected = expected.replace("tree: t", "tree: [set: {n_2: n_2 + 1}, log: 'hi 1 {n_2}']")
    assert edited(text, "inline_tree", at=["tree"]) == expected


def test_extracting_passes_on_the_args_of_the_tree_around():
    text = "trees:\n  t:\n    args: {n: 1}\n    do: [wait: n]\n"
    after = edited(text, "extract_tree", paths=[["trees", "t", "do", 0]], name="u")
    assert (
        after
        == text.replace("wait: n", "{u: {n: n}}") + "  u:\n    args:\n      n: 1\n    do:\n      wait: n\n"
    )


LOOP = "trees: {t: {wait: it}}\ntree: {for_each: [1], do: [t, wait: it]}\n"
SHARED = "tree:\n  - &x {wait: 1s}\n  - *x\n"


@pytest.mark.parametrize(
    ("text", "edit", "words"),
    [
        (SHARED, {"edit": "set", "at": ["tree", 0, "wait"], "value": 2}, "each `\\*x` would change too"),
        (SHARED, {"edit": "set", "at": ["tree", 1, "wait"], "value": 2}, "a repeat of `&x`"),
        (SHARED, {"edit": "delete_nodes", "paths": [["tree", 0]]}, "no longer have its `&x`"),
        (
            SHARED,
            {"edit": "move_nodes", "paths": [["tree", 1]], "at": ["tree", 0]},
            "no longer have its `&x`",
        ),
        ("terms: {a: &x 1, b: *x}", {"edit": "set", "at": ["terms", "a"], "value": 2}, "would change too"),
        (LOOP, {"edit": "extract_tree", "paths": [["tree", "do", 1]]}, "could not see `it`"),
        (LOOP, {"edit": "inline_tree", "at": ["tree", "do", 0]}, "means something else here"),
        ("tree: [a\n", {"edit": "set", "at": ["name"], "value": "x"}, "Mend line"),
        ("? tree\n: idle\n", {"edit": "set", "at": ["name"], "value": "x"}, "rare form"),
        (LIST, {"edit": "move_nodes", "paths": [["tree"]], "at": [*S, 0]}, "into itself"),
        (LIST, {"edit": "change_kind", "paths": [["tree"]], "kind": "idle"}, "no place for what is inside"),
        (LIST, {"edit": "delete_nodes", "paths": [[*S, 9]]}, "nothing at"),
        (LIST, {"edit": "wrap", "paths": "tree"}, "wrong `paths`"),
        (LIST, {"edit": "warp"}, "did you mean `wrap`"),
        (MACHINE, {"edit": "add_state", "into": ["machine"], "name": "flee"}, "already has a state"),
    ],
)
def test_a_refusal_says_why(text, edit, words):
    with pytest.raises(EditRefusedError, match=words):
        apply_edit(BOT, {BOT: text}.get, host, edit)


@pytest.mark.parametrize(
    ("source", "named", "now"),
    [
        (BOT.parent / "deep" / "a.yaml", "../b.yaml", "b.yaml"),
        (BOT.parent / "deep" / "a.yaml", "'more\\b.yaml'", "'deep/more/b.yaml'"),
        (BOT.parent / "deep" / "a.yaml", "raider", "raider"),
        (BOT.with_name("a.yaml"), "./b.yaml", "./b.yaml"),
        (host.behaviours / "champion.yaml", "raider.yaml", "raider"),
    ],
)
def test_a_pasted_node_runs_the_same_file_as_where_it_was_copied(source, named, now):
    text, nodes = "tree:\n  behaviour: mine.yaml\n", "- log: b.yaml\n- behaviour: {}  # why\n"
    after = edited(text, "paste", at=["tree"], yaml=nodes.format(named), source=str(source))
    assert after == f"tree:\n  - behaviour: mine.yaml\n  - log: b.yaml\n  - behaviour: {now}  # why\n"


def test_a_copy_of_a_state_asks_about_its_own_children():
    group = "    g§:\n      initial: b§\n      states:\n"
    group += "        a§: {do: {check: in_state('b§') or in_state('z')}}\n"
    group += "        b§: {transitions: [to: a§]}\n"
    text = "machine:\n  states:\n    z:\n" + group.replace("§", "")
    assert edited(text, "duplicate", paths=[[*M, "g"]]) == text + group.replace("§", "_2")


def test_grouped_regions_go_on_running_together():
    text, paths = "machine:\n  regions:\n    a:\n    b:\n", [["machine", "regions", name] for name in "ab"]
    after = edited(text, "group_states", paths=paths, name="g")
    assert after == "machine:\n  regions:\n    g:\n      regions:\n        a:\n        b:\n"


def test_a_key_that_goes_as_a_side_effect_leaves_its_comments():
    text = "machine:\n  # one\n  initial: a  # two\n  states:\n    a:\n"
    assert edited(text, "set_regions", at=["machine"]) == "machine:\n  # one\n  # two\n  regions:\n    a:\n"
    text = "machine:\n  interrupts:\n    # one\n    - when: x  # two\n      to: a\n"
    after = edited(text, "set_trigger", at=["machine", "interrupts", 0], trigger="on hit")
    assert after == "machine:\n  interrupts:\n    # one\n    # two\n    - on: hit\n      to: a\n"


def test_defining_an_inherited_param_overrides_it():
    library = {"lib.yaml": "params:\n  a: {default: 1, max: 9}\n"}
    after = edited("use: [lib.yaml]\n", "define", library, into=["params"], name="a")
    assert after == "use: [lib.yaml]\nparams:\n  a: 1\n"
