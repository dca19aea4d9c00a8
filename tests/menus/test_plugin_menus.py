"""What `plugin` offers to a game's own menus, used without Bomberman's."""

from contextlib import closing

import pygame
import pytest

import behave_ants
from behave_bomberman import host
from behave_studio import BehaviourError, load
from behave_studio.plugin import MatchWindow, load_bot, presets_of, write_file

ESCAPE = pygame.Event(pygame.KEYDOWN, key=pygame.K_ESCAPE, mod=0)


@pytest.fixture
def bomber(tmp_path):
    file = tmp_path / "bomber.yaml"
    file.write_text("host: bomberman\ntree: drop_bomb\n")
    return str(file)


def test_a_window_hands_over_after_each_round_and_keeps_its_result(bomber):
    with closing(MatchWindow(host, ["human", bomber], names=["Ada", ""], rounds=2)) as window:
        for round in range(2):
            assert (window.round, len(window.results)) == (round, round)
            assert not all(window.frame(0.2, []) for _ in range(200))
            assert window.results[round].winner == 0
            if round == 0:
                window.next_round()
        assert window.names == ("Ada", "bomber")


def test_escape_pauses_any_game_and_the_next_frame_resumes_it():
    with closing(MatchWindow(behave_ants.host, ["ant", "spider", "colony"])) as window:
        assert [window.frame(0.02, events) for events in ([], [ESCAPE], [])] == [True, False, True]
        assert window.results == {}


def test_a_bot_is_loaded_with_one_of_its_presets():
    behaviour, preset = load_bot("raider@timid", host)
    assert (behaviour.name, preset) == ("raider", "timid")
    assert preset in presets_of(behaviour)


def test_a_library_has_no_presets_to_play_with(tmp_path):
    write_file(tmp_path / "new" / "library.yaml", "trees:\n  rest:\n    wait: 1s\n")
    library = load(tmp_path / "new" / "library.yaml", host)
    with pytest.raises(BehaviourError, match="is a library"):
        presets_of(library)


def test_a_file_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "taken").mkdir()
    with pytest.raises(OSError, match="taken"):
        write_file(tmp_path / "taken", "text")
