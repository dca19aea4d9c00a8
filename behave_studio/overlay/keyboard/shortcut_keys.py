"""Finds each of the debugger's shortcuts a key that needs no Shift or AltGr on the user's keyboard.

The table of shortcuts names keys as on an American keyboard. This translates to and from those names.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache

import pygame

from behave_studio.overlay.keyboard.layout import DEAD, SCANCODES, US, Layout, capital, current_layout

_MNEMONICS = "pnklgmytbveuocfhjir"
_SIGN_PAIRS = {",.": (",.", ",;"), "-=": ("-=", "-+"), "[]": ("[]",)}
"""The characters that may stand for each pair, best first."""
_NEIGHBOURS = ("[]", ";'", "]\\", "-=", "./", ",.", "'\\")
"""Keys that lie side by side, by their American names."""
_TYPED = {**{sign: sign for pair in _SIGN_PAIRS for sign in pair}, "+": "="}
_ALT = pygame.KMOD_ALT | pygame.KMOD_MODE


def is_chord(event: pygame.Event) -> bool:
    """Ctrl, Alt or Cmd is down, so the key is meant for the game or the system."""
    return bool(event.dict.get("mod", 0) & (pygame.KMOD_CTRL | pygame.KMOD_GUI | _ALT))


def shortcut_key(event: pygame.Event) -> int | None:
    """The key of the table that a press stands for. An event with no scancode is taken at its word."""
    if (scancode := event.dict.get("scancode")) not in SCANCODES:
        return None if is_chord(event) else int(event.key)
    layout, index, typed = current_layout(), SCANCODES.index(scancode), event.dict.get("unicode")
    if typed in _TYPED and ord(typed) != event.key and _chooses_a_character(event.dict.get("mod", 0)):
        return ord(_TYPED[typed])
    if is_chord(event):
        return None
    return next((ord(name) for name, place in _places(layout).items() if place == index), None)


def local_key(key: int) -> int:
    """The key code that a key of the table has on this keyboard."""
    layout = current_layout()
    return next((ord(layout[place]) for name, place in _places(layout).items() if ord(name) == key), key)


def local_cap(cap: str) -> str:
    """A shortcut's cap, such as `[  ]`, with this keyboard's characters."""
    names = cap.split("  ")
    return "  ".join(capital(chr(local_key(ord(name.lower())))) if len(name) == 1 else name for name in names)


def _chooses_a_character(modifiers: int) -> bool:
    """Shift, AltGr or a Mac's Option. Windows may report AltGr as Ctrl with Alt."""
    if modifiers & pygame.KMOD_GUI:
        return False
    return bool(modifiers & _ALT or (modifiers & pygame.KMOD_SHIFT and not modifiers & pygame.KMOD_CTRL))


@lru_cache(maxsize=8)
def _places(layout: Layout) -> Mapping[str, int]:
    """For each character in the table, the index of its key in the layout."""
    places = {digit: US.index(digit) for digit in "1234567890"}

    def by_character(characters: str) -> list[int]:
        return [layout.find(character) for character in characters]

    def by_position(names: str) -> list[int]:
        return [US.index(name) for name in names]

    def is_free(place: int) -> bool:
        return place >= 0 and layout[place] != DEAD and place not in places.values()

    def settle(names: str, choices: Iterable[list[int]]) -> None:
        for choice in choices:
            if names[0] not in places and len(choice) == len(names) and all(map(is_free, choice)):
                places.update(zip(names, choice, strict=True))

    for letter in _MNEMONICS:
        settle(letter, [by_character(letter)])
    for pair, spellings in _SIGN_PAIRS.items():
        settle(pair, map(by_character, spellings))
    settle("zx", [by_position("zx"), by_character("zx")])
    for names in (*_MNEMONICS, "zx", *_SIGN_PAIRS):
        # From the end, so that punctuation is used up before the letters that games move with.
        spare = [place for place in reversed(range(len(US))) if is_free(place)][: len(names)]
        settle(names, [by_position(names), *map(by_position, _NEIGHBOURS), spare[::-1]])
    return places
