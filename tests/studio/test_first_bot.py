"""The bots of the README and the tutorial, drawn by mouse and keys."""

import json
import re

from playwright.sync_api import expect
from ruamel.yaml import YAML

import cli_support

README = cli_support.ROOT / "README.md"


def enter(studio, text):
    studio.page.keyboard.type(f"{text}\n")


def answer(studio, question, text):
    expect(studio.page.get_by_label(question, exact=True).and_(studio.page.locator(":focus"))).to_be_visible()
    enter(studio, text)


def expect_selected(studio, path, words=""):
    expect(studio.page.locator(f'[data-path="{path}"][data-selected="true"]')).to_contain_text(words)


def draw_state(studio, state, tree, condition):
    """It takes cover, or else drops a bomb by a named tree, or else chases."""
    nodes = f"machine/states/{state}/do/selector"
    studio.part(f"machine/states/{state}").click()
    studio.press("Enter")
    expect(studio.page.get_by_label("Breadcrumbs")).to_contain_text(state)
    enter(studio, f"selector\ntake_cover\ndrop_bomb\nwhen {condition}\nchase")
    expect_selected(studio, f"{nodes}/2", "chase")
    studio.part(f"{nodes}/1").click()
    studio.press("Alt+x")
    enter(studio, tree)
    expect_selected(studio, f"{nodes}/1", tree)
    studio.press("Escape")


def test_the_readmes_bot_is_drawn_without_touching_the_text_and_plays(served, visit):
    file = served.folder / "bot.yaml"
    file.write_text("")
    studio = visit(served)
    studio.button("Start a machine").click()
    answer(studio, "Name of the first state", "explore")
    expect_selected(studio, "machine/states/explore")
    studio.press("t")
    answer(studio, "From explore to", "fight")
    answer(studio, "Trigger", "enemy_distance <= 4")
    expect_selected(studio, "machine/states/explore/transitions/0")
    studio.part("machine/states/fight").click()
    studio.button("Transition").click()
    answer(studio, "From fight to", "explore")
    answer(studio, "Trigger", "enemy_distance > 4 for 1s")
    expect_selected(studio, "machine/states/fight/transitions/0")
    draw_state(studio, "explore", "dig", "bricks_in_blast > 0 and bomb_is_safe")
    draw_state(studio, "fight", "strike", "enemy_in_blast and bomb_is_safe")
    studio.page.get_by_role("tab", name="Names").click()
    studio.button("This file").click()
    studio.page.get_by_label("host", exact=True).click()
    answer(studio, "host", "bomberman")
    expect(studio.text).to_contain_text("host: bomberman")
    studio.press("Mod+s")
    expect(studio.button("Saved")).to_be_visible()

    written = re.findall(r"```yaml\n(.*?)```", README.read_text(encoding="utf-8"), re.DOTALL)[0]
    assert YAML(typ="safe").load(file) == YAML(typ="safe").load(written)
    words = ("--level", "duel", "--rounds", 1, "--jobs", 1, "--json")
    assert json.loads(cli_support.studio("arena", file, "dummy", *words).stdout)["bots"][0]["kills"] == 1


def test_the_tutorials_tree_gets_a_new_guard_and_becomes_the_first_state_of_a_machine(served, visit):
    step = cli_support.ROOT / "behaviours/bomberman/tutorial/3-safety.yaml"
    (served.folder / "bot.yaml").write_text(step.read_text())
    studio = visit(served)
    studio.part("tree/selector/1").dblclick()
    expect(studio.page.get_by_label("Breadcrumbs")).to_contain_text("dig")
    enter(studio, "when items_at_risk == 0")
    expect(studio.text).to_contain_text("drop_bomb:    when: items_at_risk == 0")
    studio.press("Escape")
    studio.part("tree").click()
    studio.press("Mod+x")
    studio.button("Start a machine").click()
    answer(studio, "Name of the first state", "gather")
    expect_selected(studio, "machine/states/gather")
    studio.press("Enter")
    studio.press("Mod+v")
    expect(studio.part("machine/states/gather/do/selector/2")).to_contain_text("chase")
