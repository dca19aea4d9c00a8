"""One player's name, team, lives, items, points and wins."""

from typing import NamedTuple, Self

import pygame

from behave_bomberman.rules.settings import Item
from behave_bomberman.rules.snapshot import PlayerSnapshot
from behave_bomberman.view.art import badges, figures, items
from behave_bomberman.view.lettering import Lettering, put
from behave_bomberman.view.palette import (
    ACCENT,
    CARD,
    DIM_TEXT,
    LINE,
    PANEL,
    SEAT_COLOURS,
    TEXT,
    mix,
    team_colour,
)

_MOST_HEARTS = 3


class CardContents(NamedTuple):
    """All that a card shows, so that it is drawn again only when this changes."""

    seat: int
    name: str
    alive: bool
    wins: int
    points: int | None
    team: int | None
    lives: int
    starting_lives: int
    amounts: tuple[tuple[Item, float], ...]
    badges: tuple[tuple[Item, bool], ...]

    @classmethod
    def of(cls, player: PlayerSnapshot) -> Self:
        return cls(
            player.seat,
            player.name,
            player.dead_for is None,
            player.wins,
            player.points,
            player.team,
            player.lives,
            player.starting_lives,
            ((Item.BOMB, player.bombs), (Item.REACH, player.reach), (Item.SPEED, player.speed)),
            ((Item.KICK, player.can_kick), (Item.THROW, player.can_throw), (Item.GIFT, player.gifts > 0)),
        )


class CardStyle(NamedTuple):
    """Lengths in pixels. The styles below are for 1280 x 720."""

    face: float
    name: float
    icon: float
    figure: float
    gap: float
    leading: float
    """From the card's middle to the middle of each line."""
    radius: float


_TALL = CardStyle(face=72, name=21, icon=27, figure=15, gap=8, leading=18, radius=12)
_MEDIUM = CardStyle(face=56, name=18, icon=27, figure=15, gap=9, leading=15, radius=12)
_COMPACT = CardStyle(face=30, name=12, icon=14, figure=11, gap=2, leading=8, radius=7)


def style_for(height: int, scale: float) -> CardStyle:
    style = next((style for style in (_TALL, _MEDIUM) if height >= style.face * 1.15 * scale), _COMPACT)
    return CardStyle(*(length * scale for length in style))


def draw_card(
    surface: pygame.Surface, rect: pygame.Rect, standing: CardContents, style: CardStyle, lettering: Lettering
) -> None:
    alive, gap, icon = standing.alive, style.gap, round(style.icon)
    colour = SEAT_COLOURS[standing.seat] if standing.team is None else team_colour(standing.team)
    ink = TEXT if alive else DIM_TEXT
    radius = round(style.radius)
    pygame.draw.rect(surface, mix(CARD, colour, 0.06) if alive else PANEL, rect, border_radius=radius)
    pygame.draw.rect(surface, mix(CARD, colour, 0.5) if alive else LINE, rect, 1, border_radius=radius)
    portrait = figures.portrait(round(style.face), standing.seat, alive)
    face = put(surface, portrait, midleft=(rect.left + gap, rect.centery - style.face / 16))
    if standing.team is not None:
        put(surface, badges.team_badge(round(style.face * 0.42), standing.team), bottomright=face.bottomright)
    left = face.right + gap

    y = rect.centery - style.leading
    wins = lettering.line(str(standing.wins), style.name, ACCENT if standing.wins else DIM_TEXT)
    right = put(surface, wins, midright=(rect.right - gap - style.radius / 2, y)).left
    right = put(
        surface, items.trophy(round(style.name * 1.15), standing.wins > 0), midright=(right - gap / 2, y)
    ).left
    if standing.points is not None:
        right = put(
            surface, lettering.line(str(standing.points), style.name, ink), midright=(right - gap, y)
        ).left
        coin = items.item(round(style.name * 1.1), Item.COIN, alive)
        right = put(surface, coin, midright=(right - gap / 3, y)).left
    if standing.starting_lives > 1:
        right = _draw_lives(surface, (right - gap, y), standing, style, lettering)
    put(surface, lettering.line(standing.name, style.name, ink, width=right - gap - left), midleft=(left, y))

    x, y = left, rect.centery + style.leading
    for kind, amount in standing.amounts:
        x = put(surface, items.item(icon, kind, alive), midleft=(x, y)).right + gap / 3
        x = put(surface, lettering.line(f"{amount:.2g}", style.figure, ink), midleft=(x, y)).right + gap
    # Where room is short, the badges overlap rather than leave the card.
    last = rect.right - gap - icon
    step = min(icon + gap / 4, max(0, last - x) / (len(standing.badges) - 1))
    for place, (kind, owned) in enumerate(reversed(standing.badges)):
        put(surface, items.item(icon, kind, owned and alive), midleft=(last - place * step, y))


def _draw_lives(
    surface: pygame.Surface,
    midright: tuple[float, float],
    standing: CardContents,
    style: CardStyle,
    lettering: Lettering,
) -> int:
    """A heart for each life, or one and a number if they would crowd out the name. Gives their left edge."""
    (x, y), size = midright, round(style.name * 0.85)
    hearts = [life < standing.lives for life in range(standing.starting_lives)]
    if len(hearts) > _MOST_HEARTS:
        count = lettering.line(str(standing.lives), style.figure, TEXT if standing.alive else DIM_TEXT)
        x, hearts = put(surface, count, midright=(x, y)).left, [standing.alive]
    for is_full in reversed(hearts):
        x = put(surface, badges.heart(size, is_full), midright=(x, y)).left
    return round(x)
