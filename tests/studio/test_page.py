"""The page in a real browser, by mouse and keys."""

import re
from types import SimpleNamespace
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from studio_support import BOT

CALM = "machine/states/calm"
DOUBLING = "".join(f"  t{n}: &t{n} [*t{n - 1}, *t{n - 1}]\n" for n in range(1, 40))
PAST_A_LIMIT = {
    "size": f"tree: idle  # {'x' * 140_000}",
    "nesting": f"tree: {'[' * 5000}idle{']' * 5000}\n",
    "aliases": f"trees:\n  t0: &t0 idle\n{DOUBLING}tree: t39\n",
    "named trees": f"trees:\n  t0: idle\n{re.sub(r'&t[0-9]+ |[*]', '', DOUBLING)}tree: t39\n",
}


def test_an_empty_folder_opens_on_a_bundled_bot_that_one_click_extends(served, visit):
    (served.folder / "bot.yaml").unlink()
    studio = visit(served)
    studio.button("Extend it").click()
    expect(studio.page.get_by_text("Inherited from").first).to_be_visible()
    (made,) = served.folder.iterdir()
    assert made.read_text().startswith("host: bomberman\nextends: ")


def test_the_address_may_name_the_file_to_open(served, visit):
    name = "zoë #2 50%+.yaml"
    (served.folder / name).write_text(BOT)
    studio = visit(SimpleNamespace(url=f"{served.url}#{quote(name)}"))
    expect(studio.page.get_by_label(f"The text of {name}")).to_be_visible()


def test_the_canvas_and_the_text_share_the_selection(served, visit):
    studio = visit(served)
    studio.part("machine/states/flee").click()
    expect(studio.page.locator(".cm-selectedPart").first).to_contain_text("flee")
    studio.text.get_by_text("bored").click()
    expect(studio.part(f"{CALM}/do/selector/1")).to_have_attribute("data-selected", "true")
    studio.part(f"{CALM}/do/selector/0").dblclick()
    expect(studio.page.get_by_label("Breadcrumbs")).to_have_text("calmrest")
    studio.press("Escape")
    expect(studio.part(f"{CALM}/do/selector/0")).to_have_attribute("data-selected", "true")


def test_typing_redraws_and_text_that_is_not_yaml_leaves_the_last_picture(served, visit):
    studio = visit(served)
    studio.type_at_end("    <b>new</b>: {do: idel}\n")
    card = studio.part("machine/states/<b>new</b>")
    expect(card).to_have_attribute("data-mistake", "error")
    expect(card).to_contain_text("<b>new</b>")
    studio.type_at_end("  [")
    expect(studio.page.locator('[data-stale="true"]')).to_contain_text("<b>new</b>")


def test_the_text_has_completion_and_hover(served, visit):
    studio = visit(served)
    expect(studio.part(CALM)).to_be_visible()
    studio.text.get_by_text("selector", exact=True).hover()
    expect(studio.page.get_by_text("Tries its children in order")).to_be_visible()
    studio.type_at_end("    other:\n      do: ")
    studio.page.keyboard.type("take_c")
    expect(studio.page.get_by_role("option").first).to_contain_text("take_cover")


def test_an_edit_on_the_canvas_is_one_step_of_the_texts_history(served, visit):
    studio = visit(served)
    studio.part(CALM).dblclick()
    studio.part(f"{CALM}/do/selector/1").click()
    studio.press("Mod+d")
    expect(studio.part(f"{CALM}/do/selector/2")).to_have_attribute("data-selected", "true")
    expect(studio.text.get_by_text("bored")).to_have_count(2)
    studio.press("Mod+k")
    studio.page.keyboard.type("undo\n")
    expect(studio.part(f"{CALM}/do/selector/2")).to_have_count(0)
    expect(studio.button("Saved")).to_be_visible()


def test_an_outside_save_appears_at_once_or_is_offered_beside_unsaved_edits(served, visit):
    file, studio = served.folder / "bot.yaml", visit(served)
    file.write_text(BOT + "    first:\n")
    expect(studio.part("machine/states/first")).to_be_visible()
    studio.type_at_end("# mine")
    file.write_text(BOT + "# theirs\n")
    expect(studio.button("Take theirs")).to_be_visible()
    studio.press("Mod+s")
    expect(studio.page.get_by_role("log", name="Notices", exact=True)).to_contain_text("not saved over")
    assert file.read_text().endswith("# theirs\n")
    studio.button("Take theirs").click()
    expect(studio.text).to_contain_text("# theirs")
    studio.press("Mod+z")
    studio.press("Mod+s")
    expect(studio.text).to_contain_text("# mine")
    expect(studio.button("Saved")).to_be_visible()
    assert file.read_text().endswith("first:\n# mine")


def test_unsaved_edits_outlast_a_reload_and_restarts_of_the_server(folder, start_studio, visit):
    first = start_studio()
    studio = visit(first)
    studio.type_at_end("# one\n")
    studio.page.reload()
    expect(studio.text).to_contain_text("# one")
    first.stop()
    expect(studio.page.get_by_text("The Studio has stopped")).to_be_visible()
    studio.type_at_end("# two\n")

    second = start_studio(port=first.port)
    expect(visit(second).text).to_contain_text("# one# two")
    second.stop()

    (folder / "bot.yaml").write_text(BOT + "# theirs\n")
    studio = visit(start_studio())  # On another port, the browser has nothing stored.
    studio.button("Keep mine").click()
    studio.button("Save").click()
    expect(studio.button("Saved")).to_be_visible()
    assert (folder / "bot.yaml").read_text() == BOT + "# one\n# two\n"


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_text_past_a_limit_gets_its_diagnostic_and_the_page_goes_on(served, visit, limit):
    studio = visit(served)
    expect(studio.part(CALM)).to_be_visible()
    studio.text.focus()
    studio.press("Mod+a")
    studio.page.keyboard.insert_text(PAST_A_LIMIT[limit])
    expect(studio.page.locator(".problem")).to_contain_text("limit")
    studio.press("Mod+a")
    studio.page.keyboard.insert_text(BOT + "    other:\n")
    expect(studio.part("machine/states/other")).to_be_visible()
    expect(studio.text.locator("span[class^='ͼ']").first).to_be_visible()  # in YAML's colours


def test_a_file_too_large_to_open_says_so(served, visit):
    (served.folder / "bot.yaml").write_text(PAST_A_LIMIT["size"])
    expect(visit(served).page.get_by_role("log", name="Notices", exact=True)).to_contain_text(
        "bot.yaml:1: the file is over the limit"
    )


def test_two_tabs_show_the_same_unsaved_edits_and_lose_neither(served, visit):
    mine, other = visit(served), visit(served)
    mine.type_at_end("# mine\n")
    expect(other.text).to_contain_text("# mine")
    other.type_at_end("# other\n")
    expect(mine.text).to_contain_text("# other")
    mine.page.reload()
    expect(mine.text).to_contain_text("# mine# other")
    other.press("Mod+s")
    expect(mine.button("Saved")).to_be_visible()
    assert (served.folder / "bot.yaml").read_text() == BOT + "# mine\n# other\n"


def test_another_browser_never_discards_unsaved_edits(served, visit, client):
    mine, file = visit(served), str(served.folder / "bot.yaml")
    mine.type_at_end("# mine\n")
    mine.page.wait_for_function("() => !Object.keys(localStorage).some((key) => key.startsWith('draft'))")
    version = client.ask("read", file=file)["version"]
    client.ask("keep_draft", file=file, text=BOT + "# saved\n", base=version)
    client.ask("save", file=file, text=BOT + "# saved\n", base=version)
    mine.button("See theirs").click()
    mine.page.reload()
    expect(mine.text).to_contain_text("# mine")


def test_a_value_being_typed_is_kept_when_another_file_is_opened(served, visit):
    (served.folder / "second.yaml").write_text(BOT)
    studio = visit(served)
    studio.open_file("second")
    studio.open_file("bot")
    studio.text.get_by_text("bored").click()
    inspector = studio.page.get_by_role("complementary", name="Inspector")
    inspector.get_by_label("when", exact=True).fill("nerve > 77")
    studio.open_file("second")
    expect(studio.text).to_contain_text("nerve > 2")
    studio.open_file("bot")
    expect(studio.text).to_contain_text("nerve > 77")


def test_half_of_a_surrogate_pair_does_not_stop_the_drawing(served, visit):
    studio = visit(served)
    studio.type_at_end("# ")
    studio.page.evaluate("document.execCommand('insertText', false, '\\ud83d')")
    studio.type_at_end("\n    later:\n")
    expect(studio.part("machine/states/later")).to_be_visible()


def test_a_narrow_window_leaves_the_canvas_its_share_and_hides_no_text(served, visit):
    studio = visit(served)
    canvas = studio.page.get_by_role("region", name="Canvas")
    share = canvas.bounding_box()["width"] / 1280
    studio.page.set_viewport_size({"width": 1000, "height": 720})
    expect(canvas).to_have_js_property("offsetWidth", round(1000 * share))
    assert studio.page.locator(".cm-scroller").evaluate("(text) => text.scrollWidth <= text.clientWidth")
