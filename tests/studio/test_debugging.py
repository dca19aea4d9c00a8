"""A running bot on the canvas, and the debugger's tabs."""

import re

from playwright.sync_api import expect

from studio_support import StudioClient

BOT = """\
host: bomberman
params:
  liking: 1  # for those far away
memory: {alarm: 0}
maps:
  home: {layers: [{from: dig_spots, weight: liking, radius: 2}]}
queries:
  pick: {from: opponents, score: "liking * steps_to(it, true)"}
machine:
  states:
    calm:
      do:
        selector:
          - {wait: 99s, when: alarm > 5 and pick != none}
          - idle
      transitions: [{when: alarm == 1, to: awake}]
    awake: {do: idle}
"""
GUARDED, SPARE = "machine/states/calm/do/selector/0", "machine/states/calm/do/selector/1"


def running(folder, start_studio, visit):
    """Against harmless copies of itself, on a server of its own, since breakpoints outlast a run."""
    (folder / "bot.yaml").write_text(BOT)
    studio = visit(server := start_studio(settings=folder.parent / "settings"))
    with server.connect() as socket:
        seats = [{"file": "bot.yaml"}] * 4
        StudioClient(socket).ask("start_match", setup={"seats": seats, "seed": 1}, unsaved={})
    expect_mark(studio, "machine/states/calm", "active")
    return studio


def expect_mark(studio, path, mark):
    expect(studio.part(path)).to_have_attribute("data-marks", re.compile(rf"\b{mark}\b"))


def open_tab(studio, name):
    studio.page.get_by_role("tab", name=name).click()
    return studio.page.get_by_role("tabpanel", name=name)


def test_a_designer_asks_why_forces_a_result_and_stops_at_a_breakpoint(folder, start_studio, visit):
    studio = running(folder, start_studio, visit)
    page, why = studio.page, studio.page.get_by_role("region", name="Why")
    studio.button("Fit to the window").click()
    studio.part("machine/states/awake").click()
    studio.press("F9")
    expect(page.get_by_role("img", name="Breakpoint", exact=True)).to_have_count(1)

    page.get_by_role("tabpanel", name="Why").get_by_role("button", name="not wait").click()
    expect(why).to_contain_text("alarm 0 is not > 5")
    expect_mark(studio, GUARDED, "when-false")
    expect_mark(studio, SPARE, "running")
    studio.part(GUARDED).click(button="right")
    page.get_by_role("menuitem", name="Force success").click()
    expect(why).to_contain_text("it is forced to succeed")
    why.get_by_role("button", name="Succeed").click()
    expect_mark(studio, GUARDED, "stopped")

    open_tab(studio, "Memory").get_by_label("alarm", exact=True).fill("1")
    studio.press("Enter")
    expect(studio.part("machine/states/awake")).to_have_attribute("data-selected", "true")
    expect_mark(studio, "machine/states/calm/transitions/0", "last-transition")
    expect(open_tab(studio, "Breaks")).to_contain_text("1 hit")
    open_tab(studio, "Log").get_by_text("calm: started").click()
    studio.press("F8")
    expect_mark(studio, "machine/states/calm", "active")


def test_a_breakpoint_that_is_set_before_a_run_outlasts_an_edit_and_stops_it(folder, start_studio, visit):
    (folder / "bot.yaml").write_text(BOT.replace("alarm == 1", "time > 0.2"))
    studio = visit(start_studio(settings=folder.parent / "settings"))
    dots = studio.page.get_by_role("img", name="Breakpoint", exact=True)
    for state, count in (("calm", 1), ("awake", 2), ("calm", 1)):
        studio.part(f"machine/states/{state}").click(position={"x": 80, "y": 16})
        studio.press("F9")
        expect(dots).to_have_count(count)
    studio.type_at_end("    spare: {do: idle}\n")
    studio.press("F5")
    expect(studio.page.get_by_text("Break: awake is entered")).to_be_visible()
    studio.press("Shift+F5")
    expect(studio.button("Run")).to_be_visible()
    expect(dots).to_have_count(1)


def test_a_weight_redraws_a_paused_map_and_query_and_is_written_as_one_edit(folder, start_studio, visit):
    studio = running(folder, start_studio, visit)
    page = studio.page
    studio.press("F6")
    maps = open_tab(studio, "Maps")
    expect(maps.locator(".heat-scale")).to_have_text("0 1")
    maps.get_by_role("slider", name="liking").press("End")
    expect(maps.locator(".heat-scale")).to_have_text("0 2")
    board = page.get_by_role("img", name="The map home")
    size = board.bounding_box()
    board.hover(position={"x": size["width"] * 2.5 / 15, "y": size["height"] * 1.5 / 13})
    expect(page.get_by_role("tooltip")).to_contain_text(re.compile(r"home at 2, 1.*dig_spots"))

    maps.get_by_role("button", name="pick").click()
    expect(page.locator(".candidate")).to_have_count(3)
    maps.get_by_label("Value of liking").fill("-3")
    studio.press("Enter")
    expect(page.locator('.candidate[data-verdict="chosen"]')).to_have_text(re.compile(r"^-\d"))

    maps.get_by_role("button", name="Write liking into bot.yaml").click()
    expect(maps.get_by_role("button", name="Write liking")).to_have_count(0)
    studio.press("Shift+F5")
    expect(studio.text).to_contain_text("liking: -3  # for those far away")
    assert (folder / "bot.yaml").read_text() == BOT
    studio.text.focus()
    studio.press("Mod+z")
    expect(studio.text).to_contain_text("liking: 1  # for")
