"""What a scenario test cannot say of the bundled bots: that somebody wins, whoever it is."""

import re

import pytest

from behave_bomberman import Bot, host
from behave_bomberman.game import BombermanGame
from behave_studio.match.match import Match
from behave_studio.match.seats import take_seats
from cli_support import ROOT

OPEN, PILLARS = "#.........#", "#.#.#.#.#.#"
ROWS = ["#" * 11, "#1........#", PILLARS, OPEN, PILLARS, OPEN, PILLARS, "#........2#", "#" * 11]
# The walls close at about their usual pace.
UNEVEN_DUEL = {
    "board": "\n".join(ROWS),
    "players": [{"reach": 4, "bombs": 3, "speed": 5}, {"reach": 2}],
    "rules": {"sudden_death": 3, "round_time": 30},
}


def draws_in_four_duels(bot):
    seats = take_seats([bot, bot], host)
    matches = [Match(BombermanGame(), seats, seed=seed, position=UNEVEN_DUEL) for seed in range(4)]
    return sum(match.play_round().winner is None for match in matches)


def test_two_textbook_bots_of_unequal_powers_mostly_draw():
    assert draws_in_four_duels("classic") >= 3


@pytest.mark.parametrize("bot", ["aggressive", "cautious", "collector", "adaptive", "champion"])
def test_two_of_a_personality_with_unequal_powers_mostly_find_a_winner(bot):
    assert draws_in_four_duels(bot) <= 1


def test_the_manuals_bots_play_from_any_folder_and_inherit_the_presets(tmp_path):
    page = (ROOT / "docs/bots.md").read_text(encoding="utf-8")
    safest, retuned, assembled = re.findall(r"```yaml\n(.*?)```", page, re.DOTALL)
    danger = {"board": "#####\n#1..#\n#.###\n#..##\n#####", "bombs": [{"at": (2, 1)}]}
    (file := tmp_path / "safest.yaml").write_text(safest, encoding="utf-8")
    assert Bot(file).decide(danger).move == "down"
    for name, text in (("retuned.yaml", retuned), ("assembled.yaml", assembled)):
        (file := tmp_path / name).write_text(text, encoding="utf-8")
        assert [Bot(f"{file}@{preset}").decide(danger).move for preset in ("experienced", "beginner")] == [
            "down",
            "stay",
        ]
