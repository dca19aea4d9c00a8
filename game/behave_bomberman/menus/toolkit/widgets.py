"""The controls. `Sheet` draws their text, since pygame_gui would treat a user's as a translation key."""

from collections.abc import Callable

import pygame
from pygame_gui import UIManager
from pygame_gui.elements import UIButton, UITextEntryLine

from behave_bomberman.menus.toolkit.focus import MenuInput
from behave_bomberman.menus.toolkit.sheet import Box, Sheet
from behave_bomberman.view.palette import ACCENT, DIM_TEXT, FAINT_TEXT, INK, TEXT
from behave_studio.plugin import key_name, key_position

_ARROW_WIDTH = 30


class Widget:
    """`name` is unique on its screen, so that the focus survives when the widgets are rebuilt."""

    def __init__(self, name: str, box: Box, *, enabled: bool = True, hint: str = "") -> None:
        self.name = name
        self.box = box
        self.enabled = enabled
        self.hint = hint

    def place(self, sheet: Sheet, manager: UIManager) -> None:
        self._body(sheet, manager)

    def draw(self, sheet: Sheet) -> None:
        """What goes on top of its pygame_gui element."""

    def take(self, event: pygame.Event, move: MenuInput | None) -> bool:
        """Offered each event while it has the focus. True if it used the event."""
        return False

    def click(self, share: float) -> None:
        """`share` is how far across it the pointer was, from 0 to 1."""

    def leave(self) -> None:
        """It has lost the focus."""

    @property
    def busy(self) -> bool:
        """While busy, it keeps the focus when the pointer leaves it."""
        return False

    def _body(self, sheet: Sheet, manager: UIManager, style: str | None = None) -> None:
        body = UIButton(sheet.rect(self.box), "", manager, object_id=style)
        if not self.enabled:
            body.disable()  # type: ignore[no-untyped-call]

    def _label(self, sheet: Sheet, words: str, margin: float, *, dark: bool = False) -> None:
        x, y, width, height = self.box
        colour = FAINT_TEXT if not self.enabled else INK if dark else TEXT
        sheet.text(
            words, height * 0.44, colour, width=width - 2 * margin, center=(x + width / 2, y + height / 2)
        )


class Button(Widget):
    def __init__(
        self,
        words: str,
        box: Box,
        press: Callable[[], object],
        *,
        name: str = "",
        primary: bool = False,
        enabled: bool = True,
        hint: str = "",
    ) -> None:
        super().__init__(name or words, box, enabled=enabled, hint=hint)
        self.words = words
        self._press = press
        self._primary = primary

    def place(self, sheet: Sheet, manager: UIManager) -> None:
        self._body(sheet, manager, "#primary" if self._primary else None)

    def draw(self, sheet: Sheet) -> None:
        self._label(sheet, self.words, 4, dark=self._primary)

    def take(self, event: pygame.Event, move: MenuInput | None) -> bool:
        if move is MenuInput.ACCEPT:
            self._press()
        return move is MenuInput.ACCEPT

    def click(self, share: float) -> None:
        self._press()


class CloseButton(Button):
    def draw(self, sheet: Sheet) -> None:
        x, y, width, height = self.box
        sheet.text(
            "\N{MULTIPLICATION SIGN}", height * 0.8, DIM_TEXT, center=(x + width / 2, y + height * 0.47)
        )


class Stepper(Widget):
    """A value between two arrows. `step` is called with -1 or 1."""

    def __init__(
        self,
        name: str,
        box: Box,
        words: str,
        step: Callable[[int], object],
        *,
        enabled: bool = True,
        hint: str = "",
    ) -> None:
        super().__init__(name, box, enabled=enabled, hint=hint)
        self.words = words
        self._step = step

    def draw(self, sheet: Sheet) -> None:
        self._label(sheet, self.words, _ARROW_WIDTH)
        x, y, width, height = self.box
        middle = y + height / 2
        for tip, back in ((x + 12, 8), (x + width - 12, -8)) if self.enabled else ():
            corners = [sheet.point(tip, middle), *(sheet.point(tip + back, middle + dy) for dy in (-7, 7))]
            pygame.draw.polygon(sheet.surface, ACCENT, corners)
            pygame.draw.aalines(sheet.surface, ACCENT, True, corners)

    def take(self, event: pygame.Event, move: MenuInput | None) -> bool:
        if move not in (MenuInput.LEFT, MenuInput.RIGHT, MenuInput.ACCEPT):
            return False
        self._step(-1 if move is MenuInput.LEFT else 1)
        return True

    def click(self, share: float) -> None:
        self._step(-1 if share < 1 / 3 else 1)


class TextField(Widget):
    """Accepting it starts the typing and ends it. `change` gets the text as it is typed.

    `blank` is shown while there is none.
    """

    _entry: UITextEntryLine

    def __init__(
        self,
        name: str,
        box: Box,
        words: str,
        change: Callable[[str], object],
        longest: int,
        *,
        blank: str = "",
        hint: str = "",
    ) -> None:
        super().__init__(name, box, hint=hint)
        self.words = words
        self._change = change
        self._longest = longest
        self._blank = blank
        self._typing = False

    @property
    def busy(self) -> bool:
        return self._typing

    def place(self, sheet: Sheet, manager: UIManager) -> None:
        self._entry = UITextEntryLine(sheet.rect(self.box), manager)
        self._entry.set_text_length_limit(self._longest)

    def draw(self, sheet: Sheet) -> None:
        if not self._typing:
            x, y, width, height = self.box
            sheet.text(self.words or self._blank, 18, width=width - 24, midleft=(x + 12, y + height / 2))

    def take(self, event: pygame.Event, move: MenuInput | None) -> bool:
        is_space = event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE
        if not self._typing:
            # A space would be typed over the text as soon as it was selected.
            if move is MenuInput.ACCEPT and not is_space:
                self.click(0)
            return move is MenuInput.ACCEPT
        if move in (None, MenuInput.LEFT, MenuInput.RIGHT) or is_space:
            self._entry.process_event(_with_latin_key(event))
            if (typed := self._entry.get_text()) != self.words:
                self.words = typed
                self._change(typed)
            return event.type in (pygame.KEYDOWN, pygame.TEXTINPUT)
        self.leave()
        return move in (MenuInput.ACCEPT, MenuInput.BACK)

    def click(self, share: float) -> None:
        if not self._typing:
            self._typing = True
            self._entry.set_text(self.words)
            self._entry.focus()  # type: ignore[no-untyped-call]
            self._entry.select_range = [0, len(self.words)]

    def leave(self) -> None:
        if self._typing:
            self._typing = False
            self._entry.unfocus()  # type: ignore[no-untyped-call]
            self._entry.set_text("")


def _with_latin_key(event: pygame.Event) -> pygame.Event:
    """The text box knows Ctrl+A and Ctrl+V only by their Latin letters."""
    if event.type == pygame.KEYDOWN and len(name := key_name(key_position(event))) == 1:
        return pygame.Event(event.type, event.dict, key=ord(name.lower()[0]))
    return event
