import json
import shlex

import pytest

from behave_studio.cli.arena_setup import enter
from behave_studio.cli.lineup import Lineup
from behave_studio.lab.tuning.search import ParamSearch
from cli_support import RACE, studio
from match_support import write

pytestmark = pytest.mark.usefixtures("runners")
RELAY = ["hare.yaml", "tortoise.yaml", "tortoise.yaml"]


def test_a_win_counts_for_each_member_in_a_game_that_knows_nothing_of_teams():
    result = studio("arena", *RELAY, "--teams", "1,2,1", "--rounds", 3, "--jobs", 1, "--json", *RACE)
    bots = json.loads(result.stdout)["bots"]
    assert [(bot["team"], bot["wins"], bot["losses"]) for bot in bots] == [(1, 3, 0), (2, 0, 3), (1, 3, 0)]


def test_teammates_share_memory_in_whatever_seats_they_sit(tmp_path):
    shared = "memory: {pace: {default: 0, shared: true}}\n"
    write(tmp_path, "coach.yaml", shared + "tree: {set: {pace: 9}}\n")
    write(tmp_path, "pupil.yaml", shared + "tree: {run: pace}\n")
    words = ["arena", "coach.yaml", "hare.yaml", "pupil.yaml", "--rounds", 3, "--jobs", 1, "--json", *RACE]

    def wins(teams):
        return [bot["wins"] for bot in json.loads(studio(*words, "--teams", teams).stdout)["bots"]]

    assert (wins("1,2,1"), wins("1,2,2")) == ([3, 0, 3], [0, 3, 3])


def test_the_printed_play_command_keeps_each_bot_on_its_team_and_is_recorded_so(tmp_path):
    write(tmp_path, "rash.yaml", "tree: [drop_bomb, idle]\n")
    arena = studio("arena", "rash.yaml", "dummy", "dummy", "--teams", "1,2,2", "--rounds", 2, "--jobs", 1)
    command = [shlex.split(line)[1:] for line in arena.stdout.splitlines() if "behave-studio play" in line][1]
    assert (command[1:4], command[-2:]) == (["dummy", "rash.yaml", "dummy"], ["--teams", "2,1,2"])
    assert "Team 2 wins after 2.5 s" in studio(*command, "--record", "match.jsonl").stdout
    assert "Team 2 wins after 2.5 s" in studio("replay", "match.jsonl").stdout


def test_a_role_that_fills_itself_is_on_a_team_of_its_own():
    seated = Lineup(["spider", "ant"], "ants", None, None, (3, 1)).seated()
    assert dict(zip(seated.bots, seated.teams, strict=True)) == {"ant": 1, "spider": 3, "colony": 2}


def test_tune_counts_a_teammates_win(tmp_path):
    write(tmp_path, "pupil.yaml", "params: {pace: {default: 0, min: 0, max: 1}}\ntree: {run: pace}\n")
    others = ["--against", "hare.yaml", "--against", "tortoise.yaml"]
    lineup = Lineup(["pupil.yaml", *others[1::2]], RACE[1], None, None, (1, 1, 2))
    contest, seats, _ = enter(lineup, seed=0)
    trials = ParamSearch(contest, seats[0].behaviour, (), "tuned", jobs=1).search(trials=2, rounds=3)
    assert [trial.standing.outcomes["win"] for trial in trials] == [3, 3]
    assert "2 numbers for 3 seats" in studio("tune", "pupil.yaml", *others, "--teams", "1,2", *RACE).stderr


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["play", "--teams", "1,2"], "2 numbers for 4 seats"),
        (["arena", "dummy", "dummy", "--teams", "1,2,2"], "3 numbers for 2 seats"),
        (["arena", "dummy", "dummy", "--teams", "red,blue"], "a number from 1 to 99"),
        (["arena", "dummy", "dummy", "--teams", ""], "a number from 1 to 99"),
        (["arena", "dummy", "dummy", "--teams", "1,1"], "nobody to play against"),
        (["arena", "dummy", "dummy", "--teams", "1,2", "--duels"], "take no --teams"),
    ],
)
def test_wrong_teams_are_refused(words, message):
    result = studio(*words)
    assert (result.exit_code, message in " ".join(result.stderr.split())) == (2, True)
