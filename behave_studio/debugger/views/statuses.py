"""The view of all that is marked on a drawing of a behaviour, for the decision that is shown."""

from typing import TypedDict

from behave_studio.debugger.agents.part_status import Score, Sign, conditions_of, score_of, sign_of
from behave_studio.debugger.agents.traced_agent import TracedAgent
from behave_studio.debugger.breakpoints import PartBreakpoint
from behave_studio.debugger.session import Session
from behave_studio.debugger.wording import outcome_text
from behave_studio.explain.condition_reasons import brief_grounds, value_text
from behave_studio.explain.frame import Frame
from behave_studio.language.program import Node, Part


class ConditionView(TypedDict):
    key: str
    """Such as `when`, `while` or `check`."""
    text: str
    holds: bool
    read: str
    """The values that settled it."""


class UtilityView(TypedDict):
    text: str
    share: float
    is_chosen: bool


class PartStatusView(TypedDict):
    sign: Sign
    outcome: str
    """In words, such as `stopped by cooldown`."""
    reason: str
    conditions: list[ConditionView]
    score: UtilityView | None


class StatusesView(TypedDict):
    version: int
    time: float
    is_in_play: bool
    states: dict[str, float]
    """For each active state, the seconds since it was entered."""
    last_transition: str | None
    parts: dict[str, PartStatusView]
    """The nodes and transitions that were reached or scored, in the order that they began."""
    breakpoints: dict[str, int]
    """The id of each part's."""
    forced: dict[str, str]
    """`success` or `failure`, for each node whose result is forced."""


def statuses(session: Session, agent: TracedAgent) -> StatusesView:
    moment = session.moment_of(agent)
    frame, change = moment.frame, moment.last_change
    version = frame.behaviour
    scored = (
        child
        for part in frame.visits
        if isinstance(part, Node)
        for child in part.children
        if score_of(frame, child)
    )
    own = (each for each in session.breakpoints if each.file == version.file)
    points = {point.path_in(version): point.id for point in own if isinstance(point, PartBreakpoint)}
    return {
        "version": session.versions.number(version),
        "time": frame.time,
        "is_in_play": session.is_in_play(agent),
        "states": {each.path: frame.time - moment.entered_at[each.path] for each in moment.states},
        "last_transition": change.transition.path if change and change.transition else None,
        "parts": {part.path: _status(frame, part) for part in dict.fromkeys([*frame.visits, *scored])},
        "breakpoints": {path: number for path, number in points.items() if path is not None},
        "forced": session.forced_results(agent),
    }


def _status(frame: Frame, part: Part) -> PartStatusView:
    visit, score = frame.visits.get(part), score_of(frame, part)
    return {
        "sign": sign_of(visit),
        "outcome": outcome_text(visit),
        "reason": visit.reason if visit else "",
        "conditions": [
            {"key": key, "text": each.expression.text, "holds": bool(each.value), "read": brief_grounds(each)}
            for key, each in conditions_of(frame, part).items()
        ],
        "score": _score(score) if score else None,
    }


def _score(score: Score) -> UtilityView:
    return {"text": value_text(score.evaluation.value), "share": score.share, "is_chosen": score.is_chosen}
