"""One decision in a few lines: what the bot does, and why not each thing that came before it."""

from collections.abc import Iterator
from typing import NamedTuple

from behave_studio.explain.explanation import Explanation, Verdict
from behave_studio.explain.frame import Frame
from behave_studio.explain.naming import called, has_own_name, innermost_names, states_text
from behave_studio.language.compile.machines import RESULTS
from behave_studio.language.kinds import kind_of
from behave_studio.language.program import Node, Part, State, Transition, parts_below, walk

_PREFIXES: dict[Verdict, str] = {
    "fired": "to ",
    "holds": "stays in ",
    "halted": "stops ",
    "running": "",
    "succeeded": "",
}


class SummaryLine(NamedTuple):
    part: Part
    verdict: Verdict
    subject: str
    """Such as `not flee`."""
    because: str
    depth: int = 0
    """The choices of a named selector that failed are listed under it."""


def headline(frame: Frame) -> str:
    """What follows the bot's name, such as `is in fight, and runs chase`."""
    acts = dict.fromkeys(map(called, acting_leaves(frame)))
    doing = f"runs {', '.join(acts)}" if acts else "does nothing"
    states = states_text(frame.states)
    return f"is in {states}, and {doing}" if states else doing


def acting_leaves(frame: Frame) -> list[Node]:
    """The leaves that are running and the host's actions that succeeded, in the order they were tried."""
    return [part for part in frame.visits if isinstance(part, Node) and _acted(frame, part)]


def _acted(frame: Frame, part: Part) -> bool:
    visit = frame.visits.get(part)
    # `result` and `attempts` can make a refusal or a fault into any outcome.
    if visit is None or visit.refused_by or not isinstance(part, Node) or part.children or part.chart:
        return False
    return visit.outcome == "running" or (part.action is not None and visit.outcome == "success")


def summary(frame: Frame) -> list[SummaryLine]:
    """The transitions that fired, then the rest in the order of the file."""
    root = frame.behaviour.root
    lines = _lines(Explanation(frame), root) if root and frame.visits else ()
    return sorted(lines, key=lambda line: line.verdict != "fired")


def _lines(why: Explanation, part: Part) -> Iterator[SummaryLine]:
    outcome = why.outcome(part)
    if isinstance(part, State):
        if not why.was_active(part):
            return
    elif isinstance(part, Transition):
        if part.disabled:
            return
        line = _line(why, part)
        if outcome == "fired" or (
            (line.verdict != "not reached" or _awaits_event(part)) and part.source in why.active
        ):
            # A return reads `back to explore`, not `to back`.
            if part.returns == "back" and (change := why.change_by(part)):
                line = line._replace(subject=f"back to {innermost_names(change.entered)}")
            yield line if part.moves else line._replace(subject=line.subject.removeprefix("to "))
    elif _acted(why.frame, part):
        yield _action_line(why, part)
    elif outcome == "failure":
        if not part.chart:
            yield from _actions_inside(why, part)
        yield from _failed(why, part, 0)
        if not part.chart:
            return
    elif outcome == "halted":
        yield from _actions_inside(why, part)
        yield _line(why, _interrupted(why, part))
        return
    elif outcome and not kind_of(part).is_test and (line := _line(why, part)).because:
        # An `if` with no name goes by its first side, which may be the one that it passed over.
        is_passed_over = kind_of(part).order == "condition" and part.children[0] not in why.visits
        yield (
            line._replace(verdict="refused", subject=f"not {line.subject}")
            if is_passed_over and not part.name
            else line
        )
    for below in parts_below(part):
        if not isinstance(below, Node) or below in why.visits:
            yield from _lines(why, below)
        elif isinstance(part, Node) and kind_of(part).order == "scored" and _is_candidate(below, part):
            yield _line(why, below)


def _is_candidate(child: Node, parent: Node) -> bool:
    return not child.disabled and child is not parent.cleanup


def _actions_inside(why: Explanation, node: Node) -> Iterator[SummaryLine]:
    """What a group did before it failed or was halted."""
    return (_action_line(why, part) for part in walk(node) if _acted(why.frame, part))


def _action_line(why: Explanation, action: Part) -> SummaryLine:
    line = _line(why, action)
    return line._replace(subject=f"runs {line.subject}", because=line.because or _how_reached(why, action))


def _how_reached(why: Explanation, part: Part) -> str:
    """For an action with no condition or reason of its own: the nearest thing above it that led to it."""
    for above in why.family.ancestors(part):
        if isinstance(above, Transition):
            return f"the transition `{above.label}` fired"
        if isinstance(above, State):
            verb = "enters" if part is above.enter else "leaves" if part is above.exit else "is in"
            return f"it {verb} {above.name}"
        if part is above.cleanup:
            return f"{called(above)} {'was halted' if why.outcome(above) == 'halted' else 'finished'}"
        if kind_of(above).chooses and (failed := why.failed_children(above)):
            others = called(failed[0]) if len(failed) == 1 else f"{len(failed)} other choices"
            return f"{others} did not work"
        if has_own_name(above) and called(above) != called(part):
            return f"it is part of {called(above)}"
        part = above
    return "nothing stands in its way"


def _awaits_event(transition: Transition) -> bool:
    """A way out that was not even tried is worth a line if it leads somewhere."""
    return any(trigger not in RESULTS for trigger in transition.on) and bool(transition.targets)


def _interrupted(why: Explanation, node: Node) -> Node:
    """The node that was running inside a halted group that has no name."""
    while not has_own_name(node):
        halted = [child for child in node.children if why.outcome(child) == "halted"]
        if len(halted) != 1:
            break
        node = halted[0]
    return node


def _failed(why: Explanation, node: Node, depth: int) -> Iterator[SummaryLine]:
    origin = why.failure_origin(node)
    choices = why.failed_children(origin) if kind_of(origin).chooses else []
    if not choices:
        yield _line(why, node)._replace(depth=depth)
        return
    if has_own_name(node) or origin is not node:
        because = f"none of its {len(choices)} choices works"
        yield SummaryLine(node, "failed", f"not {called(node)}", because, depth)
        depth += 1
    for choice in choices:
        yield from _failed(why, choice, depth)


def _line(why: Explanation, part: Part) -> SummaryLine:
    verdict, because = why.of(part)
    return SummaryLine(part, verdict, _PREFIXES.get(verdict, "not ") + called(part), because)
