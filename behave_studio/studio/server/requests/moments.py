"""Requests that start a run paused at a moment of a recording or a test."""

import os
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Annotated

from pydantic import Field

from behave_studio.debugger.match_player import MatchPlayer
from behave_studio.debugger.past.jobs import Job
from behave_studio.file_names import is_own_file
from behave_studio.lab.bench.starting import bench_of_test
from behave_studio.lab.scenarios.coverage import Coverage
from behave_studio.lab.scenarios.runner import failing_moment, run_scenario
from behave_studio.lab.scenarios.scenario import GamePosition
from behave_studio.match.recording.entries import begins_a_recording
from behave_studio.match.recording.reader import read_recording
from behave_studio.match.recording.replay import Recording, Replay
from behave_studio.studio.server.evidence.testing import scenarios_in
from behave_studio.studio.server.refusal import RequestError
from behave_studio.studio.server.requests.runs import refusing_mistakes, show_bench, texts_by_path
from behave_studio.studio.server.run.match_run import MatchRun
from behave_studio.studio.server.session import PageSession

_MOST_GLANCED_AT, _GLANCE_BYTES = 500, 200
_NotNegative = Annotated[int, Field(ge=0)]


def list_recordings(session: PageSession) -> list[str]:
    """By name, those that lie in the opened folder itself."""
    names = []
    for file in islice(session.workspace.folder.iterdir(), _MOST_GLANCED_AT):
        with suppress(RequestError, OSError), _own_file(session, file.name).open("rb") as stream:
            if (start := stream.read(_GLANCE_BYTES)) and begins_a_recording(start):
                names.append(file.name)
    return sorted(names)


def open_recording(
    session: PageSession,
    file: str,
    round: _NotNegative = 0,
    seconds: Annotated[float, Field(ge=0, allow_inf_nan=False)] = 0,
    agent: int | None = None,
) -> None:
    with refusing_mistakes(session, {}):
        recording = read_recording(_own_file(session, file), session.workspace.toolchain.chosen)
        show_moment(session, recording, round, seconds, agent)


def open_test(
    session: PageSession, file: str, unsaved: dict[str, str], name: str | None = None, seed: _NotNegative = 0
) -> None:
    """Paused where it fails, or else at its start. With no `name`, the file's first test."""
    path, texts = session.workspace.readable(file), texts_by_path(session, unsaved)
    with refusing_mistakes(session, texts):
        scenarios = scenarios_in(session, path)
        if (scenario := next((each for each in scenarios if name in (None, each.name)), None)) is None:
            raise RequestError("cannot-run", f"{path.name} has no test called `{name}`")
        result = run_scenario(scenario, seed, Coverage(), keeps_recording=True)
        if isinstance(scenario.setting, GamePosition):
            recording, seconds, actor = failing_moment(result)
            show_moment(session, recording, 0, seconds, actor)
        else:
            show_bench(session, bench_of_test(result), texts)


def show_moment(
    session: PageSession, recording: Recording, round: int, seconds: float, actor: int | None
) -> None:
    """`round` counts from 0. The run starts at once, and hurries to that time. Raises RecordingError."""
    replay = recording.replay(round)
    run = MatchRun(MatchPlayer(replay), session.workspace, {})
    run.first_agent, run.debugger.playback.paused = actor, True
    run.debugger.jobs.start("go to that moment", _hurry(run, replay, seconds, actor))
    session.runs.start(run, run.frame, run.playing())


def _hurry(run: MatchRun, replay: Replay, seconds: float, actor: int | None) -> Job[None]:
    agents, round = run.debugger.agents, replay.round
    while replay.time < seconds and replay.round == round and not (replay.result or replay.has_stopped):
        if actor in agents.by_key:  # one of a crowd is traced only once it is looked at
            agents.look_at("moment", agents.by_key[actor])
        run.player.step({})
        yield min(1.0, replay.time / seconds)


def _own_file(session: PageSession, name: str) -> Path:
    folder = session.workspace.folder
    with suppress(OSError, ValueError):
        if is_own_file(file := Path(os.path.realpath(folder / name)), folder) and file.is_file():
            return file
    raise RequestError("not-allowed", "the Studio opens only recordings in the opened folder")
