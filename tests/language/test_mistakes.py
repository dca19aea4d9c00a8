"""Each mistake gets one report, with its code, at its place."""

import pytest

from language_support import errors_of, write

# A `»` marks where the report must point. (code, words in the message or help, text)
MISTAKES = [
    ("unknown-action", "did you mean `work`?", "tree: »wrok"),
    ("unknown-action", "Letter case", "tree: »Work"),
    ("unknown-action", "check: a", "tree: [»a]"),
    ("unknown-action", "`sequence`", "tree:\n  »sequnce: [work]\n  reactive: true"),
    ("unknown-key", "`params`", "»parms: {n: 1}\ntree: {wait: n}"),
    ("unknown-key", "Letter case", "»Tree: work"),
    ("unknown-key", "`timeout`", "tree: {work: , »timout: 2s}"),
    ("unknown-key", "indent it under", "tree:\n  say:\n  »text: hi"),
    ("unknown-key", "goes with `parallel`", "tree: {sequence: [work], »until: any}"),
    ("unknown-key", "child of `utility`", "tree: {work: , »score: 1}"),
    ("unknown-key", "needs quotes", "tree: {log: hello, »world}"),
    ("unknown-key", "`to`", "machine: {states: {s: {transitions: [{when: a, »too: s}]}}}"),
    ("unknown-key", "`regions`", "machine: {»regoins: {s: }}"),
    ("states-and-regions", "only one", "machine: {states: {s: }, »regions: {t: }}"),
    ("final-state", "no `regions`", "machine: {states: {s: {final: success, »regions: {t: }}}}"),
    ("missing-key", "at least one state", "machine: »{regions: {}}"),
    ("same-region", "`s` and `t`", "machine: {initial: [s, »t], regions: {r: {states: {s: , t: }}}}"),
    ("same-region", "`r` and `s`", "machine: {initial: [r, »s], regions: {r: {states: {s: }}}}"),
    ("unknown-state", "`arms`?", "machine: {regions: {legs: {transitions: [to: [legs, »amrs]]}, arms: }}"),
    ("unknown-state", "`back`?", "machine: {states: {s: {transitions: [to: »bakc]}}}"),
    ("unknown-event", "`noise`?", "machine: {states: {s: {transitions: [{on: [ping, »nosie], to: s}]}}}"),
    ("duplicate-name", "twice", "machine: {states: {s: {transitions: [{on: [ping, »ping], to: s}]}}}"),
    ("wrong-value", "at least one", "machine: {states: {s: {transitions: [{on: »[], to: s}]}}}"),
    ("wrong-shape", "each item of `to`", "machine: {states: {s: {transitions: [to: [»[s]]]}}}"),
    ("wrong-value", "other states", "machine: {states: {s: {transitions: [to: [s, »back]]}}}"),
    ("wrong-value", "not `back`", "machine: {interrupts: [to: »back], states: {s: }}"),
    ("wrong-value", "a result", "machine: {interrupts: [{on: [ping, »success], to: s}], states: {s: }}"),
    ("wrong-shape", "true or false", "machine: {states: {s: {transitions: [{to: s, disabled: »a}]}}}"),
    ("unknown-state", "`t`", "machine: {states: {s: {transitions: [{to: »t, disabled: true}]}}}"),
    (
        "limit",
        "200 regions",
        f"machine: {{regions: {{{''.join(f'r{n}: , ' for n in range(200))}»r: , q: }}}}",
    ),
    ("unknown-key", "`then`", "tree: {if: a, »thn: work}"),
    ("unknown-argument", "`ticks`", "tree: {work: {»tikcs: 1}}"),
    ("unknown-argument", "is a modifier", "tree:\n  work:\n    »timeout: 1s"),
    ("unknown-name", "`mood`", "tree: {check: a and »mod == 'calm'}"),
    ("unknown-name", "nothing called", "tree:\n  check: >\n    a and\n    not »zzz"),
    ("unknown-name", "nothing called", "tree:\n  log: 'it''s {»zzz}'"),
    ("unknown-name", "nothing called", "terms: {unused: »zzz}\ntree: work"),
    ("unknown-name", "`coins` is a layer, which", "tree: {wait: »coins}"),
    ("unknown-name", "write `event('ping')`", "tree: {check: »ping}"),
    ("unknown-name", "`work` is an action, which", "tree: {check: »work}"),
    ("unknown-name", "nothing called", "tree:\t# a\u2028b\x85c\n  - {work:, when:\ta and\t»zzz}\t"),
    ("unknown-key", "`on`? A program", "machine: {states: {s: {transitions: [{»true: ping, to: s}]}}}"),
    ("unknown-key", "`on`? A program", "machine: {interrupts: [{»'True': ping, to: s}], states: {s: }}"),
    ("unknown-state", "`off`? A program", "machine: {initial: »false, states: {'off': }}"),
    ("unknown-choice", "`yes` is not one of", "tree: {check: mood == »yes}"),
    ("unknown-function", "`clamp`", "tree:\n  wait: »clmp(x, 0, 1)"),
    ("unknown-choice", "`angry`", "tree: {check: mood == »'angy'}"),
    ("unknown-choice", "`down`", "tree: {face: »dwn}"),
    ("unknown-event", "`ping`", "tree: {emit: »pign}"),
    ("unknown-event", "`ping`", "tree: {check: event(»'pign')}"),
    ("unknown-event", "`success`", "machine: {states: {s: {transitions: [{on: »sucess, to: s}]}}}"),
    ("unknown-field", "`where`", "tree:\n  go: event('noise', »'were')"),
    ("unknown-state", "`idle`", "machine: {initial: »idel, states: {idle: }}"),
    ("unknown-state", "`idle`", "machine: {states: {idle: {do: {check: in_state(»'idel')}}}}"),
    ("unknown-memory", "is a param", "params: {n: 1}\ntree: {set: {»n: 2}}"),
    ("unknown-param", "`speed`", "params: {speed: 1}\npresets: {p: {»sped: 2}}"),
    ("unknown-layer", "`coins`", "maps: {m: {layers: [{from: »coin}]}}"),
    ("unknown-type", "`place`", "memory: {m: {type: »plase}}"),
    ("unknown-anchor", "inside it", "tree: &x [»*x]"),
    ("wrong-type", "x > 0", "tree: {check: »x}"),
    ("wrong-type", "!= none", "tree: {check: »spot}"),
    ("wrong-type", "number is needed", "tree: {wait: 1 + »a}"),
    ("wrong-type", "cannot be compared", "tree: {check: »x == a}"),
    ("wrong-type", "true or false", "memory: {m: false}\ntree: {set: {m: »3}}"),
    ("wrong-type", "a number", "params: {n: 1}\npresets: {p: {n: »fast}}"),
    ("wrong-arguments", "ramp(x, zero_at, one_at)", "tree:\n  wait: »ramp(1, 2)"),
    ("wrong-arguments", "3 arguments", "tree:\n  wait: »blend(1, 2, 3)"),
    ("wrong-arguments", "above(limit)", "tree: {check: »above}"),
    ("wrong-arguments", "takes nothing", "tree: {idle: »3}"),
    ("wrong-shape", "not a list", "params:\n  n: [»[1]]"),
    ("wrong-shape", "not nothing", "memory:\n  »m:"),
    ("wrong-shape", "a list of nodes", "tree:\n  sequence: »work"),
    ("wrong-shape", "key: value", "»- work"),
    ("wrong-shape", "true or false", "tree: {sequence: [work], reactive: »maybe}"),
    ("wrong-value", "`invert`", "tree: {work: , result: »invrt}"),
    ("wrong-value", "own state", "machine: {interrupts: [{on: »success, to: s}], states: {s: }}"),
    ("wrong-host", "`toy`", "host: »chess\ntree: castle"),
    ("missing-argument", "`text`", "tree: »say"),
    ("missing-key", "`then`", "tree: {»if: a}"),
    ("missing-key", "`score`", "tree: {utility: [»work]}"),
    ("missing-key", "`chance`", "tree: {work: , »every: 1s}"),
    ("missing-key", "`default`", "params: {»n: {min: 1}}"),
    ("missing-key", "`when`", "machine: {states: {s: {transitions: [»{for: 1s, to: s}]}}}"),
    ("missing-key", "one state", "machine: »{states: }"),
    ("missing-kind", "what to do", "tree: »{when: a}"),
    ("missing-file", "`bot.yaml`", "use: [»bott.yaml]"),
    ("missing-file", ".yaml", "extends: »/etc/passwd"),
    ("two-kinds", "both", "tree: {work: , »say: hi}"),
    ("two-roots", "not both", "tree: work\nmachine: »{states: {s: }}"),
    ("out-of-range", "write `0.3`", "tree: {work: , chance: »30}"),
    ("out-of-range", "below 0", "tree: {wait: »-1s}"),
    ("out-of-range", "at most 3", "params: {n: {default: »5, max: 3}}"),
    ("duplicate-name", "bot.yaml:1", "params: {n: 1}\nmemory: {»n: 1}"),
    ("duplicate-name", "any depth", "machine: {states: {s: {states: {»s: }}}}"),
    ("bad-name", "letters", "params: {»top-speed: 1}"),
    ("recursion", "t -> u -> t", "trees: {t: [u], u: [»t]}\ntree: t"),
    ("recursion", "p -> q -> p", "terms: {p: q, q: »p}\ntree: {check: p}"),
    ("recursion", "m -> m", "maps: {m: {layers: [{from: coins, weight: here(»m)}]}}"),
    ("file-cycle", "bot.yaml -> bot.yaml", "extends: »bot.yaml"),
    ("file-cycle", "inside itself", "tree: {behaviour: »bot.yaml}"),
    ("random-not-allowed", "a term", "terms: {t: »random()}"),
    ("random-not-allowed", "a map", "maps: {m: {layers: [{from: coins, weight: »random()}]}}"),
    ("keeps-running", "`work`", "trees: {t: [»work]}\nmachine: {states: {s: {enter: t}}}"),
    ("keeps-running", "`say`", "machine: {states: {s: {exit: {»say: hi, repeat: 2}}}}"),
    ("final-state", "`do`", "machine: {states: {s: {final: success, »do: work}}}"),
    ("outside-owner", "inside `s`", "machine: {states: {s: {interrupts: [{when: a, to: »t}]}, t: }}"),
    ("newer-format", "needs a newer Behave Studio", "format: »2\nwho_knows: what"),
    ("tab-indent", "spaces", "tree:\n»\t- work"),
    ("odd-space", "no-break", "name:»\u00a0bot\ntree: work"),
    ("yaml-syntax", "Markdown", "»```yaml\ntree: work\n```"),
    ("unknown-action", "`work`", "tree: »\uff57\uff4f\uff52\uff4b"),
    ("duplicate-key", "line 1", "tree: work\n»tree: idle"),
    ("decimal-comma", "`0.5`", "tree:\n  wait: »0,5"),
    ("decimal-comma", "`0.5s`", "tree: {wait: »0,5s}"),
    ("decimal-comma", "`0.5`", "params:\n  n: »0,5\ntree: {wait: n}"),
    ("expression-syntax", "`==`", "tree: {check: x »= 1}"),
    ("expression-syntax", "`and`", "tree: {check: a »&& b}"),
    ("expression-syntax", "`not`", "tree: {check: a and »!b}"),
    ("unknown-field", "no field called `real`", "tree: {check: x.»real}"),
    ("expression-syntax", "powers", "tree: {wait: x »** 2}"),
    ("expression-syntax", "`500ms`", "tree: {wait: 2 »seconds}"),
    ("expression-syntax", "ends where", "tree: {check: x »>}"),
    ("yaml-tag", "not a", "tree:\n  check: »!a"),
    ("yaml-tag", "tag", "tree: »!!python/object/apply:os.getcwd []"),
    ("curly-quotes", "straight", "tree: {say: »\u201chi\u201d}"),
    ("curly-quotes", "straight", "tree: {check: mood == »\u2018calm\u2019}"),
    ("unquoted-comma", "in quotes", "tree: {wait: »min(1, 2), when: a}"),
    ("unquoted-comma", "in quotes", "tree: [wait: »min(1, 2), work]"),
    ("unquoted-brace", "in quotes", "tree:\n  say: »{x} left"),
    ("unquoted-brace", "in quotes", "tree:\n  say: »{x}"),
    ("missing-colon", "`work:`", "tree:\n  - »work\n    timeout: 3s"),
    ("empty-file", "empty", "»"),
    ("empty-file", "empty", "»# only a comment\n"),
    ("second-document", "only one", "tree: work\n»---\ntree: idle"),
    ("yaml-syntax", "never closed", "tree: »[work,\n"),
    ("yaml-syntax", "never closed", "tree:\n  say: »'hi\n"),
    ("yaml-syntax", "indent", "params:\n    n: 1\n  »m: 2"),
]


@pytest.mark.parametrize(("code", "words", "marked"), MISTAKES)
def test_a_mistake_is_reported_once_at_its_place(tmp_path, code, words, marked):
    before = marked.partition("»")[0].split("\n")
    path = write(tmp_path, marked.replace("»", ""))
    errors = errors_of(path)
    assert [(e.code, e.file, e.line, e.column) for e in errors] == [
        (code, str(path), len(before), len(before[-1]) + 1)
    ]
    assert words in f"{errors[0].message} {errors[0].help}"


def test_a_diagnostic_shows_the_line_with_the_span_marked(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    [error] = errors_of(write(tmp_path, "name: bot\ntree: [idle, wrok]"))
    assert str(error).split("\n") == [
        "error[unknown-action]: there is no action or tree called `wrok`",
        " --> bot.yaml:2:14",
        "  |",
        "2 | tree: [idle, wrok]",
        "  |              ^^^^",
        "  = help: did you mean `work`?",
    ]


def test_all_of_a_files_mistakes_come_in_one_run(tmp_path):
    text = """\
        params: {n: {default: 1, min: 2}}
        terms: {t: x > zzz}
        trees: {twice: wrok}
        colour: red
        machine:
          states:
            s: {do: [twice, twice, wait: n], transitions: [{when: t, to: nowhere}]}
            u: {do: work, do: idle}
        """
    assert [error.line for error in errors_of(write(tmp_path, text))] == [1, 2, 3, 4, 7, 8]


def test_bytes_that_are_not_utf8_are_named_with_their_line(tmp_path):
    (tmp_path / "bot.yaml").write_bytes("tree: work\ndescription: café".encode("latin-1"))
    assert [(e.code, e.line) for e in errors_of(tmp_path / "bot.yaml")] == [("not-utf8", 2)]


@pytest.mark.parametrize("name", ["absent.yaml", "."])
def test_what_is_not_a_file_gets_a_diagnostic(tmp_path, name):
    assert [error.code for error in errors_of(tmp_path / name)] == ["missing-file"]


def test_a_files_text_cannot_steer_the_terminal(tmp_path):
    [error] = errors_of(write(tmp_path, 'tree: "\\e[2Jwipe\\ud800"'))
    assert "\x1b" not in str(error)
    assert b"wipe" in str(error).encode()
