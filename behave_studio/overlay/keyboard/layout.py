"""Which character is on which key. Only the letter, digit and punctuation keys differ between layouts."""

import string
import unicodedata

import pygame

from behave_studio.overlay import sdl

Layout = str
"""The character on each key, in the order of `US`. A dead key, which only starts an accent, has `DEAD`."""

US: Layout = string.ascii_lowercase + "1234567890" + "-=[]\\;'`,./"
DEAD = "\0"
SCANCODES = (*range(4, 40), *range(45, 50), *range(51, 57))
"""In the order of `US`."""

_BY_POSITION = 1 << 30
"""SDL gives a key that has no character its scancode with this bit set. We do so for every position."""
_FEWEST_LATIN_LETTERS = 13


def current_layout() -> Layout:
    """`US` for a layout in another alphabet, since such keyboards also show the American characters."""
    printed = "".join(map(_printed, map(sdl.key_code, SCANCODES)))
    is_latin = len(set(printed) & set(string.ascii_lowercase)) >= _FEWEST_LATIN_LETTERS
    # The number row counts as digits even where they need Shift.
    return printed[:26] + US[26:36] + printed[36:] if is_latin else US


def key_position(key: pygame.Event | int) -> int:
    """A code for the physical key, which is the same under every layout. Takes an event or a key code."""
    if isinstance(key, int):
        codes = [sdl.key_code(scancode) for scancode in SCANCODES]
        return SCANCODES[codes.index(key)] | _BY_POSITION if key and key in codes else _us_position(key)
    scancode: int = key.dict.get("scancode", 0)
    if scancode in SCANCODES:
        return scancode | _BY_POSITION
    return int(key.key) if scancode else _us_position(key.key)


def key_name(key: int) -> str:
    """What is printed on that key of the user's keyboard. Takes a position or a key code."""
    if (scancode := key_position(key) ^ _BY_POSITION) in SCANCODES:
        character = current_layout()[SCANCODES.index(scancode)]
        return "Accent" if character == DEAD else capital(character)
    name = pygame.key.name(key, use_compat=not pygame.display.get_init())
    return name.title().replace("Return", "Enter") or f"Key {key}"


def capital(character: str) -> str:
    """Leaves alone a letter such as ß, whose capital is two letters."""
    return character.upper() if len(character.upper()) == 1 else character


def with_latin_key(event: pygame.Event) -> pygame.Event:
    """For text boxes, which know Ctrl+A and Ctrl+V only by their Latin letters."""
    if event.type != pygame.KEYDOWN or event.dict.get("scancode") not in SCANCODES:
        return event
    character = current_layout()[SCANCODES.index(event.scancode)]
    return pygame.Event(event.type, {**event.dict, "key": ord(character)})


def _us_position(key: int) -> int:
    return SCANCODES[US.index(chr(key))] | _BY_POSITION if 0 < key < 128 and chr(key) in US else key


def _printed(code: int) -> str:
    """X11 gives a dead key no character. Windows and macOS give its accent."""
    if not 0 < code < _BY_POSITION:
        return DEAD
    is_accent = unicodedata.category(chr(code)) in ("Sk", "Lm", "Mn") or chr(code) == "~"
    return DEAD if is_accent and chr(code) != "`" else chr(code)
