import json
import shutil
from pathlib import Path

import platformdirs
import pygame
import pytest

from behave_bomberman.game import BombermanGame
from behave_bomberman.menus.settings import SeatChoice, Settings, SettingsFile
from behave_bomberman.rules.commands import BOMB, UP
from behave_studio.plugin import key_name
from behave_studio.studio.server.drafts import Draft, Drafts

FROZEN = Path(__file__).parent.parent / "frozen" / "bomberman-settings-1.json"


def test_the_frozen_sample_still_loads():
    store = SettingsFile(FROZEN)
    options, match = store.settings.options, store.settings.match
    assert store.problem == ""
    assert (options.keys[0].up, options.volume, options.full_screen) == (pygame.K_i, 30, True)
    assert match.seats[0] == SeatChoice(name="Zoë", device="keyboard 2")
    assert match.seats[2] == SeatChoice(name="Mine", bot="bots/mine.yaml", preset="timid")
    assert (match.files, match.rounds, match.level, match.size) == (["bots/mine.yaml"], 5, "random", "large")


def test_what_is_saved_comes_back_and_leaves_no_draft(settings_file):
    store = SettingsFile()
    store.settings = SettingsFile(FROZEN).settings
    store.save()
    assert SettingsFile().settings == store.settings != Settings()
    assert list(settings_file.parent.iterdir()) == [settings_file]


@pytest.mark.parametrize(
    ("stored", "cause"),
    [
        (b'{"format": 2, "holograms": true}', "needs a newer Behave Studio"),
        (b'{\n"format": 1,', "line 2"),
        (b"\xff\xfe", "is damaged"),
        (b"[]", "is damaged"),
        (b'{"options": {"volume": 900}}', "options.volume"),
        (b'{"match": {"seats": [{"bot": "classic"}]}}', "match.seats"),
        (b'{"match": {"seats": [{}, {}]}}', "either a device or a bot"),
        (FROZEN.read_bytes().replace(b"105", b"119"), "a key has two uses"),
    ],
    ids=["newer", "cut short", "not text", "a list", "too loud", "one seat", "empty seat", "shared key"],
)
def test_a_file_that_cannot_be_read_is_explained_and_left_alone(settings_file, stored, cause):
    settings_file.write_bytes(stored)
    store = SettingsFile()
    assert str(settings_file) in store.problem
    assert cause in store.problem
    assert store.settings == Settings()
    store.save()
    assert settings_file.read_bytes() == stored


def test_a_place_that_cannot_be_written_is_explained(tmp_path):
    store = SettingsFile(tmp_path / "folder" / "bomberman.json")
    (tmp_path / "folder").touch()
    store.save()
    assert "cannot write" in store.problem


def test_play_uses_the_remembered_keys_and_volume(settings_file):
    shutil.copy(FROZEN, settings_file)
    view = BombermanGame().view(people=2)
    for key in (pygame.K_i, pygame.K_b, pygame.K_w):
        view.handle(pygame.Event(pygame.KEYDOWN, key=key))
    assert [view.command(0, 0), view.command(1, 1)] == [UP | BOMB, UP]
    assert view.speaker.volume == 0.3


def test_play_warns_of_settings_that_it_cannot_read(settings_file, capsys):
    settings_file.write_text("{")
    BombermanGame().view()
    assert "bomberman.json is damaged" in capsys.readouterr().err


def test_settings_with_a_byte_order_mark_are_read(settings_file):
    settings_file.write_text('{"match": {"rounds": 7}}', encoding="utf-8-sig")
    stored = SettingsFile()
    assert (stored.problem, stored.settings.match.rounds) == ("", 7)


def test_the_frozen_sample_with_teams_still_loads_and_the_first_has_none():
    match = SettingsFile(FROZEN.with_name("bomberman-settings-1-teams.json")).settings.match
    assert (match.teams, match.lives, match.friendly_fire) == ([1, 1, 2, 2], 2, False)
    match = SettingsFile(FROZEN).settings.match
    assert (match.teams, match.lives, match.friendly_fire) == (None, 1, True)


def call_keys(file):
    store = SettingsFile(file)
    assert store.problem == ""
    return [key_name(key_set.call) for key_set in store.settings.options.keys]


def test_a_stored_call_key_is_kept_and_a_file_with_none_gets_the_usual_ones():
    assert call_keys(FROZEN.with_name("bomberman-settings-1-call.json")) == ["Q", "H"]
    assert call_keys(FROZEN) == ["Backspace", "H"]


def test_a_file_that_uses_the_usual_call_keys_for_something_else_gets_free_ones(settings_file):
    stored = json.loads(FROZEN.read_bytes())
    stored["options"]["keys"][0] |= {"bomb": pygame.K_h, "throw": pygame.K_BACKSPACE}
    settings_file.write_text(json.dumps(stored))
    assert call_keys(settings_file) == ["B", "C"]


def test_the_settings_and_the_studios_drafts_share_the_released_folder(monkeypatch, tmp_path):
    """A game may import only public names, so each of the two works the folder out."""
    folders = {("behave-studio", False): tmp_path / "released"}
    monkeypatch.delenv("BEHAVE_STUDIO_CONFIG_DIR")
    monkeypatch.setattr(platformdirs, "user_config_dir", lambda name, appauthor: folders[name, appauthor])
    SettingsFile().save()
    Drafts().keep(Draft(file="bot.yaml", text="", base=""))
    assert sorted(each.name for each in (tmp_path / "released").iterdir()) == ["bomberman.json", "drafts"]
