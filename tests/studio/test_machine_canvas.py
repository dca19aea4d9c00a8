"""Drawing a machine in a real browser, by mouse and keys."""

import itertools
import json
import shutil
from pathlib import Path

from playwright.sync_api import expect
from ruamel.yaml import YAML

ROOT = Path(__file__).parents[2]
CALM, FLEE = "machine/states/calm", "machine/states/flee"
# In the chart's own units, whatever the pan and zoom.
READ_CHART = """() => {
  const origin = document.querySelector('.react-flow__viewport');
  const { x, y } = origin.getBoundingClientRect(), zoom = new DOMMatrix(getComputedStyle(origin).transform).a;
  const boxes = [...origin.querySelectorAll('.state[data-group="false"], .trigger')].map((card) => {
    const { left, top, right, bottom } = card.getBoundingClientRect();
    return [card.dataset.path, [left - x, top - y, right - x, bottom - y].map((n) => Math.round(n / zoom))];
  });
  const lines = [...origin.querySelectorAll('.arrow-line')].map((line) =>
    Array.from({ length: line.getTotalLength() / 5 }, (_, step) => line.getPointAtLength(5 * step))
      .map((point) => [Math.round(point.x), Math.round(point.y)]));
  const ends = [...origin.querySelectorAll('.arrow-line')].map((line) =>
    line.getAttribute('d').split('L').at(-1));
  return { boxes: Object.fromEntries(boxes), lines, ends };
}"""


def corner(studio, path):
    return studio.page.evaluate(READ_CHART)["boxes"][path][:2]


def middle(locator):
    locator.hover()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(studio, locator, to=None, by=(0, 0)):
    end = middle(to or locator)
    studio.page.mouse.move(*middle(locator))
    studio.page.mouse.down()
    studio.page.mouse.move(end[0] + by[0], end[1] + by[1], steps=3)
    studio.page.mouse.up()


def answer(studio, question, text):
    expect(studio.page.get_by_label(question).and_(studio.page.locator("input"))).to_be_focused()
    studio.page.keyboard.type(f"{text}\n")


def expect_selected(studio, path):
    expect(studio.part(path)).to_have_attribute("data-selected", "true")


def saved_machine(studio, served):
    studio.press("Mod+s")
    expect(studio.button("Saved")).to_be_visible()
    return YAML(typ="safe").load(served.folder / "bot.yaml")["machine"]


def test_a_machine_is_built_from_an_empty_file_by_keys_alone(served, visit):
    (served.folder / "bot.yaml").write_text("")
    studio = visit(served)
    studio.button("Start a machine").press("Enter")
    answer(studio, "Name of the first state", "calm")
    expect_selected(studio, CALM)
    studio.press("t")
    answer(studio, "From calm to", "flee")
    answer(studio, "Trigger", "in_danger for 1s")
    expect_selected(studio, f"{CALM}/transitions/0")
    studio.press("ArrowLeft")
    studio.press("ArrowDown")
    studio.press("i")
    expect(studio.text).to_contain_text("initial: flee")
    studio.press("Shift+t")
    answer(studio, "Trigger", "after 9s")
    expect_selected(studio, "machine/interrupts/0")
    studio.press("ArrowDown")
    studio.press("Shift+s")
    answer(studio, "Name of the new state", "done")
    expect_selected(studio, f"{CALM}/states/done")
    studio.press("f")
    answer(studio, "Set final of done", "succ")
    expect(studio.part(f"{CALM}/states/done")).to_contain_text("success")
    studio.press("ArrowLeft")
    studio.press("h")
    answer(studio, "Set history of calm", "deep")
    expect(studio.part(CALM)).to_contain_text("H*")
    assert saved_machine(studio, served) == {
        "initial": "flee",
        "interrupts": [{"after": "9s", "to": "flee"}],
        "states": {
            "calm": {
                "history": "deep",
                "states": {"done": {"final": "success"}},
                "transitions": [{"when": "in_danger", "for": "1s", "to": "flee"}],
            },
            "flee": None,
        },
    }


def test_the_mouse_connects_reorders_retargets_and_nests_and_nothing_else_moves(served, visit):
    studio = visit(served)
    calm, flee = studio.part(CALM), studio.part(FLEE)
    flee.click()
    studio.press("Mod+b")
    before = [corner(studio, each) for each in (CALM, FLEE)]
    drag(studio, flee.locator("..").get_by_title("Drag to add a transition"), by=(170, 60))
    answer(studio, "Name of the new state", "hide")
    answer(studio, "Trigger", "on success")
    drag(studio, studio.part(f"{FLEE}/transitions/1"), to=studio.part(f"{FLEE}/transitions/0"))
    expect(studio.part(f"{FLEE}/transitions/0")).to_contain_text("on success")
    studio.part(f"{CALM}/transitions/0").click()
    hide = studio.part("machine/states/hide")
    drag(studio, studio.page.get_by_title("Drag to another target"), to=hide)
    expect(studio.text).to_contain_text("in_danger, to: hide")
    assert [corner(studio, each) for each in (CALM, FLEE)] == before
    assert [each.name for each in served.folder.iterdir()] == ["bot.yaml"]

    drag(studio, hide, to=flee)
    expect_selected(studio, f"{FLEE}/states/hide")
    assert corner(studio, CALM) == before[0]
    calm.click(button="right")
    studio.page.get_by_role("menuitem", name="Delete").click()
    expect(studio.page.get_by_text("led to calm, and was removed")).to_be_visible()
    assert saved_machine(studio, served)["states"] == {
        "flee": {"do": "idle", "states": {"hide": None}, "transitions": [{"on": "success", "to": "hide"}]}
    }


def test_a_dragged_place_outlasts_a_rename_and_a_reload_until_tidied(served, visit):
    beside = served.folder / "bot.layout.json"
    shutil.copy(ROOT / "tests/frozen/layout-1.layout.json", beside)
    studio = visit(served)
    drag(studio, studio.part(FLEE), by=(0, 150))
    expect(studio.page.locator('[data-carried="true"]')).to_have_count(0)
    dragged = corner(studio, FLEE)
    assert dragged[0] == 400
    assert dragged[1] > 100
    studio.press("F2")
    answer(studio, "Name of the state", "run")
    expect_selected(studio, "machine/states/run")
    saved_machine(studio, served)
    studio.page.evaluate("localStorage.clear()")
    studio.page.reload()
    studio.part(CALM).click()
    assert corner(studio, "machine/states/run") == dragged
    assert json.loads(beside.read_bytes())["machines"]["machine"]["states"] == {
        "calm": [0, 0],
        "run": dragged,
    }

    place = studio.part("machine/states/run").locator("../..")
    style = place.get_attribute("style")
    studio.button("Tidy").click()
    expect(place).not_to_have_attribute("style", style)
    studio.press("Mod+z")
    expect(place).to_have_attribute("style", style)


def test_in_the_ants_chart_nothing_covers_anything_even_after_a_drag(served, visit):
    shutil.copy(ROOT / "behaviours/ants/ant.yaml", served.folder / "bot.yaml")
    studio = visit(served)
    studio.button("Fit to the window").click()
    assert_nothing_is_covered(studio)
    drag(studio, studio.part("machine/states/rally"), by=(-60, 40))
    expect(studio.page.locator('[data-carried="true"]')).to_have_count(0)
    assert_nothing_is_covered(studio)


def assert_nothing_is_covered(studio):
    chart = studio.page.evaluate(READ_CHART)
    boxes, lines = chart["boxes"].values(), [set(map(tuple, line)) for line in chart["lines"]]
    assert len(lines) > len(boxes) > 20
    for a, b in itertools.combinations(boxes, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]
    for (left, top, right, bottom), line in itertools.product(boxes, lines):
        assert not any(left + 3 < x < right - 3 and top + 3 < y < bottom - 3 for x, y in line)
    cells = [{(round(x / 10), round(y / 10)) for x, y in line} for line in lines]
    for (a, a_end), (b, b_end) in itertools.combinations(zip(cells, chart["ends"], strict=True), 2):
        shared = set() if a_end == b_end else a & b  # lines to one state may join at one arrowhead
        assert not any({(x + 1, y), (x, y + 1)} & shared for x, y in shared), "two lines run together"
