import json

import pygame
import pytest

from behave_studio import load
from behave_studio.diagram.from_behaviour import diagram_of
from cli_support import ROOT, studio, studio_process
from language_support import behaviour, host, write

TOY = ("--host", "language_support:host")
MACHINE = """
    machine:
      initial: busy
      interrupts: [{when: a, to: hide}]
      states:
        hide: {do: idle, transitions: [{when: not a, to: previous}]}
        busy:
          history: deep
          enter: {say: hello}
          transitions: [{on: success, to: won}, {after: 9s, to: toil}, {on: ping, do: {say: pong}}]
          states:
            toil:
              do: {name: legs, machine: {states: {left: {}}}}
              transitions: [{when: b, for: 1s, to: done, do: face}]
            done: {final: success}
        won: {final: failure}
"""
TREES = """
    trees:
      outer: {args: {n: 1}, do: [{wait: n}, inner]}
      inner: {if: a, then: work, else: fail}
"""


def words(part):
    return " / ".join(f"{line.mark} {line.text}".strip() for line in part.lines)


def arrows(panel):
    return [(words(each.start), words(each), words(each.end)) for each in panel.arrows]


def titles(diagram):
    return [words(panel.frame) for panel in diagram.panels]


def test_a_machine_shows_every_kind_of_state_and_transition(tmp_path):
    root, legs = diagram_of(behaviour(tmp_path, MACHINE)).panels
    busy, toil = "all of busy / enter say hello / 3 on ping / do say pong", "toil / do legs »"
    assert sorted(arrows(root)) == sorted(
        [
            ("", "", "busy"),
            ("deep history", "at first", toil),
            ("any state", "when a", "hide / do idle"),
            ("hide / do idle", "when not a", "previous"),
            ("busy", "1 on success", "won / final: failure"),
            (busy, "2 after 9s", toil),
            (toil, "when b for 1s / do face", "done / final: success"),
        ]
    )
    assert arrows(legs) == [("", "", "left")]


def test_a_tree_shows_order_options_and_modifiers(tmp_path):
    text = "tree: {name: go, sequence: [{check: a}, {work: {ticks: 2}, timeout: 3s}], reactive: true}"
    (root,) = diagram_of(behaviour(tmp_path, text)).panels
    top = "go: sequence / reactive: true"
    assert arrows(root) == [(top, "1", "check a"), (top, "2", "work / ticks: 2 / timeout 3s")]


def test_a_named_tree_has_one_panel_however_it_is_used(tmp_path):
    diagram = diagram_of(behaviour(tmp_path, TREES + "    tree: [outer, outer: 2, outer: x, inner]"))
    assert titles(diagram) == ["root", "outer", "inner"]
    assert arrows(diagram.panels[2]) == [("if a", "then", "work"), ("if a", "else", "fail")]


def test_different_trees_of_one_name_are_told_apart(tmp_path):
    write(tmp_path, "trees: {step: face}\ntree: step", "other.yaml")
    diagram = diagram_of(behaviour(tmp_path, "trees: {step: work}\ntree: [step, behaviour: other.yaml]"))
    assert titles(diagram) == ["root", "step", "other.yaml", "step (2)"]
    assert words(diagram.panels[2].frame.children[0]) == "step (2) »"


def test_each_depth_opens_one_more_level(tmp_path):
    bot = behaviour(tmp_path, TREES + "    tree: outer")
    assert [titles(diagram_of(bot, depth))[-1] for depth in (1, 2, 3)] == ["root", "outer", "inner"]


def test_depth_zero_shows_the_states_of_every_machine_and_no_trees(tmp_path):
    root, legs = diagram_of(behaviour(tmp_path, MACHINE), 0).panels
    assert ("toil", "when b for 1s", "done / final: success") in arrows(root)
    assert words(legs.frame) == "legs"


def test_a_library_shows_its_own_trees_and_then_those_that_they_use(tmp_path):
    write(tmp_path, TREES, "base.yaml")
    library = behaviour(tmp_path, "use: [base.yaml]\ntrees: {mine: [inner, face]}")
    assert titles(diagram_of(library)) == ["mine", "inner"]


def test_text_goes_to_standard_output_and_a_suffix_picks_the_format(tmp_path):
    assert "flowchart TB" in studio("graph", "raider@timid").stdout
    studio("graph", "raider", "--out", tmp_path / "new" / "a.GV")
    written = (tmp_path / "new" / "a.GV").read_text(encoding="utf-8")
    assert written.startswith("digraph")
    assert written == studio("graph", "raider", "--format", "dot").stdout


def test_a_picture_is_drawn_with_no_display(tmp_path, monkeypatch):
    monkeypatch.setattr(pygame.display, "set_mode", None)
    assert studio("graph", "raider", "--out", tmp_path / "a.png").exit_code == 0
    picture = pygame.image.load(tmp_path / "a.png")
    for colour in ("#4a67b8", "#c8501e", "#e4f6ee"):  # a state, an interrupt and an action
        assert pygame.mask.from_threshold(picture, colour, (2, 2, 2, 255)).count() > 100


def test_text_formats_load_no_pygame(tmp_path):
    done = studio_process("graph", "dummy", cwd=tmp_path, python_options=("-X", "importtime"))
    assert "diagram.mermaid" in done.stderr
    assert "pygame" not in done.stderr


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("raidr", "did you mean `raider`"),
        ("human", "no behaviour to draw"),
        ("raider --format png", "add `--out FILE.png`"),
        ("raider --out a.svg", "does not end in one of"),
        ("raider --out a.png --format dot", "does not go with"),
        ("raider --out . --format dot", "is a folder"),
        ("bot.yaml --out bot.yaml --format dot", "part of the behaviour"),
        ("bot.yaml --out bot.yaml/a.dot", "cannot write"),
        ("bot.yaml --depth 0", "has no states"),
        ("library.yaml", "has no trees or states"),
    ],
)
def test_a_wrong_call_says_why_and_writes_nothing(tmp_path, monkeypatch, call, message):
    monkeypatch.chdir(tmp_path)
    files = {write(tmp_path, "tree: idle"), write(tmp_path, "params: {p: 1}", "library.yaml")}
    result = studio("graph", *call.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
    assert set(tmp_path.iterdir()) == files


def test_a_file_with_errors_is_reported_as_check_does(tmp_path):
    result = studio("graph", write(tmp_path, "tree: wrok"), *TOY)
    assert result.exit_code == 1
    assert "bot.yaml:1:7" in result.stderr


@pytest.mark.parametrize("name", ["old.mmd", "old.png"])
def test_too_large_a_diagram_is_refused_with_advice_and_the_old_file_stays(tmp_path, name):
    bot, old = write(tmp_path, json.dumps({"tree": ["face"] * 510})), write(tmp_path, "old", name)
    result = studio("graph", bot, "--out", old, *TOY)
    assert result.exit_code == 2
    assert "too large" in result.stderr
    assert "--depth" in result.stderr
    assert old.read_text() == "old"


def test_regions_lists_back_and_disabled_transitions_are_drawn():
    (panel,) = diagram_of(load(ROOT / "tests/frozen/behaviour-1-regions.yaml", host), None).panels
    assert [words(box) for box in panel.frame.walk() if box.role == "region"] == [
        "region legs",
        "region arms",
    ]
    assert {
        ("", "", "run"),
        ("", "", "aim"),
        ("run", "on ping or noise", "there / final: success"),
        ("rest", "on ping / and to aim", "walk"),
        ("rest", "on ping / and to walk", "aim"),
        ("aim", "1 on ping / disabled", "rest"),
        ("flee", "when not b", "back"),
    } <= set(arrows(panel))
