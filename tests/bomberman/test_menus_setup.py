import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from behave_bomberman import host
from behave_bomberman.menus.screens.level_choice import LevelScreen
from behave_bomberman.menus.screens.setup import SetupScreen
from behave_bomberman.menus.settings import LONGEST_NAME, SeatChoice, Settings
from behave_studio.registry import bundled_behaviours
from menus_screen_support import Visitor

GOOD = """\
name: mine
host: bomberman
params: {bold: true}
presets:
  meek: {bold: false}
tree:
  selector:
    - drop_bomb
"""
BROKEN = GOOD.replace("drop_bomb", "drop_bom")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (here := tmp_path / "here").mkdir()
    monkeypatch.chdir(here)
    return here


def at_set_up(seats=None):
    visitor = Visitor()
    if seats:
        visitor.match.seats = seats
    visitor.click("Play")
    return visitor


def offered(visitor, name):
    seen = []
    while (words := visitor.widget(name).words) not in seen:
        seen.append(words)
        visitor.click(name)
    return seen


def test_seats_are_added_up_to_eight_and_removed_down_to_two():
    visitor = at_set_up()
    visitor.click(*["Add a player"] * 4)
    assert len(visitor.match.seats) == 8
    assert "Add a player" not in [widget.name for widget in visitor.screen.widgets]
    visitor.click(*["remove 2"] * 6)
    assert [seat.device for seat in visitor.match.seats] == ["keyboard 1", None]
    assert not [widget for widget in visitor.screen.widgets if widget.name.startswith("remove")]


def test_a_seat_is_offered_the_free_devices_and_every_bundled_bot():
    bots = {name.title() for name in bundled_behaviours(host)}
    assert set(offered(at_set_up(), "player 2")) == {"Keyboard 2", "Mouse", "Gamepad 1", *bots}


@pytest.mark.parametrize("bot", ["aggressive", "cautious", "collector", "adaptive", "champion", "tactician"])
def test_a_personality_is_offered_at_three_difficulties_starting_from_the_highest(bot):
    visitor = at_set_up([SeatChoice(device="mouse"), SeatChoice(bot=bot)])
    assert visitor.widget("player 2").words == bot.title()
    assert offered(visitor, "difficulty 2") == ["Experienced", "Beginner", "Amateur"]


def test_a_device_that_the_remembered_seats_share_is_given_to_only_one():
    visitor = at_set_up([SeatChoice(device="mouse"), SeatChoice(device="mouse")])
    assert [seat.device for seat in visitor.match.seats] == ["mouse", "keyboard 1"]


def test_a_name_is_typed_as_plain_text_up_to_the_limit():
    visitor = at_set_up()
    visitor.click("name 1")
    visitor.type("<b>Ada")
    visitor.press(pygame.K_SPACE)
    visitor.type(" %{x}</b> and so on")
    visitor.press(pygame.K_ESCAPE)
    visitor.look()
    assert visitor.match.seats[0].name == "<b>Ada %{x}</b> and so on"[:LONGEST_NAME]
    assert isinstance(visitor.screen, SetupScreen)


def test_rounds_step_both_ways_and_wrap():
    visitor = at_set_up()
    visitor.click("rounds", "rounds", across=0.1)
    assert visitor.widget("rounds").words == "1 round"
    visitor.press(pygame.K_LEFT)
    assert visitor.match.rounds == 15


def test_bots_in_the_current_folder_are_offered_but_levels_and_tests_are_not(folder):
    (folder / "mine.yaml").write_text(GOOD)
    (folder / "mine.test.yaml").write_text(GOOD)
    (folder / "maze.yaml").write_text("random: {}\n")
    assert [words for words in offered(at_set_up(), "player 2") if "." in words] == ["mine.yaml"]


def test_a_file_dropped_on_the_main_menu_takes_a_seat_with_its_presets_as_difficulties(tmp_path):
    (file := tmp_path / "mine.yaml").write_text(GOOD)
    visitor = Visitor()
    visitor.drop(file)
    assert offered(visitor, "difficulty 5") == ["Standard", "Meek"]
    visitor.click("difficulty 5")
    assert visitor.match.seats[4] == SeatChoice(bot=str(file), preset="meek")
    assert visitor.match.files == [str(file)]
    visitor.click("player 5")
    assert visitor.match.seats[4].preset is None


def test_a_file_is_picked_from_another_folder(tmp_path):
    (file := tmp_path / "mine.yaml").write_text(GOOD)
    visitor = at_set_up()
    visitor.click("file 3", "Up", "mine.yaml")
    assert isinstance(visitor.screen, SetupScreen)
    assert visitor.match.seats[2].bot == str(file)


def test_a_broken_file_shows_its_mistake_and_cannot_start_until_it_is_fixed(folder):
    (file := folder / "mine.yaml").write_text(BROKEN)
    visitor = at_set_up()
    visitor.drop(file)
    visitor.click("Next")
    assert isinstance(visitor.screen, SetupScreen)
    shown = visitor.words()
    assert "mine.yaml:8:7" in shown
    assert "did you mean `drop_bomb`?" in shown
    file.write_text(GOOD)
    visitor.send(pygame.WINDOWFOCUSGAINED)
    visitor.click("Next")
    assert isinstance(visitor.screen, LevelScreen)


def test_a_file_that_goes_after_it_was_seated_stops_the_way_on(folder):
    (file := folder / "mine.yaml").write_text(GOOD)
    visitor = at_set_up()
    visitor.drop(file)
    file.unlink()
    visitor.click("Next")
    assert "`mine.yaml` does not exist" in visitor.words()


KEYS = [pygame.K_UP, pygame.K_DOWN, pygame.K_LEFT, pygame.K_RIGHT, pygame.K_TAB, pygame.K_RETURN]


@settings(max_examples=12)
@given(st.lists(st.sampled_from(KEYS), min_size=30, max_size=50))
def test_no_keys_give_a_device_to_two_seats_or_make_settings_that_cannot_be_read(keys):
    visitor = at_set_up()
    visitor.click("player 2", across=0.1)
    for key in keys:
        if visitor.menus.screens:
            visitor.press(key)
        devices = [seat.device for seat in visitor.match.seats if seat.device]
        assert len(devices) == len(set(devices))
    assert Settings.model_validate_json(visitor.menus.settings.model_dump_json()) == visitor.menus.settings
