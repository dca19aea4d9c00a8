"""An hour of game time in the Studio's page, at eight times the speed, with tabs, seeks and applied edits."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import cycle
from random import Random

from match_page import MatchPage, match_page
from verdict import Verdict, flatness

TABS = ("Memory", "Sliders", "Maps", "Log", "Breaks", "Why")
STEP_MS = 1000
PLAYING_ON_SHARE = 0.3


class StudioSoak:
    def __init__(self, studio: MatchPage) -> None:
        self.done: Counter[str] = Counter()
        self.readings: defaultdict[tuple[str, str], list[float]] = defaultdict(list)
        """By what is read, and its unit."""
        self._studio, self._page = studio, studio.page
        self._random, self._tabs = Random(0), cycle(TABS)
        self._devtools = studio.page.context.new_cdp_session(studio.page)
        self._devtools.send("Performance.enable")

    def play_round(self) -> float:
        """Gives its game time."""
        studio, page = self._studio, self._page
        self.done["rounds"] += 1
        studio.start(seed=self.done["rounds"])
        self._read_memory()
        page.get_by_label("Speed").select_option("8")
        if self._random.random() < PLAYING_ON_SHARE:
            self._rewind_and_play_on()
        while not page.locator(".match-bar strong").is_visible():
            page.get_by_role("tab", name=next(self._tabs)).dispatch_event("click")
            page.keyboard.press(studio.select_param())
            self.done["edits"] += 1
            page.wait_for_timeout(STEP_MS)
        studio.button("Play").wait_for()
        played = studio.game_seconds
        for _ in range(3):
            studio.seek(self._random.random())
            self.done["seeks"] += 1
        studio.button("Now").wait_for()
        return played

    def _rewind_and_play_on(self) -> None:
        """Early in the round, so that it cannot end meanwhile."""
        self._page.wait_for_timeout(STEP_MS)
        self._studio.seek(0.5)
        self.done["seeks"] += 1
        self._studio.button("Play on from here").click()
        self._studio.button("Pause").wait_for()
        self.done["plays on"] += 1

    def _read_memory(self) -> None:
        self._devtools.send("HeapProfiler.collectGarbage")
        metrics = self._devtools.send("Performance.getMetrics")["metrics"]
        value = {metric["name"]: metric["value"] for metric in metrics}
        browser = (self._studio.browser, *self._studio.browser.children(recursive=True))
        latest = {
            ("the page's heap", "MB"): value["JSHeapUsedSize"] / 2**20,
            ("the page's DOM", "nodes"): value["Nodes"],
            ("the browser's memory", "MB"): sum(each.memory_full_info().uss for each in browser) / 2**20,
            ("the server's memory", "MB"): self._studio.server.memory_info().rss / 2**20,
        }
        for key, reading in latest.items():
            self.readings[key].append(reading)


def measure(minutes: int) -> Iterator[Verdict]:
    errors: list[Exception] = []
    with match_page() as studio:
        studio.page.on("pageerror", lambda error: errors.append(error))
        soak, played = StudioSoak(studio), 0.0
        while played < 60 * minutes:
            played += soak.play_round()
            latest = (f"{values[-1]:.1f} {unit}" for (_, unit), values in soak.readings.items())
            print(f"{played / 60:.0f} minutes:", ", ".join(latest), flush=True)
    for error in errors:
        print(error)
    done = ", ".join(f"{count} {what}" for what, count in soak.done.items())
    measured = f"{len(errors)}, in {played / 60:.0f} minutes of game time: {done}"
    yield Verdict("errors in the page", measured, "none", not errors)
    for (what, unit), values in soak.readings.items():
        yield flatness(f"{what} as a round starts", values, unit)
