"""News of the round, on the top wall, where it hides none of the play."""

import pygame

from behave_bomberman.rules.snapshot import Snapshot
from behave_bomberman.view.art import figures
from behave_bomberman.view.layout import Layout
from behave_bomberman.view.lettering import Lettering, put
from behave_bomberman.view.palette import ACCENT, ALARM, BACKGROUND, SEAT_COLOURS, TEXT


def draw_banner(surface: pygame.Surface, layout: Layout, snapshot: Snapshot, lettering: Lettering) -> None:
    outcome, height = snapshot.outcome, round(layout.tile * 0.84)
    size = height * 0.56
    if outcome is not None and outcome.winner is not None:
        colour = SEAT_COLOURS[outcome.winner]
        name = lettering.line(snapshot.players[outcome.winner].name, size, TEXT, width=layout.board.width / 2)
        parts = [figures.portrait(round(height * 0.85), outcome.winner, True), name]
        parts.append(lettering.line("wins the round!", size, ACCENT))
    elif outcome is not None:
        colour, parts = (
            ACCENT,
            [lettering.line("Draw!" if snapshot.time_left else "Time's up: a draw!", size)],
        )
    elif snapshot.sudden_death:
        colour, parts = ALARM, [lettering.line("SUDDEN DEATH", size, ALARM)]
    else:
        return
    gap = height // 6
    plate = pygame.Rect(0, 0, sum(part.width + gap for part in parts) - gap + height, height)
    plate.center = (layout.board.centerx, layout.board.top + layout.tile // 2)
    pygame.draw.rect(surface, BACKGROUND, plate, border_radius=height // 4)
    pygame.draw.rect(surface, colour, plate, max(1, height // 20), border_radius=height // 4)
    x = plate.left + height // 2
    for part in parts:
        x = put(surface, part, midleft=(x, plate.centery)).right + gap
