import pytest

from behave_studio import BehaviourError, load
from language_support import write
from team_support import host

N = "memory: {steps: 0}\n"
HELP = "events: {help: {size: number}}\n"
ON = "machine: {states: {s: {transitions: [{%s}]}}}"


def reports(folder, text):
    try:
        return load(write(folder, text), host).warnings
    except BehaviourError as error:
        return error.diagnostics


@pytest.mark.parametrize(
    ("text", "code", "marked", "help"),
    [
        ("tree: {idle: , disabled: maybe}", "wrong-shape", "maybe", ""),
        ("tree: {idle: , disabeld: true}", "unknown-key", "disabeld", "`disabled`"),
        ("tree: {sya: hi, disabled: true}", "unknown-action", "sya", "`say`"),
        ("tree: {idle: , finally: work}", "keeps-running", "work", "sequence"),
        ("tokens: {attack: 1}\ntree: {idle: , token: atack}", "unknown-token", "atack", "`attack`"),
        ("tree: {idle: , token: attack}", "unknown-token", "attack", "tokens:"),
        ("tokens: {attack: -1}\ntree: idle", "out-of-range", "-1", ""),
        ("tokens: {attack: spot}\ntree: idle", "wrong-type", "spot", ""),
        ("tokens: {attack: 1}\ntree: idle", "unused", "attack", ""),
        (N + "tree: {measure: , into: stpes}", "unknown-memory", "stpes", "`steps`"),
        (N + "tree: {find: , into: steps}", "wrong-type", "steps", ""),
        (N + "tree: {settle: , into: steps}", "no-value", "into", "find, measure"),
        ("tree: {parallel: [idle, idle], until: 3}", "out-of-range", "3", ""),
        ("tree: {parallel: [idle, idle], until: 1.5}", "out-of-range", "1.5", ""),
        ("tree: {parallel: [idle], until: anny}", "wrong-value", "anny", "`any`"),
        ("tree: {sequence: [idle], reactive: true, resume: true}", "wrong-value", "resume", ""),
        ("tree: {selector: [idle], resume: true}", "unknown-key", "resume", "`sequence`"),
        ("tree: {selector: [{check: a, attempts: forever}, work]}", "never-runs", "work", ""),
        ("tree: {for_each: x, do: idle}", "wrong-type", "x", ""),
        (N + "tree: {for_each: [1], as: steps, do: {set: {steps: 1}}}", "hidden-name", "steps", "`as`"),
        ("queries: {q: {from: '[spot]'}}\ntree: {for_each: q, do: idle}", "wrong-type", "q", "`ranked(q)`"),
        (ON % "on: noise, when: event.loudness > 1, for: 1s, to: s", "no-event", "event.loudness", "`for`"),
        (ON % "on: noise, do: {say: '{event.loudness}'}", "not-filled-in", "event.loudness", "`set`"),
        (HELP + ON % "on: help, do: {say: '{event.szie}'}", "unknown-field", "szie", "`size`"),
        ("tree: {say: '{up_to.name}'}", "not-filled-in", "{up_to.name}", "`terms`"),
        ("tree: {for_each: [1]}", "missing-key", "for_each", "`do:`"),
        ("tree: {for_each: [1], as: step, do: {wait: stpe}}", "unknown-name", "stpe", "`step`"),
        ("tree: [{for_each: [1], as: step, do: succeed}, wait: step]", "unknown-name", "step", ""),
        ("tree: {wait_for: nosie, where: event.loudness > 1}", "unknown-event", "nosie", "`noise`"),
        ("tree: {wait_for: noise, where: event.loudnes > 1}", "unknown-field", "loudnes", "`loudness`"),
        (HELP + "tree: {emit: help, with: {szie: 1}}", "unknown-field", "szie", "`size`"),
        (HELP + "tree: {emit: help, with: {size: spot}}", "wrong-type", "spot", ""),
        (HELP + "tree: {emit: help, to: taem}", "wrong-value", "taem", "`team`"),
        ("events: {help: {where: plaec}}\ntree: idle", "unknown-type", "plaec", "`place`"),
        ("events: {help: number}\ntree: idle", "wrong-shape", "number", ""),
        ("events: {help: {over: map}}\ntree: idle", "wrong-type", "map", ""),
        ("memory: {n: {default: 0, shraed: true}}\ntree: idle", "unknown-key", "shraed", "`shared`"),
        ("memory: {n: {default: 0, lasts: macth}}\ntree: idle", "wrong-value", "macth", "`match`"),
        ("params: {n: {default: 0, shared: true}}\ntree: idle", "unknown-key", "shared", ""),
    ],
)
def test_a_mistake_has_one_report_at_its_place(tmp_path, text, code, marked, help):
    [found] = reports(tmp_path, text)
    line = text.splitlines()[found.line - 1]
    assert (found.code, line[found.column - 1 :][: found.length]) == (code, marked)
    assert help in found.help


def test_a_disabled_node_does_not_keep_its_siblings_from_running(tmp_path):
    assert reports(tmp_path, "tree: [{idle: , disabled: true}, work]") == ()


def test_a_behaviour_must_agree_on_shared_keys_with_those_it_runs(tmp_path):
    write(tmp_path, "memory: {n: {default: word, shared: true}}\ntree: idle", "inner.yaml")
    [found] = reports(tmp_path, "memory: {n: {default: 0, shared: true}}\ntree: {behaviour: inner.yaml}")
    assert found.code == "shared-type"
