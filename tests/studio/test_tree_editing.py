"""Editing trees on the canvas, by mouse and keys. Each test ends by reading what was saved."""

import pytest
from playwright.sync_api import expect

HEAD = "host: bomberman\n"
TREE = """\
tree:
  selector:
    # Safety first.
    - take_cover
    - sequence:
        - check: in_danger
        - idle
    - wander
"""
ROOT = "tree/selector"


@pytest.fixture
def open_bot(served, visit):
    def open_bot(text):
        (served.folder / "bot.yaml").write_bytes((HEAD + text).encode())
        return visit(served)

    return open_bot


@pytest.fixture
def saved(served):
    def saved(studio, name="bot.yaml"):
        studio.press("Mod+s")
        expect(studio.button("Saved")).to_be_visible()
        return (served.folder / name).read_text().removeprefix(HEAD)

    return saved


def expect_selected(studio, path, label):
    expect(studio.page.locator(f'[data-path="{path}"][data-selected="true"]')).to_contain_text(label)


def test_a_tree_is_typed_into_an_empty_file_without_waiting(served, visit, saved):
    (served.folder / "bot.yaml").write_bytes(b"")
    studio = visit(served)
    studio.button("Add a first node").click()
    studio.page.keyboard.type("sel\nif in_danger\ntake cov\n")
    expect_selected(studio, f"{ROOT}/0/then", "take_cover")
    studio.press("ArrowLeft")
    studio.page.keyboard.type("wait 2s")
    studio.press("Tab")
    studio.press("Enter")
    expect_selected(studio, f"{ROOT}/1", "wait")
    studio.page.keyboard.type("check\n")
    expect(studio.page.locator('[data-area="inspector"] textarea').first).to_be_focused()
    studio.page.keyboard.type("not in_danger\n")
    expect_selected(studio, f"{ROOT}/2", "not in_danger")
    assert (
        saved(studio) == "tree:\n  selector:\n    - if: in_danger\n      then: take_cover\n    - wait: 2s\n"
        "    - check: not in_danger\n"
    )


def test_dragging_adds_from_the_palette_and_moves_a_node_with_its_comment(open_bot, saved):
    studio = open_bot(TREE)
    studio.page.get_by_role("tab", name="Nodes").click()
    studio.page.get_by_label("Search the palette").fill("succ")
    expect(studio.page.get_by_role("note")).to_contain_text("Succeeds.")
    entry = studio.page.get_by_role("option", name="succeed").first
    studio.drag(entry, studio.part(f"{ROOT}/2"), 0.1, "succeed before wander")
    expect_selected(studio, f"{ROOT}/2", "succeed")
    studio.drag(studio.part(f"{ROOT}/1"), studio.part(f"{ROOT}/1/sequence/0"), 0.5, "sequence")
    studio.drag(studio.part(f"{ROOT}/0"), studio.part(f"{ROOT}/1"), 0.5, "take_cover inside sequence")
    expect_selected(studio, f"{ROOT}/0/sequence/2", "Safety first.")
    assert saved(studio).endswith(
        "- idle\n        # Safety first.\n        - take_cover\n    - succeed\n    - wander\n"
    )


def test_keys_alone_move_wrap_change_disable_and_delete_several_nodes(open_bot, saved):
    studio = open_bot("tree:\n  selector: [chase, idle, wander, fail]\n")
    studio.part(f"{ROOT}/0").click()
    for keys in ("Shift+ArrowDown", "Mod+ArrowDown", "Mod+ArrowDown", "Mod+g"):
        studio.press(keys)
    studio.page.keyboard.type("seq\n")
    expect_selected(studio, f"{ROOT}/2", "sequence")
    studio.press("Alt+c")
    studio.page.keyboard.type("par\n")
    expect_selected(studio, f"{ROOT}/2", "parallel")
    studio.press("ArrowUp")
    studio.press("Mod+ArrowRight")
    expect_selected(studio, f"{ROOT}/1/parallel/2", "fail")
    for keys in ("Delete", "Mod+ArrowLeft", "Mod+/"):
        studio.press(keys)
    expect(studio.part(f"{ROOT}/2")).to_have_attribute("data-disabled", "true")
    studio.press("ArrowUp")
    studio.press("Mod+Shift+g")
    expect_selected(studio, f"{ROOT}/1", "chase")
    assert saved(studio) == "tree:\n  selector: [wander, chase, {idle: , disabled: true}]\n"


def test_a_cut_node_is_yaml_on_the_clipboard_and_pastes_into_an_empty_state(served, open_bot, saved):
    (served.folder / "other.yaml").write_bytes(f"{HEAD}machine:\n  states:\n    calm:\n".encode())
    studio = open_bot(TREE)
    studio.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    studio.part(f"{ROOT}/0").click()
    studio.press("Mod+x")
    expect_selected(studio, f"{ROOT}/0", "sequence")
    assert studio.page.evaluate("navigator.clipboard.readText()") == "# Safety first.\n- take_cover\n"
    studio.press("Mod+p")
    studio.page.keyboard.type("other\n")
    studio.part("machine/states/calm").dblclick()
    expect(studio.button("Add a node")).to_be_visible()
    studio.press("Mod+v")
    expect_selected(studio, "machine/states/calm/do", "take_cover")
    assert saved(studio, "other.yaml").endswith("calm:\n      # Safety first.\n      do: take_cover\n")


def test_the_menu_extracts_a_named_tree_that_can_be_entered_and_inlined(open_bot, saved):
    studio = open_bot(TREE)
    studio.part(f"{ROOT}/1").click(button="right")
    studio.page.get_by_role("menuitem", name="Extract").click()
    studio.page.keyboard.type("freeze\n")
    expect_selected(studio, f"{ROOT}/1", "freeze")
    studio.press("Enter")
    expect(studio.part("trees/freeze/sequence/1")).to_have_text("idle")
    studio.press("Escape")
    expect_selected(studio, f"{ROOT}/1", "freeze")
    studio.press("Alt+i")
    expect_selected(studio, f"{ROOT}/1", "sequence")
    assert saved(studio).endswith(TREE)


def test_a_fold_shows_the_mistakes_that_it_hides_and_opens_for_a_search(open_bot):
    studio = open_bot(TREE.replace("idle", "idel"))
    folded = studio.part(f"{ROOT}/1")
    folded.click()
    studio.press("Space")
    expect(studio.button("Unfold sequence")).to_have_text("2")
    expect(folded).to_contain_text("there is no action or tree called idel")
    studio.press("Mod+f")
    studio.page.keyboard.type("in_dan\n")
    expect_selected(studio, f"{ROOT}/1/sequence/0", "check")


def test_a_node_dropped_on_a_state_joins_the_list_that_the_state_runs(open_bot, saved):
    studio = open_bot("machine:\n  states:\n    calm:\n      do: {selector: [chase]}\n")
    studio.page.get_by_role("tab", name="Nodes").click()
    entry = studio.page.get_by_role("option", name="wander")
    studio.drag(entry, studio.part("machine/states/calm"), 0.3, "wander inside calm")
    expect_selected(studio, "machine/states/calm/do/selector/1", "wander")
    assert saved(studio).endswith("do: {selector: [chase, wander]}\n")


def test_a_large_tree_opens_folded_and_draws_only_what_is_in_sight(open_bot):
    steps = "".join(f"    - [{', '.join(f'log: n{i}_{j}' for j in range(24))}]\n" for i in range(20))
    studio = open_bot(f"tree:\n  parallel:\n{steps}")
    expect(studio.button("Unfold sequence")).to_have_count(20)
    studio.part("tree").click()
    studio.press("]")
    studio.press("Mod+f")
    studio.page.keyboard.type("n19_23\n")
    expect(studio.part("tree/parallel/19/23")).to_be_in_viewport(ratio=0.99)
    assert studio.page.locator(".card").count() < 100


def test_a_box_selects_what_it_touches_and_a_fold_outlasts_a_reload(open_bot):
    studio = open_bot(TREE)
    studio.part(f"{ROOT}/0").hover()
    first, second = (studio.part(f"{ROOT}/{index}").bounding_box() for index in (0, 1))
    studio.page.keyboard.down("Shift")
    studio.page.mouse.move(first["x"] + 30, first["y"] - 20)
    studio.page.mouse.down()
    studio.page.mouse.move(second["x"] + 10, second["y"] + 10, steps=3)
    studio.page.mouse.up()
    studio.page.keyboard.up("Shift")
    expect(studio.page.locator('.card[data-selected="true"]')).to_have_count(2)
    studio.press("Space")
    expect(studio.button("Unfold sequence")).to_be_visible()
    studio.page.reload()
    expect(studio.button("Unfold sequence")).to_be_visible()
