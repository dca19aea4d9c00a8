"""Makes the README's animation from the real page. The match is stepped, so a busy machine will do."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from browser import blank_page, studio_address
from PIL import Image, ImageDraw
from playwright.sync_api import Locator, Page

ANIMATION = Path(__file__).parents[1] / "docs/images/studio-loop.webp"
BOT = """\
host: bomberman
trees:
  dig: {drop_bomb: , when: bricks_in_blast > 0 and bomb_is_safe}
  strike: {drop_bomb: , when: enemy_in_blast}
machine:
  states:
    explore:
      do:
        selector: [take_cover, dig, chase]
      transitions:
        - {when: enemy_distance <= 6, to: fight}
    fight:
      do:
        selector: [strike, chase, idle, take_cover]
      transitions:
        - {when: enemy_distance > 6, for: 1s, to: explore}
"""
FIGHT = "machine/states/fight"
SEED, FIRST_TICK, TICK_AFTER_DEATH, LAST_TICK = 1, 345, 489, 514
TICKS_A_FRAME, FRAME_MS, GLIDE_FRAMES, GLIDE_MS = 4, 110, 8, 45
POINTER = ((0, 0), (0, 21), (5, 16), (9, 25), (13, 23), (9, 15), (16, 15))

CAPTION = """(words) => {
  window.caption ??= document.body.appendChild(document.createElement("div"));
  caption.textContent = words;
  caption.style.cssText = `position: fixed; z-index: 9999; bottom: 12px; left: 425px; width: 330px;
    border-radius: 9px; background: var(--accent-fill); color: var(--on-accent);
    font: 650 17px/34px var(--sans); text-align: center`;
}"""
PAUSE_AT_ONCE = """() => {
  window.paused = new Promise(function pause(resolve) {
    const button = document.querySelector('.transport [aria-label="Pause"]');
    button ? resolve(button.click()) : setTimeout(pause, 10, resolve);
  });
}"""
STEP = "(button, ticks) => { while (ticks-- > 0) button.click() }"


class Film:
    """A headless browser shows no pointer, so it is drawn on each frame."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.frames: list[Image.Image] = []
        self.durations: list[int] = []
        self._pointer = (620.0, 300.0)
        self._shot = Image.Image()

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name, exact=True)

    def part(self, path: str) -> Locator:
        return self.page.locator(f'[data-path="{path}"]')

    def say(self, words: str) -> None:
        self.page.evaluate(CAPTION, words)

    def shoot(self, milliseconds: int) -> None:
        self._shot = Image.open(BytesIO(self.page.screenshot())).convert("RGB")
        self._add_frame(milliseconds)

    def glide_to(self, target: Locator, height: float = 0.5, is_dragging: bool = False) -> None:
        box = target.bounding_box()
        assert box
        (x, y), to_x, to_y = self._pointer, box["x"] + box["width"] / 2, box["y"] + box["height"] * height
        for frame in range(1, GLIDE_FRAMES + 1):
            share = 1 - (1 - frame / GLIDE_FRAMES) ** 2
            self._pointer = x + share * (to_x - x), y + share * (to_y - y)
            if is_dragging:
                self.page.mouse.move(*self._pointer)
                self.shoot(2 * GLIDE_MS)
            else:
                self._add_frame(GLIDE_MS)
        self.durations[-1] += 250

    def click(self, target: Locator, times: int = 1) -> None:
        self.glide_to(target)
        self.page.mouse.click(*self._pointer, click_count=times)

    def step_to(self, tick: int) -> None:
        self.button("Step one tick").evaluate(STEP, tick - self._tick())
        self.page.locator(f'[aria-label="Timeline"][aria-valuenow="{tick}"]').wait_for(state="attached")

    def play_to(self, last: int, frame_ms: int = FRAME_MS) -> None:
        for tick in reversed(range(last, self._tick(), -TICKS_A_FRAME)):
            self.step_to(tick)
            self.shoot(frame_ms)

    def save(self, file: Path) -> None:
        first, *others = self.frames
        first.save(file, save_all=True, append_images=others, duration=self.durations, quality=88, kmax=0)

    def _tick(self) -> int:
        return int(self.page.locator('[aria-label="Timeline"]').get_attribute("aria-valuenow") or 0)

    def _add_frame(self, milliseconds: int) -> None:
        frame, (x, y) = self._shot.copy(), self._pointer
        corners = [(round(x) + across, round(y) + down) for across, down in POINTER]
        ImageDraw.Draw(frame).polygon(corners, fill="white", outline="black")
        self.frames.append(frame)
        self.durations.append(milliseconds)


def run_until_it_dies(film: Film) -> None:
    film.part(FIGHT).wait_for()
    film.button("Sidebar").click()
    film.button("Set up a match").click()
    film.page.get_by_label("Seed").fill(str(SEED))
    film.page.evaluate(PAUSE_AT_ONCE)
    film.button("Start").click()
    film.button("Play").wait_for()
    film.step_to(FIRST_TICK)
    film.say("Run it, and watch it think")
    film.page.wait_for_timeout(1500)
    film.play_to(TICK_AFTER_DEATH)
    film.button("Go to its last chance").wait_for()


def ask_why(film: Film) -> None:
    film.say("It died. Rewind, and ask why")
    film.shoot(1800)
    film.click(film.button("Go to its last chance"))
    film.button("Play on from here").wait_for()
    film.shoot(900)
    film.click(film.part(FIGHT), times=2)
    film.part("machine/states/explore").wait_for(state="detached")
    film.page.wait_for_timeout(1500)
    film.shoot(700)
    film.click(film.part(f"{FIGHT}/do/selector/3"))
    film.page.locator(".part-why", has_text="not reached").wait_for()
    film.say("It never gets as far as take_cover")
    film.shoot(2200)


def mend_and_play_on(film: Film) -> None:
    page = film.page
    film.say("Drag it to the top")
    page.mouse.down()
    film.glide_to(film.part(f"{FIGHT}/do/selector/0"), 0.1, is_dragging=True)
    page.mouse.up()
    film.part(f"{FIGHT}/do/selector/0").filter(has_text="take_cover").wait_for()
    page.get_by_text("Reloaded mine").wait_for()
    film.shoot(1300)
    film.say("Play on from that moment")
    film.shoot(300)
    page.get_by_label("Speed").select_option("0.1")
    page.evaluate(PAUSE_AT_ONCE)
    film.click(film.button("Play on from here"))
    page.evaluate("paused")
    film.button("Play").wait_for()
    page.get_by_label("Speed").select_option("1")
    film.play_to(LAST_TICK, frame_ms=2 * FRAME_MS)
    assert page.locator('[data-agent="mine"]').is_visible(), "the mended bot died too"
    film.say("This time it lives")
    film.shoot(2500)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch, blank_page(1120, 700, color_scheme="dark") as page:
        (bot := Path(scratch, "bots", "mine.yaml")).parent.mkdir()
        bot.write_text(BOT, encoding="utf-8")
        page.set_default_timeout(60_000)
        with studio_address(bot) as address:
            page.goto(address)
            film = Film(page)
            for scene in (run_until_it_dies, ask_why, mend_and_play_on):
                scene(film)
    film.save(ANIMATION)
