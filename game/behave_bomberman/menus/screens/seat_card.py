"""How the seats of the set-up screen look, and where their controls go."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path

import pygame

from behave_bomberman.menus.toolkit.sheet import Box, Sheet
from behave_bomberman.menus.toolkit.widgets import Button
from behave_bomberman.view.art.badges import team_badge, team_ring
from behave_bomberman.view.art.figures import FRONT, WALK_FRAMES, figure
from behave_bomberman.view.art.fire import ground_shadow
from behave_bomberman.view.art.painter import faded
from behave_bomberman.view.palette import (
    ACCENT,
    ALARM,
    DIM_TEXT,
    GOOD,
    INK,
    LINE,
    PANEL,
    SEAT_COLOURS,
    TEXT,
    lighter,
    mix,
    team_colour,
)
from behave_studio import BehaviourError

CARDS: Sequence[Box] = [
    (48 + 300 * (seat % 4), 104 + 260 * (seat // 4), 284, 246) for seat in range(len(SEAT_COLOURS))
]
_CONTROLS = {
    "name": (14, 14, 142, 36),
    "team": (162, 14, 66, 36),
    "remove": (234, 14, 36, 36),
    "player": (14, 152, 256, 40),
    "difficulty": (14, 200, 182, 34),
    "file": (204, 200, 66, 34),
}
_STEPS_A_SECOND = 12


def control(seat: int, name: str) -> Box:
    x, y, width, height = _CONTROLS[name]
    return CARDS[seat][0] + x, CARDS[seat][1] + y, width, height


class TeamButton(Button):
    """Shows the seat's team. Each press goes on to the next."""

    def __init__(self, seat: int, team: int | None, press: Callable[[], object]) -> None:
        hint = "Press Enter or click to change the team. Allies win together"
        super().__init__("", control(seat, "team"), press, name=f"team {seat + 1}", hint=hint)
        self._team = team

    def draw(self, sheet: Sheet) -> None:
        x, y = pygame.FRect(self.box).center
        if self._team:
            sheet.sprite(team_badge, 24, self._team, center=(x - 10, y))
            sheet.text(str(self._team), 18, center=(x + 14, y))
        else:
            sheet.text("No team", 13, DIM_TEXT, center=(x, y))


def draw_seat(
    sheet: Sheet, seat: int, *, team: int | None, is_bot: bool, about: str, broken: bool, seconds: float
) -> None:
    """The figure walks as `seconds` go by."""
    x, y, *_ = card = CARDS[seat]
    colour = team_colour(team) if team else SEAT_COLOURS[seat]
    sheet.panel(card, mix(PANEL, colour, 0.13), ALARM if broken else mix(PANEL, colour, 0.7))
    sheet.sprite(ground_shadow, 66, center=(x + 54, y + 112))
    if team:
        sheet.sprite(team_ring, 66, team, center=(x + 54, y + 132))
    frame = int(seconds * _STEPS_A_SECOND) % WALK_FRAMES
    sheet.sprite(figure, 66, seat, FRONT, frame, "out" if broken else "open", center=(x + 54, y + 112))
    kind = "BROKEN" if broken else "BOT" if is_bot else "PLAYER"
    kind += f"  \N{MIDDLE DOT}  TEAM {team}" if team else ""
    sheet.text(kind, 12, lighter(ALARM if broken else colour, 0.3), topleft=(x + 104, y + 54))
    sheet.paragraph(about, 13, mix(DIM_TEXT, TEXT, 0.5), (x + 104, y + 71), 168, 4)


def draw_readiness(sheet: Sheet, seat: int, *, ready: bool) -> None:
    x, y, width, _ = CARDS[seat]
    words, colour = ("READY", GOOD) if ready else ("PLUG IT IN AT ANY TIME", ACCENT)
    sheet.text(words, 14, colour, center=(x + width / 2, y + 217))


def draw_vacancy(sheet: Sheet, seat: int, *, is_next: bool) -> None:
    x, y, width, height = CARDS[seat]
    sheet.panel(CARDS[seat], mix(PANEL, (32, 32, 66), 0.5), LINE if is_next else mix(PANEL, LINE, 0.6))
    middle = y + (100 if is_next else height / 2 + 8)
    sheet.sprite(_faded_figure, 72, seat, 0.6 if is_next else 0.14, center=(x + width / 2, middle))


def draw_mistakes(sheet: Sheet, error: BehaviourError) -> None:
    mistakes = [each for each in error.diagnostics if each.severity == "error"]
    first = mistakes[0]
    more = f"  (and {len(mistakes) - 1} more)" if len(mistakes) > 1 else ""
    sheet.panel((400, 12, 832, 82), mix(INK, ALARM, 0.2), ALARM, 12)
    place = f"{Path(first.file).name}:{first.line}:{first.column}{more}"
    sheet.text(place, 14, lighter(ALARM, 0.4), width=800, topleft=(416, 19))
    sheet.paragraph("; ".join(filter(None, (first.message, first.help))), 16, TEXT, (416, 41), 660, 2)


@lru_cache(maxsize=16)
def _faded_figure(size: int, seat: int, opacity: float) -> pygame.Surface:
    return faded(figure(size, seat, FRONT, 0, "shut"), opacity)
