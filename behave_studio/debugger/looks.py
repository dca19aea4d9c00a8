"""The symbol and colour for each outcome and each kind of notice."""

from behave_studio.debugger import theme
from behave_studio.debugger.theme import Colour
from behave_studio.runtime.trace import Visit

NOTICE_LOOKS = {
    "error": ("alert", theme.BAD),
    "warning": ("alert", theme.ACCENT),
    "info": ("alert", theme.INFO),
    "success": ("success", theme.GOOD),
}
_LOOKS = {
    "running": ("running", theme.ACCENT),
    "success": ("success", theme.GOOD),
    "fired": ("success", theme.GOOD),
    "failure": ("failure", theme.BAD),
    "halted": ("halted", theme.INFO),
    "blocked": ("halted", theme.INFO),
    "refused": ("refused", theme.DIM),
}


def look(visit: Visit | None) -> tuple[str, Colour]:
    if visit is None:
        return "idle", theme.FAINT
    if visit.refused_by == "fault":
        return "alert", theme.BAD
    if visit.refused_by and visit.outcome == "failure":
        return "refused", theme.BAD
    return _LOOKS[visit.outcome]
