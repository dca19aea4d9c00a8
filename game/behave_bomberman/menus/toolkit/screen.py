"""One screen of the menus, and the stack of those that are open."""

import math
from collections.abc import Callable, Sequence

import pygame
from pygame_gui import UIManager

from behave_bomberman.menus.settings import Settings
from behave_bomberman.menus.toolkit.backdrop import draw_backdrop
from behave_bomberman.menus.toolkit.focus import MenuInput, Navigator, neighbour
from behave_bomberman.menus.toolkit.sheet import WIDTH, Sheet
from behave_bomberman.menus.toolkit.theme import CORNER, new_manager
from behave_bomberman.menus.toolkit.widgets import Widget
from behave_bomberman.view.input.ports import Ports
from behave_bomberman.view.lettering import Lettering
from behave_bomberman.view.palette import ACCENT, DIM_TEXT, WHITE, mix

_HOW_TO = "Arrows or Tab to move  ·  Enter or A to choose  ·  Esc or B to go back"


class Menus:
    """`play` starts a match as the settings describe it. With no screen left open, the program is done."""

    def __init__(self, settings: Settings, play: Callable[[], object], ports: Ports | None = None) -> None:
        self.ports = ports or Ports()
        self.settings = settings
        self.play = play
        self.screens: list[Screen] = []
        self.seconds = 0.0
        self._navigator = Navigator()
        self._lettering = Lettering()
        self._sheet: Sheet | None = None
        self._size = (0, 0)
        self._manager: UIManager | None = None

    def open(self, screen: "Screen") -> None:
        self.screens.append(screen)
        self.refresh()

    def back(self) -> None:
        self.screens.pop()
        self.refresh()

    def quit(self) -> None:
        self.screens.clear()

    def refresh(self, focus: str = "") -> None:
        """Make the top screen's widgets anew, and move the focus if one is named."""
        if self.screens and self._sheet and self._manager:
            self._manager.clear_and_reset()  # type: ignore[no-untyped-call]
            self.screens[-1].lay_out(self._sheet, self._manager, focus)

    def handle(self, event: pygame.Event) -> None:
        self.ports.follow(event)
        if self.screens and self._sheet:
            self.screens[-1].handle(event, self._navigator.read(event), self._sheet)

    def draw(self, surface: pygame.Surface, elapsed: float) -> None:
        """`elapsed` is the seconds since the last frame."""
        if not self.screens:
            return
        self.seconds += elapsed
        self._sheet = sheet = Sheet(surface, self._lettering)
        if self._manager is None or surface.size != self._size:
            self._manager, self._size = new_manager(sheet), surface.size
            self.refresh()
        screen = self.screens[-1]
        draw_backdrop(sheet, self.seconds)
        screen.draw(sheet)
        self._manager.update(elapsed)
        self._manager.draw_ui(surface)
        screen.draw_widgets(sheet)


class Screen:
    """A subclass gives `build` and `draw`, and calls `menus.refresh` when its widgets should change."""

    title = ""
    first_focus = ""
    """The name of the widget that has the focus at first."""

    def __init__(self, menus: Menus) -> None:
        self.menus = menus
        self.widgets: Sequence[Widget] = ()
        self.focus: Widget | None = None

    def build(self) -> Sequence[Widget]:
        """The widgets, in the order that Tab visits them."""
        return ()

    def draw(self, sheet: Sheet) -> None:
        """What lies under the widgets. The title is above y = 90, and the hint below y = 685."""

    def back(self) -> None:
        self.menus.back()

    def lay_out(self, sheet: Sheet, manager: UIManager, focus: str) -> None:
        wanted = focus or (self.focus.name if self.focus else self.first_focus)
        self.widgets = self.build()
        for widget in self.widgets:
            widget.place(sheet, manager)
        usable = self._usable()
        self.focus = next((widget for widget in usable if widget.name == wanted), next(iter(usable), None))

    def handle(self, event: pygame.Event, move: MenuInput | None, sheet: Sheet) -> None:
        if self.focus and self.focus.take(event, move):
            return
        if move is MenuInput.BACK:
            self.back()
        elif move and move is not MenuInput.ACCEPT and self.focus:
            usable = self._usable()
            self._focus_on(usable[neighbour([each.box for each in usable], usable.index(self.focus), move)])
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self._point(event, sheet)

    def draw_widgets(self, sheet: Sheet) -> None:
        for widget in self.widgets:
            widget.draw(sheet)
        if self.title:
            sheet.text(self.title, 38, midleft=(48, 50))
        hint = self.focus and self.focus.hint
        sheet.text(hint or _HOW_TO, 14, DIM_TEXT, bold=False, center=(WIDTH / 2, 702))
        if self.focus:
            glow = mix(ACCENT, WHITE, 0.5 + 0.5 * math.sin(5 * self.menus.seconds))
            ring = sheet.rect(self.focus.box).inflate(2 * sheet.pixels(4), 2 * sheet.pixels(4))
            pygame.draw.rect(sheet.surface, glow, ring, sheet.pixels(2.6), sheet.pixels(CORNER + 4))

    def _usable(self) -> list[Widget]:
        return [widget for widget in self.widgets if widget.enabled]

    def _focus_on(self, widget: Widget) -> None:
        if self.focus and self.focus is not widget:
            self.focus.leave()
        self.focus = widget

    def _point(self, event: pygame.Event, sheet: Sheet) -> None:
        clicked = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        for widget in self._usable():
            rect = sheet.rect(widget.box)
            if rect.collidepoint(event.pos) and (clicked or not (self.focus and self.focus.busy)):
                self._focus_on(widget)
                if clicked:
                    widget.click((event.pos[0] - rect.x) / rect.width)
                return
