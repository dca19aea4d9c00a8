"""The Studio in a real browser: starting, editing either way, panning, and ten times the file."""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from browser import blank_page, studio_address
from playwright.sync_api import Page
from scaling import MOST_GROWTH, bot_text
from verdict import Verdict

from behave_studio.studio.page_build import built_page
from saving import champion_in_one_file

MOST_START_SECONDS, MOST_MS, FRAME_MS = 2, 100, 1000 / 60
STARTS, LAPS, PAN_STEPS, NODES = 3, 15, 120, 500
TEXT, CANVAS = ".cm-content", ".react-flow__viewport"

# `shown` resolves with the time from the next key to the end of the first frame that shows other words there.
WATCH = """(selector) => {
  const element = document.querySelector(selector), before = element.textContent;
  let pressed;
  addEventListener("keydown", (event) => pressed = event.timeStamp, { capture: true });
  window.shown = new Promise((resolve) => {
    const look = () => element.textContent === before
      ? requestAnimationFrame(look)
      : setTimeout(() => resolve(performance.now() - pressed));
    look();
  });
}"""
RECORD_FRAMES = """() => {
  window.frameTimes = [];
  const note = (now) => (frameTimes.push(now), requestAnimationFrame(note));
  requestAnimationFrame(note);
}"""


def open_file(page: Page, name: str) -> None:
    page.get_by_role("navigation", name="Files").get_by_text(name, exact=True).first.click()
    page.get_by_label(f"The text of {name}").wait_for()
    page.locator(".card").first.wait_for()


def key_ms(page: Page, key: str, watched: str) -> float:
    """The median over several presses, each after the page has come to rest."""
    times: list[float] = []
    for _ in range(LAPS):
        page.wait_for_timeout(150)
        page.evaluate(WATCH, watched)
        page.keyboard.press(key)
        times.append(page.evaluate("shown"))
    return median(times)


def typing_ms(page: Page) -> float:
    """Types on in the comment of the last state, which its card shows."""
    page.locator(TEXT).focus()
    page.keyboard.press("ControlOrMeta+End")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("End")
    page.locator('[data-path$="/typed_into"]').wait_for()
    return key_ms(page, "x", CANVAS)


def with_last_state(text: str) -> str:
    """With the machine moved to the end, and a state added there to type in."""
    (machine,) = re.findall(r"^machine:\n(?: .*\n?)+", text, re.MULTILINE)
    return f"{text.replace(machine, '')}{machine.rstrip()}\n    typed_into: {{do: idle}}  # x\n"


def large_tree() -> str:
    branches = [
        f"    - sequence: [{', '.join(f'wait: {n}.{m}' for m in range(1, 10))}]\n" for n in range(NODES // 10)
    ]
    return f"tree:\n  selector:\n{''.join(branches)}"


def start_seconds(page: Page, file: Path) -> float:
    began = perf_counter()
    with studio_address(file) as address:
        page.goto(address)
        page.locator(".card").first.wait_for()
        return perf_counter() - began


def editing(page: Page, lines: int) -> Iterator[Verdict]:
    open_file(page, "bot")
    typed = typing_ms(page)
    page.locator('[data-path="machine/states/last_stand"]').dblclick()
    page.locator('[data-path="machine/states/last_stand/do/selector/0"]').click()
    to_text, to_canvas = (key_ms(page, "ControlOrMeta+d", watched) for watched in (TEXT, CANVAS))
    target = f"{MOST_MS} ms or less"
    yield Verdict(f"Typing reaches the canvas, {lines} lines", f"{typed:.0f} ms", target, typed <= MOST_MS)
    yield Verdict("A gesture reaches the text", f"{to_text:.0f} ms", target, to_text <= MOST_MS)
    yield Verdict("It reaches the canvas", f"{to_canvas:.0f} ms")


def panning(page: Page) -> Verdict:
    open_file(page, "tree")
    canvas = page.get_by_role("region", name="Canvas")
    canvas.press("]")
    page.wait_for_timeout(500)
    canvas.press("0")
    page.wait_for_timeout(1000)
    box = canvas.bounding_box()
    assert box
    x, y = box["x"] + 8, box["y"] + box["height"] - 100
    page.mouse.move(x, y)
    page.mouse.down()
    place = page.locator(CANVAS).get_attribute("style")
    page.evaluate(RECORD_FRAMES)
    page.mouse.move(x + 100, y - 400, steps=PAN_STEPS)
    times = page.evaluate("frameTimes")
    page.mouse.up()
    assert page.locator(CANVAS).get_attribute("style") != place, "the canvas did not pan"
    # A frame that is late comes a whole frame late, so the half only allows for the clock's jitter.
    gaps = [after - before for before, after in pairwise(times)]
    on_time = sum(gap < 1.5 * FRAME_MS for gap in gaps) / len(gaps)
    measured = f"{on_time:.0%} of {len(gaps)} frames on time, worst {max(gaps):.0f} ms"
    return Verdict(f"Panning a tree of {NODES} nodes", measured, "95% at 60 a second", on_time >= 0.95)


def growth(page: Page) -> Verdict:
    times = []
    for name in ("usual", "tenfold"):
        open_file(page, name)
        times.append(typing_ms(page))
    ratio = times[1] / times[0]
    measured = f"{ratio:.1f} times the time ({times[0]:.0f} and {times[1]:.0f} ms)"
    return Verdict("Typing in ten times the file", measured, f"{MOST_GROWTH} or less", ratio <= MOST_GROWTH)


def measure() -> Iterator[Verdict]:
    built_page()
    texts = {
        "bot": with_last_state(champion_in_one_file()),
        "tree": large_tree(),
        "usual": with_last_state(bot_text(200)),
        "tenfold": with_last_state(bot_text(2000)),
    }
    with TemporaryDirectory() as folder, blank_page(1280, 720) as page:
        for name, text in texts.items():
            Path(folder, f"{name}.yaml").write_text(f"host: bomberman\n{text}", encoding="utf-8")
        bot = Path(folder, "bot.yaml")
        seconds = median(start_seconds(page, bot) for _ in range(STARTS))
        target = f"{MOST_START_SECONDS} s or less"
        yield Verdict(
            "From the command to a drawn bot", f"{seconds:.2f} s", target, seconds <= MOST_START_SECONDS
        )
        with studio_address(bot) as address:
            page.goto(address)
            yield from editing(page, texts["bot"].count("\n"))
            yield panning(page)
            yield growth(page)
