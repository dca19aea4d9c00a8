"""Picks among the Noto fonts that come with pygame_gui, so that names in most scripts can be read."""

import re
from functools import cache
from importlib.resources import files

_SCRIPTS = (
    (re.compile("[\u3040-\u30ff]"), "NotoSansJP-{}.otf"),
    (re.compile("[\uac00-\ud7af]"), "NotoSansKR-{}.ttf"),
    (re.compile("[\u3400-\u9fff]"), "NotoSansSC-{}.otf"),
    (re.compile("[\u10a0-\u10ff]"), "NotoSansGeorgian-{}.ttf"),
)


def font_for(text: str, file: str) -> str:
    """The font `file`, or one of the same weight if `text` is in a script that it lacks."""
    if not text.isascii():
        weight = "Bold" if "Bold" in file else "Regular"
        file = next((other.format(weight) for letters, other in _SCRIPTS if letters.search(text)), file)
    return file


@cache
def font_path(file: str) -> str:
    return str(files("pygame_gui") / "data" / file)


def font_file(text: str, *, bold: bool = False) -> str:
    """The path of the debugger's font for the script that `text` is in."""
    return font_path(font_for(text, f"NotoSans-{'Bold' if bold else 'Regular'}.ttf"))
