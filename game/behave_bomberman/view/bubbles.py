"""Speech bubbles, above those who speak."""

import pygame

from behave_bomberman.view.layout import ScreenLayout
from behave_bomberman.view.lettering import Lettering, put
from behave_bomberman.view.motion import BlendedSnapshot
from behave_bomberman.view.palette import INK, WHITE

_SMALLEST_TEXT = 11


def draw_bubbles(
    surface: pygame.Surface, layout: ScreenLayout, moment: BlendedSnapshot, lettering: Lettering
) -> None:
    size, board = max(_SMALLEST_TEXT, round(layout.tile * 0.34)), layout.board
    tail, rim = size // 2, max(1, size // 9)
    drawn: list[pygame.Rect] = []
    for seat, text in moment.snapshot.speech:
        speaker = moment.players[seat]
        words = lettering.line(text, size, INK, width=board.width - 2 * size)
        plate = words.get_rect().inflate(size, size // 3)
        head, feet = (layout.centre(speaker.x, speaker.y + down) for down in (-0.8, 0.5))
        above = plate.move_to(midbottom=(head[0], head[1] - tail))
        below = plate.move_to(midtop=(feet[0], feet[1] + tail))
        is_above = above.top >= board.top and (above.collidelist(drawn) < 0 or below.bottom > board.bottom)
        plate = (above if is_above else below).clamp(board)
        tip, edge = (head, plate.bottom - rim - 1) if is_above else (feet, plate.top + rim)
        base = min(max(tip[0], plate.left + size), plate.right - size)
        pointer = [(base - tail, edge), tip, (base + tail, edge)]
        pygame.draw.rect(surface, WHITE, plate, border_radius=tail)
        pygame.draw.rect(surface, INK, plate, rim, border_radius=tail)
        pygame.draw.polygon(surface, WHITE, pointer)
        pygame.draw.lines(surface, INK, False, pointer, rim)
        put(surface, words, center=plate.center)
        drawn.append(plate)
