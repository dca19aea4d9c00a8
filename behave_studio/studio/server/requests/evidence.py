"""Requests that start and stop tests, comparisons and arenas. What they find comes as `evidence` events.

A page has one job of each kind at a time. `number` is the page's own, and comes back with each event.
The jobs' modules are imported when first wanted, so that the Studio starts quickly.
"""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

from behave_studio.studio.server.evidence.contest_request import Baseline, ContestRequest
from behave_studio.studio.server.refusal import RequestError
from behave_studio.studio.server.requests.moments import show_moment
from behave_studio.studio.server.session import PageSession

if TYPE_CHECKING:
    from behave_studio.studio.server.evidence.jobs import Updates

JobKind = Literal["tests", "comparison", "usage"]

_KEPT_HERE = ("pairings", "examples")
_MOST_COMPARISONS = 4
_round_player = ThreadPoolExecutor(1, "behave-studio finding")


def run_tests(session: PageSession, number: int, about: str | None) -> None:
    from behave_studio.studio.server.evidence import testing

    file = None if about is None else session.workspace.readable(about)
    _start(session, "tests", number, partial(testing.run_tests, file))


def compare(session: PageSession, number: int, contest: ContestRequest, baseline: Baseline) -> None:
    from behave_studio.studio.server.evidence import contests

    session.comparisons[number] = {}
    for oldest in list(session.comparisons)[:-_MOST_COMPARISONS]:
        del session.comparisons[oldest]
    _start(session, "comparison", number, partial(contests.compare, contest, baseline))


def measure_usage(session: PageSession, number: int, contest: ContestRequest) -> None:
    from behave_studio.studio.server.evidence import contests

    _start(session, "usage", number, partial(contests.measure_usage, contest))


def stop_job(session: PageSession, kind: JobKind) -> None:
    if job := session.jobs.pop(kind, None):
        job.stop()


def open_finding(session: PageSession, number: int, words: str, side: Literal["old", "new"]) -> Future[None]:
    """Starts a run that is paused where that finding's example parted. Its round is first played again."""
    from behave_studio.lab.comparison.comparison import parting_moment

    compared = session.comparisons.get(number, {})
    if (example := compared.get("examples", {}).get(words)) is None:
        raise RequestError("cannot-run", "that finding is no longer known: compare again")
    contest = getattr(compared["pairings"][example.pairing], side)

    def show() -> None:
        recording, seconds, actor = parting_moment(contest, example)
        show_moment(session, recording, 0, seconds, actor)

    return _round_player.submit(show)


def _start(
    session: PageSession, kind: JobKind, number: int, work: Callable[[PageSession], "Updates"]
) -> None:
    from behave_studio.studio.server.evidence.jobs import BackgroundJob
    from behave_studio.studio.server.evidence.session_work import SessionWork

    def deliver(update: dict[str, Any]) -> None:
        kept = {key: update.pop(key) for key in _KEPT_HERE if key in update}
        session.comparisons.get(number, {}).update(kept)
        session.push("evidence", {"kind": kind, "number": number, "update": update})

    if (tools := session.workspace.toolchain).chosen and not tools.host_reference:
        reason = "this needs a process of its own, which would start your game again"
        raise RequestError("cannot-run", f"{reason}: use `behave-studio studio --host module:attribute`")
    stop_job(session, kind)
    session.jobs[kind] = BackgroundJob(SessionWork.of(session, work), deliver, session.handler_thread)
