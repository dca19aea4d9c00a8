"""Views of what `commands/asking.py` has found out."""

from typing import TypedDict

from behave_studio.debugger.agents.traced_agent import TracedAgent
from behave_studio.debugger.past.deaths import EXPLAINING
from behave_studio.debugger.past.search import SEARCHING
from behave_studio.debugger.session import Session


class SearchView(TypedDict):
    agent: int
    text: str
    kind: str
    """`state`, `node` or `expression`."""
    matches: list[dict[str, float]]
    """The `start` and `end` of each, in seconds."""
    current: int | None
    """The index of the match that the tick on screen is in."""
    progress: float | None
    """From 0 to 1, until the whole round has been searched."""
    fault: str


class DeathView(TypedDict):
    time: float
    cause: str
    killer: int | None
    words: str
    """They follow its name. Once the death has been explained, they say when its way out closed."""
    last_chance: float | None
    choice: str
    progress: float | None


def search(session: Session) -> SearchView | None:
    found, history = session.search, session.history
    if found is None or history is None or (agent := session.agents.by_key.get(found.key)) is None:
        return None
    last = history.seconds(history.last) if agent.left_at is None else agent.left_at
    stretches, now = found.stretches, history.seconds(history.shown)
    if SEARCHING in session.jobs.progress:  # an open match has only been followed part of the way
        stretches = [each for each in stretches if each.end is not None]
    around = (i for i, (start, end) in enumerate(stretches) if start <= now and (end is None or now < end))
    return {
        "agent": found.key,
        "text": found.text,
        "kind": found.kind,
        "matches": [{"start": start, "end": last if end is None else end} for start, end in stretches],
        "current": next(around, None) if session.is_in_play(agent) else None,
        "progress": session.jobs.progress.get(SEARCHING),
        "fault": found.fault,
    }


def death(session: Session, agent: TracedAgent) -> DeathView | None:
    """None while it lives. The command `explain_death` fills in its last chance."""
    if agent.death is None or agent.left_at is None:
        return None
    report = session.deaths.get(agent.key)
    return {
        "time": agent.left_at,
        "cause": agent.death.cause,
        "killer": agent.death.killer,
        "words": (report or agent.death).words,
        "last_chance": report.last_chance.time if report and report.last_chance else None,
        "choice": report.choice if report else "",
        "progress": None if report else session.jobs.progress.get(EXPLAINING),
    }


def kept_test(session: Session) -> dict[str, str | float] | None:
    """The fields of the latest `KeptTest`."""
    kept = session.kept_test
    return kept and {**kept._asdict(), "file": str(kept.file)}
