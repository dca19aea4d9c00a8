"""The warning of sudden death, on the top wall, where it hides none of the play."""

import pygame

from behave_bomberman.rules.snapshot import Snapshot
from behave_bomberman.view.layout import ScreenLayout
from behave_bomberman.view.lettering import Lettering, put
from behave_bomberman.view.palette import ALARM, BACKGROUND


def draw_banner(
    surface: pygame.Surface, layout: ScreenLayout, snapshot: Snapshot, lettering: Lettering
) -> None:
    if not snapshot.sudden_death or snapshot.outcome is not None:
        return
    height = round(layout.tile * 0.84)
    words = lettering.line("SUDDEN DEATH", height * 0.56, ALARM)
    plate = pygame.Rect(0, 0, words.width + height, height)
    plate.center = (layout.board.centerx, layout.board.top + layout.tile // 2)
    pygame.draw.rect(surface, BACKGROUND, plate, border_radius=height // 4)
    pygame.draw.rect(surface, ALARM, plate, max(1, height // 20), border_radius=height // 4)
    put(surface, words, center=plate.center)
