"""The clock and the players' cards, as a column or as a strip."""

import math
from typing import NamedTuple

import pygame

from behave_bomberman.rules.settings import Item
from behave_bomberman.rules.snapshot import Snapshot
from behave_bomberman.view.art import items
from behave_bomberman.view.cards import CardContents, draw_card, style_for
from behave_bomberman.view.layout import CARDS_ACROSS_STRIP, ScreenLayout
from behave_bomberman.view.lettering import Lettering, put
from behave_bomberman.view.palette import ACCENT, ALARM, BACKGROUND, DIM_TEXT, LINE, PANEL, TEXT

_LAST_SECONDS = 10
_LEGEND = (
    (Item.BOMB, "More bombs"),
    (Item.KICK, "Kick bombs"),
    (Item.REACH, "Longer flames"),
    (Item.THROW, "Throw bombs"),
    (Item.SPEED, "Faster feet"),
    (Item.GIFT, "Next-round gift"),
)


class _PanelRects(NamedTuple):
    clock: pygame.Rect
    cards: list[pygame.Rect]
    legend: pygame.Rect | None = None


class _ClockFace(NamedTuple):
    seconds: int
    urgent: bool
    round_number: int
    level_name: str


class ScorePanel:
    """Keeps its picture, and draws again only the parts that have changed."""

    def __init__(self, layout: ScreenLayout, players: int, lettering: Lettering) -> None:
        self.players = players
        self._layout = layout
        self._lettering = lettering
        self._picture = pygame.Surface(layout.panel.size)
        self._picture.fill(BACKGROUND)
        arrange = _strip if layout.compact else _column
        self._places = arrange(self._picture.get_rect(), players, layout.scale)
        self._style = style_for(self._places.cards[0].height, layout.scale)
        self._clock: _ClockFace | None = None
        self._standings: dict[int, CardContents] = {}
        if self._places.legend:
            self._draw_legend(self._places.legend)

    def picture(self, snapshot: Snapshot) -> pygame.Surface:
        seconds = math.ceil(snapshot.time_left)
        urgent = snapshot.sudden_death or seconds <= _LAST_SECONDS
        clock = _ClockFace(seconds, urgent, snapshot.round_number, snapshot.level_name)
        if clock != self._clock:
            self._clock = clock
            self._draw_clock(self._blank(self._places.clock), clock)
        for player, rect in zip(snapshot.players, self._places.cards, strict=True):
            standing = CardContents.of(player)
            if standing != self._standings.get(player.seat):
                self._standings[player.seat] = standing
                draw_card(self._picture, self._blank(rect), standing, self._style, self._lettering)
        return self._picture

    def _blank(self, rect: pygame.Rect) -> pygame.Rect:
        self._picture.set_clip(rect)
        self._picture.fill(BACKGROUND)
        return rect

    def _draw_plate(self, rect: pygame.Rect, urgent: bool = False) -> None:
        radius = round(self._style.radius)
        pygame.draw.rect(self._picture, PANEL, rect, border_radius=radius)
        pygame.draw.rect(self._picture, ALARM if urgent else LINE, rect, 1, border_radius=radius)

    def _draw_clock(self, rect: pygame.Rect, clock: _ClockFace) -> None:
        picture, line, scale = self._picture, self._lettering.line, self._layout.scale
        self._draw_plate(rect, clock.urgent)
        time, colour = f"{clock.seconds // 60}:{clock.seconds % 60:02}", ALARM if clock.urgent else TEXT
        heading = f"ROUND {clock.round_number}"
        if self._layout.compact:
            put(picture, line(time, 20 * scale, colour), center=(rect.centerx, rect.centery - 6 * scale))
            put(picture, line(heading, 9 * scale, ACCENT), center=(rect.centerx, rect.centery + 12 * scale))
            return
        left = rect.left + 18 * scale
        right = put(
            picture, line(time, 48 * scale, colour), midright=(rect.right - 18 * scale, rect.centery)
        ).left
        put(picture, line(heading, 13 * scale, ACCENT), midleft=(left, rect.centery - 14 * scale))
        name = line(clock.level_name, 21 * scale, width=right - left - 10 * scale)
        put(picture, name, midleft=(left, rect.centery + 9 * scale))

    def _draw_legend(self, rect: pygame.Rect) -> None:
        scale = self._layout.scale
        self._draw_plate(rect)
        for index, (kind, meaning) in enumerate(_LEGEND):
            row, column = divmod(index, 2)
            x, y = rect.left + (14 + 156 * column) * scale, rect.centery + (row - 1) * 40 * scale
            x = put(self._picture, items.item(round(34 * scale), kind), midleft=(x, y)).right + 6 * scale
            put(
                self._picture, self._lettering.line(meaning, 14 * scale, DIM_TEXT, bold=False), midleft=(x, y)
            )


def _column(area: pygame.Rect, players: int, scale: float) -> _PanelRects:
    gap = round(8 * scale)
    clock = pygame.Rect(0, 0, area.width, round(88 * scale))
    legend = pygame.Rect(0, 0, area.width, round(144 * scale)).move_to(bottom=area.bottom)
    room = legend.top - gap - clock.bottom
    has_legend = room / players >= 74 * scale
    step = min(116 * scale, (room if has_legend else area.bottom - clock.bottom) / players)
    cards = [
        pygame.Rect(0, clock.bottom + gap + seat * step, area.width, step - gap) for seat in range(players)
    ]
    return _PanelRects(clock, cards, legend.move_to(top=cards[-1].bottom + gap) if has_legend else None)


def _strip(area: pygame.Rect, players: int, scale: float) -> _PanelRects:
    gap = round(4 * scale)
    clock = pygame.Rect(0, 0, round(66 * scale), area.height)
    rows = math.ceil(players / CARDS_ACROSS_STRIP)
    across = math.ceil(players / rows)
    width, height = (area.width - clock.width) / across, (area.height + gap) / rows
    cards = [
        pygame.Rect(
            clock.right + gap + seat % across * width, seat // across * height, width - gap, height - gap
        )
        for seat in range(players)
    ]
    return _PanelRects(clock, cards)
