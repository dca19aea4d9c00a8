"""The strip of counters above the board."""

import math
from functools import lru_cache
from importlib.resources import files

import pygame

from behave_ants.snapshot import Load, Snapshot
from behave_ants.view.art import creatures, plants
from behave_ants.view.art.brush import centred
from behave_ants.view.palette import BACKGROUND, DIM, FOOD, TEXT, Colour

_PANEL = (28, 32, 42)
_TRACK = (50, 56, 70)
_BADGE = (204, 176, 132)
_URGENT = (255, 112, 122)
_URGENT_SECONDS = 15
# Lengths are in hundredths of the strip's height.
_PADDING, _FOOD_WIDTH, _CLOCK_WIDTH, _BADGE_WIDTH = 28, 280, 160, 80
_UPPER, _LOWER = 34, 71


class Strip:
    def __init__(self, picture: pygame.Surface) -> None:
        self._picture = picture
        self._unit = picture.height / 100
        self._shown: object = None
        pygame.font.init()
        file = str(files("pygame_gui") / "data" / "NotoSans-Bold.ttf")
        self._fonts = {size: pygame.Font(file, max(4, round(size * self._unit))) for size in (24, 35, 48)}
        self._text = lru_cache(maxsize=128)(self._render)
        scale = max(1, 42 * self._unit)
        self._icons = {
            "ants": creatures.ant(scale, 0, False, Load.NOTHING).sprite(-45),
            "defending": creatures.ant(scale * 0.92, 0, True, Load.NOTHING).sprite(-45),
            "spiders": creatures.spider(scale * 0.42, 0).sprite(-45),
            "leaves": plants.leaf(scale * 0.5).sprite(-45),
            "bodies": creatures.body(scale * 0.66).sprite(-45),
            "ants lost": creatures.ant(scale, 1, False, Load.NOTHING, (150, 146, 140)).sprite(135),
        }

    def show(self, snapshot: Snapshot) -> None:
        counters = snapshot.counters
        counts = {
            "ants": len(snapshot.ants.ids),
            "defending": counters.defenders,
            "spiders": len(snapshot.spiders),
            "leaves": counters.leaves,
            "bodies": counters.bodies,
            "ants lost": counters.ants_lost,
        }
        seconds = max(0, math.ceil(snapshot.time_limit - snapshot.time))
        if (shown := (counters, counts, seconds)) != self._shown:
            self._shown = shown
            self._picture.fill(BACKGROUND)
            whole = self._picture.get_rect()
            pygame.draw.rect(self._picture, _PANEL, whole, border_radius=round(18 * self._unit))
            self._draw_food(counters.food, counters.goal)
            self._draw_counts(counts)
            clock = f"{seconds // 60}:{seconds % 60:02}"
            right = whole.width / self._unit - _PADDING
            self._write(clock, 48, _URGENT if seconds <= _URGENT_SECONDS else TEXT, "midright", right, 50)

    def _draw_food(self, food: int, goal: int) -> None:
        self._write(f"{food:,}", 35, FOOD, "midleft", _PADDING, _UPPER)
        self._write(f"of {goal:,} food", 24, DIM, "midright", _PADDING + _FOOD_WIDTH, _UPPER + 4)
        for colour, share in ((_TRACK, 1), (FOOD, food / goal if food < goal else 1)):
            bar = [length * self._unit for length in (_PADDING, _LOWER - 6, _FOOD_WIDTH * share, 12)]
            pygame.draw.rect(self._picture, colour, bar, border_radius=round(6 * self._unit))

    def _draw_counts(self, counts: dict[str, int]) -> None:
        """As many as fit, from the first."""
        x = 2.5 * _PADDING + _FOOD_WIDTH
        room = self._picture.width / self._unit - x - _CLOCK_WIDTH
        widths = [_BADGE_WIDTH + self._text(label, 24, DIM).width / self._unit + _PADDING for label in counts]
        while widths and sum(widths) > room:
            widths.pop()
        for (label, count), width in zip(counts.items(), widths, strict=False):
            centre = round((x + 33) * self._unit), round(50 * self._unit)
            pygame.draw.aacircle(self._picture, _BADGE, centre, 33 * self._unit)
            self._picture.blit(*centred(self._icons[label], centre))
            self._write(f"{count:,}", 35, TEXT, "midleft", x + _BADGE_WIDTH, _UPPER)
            self._write(label, 24, DIM, "midleft", x + _BADGE_WIDTH, _LOWER)
            x += width + (room - sum(widths)) / len(widths)

    def _write(self, text: str, size: int, colour: Colour, anchor: str, x: float, y: float) -> None:
        line = self._text(text, size, colour)
        self._picture.blit(line, line.get_rect(**{anchor: (x * self._unit, y * self._unit)}))

    def _render(self, text: str, size: int, colour: Colour) -> pygame.Surface:
        return self._fonts[size].render(text, True, colour)
