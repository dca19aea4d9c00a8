import json
import re
import subprocess
from collections import Counter
from html.parser import HTMLParser

import pytest

from behave_studio.lab.arena.deaths import DeathTally, TimedDeath
from behave_studio.lab.arena.report.heat_map import heat_map
from cli_support import PROGRAM, RACE, studio
from match_support import write

pytestmark = pytest.mark.usefixtures("runners")

STAGED = """
machine:
  states:
    warm_up:
      do: {run: 0}
      transitions: [{after: 1s, to: race}]
    race:
      do: {selector: [{name: lucky break, run: 9, when: time > 99}, {run: 1}]}
"""


class Page(HTMLParser):
    def __init__(self, file):
        super().__init__()
        self.tags, self.links, self._texts = Counter(), [], []
        self.feed(file.read_text(encoding="utf-8"))
        self.text = " ".join(" ".join(self._texts).split())

    def handle_starttag(self, tag, attributes):
        self.tags[tag] += 1
        self.links += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self._texts.append(data)


def report(tmp_path, *words):
    result = studio("arena", *words, "--jobs", 1, "--report", "report.html")
    assert result.exit_code == 0, result.stderr
    return Page(tmp_path / "report.html")


def test_it_gives_the_time_in_each_state_how_often_nodes_ran_and_which_never_did(tmp_path):
    write(tmp_path, "staged.yaml", STAGED)
    text = report(tmp_path, "staged.yaml", "--rounds", 2, *RACE).text
    # In a round the runner warms up for 1 s and races for 3 s, and its pacer warms up for 0.3 s.
    assert re.search(r"warm_up 30% 4. race 70% 2.", text)
    assert "Of 86 decisions" in text
    assert "run 1 60 60" in text
    assert "lucky break staged.yaml:8" in text
    assert "Where it died" not in text


def test_names_stay_text_and_nothing_is_fetched(tmp_path):
    name = '<img src="x.png"> & </style><b>{{ 7 }}'
    write(tmp_path, "odd.yaml", f"name: '{name}'\ndescription: '{name}'\ntree: {{run: 1, name: '{name}'}}\n")
    page = report(tmp_path, "odd.yaml", "hare.yaml", "odd.yaml", "--rounds", 1, *RACE)
    assert page.text.count(name) >= 6
    assert (page.tags["img"], page.tags["script"], page.links) == (0, 0, [])


def test_it_maps_deaths_on_the_game_s_own_board(tmp_path):
    write(tmp_path, "rash.yaml", "tree: [drop_bomb, idle]\n")
    page = report(tmp_path, "rash.yaml", "dummy", "--rounds", 3)
    assert "Causes of death own bomb 3 100% Killed by itself 3 100%" in page.text
    assert "2 at 1, 1" in page.text
    assert [link[:23] for link in page.links] == ["data:image/jpeg;base64,"]


def test_with_no_picture_every_tile_is_still_on_the_map():
    deaths = DeathTally()
    deaths.add([TimedDeath(1, "lava", "", tile, None) for tile in [(-3, 2), (5, 9), (5, 9)]], ())
    drawn = heat_map(deaths, None)
    left, top, width, height = drawn.bounds
    ((_, cells),) = drawn.layers
    assert [cell.heat for cell in cells] == [0.5, 1]
    assert all(
        left <= x <= left + width - w and top <= y <= top + height - h for _, (x, y, w, h), *_ in cells
    )


@pytest.mark.parametrize("more", [(), ("--duels",)])
def test_a_report_changes_no_result(tmp_path, more):
    words = [
        "arena",
        "gambler.yaml",
        "hare.yaml",
        "gambler.yaml",
        "--rounds",
        4,
        "--jobs",
        1,
        "--json",
        *more,
        *RACE,
    ]
    plain, traced = (json.loads(studio(*words, *flag).stdout) for flag in ((), ("--report", "r.html")))
    assert {**plain, "wall_seconds": 0} == {**traced, "wall_seconds": 0}
    assert f"{8 if more else 4} rounds with hare, gambler" in Page(tmp_path / "r.html").text


def test_a_report_with_another_suffix_is_refused_before_any_round_is_played():
    result = studio("arena", "hare.yaml", "--report", "hare.yaml", *RACE)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "should end in .html" in result.stderr


def test_the_report_is_written_though_nobody_reads_the_output(tmp_path):
    words = ["arena", "hare.yaml", "--rounds", "1", "--jobs", "1", "--report", "r.html", *RACE]
    with subprocess.Popen([*PROGRAM, *words], stdout=subprocess.PIPE) as process:
        process.stdout.close()
    assert "Win rate 100%" in Page(tmp_path / "r.html").text
