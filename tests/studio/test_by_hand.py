"""Driving a bot by hand, on a host that has no game, and the evidence's tabs in the browser."""

from pathlib import Path

import pytest

from bench_support import GUARD
from studio_support import RefusedError, RunningStudio, StudioClient

HEADLESS = f"""
import sys
sys.path.append({str(Path(__file__).parents[1])!r})
import headless_check
headless_check.pretend()
"""


@pytest.fixture(scope="module")
def museum(page_is_built, tmp_path_factory):
    folder = tmp_path_factory.mktemp("by-hand").resolve() / "bots"
    folder.mkdir()
    (folder / "guard.yaml").write_text(GUARD)
    words = ("guard.yaml", "--host=bench_support:host")
    studio = RunningStudio(folder, *words, prelude=HEADLESS, settings=folder.parent / "settings")
    yield studio
    studio.stop()


def test_an_unsaved_edit_reaches_the_bench_and_a_wrong_value_is_refused(museum):
    with museum.connect() as socket:
        client = StudioClient(socket)

        def running():
            return client.ask("ask_view", request={"view": "bench"})["running"]

        client.ask("start_bench", file="guard.yaml", unsaved={})
        client.ask("change_bench", step={"senses": {"noise": 3}})
        assert running() == ["walk"]
        client.ask("apply_edits", unsaved={"guard.yaml": GUARD.replace("noise > 5", "noise > 2")})
        client.ask("move_bench", move="second")
        assert running() == ["search"]
        with pytest.raises(RefusedError, match=r"refused.*number"):
            client.ask("change_bench", step={"senses": {"noise": "loud"}})
        client.ask("stop_run")
        with pytest.raises(RefusedError, match="not-running"):
            client.ask("move_bench", move="second")


def test_a_designer_drives_a_bot_keeps_a_test_breaks_the_bot_and_watches_the_failure(museum, visit):
    from playwright.sync_api import expect

    studio = visit(museum)
    page = studio.page
    studio.button("Run").click()  # there is no game to run
    page.get_by_label("noise", exact=True).fill("7")
    studio.press("Enter")
    studio.button("Finish search with success").click()
    expect(page.locator(".bench time")).to_have_text("0.2 s")
    studio.button("Keep as a test").click()
    page.get_by_label("What does it show?").fill("Looks into a noise")
    studio.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("looks-into-a-noise.test.yaml passes")
    studio.button("Done").click()
    studio.button("Stop").click()

    studio.text.focus()
    studio.press("Mod+a")
    page.keyboard.insert_text(GUARD.replace("noise > 5", "noise > 8"))
    studio.press("Mod+Shift+Enter")
    expect(page.get_by_role("status").filter(has_text="passed")).to_contain_text("1 failed")
    expect(page.locator('[data-path="machine/states/look"][data-marks~="unreached"]')).to_be_visible()
    expect(page.locator('[data-path="machine/states/patrol"][data-marks~="reached"]')).to_be_visible()
    page.get_by_title("Watch it", exact=True).click()
    expect(page.locator(".bench time")).to_have_text("0.1 s")
    expect(page.get_by_text("1 to come")).to_be_visible()
