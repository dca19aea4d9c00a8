"""The first screen."""

from collections.abc import Sequence

import pygame

from behave_bomberman.menus.screens.options import OptionsScreen
from behave_bomberman.menus.screens.setup import SetupScreen
from behave_bomberman.menus.screens.title_art import draw_logo, draw_stage
from behave_bomberman.menus.toolkit.focus import MenuInput
from behave_bomberman.menus.toolkit.screen import Screen
from behave_bomberman.menus.toolkit.sheet import Sheet
from behave_bomberman.menus.toolkit.widgets import Button, Widget


class MainMenu(Screen):
    def build(self) -> Sequence[Widget]:
        menus = self.menus
        return [
            Button("Play", (480, 280, 320, 68), lambda: menus.open(SetupScreen(menus)), primary=True),
            Button("Options", (500, 366, 280, 54), lambda: menus.open(OptionsScreen(menus))),
            Button("Quit", (500, 436, 280, 54), menus.quit),
        ]

    def draw(self, sheet: Sheet) -> None:
        draw_stage(sheet, self.menus.seconds)
        draw_logo(sheet, self.menus.seconds)

    def handle(self, event: pygame.Event, move: MenuInput | None, sheet: Sheet) -> None:
        if event.type == pygame.DROPFILE:
            self.menus.open(SetupScreen(self.menus))
            self.menus.handle(event)
        else:
            super().handle(event, move, sheet)

    def back(self) -> None:
        """One Esc too many should not close the game."""
        self.menus.refresh("Quit")
