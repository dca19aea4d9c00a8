import json
import os
import signal
import socket
import sys

import pytest
from distributed import Client, LocalCluster

from cli_support import RACE, interrupted, studio
from match_support import write

DUELS = ["gambler.yaml", "tortoise.yaml", "gambler.yaml", "--duels", "--rounds", 6]


pytestmark = pytest.mark.usefixtures("runners")


@pytest.fixture(scope="module")
def cluster():
    """One worker process with two threads, and every port on loopback."""
    # Even with no dashboard, a scheduler serves its health page, by default on every interface.
    scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    options = {"dashboard_address": None, "scheduler_kwargs": scheduler}
    with (
        LocalCluster(host="127.0.0.1", n_workers=1, threads_per_worker=2, **options) as local,
        Client(local, set_as_default=False) as client,
    ):
        yield client


def results(*words, jobs=1):
    result = studio("arena", *words, "--jobs", jobs, "--json", *RACE)
    assert result.exit_code == 0, result.stderr
    return {**json.loads(result.stdout), "wall_seconds": 0}


def test_each_duel_is_the_arena_of_its_pair_and_the_totals_add_up():
    report = results(*DUELS)
    assert [duel["pair"] for duel in report["duels"]] == [[0, 1], [0, 2], [1, 2]]
    assert report["duels"][2]["bots"] == results("tortoise.yaml", "gambler.yaml", "--rounds", 6)["bots"]
    assert report["rounds"] == 18
    assert report["bots"][0]["wins"] == sum(duel["bots"][0]["wins"] for duel in report["duels"][:2]) > 0


def test_duels_do_not_depend_on_the_jobs():
    assert results(*DUELS, jobs=2) == results(*DUELS)


def test_the_cross_table_holds_more_bots_than_a_round_seats(tmp_path):
    write(tmp_path, "still.yaml", "tree: idle\n")
    bots = ["hare.yaml", "tortoise.yaml", "hare.yaml", "hare.yaml", "still.yaml"]
    output = studio("arena", *bots, "--duels", "--rounds", 2, "--jobs", 1, *RACE).stdout
    assert "2 tortoise 0-0-2 0-0-2 0-0-2 2-0-0 3 hare 0-2-0 2-0-0 0-2-0 2-0-0" in " ".join(output.split())
    assert "still in seat 1: never moved\n    behave-studio play still.yaml tortoise.yaml --seed" in output
    assert output.count("play still.yaml hare.yaml") == 1


def test_one_bot_cannot_duel():
    assert studio("arena", "hare.yaml", "--duels", *RACE).exit_code == 2


def test_a_cluster_gives_the_local_results_and_its_worker_keeps_its_ctrl_c(cluster):
    def ctrl_c_handler():
        return repr(signal.getsignal(signal.SIGINT))

    before = cluster.run(ctrl_c_handler)
    assert results(*DUELS, "--cluster", cluster.scheduler.address) == results(*DUELS)
    assert cluster.run(ctrl_c_handler) == before


def test_a_worker_that_lacks_the_host_is_named_as_the_cause(cluster, tmp_path):
    write(tmp_path, "only_here.py", "from toy_race import host\n")
    result = studio("arena", "hare.yaml", "--cluster", cluster.scheduler.address, "--host", "only_here:host")
    assert result.exit_code == 2
    assert "lacks something: cannot import the host `only_here:host`" in result.stderr


@pytest.mark.skipif(os.name == "nt", reason="sends Ctrl-C as a POSIX terminal does")
def test_ctrl_c_prints_what_the_cluster_finished(cluster):
    def played():
        return sum(cluster.run(lambda dask_worker: dask_worker.state.executed_count).values())

    before = played()
    words = [
        "arena",
        "hare.yaml",
        "--rounds",
        "999999",
        "--json",
        *RACE,
        "--cluster",
        cluster.scheduler.address,
    ]
    # More than are sent ahead, so some have come back.
    status, output, errors = interrupted(*words, when=lambda: played() > before + 70)
    report = json.loads(output)
    assert report["bots"][0]["wins"] == report["rounds"] > 0
    assert (status, errors) == (130, f"Stopped after {report['rounds']:,} of 999,999 rounds.\n")


def test_a_scheduler_that_is_not_there_is_a_wrong_call(monkeypatch):
    monkeypatch.setattr("behave_studio.lab.arena.cluster._CONNECT_SECONDS", 0.2)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        result = studio("arena", "hare.yaml", "--cluster", address, "--json", *RACE)
    assert (result.exit_code, result.stdout) == (2, "")
    assert f"cannot reach a Dask scheduler at {address}" in result.stderr


def test_without_the_extra_it_says_what_to_install(cluster, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setitem(sys.modules, "distributed", None)
        result = studio("arena", "hare.yaml", "--cluster", cluster.scheduler.address, *RACE)
    assert result.exit_code == 2
    assert "--editable" in result.stderr
    assert "[cluster]" in result.stderr


def test_a_comparison_on_a_cluster_is_the_local_one(cluster):
    words = [
        "compare",
        "gambler.yaml",
        "hare.yaml",
        "--against",
        "gambler.yaml",
        "--rounds",
        6,
        "--json",
        *RACE,
    ]
    local = json.loads(studio(*words, "--jobs", 1).stdout)
    assert json.loads(studio(*words, "--cluster", cluster.scheduler.address).stdout) == local
    assert local["changed"]
