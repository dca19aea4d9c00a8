"""Commands that ask about the round so far. Each runs it again, a little in every `Debugger.update`."""

from collections.abc import Callable

from behave_studio.debugger.agents.traced_agent import TracedAgent
from behave_studio.debugger.commands.editing import RefusedError
from behave_studio.debugger.commands.timing import history_of, seek
from behave_studio.debugger.notices import Notice, NoticeLevel
from behave_studio.debugger.past.deaths import EXPLAINING, examine_death
from behave_studio.debugger.past.jobs import Job
from behave_studio.debugger.past.search import SEARCHING, Search
from behave_studio.debugger.session import Session
from behave_studio.debugger.wording import sentence
from behave_studio.file_names import new_test_path
from behave_studio.match.recording.replay import Replay

_KEEPING = "write a test"
_SECONDS_TO_READ = 30


def search(session: Session, agent: TracedAgent, text: str) -> None:
    """For a state's or node's name or path, or a condition. No text ends the search."""
    rerun, text = rerun_of(session), text.strip()
    ended, session.search = session.search, Search(agent.key, agent.behaviour, text) if text else None
    if ended and (searched := session.agents.by_key.get(ended.key)):
        searched.probe.before_deciding(None)
    session.agents.look_at(SEARCHING, agent if text else None)
    session.jobs.stop(SEARCHING)
    if session.search:
        session.search.follow(agent.probe)
        history = history_of(session)
        last = history.last if agent.left_at is None else history.tick_at(agent.left_at)
        job = session.search.through_the_past(rerun, history.tick_at(agent.joined_at), last)
        session.jobs.start(SEARCHING, job)


def next_match(session: Session) -> None:
    """Goes round from the last to the first."""
    ticks, shown = _match_ticks(session), history_of(session).shown
    seek(session, next((tick for tick in ticks if tick > shown), ticks[0]))


def previous_match(session: Session) -> None:
    ticks, shown = _match_ticks(session), history_of(session).shown
    seek(session, next((tick for tick in reversed(ticks) if tick < shown), ticks[-1]))


def explain_death(session: Session, agent: TracedAgent) -> None:
    """The answer comes in the view `death`."""
    rerun = rerun_of(session)
    if agent.death is None or agent.left_at is None:
        raise ValueError(f"{agent.name} has not died")

    def job(tick: int) -> Job[None]:
        session.deaths[agent.key] = yield from examine_death(
            rerun, agent.key, tick, history_of(session).ticks_per_second
        )

    if agent.key not in session.deaths:
        session.jobs.start(EXPLAINING, job(history_of(session).tick_at(agent.left_at)))


def to_last_chance(session: Session, agent: TracedAgent) -> None:
    """Seeks to it, once that is worked out."""

    def then_seek() -> Job[None]:
        yield 0.0
        if report := session.deaths.get(agent.key):
            if report.last_chance is None:
                raise ValueError(sentence(report.way_out))
            seek(session, history_of(session).tick_at(report.last_chance.time))

    explain_death(session, agent)
    session.jobs.start("go to its last chance", then_seek())


def keep_as_test(session: Session, agent: TracedAgent) -> None:
    """From its decision that is on screen, as a new file in `session.folder`. The answer is a notice."""
    rerun, history, keeper = rerun_of(session), history_of(session), session.moment_keeper
    if keeper is None:
        raise RefusedError("Only Behave Studio's own commands can write tests.", "No test was written")
    frame = session.moment_of(agent).frame
    tick = history.tick_at(frame.time) if frame.visits else history.shown
    file = new_test_path(session.folder.absolute(), f"{agent.name[:60]} at {history.seconds(tick):.0f}s")

    def job() -> Job[None]:
        try:
            session.kept_test = kept = yield from keeper(rerun(0), agent.key, tick, file)
        finally:
            session.notices.withdraw(_KEEPING)
        level: NoticeLevel = "success" if kept.reproduces == "exactly" else "warning"
        text = f"{kept.words} It starts at {kept.starts_at:.2f} s, and is in {file.parent}."
        session.notices.post(_KEEPING, Notice(level, f"Wrote {file.name}", text), _SECONDS_TO_READ)

    if _KEEPING not in session.jobs.progress:
        session.playback.paused = True
        session.notices.post(_KEEPING, Notice("info", "Keeping this moment as a test"), _SECONDS_TO_READ)
        session.jobs.start(_KEEPING, job())


def rerun_of(session: Session) -> Callable[[int], Replay]:
    if session.rerun is None:
        raise ValueError("only a match can be run again")
    return session.rerun


def _match_ticks(session: Session) -> list[int]:
    history = history_of(session)
    if session.search is None:
        raise RefusedError("Nothing has been searched for.", "No search")
    starts = (history.tick_at(stretch.start) for stretch in session.search.stretches)
    if not (ticks := [tick for tick in starts if tick >= history.first]):
        so_far = " so far" * (SEARCHING in session.jobs.progress)
        raise RefusedError(session.search.text, f"No match{so_far}")
    return ticks
