"""The inspector and the sidebar's definitions, by mouse and keys."""

import pytest
from playwright.sync_api import expect

from studio_support import BOT


def field(studio, label):
    return studio.page.get_by_role("complementary", name="Inspector").get_by_label(label, exact=True)


def enter(studio, text):
    studio.page.keyboard.type(text)
    studio.press("Enter")


def definition(studio, name):
    studio.page.get_by_role("tab", name="Names").click()
    return studio.page.locator(".definition > .row", has_text=name)


def test_a_node_gets_a_modifier_with_completion_a_mistake_and_a_comment(served, visit):
    studio = visit(served)
    studio.text.get_by_text("bored").click()
    studio.button("Add modifier").click()
    enter(studio, "while")
    expect(field(studio, "while")).to_be_focused()
    studio.page.keyboard.type("not in_dan")
    expect(studio.page.get_by_role("option").first).to_contain_text("in_danger")
    studio.press("Tab")
    studio.press("Enter")
    expect(studio.text).to_contain_text("{log: bored, when: nerve > 2, while: not in_danger}")
    field(studio, "when").fill("nerv > 2")
    field(studio, "comment").click()
    expect(field(studio, "when")).to_have_accessible_description(
        "there is nothing called nerv: did you mean nerve?"
    )
    enter(studio, "Only when brave.")
    expect(studio.text).to_contain_text("# Only when brave.")
    studio.button("Remove when").click()
    expect(studio.text).to_contain_text("{log: bored, while: not in_danger}")


def test_definitions_are_added_edited_reordered_and_deleted(served, visit):
    studio = visit(served)
    definition(studio, "nerve").click()
    studio.button("New param").click()
    enter(studio, "rest")
    expect(studio.page.get_by_role("alert")).to_contain_text("already the name of a tree")
    studio.press("Mod+a")
    enter(studio, "far")
    expect(field(studio, "default")).to_be_focused()
    enter(studio, "9")
    field(studio, "max").fill("12")
    definition(studio, "far").drag_to(definition(studio, "nerve"), target_position={"x": 20, "y": 2})
    expect(studio.text).to_contain_text("far: {default: 9, max: 12}  nerve: 3")
    studio.button("New query").click()
    enter(studio, "prey")
    expect(field(studio, "from")).to_be_focused()
    enter(studio, "enemies")
    studio.button("Add part").click()
    enter(studio, "near")
    expect(field(studio, "near")).to_be_focused()
    enter(studio, "ramp(time, far, 2)")
    expect(studio.page.get_by_role("img", name="ramp of time: 1 at 2, 0 at 9")).to_be_visible()
    expect(studio.text).to_contain_text("from: enemies    score:      near: ramp(time, far, 2)")
    definition(studio, "prey").click()
    studio.press("Delete")
    expect(studio.text).not_to_contain_text("queries")


def test_a_rename_reaches_other_files_and_one_undo_takes_it_back(served, visit):
    child = served.folder / "child.yaml"
    child.write_text("extends: bot.yaml\nparams: {nerve: 5}\n")
    studio = visit(served)
    studio.open_file("bot")
    definition(studio, "nerve").click()
    studio.press("F2")
    enter(studio, "courage")
    expect(studio.page.get_by_text("Also renamed in")).to_contain_text("child.yaml")
    expect(studio.text).to_contain_text("when: courage > 2")
    studio.page.get_by_role("tab", name="Files").click()
    unsaved = studio.page.get_by_role("navigation", name="Files").locator(".unsaved")
    expect(unsaved).to_have_count(2)
    studio.press("Mod+z")
    expect(unsaved).to_have_count(0)
    studio.press("Mod+Shift+z")
    expect(unsaved).to_have_count(2)
    studio.press("Mod+Shift+s")
    expect(unsaved).to_have_count(0)
    assert "{courage: 5}" in child.read_text()


def test_one_click_overrides_what_is_inherited(served, visit):
    (served.folder / "child.yaml").write_text("extends: bot.yaml\n")
    studio = visit(served)
    studio.open_file("child")
    studio.page.get_by_role("tab", name="Names").click()
    studio.page.get_by_role("navigation", name="Names").get_by_text("params", exact=True).click()
    definition(studio, "nerve").click()
    expect(field(studio, "default")).not_to_be_editable()
    studio.button("Override here").click()
    field(studio, "default").fill("7")
    studio.press("Enter")
    expect(studio.text).to_contain_text("params:  nerve: 7")


FLEE = ["machine", "states", "flee"]


@pytest.mark.parametrize(
    ("edit", "typed", "wanted"),
    [
        ({"edit": "set", "at": [*FLEE, "transitions", 0, "to"]}, ("value", "", ""), "calm"),
        ({"edit": "set", "at": [*FLEE, "do", "when"]}, ("value", "min(1, ", ")"), "nerve"),
        ({"edit": "set", "at": ["extends"]}, ("value", "", ""), "champion"),
        ({"edit": "set", "at": ["use"]}, ("value", "", ""), "lib/fighting"),
        ({"edit": "insert", "into": ["presets", "bold"]}, ("key", "", ""), "nerve"),
        ({"edit": "add_transition", "source": FLEE}, ("trigger", "on ", " when in_danger"), "success"),
        ({"edit": "add_transition", "source": FLEE}, ("trigger", "after 1s do ", ""), "rest"),
        ({"edit": "insert_node", "at": [*FLEE, "exit"], "node": "wait"}, ("argument", "2 * ", ""), "nerve"),
    ],
)
def test_a_field_is_completed_before_it_is_written(client, edit, typed, wanted):
    place = dict(zip(("field", "before", "after"), typed, strict=True))
    offers = client.ask("complete", file="bot.yaml", text=BOT, edit=edit, **place)
    assert wanted in [offer["label"] for offer in offers]


@pytest.mark.parametrize(
    ("expression", "corners"),
    [
        ("2 * triangle(x, -1, top, 8s)", [[[-1, 0], [3, 1], [8, 0]]]),
        ("ramp(x, 2, 2)", [[[2, 1]]]),
        ("ramp(x, 0, y) + clamp(x, 0, 1) + ramp(x, 1)", []),
        ("ramp(x, 0,", []),
        ("blend(a, 1, 1 - a, top)", [[[0, 3], [1, 1]]]),
        ("blend(a, 4, b, 1)", [[[0, 1], [1, 3]], [[0, 4], [1, 2]]]),
        ("blend(ramp(x, 2, 6), 9, 1, 5)", [[[2, 5], [6, 7]], [[2, 0], [6, 1]]]),
        ("blend(a, b) + blend(a, 1, b) + blend(1 / a, 1)", []),
    ],
)
def test_a_curve_is_drawn_where_its_corners_are_known(client, expression, corners):
    curves = client.ask("curves", expression=expression, params={"top": "3"})
    assert [curve["corners"] for curve in curves] == corners


def test_saving_takes_in_what_is_still_being_typed(served, visit):
    studio = visit(served)
    studio.text.get_by_text("bored").click()
    field(studio, "when").fill("nerve > 7")
    studio.press("Mod+s")
    expect(studio.text).to_contain_text("nerve > 7")
    expect(studio.button("Saved")).to_be_visible()
    assert "{log: bored, when: nerve > 7}" in (served.folder / "bot.yaml").read_text()


def test_a_new_tree_takes_its_nodes_and_modifiers_from_the_keys_at_once(served, visit):
    studio = visit(served)
    studio.page.get_by_role("tab", name="Names").click()
    studio.button("New tree").click()
    enter(studio, "shove")
    expect(studio.page.get_by_role("region", name="Canvas")).to_be_focused()
    studio.page.keyboard.type("chase\ncooldown 2s\ntimeout\n")
    expect(studio.page.get_by_label("Value")).to_be_focused()
    enter(studio, "3s")
    expect(studio.part("trees/shove/sequence/0")).to_contain_text("cooldown 2stimeout 3s")
