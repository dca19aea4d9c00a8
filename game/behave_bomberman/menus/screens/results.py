"""The standings: between rounds, at the end of the match, and while it is paused."""

from collections.abc import Callable, Sequence

from behave_bomberman.menus.running_match import RunningMatch, SeatStanding
from behave_bomberman.menus.toolkit.screen import Menus, Screen
from behave_bomberman.menus.toolkit.sheet import WIDTH, Sheet
from behave_bomberman.menus.toolkit.widgets import Button, Widget
from behave_bomberman.view.art.badges import team_badge
from behave_bomberman.view.art.figures import portrait
from behave_bomberman.view.palette import (
    ACCENT,
    CARD,
    DIM_TEXT,
    LINE,
    SEAT_COLOURS,
    TEXT,
    Colour,
    lighter,
    mix,
    team_colour,
)

_LEFT, _WIDTH = 150, 980
_TABLE_TOP, _TABLE_HEIGHT = 140, 464
_HEADING, _TALLEST_ROW = 44, 76
_WINS_X, _WINS_WIDTH = 580, 220
_FIGURES = (("Kills", "kills", 880), ("Self-kills", "self_kills", 970), ("Items", "items", 1060))


class ResultsScreen(Screen):
    """`go_on` resumes the round, starts the next or plays again, whichever is due."""

    def __init__(
        self, menus: Menus, match: RunningMatch, go_on: Callable[[], object], leave: Callable[[], object]
    ) -> None:
        super().__init__(menus)
        self._match = match
        self._standings = match.standings()
        self._go_on, self._leave = go_on, leave
        self._winner = match.result.winner if match.result else None
        if match.finished:
            leaders = {match.side(standing.seat) for standing in self._standings if standing.place == 1}
            self._winner = leaders.pop() if len(leaders) == 1 else None

    @property
    def headline(self) -> str:
        if self._match.result is None:
            return "Paused"
        what = "the match" if self._match.finished else "the round"
        if self._winner is None:
            return f"{what.capitalize()} is a draw"
        team = self._match.teams[self._winner]
        return f"{f'Team {team}' if team else self._match.window.names[self._winner]} wins {what}"

    def build(self) -> Sequence[Widget]:
        match = self._match
        onward = "Play again" if match.finished else "Next round" if match.result else "Resume"
        return [
            Button(onward, (650, 620, 260, 52), self._go_on, primary=True),
            Button("Main menu" if match.finished else "Leave the match", (370, 620, 260, 52), self._leave),
        ]

    def back(self) -> None:
        """One stray Esc must not throw a match away."""
        (self._leave if self._match.finished else self._go_on)()

    def draw(self, sheet: Sheet) -> None:
        match = self._match
        pitch = min(_TALLEST_ROW, (_TABLE_HEIGHT - _HEADING - 10) / len(self._standings))
        height = _HEADING + pitch * len(self._standings) + 10
        top = _TABLE_TOP + (_TABLE_HEIGHT - height) / 2
        colour = TEXT if self._winner is None else lighter(self._colour(self._winner), 0.15)
        sheet.text(self.headline, 46, colour, width=_WIDTH, center=(WIDTH / 2, top - 82))
        stage = "Final standings" if match.finished else f"Round {match.window.round + 1} of {match.rounds}"
        sheet.text(stage, 20, DIM_TEXT, bold=False, center=(WIDTH / 2, top - 32))
        sheet.panel((_LEFT, top, _WIDTH, height))
        sheet.text("Rounds won", 15, DIM_TEXT, midleft=(_WINS_X, top + 24))
        for heading, _, x in _FIGURES:
            sheet.text(heading, 15, DIM_TEXT, center=(x, top + 24))
        for row, standing in enumerate(self._standings):
            self._draw_row(sheet, standing, top + _HEADING + row * pitch, pitch - 6)

    def _colour(self, seat: int) -> Colour:
        return team_colour(team) if (team := self._match.teams[seat]) else SEAT_COLOURS[seat]

    def _draw_row(self, sheet: Sheet, standing: SeatStanding, top: float, height: float) -> None:
        colour, y = self._colour(standing.seat), top + height / 2
        has_won = self._winner is not None and self._match.side(standing.seat) == self._match.side(
            self._winner
        )
        fill, edge = (mix(CARD, colour, 0.14), colour) if has_won else (CARD, CARD)
        sheet.panel((_LEFT + 14, top, _WIDTH - 28, height), fill, edge, 10)
        sheet.text(str(standing.place), 22, DIM_TEXT, center=(_LEFT + 46, y))
        sheet.sprite(portrait, height * 0.9, standing.seat, True, center=(_LEFT + 106, y))
        left = _LEFT + 152
        if team := self._match.teams[standing.seat]:
            sheet.sprite(team_badge, 26, team, midleft=(left, y))
            left += 34
        sheet.text(standing.name, 22, width=_WINS_X - left - 18, midleft=(left, y))
        sheet.text(str(standing.wins), 24, ACCENT if standing.wins else DIM_TEXT, midleft=(_WINS_X, y))
        pitch = min(30, _WINS_WIDTH / self._match.rounds)
        for index in range(self._match.rounds):
            pip = ACCENT if index < standing.wins else LINE
            sheet.panel((_WINS_X + 38 + index * pitch, y - 7, pitch - 5, 14), pip, pip, 4)
        for _, counter, x in _FIGURES:
            sheet.text(str(standing.totals[counter]), 20, bold=False, center=(x, y))
