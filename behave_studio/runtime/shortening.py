"""Cuts the text that traces and faults keep, since the debugger holds thousands of decisions."""

from typing import Any

from behave_studio.host import Host
from behave_studio.language import limits
from behave_studio.language.expressions.value_text import text_of

LONGEST_LINE = 300
"""For log lines, reasons and the values that an expression read."""
LONGEST_VALUE = limits.EXPRESSION_LENGTH
"""For memory and faults."""
_ROOM_FOR_A_COUNT = 30
"""For the `and 9 more` that ends a long list."""


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}... ({len(text):,} characters)"


def frame_value(host: Host, value: Any, most: int = LONGEST_LINE) -> Any:
    """As a frame holds it: things and lists become their text, and long text is cut."""
    if value is None or isinstance(value, (float, bool)):
        return value
    return shortened(text_of(host, value, most - _ROOM_FOR_A_COUNT), most)
