import pytest

from lsp_support import new_project, place_cursor
from things_support import PREY, host

ON_SEEN = "machine:\n  states:\n    a:\n      transitions:\n        - on: seen\n          when: "


@pytest.mark.parametrize(
    ("text", "offered", "withheld"),
    [
        ("  q:\n    §", "from as where score", "layers"),
        ("  q:\n    from: foes\n    where: i§", "it prey", "foe"),
        (
            "  q:\n    from: ranked(prey)\n    as: each\n    where:\n      - each.§",
            "health leader",
            "secret foes",
        ),
        ("  q:\n    from: foes\n    score:\n      a: 1 + it.leader.h§", "health", "foes"),
        ("tree:\n  check: 1 < ranked(prey)[0].§", "health", "prey"),
        ("tree:\n  check: rival.mood == §", "calm angry", "health"),
        ('tree:\n  say: "{prey.n§}"', "name", "prey"),
        ("tree:\n  check: value_at(§", "mud", "health"),
        ("maps:\n  m:\n    layers:\n      - from: §", "mud foes prey rival", "spite"),
        (ON_SEEN + "event.§", "who others", "health"),
        (ON_SEEN + "event.who.§", "health", "who"),
    ],
)
def test_things_and_queries_are_completed(tmp_path, text, offered, withheld):
    project = new_project(host)
    offers = {
        each.name.text
        for each in project.completions(*place_cursor(project, tmp_path / "bot.yaml", PREY + text))
    }
    assert set(offered.split()) <= offers
    assert not offers & set(withheld.split())


def test_a_field_under_the_cursor_has_its_type_and_help(tmp_path):
    project = new_project(host)
    name, _ = project.name_at(
        *place_cursor(project, tmp_path / "bot.yaml", PREY.replace("health", "hea§lth"))
    )
    assert (name.summary, name.help) == ("field, a number", ("From 0 to 10.",))
