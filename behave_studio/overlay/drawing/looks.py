"""The symbol and colour for each outcome and each kind of notice."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from behave_studio.debugger.agents.part_status import sign_of
from behave_studio.explain.frame import Visit
from behave_studio.overlay.drawing import theme
from behave_studio.overlay.drawing.theme import Colour

NOTICE_LOOKS = {
    "error": ("alert", theme.BAD),
    "warning": ("alert", theme.ACCENT),
    "info": ("alert", theme.INFO),
    "success": ("success", theme.GOOD),
}
_LOOKS = {
    "idle": ("idle", theme.FAINT),
    "fault": ("alert", theme.BAD),
    "stopped": ("refused", theme.BAD),
    "running": ("running", theme.ACCENT),
    "success": ("success", theme.GOOD),
    "fired": ("success", theme.GOOD),
    "failure": ("failure", theme.BAD),
    "halted": ("halted", theme.INFO),
    "blocked": ("halted", theme.INFO),
    "refused": ("refused", theme.DIM),
}


def look(visit: Visit | None) -> tuple[str, Colour]:
    return _LOOKS[sign_of(visit)]


_STATE_COLOURS = (
    (58, 108, 176), (150, 108, 44), (44, 132, 116), (122, 88, 172),
    (164, 76, 116), (96, 126, 56), (176, 72, 56), (104, 112, 136),
    (40, 56, 132), (98, 62, 40), (26, 82, 62), (92, 40, 96),
)  # fmt: skip


class StateColours(dict[str, theme.Colour]):
    """A state gets the least used colour when first shown. It changes only to differ from a neighbour's."""

    def __init__(self) -> None:
        self._neighbours: defaultdict[str, set[str]] = defaultdict(set)

    def __missing__(self, name: str) -> theme.Colour:
        return self.setdefault(name, self._free_colour(name))

    def keep_apart(self, pairs: Iterable[tuple[str, str]]) -> None:
        """Each pair is of two states that are drawn side by side."""
        for pair in pairs:
            first, second = pair
            if first != second and second not in self._neighbours[first]:
                self._neighbours[first].add(second)
                self._neighbours[second].add(first)
                if self[first] == self[second]:
                    freer = min(reversed(pair), key=lambda name: len(self._neighbours[name]))
                    self[freer] = self._free_colour(freer)

    def _free_colour(self, name: str) -> theme.Colour:
        beside, used = Counter(map(self.get, self._neighbours[name])), Counter(self.values())
        return min(_STATE_COLOURS, key=lambda colour: (beside[colour], used[colour]))


CANDIDATE_LOOKS = {
    "chosen": ("success", theme.ACCENT),
    "outscored": ("dot", theme.INFO),
    "refused": ("refused", theme.BAD),
    "fault": ("failure", theme.BAD),
}
"""The symbol and colour of each verdict in a query's table."""
