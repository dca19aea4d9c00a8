import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

BENCHMARK = Path(__file__).resolve().parents[2] / "benchmarks/run.py"
FOLDER = os.environ.get("MOVING_AI_FOLDER")


def benchmark(folder):
    command, variables = [sys.executable, BENCHMARK, "search"], os.environ | {"MOVING_AI_FOLDER": str(folder)}
    return subprocess.run(command, env=variables, capture_output=True, text=True, timeout=600)


def yard(folder, way_round):
    (folder / "yard.map").write_text("type octile\nheight 3\nwidth 4\nmap\n.@..\n.T..\n....\n")
    rows = [f"0\tyard.map\t4\t3\t{row}\n" for row in ("2\t0\t3\t1\t1.41421356", f"0\t0\t3\t0\t{way_round}")]
    (folder / "yard.scen").write_text("version 1\n" + "".join(rows))
    return folder


@pytest.mark.parametrize(
    ("way_round", "status", "optimal"), [(6.41421356, 0, "2 of 2"), (5.82842712, 1, "1 of 2")]
)
def test_the_check_passes_true_lengths_and_fails_one_that_cuts_a_corner(tmp_path, way_round, status, optimal):
    result = benchmark(yard(tmp_path, way_round))
    rows = re.findall(r"yard, (\w+): (.+?) optimal", result.stdout)
    assert (result.returncode, rows[:2]) == (status, [("a_star", optimal), ("dijkstra", optimal)])


def test_a_folder_with_nothing_to_check_does_not_pass(tmp_path):
    assert benchmark(tmp_path).returncode == 2


@pytest.mark.skipif(not FOLDER, reason="MOVING_AI_FOLDER does not name a folder of Moving AI benchmarks")
def test_a_star_and_dijkstra_match_every_published_length():
    result = benchmark(FOLDER)
    assert result.returncode == 0, result.stdout + result.stderr
