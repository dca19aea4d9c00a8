"""Stands in for the user's keyboard layout, with the key codes that SDL reports for it."""

import pygame

from behave_studio.overlay import sdl

_ROWS = (
    (53, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 45, 46),
    (20, 26, 8, 21, 23, 28, 24, 12, 18, 19, 47, 48),
    (4, 22, 7, 9, 10, 11, 13, 14, 15, 51, 52, 49),
    (29, 27, 6, 25, 5, 17, 16, 54, 55, 56),
)
_SCANCODES = [scancode for row in _ROWS for scancode in row]
LAYOUTS = {  # Row by row. `@` is a dead key under X11.
    "us": "`1234567890-= qwertyuiop[] asdfghjkl;'\\ zxcvbnm,./",
    "fi": "§1234567890+@ qwertyuiopå@ asdfghjklöä' zxcvbnm,.-",
    "fi on Windows": "§1234567890+\xb4 qwertyuiopå¨ asdfghjklöä' zxcvbnm,.-",
    "de": "@1234567890ß@ qwertzuiopü+ asdfghjklöä# yxcvbnm,.-",
    "fr": "²1234567890)= azertyuiop@$ qsdfghjklmù* wxcvbn,;:!",
    "es": "º1234567890'¡ qwertyuiop@+ asdfghjklñ@ç zxcvbnm,.-",
    "dvorak": "`1234567890[] ',.pyfgcrl/= aoeuidhtns-\\ ;qjkxbmwvz",
    "ru": "ё1234567890-= йцукенгшщзхъ фывапролджэ\\ ячсмитьбю.",
}
_US = LAYOUTS["us"].replace(" ", "")


class Keyboard:
    def __init__(self, monkeypatch, layout):
        self._characters = LAYOUTS[layout].replace(" ", "")
        pairs = zip(_SCANCODES, self._characters, strict=True)
        self._codes = {scancode: 1 << 30 if sign == "@" else ord(sign) for scancode, sign in pairs}
        monkeypatch.setattr(sdl, "key_code", self._codes.get)

    def at(self, american, kind=pygame.KEYDOWN, mod=0, typed=None):
        """The event for the key that is where an American keyboard has that character."""
        index = _US.index(american)
        scancode, typed = _SCANCODES[index], self._characters[index] if typed is None else typed
        return pygame.Event(kind, key=self._codes[scancode], scancode=scancode, mod=mod, unicode=typed)

    def marked(self, cap):
        """The event for the key with that cap. Russian keys also show their American characters."""
        characters = self._characters if "a" in self._characters else _US
        return self.at(_US[characters.index(cap.lower())])
