"""Requests that drive a bot by hand, with no game. They are answered from the run's own thread."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Annotated, Any, Literal, TypeVar

from pydantic import StringConstraints

from behave_studio.file_names import new_test_path
from behave_studio.lab.bench.keeping import keep_as_test
from behave_studio.lab.bench.starting import bench_of_bot
from behave_studio.studio.server.bench.bench_run import BenchRun
from behave_studio.studio.server.refusal import RequestError, refusing
from behave_studio.studio.server.requests.runs import refusing_mistakes, show_bench, texts_by_path
from behave_studio.studio.server.session import PageSession

Answer = TypeVar("Answer")
BenchMove = Literal["second", "take_back", "play_again", "start_over"]
_StepKey = Literal["senses", "actions", "finish", "send"]
_TestName = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]


def start_bench(session: PageSession, file: str, unsaved: dict[str, str]) -> None:
    """`unsaved` has the texts that play in place of their files."""
    path, texts = session.workspace.readable(file), texts_by_path(session, unsaved)
    with refusing_mistakes(session, texts):
        host = session.project.host_of_file(str(path))
        show_bench(session, bench_of_bot(path, host), texts)


def change_bench(session: PageSession, step: dict[_StepKey, Any]) -> Future[None]:
    return _on_bench(session, lambda run: run.bench.change({str(key): value for key, value in step.items()}))


def move_bench(session: PageSession, move: BenchMove) -> Future[None]:
    def work(run: BenchRun) -> None:
        bench = run.bench
        run.debugger.playback.paused = True
        moves: dict[BenchMove, Callable[[], None]] = {
            "second": bench.step_second,
            "take_back": bench.take_back,
            "play_again": lambda: bench.play_again(until=bench.time),
            "start_over": bench.start_over,
        }
        moves[move]()

    return _on_bench(session, work)


def keep_bench(session: PageSession, name: _TestName) -> Future[dict[str, Any]]:
    """Writes a new file, named after the test, and runs it. `failure` is empty if it passes."""
    file = session.workspace.writable(new_test_path(session.workspace.folder, name[:60].lower()))

    def work(run: BenchRun) -> dict[str, Any]:
        run.debugger.playback.paused = True
        with refusing_mistakes(session, run.texts):
            result = keep_as_test(run.bench, name, file)
        failure = result.failures[0].message if result.failures else ""
        return {"file": str(file), "text": result.scenario.span.source.text, "failure": failure}

    return _on_bench(session, work)


def _on_bench(session: PageSession, work: Callable[[BenchRun], Answer]) -> Future[Answer]:
    if not isinstance(run := session.runs.running(), BenchRun):
        raise RequestError("not-running", "no bot is being driven by hand")
    return run.call(refusing("refused", lambda: work(run)))
