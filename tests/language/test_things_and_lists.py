"""Fields, lists, `event.field`, `age`, and maps of things."""

from dataclasses import dataclass
from typing import NewType, TypedDict

import pytest

import language_support as toy
from behave_studio import Agent, BehaviourError, Host, Status, load
from behave_studio.explain.summary import summary
from behave_studio.language.reference import vocabulary_page
from language_support import write
from things_support import PREY, Foe, frames_of, host, hunter


def value_of(folder, expression, names=""):
    agent = hunter(folder, f'{names}\nterms:\n  t: "{expression}"\ntree: {{say: "{{t}}"}}')
    agent.tick(0)
    return agent.faults[0].message.partition("failed: ")[2] if agent.faults else agent.body.log[0]


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("foes[1].leader.name", "ann"),
        ("-foes[0].health + 1", "-7"),
        ("foes[0].mood == angry and foes[1].is_hurt", "true"),
        ("foes[1].mood in [angry]", "false"),
        ("foes[0] in foes[1].friends and foes[2] not in foes[1].friends", "true"),
        ("not 0.3 in [0.1 + 0.2]", "false"),
        ("(1 < 2) in [true]", "true"),
        ("without(foes, foes[1]) + [] + [none]", "[ann, cyd, none]"),
        ("[1, 2] + [3] == [1, 2, 3.0] and [] != foes", "true"),
        ("count([]) + count(foes) + strength([foes[0], foes[2]])", "12"),
        ("(foes if true else [])[1.9].name", "bob"),
        ("here(mud) + best(mud) + value_at(mud, foes[0])", "12"),
        ("foes[3]", "`foes` goes from 0 to 2, so it has no item 3"),
        ("foes[0].leader.name", "`foes[0].leader` is none, so it has no `name`"),
        ("value_at(mud, foes[0].leader)", "`foes[0].leader` is none, so it has no tile"),
    ],
)
def test_an_expression_has_its_value_or_its_fault(tmp_path, expression, value):
    assert value_of(tmp_path, expression) == value


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ("terms: {t: 'foes[0].»helth'}", "unknown-field", "did you mean `health`?"),
        ("terms: {t: 'foes[0].»secret'}", "unknown-field", "its fields are"),
        ("terms: {t: 'foes[0].»__class__'}", "unknown-field", "no field"),
        ("terms: {t: foes.»health}", "unknown-field", "with a query"),
        ("terms: {t: '»[1, true]'}", "wrong-type", "one list"),
        ("terms: {t: '»[[1]]'}", "wrong-type", "cannot hold lists"),
        ("terms: {t: »1 in foes}", "wrong-type", "never in"),
        ("terms: {t: foes + »1}", "wrong-type", "a list of `foe` is needed"),
        ("terms: {t: 'foes[»-1]'}", "out-of-range", "count(foes) - 1"),
        ("terms: {t: '»1 < 2 in [true]'}", "expression-syntax", "add brackets"),
        ("terms: {t: here(»mudd)}", "unknown-name", "did you mean `mud`?"),
        ("terms: {t: »event.who}", "no-event", "transition with `on`"),
        ("memory: {seen: 0}\nterms: {t: age(»sean)}", "unknown-memory", "did you mean `seen`?"),
        ("memory: {xs: {type: »list}}", "missing-key", "needs `of`"),
        ("memory: {xs: {type: list, of: »fooe}}", "unknown-type", "did you mean `foe`?"),
        ("params: {xs: [1]}\npresets: {p: {xs: [»a]}}", "wrong-type", "a number"),
        ("maps: {m: {layers: [from: »count(foes)]}}", "no-tile", "no tile"),
        ("tree: {check: »foes}", "wrong-type", "count(foes) > 0"),
        (
            "machine: {states: {a: {transitions: [{on: seen, when: event.»woh, to: a}]}}}",
            "unknown-field",
            "`who`",
        ),
        ("queries: {q: {from: »'[1]'}}", "wrong-type", "the host's things"),
        ("queries: {q: {from: foes, as: foe, where: »fo.is_hurt}}", "unknown-name", "did you mean `foe`?"),
        ("queries: {q: {from: foes, score: {luck: »random()}}}", "random-not-allowed", "a query"),
        ("queries: {q: {from: foes, »scor: 1}}", "unknown-key", "did you mean `score`?"),
        ("queries: {q: {from: foes, where: it != »q}}", "recursion", "q -> q"),
        (
            "queries: {p: {from: foes, as: foe}, q: {from: foes, where: »foe.is_hurt}}",
            "unknown-name",
            "`foe`",
        ),
        ("queries: {q: {from: foes}}\nterms: {t: '»q[0]'}", "wrong-type", "ranked(q)"),
        ("terms: {t: ranked(»foes)}", "wrong-arguments", "not the name of a query"),
    ],
)
def test_a_mistake_is_reported_once_where_it_is(tmp_path, text, code, words):
    before = text.partition("»")[0]
    with pytest.raises(BehaviourError) as raised:
        load(write(tmp_path, text.replace("»", "")), host)
    [error] = raised.value.diagnostics
    assert (error.code, error.line) == (code, before.count("\n") + 1)
    assert error.column == len(before.rpartition("\n")[2]) + 1
    assert words in f"{error.message} {error.help}"


def test_lists_pass_through_params_terms_memory_and_arguments(tmp_path):
    text = """
        params: {odd: [1, 3.5], calls: [hey, 2]}
        presets: {long: {odd: [5]}}
        memory: {met: {type: list, of: foe}}
        terms:
          more: [2 * 2, "min(9, 6)"]
        tree:
          - say: "{met} {calls}"
          - set: {met: [none]}
          - set: {met: met + foes}
          - count_off: odd + more
          - count_off: [7]
        """
    agent = hunter(tmp_path, text, strict=True)
    agent.tick(0)
    assert agent.body.log == ["[] [hey, 2]", [1, 3, 4, 6], [7]]
    kept = (None, *agent.body.foes)
    agent.body.foes.clear()
    assert agent.memory["met"] == kept
    assert hunter(tmp_path, text, preset="long").params["odd"] == (5,)
    with pytest.raises(TypeError, match="expected a number"):
        agent.params["odd"] = ["one"]


def test_a_list_stops_growing_at_its_limit(tmp_path):
    agent = hunter(tmp_path, "memory: {xs: [1]}\ntree: {set: {xs: xs + xs}}")
    frames = frames_of(agent)
    for tick in range(20):
        agent.tick(tick)
    assert len(agent.memory["xs"]) == 8192
    assert "at most 10,000" in agent.faults[0].message
    assert len(frames[-1].memory["xs"]) < 2000
    assert frames[-1].memory["xs"].endswith(" more]")
    crowded = hunter(tmp_path, "tree: {check: count(foes) > 0}", [Foe("a")] * 10_001)
    assert crowded.tick(0) is Status.FAILURE
    assert "at most 10,000" in crowded.faults[0].message


def test_a_transition_reads_the_fields_of_the_event_that_it_answers(tmp_path):
    text = """
        memory: {rival: {type: foe}}
        machine:
          states:
            a:
              transitions:
                - on: seen
                  when: event.who.is_hurt and count(event.others) == 0
                  do: [set: {rival: event.who}, say: "{rival.name}"]
        """
    agent = hunter(tmp_path, text, strict=True)
    for foe in agent.body.foes:
        agent.send("seen", who=foe)
    agent.send("seen", who=foe, others=[foe])
    agent.tick(0)
    assert agent.body.log == ["bob", "cyd"]


def test_a_field_must_be_in_every_event_that_a_transition_lists(tmp_path):
    text = "machine: {states: {a: {transitions: [{on: [seen, success], when: event.who != none, to: a}]}}}"
    with pytest.raises(BehaviourError, match="`success` has no field called `who`"):
        hunter(tmp_path, text)


def test_age_counts_from_the_last_write_and_outlasts_a_reload(tmp_path):
    text = "memory: {k: 0, j: 0}\nterms: {t: age(k), u: age(j)}\n"
    text += 'tree: [say: "{t} {u}", {set: {k: 0}, when: time == 101}]'
    agent = hunter(tmp_path, text)
    agent.memory["j"] = 1
    agent.tick(100)
    agent.tick(101)
    agent.reload(load(write(tmp_path, text), host))
    agent.tick(103.5)
    assert agent.body.log == ["999999 0", "999999 1", "2.5 3.5"]


@pytest.mark.parametrize(
    ("source", "values"), [("foes + foes", "[2, 2]"), ("prey", "[0, 1]"), ("rival", "[0, 0]")]
)
def test_each_thing_of_a_map_counts_one_on_its_tile(tmp_path, source, values):
    names = f"{PREY}maps: {{m: {{layers: [from: {source}]}}}}"
    assert value_of(tmp_path, "[value_at(m, foes[0]), value_at(m, foes[1])]", names) == values


def test_why_names_the_field_and_the_list_that_decided(tmp_path):
    text = (
        "tree:\n  selector:\n  - check: foes[0].health < 3\n  - check: foes[2] in foes[1].friends\n  - idle"
    )
    frames = frames_of(agent := hunter(tmp_path, text))
    agent.tick(0)
    assert [line.because for line in summary(frames[0])][:2] == [
        "foes[0].health 8 is not < 3",
        "foes[2] cyd is not in foes[1].friends [ann]",
    ]


def test_the_reference_lists_a_types_fields():
    page = vocabulary_page(host)
    assert "**`foe`**: Someone to fight. It has a tile." in page
    assert "`health`: a number. From 0 to 10." in page
    assert "`is_hurt`: true or false. Below half health." in page
    assert "secret" not in page


@pytest.mark.parametrize(
    ("python", "keywords", "words"),
    [
        (Foe, {"fields": ["helth"]}, "`helth` of `Foe` must be an attribute"),
        (Foe, {"fields": "name"}, "a list of names"),
        (Foe, {"fields": ["at"]}, "a class of its own"),
        (Foe, {"tile": "at"}, "must be a function"),
        (Foe, {"save": str}, "go together"),
        (float, {}, "a class of your own"),
    ],
)
def test_a_type_that_cannot_work_is_refused_where_it_is_declared(python, keywords, words):
    with pytest.raises(TypeError, match=words):
        Host("new").type(python, **keywords)


def test_subclasses_typed_dicts_and_new_types_can_be_declared(tmp_path):
    @dataclass
    class Boss(Foe):
        rank: int = 2

    class Loot(TypedDict):
        worth: int

    cell, own = NewType("Cell", tuple[int, int]), Host("own")
    own.type(Foe, fields=["health"], save=lambda foe: foe.name, load=lambda me, name: Foe(name))
    own.type(Boss, fields=["rank"])
    own.type(Loot, fields=["worth"])
    own.type(cell, tile=lambda place: place)
    own.event("found", boss=Boss, loot=Loot)
    condition = (
        "event('found', 'boss').health + event('found', 'boss').rank + event('found', 'loot').worth == 10"
    )
    agent = Agent(load(write(tmp_path, f"tree:\n  check: {condition}"), own), None, strict=True)
    agent.send("found", boss=Boss("big"), loot={"worth": 3})
    assert agent.tick(0) is Status.SUCCESS
    assert own.declaration_for(Boss("big")).save(Boss("big")) == "big"
    assert own.declaration_of(own.types["cell"]).tile((1, 2)) == (1, 2)
    assert own.declaration_for((1, 2)) is None


@pytest.mark.parametrize(
    "word", ["count", "age", "event", "it", "in", "list", "ranked", "without", "value_at", "of"]
)
def test_a_new_word_can_still_be_a_files_or_a_hosts_own_name(tmp_path, word):
    def sense(me) -> float:
        return 2

    sense.__name__, own = word, Host("own")
    own.sense(sense)
    tree = f"tree: {{check: not {word} < 2 and {word} + {word} == 4}}"
    for text, used in ((f"memory: {{{word}: 2}}\n{tree}", toy.host), (tree, own)):
        assert Agent(load(write(tmp_path, text), used), toy.Body(), strict=True).tick(0) is Status.SUCCESS


def test_a_bare_list_is_still_a_hosts_own_type_and_dotted_text_is_still_text(tmp_path):
    own, route = Host("own"), [1, "two"]
    own.action(toy.say)

    @own.sense
    def path(me) -> list:
        return route

    text = "memory: {kept: {type: list}}\n"
    text += 'tree: [check: kept == none, set: {kept: path}, say: "{kept} {kept.x} {a.b}"]'
    agent = Agent(load(write(tmp_path, text), own), toy.Body(), strict=True)
    agent.tick(0)
    assert agent.memory["kept"] is route
    assert agent.body.log == ["[1, 'two'] {kept.x} {a.b}"]
