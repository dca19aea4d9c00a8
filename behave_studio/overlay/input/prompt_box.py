"""The text box. While it is open, it has the keyboard."""

import pygame
from pygame import FRect
from pygame_gui.elements import UITextEntryLine

from behave_studio.overlay.drawing import theme
from behave_studio.overlay.drawing.canvas import Canvas
from behave_studio.overlay.drawing.gui import Manager
from behave_studio.overlay.keyboard.layout import with_latin_key
from behave_studio.overlay.view_state import Prompt, ViewState

_HEIGHT, _MARGIN, _PADDING, _FIELD, _LINE = 112, 6, 12, 28, 16
_LONGEST = 400
_MOUSE = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)


class PromptBox:
    def __init__(self, state: ViewState) -> None:
        self._state = state
        self._manager: Manager | None = None
        self._field: UITextEntryLine | None = None
        self._placed: object = None
        self._card = pygame.Rect()
        self._games_repeat = (0, 0)

    def handle(self, event: pygame.Event) -> bool:
        """A key's release is left to the game, or one held as the box opened would stay down."""
        if (prompt := self._state.prompt) is None:
            return False
        if event.type == pygame.KEYDOWN and event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self._accept(prompt)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.close()
        elif event.type == pygame.MOUSEBUTTONDOWN and not self._card.collidepoint(event.pos):
            self.close()
            return False
        elif event.type not in (pygame.KEYDOWN, pygame.TEXTINPUT, *_MOUSE):
            return False
        elif self._field:  # there is none yet for the letter of the key that opened it
            self._field.process_event(with_latin_key(event))
            if self._field.get_text() != prompt.text:
                prompt.text, prompt.error = self._field.get_text(), ""
        return True

    def draw(self, screen: Canvas, left: int, seconds: float) -> None:
        """At the foot of the window, to the right of the pixel `left`."""
        if (prompt := self._state.prompt) is None:
            return
        x = left / screen.scale + _MARGIN
        card = FRect(x, screen.height - _HEIGHT - _MARGIN, screen.width - x - _MARGIN, _HEIGHT)
        self._card, inner = screen.pixels(card), card.inflate(-2 * _PADDING, 0)
        screen.box(card, theme.RAISED, theme.BAD if prompt.error else theme.ACCENT, 7)
        keys = screen.text(
            "Enter accepts, Esc cancels", (inner.right, card.top + 18), theme.SMALL, theme.DIM, align="right"
        )
        screen.text(prompt.title, (inner.left, card.top + 18), theme.BOLD, room=inner.width - keys - 8)
        for index, line in enumerate(screen.wrap(prompt.error or prompt.hint, theme.SMALL, inner.width, 2)):
            at = (inner.left, card.top + 78 + index * _LINE)
            screen.text(line, at, theme.SMALL, theme.BAD if prompt.error else theme.DIM)
        area = screen.pixels(FRect(inner.left, card.top + 35, inner.width, _FIELD))
        if self._manager is None or (prompt, area) != self._placed:
            self._manager, self._placed = self._open(screen, area, prompt), (prompt, area)
        self._manager.update(seconds)
        self._manager.draw_ui(screen.surface)

    def _open(self, screen: Canvas, area: pygame.Rect, prompt: Prompt) -> Manager:
        if self._field is None:
            self._games_repeat = pygame.key.get_repeat()
        manager = Manager(screen)
        self._field = UITextEntryLine(area, manager)
        self._field.set_text_length_limit(max(_LONGEST, len(prompt.text)))
        self._field.set_text(prompt.text)
        self._field.focus()  # type: ignore[no-untyped-call]
        self._field.select_range = [0, len(prompt.text)]
        return manager

    def _accept(self, prompt: Prompt) -> None:
        prompt.error = self._state.debugger.do({**prompt.command, prompt.argument: prompt.text})["error"]
        if not prompt.error:
            prompt.accepted()
            self.close()

    def close(self) -> None:
        if self._field:
            pygame.key.set_repeat(*self._games_repeat)
        self._state.prompt = self._field = self._manager = None
