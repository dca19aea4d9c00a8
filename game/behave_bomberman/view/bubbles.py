"""Speech bubbles, above those who speak."""

import pygame

from behave_bomberman.view.layout import ScreenLayout
from behave_bomberman.view.lettering import Lettering, put
from behave_bomberman.view.motion import BlendedSnapshot
from behave_bomberman.view.palette import INK, WHITE

_SMALLEST_TEXT = 11


def draw_bubbles(
    surface: pygame.Surface, layout: ScreenLayout, moment: BlendedSnapshot, lettering: Lettering
) -> dict[int, pygame.Rect]:
    """Gives where each seat's bubble went."""
    size, board = max(_SMALLEST_TEXT, round(layout.tile * 0.34)), layout.board
    tail, rim = size // 2, max(1, size // 9)
    drawn: dict[int, pygame.Rect] = {}
    for seat, text in moment.snapshot.speech:
        speaker = moment.players[seat]
        words = lettering.line(text, size, INK, width=board.width - 2 * size)
        plate = words.get_rect().inflate(size, size // 3)
        head, feet = (layout.centre(speaker.x, speaker.y + down) for down in (-0.8, 0.5))
        above = plate.move_to(midbottom=(head[0], head[1] - tail))
        below = plate.move_to(midtop=(feet[0], feet[1] + tail))
        is_free = above.collidelist(list(drawn.values())) < 0
        has_room = above.top - above.height >= board.top  # for the debugger's label too
        is_above = has_room and (is_free or below.bottom > board.bottom)
        plate = (above if is_above else below).clamp(board)
        tip, edge = (head, plate.bottom - rim - 1) if is_above else (feet, plate.top + rim)
        base = min(max(tip[0], plate.left + size), plate.right - size)
        pointer = [(base - tail, edge), tip, (base + tail, edge)]
        pygame.draw.rect(surface, WHITE, plate, border_radius=tail)
        pygame.draw.rect(surface, INK, plate, rim, border_radius=tail)
        pygame.draw.polygon(surface, WHITE, pointer)
        pygame.draw.lines(surface, INK, False, pointer, rim)
        put(surface, words, center=plate.center)
        drawn[seat] = plate
    return drawn
