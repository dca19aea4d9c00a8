"""The program's loop: one window, which shows either the menus or a match."""

import secrets
from collections.abc import Sequence

import pygame

from behave_bomberman.menus.running_match import RunningMatch
from behave_bomberman.menus.screens.error import ErrorScreen, causes_of
from behave_bomberman.menus.screens.main_menu import MainMenu
from behave_bomberman.menus.screens.results import ResultsScreen
from behave_bomberman.menus.settings import FULL_SCREEN_KEY, SettingsFile
from behave_bomberman.menus.toolkit.screen import Menus
from behave_bomberman.view.input.ports import START_BUTTON, Ports
from behave_studio import BehaviourError
from behave_studio.plugin import WrongCallError, open_window

_FRAMES_PER_SECOND = 60
_SEEDS = 1_000_000


class App:
    def __init__(self, size: tuple[int, int] = (1280, 720), seed: int | None = None) -> None:
        """Without a `seed`, each match has a new one."""
        self._seed = seed
        self._store = SettingsFile()
        self._saved = self._store.settings.model_copy(deep=True)
        self._problem_shown = ""
        self._surface = open_window(size)
        self._window_size = self._surface.size
        self._is_full_screen = False
        pygame.font.init()
        self._ports = Ports()
        self.match: RunningMatch | None = None
        self.menus = Menus(self._store.settings, self._start_match, self._ports)
        self.menus.open(MainMenu(self.menus))

    @property
    def running(self) -> bool:
        return bool(self.menus.screens)

    @property
    def playing(self) -> bool:
        """The match is on screen, rather than a menu."""
        return self.match is not None and not isinstance(self.menus.screens[-1], ResultsScreen)

    def run(self) -> None:
        clock = pygame.time.Clock()
        while self.running:
            self.frame(clock.tick(_FRAMES_PER_SECOND) / 1000)

    def frame(self, seconds: float) -> None:
        for_match = []
        for event in pygame.event.get():
            self._ports.follow(event)
            if event.type == pygame.QUIT:
                self._end_match()
                self.menus.quit()
            elif event.type == pygame.KEYDOWN and event.key == FULL_SCREEN_KEY:
                options = self.menus.settings.options
                options.full_screen = not options.full_screen
                self.menus.refresh()
            elif self.playing:
                for_match.append(event)
            else:
                self._use_in_menus(event)
        self._remember()
        self._fit_display()
        if self.match and self.playing:
            self._play(self.match, seconds, for_match)
        else:
            self.menus.draw(self._surface, seconds)
            pygame.display.flip()

    def _use_in_menus(self, event: pygame.Event) -> None:
        # The match hears releases, so that no key sticks. It hears no presses, so that resuming lays no bomb.
        if self.match and not _is_press(self._ports.standardise(event)):
            self.match.view.handle(event)
        self.menus.handle(self._ports.standardise(event))

    def _play(self, match: RunningMatch, seconds: float, events: Sequence[pygame.Event]) -> None:
        goes_on = match.window.frame(seconds, events)
        pauses = any(_is_start(self._ports.standardise(event)) for event in events)
        if pauses or not goes_on:
            self.menus.open(ResultsScreen(self.menus, match, lambda: self._go_on(match), self._leave))

    def _start_match(self) -> None:
        seed = secrets.randbelow(_SEEDS) if self._seed is None else self._seed
        try:
            self.match = RunningMatch(self.menus.settings, self._ports, seed)
            return
        except BehaviourError as error:
            causes = causes_of(error)
        except WrongCallError as error:
            causes = [str(error)]
        self.menus.open(ErrorScreen(self.menus, "The match cannot start", causes))

    def _go_on(self, match: RunningMatch) -> None:
        self.menus.back()
        if match.finished:
            self._end_match()
            self._start_match()
        elif match.result is not None:
            match.window.next_round()

    def _leave(self) -> None:
        self._end_match()
        while len(self.menus.screens) > 1:
            self.menus.back()

    def _end_match(self) -> None:
        if self.match:
            self.match.window.close()
        self.match = None

    def _remember(self) -> None:
        store = self._store
        if store.settings != self._saved:
            store.save()
            self._saved = store.settings.model_copy(deep=True)
        if store.problem != self._problem_shown and self.running and self.match is None:
            self._problem_shown = store.problem
            if store.problem:
                self.menus.open(ErrorScreen(self.menus, "Settings are not remembered", [store.problem]))

    def _fit_display(self) -> None:
        wanted = self.menus.settings.options.full_screen
        if wanted and not self._is_full_screen:
            self._window_size = self._surface.size
            pygame.display.set_mode(pygame.display.get_desktop_sizes()[0], pygame.FULLSCREEN)
        elif self._is_full_screen and not wanted:
            pygame.display.set_mode(self._window_size, pygame.RESIZABLE)
        self._is_full_screen = wanted
        self._surface = open_window(self._window_size)


def _is_press(event: pygame.Event) -> bool:
    return event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.JOYBUTTONDOWN)


def _is_start(event: pygame.Event) -> bool:
    return event.type == pygame.JOYBUTTONDOWN and event.button == START_BUTTON
