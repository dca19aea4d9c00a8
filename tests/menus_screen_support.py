"""Drives the menus as a person would, with no match behind them."""

from unittest import mock

import pygame

from behave_bomberman.menus.screens.main_menu import MainMenu
from behave_bomberman.menus.settings import Settings
from behave_bomberman.menus.toolkit.screen import Menus
from behave_bomberman.menus.toolkit.sheet import Sheet
from behave_bomberman.view.lettering import Lettering


class Visitor:
    def __init__(self, settings=None, size=(1280, 720)):
        pygame.init()
        self.surface = pygame.display.set_mode(size)
        self.started = 0
        self.menus = Menus(settings or Settings(), self._start)
        self.match = self.menus.settings.match
        self.menus.open(MainMenu(self.menus))
        self.look()

    def _start(self):
        self.started += 1

    @property
    def screen(self):
        return self.menus.screens[-1]

    @property
    def focus(self):
        return self.screen.focus.name

    def widget(self, name):
        return next(widget for widget in self.screen.widgets if widget.name == name)

    def look(self, seconds=1 / 60):
        self.menus.draw(self.surface, seconds)
        return self.surface

    def words(self):
        """All the text of one frame."""
        with mock.patch.object(Lettering, "line", autospec=True, side_effect=Lettering.line) as line:
            self.look()
        return " ".join(call.args[1] for call in line.call_args_list)

    def send(self, kind, **details):
        self.menus.handle(pygame.Event(kind, details))

    def press(self, *keys, mod=0):
        for key in keys:
            self.send(pygame.KEYDOWN, key=key, mod=mod, unicode="")
            self.send(pygame.KEYUP, key=key, mod=mod)

    def type(self, text):
        for letter in text:
            self.send(pygame.TEXTINPUT, text=letter)

    def click(self, *names, across=0.5):
        for name in names:
            rect = Sheet(self.surface, Lettering()).rect(self.widget(name).box)
            pos = (rect.x + round(rect.width * across), rect.centery)
            self.send(pygame.MOUSEMOTION, pos=pos, rel=(0, 0), buttons=(0, 0, 0))
            self.send(pygame.MOUSEBUTTONDOWN, pos=pos, button=pygame.BUTTON_LEFT)
            self.send(pygame.MOUSEBUTTONUP, pos=pos, button=pygame.BUTTON_LEFT)

    def drop(self, file):
        self.send(pygame.DROPFILE, file=str(file))
