"""What a view marks on one part for one decision: its sign, its conditions' values and its score."""

from typing import Literal, NamedTuple

from behave_studio.explain.frame import Evaluation, Frame, Visit
from behave_studio.explain.naming import family_of
from behave_studio.language.kinds import GUARDS, kind_of
from behave_studio.language.program import Expression, Node, Part, Transition

Sign = Literal[
    "running", "success", "failure", "stopped", "halted", "fault", "fired", "refused", "blocked", "idle"
]
"""An outcome; or `stopped` for a node that a modifier or its score kept from running, or `idle`."""


class Score(NamedTuple):
    evaluation: Evaluation
    share: float
    """From 0 to 1. It is full at 1, or at the best score among its siblings if that is higher."""
    is_chosen: bool


def sign_of(visit: Visit | None) -> Sign:
    if visit is None:
        return "idle"
    if visit.refused_by == "fault":
        return "fault"
    is_stopped = visit.outcome == "failure" and visit.refused_by not in ("", "forced")
    return "stopped" if is_stopped else visit.outcome


def conditions_of(frame: Frame, part: Part) -> dict[str, Evaluation]:
    """Those that the decision read, by their YAML key: its guards, and a condition that it has itself."""
    written: dict[str, Expression | None] = {}
    if isinstance(part, Transition):
        written["when"] = part.when
    elif isinstance(part, Node):
        written |= {key: part.modifiers.get(key) for key in GUARDS}
        if kind_of(part).has_condition:
            written[part.kind] = next(iter(part.arguments.values()), None)
    return {key: found for key, each in written.items() if (found := _evaluation(frame, part, each))}


def score_of(frame: Frame, part: Part) -> Score | None:
    """Of a child of `utility`, whose parent works it out."""
    if not isinstance(part, Node) or "score" not in part.modifiers:
        return None
    parent = family_of(frame.behaviour).parents[part]
    assert isinstance(parent, Node)
    scores = {child: _evaluation(frame, parent, child.modifiers.get("score")) for child in parent.children}
    if (own := scores[part]) is None:
        return None
    full = max(1.0, *(each.value for each in scores.values() if each))
    share = 1.0 if own.value == full else max(0.0, own.value / full)  # an infinite score has no ratio
    return Score(own, share, sign_of(frame.visits.get(part)) in ("running", "success"))


def _evaluation(frame: Frame, part: Part, expression: Expression | None) -> Evaluation | None:
    evaluations = frame.visits[part].evaluations if part in frame.visits else ()
    return next((each for each in evaluations if each.expression is expression), None)
