"""Running a match in the browser, by mouse and keys."""

import re

from playwright.sync_api import expect

from behave_studio.lab.scenarios.coverage import Coverage
from behave_studio.lab.scenarios.reader import read_scenarios
from behave_studio.lab.scenarios.runner import run_scenario
from behave_studio.registry import find_host

RECKLESS = """\
host: bomberman
tree:
  selector:
    - drop_bomb:
      when: bricks_in_blast > 0
    - chase
    - idle
    - take_cover
"""


def set_up_a_duel(studio):
    studio.button("Set up a match").click()
    for number in (4, 3):
        studio.button(f"Remove bot {number}").click()
    studio.page.get_by_label("Preset 2").select_option("timid")
    studio.page.get_by_label("Seed").fill("1")
    studio.button("Start").click()


def test_a_bot_is_found_by_its_own_name_among_tests_and_in_folders(served, visit):
    (served.folder / "guards").mkdir()
    for name in ("mine.yaml", "guards/sentry.yaml"):
        (served.folder / name).write_text(RECKLESS)
    (served.folder / "mine.test.yaml").write_text("bot: mine.yaml\ntests: {}\n")
    studio = visit(served)
    studio.press("Mod+p")
    studio.page.keyboard.type("mine\n")
    expect(studio.page.get_by_label("The text of mine.yaml")).to_be_visible()
    studio.button("Set up a match").click()
    expect(studio.page.get_by_label("Bot 1").locator("optgroup[label=guards] option")).to_have_text("sentry")


def test_a_bot_dies_is_kept_as_a_test_and_lives_once_it_is_mended_and_played_on(served, visit):
    (served.folder / "bot.yaml").write_text(RECKLESS)
    studio = visit(served)
    page, clock = studio.page, studio.page.locator(".transport time")
    set_up_a_duel(studio)
    page.get_by_label("Speed").select_option("4")
    death = page.get_by_role("region", name="Death")
    expect(death).to_contain_text("bot died at")
    died_at = float(re.search(r"died at ([\d.]+)", death.inner_text())[1])
    studio.button("Go to its last chance").click()
    expect(studio.button("Play on from here")).to_be_visible()
    expect(page.get_by_role("tabpanel", name="Why")).to_contain_text("not drop_bomb")
    studio.part("tree/selector/3").click()
    expect(page.locator(".part-why")).to_contain_text("not reached")
    studio.button("Keep as a test").click()
    expect(page.get_by_role("log", name="The debugger's notices")).to_contain_text("The test fails")
    (kept,) = served.folder.glob("*.test.yaml")
    expect(page.get_by_role("navigation", name="Files")).to_contain_text(kept.stem)

    first, last = studio.part("tree/selector/0"), studio.part("tree/selector/3")
    studio.drag(last, first, 0.1, "take_cover before drop_bomb")
    expect(page.get_by_role("log", name="The debugger's notices")).to_contain_text("Reloaded bot")
    page.get_by_label("Speed").select_option("1")
    studio.press("F10")
    expect(death).to_be_hidden()
    page.wait_for_function(
        "(time) => parseFloat(document.querySelector('.transport time').innerText) > time", arg=died_at + 0.5
    )
    studio.press("F6")
    expect(page.locator('[data-agent="bot"]')).to_be_visible()
    assert (served.folder / "bot.yaml").read_text() == RECKLESS
    studio.press("Mod+s")
    expect(studio.button("Saved")).to_be_visible()
    (scenario,) = read_scenarios(kept, None, lambda _: find_host("bomberman"))
    assert not run_scenario(scenario, 0, Coverage()).failures

    studio.button("Undo").click()
    page.get_by_title(kept.name).click()
    page.get_by_label(f"The text of {kept.name}").wait_for()
    studio.press("F5")
    expect(page.locator(".match-bar")).to_contain_text("A recording")
    expect(death).to_contain_text("died at")
    expect(clock).not_to_have_text("0.00 s")


def test_time_is_moved_through_an_agent_is_followed_and_a_reload_rejoins(served, visit):
    studio = visit(served)
    page, timeline = studio.page, studio.page.get_by_role("slider", name="Timeline")
    set_up_a_duel(studio)
    page.get_by_label("Speed").select_option("8")
    expect(timeline).to_have_attribute("aria-valuemax", re.compile(r"\d{3}"))
    studio.press("F6")
    expect(studio.button("Play")).to_be_visible()
    timeline.click(position={"x": 8, "y": 8})
    expect(studio.button("Now")).to_be_visible()
    studio.press("Home")
    expect(timeline).to_have_attribute("aria-valuenow", "0")
    studio.press("Shift+F8")
    expect(timeline).to_have_attribute("aria-valuenow", "1")

    rival = page.locator('[data-agent="raider@timid"]').bounding_box()
    page.mouse.click(rival["x"] + rival["width"] / 2, rival["y"] + rival["height"] / 2)
    expect(page.locator(".top-file")).to_have_text("raider.yaml")
    studio.press("Alt+f")
    page.keyboard.type("flee\n")
    expect(page.get_by_role("search")).to_contain_text("1 of")
    found_at = timeline.get_attribute("aria-valuenow")

    page.reload()
    expect(timeline).to_have_attribute("aria-valuenow", found_at)
    expect(studio.button("raider@timid")).to_have_attribute("aria-pressed", "true")
    expect(page.locator('[data-agent="raider@timid"]')).to_have_text("flee")
    studio.button("Stop").click()
    expect(timeline).to_be_hidden()
    expect(studio.text).to_be_visible()
