import pygame
import pytest

from cli_support import studio
from match_support import write

RASH = "tree: [{wait: 1s}, drop_bomb, idle]\n"


def test_with_no_display_bots_play_a_round_and_leave_a_picture(tmp_path):
    result = studio("play", "--seed", 1)
    assert result.exit_code == 0
    for words in ("There is no display", "takes the place of each person", "Round 1: ", "kills"):
        assert words in result.stdout
    assert pygame.image.load(tmp_path / "behave-studio-play.png").size == (1280, 720)


def test_every_round_asked_for_is_played(tmp_path):
    output = studio("play", write(tmp_path, "rash.yaml", RASH), "dummy", "--rounds", 2).stdout
    assert [line[:19] for line in output.splitlines() if line.startswith("Round")] == [
        "Round 1: dummy wins",
        "Round 2: dummy wins",
    ]


def test_a_screenshot_is_taken_at_the_time_asked_for_or_at_the_end_of_the_round(tmp_path):
    words = ["play", write(tmp_path, "rash.yaml", RASH), "dummy", "--seed", 1, "--screenshot"]
    assert "at 2.0 s" in studio(*words, "early.png", "--at", 2).stdout
    assert "The round is over after 3." in studio(*words, "late.png", "--at", 1e12).stdout
    assert (tmp_path / "early.png").read_bytes() != (tmp_path / "late.png").read_bytes()


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        (["clasic", "dummy"], 2, "did you mean `classic`?"),
        (["dummy"] * 9, 2, "8"),
        (["--level", "nowhere"], 2, "nowhere"),
        (["--at", 3], 2, "--screenshot"),
        (["--screenshot", "a.png", "--at", "nan"], 2, "--at"),
        (["--screenshot", "broken.yaml"], 2, "should end in .png"),
        (["--screenshot", "broken.yaml/a.png", "--at", 0], 2, "cannot write"),
        (["broken.yaml", "dummy"], 1, "broken.yaml:1:7"),
        (["--rules", "broken.yaml"], 1, "broken.yaml:1:1"),
    ],
)
def test_a_match_that_cannot_be_played_says_why(tmp_path, words, status, cause):
    write(tmp_path, "broken.yaml", "tree: fly\n")
    result = studio("play", *words)
    assert result.exit_code == status
    assert cause in result.stderr
