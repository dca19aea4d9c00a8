"""The symbol and colour for each outcome and each kind of notice."""

from behave_studio.overlay.drawing import theme
from behave_studio.overlay.drawing.theme import Colour
from behave_studio.runtime.trace.frame import Visit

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


GROUP_COLOURS = (theme.INFO, theme.GOOD, theme.BAD, theme.ACCENT, (196, 150, 255), theme.TEXT)
_STATE_COLOURS = (
    (58, 108, 176), (44, 132, 116), (150, 108, 44), (122, 88, 172),
    (164, 76, 116), (96, 126, 56), (52, 124, 152), (104, 112, 136),
)  # fmt: skip


class StateColours(dict[str, theme.Colour]):
    """A state gets the next colour when it is first shown."""

    def __missing__(self, name: str) -> theme.Colour:
        return self.setdefault(name, _STATE_COLOURS[len(self) % len(_STATE_COLOURS)])
