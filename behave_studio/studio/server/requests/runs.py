"""Requests that start, watch and command a run. Those that give a future are answered out of turn."""

import json
from collections.abc import Iterator, Mapping
from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from behave_studio.debugger.commands.table import BEYOND_THE_FOLDER
from behave_studio.debugger.match_player import MatchPlayer
from behave_studio.lab.bench.bench import Bench
from behave_studio.lab.bench.starting import bench_of_bot
from behave_studio.language.diagnostics import BehaviourError
from behave_studio.language.loader import load
from behave_studio.language.storage.reading import reading_unsaved
from behave_studio.match.game import WrongCallError
from behave_studio.match.hosts import game_of
from behave_studio.registry import bundled_behaviours
from behave_studio.studio.server.bench.bench_run import BenchRun
from behave_studio.studio.server.refusal import RequestError, refusing
from behave_studio.studio.server.run.match_run import MatchRun
from behave_studio.studio.server.run.setup import MatchSetup, SeatChoice, new_match, usual_opponents
from behave_studio.studio.server.run.viewer import Subscription, view_json
from behave_studio.studio.server.session import PageSession

_Side = Annotated[int, Field(ge=16, le=2400)]
_Share = Annotated[float, Field(ge=0, le=1)]


def start_match(
    session: PageSession, setup: MatchSetup, unsaved: dict[str, str], adds_opponents: bool = False
) -> None:
    """`unsaved` has the texts that play in place of their files. With no game, the bot is driven by hand."""
    workspace, texts = session.workspace, texts_by_path(session, unsaved)
    bot = workspace.readable(setup.seats[0].file)
    with refusing_mistakes(session, texts):
        host = session.project.host_of_file(str(bot))
        if host.game is None:
            show_bench(session, bench_of_bot(bot, host), texts)
            return
        if adds_opponents:
            setup.seats += [SeatChoice(file=str(file)) for file in usual_opponents(bot, host)]
        match, seat = new_match(setup, host, workspace)
    run = MatchRun(MatchPlayer(match), workspace, texts)
    run.setup = setup
    run.first_agent = next((actor.id for actor in match.actors.values() if actor.seat == seat), None)
    session.runs.start(run, run.frame, run.playing())


def show_bench(session: PageSession, bench: Bench, texts: Mapping[Path, str]) -> None:
    run = BenchRun(bench, session.workspace, texts)
    session.runs.start(run, run.frame)


def match_choices(session: PageSession, file: str) -> dict[str, Any]:
    """The bots, levels and rules that can go with this bot, and its usual opponents."""
    workspace, bot = session.workspace, session.workspace.readable(file)
    with refusing_mistakes(session, session.unsaved):
        host = session.project.host_of_file(str(bot))
        entries = list(map(workspace.entry, workspace.files()))
        own = (Path(each.file) for each in entries if each.kind == "behaviour" and not each.bundled_with)
        bots = [
            *(each for each in own if session.project.host_of_file(str(each)) is host),
            *bundled_behaviours(host).values(),
        ]
        suitable = [each for each in entries if each.bundled_with in (None, host.name)]
        return {
            "bots": list(dict.fromkeys(str(workspace.readable(each)) for each in bots)),
            "levels": [each.file for each in suitable if each.kind == "level"],
            "rules": [each.file for each in suitable if each.kind == "rules"],
            "opponents": [str(workspace.readable(each)) for each in usual_opponents(bot, host)],
            "hasRoles": bool(game_of(host).roles),
        }


def presets(session: PageSession, file: str) -> list[str]:
    path = session.workspace.readable(file)
    with refusing_mistakes(session, session.unsaved):
        return list(load(path, session.project.host_of_file(str(path))).definitions.presets)


def stop_run(session: PageSession) -> None:
    session.runs.refuse_if_joined()
    session.runs.show(None)


def watch(
    session: PageSession,
    views: Annotated[dict[int, Subscription], Field(max_length=200)],
    room: tuple[_Side, _Side] | None,
) -> int | None:
    """Replaces all that the page had subscribed to. Gives the run's number."""
    session.viewer.subscriptions, session.viewer.room = views, room
    _wake(session)
    return session.runs.number


def shown(session: PageSession) -> None:
    """The page is ready for the next push."""
    session.viewer.is_ready = True
    _wake(session)


def debug(session: PageSession, command: dict[str, Any]) -> Future[dict[str, Any]]:
    """`is_told` says that the debugger has put up a notice of the refusal itself."""
    if (name := str(command.get("command"))) in BEYOND_THE_FOLDER:
        raise RequestError("not-allowed", f"`{name}` is not for the Studio, which keeps to its folder")
    run = session.runs.running()

    def do() -> dict[str, Any]:
        error = run.debugger.do(command)["error"]
        is_told = bool(error) and any(notice.text == error for notice in run.debugger.notices)
        return {"error": error, "is_told": is_told}

    return run.call(do)


def ask_view(session: PageSession, request: dict[str, Any]) -> Future[Any]:
    run = session.runs.running()
    return run.call(refusing("bad-request", lambda: json.loads(view_json(run, request))))


def agent_at(session: PageSession, x: _Share, y: _Share) -> Future[int | None]:
    run = session.runs.running()
    return run.call(lambda: run.board.actor_at(x, y, run.debugger.agents.by_key) if run.board else None)


def apply_edits(session: PageSession, unsaved: dict[str, str]) -> Future[None] | None:
    """A file that is left out goes back to its saved text."""
    return session.runs.running().apply_edits(texts_by_path(session, unsaved))


def texts_by_path(session: PageSession, unsaved: Mapping[str, str]) -> dict[Path, str]:
    return {session.workspace.writable(file): text for file, text in unsaved.items()}


@contextmanager
def refusing_mistakes(session: PageSession, texts: Mapping[Path, str]) -> Iterator[None]:
    """Inside, files read as `texts` has them, and a mistake in one refuses the request."""
    try:
        with reading_unsaved(lambda path: session.workspace.read_unsaved(path, texts)):
            yield
    except BehaviourError as error:
        found = next((each for each in error.diagnostics if each.severity == "error"), error.diagnostics[0])
        raise RequestError("mistakes", f"{Path(found.file).name}:{found.line}: {found.message}") from error
    except WrongCallError as error:
        raise RequestError("cannot-run", str(error)) from error


def _wake(session: PageSession) -> None:
    if run := session.runs.current:
        run.wanted.set()
