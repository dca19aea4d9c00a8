"""Runs, as the server's requests start, watch and change them."""

import json
import threading
import time
import tracemalloc
import weakref

import pytest

from behave_studio.cli.file_check import check_file
from behave_studio.cli.lineup import default_or_empty_host
from behave_studio.cli.schemas import schemas_by_kind
from behave_studio.cli.starter import starter_text
from behave_studio.debugger.match_player import MatchPlayer
from behave_studio.match.hosts import game_of
from behave_studio.match.match import Match, Observer
from behave_studio.match.recording.journal import Journal
from behave_studio.match.recording.writer import RecordingWriter
from behave_studio.match.seats import take_seats
from behave_studio.registry import find_host
from behave_studio.studio.server.refusal import RequestError
from behave_studio.studio.server.run.match_run import MatchRun
from behave_studio.studio.server.run.runs import Runs
from behave_studio.studio.server.run.viewer import Subscription, Viewer
from behave_studio.studio.server.workspace import Toolchain, Workspace
from studio_support import RefusedError, StudioClient

USER = "host: bomberman\nuse: [library.yaml]\ntree: rest\n"
LIBRARY = "host: bomberman\ntrees:\n  rest: {wait: 50ms, name: saved}\n"


def new_match(bots=("raider", "classic", "classic", "cautious")):
    host = find_host("bomberman")
    return Match(game_of(host), take_seats(bots, host), seed=5)


class Hashes(Observer):
    def __init__(self, match):
        self.match, self.each_tick = match, []
        match.observe(self)

    def stepped(self, commands, happenings):
        self.each_tick.append(self.match.world.state_hash())


@pytest.fixture
def workspace(folder):
    tools = Toolchain(None, default_or_empty_host, check_file, schemas_by_kind, starter_text, None)
    return Workspace(folder, tools)


@pytest.fixture
def shown(workspace):
    """A run whose loop is the test's own, as a game's would be."""
    runs, run = Runs(lambda number: None), MatchRun(MatchPlayer(new_match()), workspace, {})
    runs.show(run)
    return runs, run


def start(client, file="bot.yaml", unsaved=None, **setup):
    seats = [{"file": file}, {"file": file}]
    client.ask("start_match", setup={"seats": seats, "seed": 1, **setup}, unsaved=unsaved or {})


def view(client, name, **arguments):
    return client.ask("ask_view", request={"view": name, **arguments})


def do(client, name, /, **arguments):
    assert client.ask("debug", command={"command": name, **arguments})["error"] == ""


def until(holds):
    deadline = time.monotonic() + 30
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def tick(client):
    return view(client, "status")["ticks"]["shown"]


def test_a_match_has_the_same_hashes_with_a_page_open_as_with_none(shown):
    runs, run = shown
    watched, pushes = Hashes(run.player.match), []
    runs.viewers = (viewer := Viewer(pushes.append),)
    requests = [{"view": name} for name in ("run", "status", "notices")]
    requests += [{"view": name, "agent": 0} for name in ("lane", "decision", "why", "memory", "queries")]
    viewer.subscriptions = {key: Subscription(request=each) for key, each in enumerate(requests)}
    viewer.room = (200, 200)
    for _ in range(60):
        run.frame(0.1)
        run.call(lambda: run.debugger.do({"command": "look_at", "view": "page", "agent": 0}))
        viewer.is_ready = True
        runs.serve(run)
    plain = Hashes(new_match())
    for _ in watched.each_tick:
        plain.match.step()
    assert len(pushes) == 60 and not any(b'{"error"' in push for push in pushes)
    assert len(set(plain.each_tick)) > 100 and watched.each_tick == plain.each_tick


def test_a_game_that_stops_serving_refuses_more_calls_and_answers_the_rest_when_closed(shown):
    runs, run = shown
    waiting = []
    with pytest.raises(RequestError, match="not answering"):
        while len(waiting) < 10_000:
            waiting.append(run.call(dict))
    runs.show(None)
    assert {each.exception(timeout=0).code for each in waiting} == {"not-running"}


def test_a_stalled_page_gets_one_push_and_neither_it_nor_a_closed_one_stops_the_run(served, client):
    with served.connect() as socket:
        stalled = StudioClient(socket)
        stalled.ask("watch", views={1: {"request": {"view": "status"}}}, room=[300, 300])
        start(stalled)
        first = stalled.next_event("push")
        assert first["jpeg"].startswith(b"\xff\xd8") and 250 < max(first["board"]["size"]) <= 300
        began = first["views"]["1"]["value"]["ticks"]["last"]
        until(lambda: tick(client) > began + 10)
        stalled.ask("list")
        assert not [event for event in stalled.events if event["event"] == "push"]
        stalled.ask("shown")
        assert stalled.next_event("push")["views"]["1"]["value"]["ticks"]["last"] > began + 10
    closed_at = tick(client)
    until(lambda: tick(client) > closed_at + 10)


def test_pictures_go_on_coming_while_a_request_is_being_worked_on(start_studio):
    never_ends = "import threading; from behave_studio.studio.server.requests.table import HANDLERS\n"
    never_ends += "HANDLERS['slow'] = lambda session: threading.Event().wait()"
    with start_studio(prelude=never_ends).connect() as socket:
        client = StudioClient(socket)
        client.ask("watch", views={}, room=[100, 100])
        start(client)
        socket.send(json.dumps({"id": 0, "method": "slow"}))
        for _ in range(3):
            assert client.next_event("push")["jpeg"]
            socket.send(json.dumps({"method": "shown"}))


def test_a_picture_that_has_been_sent_is_not_kept(shown):
    board = shown[1].board
    size = len(board.picture((300, 300), []).image)
    tracemalloc.start()
    for _ in range(20):
        board.picture((300, 300), [])
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert kept < 5 * size


def test_a_match_that_was_replaced_is_freed(workspace):
    runs, matches = Runs(lambda number: None), []
    for _ in range(2):
        run = MatchRun(MatchPlayer(new_match(("classic", "classic"))), workspace, {})
        matches.append(weakref.ref(run.player.match))
        runs.start(run, run.frame, run.playing())
        until(lambda: matches[-1]().world.tick > 5)
    is_freed = matches[0]() is None
    runs.show(None)
    until(lambda: all(thread.name != "behave-studio run" for thread in threading.enumerate()))
    assert is_freed


def test_edits_to_a_library_play_before_they_are_saved_and_outlast_playing_on(served, client):
    (served.folder / "bot.yaml").write_text(USER)
    (library := served.folder / "library.yaml").write_text(LIBRARY)
    start(client)
    until(lambda: tick(client) > 5)

    def plays(name):
        version = view(client, "decision", agent=0)["version"]
        return name in str(view(client, "behaviour", version=version))

    client.ask("apply_edits", unsaved={"library.yaml": LIBRARY.replace("saved", "edited")})
    until(lambda: plays("edited"))
    client.ask("apply_edits", unsaved={"library.yaml": LIBRARY + "  half: {"})
    assert not [notice for notice in view(client, "notices") if notice["level"] == "error"]
    client.ask("apply_edits", unsaved={"library.yaml": LIBRARY.replace("saved", "again")})
    until(lambda: plays("again"))

    for back_to in (tick(client) - 1, 2):  # through the edits, and then from before them
        do(client, "seek", tick=back_to)
        do(client, "play_on")
        until(lambda: not view(client, "status")["is_paused"] and plays("again"))
    client.ask("apply_edits", unsaved={})
    until(lambda: plays("saved"))
    library.write_text(LIBRARY.replace("saved", "outside"))
    until(lambda: plays("outside"))
    library.write_text("trees: {")
    until(lambda: "Not loaded" in str(view(client, "notices")))


def test_the_check_that_a_match_has_made_of_an_edit_serves_only_for_the_same_texts(served, client):
    (served.folder / "bot.yaml").write_text(USER)
    (served.folder / "library.yaml").write_text(LIBRARY)
    start(client)

    def mistakes(text):
        return [each["code"] for each in client.ask("view", file="bot.yaml", text=text)["mistakes"]]

    before = mistakes(unused := f"{USER}\nparams: {{spare: 1}}\n")
    client.ask("apply_edits", unsaved={"bot.yaml": unused})
    assert mistakes(unused) == before != mistakes(USER)
    client.ask("keep_draft", file="library.yaml", text="trees: {", base="")
    assert mistakes(unused) != before


def test_the_ants_take_their_own_roles_and_one_is_found_on_the_board(client):
    (spider,) = (each["file"] for each in client.ask("list") if each["name"] == "spider.yaml")
    client.ask("watch", views={}, room=[400, 400])
    client.ask("start_match", setup={"seats": [{"file": spider}]}, unsaved={}, adds_opponents=True)
    do(client, "pause")
    client.next_event("push")
    client.ask("watch", views={}, room=[420, 420])
    client.ask("shown")
    board, about = client.next_event("push")["board"], view(client, "run")
    agent = about["first_agent"]
    left, top, width, height = board["actors"][str(agent)]
    x, y = (left + width / 2) / board["size"][0], (top + height / 2) / board["size"][1]
    assert about["files"][str(agent)] == spider and client.ask("agent_at", x=x, y=y) == agent


def test_a_recording_opens_paused_at_a_moment(served, client):
    match, writer = new_match(("raider", "classic")), RecordingWriter(served.folder / "duel.rec", "bomberman")
    Journal(match).record(writer)
    while match.time < 2:
        match.step()
    writer.close()
    assert client.ask("list_recordings") == ["duel.rec"]
    client.ask("open_recording", file="duel.rec", seconds=1, agent=1)
    until(lambda: tick(client) == match.game.ticks_per_second)
    assert view(client, "status")["is_paused"] and view(client, "run")["first_agent"] == 1


@pytest.mark.parametrize("can_draw", [True, False])
def test_a_match_runs_with_or_without_pygame_and_the_server_can_still_be_ended(start_studio, can_draw):
    hidden = "import sys; sys.modules['pygame'] = sys.modules['pygame_gui'] = None"
    studio = start_studio(prelude="" if can_draw else hidden)
    with studio.connect() as socket:
        client = StudioClient(socket)
        client.ask("watch", views={1: {"request": {"view": "run"}}}, room=[300, 300])
        start(client)
        push = client.next_event("push")
        assert push["views"]["1"]["value"]["has_board"] == bool(push["jpeg"]) == can_draw
        studio.process.terminate()
        studio.process.wait(timeout=30)


def test_a_slider_is_kept_only_in_a_new_file_of_the_opened_folder(folder, start_studio):
    (inside := folder / "inside").mkdir()
    (inside / "own.yaml").write_text("host: bomberman\nparams: {nerve: 1}\ntree: idle\n")
    with start_studio("inside").connect() as socket:
        client = StudioClient(socket)
        raider = next(
            each for each in client.ask("match_choices", file="own.yaml")["bots"] if "raider" in each
        )

        def keep(file, name):
            client.ask("start_bench", file=file, unsaved={})
            param = {"agent": view(client, "run")["first_agent"], "name": name}
            do(client, "set_param", value=2, **param)
            return client.ask("debug", command={"command": "save_param_in_own_file", **param})["error"]

        assert "not bundled" in keep("own.yaml", "nerve")
        keep(raider, "engage_range")
    assert "nerve: 1" in (inside / "own.yaml").read_text()
    assert list(folder.rglob("my-raider.yaml")) == [inside / "my-raider.yaml"]


def test_a_game_that_fails_on_every_frame_is_paused_and_still_shown(shown):
    (_, run), runs, pushes = shown, Runs(lambda number: None), []
    runs.viewers = (viewer := Viewer(pushes.append),)
    viewer.subscriptions = {1: Subscription(request={"view": "notices"})}
    runs.start(run, lambda seconds: 1 / 0)
    until(lambda: pushes)
    runs.show(None)
    assert b"ZeroDivisionError" in pushes[0]


def test_bad_requests_are_refused_and_the_run_goes_on(served, client):
    (served.folder.parent / "beyond.yaml").write_text(LIBRARY)
    with pytest.raises(RefusedError, match="not-running"):
        do(client, "pause")
    start(client)
    number = client.ask("watch", views={}, room=None)
    refusals = [
        ("not-allowed", lambda: start(client, "../beyond.yaml")),
        ("not-allowed", lambda: start(client, level="../beyond.yaml")),
        ("not-allowed", lambda: start(client, rules="../beyond.yaml")),
        ("not-allowed", lambda: do(client, "open_part", agent=0, path="machine")),
        ("not-allowed", lambda: do(client, "save_param", agent=0, name="nerve")),
        (
            "not-allowed",
            lambda: client.ask("toggle_breakpoint", bot="../beyond.yaml", file="bot.yaml", part=""),
        ),
        ("busy", lambda: client.ask("waiting_breakpoints", bot="bot.yaml", file="bot.yaml")),
        ("not-allowed", lambda: client.ask("apply_edits", unsaved={"../beyond.yaml": ""})),
        ("not-allowed", lambda: client.ask("open_recording", file="../beyond.yaml")),
        ("not a Behave Studio recording", lambda: client.ask("open_recording", file="bot.yaml")),
        ("not one of", lambda: start(client, unsaved={"bot.yaml": USER.replace("library", "../beyond")})),
        (
            r"bot\.yaml:2: .*`dance`",
            lambda: start(client, unsaved={"bot.yaml": "host: bomberman\ntree: dance"}),
        ),
        ("cannot-run.*bold", lambda: start(client, seats=[{"file": "bot.yaml", "preset": "bold"}] * 2)),
        ("cannot-run", lambda: start(client, seats=[{"file": "bot.yaml"}] * 16)),
        ("bad-request", lambda: start(client, seed=-1)),
        ("bad-request", lambda: client.ask("watch", views={}, room=[100_000, 100_000])),
        ("bad-request", lambda: view(client, "why", agent=99)),
    ]
    for words, ask in refusals:
        with pytest.raises(RefusedError, match=words):
            ask()
    assert "no command" in client.ask("debug", command={"command": "explode"})["error"]
    before = tick(client)
    until(lambda: tick(client) > before)
    assert client.ask("watch", views={}, room=None) == number
