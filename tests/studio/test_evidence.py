"""Tests, comparisons and usage, through the server's requests. The game is the toy race, which is quick."""

import subprocess
from pathlib import Path

import psutil
import pytest

from match_support import eventually, is_alive
from studio_support import RefusedError, RunningStudio, StudioClient, parts_of

HOST = """
import os, pathlib
from toy_race import host

@host.action
def mark(me) -> None:
    pathlib.Path(f"{os.getpid()}.worker").touch()
"""
RUNNER = """\
description: 🏃 so that offsets differ
machine:
  states:
    go:
      do:
        selector:
          - {run: 9, when: time < 0}
          - jog
      transitions:
        - {after: 100s, to: rest}
    rest: {do: idle}
"""
FASTER = RUNNER.replace("time < 0", "time > 0.5")
FILES = {
    "marking.py": HOST,
    "bot.yaml": RUNNER,
    "rival.yaml": "tree: {run: 2}\n",
    "marker.yaml": "tree: [mark, jog]\n",
    "bot.test.yaml": "bot: bot.yaml\ntests:\n  jogs:\n    expect: {never_runs: run}\n",
    "rival.test.yaml": "bot: rival.yaml\ntests:\n  runs:\n    expect: {runs: run}\n",
}


def start(folder):
    folder.mkdir(exist_ok=True)
    for name, text in FILES.items():
        (folder / name).write_text(text, encoding="utf-8")
    prelude = f"import sys; sys.path.append({str(Path(__file__).parents[1])!r})"
    return RunningStudio(folder, "--host=marking:host", prelude=prelude, settings=folder.parent / "settings")


@pytest.fixture(scope="module")
def race(page_is_built, tmp_path_factory):
    studio = start(tmp_path_factory.mktemp("evidence").resolve() / "bots")
    yield studio
    studio.stop()


@pytest.fixture
def client(race):
    with race.connect() as socket:
        yield StudioClient(socket)


def edit(client, text, file="bot.yaml"):
    client.ask("keep_draft", file=file, text=text, base="")


def report(client, method, **params):
    """A job's updates, gathered as the page does."""
    client.ask(method, number=1, **params)
    gathered = {"tests": []}
    while "ended" not in gathered:
        update = client.next_event("evidence")["update"]
        gathered["tests"] += [update.pop("test")] if "test" in update else []
        gathered |= update
    return gathered


def contest(bot="bot.yaml", rounds=8, workers=1):
    return {"setup": {"seats": [{"file": bot}, {"file": "rival.yaml"}]}, "rounds": rounds, "workers": workers}


def label_at(client, text, place):
    parts = parts_of(client.ask("view", file="bot.yaml", text=text)["top"])
    return next(
        part["label"] for part in parts if (part["role"], part["range"]) == (place["role"], place["range"])
    )


def test_a_bots_tests_run_on_its_unsaved_text_and_say_which_cards_were_never_reached(client):
    edit(client, FASTER)
    found = report(client, "run_tests", about="bot.yaml")
    (test,) = found["tests"]
    assert (found["ended"], test["name"], test["failures"][0]["line"]) == ("", "jogs", 4)
    gaps = found["shading"]["bots"][0]["gaps"]
    assert [(gap["place"]["role"], gap["place"]["line"]) for gap in gaps] == [
        ("transition", 10),
        ("state", 11),
    ]
    assert label_at(client, FASTER, gaps[1]["place"]) == "rest"


@pytest.mark.parametrize(
    ("file", "text", "is_shown"),
    [
        ("rival.yaml", "tree: rnu\n", False),
        ("rival.test.yaml", FILES["rival.test.yaml"].replace("runs: run", "runs: rnu"), False),
        ("bot.yaml", "tree: rnu\n", True),
        ("bot.test.yaml", FILES["bot.test.yaml"].replace("runs: run", "runs: rnu"), True),
        ("bot.test.yaml", "tests: [", True),
    ],
    ids=["another bot", "its test", "this bot", "this bot's test", "a test that names no bot"],
)
def test_a_bots_tests_leave_out_the_mistakes_of_other_bots(client, file, text, is_shown):
    edit(client, text, file)
    assert bool(report(client, "run_tests", about="bot.yaml")["mistakes"]) == is_shown


def test_all_tests_run_but_none_reads_a_bot_outside_the_folder(race, client):
    (race.folder.parent / "outside.yaml").write_text("tree: jog\n")
    edit(client, "bot: ../outside.yaml\ntests:\n  peeks:\n    expect: {runs: jog}\n", "peek.test.yaml")
    found = report(client, "run_tests", about=None)
    assert [(test["name"], test["failures"]) for test in found["tests"]] == [("jogs", []), ("runs", [])]
    assert "not one of the opened folder's own files" in found["mistakes"][0]["message"]
    with pytest.raises(RefusedError, match="not-allowed"):
        client.ask("run_tests", number=2, about="../outside.yaml")


def test_a_comparison_with_the_saved_file_gives_a_verdict_and_a_finding_with_its_node(client):
    edit(client, FASTER)
    found = report(client, "compare", contest=contest(), baseline="saved")
    assert (found["findings"]["verdict"], found["records"]) == ("better", ["0-0-8", "8-0-0"])
    assert found["findings"]["score"]["interval"][0] > 0
    (finding,) = found["groups"]
    assert (finding["words"], finding["outcomes"]) == ("`run` took over from `jog`", "8 losses became wins")
    assert label_at(client, FASTER, finding["place"]) == "run"


def test_a_finding_opens_either_versions_round_where_they_parted(served):
    bomber = "host: bomberman\ntree: [{wait: 2s}, drop_bomb, idle]\n"
    (served.folder / "bot.yaml").write_text(bomber)
    (served.folder / "rival.yaml").write_text("host: bomberman\ntree: idle\n")
    with served.connect() as socket:
        client = StudioClient(socket)
        edit(client, bomber.replace("2s", "1s"))
        (finding,) = report(client, "compare", contest=contest(rounds=1), baseline="saved")["groups"]
    with served.connect() as socket:  # as after a reload
        client = StudioClient(socket)

        def activity_there(side):
            client.ask("open_finding", number=1, words=finding["words"], side=side)
            eventually(
                lambda: (ticks := status()["ticks"])["shown"] > finding["seconds"] * ticks["per_second"]
            )
            assert status()["is_paused"]
            return status()["agents"][client.ask("ask_view", request={"view": "run"})["first_agent"]][
                "activity"
            ]

        def status():
            return client.ask("ask_view", request={"view": "status"})

        assert 1 <= finding["seconds"] < 1.2
        assert [activity_there(side).split()[0] for side in ("old", "new")] == ["wait", "idle"]
        client.ask("stop_run")


def test_the_committed_version_is_held_to_the_folder_too(race, client):
    (race.folder.parent / "library.yaml").write_text("params: {secret: 1}\n")
    (race.folder / "old.yaml").write_text("use: ../library.yaml\ntree: jog\n")
    git = ["git", "-C", race.folder.parent, "-c", "user.name=A", "-c", "user.email=a@example.org"]
    for words in (["init"], ["add", "library.yaml", "bots"], ["commit", "-m", "First"]):
        subprocess.run([*git, *words], check=True, capture_output=True)
    edit(client, "tree: jog\n", "old.yaml")
    refused = report(client, "compare", contest=contest("old.yaml"), baseline="committed")
    assert "not one of the opened folder's own files" in refused["ended"]
    edit(client, FASTER)
    assert (
        report(client, "compare", contest=contest(), baseline="committed")["findings"]["verdict"] == "better"
    )


def test_usage_gives_each_card_its_share_and_names_what_never_ran(client):
    shading = report(client, "measure_usage", contest=contest(rounds=2))["shading"]
    shares = {label_at(client, RUNNER, mark["place"]): mark["usage"][2] for mark in shading["marks"][1:]}
    assert (shares["jog"], shares["run"], shares["rest"]) == (1, 0, 0)
    assert shares["go"] == pytest.approx(1)
    assert [gap["place"]["line"] for gap in shading["bots"][0]["gaps"]] == [7, 10, 11]


@pytest.mark.parametrize(("how", "workers"), [("stop", 2), ("close the page", 1), ("kill the server", 1)])
def test_no_worker_is_left_behind(page_is_built, race, tmp_path, how, workers):
    studio = start(tmp_path / "bots") if how == "kill the server" else race
    for file in studio.folder.glob("*.worker"):
        file.unlink()
    try:
        with studio.connect() as socket:
            client = StudioClient(socket)
            client.ask("measure_usage", number=1, contest=contest("marker.yaml", 100_000, workers))
            eventually(lambda: len(list(studio.folder.glob("*.worker"))) == workers)
            playing = [psutil.Process(int(file.stem)) for file in studio.folder.glob("*.worker")]
            assert client.ask("view", file="bot.yaml", text=RUNNER)["top"], "it answers meanwhile"
            if how != "close the page":
                client.ask("stop_job", kind="usage") if how == "stop" else studio.process.kill()
                eventually(lambda: not any(map(is_alive, playing)))
        eventually(lambda: not any(map(is_alive, playing)))
    finally:
        if studio is not race:
            studio.stop()
