import os
from array import array

import pygame
import pytest

from behave_bomberman.view import BoardView
from behave_studio.match.game import Happening


@pytest.fixture(autouse=True)
def silent_device(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    pygame.mixer.quit()
    yield
    pygame.mixer.quit()


def playing():
    channels = map(pygame.mixer.Channel, range(pygame.mixer.get_num_channels()))
    return [sound for channel in channels if (sound := channel.get_sound())]


def test_each_happening_has_its_own_audible_sound():
    view, heard = BoardView(), set()
    kinds = ["bomb", "kick", "throw", "explosion", "item", "death", "sudden_death", "wall"]
    for kind in kinds:
        view.announce([Happening(kind)])
        (sound,) = playing()
        pygame.mixer.stop()
        assert 3000 < max(array("h", sound.get_raw())) < 32000
        heard.add(sound.get_raw())
    assert len(heard) == len(kinds)


def test_a_chain_of_blasts_plays_once_at_the_chosen_volume():
    BoardView(volume=0.25).announce([Happening("explosion")] * 5 + [Happening("unheard of")])
    assert [sound.get_volume() for sound in playing()] == [0.25]


def test_no_volume_leaves_the_device_closed():
    BoardView(volume=0).announce([Happening("bomb")])
    assert pygame.mixer.get_init() is None


def test_no_audio_device_is_no_error(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    BoardView().announce([Happening("bomb")])
    assert pygame.mixer.get_init() is None


def test_a_driver_that_complains_is_not_heard_but_later_errors_are(monkeypatch, capfd):
    def no_sound_card():
        os.write(2, b"ALSA lib: cannot find card")
        raise pygame.error("no device")

    monkeypatch.setattr(pygame.mixer, "init", no_sound_card)
    BoardView().announce([Happening("bomb")])
    os.write(2, b"later")
    assert capfd.readouterr().err == "later"
