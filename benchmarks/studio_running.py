"""A match of four bots in the Studio's page: its frames, a paused seek, and an applied edit."""

from collections.abc import Iterator
from random import Random
from statistics import median
from time import perf_counter

import psutil
from match_page import CLOCK, NOTICES, MatchPage, match_page
from verdict import Verdict

FEWEST_FRAMES, LEAST_PACE, MOST_MS = 30, 0.98, 150
WARM_UP_MS, PLAY_MS, REST_MS, LAPS = 3000, 20_000, 400, 15

# Two pictures that are drawn between two of the browser's frames count as one.
COUNT_PICTURES = """() => {
  const context = document.querySelector(".board canvas").getContext("2d"), draw = context.drawImage;
  let isNew = false;
  window.pictures = 0;
  context.drawImage = (...given) => {
    draw.apply(context, given);
    if (!isNew) requestAnimationFrame(() => (isNew = false, pictures++));
    isNew = true;
  };
}"""
# `shown` resolves with the time from the input to the end of the first frame with a new picture and words.
WATCH = """([input, selector]) => {
  const element = document.querySelector(selector), before = element.textContent;
  window.shown = new Promise((resolve) => addEventListener(input, ({ timeStamp }) => {
    const drawn = pictures, look = () => element.textContent === before || pictures === drawn
      ? requestAnimationFrame(look)
      : setTimeout(() => resolve(performance.now() - timeStamp));
    look();
  }, { capture: true, once: true }));
}"""


def processor_seconds(process: psutil.Process) -> float:
    return sum(sum(each.cpu_times()[:2]) for each in (process, *process.children(recursive=True)))


def playing(studio: MatchPage) -> Iterator[Verdict]:
    def readings() -> list[float]:
        used = [processor_seconds(studio.browser), processor_seconds(studio.server)]
        return [*used, studio.game_seconds, studio.page.evaluate("pictures"), perf_counter()]

    before = readings()
    studio.page.wait_for_timeout(PLAY_MS)
    browser, server, played, frames, seconds = (
        now - then for now, then in zip(readings(), before, strict=True)
    )
    rate, pace = frames / seconds, played / seconds
    yield Verdict(
        "Four bots play in the page", f"{rate:.1f} frames a second", f"{FEWEST_FRAMES}", rate >= FEWEST_FRAMES
    )
    yield Verdict("Game time over real time", f"{pace:.2f}", f"{LEAST_PACE} or more", pace >= LEAST_PACE)
    each = f"{1000 * browser / frames:.1f} ms in the browser, {1000 * server / frames:.1f} ms in the server"
    yield Verdict("Processor time a frame", each)


def delay(what: str, times: list[float]) -> Verdict:
    measured = f"{median(times):.0f} ms, worst {max(times):.0f} ms"
    return Verdict(what, measured, f"{MOST_MS} ms or less", median(times) <= MOST_MS)


def seeking(studio: MatchPage) -> Verdict:
    page, times = studio.page, []
    studio.pause()
    for lap in Random(0).sample(range(LAPS), LAPS):
        page.wait_for_timeout(REST_MS)
        page.evaluate(WATCH, ["pointerdown", CLOCK])
        studio.seek((lap + 0.5) / LAPS)
        times.append(page.evaluate("shown"))
    return delay("A paused seek shows", times)


def editing(studio: MatchPage) -> Verdict:
    page, times = studio.page, []
    studio.start(seed=2)
    for _ in range(LAPS):
        key = studio.select_param()
        page.wait_for_timeout(REST_MS)
        page.evaluate(WATCH, ["keydown", NOTICES])
        page.keyboard.press(key)
        times.append(page.evaluate("shown"))
        assert "Reloaded champion" in page.locator(NOTICES).inner_text()
        studio.button("Dismiss").click()
        page.get_by_text("Reloaded champion").wait_for(state="hidden")
    return delay("An applied edit is live", times)


def measure() -> Iterator[Verdict]:
    with match_page() as studio:
        studio.start(seed=1)
        studio.page.evaluate(COUNT_PICTURES)
        studio.page.wait_for_timeout(WARM_UP_MS)
        yield from playing(studio)
        yield seeking(studio)
        yield editing(studio)
