"""How values, causes and results are put into words."""

from collections.abc import Iterable
from itertools import takewhile
from pathlib import Path

from behave_studio.explain.frame import Change, Visit
from behave_studio.explain.naming import innermost_names
from behave_studio.language.program import Node, Part, State, Transition

_WITHIN = " > "


def short_number(value: float) -> str:
    """Few enough characters for a tile."""
    size = abs(value)
    if size >= 99_500:
        return f"{value:.0e}".replace("e+0", "e").replace("e+", "e")
    if size >= 999.5:
        return f"{value / 1000:.0f}k"
    return f"{round(value, 0 if size >= 9.95 else 1 if size >= 0.095 else 2) + 0.0:g}"


def sentence(message: str) -> str:
    return f"{message[:1].upper()}{message[1:]}."


def place(file: str, line: int) -> str:
    return f"{Path(file).name}:{line}"


def title(part: Part) -> str:
    if isinstance(part, Node):
        return part.label
    return part.name if isinstance(part, State) else f"{target(part)} {part.label}".strip()


def target(transition: Transition) -> str:
    return f"to {transition.target_name}" if transition.moves else "stay"


def destination(change: Change) -> str:
    """Such as `explore → flee`. Only the code font has the arrow."""
    return " → ".join(filter(None, map(innermost_names, (change.left, change.entered)))) or "machine"


def state_path(states: Iterable[State]) -> str:
    """Such as `berserk > cool`, given the outermost first. Of regions, it has only the innermost states."""
    if not (named := [state for state in states if state.parent]):
        return ""
    outer = (state.name for state in takewhile(lambda state: not state.is_region, named[:-1]))
    last_machine = [state for state in named if state.lineage[0] is named[-1].lineage[0]]
    return _WITHIN.join([*outer, innermost_names(last_machine)])


def shorter_paths(path: str) -> list[str]:
    """A state path, and then ever shorter forms of it. The last is the innermost state."""
    names = path.split(_WITHIN)
    cut = (_WITHIN.join([*names[:kept], "…", names[-1]]) for kept in range(len(names) - 2, 0, -1))
    return [path, *cut, names[-1]]


def cause(change: Change) -> str:
    if change.transition:
        return change.transition.label or "at once"
    if change.left and change.entered:
        return "moved without a transition"
    return "started" if change.entered else "ended"


def outcome_text(visit: Visit | None) -> str:
    if visit is None:
        return "not reached"
    if visit.refused_by == "fault":
        return "fault"
    if visit.refused_by == "forced":
        return f"forced {visit.outcome}"
    return f"stopped by {visit.refused_by}" if visit.refused_by else visit.outcome
