import pygame
import pytest

from behave_bomberman.levels import bundled_levels
from behave_bomberman.menus.choices.levels import level_source
from behave_bomberman.menus.settings import SeatChoice
from behave_bomberman.rules.level import read_level
from menus_screen_support import Visitor

ALLEY = "  #######\n  #1...2#\n  #######\n"


def at_levels(seats):
    visitor = Visitor()
    visitor.match.seats = [SeatChoice(bot="dummy") for _ in range(seats)]
    visitor.click("Play", "Next")
    return visitor


def test_every_level_can_be_chosen_for_two_and_has_a_preview_of_its_own():
    visitor, previews = at_levels(2), set()
    for name in bundled_levels():
        visitor.click(name)
        assert visitor.match.level == name
        previews.add(pygame.image.tobytes(visitor.look().subsurface(660, 120, 540, 400), "RGB"))
    assert len(previews) == len(bundled_levels())


def test_a_level_too_small_for_the_seats_is_replaced_and_cannot_be_chosen():
    visitor = at_levels(5)
    visitor.click("classic", "duel")
    assert visitor.match.level == "stadium"
    assert "Up to 4 players" in visitor.words()


@pytest.mark.parametrize(("clicks", "sides"), [(1, (19, 15)), (2, (11, 11)), (3, (15, 13))])
def test_choosing_a_size_chooses_a_random_level_of_that_size_with_room_for_eight(clicks, sides):
    visitor = at_levels(8)
    visitor.click(*["size"] * clicks)
    layout = read_level(level_source(visitor.match)).layout(8, seed=1)
    assert visitor.match.level == "random"
    assert (len(layout.rows[0]), len(layout.rows)) == sides
    assert len(layout.starts) == 8


def test_levels_in_the_current_folder_follow_on_further_pages(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for number in range(9):
        (tmp_path / f"own{number}.yaml").write_text(f"name: Own {number}\nboard: |\n{ALLEY}")
    (tmp_path / "ragged.yaml").write_text(f"board: |\n{ALLEY}  ###\n")
    visitor = at_levels(2)
    visitor.click("page", "page", str(tmp_path / "own8.yaml"))
    assert read_level(level_source(visitor.match)).name == "Own 8"
    visitor.click("Back", "Next", str(tmp_path / "ragged.yaml"))
    assert visitor.screen.lines[0].startswith("ragged.yaml:5")
    visitor.click("OK")
    (tmp_path / "own8.yaml").unlink()
    visitor.click("page", "Back", "Next")
    assert visitor.match.level == "classic"
