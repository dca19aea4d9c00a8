import subprocess
import sys

import pytest

from behave_bomberman import Bot, host
from behave_bomberman.game import BombermanGame
from behave_studio.match.match import Match
from behave_studio.match.seats import take_seats

CORNER = "#######\n#..1+2#\n#.#####\n#######"


def match_of(*bots, **options):
    return Match(BombermanGame(), take_seats(bots, host), **options)


@pytest.mark.parametrize("bot", ["classic", "raider"])
@pytest.mark.parametrize("seed", range(2))
def test_a_bundled_bot_digs_its_way_to_a_dummy_and_wins(bot, seed):
    match = match_of(bot, "dummy", seed=seed, stage=BombermanGame().stage(2, "duel", None))
    result = match.play_round()
    assert (result.winner, result.counters[0]["kills"]) == (0, 1)
    assert not match.diagnostics(0) and not match.diagnostics(1)


@pytest.mark.parametrize(("bot", "survives"), [("classic", False), ("raider", True)])
def test_only_the_textbook_bot_runs_into_a_chain_reaction(bot, survives):
    # The shorter way out, to the right, crosses a slow bomb's path just as a quick one sets it off.
    board = ["###########", "#.....1.###", "#######..##", "#######...#", "#2#########", "###########"]
    bombs = [{"at": (6, 1), "reach": 3}, {"at": (7, 3), "reach": 2}, {"at": (9, 3), "fuse": 0.5, "reach": 2}]
    match = match_of(bot, "dummy", position={"board": "\n".join(board), "bombs": bombs})
    for _ in range(30):
        match.step()
    assert match.world.round.players[0].alive is survives


def test_a_bot_answers_a_described_position_under_other_rules():
    rules = {"fuse": 1, "chain_reactions": False, "flames_through_bricks": True}
    assert Bot("raider").decide({"board": CORNER, "rules": rules}) == ("left", True, False)
    assert not Bot("raider").decide({"board": CORNER, "rules": {"fuse": 0.2}}).bomb


def test_a_bot_keeps_its_running_actions_and_clock_between_calls(tmp_path):
    file = tmp_path / "pacer.yaml"
    file.write_text("host: bomberman\ntree: [{move: left}, {wait: 0.5s}, drop_bomb]\n")
    bot = Bot(file)
    orders = [bot.decide({"board": CORNER, "players": [{"at": (x, 1)}]}) for x in (3, 2, 2, 2)]
    assert [order[:2] for order in orders] == [
        ("left", False),
        ("stay", False),
        ("stay", False),
        ("stay", True),
    ]


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: Bot("clasic"), "did you mean `classic`"),
        (lambda: Bot("human"), "not a bot"),
        (lambda: Bot("dummy", player=3).decide({"board": CORNER}), "no player 3"),
        (lambda: Bot("dummy").decide({"board": CORNER, "bombs": [{"at": (0, 0)}]}), "in a wall"),
    ],
)
def test_a_wrong_call_to_a_bot_names_the_cause(ask, message):
    with pytest.raises(ValueError, match=message):
        ask()


def test_importing_the_host_loads_no_pygame():
    code = "import sys; from behave_bomberman import Bot, host; sys.exit('pygame' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
