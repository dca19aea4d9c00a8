"""The champion and its three usual opponents, played in the Studio's page."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from browser import blank_page, child_running, studio_address
from playwright.sync_api import Locator, Page

from behave_bomberman import host
from behave_studio.studio.page_build import built_page

CLOCK, NOTICES = ".transport time", ".run-notices"
_PATIENCE_MS = 120_000


class MatchPage:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.timeline = page.get_by_role("slider", name="Timeline")
        self.server = child_running("--no-browser")
        self.browser = child_running("--disable-gpu")
        self._digits = cycle("456")

    @property
    def game_seconds(self) -> float:
        return float(self.page.locator(CLOCK).inner_text().split()[0])

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name, exact=True)

    def start(self, seed: int) -> None:
        self.button("Set up a match").click()
        self.page.get_by_label("Seed", exact=True).fill(str(seed))
        self.button("Start").click()
        self.page.get_by_text(f"Seed {seed}", exact=True).wait_for()

    def pause(self) -> None:
        self.page.keyboard.press("F6")
        self.button("Play").wait_for()

    def seek(self, share: float) -> None:
        """Clicks that far through what has been played."""
        track, playhead = self.timeline.bounding_box(), self.page.locator(".not-yet").bounding_box()
        assert track
        assert playhead
        self.page.mouse.click(track["x"] + share * (playhead["x"] - track["x"]), track["y"] + 8)

    def select_param(self) -> str:
        """Selects the digit of `nerve` in the text. Gives a key that changes it."""
        text = self.page.locator(".cm-content")
        if not text.is_visible():
            self.button("Text").click()
        text.focus()
        for key in ("ControlOrMeta+End", "Shift+ArrowLeft"):
            self.page.keyboard.press(key)
        return next(self._digits)


def _ending_in_nerve(text: str) -> str:
    (params,) = re.findall(r"^params:\n(?: .*\n)+", text, re.MULTILINE)
    others = re.sub(r"  nerve: .*\n", "", params)
    return f"{text.replace(params, '')}{others}  nerve: 6"


@contextmanager
def match_page() -> Iterator[MatchPage]:
    built_page()
    with TemporaryDirectory() as scratch, blank_page(1280, 720) as page:
        bot = Path(shutil.copytree(host.behaviours, Path(scratch, "bots")), "champion.yaml")
        bot.write_text(_ending_in_nerve(bot.read_text(encoding="utf-8")), encoding="utf-8")
        page.set_default_timeout(_PATIENCE_MS)
        with studio_address(bot) as address:
            page.goto(address)
            page.locator(".card").first.wait_for()
            yield MatchPage(page)
